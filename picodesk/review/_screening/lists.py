"""The lists that a reviewer works through, and their order."""

import math
import zlib
from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from picodesk.domain import Stage
from picodesk.query import LIKELY, Node
from picodesk.store import Ranked, Route
from picodesk.text import fold

from .._searching.matching import matching, parse_search, unseen
from .._searching.searching import Search, run_search
from .._state.attachments import all_attachments, still_to_find
from .._state.ledger import Ledger
from .._state.review import Review
from .._state.standing import UNSCREENED, State
from .._state.update import of_previous_version, update_of
from .._stopping.samples import in_latest_sample
from .labels import Labels

_SECOND_LOOK = 25
_REGISTRY_JOURNALS = "journal:(clinicaltrials OR trialsearch OR isrctn)"


class View(StrEnum):
    """Besides these, each State, "source:ID", "design:KEY", "tag:NAME" and "reason:TEXT" are views."""

    QUEUE = "queue"
    ALL = "all"
    INCLUDED = "include"
    MAYBE = "maybe"
    EXCLUDED = "exclude"
    CONFLICTS = "conflict"
    SKIPPED = "skipped"
    BULK = "bulk"
    DUPLICATES = "duplicates"
    LITTLE_TEXT = "little-text"
    SECOND_LOOK = "second-look"
    SAMPLE = "sample"


# More views. They are apart from `View`, whose members programs may count on.
BY_HAND = "by-hand"
NEW_IN_UPDATE, PREVIOUS_VERSION, LEFT_UNREAD = "update-new", "update-previous", "update-left-unread"
WITH_PDF, WITHOUT_PDF = "with-pdf", "without-pdf"


class Listing(NamedTuple):
    ids: list[int]
    # Matches of the search that lie outside the view.
    elsewhere: int
    unseen: dict[str, int]
    tree: Node | None
    search: Search | None = None


def in_view(review: Review, view: str, stage: Stage = Stage.ABSTRACT) -> Collection[int]:
    ledger = review.ledger
    screening = ledger.at(stage)
    match view.split(":", 1):
        case [View.QUEUE]:
            queue = screening.in_state({State.UNDECIDED})
            queue -= of_previous_version(ledger, stage)
            return queue
        case [View.ALL]:
            return screening.candidates
        case [View.DUPLICATES]:
            return ledger.groups.head_of.keys() & ledger.outlines.keys()
        case [View.LITTLE_TEXT]:
            return _unread_with_little_text(review)
        case [View.SECOND_LOOK]:
            excluded = ledger.in_state({State.EXCLUDE}).intersection(review.scores.by_id)
            once = [id_ for id_ in excluded if ledger.standings[id_].deciding[-1].route != Route.SECOND_LOOK]
            return in_model_order(review, once)[:_SECOND_LOOK]
        case [View.SAMPLE]:
            return in_latest_sample(ledger)
        case ["tag" | "reason", _]:
            return Labels(ledger, stage).ids(view)
        case _ if view in (NEW_IN_UPDATE, PREVIOUS_VERSION, LEFT_UNREAD):
            return _part_of_update(ledger, view).intersection(screening.candidates)
        case _ if view == WITH_PDF:
            return all_attachments(ledger).keys() & screening.candidates
        case _ if view == WITHOUT_PDF:
            return set(still_to_find(ledger)) - of_previous_version(ledger, Stage.FULL_TEXT)
        case _ if view == BY_HAND:
            sources = (source.id for source in ledger.sources if source.is_by_hand)
            added = (id_ for source_id in sources for id_ in review.file.library.ids_of_source(source_id))
            return ledger.heads(added).intersection(screening.candidates)
        case ["source", source_id]:
            return ledger.heads(review.file.library.ids_of_source(int(source_id))).intersection(
                screening.candidates
            )
        case ["design", design]:
            return set(screening.candidates).intersection(
                review.file.derived.ids_by_design(design, LIKELY, 1)
            )
    return screening.in_state({State(view)})


def count_to_screen(ledger: Ledger, stage: Stage = Stage.ABSTRACT) -> int:
    """The length of the queue, without making it."""
    undecided = ledger.at(stage).counts[State.UNDECIDED]
    if not (update := update_of(ledger)):
        return undecided
    if stage == Stage.FULL_TEXT:
        aside = of_previous_version(ledger, stage)
        return undecided - sum(ledger.full_texts.standing(id_).state is State.UNDECIDED for id_ in aside)
    return undecided - (len(update.unread_before) - len(update.carried) - len(update.skipped))


def _part_of_update(ledger: Ledger, view: str) -> frozenset[int]:
    if not (update := update_of(ledger)):
        return frozenset()
    return {NEW_IN_UPDATE: update.new, PREVIOUS_VERSION: update.previous, LEFT_UNREAD: update.left_unread}[
        view
    ]


def _unread_with_little_text(review: Review) -> set[int]:
    ledger = review.ledger
    registers = {source.id for source in ledger.sources if source.kind == "register"}
    thin = {
        id_
        for id_, outline in ledger.outlines.items()
        if not outline.has_abstract or outline.source_id in registers
    }
    unread = ledger.in_state(UNSCREENED) - of_previous_version(ledger, Stage.ABSTRACT)
    return (thin | matching(review, parse_search(_REGISTRY_JOURNALS))) & unread


def in_model_order(review: Review, ids: Collection[int]) -> list[int]:
    """Best first. What the model has not scored follows, in a random order that is fixed for the review."""
    wanted, ranked = np.fromiter(ids, np.int64, len(ids)), Ranked.of(review.scores.by_id).ids
    others = wanted[~np.isin(wanted, ranked)]
    salted = others.astype(np.uint64) + zlib.crc32(review.settings.uuid.encode())
    return list(
        np.concatenate([ranked[np.isin(ranked, wanted)], others[_shuffled(salted).argsort()]]).tolist()
    )


def _shuffled(numbers: np.ndarray) -> np.ndarray:
    """Multiply, fold and multiply, so that neighbouring ids land far apart."""
    numbers = numbers * 0x9E3779B97F4A7C15
    return (numbers ^ numbers >> 31) * 0x9E3779B97F4A7C15


def ordered(review: Review, ids: Collection[int], order: str) -> list[int]:
    """`order` is "model", "year" (newest first), "title", "import" or "design:KEY" (likeliest first)."""
    if order == "model":
        return in_model_order(review, ids)
    listed = sorted(ids)
    if order == "title":
        titles = review.file.library.column("title", listed)
        listed.sort(key=lambda id_: fold(titles.get(id_, "")).lstrip("[\"'“‘("))
    elif order != "import":
        library, derived = review.file.library, review.file.derived
        values = (
            library.column("year", listed) if order == "year" else derived.probabilities(order.split(":")[1])
        )
        listed.sort(key=lambda id_: -(values.get(id_) or -math.inf))
    return listed


def listing(
    review: Review,
    view: str = View.ALL,
    query: str = "",
    order: str = "model",
    synonyms: bool = False,
    *,
    stage: Stage = Stage.ABSTRACT,
) -> Listing:
    ids = in_view(review, view, stage)
    if not query.strip():
        return Listing(ordered(review, ids, order), 0, {}, None)
    search = run_search(review, query, synonyms=synonyms)
    found, tree = search.ids, search.tree
    if stage != Stage.ABSTRACT:
        found = found.intersection(review.ledger.at(stage).candidates)
    if view == View.DUPLICATES:
        here = {id_ for id_ in ids if review.ledger.head(id_) in found}
        elsewhere = len(found - review.ledger.heads(here))
    else:
        here = found if view == View.ALL else found.intersection(ids)
        elsewhere = len(found) - len(here)
    return Listing(ordered(review, here, order), elsewhere, unseen(review, tree), tree, search)
