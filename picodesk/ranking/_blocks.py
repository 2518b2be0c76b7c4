"""One pass over a library, and the blocks of features that need no spans."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from scipy import sparse

from picodesk.domain import Progress, Reference
from picodesk.text import content_lemmas, split_compounds

from ._bags import Texts, damped, rarity, tf_idf, weighted
from ._citation import author_key, journal_key
from ._meaning import subjects
from ._presets import Preset
from ._style import style_marks, styles
from ._topics import topic_shares
from ._traits import form, recency, typicality

Block: TypeAlias = sparse.csr_array | np.ndarray

# A bag with this many pairs of words has half the say of a long one.
_FEW_PAIRS = 15


class BlockBuilder:
    def __init__(self, preset: Preset) -> None:
        self._preset = preset
        self.words: dict[str, int] = {}
        self._names: dict[str, int] = {}
        self._titles, self._texts, self._keywords = Texts(), Texts(), Texts()
        self._journals, self._authors, self._marks = Texts(), Texts(), Texts()
        self._forms: list[tuple[bool, bool]] = []
        self._years: list[int | None] = []

    def read(self, reference: Reference) -> None:
        title, abstract, keywords = (
            _numbered(terms(content_lemmas(text), self._preset), self.words)
            for text in (reference.title, reference.abstract, " ".join(reference.keywords))
        )
        self._titles.append(title)
        self._texts.append(title + abstract)
        self._keywords.append(keywords)
        self._journals.append(_numbered([journal_key(reference.journal)], self._names))
        self._authors.append(_numbered(map(author_key, reference.authors), self._names))
        self._marks.append(style_marks(reference))
        self._forms.append(form(reference))
        self._years.append(reference.year)

    def build(self, progress: Progress) -> tuple[np.ndarray, np.ndarray, dict[str, Block]]:
        """The two words of each column of "Phrases", the words' rarities, and the blocks."""
        counts, titles = (texts.word_counts(len(self.words)) for texts in (self._texts, self._titles))
        rarities = rarity(counts)
        weights = None if self._preset.binary else rarities
        text = weighted(counts, weights)
        blocks: dict[str, Block] = {"Title": weighted(titles, weights), "Text": text}
        if "Topics" in self._preset.scales:
            blocks["Topics"] = topic_shares(counts, list(self.words), progress)
            return np.zeros(0, dtype=np.int64), rarities, blocks
        # The two that need most memory are built while least else is held.
        del counts
        blocks["Subject"] = subjects(self._texts, text)
        pair_counts, pairs = self._texts.pair_counts()
        blocks |= {
            "Phrases": damped(tf_idf(pair_counts), _FEW_PAIRS),
            "Keywords": tf_idf(self._keywords.word_counts(len(self.words))),
            "Style": styles(self._marks),
            "Journal": tf_idf(self._journals.shared_counts(len(self._names))),
            "Authors": tf_idf(self._authors.shared_counts(len(self._names))),
            "Year": recency(self._years),
            "Record": np.array(self._forms, dtype=np.float32).reshape(-1, 2),
            "Typical title": typicality(titles),
        }
        return pairs, rarities, blocks


def terms(lemmas: list[str], preset: Preset) -> list[str]:
    return split_compounds(lemmas) if preset.splits_hyphens else lemmas


def _numbered(keys: Iterable[str], columns: dict[str, int]) -> list[int]:
    return [columns.setdefault(key, len(columns)) for key in keys if key]
