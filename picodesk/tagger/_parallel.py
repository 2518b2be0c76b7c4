"""The shipped network: BiLSTMs over the whole abstract, and a CRF for each element side by side."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from picodesk.domain import Element

from ._batches import CUE_COUNT, Batch
from ._bilstm import BiLstm
from ._crfs import ElementCrfs, surely_outside, tags_of
from ._decoding import Reading, decode
from ._devices import has_fast_bfloat16
from ._lexicon import ALPHABET_SIZE
from ._settings import Settings
from ._targets import FINE_WIDTHS, Target, labelled_places, target_rows

_CHARACTER_WIDTH, _SPELLING_WIDTH, _BRIDGE_WIDTH = 16, 48, 128
_FINE_WEIGHT = 0.3


class ParallelNetwork(nn.Module):
    longest_passage = 1024

    def __init__(self, settings: Settings, vector_width: int) -> None:
        super().__init__()
        self.settings = settings
        first, second = 2 * settings.first_hidden, 2 * settings.second_hidden
        self.characters = nn.Embedding(ALPHABET_SIZE, _CHARACTER_WIDTH, padding_idx=0)
        self.spelling = nn.Conv1d(_CHARACTER_WIDTH, _SPELLING_WIDTH, 3)
        self.word = nn.Linear(vector_width + _SPELLING_WIDTH + 1, settings.word_width)
        self.cues = nn.Linear(CUE_COUNT, settings.word_width, bias=False)
        self.first = BiLstm(settings.word_width, settings.first_hidden)
        self.here = nn.Linear(first, _BRIDGE_WIDTH)
        self.elsewhere = nn.Linear(first, _BRIDGE_WIDTH // 2)
        self.second = BiLstm(_BRIDGE_WIDTH * 3 // 2, settings.second_hidden)
        self.output = nn.Linear(first + second, len(Element) * 4 + sum(FINE_WIDTHS))
        self.crfs = ElementCrfs()

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, Sequence[Tensor]]:
        """CRF emissions, each token's own log-odds, and each element's fine scores; positions come first."""
        mask = batch.mask.T
        spelling = self.spelling(self.characters(batch.characters).transpose(1, 2)).amax(2)
        distinct = self.word(torch.cat([self._drop(batch.vectors, 0.5), spelling, batch.unknown], dim=1))
        cues = distinct.new_zeros(*mask.shape, CUE_COUNT).scatter_(2, batch.cues.transpose(0, 1), 1.0)
        words = functional.embedding(batch.words.T, distinct) + self.cues(cues)
        first = self._drop(self.first(self._drop(words), mask))
        # One telling mention ("randomised to X") should inform every other mention of the word.
        elsewhere = _mean_by_group(self.elsewhere(first), batch.mentions.T)
        second = self._drop(self.second(torch.cat([self.here(first), elsewhere], dim=2), mask))
        scores = self._scores(torch.cat([first, second], dim=2)).float()
        emissions, own, *fine = scores.split([len(Element) * 3, len(Element), *FINE_WIDTHS], dim=2)
        return emissions.unflatten(2, (len(Element), 3)), own, fine

    def _scores(self, states: Tensor) -> Tensor:
        return self.output.forward(states)

    def _drop(self, values: Tensor, share: float = 1.0) -> Tensor:
        if not self.training:
            return values
        # Each draw gives eight random bytes: on a CPU, torch's own dropout costs as much as an LSTM.
        draws = torch.empty(values.numel() // 8 + 1, dtype=torch.int64).random_(-(2**63), None)
        noise = draws.view(torch.uint8)[: values.numel()].view(values.shape).to(values)
        dropped = round(256 * self.settings.dropout * share)
        return values * noise.ge_(dropped) * (256 / (256 - dropped))

    def loss(self, batch: Batch, targets: Sequence[Target]) -> Tensor:
        mask = batch.mask.T
        with torch.autocast("cpu", enabled=mask.is_cpu and has_fast_bfloat16()):
            emissions, own, fine = self(batch)
        rows = torch.from_numpy(target_rows(targets, len(mask))).to(mask.device)
        inside, *types = rows.split([len(Element), *FINE_WIDTHS], dim=2)
        known = torch.from_numpy(labelled_places(targets, len(mask))).to(mask.device)
        inside, emissions = inside * known, surely_outside(emissions, ~known)
        # Cut at a random level, probabilities give whole spans, and each word its due share of them.
        within = inside > torch.rand_like(inside[0])
        by_token = functional.binary_cross_entropy_with_logits(own, inside, reduction="none")
        total = self.crfs.loss(emissions, tags_of(within), mask) + (by_token * known)[mask].sum()
        for scores, wanted, weight in zip(fine, types, inside.unbind(2), strict=True):
            total = total - _FINE_WEIGHT * (scores.log_softmax(2) * wanted * weight[..., None]).sum()
        return total / mask.sum()

    @torch.no_grad()
    def probabilities(self, batch: Batch) -> tuple[np.ndarray, list[np.ndarray]]:
        """For each passage and position: of being in each element, and of each of its types (none first)."""
        emissions, own, fine = self(batch)
        inside = (self.crfs.inside(emissions, batch.mask.T) + own.sigmoid().cpu().numpy()) / 2
        # Softmax is several times quicker over the first axis than over a short last one.
        types = [scores.permute(2, 1, 0).softmax(0).permute(1, 2, 0).cpu().numpy() for scores in fine]
        return inside.swapaxes(0, 1), types

    def read(self, batch: Batch) -> list[Reading]:
        inside, fine = self.probabilities(batch)
        return [
            decode(passage, inside[row], [types[row] for types in fine], self.settings)
            for row, passage in enumerate(batch.passages)
        ]


def _mean_by_group(values: Tensor, groups: Tensor) -> Tensor:
    rows, flat = groups.flatten(), values.flatten(0, 1)
    sums = torch.zeros_like(flat).index_add(0, rows, flat)
    counts = torch.bincount(rows)[rows, None]
    return (sums.index_select(0, rows) / counts).view_as(values)
