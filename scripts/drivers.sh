# shellcheck shell=bash
# Runs the shaders on other drivers, and compiles them for real chips. None of it needs a graphics card.

test_drivers() {
    need libvulkan1 xvfb gcc-mingw-w64-x86-64 npm
    build
    export SEEWAY_DRIVERS="${SEEWAY_DRIVERS:-$PWD/build/tools/drivers}"
    # These start processes of their own, in which they break the driver or hide it.
    local apart='TestTheCPUFinishes|TestWithoutADriver|TestTheCPUAnswersOnly' driver
    for driver in swiftshader validation; do
        echo "Testing sight on $driver"
        go test -count=1 -exec "\"$PWD/scripts/gpu/with-driver\" $driver" -skip "$apart" ./core
    done
    echo "Testing sight on Direct3D 12"
    (
        use_system windows-x86_64
        CGO_ENABLED=1 go test -count=1 -exec "\"$PWD/scripts/gpu/with-driver\" d3d12" -skip "$apart" ./core
    )
    check_chips
}

check_chips() {
    local table
    table=$(scripts/gpu/chips build/bin/seeway info --backend gpu)
    echo "$table"
    awk 'NR > 1 && ($4 > 0 || $5 + 0 < 25 || $6 > 4000) { missed = 1 } END { exit missed || NR < 2 }' <<<"$table" ||
        fail "A shader spills, fills under 25% of a chip, or has more than 4,000 instructions."
}
