"""Linking reports as one study, and parting them again."""

import uuid
from collections.abc import Iterable, Sequence

from picodesk.domain import UserError
from picodesk.store import Event

from .._state.review import Review
from .._state.studies import DIFFERENT_STUDIES, STUDY, linked_reports


def link_reports(review: Review, ids: Sequence[int]) -> None:
    """Their whole studies become one."""
    heads, linked = sought_reports(review, ids), linked_reports(review.ledger)
    if len(heads) < 2:
        raise UserError("Name two or more different reports. Duplicates are one report already.")
    key = next((linked[id_].key for id_ in heads if id_ in linked), str(uuid.uuid4()))
    joining = [id_ for id_ in heads if id_ not in linked or linked[id_].key != key]
    if events := [review.event(STUDY, {"study": key}, id_) for id_ in joining]:
        which = f"#{heads[0]} and #{heads[1]}" if len(heads) == 2 else f"{len(heads):,} reports"
        review.commit(f"Link {which} as one study", events=events)


def unlink_report(review: Review, ref_id: int) -> None:
    """The rest of its study stays together, and is not suggested for it again."""
    [head] = sought_reports(review, [ref_id])
    linked = linked_reports(review.ledger).get(head)
    if not linked or len(linked.reports) < 2:
        raise UserError(f"Record {ref_id} is not linked to another report.")
    rest = [id_ for id_ in linked.reports if id_ != head]
    own = review.ledger.events.about(review.ledger.members(head), STUDY)
    events = [review.event(STUDY, {}, head, replacing=own), *_apart(review, head, rest)]
    if len({event.data["study"] for event in own}) > 1:
        # It may be all that joins the others.
        events += [review.event(STUDY, {"study": linked.key}, id_) for id_ in rest]
    review.commit(f"Unlink #{head} from its study", events=events)


def keep_studies_apart(review: Review, first: int, second: int) -> None:
    """Turns a suggestion down."""
    heads, linked = sought_reports(review, [first, second]), linked_reports(review.ledger)
    if len(heads) < 2 or (heads[0] in linked and heads[1] in linked[heads[0]].reports):
        raise UserError(f"Records {first} and {second} are one study. Unlink or ungroup one of them instead.")
    label = f"Keep #{heads[0]} and #{heads[1]} as different studies"
    review.commit(label, events=_apart(review, heads[0], heads[1:]))


def make_main_report(review: Review, ref_id: int) -> None:
    """It then names its study, and is the first to fill the study's row of the evidence table."""
    [head] = sought_reports(review, [ref_id])
    if linked := linked_reports(review.ledger).get(head):
        event = review.event(STUDY, {"study": linked.key, "main": True}, head)
        review.commit(f"Make #{head} its study's main report", events=[event])


def sought_reports(review: Review, ids: Sequence[int]) -> list[int]:
    review.check_ids(ids)
    ledger = review.ledger
    if not_sought := [str(id_) for id_ in ids if not ledger.full_texts.is_candidate(id_)]:
        raise UserError(
            f"Record {', '.join(not_sought[:10])} is not a report of a study here. "
            "First include it, or mark it Maybe, on its title and abstract."
        )
    return list(dict.fromkeys(map(ledger.head, ids)))


def _apart(review: Review, ref_id: int, others: Iterable[int]) -> list[Event]:
    return [review.event(DIFFERENT_STUDIES, {"same": False}, ref_id, other) for other in others]
