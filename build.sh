#!/usr/bin/env bash
# The one entry point. Each command installs what it needs, or names it.
set -euo pipefail
cd "$(dirname "$0")"

source scripts/packages.sh
source scripts/build.sh
source scripts/check.sh
source scripts/bench.sh

usage() {
    cat <<'END'
Usage: ./build.sh [COMMAND]

  (none)    Build build/lib/libseeway.so and build/bin/seeway.
  demo      Build, then run both jobs and leave their pictures in build/demo.
  lint      Run the linters.
  test      Build, lint and run the tests.
  test-all  The same, with the long runs and the benchmarks' limits.
  bench     Measure both jobs beside their peers.
END
}

case "$*" in
"") build ;;
demo) demo ;;
lint) lint ;;
test) test_quick ;;
test-all) test_all ;;
bench) bench ;;
help | -h | --help) usage ;;
*)
    usage >&2
    exit 2
    ;;
esac
