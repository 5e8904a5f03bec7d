#!/usr/bin/env bash
# The one entry point. Each command installs what it needs, or names it.
set -euo pipefail
called_from=$PWD
cd "$(dirname "$0")"

source scripts/packages.sh
source scripts/build.sh
source scripts/systems.sh
source scripts/godot.sh
source scripts/unity.sh
source scripts/notices.sh
source scripts/dist.sh
source scripts/check.sh
source scripts/neon.sh
source scripts/drivers.sh
source scripts/bench.sh

usage() {
    cat <<'END'
Usage: ./build.sh [COMMAND]

  (none)          Build build/lib/libseeway.so and build/bin/seeway.
  demo            Build, then run both jobs and leave their pictures in build/demo.
  godot           Make the Godot addon, in build/godot.
  unity           Make the Unity package, in build/unity.
  dist            Make the archives for every system, in dist.
  library SYSTEM  Build for linux-x86_64, linux-arm64, windows-x86_64, macos or android-arm64,
                  in build/SYSTEM/lib.
  install PREFIX  Install the header, the library and the command.
  lint            Run the linters.
  test            Build, lint and run the tests.
  test PART       Only the tests of one part: godot, unity, dist or drivers.
  test-all        All the tests, with the long runs and the benchmarks' limits.
  bench           Measure both jobs beside their peers.
END
}

case "${1:-}" in
godot | unity | lint | test | test-all | bench)
    [[ $OSTYPE == linux* ]] || fail "./build.sh $1 needs Linux. On this system it can build, run the demo and install. The engines' packages come ready built: see docs/packages.md."
    ;;
esac

case "${*:-}" in
"") build ;;
demo) demo ;;
godot) godot_addon ;;
unity) unity_package ;;
dist) dist ;;
"library "?*) build_library_for "$2" ;;
"install "?*)
    prefix=$(cd "$called_from" && mkdir -p -- "$2" && cd -- "$2" && pwd)
    install_into "$prefix"
    ;;
lint) lint ;;
"test godot" | "test unity" | "test dist" | "test drivers") "test_$2" ;;
test) test_quick ;;
test-all) test_all ;;
bench) bench ;;
help | -h | --help) usage ;;
*)
    usage >&2
    exit 2
    ;;
esac
report_skipped
