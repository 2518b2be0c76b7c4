"""Passages as padded tensors, with each distinct word listed once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ._lexicon import WORD_LENGTH, Lexicon
from ._passages import Passage

# How many values each cue takes: role, tenth of the passage, also in the title, count, mentions so far.
_CUE_SIZES = (5, 10, 2, 6, 3)
CUE_COUNT = sum(_CUE_SIZES)
_CUE_OFFSETS = np.cumsum((0, *_CUE_SIZES[:-1]))
_COUNT_BANDS = (2, 3, 4, 6, 10)


@dataclass(slots=True)
class Batch:
    passages: Sequence[Passage]
    # A row for each distinct word.
    keys: list[str]
    vectors: Tensor
    unknown: Tensor
    characters: Tensor
    # Passages × positions. `words` points at those rows; `mentions` is equal where a passage repeats a word.
    words: Tensor
    mentions: Tensor
    cues: Tensor
    mask: Tensor

    def forget(self, rows: Tensor) -> None:
        """Treat these distinct words as never seen, so that training learns what to do with such words."""
        self.vectors[rows] = 0
        self.unknown[rows] = 1


def by_length(lengths: Sequence[float], most_words: int) -> list[list[int]]:
    """Indices in groups of like length, each within `most_words` once padded."""
    groups: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not groups or (len(groups[-1]) + 1) * lengths[index] > most_words:
            groups.append([])
        groups[-1].append(index)
    return groups


def make_batch(passages: Sequence[Passage], lexicon: Lexicon, device: torch.device) -> Batch:
    distinct: dict[str, int] = {}
    rows = [[distinct.setdefault(word, len(distinct)) for word in passage.words] for passage in passages]
    entries = [lexicon.entry(word) for word in distinct]
    key_numbers: dict[str, int] = {}
    key_of_row = np.array([key_numbers.setdefault(entry.key, len(key_numbers)) for entry in entries])

    shape = len(passages), max(map(len, rows))
    words, mask = np.zeros(shape, np.int64), np.zeros(shape, bool)
    mentions = np.arange(words.size).reshape(shape)
    cues = np.zeros((*shape, len(_CUE_SIZES)), np.int64)
    for index, (passage, row) in enumerate(zip(passages, rows, strict=True)):
        length = len(row)
        words[index, :length], mask[index, :length] = row, True
        _, firsts, kinds = np.unique(key_of_row[row], return_index=True, return_inverse=True)
        mentions[index, :length] = index * shape[1] + firsts[kinds]
        cues[index, :length] = _cues(passage, firsts[kinds])

    characters = np.frombuffer(b"".join(entry.characters for entry in entries), np.uint8)
    arrays = (
        np.array([entry.vector for entry in entries]),
        np.array([not entry.known for entry in entries], np.float32)[:, None],
        characters.reshape(-1, WORD_LENGTH).astype(np.int64),
        words,
        mentions,
        cues + _CUE_OFFSETS,
        mask,
    )
    return Batch(
        passages, [entry.key for entry in entries], *(torch.from_numpy(a).to(device) for a in arrays)
    )


def _cues(passage: Passage, first_mention: np.ndarray) -> np.ndarray:
    """What a reader of the whole passage knows of each word, and an LSTM would have to remember."""
    length = len(first_mention)
    position = np.arange(length)
    role = np.zeros(length, np.int64)  # headings keep 0
    for start, end in passage.sentences:
        role[start:end] = 1 if start < passage.title_length else 3
        role[start] += 1
    order = np.argsort(first_mention, kind="stable")
    earlier = np.empty(length, np.int64)
    earlier[order] = position - np.searchsorted(first_mention[order], first_mention[order])
    count = np.digitize(np.bincount(first_mention)[first_mention], _COUNT_BANDS)
    in_title = first_mention < passage.title_length
    return np.stack([role, position * 10 // length, in_title, count, earlier.clip(max=2)], axis=1)
