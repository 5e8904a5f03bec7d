# shellcheck shell=bash
# Builds the library and the command.

build_library() {
    [[ $OSTYPE == linux* ]] || fail "This version builds on Linux only."
    need_go
    mkdir -p build/lib
    # The version script hides Go's and wgpu's symbols, which would clash with an engine's own.
    # Go cannot be unloaded, so the library pins itself.
    local link="-Xlinker '--version-script=$PWD/capi/exports.map' -Wl,-z,nodelete,-soname,libseeway.so,--gc-sections"
    go build -buildmode=c-shared -ldflags="-extldflags \"$link\"" -o build/lib/libseeway.so ./capi
    rm -f build/lib/libseeway.h # cgo's own header; include/seeway.h is the real one.
}

build() {
    build_library
    go build -o build/bin/seeway ./cmd/seeway
    echo "Built build/lib/libseeway.so and build/bin/seeway"
}

demo() {
    build
    build/bin/seeway demo --out build/demo
}
