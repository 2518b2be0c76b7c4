"""An output layer for each corpus's guideline while training, and one blend of them to ship."""

import copy
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from picodesk.domain import Element
from picodesk.tagger import Batch, Labels, Model, ParallelNetwork, Settings, Target

from ._corpus import Corpus

# The output layer begins with three CRF emissions for each element, and then each element's log-odds.
_ELEMENT_OF_ROW = [*np.repeat(range(len(Element)), 3), *range(len(Element))]
# For P, I and O, the experts' share of the layer that ships. Their populations leave out eligibility
# criteria, which reviewers search for.
_EXPERTS_SHARES = np.array([[0.25], [0.4], [0.4]])


class GuidelineNetwork(ParallelNetwork):
    """Each expert corpus adds its own offsets to the span scores. All else is shared."""

    def __init__(self, settings: Settings, vector_width: int, experts: int) -> None:
        super().__init__(settings, vector_width)
        self.offsets = nn.Parameter(torch.zeros(experts, len(_ELEMENT_OF_ROW), self.output.in_features + 1))
        self._guidelines: list[int] = []

    def loss(self, batch: Batch, targets: Sequence[Target]) -> Tensor:
        self._guidelines = [target.guideline if isinstance(target, Labels) else 0 for target in targets]
        return super().loss(batch, targets)

    def _scores(self, states: Tensor) -> Tensor:
        rows = self.offsets.flatten(0, 1)
        offsets = functional.linear(states, rows[:, :-1], rows[:, -1]).unflatten(2, self.offsets.shape[:2])
        offsets = functional.pad(offsets, (0, 0, 1, 0))  # the main corpus has none
        shared = super()._scores(states)
        own = offsets[:, range(len(self._guidelines)), self._guidelines]
        return shared + functional.pad(own, (0, shared.shape[2] - own.shape[2]))

    def folded(self, shares: np.ndarray) -> ParallelNetwork:
        """A plain network with these shares of the offsets added in: elements × expert corpora."""
        plain = ParallelNetwork(self.settings, self.word.in_features - self.spelling.out_channels - 1)
        plain.load_state_dict(self.state_dict(), strict=False)
        by_row = torch.from_numpy(shares[_ELEMENT_OF_ROW]).float()
        added = torch.einsum("rg,grw->rw", by_row, self.offsets.detach().cpu())
        plain.output.weight.data[: len(added)] += added[:, :-1]
        plain.output.bias.data[: len(added)] += added[:, -1]
        return plain.to(self.offsets.device).eval()


def blended(model: Model, experts: Sequence[Corpus]) -> Model:
    """The model with one output layer, between the main guideline's and the mean of the experts'."""
    if not isinstance(model.network, GuidelineNetwork):
        return model
    marking = np.array([[any(e in d.labelled for d in corpus.train) for corpus in experts] for e in Element])
    plain = copy.copy(model)
    plain.network = model.network.folded(
        marking / marking.sum(1, keepdims=True).clip(min=1) * _EXPERTS_SHARES
    )
    return plain
