"""The middle of the screening page: the search over the list."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QSplitter, QWidget

from picodesk.domain import Stage, UserError
from picodesk.query import QueryError
from picodesk.review import View, can_learn
from picodesk.review._screening.lists import LEFT_UNREAD, PREVIOUS_VERSION
from picodesk.studytype import DESIGN_NAMES, OFFERED_DESIGNS

from .._browser import Browser
from .._dialogs.about import show_search_help
from .._dialogs.searches import confirm_bulk_decision, save_search
from .._kit.widgets import Offer, button, choice, column, counted, frame, label, row, show_text
from .facet_panel import FacetPanel
from .reference_list import ReferenceList
from .search_box import SearchBox
from .search_form import SearchForm
from .search_terms import SearchTerms
from .selection_bar import SelectionBar

_ORDERS = {"model": "Best first", "year": "Newest first", "title": "By title", "import": "As imported"} | {
    f"design:{key}": f"{DESIGN_NAMES[key]} first" for key in OFFERED_DESIGNS
}
_ABOUT_VIEWS: dict[str, str] = {
    View.SECOND_LOOK: "The excludes that the model finds most like your includes. Press E to confirm one.",
    View.LITTLE_TEXT: "Unread title-only and registry records. They rank low for lack of text.",
    View.SAMPLE: "A random sample of the unread. Screen it all, then see Progress for what may be missed.",
    View.DUPLICATES: "These repeat another record, whose decision they share.",
    PREVIOUS_VERSION: "Decided before this update began. They teach the ranking, and need no second reading.",
    LEFT_UNREAD: "The previous version stopped before these, and the new search did not find them again.",
}
_CONTEXT = 18


class ListPane(QFrame):
    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self._browser = browser
        self.search, self.form, self.list = SearchBox(browser), SearchForm(), ReferenceList(browser)
        self.terms, self.facets, self.notice = SearchTerms(browser), FacetPanel(browser), Offer()
        self.problem, self.count = label(role="error"), label(role="muted", wrap=False)
        self.order = choice("Order", _ORDERS)
        self.order.setProperty("role", "flat")
        self.order.setMinimumContentsLength(9)
        self.order.setSizeAdjustPolicy(self.order.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.order.view().setMinimumWidth(self.order.view().sizeHintForColumn(0) + 24)
        self.elsewhere = button("", lambda: browser.select(view=View.ALL), "link")
        self.form_switch = self._switch("Form", "Search with boxes for P, I, C and O", self.form)
        self.facet_switch = self._switch("Facets", "The commonest terms of this list", self.facets)
        help_button = button("?", lambda: show_search_help(self), "flat", "How to search")
        help_button.setAccessibleName("How to search")
        offers = [button("Save search…", lambda: save_search(self, browser), "link")]
        if browser.stage is Stage.ABSTRACT:
            offers.append(button("Decide on all…", lambda: confirm_bulk_decision(self, browser), "link"))
        self.for_results, self.selection = frame(row(*offers, None)), SelectionBar(browser)
        top = column(
            self.search,
            row(self.terms.switch, self.form_switch, None, help_button, spacing=2),
            self.form,
            self.problem,
            self.terms,
            row(self.count, None, self.order, self.facet_switch, spacing=0),
            self.elsewhere,
            self.for_results,
            self.notice,
            margins=(8, 8, 8, 5),
            spacing=4,
        )
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        halves.addWidget(self.list)
        halves.addWidget(self.facets)
        self.setLayout(column(frame(top, "top"), (halves, 1), self.selection, spacing=0))
        for each in (self.problem, self.elsewhere, self.for_results, self.notice):
            each.hide()
        self._connect()

    def _connect(self) -> None:
        browser = self._browser
        self.form.written.connect(self.search.setText)
        self.search.textChanged.connect(lambda: self.form.follow(self.search.text()))
        self.search.left.connect(self.list.setFocus)
        self.form.left.connect(self.list.setFocus)
        self.order.activated.connect(self._reorder)
        browser.redirected.connect(
            lambda: self.order.setCurrentIndex(self.order.findData(browser.wanted.order))
        )
        browser.listed.connect(self.problem.hide)
        browser.refused.connect(self._explain_refusal)
        for signal in (browser.listed, browser.removed, browser.session.changed):
            signal.connect(self._describe)

    def _reorder(self) -> None:
        self._browser.select(order=self.order.currentData())
        self.list.setFocus()

    def _switch(self, text: str, tip: str, part: QWidget) -> QPushButton:
        preferences, key = self._browser.session.preferences, f"view/{text.lower()}"
        made = button(text, None, "flat", tip)
        made.setCheckable(True)
        made.setChecked(preferences.get(key, False))
        if not made.isChecked():
            part.hide()
        made.toggled.connect(part.setVisible)
        made.toggled.connect(lambda shown: preferences.set(key, shown))
        return made

    def _explain_refusal(self, error: UserError) -> None:
        text = str(error)
        if isinstance(error, QueryError):
            query, at = self._browser.wanted.query, error.position
            text = f"{error.reason}\n{query[max(0, at - _CONTEXT) : at]}▸{query[at : at + _CONTEXT]}"
        show_text(self.problem, text)

    def _describe(self) -> None:
        browser = self._browser
        found = browser.listing
        self.count.setText(counted(len(found.ids), "result" if found.tree else "reference"))
        self.elsewhere.setText(f"Show {found.elsewhere:,} more in all references")
        self.elsewhere.setVisible(bool(found.elsewhere) and browser.shown.view != View.ALL)
        self.for_results.setVisible(bool(found.tree))
        self.notice.say(self._notice())

    def _notice(self) -> str:
        browser, review = self._browser, self._browser.session.review
        if browser.listing.unseen:
            return " ".join(
                f"This search cannot yet see {counted(count, 'reference')} still to be {what}."
                for what, count in browser.listing.unseen.items()
            )
        if browser.shown.view in _ABOUT_VIEWS:
            return _ABOUT_VIEWS[browser.shown.view]
        if browser.stage is not Stage.ABSTRACT:
            return ""
        if browser.shown.order != "model" or review.scores.mode == "model" or not browser.ids:
            return ""
        if can_learn(review.ledger):
            return "Learning from your decisions…"
        order = "follows your criteria and any includes" if review.scores.mode == "criteria" else "is random"
        return f"The order {order} until you have included one reference and excluded one."
