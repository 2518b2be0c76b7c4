"""A term in, its other names out: MeSH, brands, spellings and abbreviations."""

from ._abbreviations import abbreviations as abbreviations
from ._abbreviations import is_abbreviation as is_abbreviation
from ._abbreviations import short_key as short_key
from ._concepts import FILE as FILE
from ._concepts import Concept as Concept
from ._concepts import Vocabulary as Vocabulary
from ._concepts import name_key as name_key
from ._concepts import shipped as shipped
from ._forms import respaced as respaced
from ._forms import respelled as respelled
from ._mentions import concept_mentions as concept_mentions
from ._mentions import concept_name as concept_name
from ._mentions import concepts_in as concepts_in
from ._names import MOST_NARROWER as MOST_NARROWER
from ._names import Kind as Kind
from ._names import Names as Names
from ._names import names_of as names_of
from ._phrases import phrases_beside as phrases_beside
from ._phrases import phrases_in as phrases_in
from ._phrases import phrases_version as phrases_version
from ._spellings import Spellings as Spellings
