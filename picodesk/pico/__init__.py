"""What a reference's spans say: its sample size, its comparators and a summary. No model is needed."""

from ._comparators import with_comparators as with_comparators
from ._corrections import Correction as Correction
from ._corrections import Edit as Edit
from ._corrections import corrected as corrected
from ._corrections import correction_of as correction_of
from ._corrections import repeats as repeats
from ._sample_size import sample_size as sample_size
from ._summary import PicoSummary as PicoSummary
from ._summary import pico_summary as pico_summary
