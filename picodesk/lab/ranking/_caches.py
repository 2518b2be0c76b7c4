"""Tags and features, kept between simulations under a digest of all that they depend on."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

from picodesk.domain import RESOURCES, Element, Reference, Span, UserError, replacing, user_folder
from picodesk.ranking import Features

from ._collections import Collection
from ._terminal import tracked

_TAGGED_AT_ONCE = 256

Tags = Sequence[Sequence[Span]]


def cache_file(kind: str, key: Iterable[object]) -> Path:
    folder = user_folder("cache") / "simulation"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{hashlib.sha256(json.dumps(list(key)).encode()).hexdigest()[:32]}.{kind}"


def tagger_digests(model: Path | None) -> dict[str, str]:
    files = (
        f for f in sorted((model or RESOURCES / "tagger").glob("*")) if f.is_file() and f.suffix != ".md"
    )
    return {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files}


def cached_tags(collection: Collection, model: Path | None) -> Tags:
    texts = [(reference.title, reference.abstract) for reference in collection.references]
    path = cache_file("tags.json", [list(tagger_digests(model).values()), texts])
    with suppress(OSError, ValueError):
        return [
            [
                Span(field, start, end, Element(element), kind)
                for field, start, end, element, kind, *_ in spans
            ]
            for spans in json.loads(path.read_bytes())
        ]
    from picodesk.tagger import Tagger

    tagger = Tagger.load(model)
    starts = range(0, len(texts), _TAGGED_AT_ONCE)
    tags = [
        spans
        for start in tracked(starts, f"Tagging {collection.name}", len(starts))
        for spans in tagger.tag(texts[start : start + _TAGGED_AT_ONCE])
    ]
    with replacing(path) as draft:
        draft.write_text(json.dumps([[astuple(span) for span in spans] for spans in tags]), encoding="utf-8")
    return tags


def cached_features(references: Sequence[Reference], preset: str) -> Features:
    """Without spans."""
    read = [(r.title, r.abstract, r.keywords, r.year, r.journal, r.authors) for r in references]
    # The paper's two presets differ only in spans, so they share their topics.
    path = cache_file("features.npz", [preset.partition("-")[0], read])
    with suppress(UserError):
        return Features.load(path)
    features = Features.build(references, preset)
    features.save(path)
    return features
