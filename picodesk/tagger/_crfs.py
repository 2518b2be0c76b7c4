"""A linear-chain CRF for each element, all computed together."""

import numpy as np
import torch
from torch import Tensor, nn

from picodesk.domain import Element

OUTSIDE, BEGIN, INSIDE = range(3)
_IMPOSSIBLE = -1e4


class ElementCrfs(nn.Module):
    """Emissions are positions × passages × elements × tags, and the mask is positions × passages."""

    def __init__(self) -> None:
        super().__init__()
        self.transitions = nn.Parameter(torch.zeros(len(Element), 3, 3))

    def loss(self, emissions: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        """The summed negative log-likelihood."""
        steps = self._steps(emissions, mask)
        previous = torch.cat([torch.full_like(tags[:1], OUTSIDE), tags[:-1]])
        taken = steps.flatten(0, 1).gather(0, (previous * 3 + tags)[None])[0]
        return _log_partition(steps).sum() - (taken * mask[..., None]).sum()

    @torch.no_grad()
    def inside(self, emissions: Tensor, mask: Tensor) -> np.ndarray:
        """The marginal probability that each position is in a span of each element."""
        scores = self._steps(emissions, mask).cpu().numpy()
        # The floor keeps exp from its slow path, and any path from vanishing altogether.
        steps = np.exp((scores - scores.max((0, 1))).clip(min=-60)).transpose(2, 0, 1, 3, 4)
        # The forward and backward passes share one loop, in NumPy: torch is slow at so many tiny steps.
        both = np.stack([steps, steps[::-1].swapaxes(1, 2)], axis=3)
        beliefs = np.ones((len(both) + 1, *both.shape[2:]), np.float32)
        beliefs[0, [BEGIN, INSIDE], 0] = 0
        for before, step, after in zip(beliefs, both, beliefs[1:], strict=False):
            np.einsum("i...,ij...->j...", before, step, out=after)
            after /= after[OUTSIDE] + after[BEGIN] + after[INSIDE]
        joint = beliefs[1:, :, 0] * beliefs[-2::-1, :, 1]
        return 1 - joint[:, OUTSIDE] / joint.sum(1)

    def _steps(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """Scores from tag × to tag × positions × passages × elements. Padding leaves the tag as it is."""
        barred = torch.zeros_like(self.transitions)
        barred[:, OUTSIDE, INSIDE] = barred[:, BEGIN, BEGIN] = barred[:, INSIDE, BEGIN] = _IMPOSSIBLE
        moves = (self.transitions + barred).permute(1, 2, 0)[:, :, None, None]
        steps = moves.contiguous() + emissions.permute(3, 0, 1, 2).contiguous()
        stay = (1 - torch.eye(3, device=mask.device))[:, :, None, None, None] * _IMPOSSIBLE
        return torch.where(mask[..., None], steps, stay)


def surely_outside(emissions: Tensor, where: Tensor) -> Tensor:
    """Leaves one possible tag at these places, so that the loss learns nothing from them."""
    return torch.where(where[..., None], emissions.new_tensor([0, _IMPOSSIBLE, _IMPOSSIBLE]), emissions)


def tags_of(within: Tensor) -> Tensor:
    """The tags of the runs of True, positions first."""
    continues = torch.cat([torch.zeros_like(within[:1]), within[:-1]])
    return within * torch.where(continues, INSIDE, BEGIN)


def _log_partition(steps: Tensor) -> Tensor:
    """Multiplies neighbouring steps in pairs: ten rounds for a thousand words, not a thousand."""
    removed = steps.new_zeros(steps.shape[3:])
    while (length := steps.shape[2]) > 1:
        even = length - length % 2
        paired = (steps[:, :, None, 0:even:2] + steps[None, :, :, 1:even:2]).logsumexp(1)
        # Scores are kept near zero, where floats are finest.
        peak = paired.detach().amax((0, 1))
        removed = removed + peak.sum(0)
        steps = torch.cat([paired - peak, steps[:, :, even:]], dim=2)
    return removed + steps[OUTSIDE, :, 0].logsumexp(0)
