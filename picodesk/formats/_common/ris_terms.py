"""What our RIS exports and the RIS reader both know."""

IDENTIFIERS_NOTE = "Identifiers: "
TYPE_NAMES = {
    "ABST": "Abstract",
    "BOOK": "Book",
    "CHAP": "Book Chapter",
    "CONF": "Conference Proceedings",
    "CPAPER": "Conference Paper",
    "UNPB": "Unpublished Work",
    "RPRT": "Report",
    "THES": "Thesis",
}
