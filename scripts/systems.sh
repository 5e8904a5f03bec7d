# shellcheck shell=bash
# Builds for each system that has a package, from an x86-64 Linux machine. A Mac can build for macOS and Android.

source scripts/macos.sh
source scripts/android.sh

systems=(linux-x86_64 linux-arm64 windows-x86_64 macos android-arm64)
oldest_glibc=2.28

# use_system SYSTEM points Go at a system, and sets compiler to its C compiler. Call it in a subshell.
use_system() {
    need_go
    case "$1" in
    linux-x86_64)
        export GOOS=linux GOARCH=amd64 GOAMD64=v1
        use_oldest_glibc "$1" x86_64
        ;;
    linux-arm64)
        need gcc-aarch64-linux-gnu libc6-dev-arm64-cross
        export GOOS=linux GOARCH=arm64 GOARM64=v8.0
        use_oldest_glibc "$1" aarch64
        ;;
    windows-x86_64)
        need gcc-mingw-w64-x86-64
        export GOOS=windows GOARCH=amd64 GOAMD64=v1
        compiler=x86_64-w64-mingw32-gcc
        ;;
    macos)
        export GOOS=darwin GOARCH=arm64 GOAMD64=v1 GOARM64=v8.0
        # shellcheck disable=SC2034 # go_build and c_build read it.
        universal=1
        use_macos
        ;;
    android-arm64)
        export GOOS=android GOARCH=arm64 GOARM64=v8.0
        use_android
        ;;
    *) fail "There is no system $1; there are: ${systems[*]}." ;;
    esac
    export CC="\"$compiler\"" # Go splits it at spaces.
}

# use_oldest_glibc SYSTEM PROCESSOR wraps the machine's compiler, to give it an old glibc's headers and libraries.
use_oldest_glibc() {
    need_conda glibc "sysroot_linux-64=$oldest_glibc" "sysroot_linux-aarch64=$oldest_glibc" libgcc
    local root="$PWD/build/tools/glibc/$2-conda-linux-gnu/sysroot"
    # The compiler's libgcc_s wants the machine's glibc, but users have their own libgcc_s.
    wrap_compiler "$1" "$2-linux-gnu-gcc" "--sysroot=$root" -isystem "$root/usr/include" "-B$root/usr/lib64" "-L$root/usr/lib64" \
        -Wl,--allow-shlib-undefined
}

# wrap_compiler SYSTEM COMMAND... makes the command a script, build/SYSTEM/cc, and sets compiler to that.
wrap_compiler() {
    compiler="$PWD/build/$1/cc"
    mkdir -p "${compiler%/*}"
    printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >"$compiler"
    chmod +x "$compiler"
}

# build_library_for SYSTEM makes the library in build/SYSTEM/lib.
build_library_for() (
    use_system "$1"
    link_library "build/$1/lib" ""
)
