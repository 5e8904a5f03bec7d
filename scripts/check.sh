# shellcheck shell=bash
# Linters and tests.

golangci_version=v2.15.0

lint() {
    need_go
    need g++ shellcheck clang-tidy libgc-dev libembree-dev librecast-dev libvulkan-dev gcc-mingw-w64-x86-64
    local golangci="$PWD/build/tools/$golangci_version/golangci-lint"
    if [[ ! -x $golangci ]]; then
        echo "Installing golangci-lint $golangci_version into build/tools"
        GOBIN="${golangci%/*}" go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$golangci_version"
    fi

    echo "Linting"
    local module
    for module in . tools/asmgen; do
        (cd "$module" && go vet ./... && "$golangci" run ./... && go mod tidy -diff)
    done
    GOARCH=arm64 CGO_ENABLED=0 go vet ./avoid/... ./core/internal/{bvh,cpu,scene,standin}
    check_assembly
    shellcheck --external-sources build.sh .ci/run scripts/*.sh scripts/gpu/{*.sh,chips,with-driver}

    local sources=(capi/exports.c {capi,internal/device}/*_{unix,darwin}.c internal/device/{shim,quiet_linux}.c examples/*.c tests/hosts/{.,driver,x86}/*.c
        tests/packages/host/*.c scripts/gpu/statistics.c)
    local warnings=(-Wall -Wextra -Werror -Iinclude)
    gcc -fsyntax-only "${warnings[@]}" "${sources[@]}"
    x86_64-w64-mingw32-gcc -fsyntax-only "${warnings[@]}" {capi,internal/device}/*_windows.c tests/hosts/windows/*.c scripts/gpu/late-vulkan.c
    g++ -fsyntax-only -std=c++17 "${warnings[@]}" bench/*/*/*.cpp tests/recast/*.cpp
    clang-tidy --quiet "${sources[@]}" -- "${warnings[@]}" 2> >(grep -v ' warnings\? generated' >&2)
    lint_godot
}

check_assembly() {
    local before
    before=$(assembly_sums)
    (cd tools/asmgen && go generate ./...)
    [[ $before == "$(assembly_sums)" ]] || fail "The generated assembly was out of date. It has been written again; commit it."
}

assembly_sums() {
    find avoid core -name '*.s' -exec cksum {} + | sort
}

test_quick() {
    need g++ binutils libvulkan1 mesa-vulkan-drivers libgc-dev libvulkan-dev libegl1 librecast-dev
    need_csharp
    build
    lint
    # Go's cache of results does not know that tests/ depends on the library.
    go test -count=1 -timeout=15m ./...
    echo "Testing what uses threads, under the race detector"
    SEEWAY_LONG='' go test -count=1 -race ./internal/workers ./core ./core/awareness ./avoid \
        -run 'Loop|Turn|Thread|Ticket|Closing|Cancel|Budget|Explained|Planner|Auto|Late|TheBitsAreTheSame'
    test_godot
    test_unity
    test_dist
}

test_all() {
    need_wine
    SEEWAY_LONG=1 test_quick
    SEEWAY_VECTOR=scalar go test -count=1 ./core ./avoid
    GOAMD64=v3 go test -count=1 ./avoid/... ./core/internal/{bvh,cpu,scene}
    test_drivers
    fuzz ./tools/model FuzzOBJ
    fuzz ./tools/model FuzzGLTF
    fuzz ./tools/scenario FuzzParse
    fuzz ./internal/saved FuzzOpen
    fuzz ./avoid FuzzLoad
    fuzz ./core/awareness FuzzLoad
    bench
}

fuzz() {
    go test "$1" -run='^$' -fuzz="^$2\$" -fuzztime=10s -fuzzminimizetime=0
}
