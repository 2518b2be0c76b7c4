"""How a report is cited, and its study named."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase

from picodesk.domain import Reference

_AUTHORS_NAMED = 6
_LONGEST_NAME = 40
_INITIALS = re.compile(r"(?:[^\W\d_]\.?-?){1,3}")
_GROUP = re.compile(
    r"\b(?:group|study|trial|committee|consortium|investigators|collabora\w+|network|organi[sz]ation|society"
    r"|association|university|institute|hospital)\b",
    re.IGNORECASE,
)
_PARTICLES = re.compile("van|von|de[lnr]?|della|d[aiu]|dos|l[ae]|[ae]l", re.IGNORECASE)


def surname_and_initial(author: str) -> tuple[str, str]:
    """From "Smith, Jo", "Smith JA", "Jo A. Smith" or "Jo Smith". A group has no initial."""
    surname, comma, given = author.partition(",")
    words = author.split()
    if _GROUP.search(author) or not (comma or words[1:]):
        return " ".join(words), ""
    if comma:
        return surname.strip(), given.strip()[:1]
    is_initials = [word.isupper() and bool(_INITIALS.fullmatch(word)) for word in words]
    if is_initials[-1]:
        end = is_initials.index(True, 1)
        return " ".join(words[:end]), words[end][0]
    particles = (at for at, word in enumerate(words) if at and _PARTICLES.fullmatch(word))
    return " ".join(words[next(particles, -1) :]), words[0][0]


def short_name(reference: Reference) -> str:
    """Such as "Salonen 2000". A register's entry goes by its number."""
    if number := reference.registration:
        return number
    name = surname_and_initial(reference.authors[0])[0] if reference.authors else ""
    name = name or "Anonymous"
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
