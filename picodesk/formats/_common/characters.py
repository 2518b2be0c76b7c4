"""Text that every file and the review can hold."""

import re

_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


def safe(text: str) -> str:
    """Without control characters or anything else that SQLite, UTF-8 or XML cannot hold."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(_stand_in, text.replace("\r\n", "\n"))


def _stand_in(match: re.Match[str]) -> str:
    if match[0] in "\r\x0b\x0c\x85\u2028\u2029":
        return "\n"
    return "\ufffd" if "\ud800" <= match[0] <= "\udfff" else "" if match[0] in "\x00\ufeff" else " "
