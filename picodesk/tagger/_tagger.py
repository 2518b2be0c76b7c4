"""A model on a device, which moves to the CPU if the GPU fails."""

import copy
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

import torch

from picodesk.domain import RESOURCES, Span

from ._devices import choose_device
from ._model import Model

# PyTorch asserts, rather than raising, when it was built without a device's support.
_GPU_FAILURES = (RuntimeError, AssertionError, OSError)


class Tagger:
    def __init__(self, model: Model, device: str) -> None:
        self.device = device
        self._notices: list[str] = []
        # The CPU keeps its own weights, as a failed GPU may not give them back.
        self._on_cpu = self._model = model
        if device != "cpu":
            # Reduced precision would let spans differ between batches, and from the CPU's.
            torch.backends.cudnn.allow_tf32 = False
            try:
                self._model = copy.copy(model)
                self._model.network = copy.deepcopy(model.network).to(device)
            except _GPU_FAILURES as error:
                self._fall_back(error)

    @classmethod
    def load(cls, folder: Path | None = None, device: str = "auto", threads: int | None = None) -> Self:
        """The shipped model, or the one in `folder`. `threads` applies to the whole process."""
        chosen = choose_device(device)
        if threads:
            torch.set_num_threads(threads)
        return cls(Model.load(folder or RESOURCES / "tagger"), chosen)

    def tag(self, texts: Sequence[tuple[str, str]]) -> list[tuple[Span, ...]]:
        """The spans of each (title, abstract), in reading order."""
        if self.device != "cpu":
            try:
                return self._model.tag(texts)
            except _GPU_FAILURES as error:
                self._fall_back(error)
        return self._model.tag(texts)

    def as_ready(self, texts: Sequence[tuple[str, str]]) -> Iterator[tuple[int, tuple[Span, ...]]]:
        """The same, each with its place in `texts`, in any order."""
        return self._model.as_ready(texts) if self.device == "cpu" else enumerate(self.tag(texts))

    def take_notices(self) -> list[str]:
        """Messages for the user since the last call."""
        notices, self._notices = self._notices, []
        return notices

    def _fall_back(self, error: Exception) -> None:
        detail = str(error).strip().partition("\n")[0][:200]
        cause = "ran out of memory" if "out of memory" in detail.lower() else f"failed ({detail})"
        self._notices.append(
            f"The GPU ({self.device.upper()}) {cause}. Tagging continues on the CPU, and nothing was lost."
        )
        self.device, self._model = "cpu", self._on_cpu
