"""What the Full text menu holds."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QWidget

from picodesk.domain import FullTextVerdict

from .._attaching.bringing_in import choose_pdf_folder, choose_pdfs
from .._session import Session
from .sought import list_sought

if TYPE_CHECKING:
    from .page import FullTextPage


class Command(NamedTuple):
    text: str
    act: Callable[[], object]
    keys: tuple[str, ...] = ()


def for_any_page(parent: QWidget, session: Session) -> list[Command]:
    return [
        Command("&Attach PDFs…", partial(choose_pdfs, parent, session)),
        Command("Attach a fol&der of PDFs…", partial(choose_pdf_folder, parent, session)),
        Command("Reports &still to find…", partial(list_sought, parent, session)),
    ]


def verdicts(page: Callable[[], "FullTextPage"]) -> list[Command]:
    """Those that an abstract cannot have."""
    return [
        Command("&Ongoing study", lambda: page().browser.decide(FullTextVerdict.ONGOING), ("O",)),
        Command("&Not retrieved", lambda: page().browser.decide(FullTextVerdict.NOT_RETRIEVED), ("X",)),
    ]


def for_its_page(page: Callable[[], "FullTextPage"]) -> list[list[Command]]:
    """In groups. `page` is asked only when a command is given, since the page is made when first shown."""
    return [
        [
            Command("Attach a &PDF to this report…", lambda: page().reading.reader.attach(), ("A",)),
            Command("Remo&ve this PDF", lambda: page().reading.reader.detach()),
        ],
        [
            Command("Go to &Methods", lambda: page().reading.reader.tools.go_to_section("Methods"), ("G",)),
            Command(
                "Go to &Results", lambda: page().reading.reader.tools.go_to_section("Results"), ("Shift+G",)
            ),
            Command("&Find in the PDF", lambda: page().start_finding(), ("Ctrl+F",)),
            Command("Ne&xt match", lambda: page().reading.reader.find_bar.step(1), ("F3", "Ctrl+G")),
            Command(
                "Previous ma&tch",
                lambda: page().reading.reader.find_bar.step(-1),
                ("Shift+F3", "Ctrl+Shift+G"),
            ),
        ],
        [
            Command("&Keep as a quotation", lambda: page().reading.reader.quote(), ("Q",)),
            Command("&Quotations", lambda: page().reading.toggle_panel("Quotations"), ("Shift+Q",)),
            Command("&Wide reading", lambda: page().reading.wide.toggle(), ("V",)),
        ],
    ]
