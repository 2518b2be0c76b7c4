"""Which processor runs the network."""

import os
from collections.abc import Callable

import torch

from picodesk.domain import UserError

# On a CPU, PyTorch keeps code and buffers for each of the last 1,024 shapes of batch, which seldom recur.
for _cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_cache, "16")


def choose_device(wanted: str) -> str:
    """`auto` is CUDA or else the CPU. On Apple's MPS, LSTMs are reported to leak memory and to abort."""
    present: dict[str, Callable[[], bool]] = {
        "cuda": torch.cuda.is_available,
        "mps": torch.backends.mps.is_available,
        "cpu": lambda: True,
    }
    if wanted == "auto":
        return "cuda" if present["cuda"]() else "cpu"
    if wanted not in present:
        raise UserError(f"There is no device called {wanted!r}. Choose auto, cpu, cuda or mps.")
    if not present[wanted]():
        raise UserError(
            f"This computer has no {wanted.upper()} device that PyTorch can use. Choose auto or cpu, "
            "or install the GPU's driver and a build of PyTorch that supports it."
        )
    return wanted


def has_fast_bfloat16() -> bool:
    """Whether the CPU computes in bfloat16 itself. Elsewhere it is emulated, and slower than float32."""
    return torch.cpu._is_avx512_bf16_supported() and torch.backends.mkldnn.is_available()
