"""Authors and journals as keys that survive the usual differences between exports."""

import re

from picodesk.text import fold

_NAME_PART = re.compile(r"[^\W\d_]+")
_MOST_INITIALS = 3
# Embase names a meeting after the journal that printed its abstracts.
_SUBTITLE = re.compile(r"[:;(=\[]|\. conference:")
# Abbreviated journal titles leave these out.
_SMALL_WORDS = frozenset({"a", "and", "de", "der", "des", "et", "for", "fur", "in", "of", "on", "the", "und"})


def author_key(name: str) -> str:
    """The surname's last word and the first initial, or nothing for a name with no letters."""
    surname, comma, given = name.partition(",")
    family = _NAME_PART.findall(fold(surname))
    if comma:
        others = _NAME_PART.findall(fold(given))
    else:
        words = _NAME_PART.findall(surname)
        initials = len(words)
        while initials > 1 and words[initials - 1].isupper() and len(words[initials - 1]) <= _MOST_INITIALS:
            initials -= 1
        # "Smith JA" ends in initials, and "John Smith" in its surname.
        others = family[initials:] or family[:-1]
        family = family[:initials]
    return f"{family[-1]} {others[0][0] if others else ''}" if family else ""


def journal_key(name: str) -> str:
    """Each word's first letter and three of the last word's, which abbreviation mostly keeps."""
    title = _SUBTITLE.split(fold(name).replace("'", "").lstrip("[ "), maxsplit=1)[0]
    words = [word for word in _NAME_PART.findall(title) if word not in _SMALL_WORDS]
    if len(words) < 2:
        return "".join(words)
    return "".join(word[0] for word in words[:-1]) + " " + ("j" if words[-1] == "journal" else words[-1][:3])
