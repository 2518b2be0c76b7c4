"""A review's feature matrix: built once, topped up as tags arrive, and kept in a disposable cache."""

import hashlib
import json
import shutil
import time
from contextlib import suppress
from pathlib import Path

from picodesk import __version__
from picodesk.domain import Progress, Reference, UserError, replacing, user_folder
from picodesk.ranking import Features
from picodesk.store import path_key

from .._state.corrections import corrected_spans, index_corrections
from .._state.records import pages
from .._state.review import Review

# Above this, a pasted abstract's own words wait for the next import; its spans count at once.
_REBUILT_FOR_AN_EDIT_UP_TO = 10_000
_KEPT_FOR_SECONDS = 60 * 24 * 3600


class FeatureCache:
    def __init__(self, review: Review, progress: Progress) -> None:
        self._review = review
        self.ids = list(review.ledger.outlines)
        self.rows = {id_: row for row, id_ in enumerate(self.ids)}
        self.key = self.key_of(review)
        self._folder = user_folder("cache") / "features" / path_key(review.path)
        self._span_versions: dict[int, int] = {}
        self._design_versions: dict[int, int] = {}
        self._unsaved = False
        self.was_built = self.was_written = False
        try:
            self._load()
        except (UserError, OSError, TypeError, ValueError):
            library = review.file.library
            read = ((page, library.references(page)) for page in pages(self.ids, 500, progress))
            references = (found.get(id_, Reference()) for page, found in read for id_ in page)
            self.features = Features.build(references)
            self._span_versions, self._unsaved, self.was_built = {}, True, True

    @staticmethod
    def key_of(review: Review) -> str:
        ledger = review.ledger
        edits = sorted(ledger.edits.items()) if len(ledger.outlines) <= _REBUILT_FOR_AN_EDIT_UP_TO else []
        sources = [(source.id, source.digest) for source in ledger.sources]
        made_from = (__version__, review.settings.uuid, sources, edits)
        return hashlib.sha256(repr(made_from).encode()).hexdigest()[:20]

    def _path(self, name: str) -> Path:
        return self._folder / f"{self.key}.{name}"

    def _load(self) -> None:
        self._span_versions = dict(json.loads(self._path("json").read_bytes()))
        self.features = Features.load(self._path("npz"))
        self._folder.touch()

    def top_up(self, at_most: int | None = None) -> bool:
        """Takes in the spans and designs made since. Returns whether there are more."""
        file, ledger = self._review.file, self._review.ledger
        library, derived = file.library, file.derived
        # Indexing a correction gives the reference's spans a new version.
        index_corrections(file, ledger)
        spans, designs = derived.versions("spans"), derived.versions("designs")
        tagged = [id_ for id_ in self.ids if spans.get(id_) != self._span_versions.get(id_)]
        for page in pages(tagged[:at_most], 2000):
            references = library.references(page)
            found = corrected_spans(file, ledger, references)
            self.features.add_spans((self.rows[id_], r, found.get(id_, ())) for id_, r in references.items())
            for id_ in page:
                self._span_versions.pop(id_, None)
            self._span_versions.update({id_: spans[id_] for id_ in page if id_ in spans})
            self._unsaved = True
        classified = [id_ for id_ in self.ids if designs.get(id_) != self._design_versions.get(id_)]
        if classified:
            read = (item for page in pages(classified, 500) for item in derived.designs(page).items())
            self.features.set_designs({self.rows[id_]: probabilities for id_, probabilities in read})
            self._design_versions = designs
        return at_most is not None and len(tagged) > at_most

    def save(self) -> None:
        if not self._unsaved:
            return
        # The cache only saves time, so a full or read-only disk is no reason to stop.
        with suppress(UserError, OSError):
            shutil.rmtree(self._folder, ignore_errors=True)
            self._folder.mkdir(parents=True)
            self.features.save(self._path("npz"))
            with replacing(self._path("json")) as draft:
                draft.write_text(json.dumps(list(self._span_versions.items())), encoding="utf-8")
            self.was_written = True
            for other in self._folder.parent.iterdir():
                if other.stat().st_mtime < time.time() - _KEPT_FOR_SECONDS:
                    shutil.rmtree(other)
        self._unsaved = False
