"""Word vectors from unlabelled abstracts."""

import random
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from gensim.models import KeyedVectors, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from picodesk.domain import Progress, UserError
from picodesk.tagger import standardised, zero_digits
from picodesk.text import fold, tokens

from ._corpus import Corpus
from ._encoder import load_encoder
from ._tables import source_rows

_LEAST_COUNT = 4
# A rarer hyphenated word lends its contexts to its parts.
_LEAST_COMPOUND_COUNT = 10
_ENCODER_WIDTH = 100
_MOST_WORDS = 300_000


def unlabelled_texts(corpus: Corpus, sources: Iterable[Path]) -> list[str]:
    """Each abstract once, less those that share a PMID or a title with any part of the corpus."""
    seen = {key for document in corpus.documents for key in _keys(document.pmid, document.title)}
    texts = []
    for row in source_rows(sources):
        keys = _keys(str(row.get("pmid") or ""), row.get("title") or "")
        if "abstract" in row and not keys & seen:
            seen |= keys
            texts.append(f"{row.get('title') or ''}\n{row['abstract'] or ''}")
    return texts


def _keys(pmid: str, title: str) -> set[str]:
    return {pmid, "".join(filter(str.isalnum, fold(title)))} - {""}


def train_vectors(
    corpus: Corpus, others: Sequence[str], epochs: int, seed: int, progress: Progress
) -> KeyedVectors:
    """Skip-gram vectors. The training abstracts count twice, as the only ones sure to be trials."""
    trials = [f"{document.title}\n{document.abstract}" for document in corpus.train]
    texts = [_words(text) for text in (*trials, *others)]
    counts = Counter(word for text in texts for word in text)
    rare = {word for word, count in counts.items() if "-" in word and count < _LEAST_COMPOUND_COUNT}
    texts = [
        [part for word in text for part in (word.split("-") if word in rare else [word]) if part]
        for text in texts
    ]
    texts += texts[: len(trials)]
    random.Random(seed).shuffle(texts)

    class Report(CallbackAny2Vec):
        done = 0

        def on_epoch_end(self, model: Word2Vec) -> None:
            self.done += 1
            progress(self.done, epochs)

    return Word2Vec(
        texts,
        vector_size=200,
        sg=1,
        sample=1e-4,
        alpha=0.04,
        min_count=_LEAST_COUNT,
        epochs=epochs,
        seed=seed,
        workers=1,  # more would make the result depend on timing
        callbacks=[Report()],
    ).wv


def _words(text: str) -> list[str]:
    """A lone accent folds to a space, which the word2vec format cannot hold in a word."""
    folded = (fold(text[start:end]) for start, end in tokens(text))
    return [sys.intern(zero_digits(part)) for word in folded for part in word.split()]


def with_encoder(vectors: KeyedVectors, name: str, progress: Progress) -> KeyedVectors:
    """Append the principal components of what a sentence encoder makes of each word alone."""
    tokenizer, encoder = load_encoder(name)
    pieces = tokenizer(vectors.index_to_key, truncation=True, max_length=12)["input_ids"]
    lengths = np.array([len(word) for word in pieces])
    encoded = np.zeros((len(pieces), encoder.config.hidden_size), np.float32)
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        for rows in np.array_split(alike, len(alike) // 256 + 1):
            with torch.inference_mode():
                encoded[rows] = encoder(torch.tensor([pieces[row] for row in rows]))[0].mean(1).numpy()
        progress(int((lengths <= length).sum()), len(pieces))
    encoded = standardised(encoded)
    components = np.linalg.eigh(encoded.T @ encoded)[1][:, -_ENCODER_WIDTH:]
    both = np.hstack([standardised(vectors.vectors), standardised(encoded @ components)])
    joined = KeyedVectors(both.shape[1])
    joined.add_vectors(vectors.index_to_key, both)
    return joined


def read_vectors(path: Path) -> KeyedVectors:
    """The first words of a word2vec file: binary if its name has .bin, otherwise text."""
    try:
        read = KeyedVectors.load_word2vec_format(path, binary=".bin" in path.suffixes, limit=_MOST_WORDS)
        if not read.vectors.size or not np.isfinite(read.vectors).all():
            raise ValueError("it holds no vectors, or values that are not numbers")
    except (OSError, ValueError, EOFError) as error:
        raise UserError(
            f"Could not read word vectors from {path}: {error}. "
            "Give a word2vec file: binary named .bin, or text under any other name."
        ) from error
    return read
