name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    container: debian:12  # which pins Mesa, and so the golden pictures
    timeout-minutes: 90
    steps:
      - name: Install git, which the checkout and the linters use
        run: apt-get update -qq && apt-get install -qq --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - name: Install micromamba, which fetches Emscripten
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: bash .ci/run
      - name: Upload the golden report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: golden-report
          path: |
            build/reports/
            build/failures/

  sanitizers:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: bash tools/check-sanitizers

  # This has what .ci/run has no time for, such as the size of the starter's page and the gallery in a browser.
  web:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - name: Install micromamba, which fetches Emscripten
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: bash tools/check-ports web

  # The runners of these two have no OpenGL 4.1, so the jobs build all the programs and run what draws nothing.
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - run: python -m pip install glad2
      - uses: actions/checkout@v4
        with:
          repository: microsoft/vcpkg
          ref: '2024.12.16'
          path: build-vcpkg
      - uses: actions/cache@v4
        with:
          path: build-vcpkg-cache
          key: vcpkg-${{ matrix.os }}-${{ hashFiles('vcpkg.json') }}
      - name: Configure, which builds the libraries
        env:
          VCPKG_DEFAULT_BINARY_CACHE: ${{ github.workspace }}/build-vcpkg-cache
        run: |
          mkdir -p build-vcpkg-cache
          cmake -B build --toolchain build-vcpkg/scripts/buildsystems/vcpkg.cmake -DRELIEF_BUILD_TESTS=OFF
      - run: cmake --build build --config Release --parallel 4
      - name: Read the three scenes
        run: |
          relief=$(find build/bin -name relief -o -name relief.exe)
          for scene in village platformer diorama; do "$relief" check "assets/$scene/$scene.json"; done
