"""Authors' names, out of the many ways of listing them."""

import re

from .lists import SEPARATOR, python_list, split_on

_INITIALS = re.compile(r"(?:[^\W\d_a-z]\.?[- ]?){1,4}")
_SUFFIXES = frozenset({"Jr", "Jr.", "Sr", "Sr.", "II", "III", "2nd", "3rd"})
GROUP = re.compile(
    r"Group|Committee|Collaborat|Investigators|Consortium|Society|College|Association|Task Force"
    r"|\b(?:Academy|Administration|Agency|Cent(?:er|re)s?|Council|Department|Federation|Foundation|Institutes?"
    r"|Ministry|Network|Organi[sz]ation|Panel|Team|Trialists|Working Party)\b"
)
_ADDRESS = re.compile(r" ?[(<][^\s()<>@]{1,99}@[^\s()<>]{1,99}[)>]")
_NOBODY = re.compile(r"\[?no author(?:s listed| name available)\]?\.?|\.\.\.|…", re.I)
_CHINESE_NAMES = re.compile(r"[㐀-鿿·]{2,}+(?: ?[,，、;；]++ ?[㐀-鿿·]{2,}+)++[;；]?")
# A capital after these goes on with the same name.
_PARTICLES = frozenset({"Mc", "Mac", "De", "Del", "Di", "Du", "La", "Le", "Van", "Von", "Fitz", "El", "Al"})


def tidy_names(name: str) -> list[str]:
    """The name without an e-mail address; several, if Chinese names share one field; or none."""
    if "@" in name:
        name = _ADDRESS.sub("", name)
    if not name.isascii() and _CHINESE_NAMES.fullmatch(name):
        return split_on("[,，、;；]", name)
    name = name.rstrip(",;； ")
    return [name] if name and not _NOBODY.fullmatch(name) else []


def split_authors(text: str) -> list[str]:
    if (items := python_list(text)) or text == "[]":
        return items
    if not re.search(SEPARATOR, text):
        return _split_at_words(text)
    parts = split_on(SEPARATOR, re.sub(r"(?<=[;\n]) {0,9}and |(?<= )and {0,9}(?=\n)", "", text))
    return [name for part in parts for name in _people_before_a_group(part)]


def _people_before_a_group(text: str) -> list[str]:
    """PubMed writes "Author A, Writer B; The Group"."""
    pieces = _comma_pieces(text)
    are_people = sum(map(_ends_in_initials, pieces)) > max(1, len(pieces) / 2)
    return pieces if are_people else [text]


def _split_at_words(text: str) -> list[str]:
    parts = split_on(r" and | & ", text)
    if GROUP.search(text) and len(parts) > 1 and not re.search(r"[,.].", text.strip()):
        return [text.strip()]
    return [name for part in parts for name in _split_at_commas(part)]


def split_run_together(text: str) -> list[str]:
    """SpringerLink writes "Ann AuthorBo Writer"."""
    names, start, word = [], 0, 0
    for position, character in enumerate(text):
        if character in " -":
            word = position + 1
        elif character.isupper() and word > start and text[position - 1].islower():
            if position - word <= max(map(len, _PARTICLES)) and text[word:position] in _PARTICLES:
                continue
            names.append(text[start:position])
            start = word = position
    return [*names, text[start:]]


def _split_at_commas(text: str) -> list[str]:
    """Commas part either names, "Author A, Writer B", or their halves too, "Author, A., Writer, B."."""
    pieces = _comma_pieces(text)
    if len(pieces) == 2 and not _ends_in_initials(pieces[0]) and not all(map(_starts_with_initials, pieces)):
        return [", ".join(pieces)]
    names: list[str] = []
    position = 0
    while position < len(pieces):
        surname, given = pieces[position], "".join(pieces[position + 1 : position + 2])
        paired = (
            given and not _ends_in_initials(surname) and (" " not in surname or _INITIALS.fullmatch(given))
        )
        names.append(f"{surname}, {given}" if paired else surname)
        position += 2 if paired else 1
    return names


def _comma_pieces(text: str) -> list[str]:
    pieces: list[str] = []
    for piece in split_on(",", text):
        if pieces and piece in _SUFFIXES and " " in pieces[-1] and len(pieces[-1]) < 100:
            pieces[-1] += f" {piece}"
        else:
            pieces.append(piece)
    return pieces


def _starts_with_initials(name: str) -> bool:
    first, _, surname = name.partition(" ")
    return bool(_INITIALS.fullmatch(first)) and surname != surname.upper()


def _ends_in_initials(name: str) -> bool:
    surname, _, last = name.rpartition(" ")
    if last in _SUFFIXES and " " in surname:
        surname, _, last = surname.rpartition(" ")
    return bool(surname and _INITIALS.fullmatch(last))
