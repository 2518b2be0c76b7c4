"""Puts together what is shown and exported of each reference."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from picodesk.domain import Progress, Record, no_progress
from picodesk.store import ReviewFile

from .attachments import attachments
from .corrections import corrected_spans
from .ledger import Ledger
from .notes import annotation
from .standing import State
from .studies import study_keys
from .votes import as_vote, votes

T = TypeVar("T")


def pages(items: Sequence[T], size: int, progress: Progress = no_progress) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), size):
        progress(start, len(items))
        yield items[start : start + size]
    progress(len(items), len(items))


class RecordReader:
    """For one reading. What a group's records share is worked out once, however many they are."""

    def __init__(
        self, file: ReviewFile, ledger: Ledger, scores: Mapping[int, float], review_key: str
    ) -> None:
        self._file, self._ledger, self._scores, self._review_key = file, ledger, scores, review_key
        self._sources = {source.id: source.name for source in ledger.sources}
        self._studies = study_keys(ledger)
        self._groups: dict[int, dict[str, Any]] = {}

    def read(self, ids: Sequence[int], with_original: bool, progress: Progress) -> Iterator[Record]:
        ledger, library, derived = self._ledger, self._file.library, self._file.derived
        for page in pages([id_ for id_ in ids if id_ in ledger.outlines], 200, progress):
            references = library.references(page, with_original=with_original)
            spans, designs = corrected_spans(self._file, ledger, references), derived.designs(page)
            keys = library.column("uuid", list(ledger.heads(page)))
            for id_ in filter(references.__contains__, page):
                head = ledger.head(id_)
                yield Record(
                    **self._groups.get(head) or self._of_group(head, keys.get(head, "")),
                    id=id_,
                    reference=references[id_],
                    source=self._sources[ledger.outlines[id_].source_id],
                    duplicate_of=None if head == id_ else head,
                    study_types=designs.get(id_, {}),
                    spans=spans.get(id_, ()),
                    tagged=id_ in spans,
                )

    def _of_group(self, head: int, key: str) -> dict[str, Any]:
        ledger = self._ledger
        standing, full_text = ledger.standing(head), ledger.full_texts.standing(head)
        note, tags = annotation(ledger, head)
        differing = standing.deciding if standing.state is State.CONFLICT else ()
        shared = dict(  # noqa: C408
            verdict=standing.verdict,
            conflict=tuple(map(as_vote, {(d.reviewer, d.verdict): d for d in differing}.values())),
            reasons=standing.reasons,
            note=note,
            tags=tags,
            reviewer="; ".join(dict.fromkeys(d.reviewer for d in standing.deciding if d.reviewer)),
            decided_at=max((d.time for d in standing.deciding), default=""),
            score=self._scores.get(head),
            votes=votes(ledger, head),
            full_text=full_text.full_text_verdict,
            full_text_reason=next(iter(full_text.reasons), "") if full_text.full_text_verdict else "",
            full_text_conflict=full_text.state is State.CONFLICT,
            review_key=self._review_key,
            group_key=key,
            study_key=self._studies.get(head, ""),
            files=tuple(file.name for file in attachments(ledger, head)),
        )
        if head in ledger.groups.members:
            self._groups[head] = shared
        return shared
