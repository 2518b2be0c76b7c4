#!/bin/sh
# Runs PicoDesk on Windows Python under Wine. That is evidence about Windows, not a test on it.
#
#   wine.sh test [ARGUMENTS]     pytest
#   wine.sh bundle               build dist/PicoDesk
#   wine.sh installer            build the installer from that bundle
#   wine.sh check                install that, take a review through both stages, and uninstall
#   wine.sh python [ARGUMENTS]   anything else
#
# It needs micromamba, Debian's wine, wine64, binutils, nsis and fonts-dejavu-core, and the .venv of bootstrap.py.
set -eu
cd "$(dirname "$0")/../.."
home=${PICODESK_WINE:-$PWD/build/wine}
python=$home/prefix/drive_c/python
system32=$home/prefix/drive_c/windows/system32

export WINEPREFIX="$home/prefix" WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES="mscoree=;mshtml=;winedbg.exe=d;ucrtbase=n,b"
export WINEPATH='C:\python;C:\python\Library\bin'
# Wine cannot answer OpenMP's questions about the processor.
export KMP_AFFINITY=disabled
export PYTHONPATH="Z:$PWD"
unset DISPLAY PYTHONDONTWRITEBYTECODE

# Wine gives Python usable standard streams only through pipes.
windows() {
    { wine "$@" </dev/null 2>&1 && echo 0 >"$home/status.$$" || echo $? >"$home/status.$$"; } | cat
    status=$(cat "$home/status.$$") && rm "$home/status.$$"
    return "$status"
}

# Builds a DLL that only forwards, from lines of "name = dll.name".
forwarder() {
    { echo "LIBRARY $1.dll"; echo EXPORTS; cat; } >"$home/$1.def"
    ld -m i386pep --shared -e 0 -o "$system32/$1.dll" "$home/$1.def"
}

set_up() {
    mkdir -p "$home/wheels"
    windows wineboot -i
    windows winecfg -v win10
    micromamba create -qy -p "$python" --platform win-64 -c conda-forge python=3.12 icu=78
    # micromamba lays some packages out for Linux, and Wine could take their lib for Lib.
    rm -rf "$python/lib"
    # Asking Wine's WMI about the system hangs.
    rm -f "$python/DLLs/_wmi.pyd"

    # pip would follow this system's markers, so every pin is fetched and none is resolved.
    grep -vE '^(#|pip=|macholib=)' packaging/constraints.txt >"$home/requirements.txt"
    .venv/bin/pip install -q --upgrade --no-deps --no-compile --only-binary=:all: \
        --platform win_amd64 --python-version 3.12 --target "$home/wheels" -r "$home/requirements.txt"
    cp -alf "$home/wheels/." "$python/Lib/site-packages"

    # Windows 10 has these two DLLs and fonts, and Wine 8 does not.
    cp "$python"/Library/bin/icuuc78.dll "$python"/Library/bin/icudt78.dll "$system32"
    objdump -p "$python/Lib/site-packages/PySide6/Qt6Core.dll" |
        awk '/DLL Name:/ { wanted = $3 == "icuuc.dll" } wanted && $NF ~ /^u[a-z]*_/ { print $NF " = icuuc78." $NF "_78" }' |
        forwarder icuuc
    echo "ProcessPrng = advapi32.SystemFunction036" | forwarder bcryptprimitives
    # A bundle relies on the system's C library, and Wine's lacks complex numbers.
    cp "$python/ucrtbase.dll" "$system32"
    cp /usr/share/fonts/truetype/dejavu/*.ttf "$home/prefix/drive_c/windows/Fonts"
    cp packaging/constraints.txt "$home"
}

case ${1:-} in test | bundle | installer | check | python) ;; *) sed -n '2,10s/^# \?//p' "$0" >&2 && exit 2 ;; esac
cmp -s packaging/constraints.txt "$home/constraints.txt" || set_up
command=$1 && shift
case $command in
test) windows "$python/python.exe" -m pytest "$@" ;;
bundle) windows "$python/python.exe" -m PyInstaller --noconfirm packaging/picodesk.spec ;;
installer)
    # Without its 32-bit half, Wine runs only a 64-bit installer.
    version=$(.venv/bin/python -c "import picodesk; print(picodesk.__version__)")
    makensis -V2 "-XTarget amd64-unicode" "-DVERSION=$version" "$@" packaging/windows/picodesk.nsi
    ;;
check)
    installed="$WINEPREFIX/drive_c/Études/PicoDesk"
    windows dist/PicoDesk-*-windows.exe /S '/D=C:\Études\PicoDesk'
    windows "$python/python.exe" packaging/check_bundle.py "$installed/picodesk.exe"
    windows "$installed/uninstall.exe" /S
    wineserver --wait
    [ ! -e "$installed" ] || { echo "FAILED: the uninstaller left $installed" >&2 && exit 1; }
    ;;
python) windows "$python/python.exe" "$@" ;;
esac
