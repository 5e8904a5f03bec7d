# shellcheck shell=bash
# The Godot addon: building it, and running it in the real engine.

godot_warnings=(-std=c11 -Wall -Wextra -Wconversion -Werror -Iinclude)

# godot_sources ADDON_FOLDER lays out all of the addon but its libraries.
godot_sources() {
    local version
    version=$(sed -n 's/^#define SEEWAY_VERSION "\(.*\)".*/\1/p' include/seeway.h)
    [[ -n $version ]] || fail "include/seeway.h does not define SEEWAY_VERSION."
    mkdir -p "$1"
    cp -R bindings/godot/addon/. LICENSE "$1"
    sed -i "s/@VERSION@/$version/" "$1/plugin.cfg"
}

# godot_extension CC LIBRARY_FOLDER SYSTEM ADDON_FOLDER builds the extension for linux-x86_64,
# linux-arm64 or windows-x86_64, and puts it in the addon beside that system's library.
godot_extension() {
    local bin="$4/bin/$3" library=libseeway.so extension=libseeway_godot.so link=("-Wl,-rpath,\$ORIGIN" "-Wl,-z,defs" -lm)
    # Godot itself has Windows look for an extension's libraries in the extension's folder.
    [[ $3 != windows-* ]] || library=seeway.dll extension=seeway_godot.dll link=(-static-libgcc "-Wl,--no-insert-timestamp")
    mkdir -p "$bin"
    cp --remove-destination "$2/$library" "$bin"
    "$1" "${godot_warnings[@]}" -O2 -fno-math-errno -fPIC -fvisibility=hidden -shared -s bindings/godot/extension/*.c \
        -o "$bin/$extension" -L"$bin" -l:"$library" "${link[@]}"
}

godot_addon() {
    local addon=build/godot/addons/seeway
    build_library
    rm -rf "$addon"
    godot_sources "$addon"
    godot_extension gcc build/lib "linux-$(go env GOARCH | sed s/amd64/x86_64/)" "$addon"
    echo "Built $addon"
}
