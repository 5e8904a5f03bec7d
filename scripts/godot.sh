# shellcheck shell=bash
# The Godot addon: building it, and running it in the real engine.

godot_warnings=(-std=c11 -Wall -Wextra -Wconversion -Werror -Iinclude)

# godot_sources ADDON_FOLDER lays out all of the addon but its libraries.
godot_sources() {
    mkdir -p "$1"
    cp -R bindings/godot/addon/. LICENSE "$1"
    sed -i "s/@VERSION@/$(seeway_version)/" "$1/plugin.cfg"
}

# godot_extension LIBRARY_FILE SYSTEM ADDON_FOLDER builds the extension for the system that Go's environment names,
# and puts it in the addon beside that system's library.
godot_extension() {
    local bin="$3/bin/$2" library=${1##*/} link
    local extension=${library/./_godot.}
    case "$2" in
    linux-*) link=("-Wl,-rpath,\$ORIGIN" "-Wl,-z,defs" -lm) ;;
    android-*) link=("-Wl,-rpath,\$ORIGIN" "-Wl,-z,defs,-soname,$extension" -lm -Wno-enum-float-conversion) ;;
    macos) link=("-Wl,-rpath,@loader_path" -install_name "@rpath/$extension" -Wno-enum-float-conversion) ;;
    # Godot itself has Windows look for an extension's libraries in the extension's folder.
    windows-*) link=() ;;
    esac
    mkdir -p "$bin"
    cp --remove-destination "$1" "$bin"
    c_build "$bin/$extension" "${godot_warnings[@]}" -fno-math-errno -fPIC -fvisibility=hidden -shared bindings/godot/extension/*.c \
        -L"$bin" -lseeway "${link[@]}"
}

godot_addon() {
    local addon=build/godot/addons/seeway
    build_library
    rm -rf "$addon"
    godot_sources "$addon"
    godot_extension build/lib/libseeway.so "linux-$(go env GOARCH | sed s/amd64/x86_64/)" "$addon"
    rm -rf build/godot/demo
    cp -R bindings/godot/demo build/godot
    cp -R build/godot/addons build/godot/demo
    echo "Built $addon, and the project build/godot/demo"
}

godot_work=$PWD/build/godot-tests

# The engine, with settings and caches of its own.
godot_engine=(env XDG_CONFIG_HOME="$godot_work/home" XDG_DATA_HOME="$godot_work/home" XDG_CACHE_HOME="$godot_work/home"
    "$PWD/build/tools/godot/godot")

# godot_run WORDS COMMAND... fails unless the command succeeds and prints the words, with no error,
# warning or leak but those that match godot_allowed.
godot_run() {
    local log="$godot_work/last.log" status=0
    timeout -k 5 600 "${@:2}" >"$log" 2>&1 || status=$?
    if [[ $status -ne 0 ]] || ! grep -q "$1" "$log" ||
        grep -Ev "${godot_allowed:-^$}" "$log" | grep -E 'ERROR|WARNING|FAILED|[Ll]eaked|Orphan' >/dev/null; then
        head -n 200 "$log" >&2
        fail "Failed with status $status: ${*:2}"
    fi
}

# godot_play CHOICE... runs tests/main.gd without a screen, as fast as it can.
godot_play() {
    godot_run PASSED "${godot_engine[@]}" --path "$godot_work/project" --headless --fixed-fps 60 -- "$@"
}

# The same, in the exported game.
godot_play_exported() {
    godot_run PASSED "$godot_work/moved game/game" --headless --fixed-fps 60 -- "$@"
}

# Makes one project of the addon, the demo, the tests and the benchmark, and has the editor import it.
godot_project() {
    local project="$godot_work/project"
    scripts/get-godot.sh build/tools/godot
    godot_addon
    rm -rf "$project"
    mkdir -p "$project/.godot"
    cp -R build/godot/demo/. bindings/godot/{tests,bench} docs/godot.md "$project"
    mv "$project"/tests/{project.godot,export_presets.cfg} "$project"
    sed -i "s|@TEMPLATE@|$PWD/build/tools/godot/root/usr/bin/godot-template-release|" "$project/export_presets.cfg"
    # Godot 4.6 crashes as it leaves a headless import in which it found any new extension.
    echo res://addons/seeway/seeway.gdextension >"$project/.godot/extension_list.cfg"
    godot_run 'Godot Engine' "${godot_engine[@]}" --path "$project" --headless --import
}

godot_export() {
    rm -rf "$godot_work/game" "$godot_work/moved game"
    mkdir "$godot_work/game"
    godot_run savepack "${godot_engine[@]}" --path "$godot_work/project" --headless --export-release Linux ../game/game
    mv "$godot_work/game" "$godot_work/moved game"
}

lint_godot() {
    need gcc libc6-dev clang-tidy
    echo "Linting the Godot addon"
    gcc -fsyntax-only "${godot_warnings[@]}" bindings/godot/extension/*.c
    clang-tidy --quiet bindings/godot/extension/*.c -- -std=c11 -Iinclude 2> >(grep -v ' warnings\? generated' >&2)
    godot_project
    godot_run PASSED "${godot_engine[@]}" --path "$godot_work/project" --headless --script tests/lint.gd
}

test_godot() {
    need libvulkan1 mesa-vulkan-drivers xvfb xauth
    local runs=2 backend seed suites=(eye geometry project senses hearing flat saved crowd navigation tree)
    [[ -z ${SEEWAY_LONG:-} ]] || runs=20
    godot_project
    godot_export
    echo "Testing the Godot addon's interface, help and editor"
    godot_check_files
    godot_check_exports
    godot_run PASSED "${godot_engine[@]}" --path "$godot_work/project" --headless --editor res://stealth.tscn -- editor
    godot_allowed='Seeway: (/root|fov_x|load_state)' godot_play cpu 1 mistakes
    godot_play cpu 1 manual

    for backend in cpu gpu; do
        echo "Testing it on the $backend backend: headless, exported, and abused $runs times"
        godot_play "$backend" 1 "${suites[@]}"
        godot_play_exported "$backend" 2 "${suites[@]}"
        for ((seed = 1; seed <= runs; seed += 2)); do
            godot_play "$backend" "$seed" lifetime
            godot_play_exported "$backend" "$((seed + 1))" lifetime
        done
        suites=(eye geometry project senses hearing tree) # Crowds and 2D have no backend.
    done

    echo "Playing the demo on a virtual screen; its pictures go to build/godot-tests"
    godot_play_on_screen
}

godot_play_on_screen() {
    local data suites=(demo geometry senses:fog)
    data=$(realpath -m "${SEEWAY_TEST_DATA:-../shared/data}")
    if [[ -d $data || -n ${SEEWAY_REQUIRE_DATA:-} ]]; then
        suites+=(models)
    else
        echo "Leaving out the real models: there is no $data. Set SEEWAY_TEST_DATA to their folder."
    fi
    SEEWAY_TEST_DATA=$data SEEWAY_PICTURES=$godot_work godot_allowed=V-Sync godot_run PASSED xvfb-run -a "${godot_engine[@]}" \
        --path "$godot_work/project" --rendering-driver opengl3 --audio-driver Dummy --fixed-fps 60 -- cpu 1 "${suites[@]}"
}

godot_check_files() {
    local fresh="$godot_work/fresh" script
    rm -rf "$fresh"
    mkdir -p "$fresh/third party" "$fresh/help"
    cp -R build/godot/addons/seeway "$fresh/third party"
    echo config_version=5 >"$fresh/project.godot"
    godot_run PASSED "${godot_engine[@]}" --path "$fresh" --headless --script "$PWD/bindings/godot/tests/fresh.gd"

    godot_run Dumping "${godot_engine[@]}" --path "$fresh" --headless --dump-gdextension-interface
    gcc -fsyntax-only "${godot_warnings[@]}" -I"$fresh" bindings/godot/tests/interface.c

    godot_run 'Godot Engine' "${godot_engine[@]}" --path "$godot_work/project" --headless --doctool "$fresh/help" --gdscript-docs res://addons/seeway
    godot_run PASSED "${godot_engine[@]}" --path "$godot_work/project" --headless --script tests/help.gd -- "$fresh/help"

    # Scenes name scripts by these ids, so each must stay the same from release to release.
    for script in bindings/godot/addon/{,*/}*.gd bindings/godot/addon/*.gdextension; do
        [[ -f $script.uid ]] || fail "$script has no .uid file. Copy it from $godot_work/project/addons/seeway."
    done
}

# A server's export keeps what eyes need. With no library, an export fails unless it is allowed, and agents still move.
godot_check_exports() {
    local project="$godot_work/server"
    local engine=("${godot_engine[@]}" --path "$project" --headless) play=(--fixed-fps 60 --script exported.gd --)
    rm -rf "$project"
    mkdir -p "$project/.godot"
    cp -R build/godot/addons bindings/godot/tests/exported.gd "$project"
    cp "$godot_work/project/.godot/extension_list.cfg" "$project/.godot"
    echo config_version=5 >"$project/project.godot"
    godot_run PASSED "${engine[@]}" "${play[@]}" make
    godot_run 'Godot Engine' "${engine[@]}" --import
    godot_run savepack "${engine[@]}" --export-pack Server "$godot_work/server.pck"
    godot_run PASSED "${engine[@]}" --main-pack "$godot_work/server.pck" "${play[@]}" look

    local fails=(bash -c '! "$@"' -) lacking='no library for Linux on x86_32'
    godot_allowed='WARNING|ERROR' godot_run "ERROR.*$lacking" "${fails[@]}" "${engine[@]}" --export-release Old "$godot_work/old"
    godot_allowed='WARNING' godot_run "WARNING.*$lacking" "${engine[@]}" --export-release Waived "$godot_work/old"
    # Empty files stand for a release's Android libraries.
    mkdir "$project/addons/seeway/bin/android-arm64"
    touch "$project"/addons/seeway/bin/android-arm64/libseeway{,_godot}.so
    godot_run savepack "${engine[@]}" --export-pack Phone "$godot_work/other.pck"
    godot_allowed='WARNING|ERROR' godot_run 'ERROR.*no library for Android on arm32\.' "${engine[@]}" --export-pack Phones "$godot_work/other.pck"
    rm -r "$project/addons/seeway/bin"
    godot_allowed='^ERROR' godot_run PASSED "${engine[@]}" "${play[@]}" walk
}

bench_godot() {
    godot_project
    godot_export
    echo "Racing in an exported game"
    SEEWAY_TEST_DATA=$(realpath -m "${SEEWAY_TEST_DATA:-../shared/data}") godot_play_exported bench
    grep -Ev '^(Godot Engine|PASSED|$)' "$godot_work/last.log"
}
