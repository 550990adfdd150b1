# Builds the wheel and the three apps. For a tag such as v0.1.0 it puts them into a draft release.
# This workflow has never been run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Check the tag against the version
        if: github.ref_type == 'tag'
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" pyproject.toml
      - run: .ci/run
      - run: python -m pip install build && python -m build
      - uses: actions/upload-artifact@v4
        with:
          name: wheel
          path: dist/tdapp-*
      - name: Hand on the licence texts that Qt's wheels lack
        uses: actions/upload-artifact@v4
        with:
          name: texts
          path: /usr/share/common-licenses/*GPL-3

  app:
    needs: wheel
    strategy:
      fail-fast: false
      matrix:
        # The Linux app runs on no older a C library than the one that it was built with.
        os: [ubuntu-22.04, windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install Qt's libraries and the fonts
        if: runner.os == 'Linux'
        run: python -c "import run; run.provide(run.missing_parts(screen=True), may_install=True)"
      - uses: actions/download-artifact@v4
        with:
          name: texts
          path: packaging/texts
      - run: python -m pip install ".[app]"
      - run: python packaging/build_app.py
      - uses: actions/upload-artifact@v4
        with:
          name: app-${{ matrix.os }}
          path: dist/tdapp-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [wheel, app]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes tdapp-*
        env:
          GH_TOKEN: ${{ github.token }}
