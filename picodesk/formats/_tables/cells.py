"""What the cells of one row mean, with each vendor's habits."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from picodesk.domain import REGISTER_ENTRY

from .._common.column_names import column_key
from .._common.lists import COMMA_OUTSIDE_BRACKETS, split_exactly, split_on, split_terms
from .._common.markup import without_markup
from .._common.names import split_authors, split_run_together
from .._common.values import Fields, is_placeholder, whole_number
from .._parsing.fields import Values, by_meaning, by_tag
from .._vendors import clinicaltrials, ictrp, openalex, ovid
from .._vendors.pubmed import VOLUME_ISSUE_PAGES
from .columns import is_ictrp, is_ovid, is_web_of_science

# "Journal (2019) 11:1 (101-109). Date of Publication: 2019"
_EMBASE_SOURCE = re.compile(
    r"(?P<journal>.{1,500}?) \((?P<year>\d{4})\)(?: (?P<volume>\d[\w-]{0,12})(?::(?P<issue>[^\s(.]{1,12}))?)?"
    r"(?: Article Number: (?P<article>\w{1,20})|[^()]{0,30}\((?P<pages>[^()]{1,30})\))?"
)


class RowInterpreter:
    def __init__(self, columns: Sequence[str], meanings: dict[str, list[str]], *, ours: bool) -> None:
        self._meanings = meanings
        self._ours = ours
        self._is_ovid = is_ovid(columns)
        self._is_ictrp = is_ictrp(columns)
        self._by_key = keys = {column_key(column): column for column in columns}
        self._is_embase = "pui" in keys or {"authornames", "source"} <= keys.keys()
        self._splitters: dict[str, Callable[[str], list[str]]] = {
            "authors": _split_springers if "itemdoi" in keys else split_authors,
            "group_authors": partial(split_on, ";"),
            "keywords": split_terms,
            "publication_types": partial(split_on, "[;|\n]"),
        }
        # Embase parts its terms with commas alone; Web of Science has commas only inside them.
        if self._is_embase:
            self._splitters["keywords"] = lambda text: split_on(
                ";" if ";" in text else COMMA_OUTSIDE_BRACKETS, text
            )
        elif is_web_of_science(columns):
            self._splitters["keywords"] = partial(split_on, ";")
        elif "authorshipsauthordisplayname" in keys:
            # OpenAlex parts names with a bar, and some of its names hold a semicolon.
            self._splitters["authors"] = lambda text: (
                split_on(r"\|", text) if "|" in text else split_authors(text)
            )
        elif "gsrank" in keys:
            # Publish or Perish writes each name forwards.
            self._splitters["authors"] = partial(split_on, "[,;]")

    def __call__(self, fields: Fields) -> Values:
        values = by_tag(fields)

        def cell(key: str) -> str:
            return "".join(values.get(self._by_key.get(key, ""), ()))

        meant = by_meaning(values, self._meanings)
        for meaning, split in self._splitters.items():
            # An entity's semicolon parts nothing.
            lists = (
                split_exactly(t) if self._ours else split(without_markup(t)) for t in meant.get(meaning, ())
            )
            meant[meaning] = [item for items in lists for item in items]
        if not self._ours:
            self._add_habits(cell, meant)
        return meant

    def _add_habits(self, cell: Callable[[str], str], meant: Values) -> None:
        for meaning in ("pages", "first_page", "last_page"):
            meant[meaning] = list(map(whole_number, meant.get(meaning, ())))
        if self._is_ictrp:
            # The columns that the user chose for these come first.
            chosen = {
                meaning: meant[meaning]
                for meaning in ("title", "abstract")
                if not is_placeholder("".join(meant.get(meaning, ())))
            }
            trial = ictrp.trial_values(cell)
            meant |= trial | chosen | {"other_title": trial["title"], "accession": []}
        elif cell("nctnumber") or cell("trialid"):
            meant["publication_types"].append(REGISTER_ENTRY)
            clinicaltrials.remove_escapes(meant)
        if self._is_ovid:
            ovid.add_citation({tag: [cell(tag.lower())] for tag in ("SO", "DB", "ST", "UI")}, meant)
        if self._is_embase and (source := _EMBASE_SOURCE.match(cell("source"))):
            meant["journal"] = [cell("sourcetitle") or source["journal"]]
            for meaning in ("year", "volume", "issue"):
                meant.setdefault(meaning, []).append(source[meaning] or "")
            meant["pages"] += [] if meant["first_page"] else [source["pages"] or source["article"] or ""]
        if (index := cell("abstractinvertedindex")) and meant.get("abstract") == [index]:
            meant["abstract"] = []
            with suppress(ValueError, RecursionError):
                meant["abstract"] = [openalex.abstract_from_index(json.loads(index))]
        # Zotero keeps the PMID in Extra, and PubMed the volume, issue and pages in Citation.
        meant.setdefault("pmid", []).extend(re.findall(r"\bPMID: (\d+)", cell("extra")))
        if "volume" not in self._meanings and (cited := VOLUME_ISSUE_PAGES.search(cell("citation"))):
            meant["volume"], meant["issue"], meant["pages"] = ([part] for part in cited.groups(""))


def _split_springers(text: str) -> list[str]:
    return [name for part in split_authors(text) for name in split_run_together(part)]
