"""Content lemmas with hyphenated words taken apart, and where they stand in a text."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ._lemmas import WORD, content_lemmas
from ._tokens import Extent

_HYPHENS_AS_SPACES = str.maketrans("-‐‑", "   ")


def split_compounds(lemmas: Iterable[str]) -> list[str]:
    """So that "decision-making" is "decision making". "IL-6" stays whole, since it would lose its 6."""
    return [part for lemma in lemmas for part in (_parts(lemma) if "-" in lemma else (lemma,))]


def _comes_apart(lemma: str) -> bool:
    return "-" in lemma and min(map(len, lemma.split("-"))) > 1


@lru_cache(maxsize=100_000)
def _parts(compound: str) -> tuple[str, ...]:
    return tuple(content_lemmas(compound.replace("-", " "))) if _comes_apart(compound) else (compound,)


def lemma_extents(text: str) -> Iterator[tuple[str, Extent]]:
    """Each of `split_compounds(content_lemmas(text))`, with its start and end."""
    for word in WORD.finditer(text):
        for lemma in content_lemmas(word[0]):
            if not _comes_apart(lemma):
                yield lemma, word.span()
                continue
            for part in WORD.finditer(word[0].translate(_HYPHENS_AS_SPACES)):
                extent = word.start() + part.start(), word.start() + part.end()
                yield from ((base, extent) for base in content_lemmas(part[0]))
