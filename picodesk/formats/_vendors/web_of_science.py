"""Web of Science's tags, which its tab-delimited export has as column names."""

TAGS = {
    "title": ("TI",),
    "abstract": ("AB",),
    "authors": ("AF", "AU"),
    "group_authors": ("CA", "GP"),
    "year": ("PY", "EA"),
    "journal": ("SO", "JI", "CT", "SE"),
    "volume": ("VL",),
    "issue": ("IS",),
    "first_page": ("BP", "AR"),
    "last_page": ("EP",),
    "doi": ("DI",),
    "pmid": ("PM",),
    "keywords": ("DE", "ID", "MH"),
    "publication_types": ("DT",),
    "language": ("LA",),
    "issn": ("SN", "EI", "BN"),
    "accession": ("UT",),
}
