#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using static Seeway.Tests.Check;

namespace Seeway.Tests
{
    /// <summary>What ./build.sh unity made.</summary>
    internal sealed class PackageTests
    {
        const string Package = "build/unity/com.seeway.plugin/";

        static readonly string Version = Regex.Match(File.ReadAllText("include/seeway.h"), "SEEWAY_VERSION \"(.+)\"").Groups[1].Value;

        readonly string[] paths = Directory.GetFileSystemEntries(Package, "*", SearchOption.AllDirectories).Select(path => path.Substring(Package.Length)).ToArray();

        /// <summary>Users' scenes hold these. Lines may be added to the file, and none may change.</summary>
        public void GuidsFieldsAndEnumsAreThoseThatScenesWereSavedWith()
        {
            var now = new List<string>();
            foreach (Type type in EditorTests.Components)
            {
                now.Add($"{type.FullName} {GuidOf($"Runtime/Components/{type.Name}.cs")}");
                now.AddRange(type.GetFields().Select(field => $"{type.Name}.{field.Name} {Describe(field.FieldType)}"));
            }
            now.AddRange(paths.Where(path => path.EndsWith(".asmdef") && !path.StartsWith("Samples")).OrderBy(path => path, StringComparer.Ordinal).Select(path => $"{path} {GuidOf(path)}"));
            string[] pinned = File.ReadAllLines("bindings/unity/tests/serialized.txt");
            True(!pinned.Except(now).Any(), $"saved scenes would lose:\n{string.Join("\n", pinned.Except(now))}");
            True(!now.Except(pinned).Any(), $"add to serialized.txt:\n{string.Join("\n", now.Except(pinned))}");

            static string Describe(Type type) =>
                type.IsEnum ? string.Join(",", type.GetFields(BindingFlags.Public | BindingFlags.Static).Select(value => $"{value.Name}={value.GetRawConstantValue()}"))
                : string.Join(" of ", type.GenericTypeArguments.Prepend(type).Select(part => part.Name.Split('`')[0]));
        }

        public void EverythingThatUnityImportsHasAGuidOfItsOwn()
        {
            string[] assets = paths.Where(path => !path.EndsWith(".meta") && !path.EndsWith("~") && !path.StartsWith("Documentation~")).ToArray();
            Equal(assets.Length, assets.Select(GuidOf).Where(guid => guid.Length == 32).Distinct().Count());
            Equal(assets.Length, paths.Count(path => path.EndsWith(".meta")));
        }

        public void TheManifestHasTheHeadersVersionAndRealSamples()
        {
            string manifest = File.ReadAllText(Package + "package.json");
            True(manifest.Contains($"\"version\": \"{Version}\"") && Version.Length > 0);
            Equal(3, Regex.Matches(manifest, "\"path\": \"(.+)\"").Count(sample => Directory.Exists(Package + sample.Groups[1].Value)));
        }

        public void TheTarballIsThePackage()
        {
            using Process tar = Process.Start(new ProcessStartInfo("tar", $"-tzf {Package.TrimEnd('/')}-{Version}.tgz") { RedirectStandardOutput = true, UseShellExecute = false });
            IEnumerable<string> listed = tar.StandardOutput.ReadToEnd().TrimEnd().Split('\n').Select(path => path.TrimEnd('/'));
            True(listed.ToHashSet().SetEquals(paths.Select(path => "package/" + path).Append("package")));
        }

        public void TheLibraryIsEnabledForThePlayerAndOnX64ForTheEditor()
        {
            string library = paths.Single(path => path.EndsWith("/libseeway_native.so")), meta = File.ReadAllText($"{Package}{library}.meta");
            True(Regex.IsMatch(meta, @"Standalone: Linux64\s+second:\s+enabled: 1") && Regex.IsMatch(meta, @"Any:\s+second:\s+enabled: 0"));
            Equal(library.Contains("x86_64"), Regex.IsMatch(meta, @"Editor: Editor\s+second:\s+enabled: 1\s+settings:\s+CPU: x86_64[^-]*OS: Linux"));
        }

        /// <summary>IL2CPP makes no code at run time, and its linker strips what only reflection reaches.</summary>
        public void NothingNeedsReflectionOrACallbackFromTheLibrary()
        {
            foreach (string path in paths.Where(path => path.StartsWith("Runtime") && path.EndsWith(".cs")))
            {
                Match found = Regex.Match(File.ReadAllText(Package + path), @"System\.Reflection|Activator|\bdynamic\b|Expressions|FunctionPointer|delegate\*|MakeGeneric");
                True(!found.Success, $"{path}: {found.Value}");
            }
        }

        static string GuidOf(string path) => Regex.Match(File.ReadAllText($"{Package}{path}.meta"), @"^fileFormatVersion: 2\nguid: ([0-9a-f]+)\n").Groups[1].Value;
    }
}
