"""Under the search box: what was added to the search, and what may have been meant."""

import re
from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton

from picodesk.review._searching.expanding import Added, Term
from picodesk.review._searching.searching import Search
from picodesk.review._searching.synonyms import SYNONYM_SETTINGS, drop_synonyms

from .._browser import Browser
from .._dialogs.synonyms import edit_synonyms
from .._highlights import SYNONYMS_KEY
from .._kit.flow import Flow
from .._kit.widgets import button, clear, column, counted, label, row, shortened, show_text

_MOST_CHIPS = 5
_MOST_SENSES = 3
_LONGEST_LABEL = 28


class SearchTerms(QFrame):
    """Its `switch` is for the caller to place."""

    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self._browser = browser
        self._shown: object = None
        tip = "Also find other spellings, brands, abbreviations and narrower terms"
        self.switch = button("Synonyms", self._switch, "flat", tip)
        self.switch.setCheckable(True)
        self.suggestion = button("", self._take_suggestion, "link")
        self.suggestion.setMinimumWidth(1)
        self.cuts, self._flow = label(role="error"), Flow(spacing=3)
        self.setLayout(column(row(self.suggestion, None), self._flow, self.cuts, spacing=2))
        browser.listed.connect(self._show)
        browser.redirected.connect(self._follow)
        browser.session.on_change(lambda change: change.has_settings(*SYNONYM_SETTINGS), self._search_again)
        self._follow()
        self.hide()

    def _follow(self) -> None:
        wanted, preferences = self._browser.wanted, self._browser.session.preferences
        self.switch.setChecked(wanted.synonyms if wanted.query else preferences.get(SYNONYMS_KEY, True))

    def _switch(self) -> None:
        self._browser.session.prefer(SYNONYMS_KEY, self.switch.isChecked())
        if self._browser.wanted.query:
            self._browser.select(synonyms=self.switch.isChecked())

    def _search_again(self) -> None:
        if self._browser.wanted.query:
            self._browser.select()

    def _take_suggestion(self) -> None:
        if search := self._browser.listing.search:
            self._browser.select(query=search.suggestion)

    def _show(self) -> None:
        search, has_synonyms = self._browser.listing.search, self._browser.shown.synonyms
        # A rerank lists afresh, and must not take a button from under the pointer.
        shown = search and (search.terms, search.cuts, search.suggestion, has_synonyms)
        if shown != self._shown:
            self._shown = shown
            clear(self._flow)
            if search:
                self._fill(search, has_synonyms)
        self.setVisible(bool(search and (has_synonyms or search.suggestion)))

    def _fill(self, search: Search, has_synonyms: bool) -> None:
        mended = [word for word in search.suggestion.split() if word not in self._browser.shown.query.split()]
        self.suggestion.setText(f"Did you mean {shortened(' '.join(mended), 32)}?".replace("&", "&&"))
        self.suggestion.setVisible(bool(search.suggestion))
        show_text(self.cuts, " ".join(search.cuts))
        if not has_synonyms:
            return
        kept = [
            (rank, term, added)
            for term in search.terms
            for rank, added in enumerate(each for each in term.added if not each.is_dropped)
        ]
        # Each term's commonest comes before any term's second.
        kept.sort(key=lambda each: (each[0], -each[2].references))
        if kept:
            self._flow.addWidget(label("Also", "muted", wrap=False))
        for _, term, added in kept[:_MOST_CHIPS]:
            self._flow.addWidget(self._chip(term, added))
        hidden = len(kept[_MOST_CHIPS:])
        for term in [term for term in search.terms if term.senses][:1]:
            self._flow.addWidget(label(f"{term.text} may mean", "muted", wrap=False))
            for sense, count in term.senses[:_MOST_SENSES]:
                tip = f"Search for “{sense}”, as {counted(count, 'reference')} spell it out"
                self._flow.addWidget(button(sense, partial(self._take_sense, term, sense), "link", tip))
        text = f"{hidden:,} more…" if hidden else "Edit…" if search.terms else "Add a synonym…"
        self._flow.addWidget(button(text, partial(edit_synonyms, self, self._browser), "link"))

    def _chip(self, term: Term, added: Added) -> QPushButton:
        references = counted(added.references, "reference")
        about = f"{added.label} ({added.kind}), which “{term.text}” finds in {references}"
        text = f"{shortened(added.label, _LONGEST_LABEL)} ({added.references:,}) ×"
        made = button(text, partial(self._drop, term, added), "chip", f"{about}. Click to drop it.")
        made.setAccessibleName(f"Drop {about}")
        return made

    def _drop(self, term: Term, added: Added) -> None:
        session = self._browser.session
        with session.showing_failures():
            drop_synonyms(session.review, term.text, [added.label])
            session.announced.emit(f"“{term.text}” no longer finds “{added.label}” in this review.")

    def _take_sense(self, term: Term, sense: str) -> None:
        typed = r"\W?".join(map(re.escape, term.text.split()))
        phrase = '"' + re.sub(r"[^\w'-]+", " ", sense) + '"'
        query = re.sub(rf'"{typed}"|\b{typed}\b(?!:)', lambda _: phrase, self._browser.shown.query)
        self._browser.select(query=query)
