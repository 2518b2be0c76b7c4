"""The reviewer's say on duplicates."""

from typing import NamedTuple

from picodesk.store import Link
from picodesk.text import fold

from .._state.ledger import Ledger
from .._state.review import Review

# Titles this alike, out of 100, are taken for the same when a reviewer marks a duplicate.
_SAME_TITLE = 95


class Pair(NamedTuple):
    first: int
    second: int
    reason: str


def doubtful_pairs(ledger: Ledger) -> list[Pair]:
    """The suggestions that no one has answered, one for each two groups."""
    pairs, answered = {}, set()
    for link in ledger.links:
        if link.kind != "join":
            first, second = sorted((ledger.head(link.ref_id), ledger.head(link.other_id)))
            if link.kind != "suggest":
                answered.add((first, second))
            elif first != second and first in ledger.outlines and second in ledger.outlines:
                pairs[first, second] = Pair(first, second, link.reason)
    return [pair for key, pair in pairs.items() if key not in answered]


def group(review: Review, ref_id: int, other_id: int) -> None:
    review.check_ids([ref_id, other_id])
    if review.ledger.head(ref_id) != review.ledger.head(other_id):
        link = Link("join", ref_id, other_id, "By the reviewer")
        review.commit(f"Group #{ref_id} with #{other_id}", links=[link])


def keep_apart(review: Review, ref_id: int, other_id: int) -> None:
    review.check_ids([ref_id, other_id])
    review.commit(f"Keep #{ref_id} apart from #{other_id}", links=[Link("reject", ref_id, other_id)])


def ungroup(review: Review, ref_id: int) -> None:
    if copies := review.ledger.copies(ref_id):
        review.commit(f"Ungroup #{ref_id}", links=[Link("leave", ref_id, copies[0])])


class Twins(NamedTuple):
    # The one reference that must be meant, if there is just one.
    obvious: int | None
    closest: list[int]


def likely_twins(review: Review, ref_id: int) -> Twins:
    """What a reference that the reviewer calls a duplicate may be a duplicate of."""
    from rapidfuzz import fuzz, process

    ledger = review.ledger
    head = ledger.head(ref_id)
    titles = {
        id_: fold(title) for id_, title in review.file.library.column("title", ledger.groups.unique).items()
    }
    title = titles.pop(head)
    alike = process.extract(title, titles, scorer=fuzz.ratio, limit=12) if title else []
    suggested = [sum(pair[:2]) - head for pair in doubtful_pairs(ledger) if head in pair[:2]]
    sure = list(dict.fromkeys(suggested + [id_ for _, score, id_ in alike if score >= _SAME_TITLE]))
    return Twins(sure[0] if len(sure) == 1 else None, list(dict.fromkeys(sure + [id_ for *_, id_ in alike])))
