"""Text that a user typed or pasted, made fit for the file."""

from collections.abc import Iterable

from picodesk.domain import UserError

MAX_TYPED_CHARACTERS = 1_000_000


def storable(text: str, what: str = "A text") -> str:
    """A command line or a file name in another encoding yields surrogates, which UTF-8 cannot hold."""
    if len(text) > MAX_TYPED_CHARACTERS:
        raise UserError(f"{what} can have at most {MAX_TYPED_CHARACTERS:,} characters.")
    return text.replace("\0", "").encode(errors="replace").decode().strip()


def storable_list(texts: Iterable[str], what: str) -> tuple[str, ...]:
    """Without blanks or repeats."""
    return tuple(dict.fromkeys(filter(None, (storable(text, what) for text in texts))))
