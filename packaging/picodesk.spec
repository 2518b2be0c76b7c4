# The one-folder bundle. Build it with: python3 packaging/bootstrap.py bundle
import re
import shutil
import subprocess
import sys
from pathlib import Path

import torch
from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_submodules

sys.path.insert(0, SPECPATH)
from notices import third_party_notices

from picodesk import __version__

HERE = Path(SPECPATH)
ROOT = HERE.parent
ICON = ROOT / "resources" / "icons" / "picodesk.png"
NOTICES = "THIRD-PARTY-NOTICES.txt"

# Imported only by development tools, or by parts of libraries that PicoDesk never calls.
UNUSED_MODULES = [
    *("hypothesis", "mypy", "optuna", "pytest", "_pytest", "readline", "setuptools", "tkinter", "transformers"),
    *("charset_normalizer", "fsspec", "huggingface_hub", "kernels", "networkx", "pydoc_data", "yaml"),
    *("torch.utils.tensorboard", "torch.testing._internal.opinfo", "torch.testing._internal.distributed"),
    *("torch.testing._internal.common_methods_invocations", "PIL.AvifImagePlugin", "PIL.ImageTk", "PIL._imagingtk"),
    *("PIL._avif", "PIL._webp", "scipy.io._fast_matrix_market._fmm_core"),
    *("PySide6.QtNetwork", "PySide6.QtOpenGL", "PySide6.QtTest"),
]
UNUSED_FILES = re.compile(
    r"""
      ^torch/(test|testing/_internal|include|share)/ | ^torch/bin/(?!torch_shm_manager)
    | ^torch/lib/.*(test|backend_with_compiler)
    # The archive has torch's code. It reads the source of only these few.
    | ^torch/.*(?<!config)(?<!/functional)(?<!/rnn)\.py$
    | /imageformats/(lib)?q(tga|tiff|wbmp|webp)
    | ^gensim/test/ | ^sklearn/datasets/(data|images|tests)/ | ^matplotlib/mpl-data/sample_data/
    | ^simplemma/.*/(?!en\.)\w+\.plzma$
    | ^PySide6/.*/?translations/ | opengl32sw
    | /plugins/(egldeviceintegrations|generic|networkinformation|tls)/
    | qtvirtualkeyboard | libQt6Egl | libq(eglfs|linuxfb|minimalegl|vkkhrdisplay|vnc|gtk3|pdf)\.
    """,
    re.VERBOSE,
)
# Their symbols take over 100 MB. Not every library: strip damages some that numpy and scipy carry.
STRIPPED_ON_LINUX = (
    *("torch/lib/libtorch*.so", "libpython*.so*", "python3*/lib-dynload/*.so"),
    *(f"{name}/**/*.so" for name in ("chardet", "fontTools", "gensim", "kiwisolver", "matplotlib", "sentencex")),
)

if torch.version.cuda:
    sys.exit("This torch is a CUDA build, which would add several GB. docs/install.md says how to get the CPU build.")


def used(entries):
    return [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]


def still_linked(binaries):
    """Without the system's libraries that only an unused file needed."""
    loaded = [entry for entry in binaries if "/" in entry[0] or entry[0].startswith("libpython") or entry[2] != "BINARY"]
    linked = {name for _, source, _ in loaded for name, _ in get_imports(source)}
    return [entry for entry in binaries if entry in loaded or entry[0] in linked]


def executable(name, console):
    icon = None if sys.platform == "linux" else str(ICON)
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


analysis = Analysis(
    [str(HERE / "launch.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources"), "picodesk/resources")],
    # Some are imported by name, such as the lab's areas.
    hiddenimports=collect_submodules("picodesk"),
    excludes=UNUSED_MODULES,
    hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
)
binaries, datas = used(analysis.binaries), used(analysis.datas)
binaries = still_linked(binaries) if sys.platform == "linux" else binaries
archive = PYZ(analysis.pure)

notices = Path(workpath) / NOTICES
sources = [source for _name, source, _kind in [*analysis.pure, *binaries, *datas] if source]
notices.write_text(third_party_notices(sources), encoding="utf-8")
datas.append((NOTICES, str(notices), "DATA"))

executables = [executable("picodesk", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # As with pythonw.exe: the shortcut starts this one, which opens no console.
    executables.append(executable("picodeskw", console=False))
folder = COLLECT(*executables, binaries, datas, name="PicoDesk", upx=False)

shutil.copy(notices, folder.name)
if sys.platform == "linux":
    libraries = [file for pattern in STRIPPED_ON_LINUX for file in Path(folder.name, "_internal").glob(pattern)]
    subprocess.run(["strip", "--strip-unneeded", *libraries], check=True)
    shutil.copy(HERE / "linux" / "add-to-menu.sh", folder.name)
if sys.platform == "darwin":
    REVIEW_TYPE = "app.picodesk.review"
    BUNDLE(
        folder,
        name="PicoDesk.app",
        icon=str(ICON),
        bundle_identifier="app.picodesk",
        version=__version__,
        info_plist={
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "PicoDesk review",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [REVIEW_TYPE],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": REVIEW_TYPE,
                    "UTTypeDescription": "PicoDesk review",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["picodesk"]},
                }
            ],
        },
    )
