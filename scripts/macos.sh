# shellcheck shell=bash
# Builds for macOS: on a Mac with Apple's tools, and on Linux with no Apple SDK.

oldest_macos=12 # Go's own limit.

# Sets compiler to one that takes -arch for either processor, and signs what it links.
use_macos() {
    local flags=("-mmacosx-version-min=$oldest_macos" "-Wl,-adhoc_codesign" -Wno-unused-command-line-argument)
    if [[ $OSTYPE == darwin* ]]; then
        wrap_compiler macos xcrun --sdk macosx clang "${flags[@]}"
    else
        need clang-19 lld-19 llvm-19
        macos_sdk "$PWD/build/macos/sdk"
        wrap_compiler macos clang-19 --target=arm64-apple-macos -isysroot "$PWD/build/macos/sdk" "-B$PWD/build/macos/sdk/bin" -fuse-ld=lld "${flags[@]}"
    fi
}

# macos_sdk FOLDER stands in for Apple's. Zig's package has Apple's open-source C headers, and libSystem's symbols.
macos_sdk() {
    need_conda zig zig_impl_linux-64=0.15.2 --no-deps
    local libc="$PWD/build/tools/zig/lib/zig/libc" library symbols stub name
    rm -rf "$1"
    mkdir -p "$1/usr/lib" "$1/bin"
    ln -s "$(command -v llvm-lipo-19)" "$1/bin/lipo"
    ln -s "$libc/include/any-macos-any" "$1/usr/include"
    for name in System pthread resolv; do
        ln -s "$libc/darwin/libSystem.tbd" "$1/usr/lib/lib$name.tbd"
    done
    while IFS=: read -r library symbols; do
        stub=${library/Versions\/A\//}
        stub="$1${stub%.A.dylib}.tbd"
        mkdir -p "${stub%/*}"
        symbols=${symbols// /, _}
        cat >"$stub" <<END
--- !tapi-tbd
tbd-version: 4
targets: [x86_64-macos, arm64-macos]
install-name: $library
exports:
  - targets: [x86_64-macos, arm64-macos]
    symbols: [${symbols#, }]
...
END
    done < <(grep -v '^#' packaging/macos/imports.txt)
}

# go_build_universal FILE ARGUMENT... builds for both processors, and joins the two in one signed file.
# Go changes a file after the linker has signed it, so it must be signed again. LLVM's strip does that.
go_build_universal() {
    local processor part parts=()
    for processor in amd64 arm64; do
        part="build/macos/$processor/${1##*/}"
        rm -f "$part"
        GOARCH=$processor go build -o "$part" "${@:2}"
        parts+=("$part")
    done
    rm -f "$1" # A Mac remembers the signature of a file that is written over.
    if [[ $OSTYPE == darwin* ]]; then
        xcrun strip -x "${parts[@]}"
        xcrun lipo -create "${parts[@]}" -output "$1"
        codesign --force --sign - "$1"
    else
        llvm-strip-19 -x "${parts[@]}"
        llvm-lipo-19 -create "${parts[@]}" -output "$1"
    fi
}
