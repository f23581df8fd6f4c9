# Builds the wheels, the source package and the command for each system, and runs the main job from each.
# The results are kept as artifacts of the run. Nothing is published.
name: packages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  system:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable && rustup default stable

      - name: Build the command, and test it
        run: |
          cargo build --locked --release -p carryless-cli
          cargo test --locked --release -p carryless-cli -- --skip openssl \
            batch:: consent:: gls254:: import:: keys:: outputs:: passwords:: windows::
          platforms/main-job command target/release/carryless

      # On Linux this builds in a manylinux container, so that the wheel suits older systems too.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist

      - name: Install the wheel, and test it
        run: |
          python -m pip install dist/*.whl pytest hypothesis python-flint
          platforms/main-job python python
          python -X utf8 -m pytest -q python/tests/test_{fields,elements,arrays,numpy,linalg,pickles,gls254}.py

      - uses: actions/upload-artifact@v4
        with:
          name: carryless-${{ matrix.target }}
          if-no-files-found: error
          path: |
            dist/*.whl
            target/release/carryless
            target/release/carryless.exe

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable && rustup default stable
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Install from the source package, and run the main job
        run: |
          python -m pip install dist/*.tar.gz
          platforms/main-job python python
      - uses: actions/upload-artifact@v4
        with:
          name: carryless-source
          if-no-files-found: error
          path: dist/*.tar.gz
