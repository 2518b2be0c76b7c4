import importlib.util
from importlib import metadata


def test_a_bundle_has_the_licences_that_packages_hide_or_lack(pytestconfig):
    found = importlib.util.spec_from_file_location("notices", pytestconfig.rootpath / "packaging/notices.py")
    found.loader.exec_module(notices := importlib.util.module_from_spec(found))
    files = [str(metadata.files(name)[0].locate()) for name in ("pypdfium2", "PySide6-Essentials")]
    text = " ".join(notices.third_party_notices(files).split())
    wanted = (
        "Copyright (c) 2026 The PicoDesk authors",
        "GNU LESSER GENERAL PUBLIC LICENSE Version 3",
        "GNU GENERAL PUBLIC LICENSE Version 3",
        "Copyright 2014 The PDFium Authors",
        "The FreeType Project LICENSE",
        "Kevin Atkinson",
        "Medical Subject Headings",
        "EBM-NLP",
        "Open Database License",
    )
    assert [each for each in wanted if each not in text] == []
