# shellcheck shell=bash
# Installs Debian packages, or names them on other systems.

# Whether the system has what a Debian package provides, however it got it.
provided() {
    case "$1" in
    gcc | g++ | shellcheck | clang-tidy) command -v "$1" ;;
    binutils) command -v nm ;;
    libc6-dev) has_header stdlib.h ;;
    libgc-dev) has_header gc.h ;;
    libembree-dev) has_header embree3/rtcore.h ;;
    librecast-dev) has_header recastnavigation/DetourCrowd.h ;;
    libvulkan1) PATH="$PATH:/sbin:/usr/sbin" ldconfig -p | grep libvulkan.so.1 ;;
    mesa-vulkan-drivers) compgen -G '/usr/share/vulkan/icd.d/lvp_icd*.json' ;;
    *) return 1 ;;
    esac >/dev/null 2>&1
}

has_header() {
    echo "#if !__has_include(<$1>)"$'\n#error\n#endif' | gcc -E -x c -
}

need() {
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    for package in "$@"; do
        provided "$package" || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0

    if ! command -v apt-get >/dev/null; then
        fail "Missing: ${missing[*]}. Those are Debian's names; install this system's equivalents."
    fi
    if [[ $EUID -ne 0 ]]; then
        command -v sudo >/dev/null || fail "Missing: ${missing[*]}. As root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    echo "Installing with apt-get: ${missing[*]}"
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

need_go() {
    command -v go >/dev/null || fail "Missing: Go 1.26 or later, from https://go.dev/dl/"
    need gcc libc6-dev
    export CGO_ENABLED=1
}

fail() {
    echo "$1" >&2
    exit 1
}
