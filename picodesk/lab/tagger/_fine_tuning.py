"""Teaches a model the corrections in a review's exported spans."""

import random
from collections.abc import Sequence
from pathlib import Path

from picodesk.domain import UserError
from picodesk.tagger import Model

from ._corpus import Corpus, Document
from ._examples import examples
from ._recipe import Recipe
from ._scores import differs, mean_f1, token_scores
from ._training import Training

# A handful of corrected abstracts is repeated, so that an epoch has enough steps to learn from.
_LEAST_EXAMPLES = 40


class FineTuning(Training):
    """The corrected abstracts are those where the model disagrees. The rest keep it from forgetting."""

    def __init__(
        self, documents: Sequence[Document], start: Model, recipe: Recipe, folder: Path, device: str
    ) -> None:
        tagged = list(zip(documents, start.tag([(d.title, d.abstract) for d in documents]), strict=True))
        # An abstract with no span at all has more likely not been tagged yet than been emptied.
        changed = [
            (document, spans) for document, spans in tagged if document.marks and differs(document, spans)
        ]
        if not changed:
            raise UserError("These spans are what the model gives already. Correct some, and export again.")
        self.corrected = [document for document, _ in changed]
        self.score_before = mean_f1(token_scores(changed))
        corpus = Corpus([])
        corpus.train = self.corrected * -(-_LEAST_EXAMPLES // len(changed))
        corpus.development = self.corrected
        names = {document.pmid for document in self.corrected}
        others = [document for document in documents if document.marks and document.pmid not in names]
        rehearsed = random.Random(recipe.seed).sample(
            others, min(len(others), len(corpus.train) * recipe.epochs)
        )
        super().__init__(
            corpus, start.lexicon, recipe, folder, device, examples(start, rehearsed), start=start
        )

    def _finished_model(self) -> tuple[Model, float]:
        """So few abstracts cannot spare any to choose thresholds on, so the model keeps its own."""
        spans = self._averaged.tag([(document.title, document.abstract) for document in self.corrected])
        return self._averaged, mean_f1(token_scores(list(zip(self.corrected, spans, strict=True))))
