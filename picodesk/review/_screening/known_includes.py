"""Studies that the reviewer already knows to belong, named by DOI, PMID or title."""

import re

from picodesk.domain import Verdict
from picodesk.store import Route
from picodesk.text import WORD, fold

from .._state.review import Review
from .._state.standing import UNSCREENED
from .deciding import decide

KNOWN_INCLUDE = "known include"
# A shorter title could be part of another by chance.
_FEWEST_WORDS_OF_A_PART = 5


def _plain(title: str) -> str:
    return " ".join(WORD.findall(fold(title).replace("-", " ")))


def _titled(line: str, by_title: dict[str, list[int]]) -> list[int]:
    """MEDLINE may add a committee's name to a title, and a reviewer may paste a whole citation."""
    given = _plain(line)
    if not given or given in by_title or given.count(" ") + 1 < _FEWEST_WORDS_OF_A_PART:
        return by_title.get(given, []) if given else []
    return [
        id_
        for title, ids in by_title.items()
        if title.startswith(f"{given} ")
        or (f" {title} " in f" {given} " and title.count(" ") + 1 >= _FEWEST_WORDS_OF_A_PART)
        for id_ in ids
    ]


def include_known(review: Review) -> int:
    """Includes those that the library now holds, and returns how many. The rest wait for another import."""
    if not review.settings.known_includes:
        return 0
    ledger, library = review.ledger, review.file.library
    by_title: dict[str, list[int]] = {}
    for id_, title in library.column("title", list(ledger.outlines)).items():
        by_title.setdefault(_plain(title), []).append(id_)
    found: dict[int, str] = {}
    waiting = []
    for line in review.settings.known_includes:
        if doi := re.search(r"10\.\d{4,9}/\S+", line):
            ids = library.ids_by_identifier("doi", doi[0].rstrip(".,;"))
        elif pmid := re.fullmatch(r"(?i)(?:pmid:?\s*)?(\d+)", line.strip()):
            ids = library.ids_by_identifier("pmid", pmid[1])
        else:
            ids = _titled(line, by_title)
        # Conference abstracts can share a DOI, and editorials a title: never guess between them.
        if len(heads := ledger.heads(ids)) == 1:
            found[heads.pop()] = line
        else:
            waiting.append(line)
    if found:
        events = [review.event(KNOWN_INCLUDE, {"as": line}, id_, shared=False) for id_, line in found.items()]
        review.commit("Find known includes", events=events, undoable=False)
    if unread := sorted(found.keys() & ledger.in_state(UNSCREENED)):
        decide(review, unread, Verdict.INCLUDE, Route.SEARCH)
    review.configure(known_includes=tuple(waiting))
    return len(unread)


def known_includes_found(review: Review, *, naming: bool = True) -> str:
    """How many of them the searches found, which is a test of the searches. Empty if none were given."""
    ledger, waiting = review.ledger, review.settings.known_includes
    found = len(ledger.heads(event.ref_id for event in ledger.events.of_kind(KNOWN_INCLUDE)))
    if not ledger.outlines or not (found or waiting):
        return ""
    text = f"Known includes: {found:,} of {found + len(waiting):,} found in your imports."
    if waiting and naming:
        text += f" Not found, or found more than once: {'; '.join(waiting).rstrip('.')}."
    return text + " Each import looks for the rest again." * bool(waiting)
