# shellcheck shell=bash
# Gathers the licences of all that is linked into the library and the command.

# notices GOOS/GOARCH... prints them for the builds for those systems.
notices() {
    local webgpu modules module folder file
    go mod download
    webgpu=$(module_folder github.com/cogentcore/webgpu)
    echo "Seeway $(seeway_version) holds the work of others, under the licences below."
    echo "The library has some of it, and the command has all."

    # The text is that of Go's own LICENSE, which some installations of Go move or leave out.
    notice "Go: its runtime and standard library" "$(module_folder golang.org/x/sys)/LICENSE"
    modules=$(linked_modules "$@" | sort -u)
    while read -r module; do
        folder=$(module_folder "${module% *}")
        file=$(compgen -G "$folder/LICENSE*" || compgen -G "$folder/COPYING") || fail "The module $module has no licence file."
        notice "$module" "$file"
    done <<<"$modules"
    notice "The Go fonts" "$(module_folder golang.org/x/image)/font/gofont/ttfs/README"

    heading "wgpu-native, with its crates and Rust's standard library"
    cat <<'END'
These come ready built in github.com/cogentcore/webgpu, without their own licence files. So they are
only named here, each with the licence that it declares. Where there is a choice, Seeway takes
Apache-2.0, whose text is above under that module, or else the Unlicense, which sets no conditions.
The conditions of BSD-3-Clause are above under Go.

END
    for file in "$@"; do
        ar t "$webgpu/wgpu/lib/$file/libwgpu_native.a"
    done | crate_licences
    debian_notice "libloading" librust-libloading-dev

    heading "The C compiler's start-up and support code"
    echo "Only named here. That of GCC is under GPL-3.0-or-later with the GCC Runtime Library Exception, and"
    echo "that of glibc under LGPL-2.1-or-later with its linking exception. Neither sets conditions on a program."
    if [[ $* == *android* && -n ${ANDROID_NDK_HOME:-} ]]; then
        echo "That of LLVM, on Android, is under Apache-2.0 with the LLVM exception, which sets none either."
        notice "The Android NDK's start-up code" "$ANDROID_NDK_HOME/NOTICE"
    fi
    if [[ $* == *windows* ]]; then
        debian_notice "The mingw-w64 runtime, on Windows" mingw-w64-common
    fi
}

linked_modules() {
    local target
    for target in "$@"; do
        GOOS=${target%/*} GOARCH=${target#*/} go list -deps \
            -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}{{end}}{{end}}' ./capi ./cmd/seeway || return
    done
}

module_folder() {
    go list -m -f '{{.Dir}}' "$1" | tr "\\\\" /
}

# Reads the names of a Rust library's objects, and prints each crate with its licence.
crate_licences() {
    sed -n -E 's/^([a-z][a-z0-9_]*)(-[0-9a-f]{16})?\..*\.rcgu\.o.?$/\1/p' | sort -u | awk '
        NR == FNR {
            if (!/^#/ && split($0, parts, ": ") == 2) for (n = split(parts[2], names); n; n--) licence[names[n]] = parts[1]
            next
        }
        !($1 in licence) { print "packaging/crates.txt lacks the licence of the crate " $1 > "/dev/stderr"; exit 1 }
        { printf "  %-28s%s\n", $1, licence[$1] }
    ' packaging/crates.txt -
}

# debian_notice TITLE PACKAGE
debian_notice() {
    if [[ -f /usr/share/doc/$2/copyright ]]; then
        notice "$1" "/usr/share/doc/$2/copyright"
    else
        heading "$1"
        echo "Only named here: its licence file was not on the machine that made this build. Debian has it in $2."
    fi
}

# notice TITLE FILE
notice() {
    heading "$1"
    cat "$2"
}

heading() {
    printf '\n\n==== %s\n\n' "$1"
}
