"""A protocol's eligibility criteria: split from its text, told into wanted and unwanted, and matched."""

from ._matching import Criterion as Criterion
from ._matching import Match as Match
from ._matching import listed as listed
from ._matching import matches as matches
from ._polarity import unwanted_parts as unwanted_parts
from ._polarity import wanted_part as wanted_part
from ._protocol import split_protocol as split_protocol
from ._words import telling_words as telling_words

__all__: list[str] = []
