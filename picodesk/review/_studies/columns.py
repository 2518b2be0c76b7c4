"""The columns of the evidence table: those that spans fill, and the reviewers' own."""

from itertools import count
from typing import NamedTuple

from picodesk.domain import UserError
from picodesk.store import Event

from .._state.ledger import Ledger
from .._state.review import Review
from .._state.typed import storable

# {"key": what its cells call it, "name": its heading}
COLUMN = "evidence column"
MAX_OWN_COLUMNS = 100
LONGEST_HEADING = 100


class Column(NamedTuple):
    key: str
    name: str

    @property
    def is_own(self) -> bool:
        return self not in FILLED


FILLED = DESIGN, SIZE, POPULATION, INTERVENTION, COMPARATOR, OUTCOMES = (
    Column("design", "Design"),
    Column("size", "Sample size"),
    Column("population", "Population"),
    Column("intervention", "Intervention"),
    Column("comparator", "Comparator"),
    Column("outcomes", "Outcomes"),
)
# The export adds these.
_RESERVED = ("study", "unchecked", "reports", "quotations")


def columns(ledger: Ledger) -> list[Column]:
    names = {event.data["key"]: event.data["name"] for event in ledger.events.of_kind(COLUMN)}
    return [*FILLED, *(Column(key, names[key]) for key in _keys_ever(ledger) if key in names)]


def column_named(ledger: Ledger, name: str) -> Column:
    present = columns(ledger)
    for column in present:
        if column.name.casefold() == " ".join(name.casefold().split()):
            return column
    raise UserError(f"There is no column “{name}”. There are: {', '.join(each.name for each in present)}.")


def add_column(review: Review, name: str) -> Column:
    ledger, name = review.ledger, _heading(review.ledger, name)
    if len(columns(ledger)) - len(FILLED) >= MAX_OWN_COLUMNS:
        raise UserError(f"The table can have at most {MAX_OWN_COLUMNS} columns of your own.")
    # Two reviewers who add one heading get one key. A removed column's key, and so its cells, are not reused.
    keys, used = (f"{name.casefold()} {number}" for number in count(1)), _keys_ever(ledger)
    column = Column(next(key for key in keys if key not in used), name)
    review.commit(f"Add the column “{name}”", events=[review.event(COLUMN, column._asdict(), shared=True)])
    return column


def rename_column(review: Review, column: Column, name: str) -> None:
    data = column._replace(name=_heading(review.ledger, name, column))._asdict()
    event = review.event(COLUMN, data, replacing=_events_of(review.ledger, column), shared=True)
    review.commit(f"Rename the column “{column.name}”", events=[event])


def remove_column(review: Review, column: Column) -> None:
    event = review.event(COLUMN, {}, replacing=_events_of(review.ledger, column), shared=True)
    review.commit(f"Remove the column “{column.name}”", events=[event])


def _keys_ever(ledger: Ledger) -> dict[str, None]:
    """In the order added."""
    return dict.fromkeys(e.data["key"] for e in ledger.events.logged() if e.kind == COLUMN and e.data)


def _events_of(ledger: Ledger, column: Column) -> list[Event]:
    if events := [event for event in ledger.events.of_kind(COLUMN) if event.data["key"] == column.key]:
        return events
    raise UserError(f"“{column.name}” is not a column of your own, so it stays as it is.")


def _heading(ledger: Ledger, name: str, renamed: Column | None = None) -> str:
    name = " ".join(storable(name, "A heading").split())
    if not 0 < len(name) <= LONGEST_HEADING:
        raise UserError(f"Give the column a heading of 1 to {LONGEST_HEADING} characters.")
    if name.casefold() in (
        *_RESERVED,
        *(each.name.casefold() for each in columns(ledger) if each != renamed),
    ):
        raise UserError(f"The table has a column “{name}” already. Choose another heading.")
    return name
