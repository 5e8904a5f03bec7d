#!/usr/bin/env bash
# Runs a Windows program under Wine, for the tests: scripts/wine.sh PROGRAM.exe [ARGUMENT...]
# The program's output and status come back, and nothing else does. It finds DLLs beside itself
# and in the folders of WINEPATH. Runs take turns, and each leaves no process behind.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
source "$root/scripts/packages.sh"

export WINEPREFIX="$root/build/tools/wine" WINEDEBUG="${WINEDEBUG:--all}"
# Without mscoree and mshtml Wine offers no downloads, and without d3d12 wgpu takes Vulkan.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,d3d12=${WINEDLLOVERRIDES:+;$WINEDLLOVERRIDES}"
stand_in="$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"

need_wine >&2
mkdir -p "$WINEPREFIX"
exec 9>"$WINEPREFIX/turn"
flock 9

scratch=$(mktemp -d)
export XDG_RUNTIME_DIR=$scratch # Mesa complains where there is none.
mkfifo "$scratch/display"
Xvfb -displayfd 3 -nolisten tcp -noreset 3>"$scratch/display" &>"$scratch/log" 9>&- &
screen=$!
trap 'wineserver --kill || true; wineserver --wait; kill "$screen" || true; wait; rm -rf "$scratch"' EXIT
read -r DISPLAY <"$scratch/display" || fail "Xvfb did not start: $(<"$scratch/log")"
export DISPLAY=":$DISPLAY"

if [[ ! -f $stand_in ]]; then
    wine wineboot --init &>"$scratch/log" || fail "Wine did not start: $(<"$scratch/log")"
    x86_64-w64-mingw32-gcc -shared -Wall -Wextra -Werror "$root/tests/packages/wine/bcryptprimitives.c" -o "$stand_in"
fi
timeout --kill-after=5 "${SEEWAY_WINE_SECONDS:-300}" wine "$@" 2>"$scratch/errors" 9>&- || {
    status=$?
    cat "$scratch/errors" >&2
    exit "$status"
}
# Now and then Wine itself prints such a line in a run that succeeds.
sed '/^wine client error:/d' "$scratch/errors" >&2
