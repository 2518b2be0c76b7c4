"""How a report is cited, and its study named."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase

from picodesk.domain import Reference

_AUTHORS_NAMED = 6
_LONGEST_NAME = 40
_INITIALS = re.compile(r"(?:[^\W\d_]\.?-?){1,3}")


def surname_and_initial(author: str) -> tuple[str, str]:
    """From "Smith, Jo", "Smith JA", "J. A. Smith" or "Jo Smith"."""
    surname, comma, given = author.partition(",")
    if not comma:
        words = author.split()
        initials = [word for word in words if word.isupper() and _INITIALS.fullmatch(word)]
        names = [word for word in words if word not in initials]
        if initials and names:
            surname, given = " ".join(names), initials[0]
        elif len(words) == 2:
            given, surname = words
    return surname.strip(), given.strip()[:1]


def short_name(reference: Reference) -> str:
    """Such as "Salonen 2000". A register's entry goes by its number."""
    if number := reference.registration:
        return number
    name = surname_and_initial(reference.authors[0])[0] if reference.authors else ""
    name = name or " ".join(reference.title.split()[:3]).strip("[]:,.") or "Untitled"
    return f"{name[:_LONGEST_NAME]} {reference.year or ''}".strip()


def distinct(names: Sequence[str]) -> list[str]:
    """Those that occur twice gain a letter, in the order given."""
    totals, seen, lettered = Counter(name.casefold() for name in names), Counter[str](), []
    for name in names:
        key = name.casefold()
        seen[key] += 1
        if totals[key] == 1:
            lettered.append(name)
        elif seen[key] <= len(ascii_lowercase) and re.search(r" \d{4}$", name):
            lettered.append(name + ascii_lowercase[seen[key] - 1])
        else:
            lettered.append(f"{name} ({seen[key]})")
    return lettered


def citation(reference: Reference) -> str:
    authors = [*reference.authors[:_AUTHORS_NAMED], *["et al"] * (len(reference.authors) > _AUTHORS_NAMED)]
    issue = f"({reference.issue})" if reference.issue else ""
    place = ":".join(filter(None, (reference.volume + issue, reference.pages)))
    when = ";".join(filter(None, (str(reference.year or ""), place)))
    parts = filter(None, ("; ".join(authors), reference.title, reference.journal, when))
    sentences = [part if part.endswith((".", "?", "!")) else f"{part}." for part in parts]
    address = f"doi:{reference.doi}" if reference.doi else reference.registration
    return " ".join([*sentences, address]).strip()
