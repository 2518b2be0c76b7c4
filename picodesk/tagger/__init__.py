"""Text in, nested PICO spans out. The application needs only Tagger; the other names serve training."""

from ._batches import Batch as Batch
from ._batches import by_length
from ._devices import choose_device
from ._lexicon import Lexicon, standardised
from ._model import Model
from ._parallel import ParallelNetwork
from ._passages import Labels, Passage, TokenSpan, zero_digits
from ._settings import Settings
from ._tagger import Tagger
from ._targets import Target
from ._targets import labelled_places as labelled_places
from ._targets import target_rows as target_rows

__all__ = [
    "Labels",
    "Lexicon",
    "Model",
    "ParallelNetwork",
    "Passage",
    "Settings",
    "Tagger",
    "Target",
    "TokenSpan",
    "by_length",
    "choose_device",
    "standardised",
    "zero_digits",
]
