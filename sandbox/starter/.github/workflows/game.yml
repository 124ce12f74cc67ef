# Runs the game's goldens, and packages it for Linux, Windows and the web.
#
# Set the Actions variable RELIEF_REPOSITORY to the OWNER/NAME of Relief's repository. Set RELIEF_REF to a commit or tag
# of it too, or else each run takes the newest.
name: Game

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  goldens:
    runs-on: ubuntu-latest
    container: debian:12  # It pins Mesa, and so the golden pictures.
    timeout-minutes: 45
    steps:
      - name: Check that Relief's repository is named
        if: vars.RELIEF_REPOSITORY == ''
        run: |
          echo "::error::Set the Actions variable RELIEF_REPOSITORY to the OWNER/NAME of Relief's repository."
          exit 1
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
        with:
          path: game
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.RELIEF_REPOSITORY }}
          ref: ${{ vars.RELIEF_REF }}
          path: relief
      - name: Build Relief and the game
        run: |
          relief/tools/install "$PWD/prefix"
          cmake -S game -B build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix"
          cmake --build build
      - name: Run the goldens
        run: ctest --test-dir build --no-tests=error --output-on-failure --output-junit "$PWD/build/results.xml"
      - name: Make a report of the pictures that differ
        if: failure() && hashFiles('build/goldens/*.png') != ''
        run: prefix/bin/relief golden game/tests --actual build/goldens --report build/report.html || true
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: goldens
          path: |
            build/goldens/
            build/report.html
            build/results.xml

  package:
    needs: goldens
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        target: [linux, windows, web]
    steps:
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
        with:
          path: game
      - uses: actions/checkout@v4
        id: relief
        with:
          repository: ${{ vars.RELIEF_REPOSITORY }}
          ref: ${{ vars.RELIEF_REF }}
          path: relief
      - name: Install micromamba, which fetches Emscripten and a compiler for older Linux systems
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Keep the libraries that are built from source
        uses: actions/cache@v4
        with:
          path: ~/.cache/relief
          key: relief-${{ matrix.target }}-${{ steps.relief.outputs.commit }}
          restore-keys: relief-${{ matrix.target }}-
      - run: relief/tools/package ${{ matrix.target }} game --out dist/game
      - name: Put the Linux package in an archive, since an artifact loses the right to run a file
        if: matrix.target == 'linux'
        run: tar -C dist/game -czf game.tar.gz . && rm -r dist/game && mkdir dist/game && mv game.tar.gz dist/game
      - uses: actions/upload-artifact@v4
        with:
          name: game-${{ matrix.target }}
          path: dist/game/
          if-no-files-found: error
