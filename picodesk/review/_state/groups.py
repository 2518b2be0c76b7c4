"""Duplicate groups, replayed from the log of links."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import filterfalse

from picodesk.store import Link, Outline


@dataclass(frozen=True)
class Groups:
    """Records of a removed import stay members, so that their group keeps its verdict."""

    # The records of each group of two or more, by the one that is shown.
    members: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    # The shown record, for each member that is not it.
    head_of: Mapping[int, int] = field(default_factory=dict)
    # One record for each publication, in import order.
    unique: tuple[int, ...] = ()

    @cached_property
    def unique_set(self) -> frozenset[int]:
        return frozenset(self.unique)

    def head(self, ref_id: int) -> int:
        return self.head_of.get(ref_id, ref_id)

    def members_of(self, ref_id: int) -> tuple[int, ...]:
        return self.members.get(self.head(ref_id), (ref_id,))


def replay(links: Iterable[Link], outlines: Mapping[int, Outline]) -> Groups:
    group_of: dict[int, set[int]] = {}
    for link in links:
        if link.kind == "join":
            first = group_of.setdefault(link.ref_id, {link.ref_id})
            second = group_of.setdefault(link.other_id, {link.other_id})
            if first is not second:
                smaller, larger = sorted((first, second), key=len)
                larger |= smaller
                group_of.update(dict.fromkeys(smaller, larger))
        elif link.kind == "leave" and link.ref_id in group_of:
            group_of.pop(link.ref_id).discard(link.ref_id)
    members, head_of = {}, {}
    for group in {id(group): group for group in group_of.values()}.values():
        ordered = tuple(sorted(group))
        present = [id_ for id_ in ordered if id_ in outlines]
        if len(ordered) > 1 and present:
            head = max(present, key=lambda id_: (outlines[id_].has_abstract, outlines[id_].completeness))
            members[head] = ordered
            head_of.update({id_: head for id_ in ordered if id_ != head})
    return Groups(members, head_of, tuple(filterfalse(head_of.__contains__, outlines)))
