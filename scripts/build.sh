# shellcheck shell=bash
# Builds the library and the command.

seeway_version() {
    sed -n 's/^#define SEEWAY_VERSION "\(.*\)".*/\1/p' include/seeway.h
}

# library_name GOOS
library_name() {
    case "$1" in
    linux | android) echo libseeway.so ;;
    darwin) echo libseeway.dylib ;;
    windows) echo seeway.dll ;;
    *) fail "Seeway builds for Linux, Windows, macOS and Android, and not for $1." ;;
    esac
}

# Set by use_system for macOS, where each file holds the code of both processors.
universal=

# go_build FILE ARGUMENT... and c_build FILE ARGUMENT... build for the system that Go's environment names.
go_build() {
    if [[ -n $universal ]]; then
        go_build_universal "$1" -trimpath -buildvcs=false "${@:2}"
    else
        go build -o "$1" -trimpath -buildvcs=false "${@:2}"
    fi
}

c_build() {
    local flags=(-s)
    case "$(go env GOOS)" in
    darwin) flags=("-Wl,-x") ;;
    windows) flags+=(-static-libgcc "-Wl,--no-insert-timestamp") ;;
    esac
    [[ -z $universal ]] || flags+=(-arch x86_64 -arch arm64)
    "${compiler:-gcc}" -std=c11 -O2 -Iinclude "${flags[@]}" -o "$@"
}

# link_library FOLDER GO_LINKER_FLAGS builds for the system that Go's environment names.
# Only the header's functions are exported: Go's and wgpu's would clash with an engine's own.
# Go's cache sees changes of the header through the link capi/header_link.h.
link_library() {
    local os name link go_flags=$2
    os=$(go env GOOS)
    name=$(library_name "$os")
    case "$os" in
    # Go cannot be unloaded, so the library pins itself. On macOS and Windows, capi does that.
    linux | android) link="-Xlinker '--version-script=$PWD/capi/exports.map' -Wl,-z,defs,-z,nodelete,-soname,$name,--gc-sections" ;;
    darwin) link="-exported_symbols_list '$PWD/capi/exports.darwin' -install_name @rpath/$name -Wl,-dead_strip -lobjc" ;;
    windows) link="-static -Wl,--gc-sections,--no-insert-timestamp" ;;
    esac
    [[ -z $universal ]] || go_flags+=" -w" # Debugging data would need Apple's dsymutil.
    mkdir -p "$1"
    go_build "$1/$name" -buildmode=c-shared -tags=shared -ldflags="$go_flags -checklinkname=0 -extldflags \"$link\"" ./capi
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
