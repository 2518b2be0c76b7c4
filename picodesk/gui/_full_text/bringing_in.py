"""Until the window imports these from their own package."""

from .._attaching.bringing_in import bring_in as bring_in
from .._attaching.bringing_in import is_pdf_or_folder as is_pdf_or_folder
