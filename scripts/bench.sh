# shellcheck shell=bash
# Benchmarks. Each prints its figures beside its peer's, and fails if it misses a limit.

bench() {
    need g++ libvulkan1 mesa-vulkan-drivers libembree-dev librecast-dev
    build_library
    mkdir -p build/bench
    build_race embree bench/sight/embree -lembree3
    build_race stealth bench/sight/stealth -lembree3
    build_race detour bench/crowd/detour -lDetourCrowd -lDetour -lRecast
    go build -o build/bench/ ./bench/sight ./bench/crowd ./bench/growth

    local dungeon="${SEEWAY_TEST_DATA:-../shared/data}/dungeon.obj" missed=0
    if [[ ! -f $dungeon ]]; then
        echo "Leaving out the dungeon scene: there is no $dungeon. Set SEEWAY_TEST_DATA to its folder."
        dungeon=
    fi
    build/bench/sight -dungeon="$dungeon" -games | build/bench/stealth || missed=1
    echo
    build/bench/sight -dungeon="$dungeon" -scenes | build/bench/embree build/bench/sight-cost.txt || missed=1
    build/bench/sight -plot build/bench/sight-cost.png <build/bench/sight-cost.txt
    echo
    build/bench/sight -dungeon="$dungeon" || missed=1
    echo
    if grep -qw avx512dq /proc/cpuinfo; then
        SEEWAY_VECTOR=avx2 build/bench/detour --peer || missed=1
    fi
    build/bench/detour || missed=1
    echo
    build/bench/crowd || missed=1
    echo
    build/bench/crowd -plot build/bench/crowd-cost.png
    echo
    build/bench/crowd -density build/bench/crowd-density.png
    echo
    build/bench/growth || missed=1
    echo
    bench_neon || missed=1
    echo
    bench_godot
    echo "The plots are in build/bench."
    return "$missed"
}

# build_race NAME FOLDER LIBRARY...
build_race() {
    g++ -std=c++17 -O2 -Wall -Wextra -Werror -Iinclude "$2"/*.cpp -o "build/bench/$1" \
        -Lbuild/lib -lseeway -Wl,-rpath,\$ORIGIN/../lib "${@:3}"
}
