"""PubMed's way of citing a source."""

import re

# The part after the year in "2020 Feb;63(2):103-10".
VOLUME_ISSUE_PAGES = re.compile(
    r"\d{4}[^;.:]{0,20};([^(:.]{0,20})(?:\(([^)]{1,30})\))?(?::((?:[^. ]|\.(?=\w)){1,30}))?"
)
# What stands between the journal and the date.
BEFORE_THE_DATE = re.compile(
    r"[.;] (?=(?:1[89]|20)\d\d(?: [A-Z][a-z]{2}[\w -]{0,16}| \d[\d -]{0,5}|-\d{4})?[;:.(])"
)
