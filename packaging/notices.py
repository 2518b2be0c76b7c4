"""The licences of everything that went into a bundle, found from the files that went in."""

import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[1]
_LICENCE_FILE = re.compile(r"(licen[sc]e|copying|notice)(?!.*\.pyc?$)", re.IGNORECASE)


def third_party_notices(sources: Iterable[str]) -> str:
    """`sources` are the paths that the bundle's files were copied from."""
    paths = {os.path.normpath(source) for source in sources}
    sections = [
        ("PicoDesk", f"{_read(_ROOT / 'LICENSE')}\n\n{_read(_ROOT / 'NOTICES.md')}"),
        ("VarCon", _read(_ROOT / "resources" / "vocabulary" / "VARCON-LICENSE.txt")),
        # Qt's and sentencex's packages name their licences, but carry no text.
        *((file.stem, _read(file)) for file in sorted((_ROOT / "packaging" / "licences").iterdir())),
        _python(),
        *_distributions(paths),
        *_system_packages(paths),
    ]
    return "\n\n".join(f"{'=' * 100}\n{title}\n{'=' * 100}\n\n{text}" for title, text in sections)


def _python() -> tuple[str, str]:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    texts = [_read(folder / "LICENSE.txt") for folder in places if (folder / "LICENSE.txt").is_file()]
    return f"Python {platform.python_version()}", texts[0] if texts else "Python Software Foundation License"


def _distributions(paths: set[str]) -> Iterator[tuple[str, str]]:
    for distribution in sorted(metadata.distributions(), key=lambda found: found.name.lower()):
        files = [os.path.normpath(str(file.locate())) for file in distribution.files or []]
        if distribution.name == "picodesk" or paths.isdisjoint(files):
            continue
        about = distribution.metadata
        facts = [
            f"{field}: {value}"
            for field in ("License-Expression", "License", "Author", "Home-page", "Project-URL")
            for value in about.get_all(field) or []
        ]
        facts += [line for line in about.get_all("Classifier") or [] if line.startswith("License ::")]
        texts = dict.fromkeys(_read(file) for file in map(Path, files) if _is_licence(file))
        yield f"{distribution.name} {distribution.version}", "\n\n".join(["\n".join(facts), *texts])


def _is_licence(file: Path) -> bool:
    """Those in a package's folder of licences can have any name, such as PDFium's "freetype.txt"."""
    is_filed = any(f.name == "licenses" and f.parent.suffix == ".dist-info" for f in file.parents)
    return bool(is_filed or _LICENCE_FILE.match(file.name)) and file.is_file()


def _system_packages(paths: set[str]) -> Iterator[tuple[str, str]]:
    """On Linux the bundle also carries some of the building system's libraries."""
    names = sorted(
        {f"*/{Path(path).name}" for path in paths if path.startswith(("/lib", "/usr/lib")) and ".so" in path}
    )
    if not names or not shutil.which("dpkg-query"):
        return
    owners = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True).stdout
    cited = set()
    for package in sorted({line.split(":")[0] for line in owners.splitlines()}):
        if (file := Path("/usr/share/doc", package, "copyright")).is_file():
            text = _read(file)
            cited.update(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text))
            yield f"{package} (system library)", text
    yield from ((name, _read(Path(name))) for name in sorted(cited) if Path(name).is_file())


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace").strip()
