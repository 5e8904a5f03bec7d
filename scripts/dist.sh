# shellcheck shell=bash
# The packages: a C package for one system, and the archives of a release.

# install_into PREFIX makes the C package for the system that Go's environment names.
install_into() {
    need_go
    need binutils
    local os fill link='' exe for_c='' manual="$1/share/doc/seeway"
    os=$(go env GOOS) exe=$(go env GOEXE)
    mkdir -p "$1/include" "$1/bin" "$1/lib/cmake/Seeway" "$1/lib/pkgconfig" "$manual/examples"

    link_library "$1/lib" -s
    case "$os" in
    windows)
        import_library "$1/lib/seeway.lib"
        link="-extldflags '-static -Wl,--no-insert-timestamp'"
        ;;
    darwin) link="-extldflags '-Wl,-dead_strip -lobjc'" ;;
    linux) for_c=-ldl ;;
    android) for_c=${program_entry:-} ;;
    esac
    # As a PIE it shares the library's compiled packages. A phone has no use for it.
    [[ $os == android ]] || go_build "$1/bin/seeway$exe" -buildmode=pie -ldflags="-s -X main.version=$(seeway_version) $link" ./cmd/seeway
    c_build "$1/bin/seeway-selftest$exe" packaging/selftest.c ${for_c:+"$for_c"}

    cp include/seeway.h "$1/include"
    cp packaging/SeewayConfig.cmake "$1/lib/cmake/Seeway"
    fill="s/@VERSION@/$(seeway_version)/; s/@OS@/$os/"
    sed "$fill" packaging/SeewayConfigVersion.cmake.in >"$1/lib/cmake/Seeway/SeewayConfigVersion.cmake"
    sed "$fill" packaging/seeway.pc.in >"$1/lib/pkgconfig/seeway.pc"
    cp -R LICENSE README.md CHANGELOG.md docs "$manual"
    cp examples/*.c examples/*.cpp "$manual/examples"
    notices "$os/$(go env GOARCH)" >"$manual/THIRD-PARTY-NOTICES.txt"
    echo "Installed Seeway $(seeway_version) in $1"
}

# import_library FILE lists the header's functions, and not the callbacks that Go also exports from a DLL.
import_library() {
    local dlltool
    # LLVM's writes the format that Microsoft's own tools write.
    dlltool=$(command -v llvm-dlltool || command -v dlltool) || fail "Missing: llvm-dlltool, or the dlltool of mingw-w64."
    {
        printf 'LIBRARY seeway.dll\nEXPORTS\n'
        sed -n -E 's/^SEEWAY_API [^(]*[ *]([a-z_0-9]+)\(.*/\1/p' include/seeway.h
    } >"$1.def"
    "$dlltool" -m i386:x86-64 -d "$1.def" -l "$1"
    rm "$1.def"
}

dist() (
    [[ $(uname -sm) == "Linux x86_64" ]] || fail "The archives are made on x86-64 Linux. For this machine alone: ./build.sh install PREFIX"
    need_go
    need gcc-mingw-w64-x86-64 gcc-aarch64-linux-gnu libc6-dev-arm64-cross llvm zip librust-libloading-dev
    umask 022
    local stage="$PWD/build/stage" name system
    local addon="$stage/addons/seeway" package="$stage/unity"
    name="seeway-$(seeway_version)"
    rm -rf "$stage" dist
    mkdir -p "$stage/archives"
    godot_sources "$addon"
    unity_sources "$package"
    notices linux/amd64 linux/arm64 windows/amd64 darwin/amd64 darwin/arm64 android/arm64 | tee "$addon/THIRD-PARTY-NOTICES.txt" >"$package/THIRD-PARTY-NOTICES.txt"

    for system in "${systems[@]:?}"; do
        (
            use_system "$system"
            install_into "$stage/$name-$system" >/dev/null
            library="$stage/$name-$system/lib/$(library_name "$GOOS")"
            godot_extension "$library" "$system" "$addon"
            unity_library "$library" "$system" "$package"
            report_size "$library" "$system/${library##*/}"
        )
    done

    local archive="$stage/archives/$name"
    for system in linux-x86_64 linux-arm64 macos android-arm64; do
        pack_tar "$stage" "$name-$system" "$archive-$system.tar.gz"
    done
    pack_zip "$stage" "$name-windows-x86_64" "$archive-windows-x86_64.zip"
    pack_zip "$stage" addons "$archive-godot.zip"
    unity_tarball "$package" "$archive-unity.tgz"

    # Only a whole release appears in dist.
    (cd "$stage/archives" && sha256sum -- * >SHA256SUMS)
    mv "$stage/archives" dist
    for archive in dist/seeway*; do
        report_size "$archive" "$archive"
    done
)

# report_size FILE LABEL
report_size() {
    wc -c <"$1" | awk -v label="$2" '{ printf "%5.1f MB  %s\n", $1 / 1e6, label }'
}

# pack_tar FOLDER ENTRY FILE and pack_zip FOLDER ENTRY FILE record no owner, and one date.
pack_tar() {
    settle_dates "$1/$2"
    tar --directory="$1" --sort=name --owner=0 --group=0 --numeric-owner --create "$2" | gzip --no-name >"$3"
}

pack_zip() {
    settle_dates "$1/$2"
    (cd "$1" && find "$2" | LC_ALL=C sort | TZ=UTC zip --quiet -X -@ "$3")
}

settle_dates() {
    local seconds=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
    find "$1" -exec touch --date="@$seconds" {} +
}

test_dist() {
    need_go
    need cmake make pkg-config shellcheck
    if conda_or_skip "actionlint"; then
        need_conda actionlint actionlint
        build/tools/actionlint/bin/actionlint .github/workflows/*.yml
    fi
    [[ ${SEEWAY_LONG:-} != 1 ]] || need git
    # The archives are linked against conda-forge's old glibc.
    if [[ ${SEEWAY_LONG:-} == 1 ]] && conda_or_skip "the release archives"; then
        need unzip libvulkan-dev
        need_qemu
        need_wine
        scripts/get-godot.sh build/tools/godot
        dist
    fi
    go test -count=1 -timeout=30m -tags=packages ./tests/packages
}
