# shellcheck shell=bash
# Builds the library and the command.

seeway_version() {
    sed -n 's/^#define SEEWAY_VERSION "\(.*\)".*/\1/p' include/seeway.h
}

# library_name GOOS
library_name() {
    case "$1" in
    linux) echo libseeway.so ;;
    darwin) echo libseeway.dylib ;;
    windows) echo seeway.dll ;;
    *) fail "Seeway builds for Linux, Windows and macOS, and not for $1." ;;
    esac
}

# link_library FOLDER GO_LINKER_FLAGS builds for the system that Go's environment names.
# Only the header's functions are exported: Go's and wgpu's would clash with an engine's own.
# Go's cache sees changes of the header through the link capi/header_link.h.
link_library() {
    local os name link
    os=$(go env GOOS)
    name=$(library_name "$os")
    case "$os" in
    # Go cannot be unloaded, so the library pins itself.
    linux) link="-Xlinker '--version-script=$PWD/capi/exports.map' -Wl,-z,defs,-z,nodelete,-soname,$name,--gc-sections" ;;
    darwin) link="-exported_symbols_list '$PWD/capi/exports.darwin' -install_name @rpath/$name -Wl,-dead_strip" ;;
    windows) link="-static -Wl,--gc-sections,--no-insert-timestamp" ;;
    esac
    mkdir -p "$1"
    go build -trimpath -buildvcs=false -buildmode=c-shared -tags=shared -ldflags="$2 -checklinkname=0 -extldflags \"$link\"" -o "$1/$name" ./capi
    rm -f "$1/${name%.*}.h" # cgo's own header; include/seeway.h is the real one.
}

build_library() {
    need_go
    link_library build/lib ""
}

build() {
    build_library
    go build -ldflags="-X main.version=$(seeway_version)" -o build/bin/ ./cmd/seeway
    echo "Built build/lib/$(library_name "$(go env GOOS)") and build/bin/seeway"
}

demo() {
    build
    build/bin/seeway demo --out build/demo
}
