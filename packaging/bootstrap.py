"""Set up .venv if need be, then run, test or bundle PicoDesk.

python3 packaging/bootstrap.py run [ARGUMENTS]    open the window, or run a picodesk command
python3 packaging/bootstrap.py test [ARGUMENTS]   run the checks, then pytest with the arguments
python3 packaging/bootstrap.py bundle             build the application that needs no Python, in dist/
"""

# Standard library only, and no new syntax: an old Python has to get as far as being told so.
from __future__ import annotations

import hashlib
import os
import platform
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
# The extra of pyproject.toml that each command needs.
EXTRAS = {"run": "", "test": "dev", "bundle": "bundle"}
CHECKS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))
OLDEST_MACOS = 14
# Windows allows 259 characters, and the longest name in torch's wheel has 167.
LONGEST_WINDOWS_ROOT = 259 - 167 - len("/.venv/Lib/site-packages/")
CHECK_QT = "from picodesk.gui._system_libraries import explain_missing_libraries as f; raise SystemExit(f())"


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in EXTRAS:
        print(__doc__, file=sys.stderr)
        return 0 if arguments in (["-h"], ["--help"]) else 2
    command, *rest = arguments
    if obstacle := why_it_cannot_install():
        sys.exit(obstacle)
    make_environment()
    install(EXTRAS[command])
    if command == "run":
        return subprocess.call([str(PROGRAMS / "picodesk"), *rest])
    if command == "test":
        return test(rest)
    return call("python", "-m", "PyInstaller", "--noconfirm", "packaging/picodesk.spec", *rest)


def call(program: str, *arguments: str, quiet: bool = False) -> int:
    """Run a program of .venv at the top of the checkout. Quiet, its output goes with the messages."""
    return subprocess.call(
        [str(PROGRAMS / program), *arguments], cwd=ROOT, stdout=sys.stderr if quiet else None
    )


def why_it_cannot_install() -> str:
    """What pip would find out only after a long download, and in its own words."""
    if sys.platform == "darwin":
        if platform.machine() != "arm64":
            return (
                "PicoDesk needs a Mac with Apple silicon, and a Python built for it: "
                "PyTorch is no longer made for Intel Macs."
            )
        # An old Python gives 10.16 for every later macOS, and is told about its own version instead.
        if 11 <= int(platform.mac_ver()[0].split(".")[0]) < OLDEST_MACOS:
            return f"PicoDesk needs macOS {OLDEST_MACOS} or later, as PyTorch and Qt do."
    if sys.platform == "win32" and len(str(ROOT)) > LONGEST_WINDOWS_ROOT and not allows_long_paths():
        return (
            f"Move this folder to a path of at most {LONGEST_WINDOWS_ROOT} characters, such as C:\\PicoDesk. "
            f"{ROOT} is too long for Windows to hold PyTorch's files in it."
        )
    return ""


def allows_long_paths() -> bool:
    """Windows has a switch for that, which is off at first."""
    if sys.platform == "win32":
        with suppress(ImportError, OSError):
            import winreg

            place = r"SYSTEM\CurrentControlSet\Control\FileSystem"
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, place) as key:
                return bool(winreg.QueryValueEx(key, "LongPathsEnabled")[0])
    return False


def make_environment() -> None:
    # pip is the last thing that venv writes, and a link to a Python since removed does not exist.
    if all(any(path.exists() for path in PROGRAMS.glob(f"{name}*")) for name in ("python", "pip")):
        return
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit(
            f"PicoDesk needs Python 3.11, 3.12 or 3.13, and this is {sys.version.split()[0]}. "
            "Run this script with one of those, such as python3.13."
        )
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr):
        sys.exit(f"Could not make {VENV}. On Debian or Ubuntu, run: sudo apt install python3-venv")


def install(extra: str) -> None:
    """Nothing is done, and no network is needed, until the requirements change."""
    requirements = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + os.fsencode(ROOT)
    digest = hashlib.sha256(requirements).hexdigest()
    stamp = VENV / "installed.txt"
    installed = stamp.read_text().split() if stamp.exists() else []
    done = installed[1:] if installed[:1] == [digest] else []
    if done and (not extra or extra in done):
        return
    print(f"Installing PicoDesk's libraries in {VENV}. The first time takes some minutes.", file=sys.stderr)
    target = f".[{extra}]" if extra else "."
    if call(
        "python", "-m", "pip", "install", "--constraint", str(CONSTRAINTS), "--editable", target, quiet=True
    ):
        sys.exit("The installation failed, as pip explains above. Mend that and run this command again.")
    # An editable install is not compiled, and the first launch would be slow.
    call("python", "-m", "compileall", "-q", "picodesk", quiet=True)
    stamp.write_text(" ".join([digest, *done, extra or "application"]))


def test(arguments: list[str]) -> int:
    """Every check runs, so that one failure does not hide another."""
    failed = []
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if call("python", "-c", CHECK_QT):
        return 1
    for check in (*CHECKS, ("pytest", "-n", "2", *arguments)):
        print(f"\n$ {' '.join(check)}", flush=True)
        if call(*check):
            failed.append(" ".join(check))
    print(f"\nFailed: {', '.join(failed)}" if failed else "\nEverything passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
