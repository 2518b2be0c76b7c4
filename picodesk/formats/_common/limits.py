"""How much is read. Each limit is far above real use."""

from picodesk.domain import UserError

MAX_BYTES = 1_000_000_000
MAX_REFERENCES = 500_000
MAX_RECORD_CHARACTERS = 5_000_000
MAX_COLUMNS = 16_384
MAX_SHEET_CELLS = 50_000_000
MAX_ARCHIVE_FILES = 2_000
MAX_ARCHIVE_DEPTH = 3
# Real exports pack to about a fifth of their size. The ratio is checked only past the size below it.
MAX_PACKING_RATIO = 500
SUSPECT_UNPACKED_BYTES = 100_000_000

RECORD_TOO_LONG = f"the record is longer than the limit of {MAX_RECORD_CHARACTERS:,} characters"


class OverLimit(UserError):
    """Stops the whole import, where another fault in one file of an archive would not."""


def check_count(name: str, references: int) -> None:
    if references > MAX_REFERENCES:
        raise OverLimit(
            f"{name} holds more than the limit of {MAX_REFERENCES:,} references. "
            "Narrow the search and export it again."
        )


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise OverLimit(
            f"{name} is larger than the limit of {MAX_BYTES / 1e9:g} GB, unpacked. "
            "Export it in smaller parts."
        )


def entities_refused(name: str) -> OverLimit:
    return OverLimit(
        f"{name} declares XML entities, which can expand without limit and which no real export uses. "
        "Export the references again."
    )
