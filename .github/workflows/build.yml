# This workflow has been checked with actionlint, and has never been run.
name: Build and test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # The linters, the engines and the host runtimes are installed from Debian 12 and conda-forge.
  linux:
    runs-on: ubuntu-24.04
    container: golang:1.26-bookworm
    timeout-minutes: 60
    env:
      SEEWAY_REQUIRE_CONDA: "1"
    steps:
      - uses: actions/checkout@v4
      - name: Prepare the container
        run: |
          git config --global --add safe.directory "$PWD"
          apt-get update -qq
          apt-get install -qq --yes bzip2
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ./build.sh test
      - name: Make the archives, and run them under Wine and qemu
        run: SEEWAY_LONG=1 ./build.sh test dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  native:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-2022, macos-14, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    steps:
      - name: Keep the line ends as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -qq --yes libvulkan1 mesa-vulkan-drivers
      - if: runner.os == 'Windows'
        run: choco install --yes pkgconfiglite
      - run: ./build.sh demo
      - run: go test ./avoid/... ./core/... ./world/... ./cmd/... ./internal/...
      - name: Install it, and build programs against it
        run: go test -count=1 -tags=packages ./tests/packages
