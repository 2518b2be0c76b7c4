"""A PDF in; its text with positions, page images, sections and identity out.

PDFium is not thread-safe and a bad file can crash it, so a `Pdf` belongs in a worker process.
"""

from ._identity import Identity as Identity
from ._identity import identify as identify
from ._limits import SCAN_NOTICE as SCAN_NOTICE
from ._limits import Unreadable as Unreadable
from ._limits import gave_up as gave_up
from ._limits import watch_limits as watch_limits
from ._matching import Match as Match
from ._matching import Matcher as Matcher
from ._page_text import Box as Box
from ._page_text import PageText as PageText
from ._page_text import find_all as find_all
from ._pdf import PageImage as PageImage
from ._pdf import Pdf as Pdf
from ._pdf import check_file as check_file
from ._sections import Heading as Heading
from ._sections import Section as Section
from ._sections import find_sections as find_sections
from ._sections import headings_on as headings_on
