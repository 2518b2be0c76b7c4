name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, python: "3.11" }
          - { os: ubuntu-24.04, python: "3.13" }
          - { os: windows-2022, python: "3.12" }
          - { os: macos-15, python: "3.12" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: packaging/linux/cpu-torch.sh && .ci/run
      - if: runner.os != 'Linux'
        run: python packaging/bootstrap.py test

  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs only where the C library is no older than the builder's.
        os: [ubuntu-22.04, windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Read the version
        run: python -c "import picodesk; print('VERSION=' + picodesk.__version__, end='')" >> "$GITHUB_ENV"
      - name: Install CPU torch, a virtual screen, and the libraries that the bundle carries for Qt
        if: runner.os == 'Linux'
        run: |
          packaging/linux/cpu-torch.sh
          sudo apt-get update -q
          sudo apt-get install -qy xvfb xdotool fonts-dejavu-core libegl1 libgl1 libxkbcommon-x11-0 \
            libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
      - run: python packaging/bootstrap.py bundle
      - run: python packaging/check_bundle.py

      - name: Make the archive
        if: runner.os == 'Linux'
        run: tar -C dist -czf "dist/PicoDesk-$VERSION-linux.tar.gz" PicoDesk
      - name: Make the installer
        if: runner.os == 'Windows'
        run: '"/c/Program Files (x86)/NSIS/makensis" "-DVERSION=$VERSION" packaging/windows/picodesk.nsi'
      - name: Make the disk image
        if: runner.os == 'macOS'
        run: |
          mkdir dist/image
          mv dist/PicoDesk.app dist/PicoDesk/THIRD-PARTY-NOTICES.txt dist/image
          ln -s /Applications dist/image/Applications
          hdiutil create -volname PicoDesk -srcfolder dist/image -format UDZO "dist/PicoDesk-$VERSION-macos.dmg"

      - uses: actions/upload-artifact@v4
        with:
          name: PicoDesk-${{ runner.os }}
          path: dist/PicoDesk-*
          if-no-files-found: error
