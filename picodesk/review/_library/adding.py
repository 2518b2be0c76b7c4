"""Adding one reference that was typed or pasted, such as one found in another paper's bibliography."""

import re
import uuid
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from picodesk.domain import Progress, Reference, UserError, Verdict, no_progress
from picodesk.store import Logged, NewReference, Route, Source, now
from picodesk.store._library import BY_HAND

from .._state.review import Review
from .._state.standing import UNSCREENED
from .._state.typed import storable
from .adopting import Adoption
from .importing import check_size, links_to_duplicates
from .sources import checked

# PRISMA's "other methods".
WAYS_FOUND = ("Citation searching", "Websites", "Organisations", "Experts and authors", "Hand searching")


class Added(NamedTuple):
    ref_id: int
    # The record that was here already, which it has been grouped with.
    same_as: int | None
    # One that it may repeat, for the reviewer to judge.
    like: int | None

    @property
    def remark(self) -> str:
        if self.same_as:
            return f"It repeats #{self.same_as}, so the two are grouped and share one decision."
        return f"It may repeat #{self.like}. Compare them on the Duplicates page." if self.like else ""


def read_pasted(text: str) -> Reference:
    """A record in any format that can be imported, or a citation with perhaps its abstract below it."""
    from picodesk.formats import read_citation, read_text

    text, entries = storable(text, "A pasted reference"), []
    if "\n" in text or text.startswith(("@", "{", "<")):
        with suppress(UserError):
            entries = read_text(text).entries
    cited = [each for line in text.splitlines()[:50] if (each := read_citation(line)).year and each.authors]
    if len(entries) > 1 or (not entries and len(cited) > 1):
        raise UserError("That is more than one reference. Add them one at a time, or import them as a file.")
    if entries:
        return entries[0].reference
    citation, *abstract = re.split(r"\n\s*\n", text, maxsplit=1)
    return replace(read_citation(citation), abstract="".join(abstract).strip())


def require_title(reference: Reference) -> Reference:
    if not reference.title:
        raise UserError("Give the reference a title. PicoDesk works offline, so it cannot look one up.")
    return reference


def add_reference(
    review: Review,
    reference: Reference,
    found_by: str = WAYS_FOUND[0],
    include: bool = False,
    *,
    progress: Progress = no_progress,
) -> Added:
    """As one action, which undo takes back. `include` leaves alone a duplicate that has a verdict."""
    from picodesk.duplicates import completeness

    require_title(reference)
    source = Source(
        file_name="Added by hand",
        digest="",
        format=BY_HAND,
        database=found_by,
        kind="other",
        search_date=date.today().isoformat(),
        records=1,
        without_abstract=int(not reference.abstract),
        remarks="",
    )
    source, log, library = checked(source), review.file.log, review.file.library
    with review.long_action():
        ledger = review.ledger
        check_size(len(ledger.outlines) + 1)
        action = log.begin("Add a reference", undoable=True)
        source_id = library.add_source(source._replace(action_id=action))
        [ref_id] = library.add(
            source_id, [NewReference(str(uuid.uuid4()), reference, completeness(reference))]
        )
        links = links_to_duplicates(review, {ref_id: reference}, Adoption(review, {}), progress)
        others = {k.kind: k.ref_id + k.other_id - ref_id for k in links if ref_id in (k.ref_id, k.other_id)}
        same_as = others.get("join")
        is_unread = not same_as or ledger.standing(same_as).state in UNSCREENED
        decisions = [_inclusion(review, ref_id, reference)] if include and is_unread else []
        log.extend(action, decisions, links)
        log.reveal([action], adds_references=not (same_as or include))
    return Added(ref_id, same_as, others.get("suggest"))


def _inclusion(review: Review, ref_id: int, reference: Reference) -> Logged:
    return Logged(
        uuid=str(uuid.uuid4()),
        ref_id=ref_id,
        reviewer=storable(review.reviewer, "A name"),
        time=now(),
        verdict=Verdict.INCLUDE,
        reasons=(),
        route=Route.SEARCH,
        saw_abstract=bool(reference.abstract),
    )
