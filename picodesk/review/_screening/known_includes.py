"""Studies that the reviewer already knows to belong, named by DOI, PMID or title."""

import re

from picodesk.domain import Verdict
from picodesk.store import Route
from picodesk.text import WORD, fold

from .._state.review import Review
from .._state.standing import UNSCREENED
from .deciding import decide


def _plain(title: str) -> str:
    return " ".join(WORD.findall(fold(title)))


def include_known(review: Review) -> int:
    """Includes those that the library now holds, and returns how many. The rest wait for another import."""
    if not review.settings.known_includes:
        return 0
    ledger, library = review.ledger, review.file.library
    by_title: dict[str, list[int]] = {}
    for id_, title in library.column("title", list(ledger.outlines)).items():
        by_title.setdefault(_plain(title), []).append(id_)
    found: set[int] = set()
    waiting = []
    for line in review.settings.known_includes:
        if doi := re.search(r"10\.\d{4,9}/\S+", line):
            ids = library.ids_by_identifier("doi", doi[0].rstrip(".,;"))
        elif pmid := re.fullmatch(r"(?i)(?:pmid:?\s*)?(\d+)", line.strip()):
            ids = library.ids_by_identifier("pmid", pmid[1])
        else:
            ids = by_title.get(_plain(line), []) if _plain(line) else []
        # Conference abstracts can share a DOI, and editorials a title: never guess between them.
        if len(heads := ledger.heads(ids)) == 1:
            found |= heads
        else:
            waiting.append(line)
    if unread := sorted(found & ledger.in_state(UNSCREENED)):
        decide(review, unread, Verdict.INCLUDE, Route.SEARCH)
    review.configure(known_includes=tuple(waiting))
    return len(unread)
