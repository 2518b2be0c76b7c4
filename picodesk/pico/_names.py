"""When two phrases of one abstract name the same thing."""

import re
from functools import cached_property

from picodesk.domain import Element, Reference
from picodesk.text import fold

Name = frozenset[str]

_WORD = re.compile(r"[^\W_]+|[+<>≤≥]")
_DOSE = re.compile(
    r"(?<![\w.])\d[\d.,]{0,8}[ -]?(?:[mµμnk]?g|mcg|micrograms?|ml|iu|units?)\b(?:/\w+)*", re.IGNORECASE
)
_BRACKETED = re.compile(r" ?\(([^\W_][\w-]{1,9})\)")
_SMALL = "the an of in with for to on at by and or s their who"
# Words that a later mention adds or drops without meaning anything else.
_FILLERS = {
    element: frozenset(f"{_SMALL} {words}".split())
    for element, words in {
        Element.P: "a patient subject participant people person individual",
        Element.I: "oral tablet capsule dose daily once twice treatment treated therapy group arm matching "
        "matched identical controlled alone monotherapy",
        Element.O: "a mean median rate score level change incidence measure",
    }.items()
}


class Names:
    def __init__(self, reference: Reference) -> None:
        self._texts = reference.title, reference.abstract

    @cached_property
    def _long_forms(self) -> dict[str, list[str]]:
        return {
            _singular(fold(found[1])): words
            for text in self._texts
            for found in _BRACKETED.finditer(text)
            if (words := _long_form(found[1], text[max(0, found.start() - 120) : found.start()]))
        }

    def of(self, phrase: str, element: Element) -> Name:
        """The words that matter, whatever their case, number and order, and with abbreviations spelt out."""
        written = _words(_DOSE.sub(" ", phrase) if element is Element.I else phrase)
        if written[:1] == ["a"]:
            del written[0]  # but not the A of "vitamin A"
        words = frozenset(word for each in written for word in self._long_forms.get(each, [each]))
        return words - _FILLERS[element] or words


def _words(text: str) -> list[str]:
    return [_singular(word) for word in _WORD.findall(fold(text))]


def _singular(word: str) -> str:
    # The lemmatiser would do better, but loading it would stall the window.
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


def _long_form(short: str, before: str) -> list[str]:
    """The words that end `before` and hold the abbreviation's letters (Schwartz and Hearst, 2003)."""
    letters = [letter for letter in fold(short.removesuffix("s")) if letter.isalnum()]
    if short.islower() or not short[0].isalpha() or len(letters) < 2:
        return []
    text = fold(re.split(r"[.,;:()]\s", before)[-1])
    at = len(text)
    for letter in reversed(letters):
        at = text.rfind(letter, 0, max(at, 0))
        if at < 0:
            return []
    while at > 0 and text[at - 1].isalnum():
        at = text.rfind(letters[0], 0, at)
    words = _words(text[at:]) if at >= 0 else []
    return words if len(words) <= len(letters) + 2 else []
