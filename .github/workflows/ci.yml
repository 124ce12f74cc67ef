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
    timeout-minutes: 45
    steps:
      - name: Install git, which the checkout and the linters use
        run: apt-get update -qq && apt-get install -qq --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - run: bash .ci/run
      - name: Upload the golden report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: golden-report
          path: |
            build/reports/
            build/failures/
