# shellcheck shell=bash
# Installs Debian packages, or names them on other systems.

# Whether the system has what a Debian package provides, however it got it.
provided() {
    case "$1" in
    gcc | g++ | shellcheck | clang-tidy | cmake | pkg-config | git | zip | unzip | npm) command -v "$1" ;;
    binutils) command -v nm ;;
    make) command -v make || command -v ninja ;;
    llvm) command -v llvm-dlltool ;;
    libc6-dev) has_header stdlib.h ;;
    libgc-dev) has_header gc.h ;;
    libembree-dev) has_header embree3/rtcore.h ;;
    librecast-dev) has_header recastnavigation/DetourCrowd.h ;;
    libvulkan1) PATH="$PATH:/sbin:/usr/sbin" ldconfig -p | grep libvulkan.so.1 ;;
    mesa-vulkan-drivers) compgen -G '/usr/share/vulkan/icd.d/lvp_icd*.json' ;;
    *) [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1") == installed ]] ;;
    esac >/dev/null 2>&1
}

has_header() {
    echo "#if !__has_include(<$1>)"$'\n#error\n#endif' | gcc -E -x c -
}

need() {
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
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

# need_conda FOLDER SPEC... installs conda-forge's packages into build/tools/FOLDER.
need_conda() {
    local prefix="$PWD/build/tools/$1"
    [[ ! -f $prefix/conda-meta/history ]] || return 0
    command -v micromamba >/dev/null || fail "Missing: micromamba, to install ${*:2} from conda-forge. See https://mamba.readthedocs.io"
    echo "Installing with micromamba into build/tools/$1: ${*:2}"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}"
}

skipped_parts=

# conda_or_skip PART is true if conda-forge's packages can be had. If not, it notes the part for report_skipped,
# or fails if SEEWAY_REQUIRE_CONDA is 1.
conda_or_skip() {
    ! command -v micromamba >/dev/null || return 0
    [[ ${SEEWAY_REQUIRE_CONDA:-} != 1 ]] || fail "Missing: micromamba, for $1. SEEWAY_REQUIRE_CONDA=1 forbids skipping it."
    skipped_parts+="${skipped_parts:+; }$1"
    return 1
}

report_skipped() {
    [[ -z $skipped_parts ]] || echo "Skipped, for want of micromamba (https://mamba.readthedocs.io): $skipped_parts."
}

# Puts conda-forge's mono, mono-boehm, mcs and dotnet on the PATH, ahead of Debian's older Mono.
need_csharp() {
    need_conda mono mono=6.12
    need_conda dotnet dotnet-sdk
    export DOTNET_ROOT="$PWD/build/tools/dotnet/lib/dotnet" DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
    export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 PATH="$PWD/build/tools/mono/bin:$PWD/build/tools/dotnet/lib/dotnet:$PATH"
}

# The runtimes that tests/ calls the library from. Debian has Mono, but no .NET.
need_managed_hosts() {
    if conda_or_skip "the .NET host"; then
        need_csharp
    else
        need mono-mcs mono-runtime-sgen mono-runtime-boehm
    fi
}

need_wine() {
    need gcc-mingw-w64-x86-64 wine wine64 xvfb libvulkan1 mesa-vulkan-drivers
}

# Unpacks Debian's lavapipe for arm64, with all that it needs, into build/tools/arm64, for qemu-aarch64 -L.
need_qemu() {
    need qemu-user
    local root="$PWD/build/tools/arm64" package
    [[ ! -d $root ]] || return 0
    local work="$root.partial"
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "APT::Sandbox::User=$(id -un)"
        -o "Dir::State::lists=$work/lists" -o "Dir::State::status=$work/status" -o "Dir::Cache=$work")
    echo "Unpacking into build/tools/arm64: mesa-vulkan-drivers"
    rm -rf "$work"
    mkdir -p "$work/lists/partial" "$work/archives/partial"
    touch "$work/status"
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends mesa-vulkan-drivers >/dev/null
    for package in "$work"/archives/*.deb; do
        dpkg --extract "$package" "$work/root"
    done
    mv "$work/root" "$root"
    rm -rf "$work"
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
