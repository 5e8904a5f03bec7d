# shellcheck shell=bash
# Builds for Android on arm64: with the NDK, or with the declarations in packaging/android.

oldest_android_api=29 # Android 10 is the first whose loader knows thread-local variables.

# Sets compiler. Newer phones have pages of 16 KB, and load no library that is laid out for smaller ones.
use_android() {
    local flags=("--target=aarch64-linux-android$oldest_android_api" "-Wl,-z,max-page-size=16384,-z,common-page-size=16384"
        -Wno-unused-command-line-argument)
    if [[ -n ${ANDROID_NDK_HOME:-} ]]; then
        local clang=("$ANDROID_NDK_HOME"/toolchains/llvm/prebuilt/*/bin/clang)
        [[ -x ${clang[0]} ]] || fail "ANDROID_NDK_HOME is $ANDROID_NDK_HOME, which has no toolchains/llvm/prebuilt/*/bin/clang. Name an NDK, or unset it."
        wrap_compiler android-arm64 "${clang[0]}" "${flags[@]}"
        return
    fi
    [[ $OSTYPE == linux* ]] || fail "On this system, a build for Android needs the NDK. Set ANDROID_NDK_HOME to its folder."
    need clang-19 lld-19 llvm-19
    local root="$PWD/build/android-arm64/sysroot"
    local clang=(clang-19 "${flags[@]}" -nostdlibinc -isystem "$root/include" -mno-outline-atomics -nostdlib -fuse-ld=lld)
    android_sysroot "$root" "${clang[@]}"
    wrap_compiler android-arm64 "${clang[@]}" "-L$root/lib" -lsupport -lc -lm -ldl
    # shellcheck disable=SC2034 # install_into reads it.
    program_entry="$root/lib/entry.o"
    # Go's cache does not look at the system's headers and libraries.
    CGO_CPPFLAGS="-DSEEWAY_SYSROOT=$(cat packaging/android/* | cksum | cut -d ' ' -f 1)"
    export CGO_CPPFLAGS
}

# android_sysroot FOLDER COMPILER... stands in for the NDK's. Its libraries have only the names of imports.txt.
android_sysroot() {
    local root=$1 name library version symbols link
    rm -rf "$root"
    mkdir -p "$root"/{include/{android,sys},lib}
    cp packaging/android/libc.h "$root/include"
    for name in android/log dlfcn errno fenv grp math pthread sched semaphore signal stdio stdlib string sys/{mman,prctl,syscall,types} time unistd; do
        echo '#include <libc.h>' >"$root/include/$name.h"
    done
    for name in support entry; do
        "${@:2}" -O2 -fPIC -fvisibility=hidden -c "packaging/android/$name.c" -o "$root/lib/$name.o"
    done
    llvm-ar-19 rcs "$root/lib/libsupport.a" "$root/lib/support.o"

    while IFS=: read -r library symbols; do
        read -r library version <<<"$library"
        for name in $symbols; do
            printf '.globl %s\n%s: ret\n' "$name" "$name" >>"$root/lib/$library.s"
            [[ -z $version ]] || echo ".symver $name, $name@@$version, remove" >>"$root/lib/$library.s"
        done
        [[ -z $version ]] || echo "$version {};" >>"$root/lib/$library.map"
    done < <(grep -v '^#' packaging/android/imports.txt)
    for library in "$root"/lib/*.s; do
        library=${library%.s}
        link=(-shared "-Wl,-soname,${library##*/}.so")
        if [[ -f $library.map ]]; then
            sort -u -o "$library.map" "$library.map"
            link+=(-Xlinker "--version-script=$library.map")
        fi
        "${@:2}" "${link[@]}" "$library.s" -o "$library.so"
    done
}
