# shellcheck shell=bash
# The Unity package, and its tests.

unity_name=com.seeway.plugin

unity_package() {
    build_library
    local package="build/unity/$unity_name" system=linux-x86_64
    [[ $(uname -m) != aarch64 ]] || system=linux-arm64
    unity_sources "$package"
    unity_library build/lib/libseeway.so "$system" "$package"
    unity_tarball "$package" "$package-$(seeway_version).tgz"
    echo "Built $package and $package-$(seeway_version).tgz"
}

# unity_sources PACKAGE_FOLDER makes the package afresh, without any library.
unity_sources() {
    rm -rf "$1"
    mkdir -p "$1/Documentation~"
    cp -R bindings/unity/package/. "$1"
    cp LICENSE "$1/LICENSE.md"
    cp docs/unity.md "$1/Documentation~/index.md"
    sed -i "s/@VERSION@/$(seeway_version)/" "$1/package.json"
    unity_metas "$1"
}

# unity_library LIBRARY_FILE SYSTEM PACKAGE_FOLDER. It is renamed, since Unity would take seeway.dll for the assembly Seeway.
unity_library() {
    local file=${1##*/} os=Linux player="Standalone: Linux64" cpu=x86_64 editor=1 constraint='' more=''
    case "$2" in
    linux-x86_64) ;;
    # There is no editor for arm64 Linux. Older ones would copy both Linux libraries to one path, and fail the build.
    linux-arm64) cpu=ARM64 editor=0 constraint=UNITY_6000_5_OR_NEWER ;;
    windows-x86_64) os=Windows player="Standalone: Win64" ;;
    macos) os=OSX player="Standalone: OSXUniversal" cpu=AnyCPU ;;
    android-arm64) os=AnyOS player="Android: Android" cpu=ARM64 editor=0 more=$'\n        Is16KbAligned: true' ;;
    *) fail "The Unity package has no settings for the system $2." ;;
    esac
    local path="Runtime/Plugins/$2/${file/./_native.}"
    install -D -m 755 "$1" "$3/$path"
    cat >"$3/$path.meta" <<END
$(unity_meta_head "$path")
PluginImporter:
  externalObjects: {}
  serializedVersion: 2
  iconMap: {}
  executionOrder: {}
  defineConstraints: [$constraint]
  isPreloaded: 0
  isOverridable: 0
  isExplicitlyReferenced: 0
  validateReferences: 1
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {}
  - first:
      Editor: Editor
    second:
      enabled: $editor
      settings:
        CPU: $cpu
        DefaultValueInitialized: true
        OS: $os
  - first:
      $player
    second:
      enabled: 1
      settings:
        CPU: $cpu$more
END
    unity_metas "$3"
}

# unity_tarball PACKAGE_FOLDER FILE. Unity wants everything under a folder named "package".
unity_tarball() {
    unity_metas "$1"
    tar --create --gzip --file "$2" --directory "$1" --transform 's,^\.,package,' \
        --sort=name --owner=0 --group=0 --numeric-owner --mtime=2000-01-01T00:00Z .
}

# Users' scenes refer to scripts by guid. It is a hash of the path, so a script may never move.
unity_meta_head() {
    local sum
    sum=$(printf '%s/%s' "$unity_name" "$1" | md5sum)
    printf 'fileFormatVersion: 2\nguid: %s\n' "${sum%% *}"
}

# Gives a .meta to all that lacks one. Unity skips folders that end in ~, but it imports samples with theirs.
unity_metas() {
    local path importer
    while IFS= read -r -d '' path; do
        [[ ! -e $1/$path.meta ]] || continue
        case "$path" in
        package.json) importer=PackageManifestImporter ;;
        *.cs) importer=MonoImporter ;;
        *.asmdef) importer=AssemblyDefinitionImporter ;;
        *.shader) importer=ShaderImporter ;;
        *.md | *.txt) importer=TextScriptImporter ;;
        *) importer=DefaultImporter ;;
        esac
        {
            unity_meta_head "$path"
            [[ ! -d $1/$path ]] || echo "folderAsset: yes"
            printf '%s:\n  externalObjects: {}\n' "$importer"
            [[ $importer != MonoImporter ]] || printf '  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n'
        } >"$1/$path.meta"
    done < <(find "$1" -mindepth 1 -name 'Documentation~' -prune -o ! -name '*.meta' ! -name '*~' -printf '%P\0')
}

test_unity() {
    need libvulkan1 mesa-vulkan-drivers
    need_csharp
    unity_package
    local out=build/unity-tests runtime
    rm -rf "$out"
    unity_compile_tests
    unity_empty_libraries "$out/release"
    echo '{"runtimeOptions": {"rollForward": "LatestMajor", "framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}}}' \
        >"$out/dotnet/CoreTests.runtimeconfig.json"

    # On Mono, which stands for Unity, the library under test is the package's own. Unity's collector is a fork of Boehm's.
    # mono-boehm ends every program with a line about threads that did not park.
    local plugins=("$PWD/build/unity/$unity_name"/Runtime/Plugins/linux-*/)
    for runtime in "dotnet $out/dotnet/CoreTests.exe" {mono,"SEEWAY_TEST_BOEHM=1 mono-boehm"}" $out/mono/"{Core,Component}Tests.exe; do
        echo "$runtime"
        # shellcheck disable=SC2086 # Each is a command and its argument.
        LD_LIBRARY_PATH="${plugins[0]}:$PWD/build/lib" timeout 600 env $runtime
    done
}

# unity_empty_libraries FOLDER lays out an empty file for each system, with the settings that a release gives its library.
unity_empty_libraries() {
    local system file
    mkdir -p "$1"
    for system in "${systems[@]:?}"; do
        case "$system" in
        windows-*) file=$1/seeway.dll ;;
        macos) file=$1/libseeway.dylib ;;
        *) file=$1/libseeway.so ;;
        esac
        touch "$file"
        unity_library "$file" "$system" "$1"
    done
}

# Each assembly sees only what its definition refers to. The two runtimes' are compiled side by side.
unity_compile_tests() {
    local package="build/unity/$unity_name" stubs=bindings/unity/tests/Engine tests=bindings/unity/tests
    local game=(-r:{Seeway,Seeway.Core,UnityEngine}.dll) manual=build/unity-tests/manual
    mkdir -p "$manual"
    awk -v to="$manual" '/^```/ { file = $0 == "```csharp" ? to "/line" NR ".cs" : ""; next } file { print > file }' docs/unity.md

    # The rules that are left out ask for properties in rows, for other names than the header's, or for what Unity's .NET lacks.
    local analyzers=("$DOTNET_ROOT"/sdk/*/Sdks/Microsoft.NET.Sdk/analyzers)
    unity_compile_core dotnet "-analyzer:${analyzers[0]}/Microsoft.CodeAnalysis."{,CSharp.}NetAnalyzers.dll \
        "-analyzerconfig:${analyzers[0]}/build/config/analysislevel_8_recommended.globalconfig" -nowarn:CA1016,CA1051,CA1510,CA1513,CA1711 &
    local other=$!
    unity_compile_core mono -define:UNITY_2022_3_OR_NEWER
    unity_compile mono UnityEngine.dll -unsafe "$stubs/UnityEngine"
    unity_compile mono UnityEditor.dll -r:UnityEngine.dll "$stubs/UnityEditor"
    unity_compile mono Physics2D.dll -r:UnityEngine.dll "$stubs/Physics2D"
    # For a project with no optional module, for a later Unity, and then the one that is run.
    local components=(-r:{Seeway.Core,UnityEngine}.dll "$package/Runtime/Components")
    unity_compile mono Bare.dll "${components[@]}"
    unity_compile mono Later.dll "-define:SEEWAY_PHYSICS_2D;UNITY_2023_1_OR_NEWER" -r:Physics2D.dll "${components[@]}"
    unity_compile mono Seeway.dll "-define:SEEWAY_LINKS;SEEWAY_LINKS_2;SEEWAY_PHYSICS_2D" -r:Physics2D.dll "${components[@]}"
    unity_compile mono Seeway.Editor.dll "${game[@]}" -r:UnityEditor.dll "$package/Editor"
    unity_compile mono OldInput.dll "${game[@]}" "$package/Samples~/Guards"
    unity_compile mono Game.dll "-define:ENABLE_INPUT_SYSTEM;SEEWAY_INPUT_SYSTEM" "${game[@]}" "$package/Samples~" "$manual"
    unity_compile mono ComponentTests.exe -target:exe "${game[@]}" -r:{Game,UnityEditor,Physics2D}.dll "$tests/Harness.cs" "$tests/Components"
    wait "$other"
}

# unity_compile_core RUNTIME ARGUMENT...
unity_compile_core() {
    unity_compile "$1" Seeway.Core.dll "${@:2}" -unsafe "build/unity/$unity_name/Runtime/Core"
    unity_compile "$1" CoreTests.exe -target:exe -r:Seeway.Core.dll bindings/unity/tests/{Harness.cs,Core}
}

# unity_compile RUNTIME ASSEMBLY ARGUMENT... compiles as Unity 2022.3 would, and stricter. A folder stands for its scripts.
unity_compile() {
    local out="build/unity-tests/$1" arguments=() argument
    if [[ $1 == mono ]]; then
        arguments=("-lib:build/tools/mono/lib/mono/4.5,$out" -r:{mscorlib,System,System.Core,System.Numerics}.dll)
    else
        arguments=("-lib:$out")
        for argument in "$DOTNET_ROOT"/packs/Microsoft.NETCore.App.Ref/*/ref/*/System*.dll; do arguments+=("-r:$argument"); done
    fi
    for argument in "${@:3}"; do
        if [[ -d $argument ]]; then arguments+=("-recurse:$argument/*.cs"); else arguments+=("$argument"); fi
    done
    mkdir -p "$out"
    DOTNET_gcServer=0 DOTNET_TieredPGO=0 dotnet "$DOTNET_ROOT"/sdk/*/Roslyn/bincore/csc.dll -nologo -noconfig -nostdlib -langversion:9 -warn:5 -warnaserror -optimize \
        -target:library "-out:$out/$2" "${arguments[@]}"
}
