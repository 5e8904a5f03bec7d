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
    container:
      image: golang:1.26-bookworm
      volumes: ["/usr/local/lib/android/sdk/ndk:/ndk:ro"] # The runner's own NDKs.
    timeout-minutes: 90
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
        run: ANDROID_NDK_HOME=$(printf '%s\n' /ndk/* | sort --version-sort | tail -n 1) SEEWAY_LONG=1 ./build.sh test dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  native:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-2022, macos-15, macos-15-intel, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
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
      - run: go test -timeout=30m ./avoid/... ./core/... ./world/... ./capi/... ./cmd/... ./internal/... ./tools/...
      - name: Install it, and build programs against it
        run: go test -count=1 -tags=packages ./tests/packages
      - name: Make the universal library with Apple's tools
        if: runner.os == 'macOS'
        run: |
          ./build.sh library macos
          lipo build/macos/lib/libseeway.dylib -verify_arch x86_64 arm64
          codesign --verify --strict build/macos/lib/libseeway.dylib
          ./build.sh install build/installed
          build/installed/bin/seeway-selftest build/macos/lib/libseeway.dylib

  # The archives were made on x86-64 Linux. Here each runs on its own system.
  archives:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-2022, system: windows-x86_64, library: seeway.dll }
          - { runner: macos-15, system: macos, library: libseeway.dylib }
          - { runner: macos-15-intel, system: macos, library: libseeway.dylib }
          - { runner: ubuntu-24.04-arm, system: linux-arm64, library: libseeway.so }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
      - run: cmake -E tar xf seeway-*-${{ matrix.system }}.* && mv seeway-*-${{ matrix.system }} package
      - if: runner.os == 'macOS'
        run: codesign --verify --strict package/lib/libseeway.dylib package/bin/*
      - run: package/bin/seeway-selftest "$PWD/package/lib/${{ matrix.library }}"
      - run: package/bin/seeway demo
