name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  checks:
    name: All checks
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
        with:
          init-shell: none
      - run: bash .ci/run

  platforms:
    name: Tests and the Action on ${{ matrix.os }}, Python ${{ matrix.python }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: 3.x }
          - { os: macos-latest, python: "3.11" }
          - { os: windows-latest, python: "3.11" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --editable '.[test]'
      - run: python -m pytest --numprocesses auto
      - run: python examples/demo.py
      - name: The Action, on the example
        id: example
        uses: ./ # zizmor: ignore[self-repository] actionlint rejects the `$/` form
        with:
          working-directory: examples/parcel-lockers
          fail-on: never
      - name: It found the advice, the warnings and the critical finding
        env:
          COUNTS: ${{ steps.example.outputs.advisory }} ${{ steps.example.outputs.warning }} ${{ steps.example.outputs.critical }}
        run: test "$COUNTS" = "1 3 1"
