#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Seeway.Core;
using static Seeway.Tests.Check;

namespace Seeway.Tests
{
    /// <summary>Holds the C# to include/seeway.h, with the C compiler as the judge of sizes, offsets and values.</summary>
    internal sealed class HeaderTests
    {
        const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic;

        static readonly string Header = Regex.Replace(File.ReadAllText("include/seeway.h"), @"/\*.*?\*/", "", RegexOptions.Singleline);
        static readonly Assembly Core = typeof(Context).Assembly;
        static readonly Type Native = Core.GetType("Seeway.Core.Native")!;

        static readonly Dictionary<string, Type> Renamed = new Dictionary<string, Type>
        {
            ["seeway_light"] = typeof(SceneLight), ["seeway_pose"] = typeof(InstancePose), ["seeway_motion"] = typeof(AgentMotion),
            ["seeway_outline"] = typeof(SceneOutline), ["seeway_ray"] = typeof(SightRay), ["seeway_hit"] = typeof(SightHit),
        };

        static readonly Dictionary<string, Type> Enums = new Dictionary<string, Type>
        {
            ["BACKEND_"] = typeof(Backend), ["AXES_"] = typeof(Axes), ["OBSERVER_"] = typeof(ObserverFlags), ["LIGHT_"] = typeof(LightKind),
            ["SAMPLE_"] = typeof(SampleOutcome), ["STATE_"] = typeof(AwarenessState), ["MEMORY_"] = typeof(MemoryFlags), ["SAMPLER_"] = typeof(Sampler),
            ["WALL_"] = typeof(WallFlags), ["AGENT_"] = typeof(AgentFlags), ["MOTION_"] = typeof(MotionFlags), ["EYE_"] = Core.GetType("Seeway.Core.RawEyeFlags")!,
            ["INSTANCE_"] = typeof(InstanceFlags), ["FADE_"] = typeof(LightFade), ["QUERY_"] = typeof(QueryFlags),
            ["LINK_"] = typeof(LinkFlags), ["CORNER_"] = typeof(CornerFlags), ["PATH_"] = typeof(PathFlags), ["OUTLINE_"] = typeof(OutlineFlags), ["RAY_"] = typeof(RayFlags),
            ["EVENT_"] = Core.GetType("Seeway.Core.RawEventKind")!, ["SOURCE_"] = Core.GetType("Seeway.Core.RawSource")!, [""] = typeof(Status),
        };

        public void TheHeaderAndTheCSharpAgree() => Took("", Differences(Header));

        public void EachKindOfChangeToTheHeaderIsNoticed()
        {
            string changed = Header
                .Replace("SEEWAY_API uint32_t seeway_abi_version(void);", "SEEWAY_API uint32_t seeway_abi_version(void);\nSEEWAY_API seeway_status seeway_new(void);")
                .Replace("uint32_t timeout_ms", "float timeout_ms")
                .Replace("float from[3], to[3];", "float to[3], from[3];")
                .Replace("float density;", "uint32_t density;")
                .Replace("} seeway_stimulus;", "uint64_t more; } seeway_stimulus;")
                .Replace("SEEWAY_LIGHT_SUN 2", "SEEWAY_LIGHT_SUN 3");
            IEnumerable<string> named = Differences(changed).Select(line => line.Split(' ')[0]).Distinct().OrderBy(name => name, StringComparer.Ordinal);
            Took("SEEWAY_LIGHT_SUN, perception_wait, seeway_link.from, seeway_link.to, seeway_new, seeway_ray.from, seeway_ray.to, seeway_smoke.density, seeway_stimulus, seeway_stimulus.more, "
                + "seeway_trip.from, seeway_trip.to, seeway_wall.from, seeway_wall.to, seeway_world_wait", named.ToList());
        }

        public void TheLibraryExportsEveryImport() => Marshal.PrelinkAll(Native);

        public void CoreKnowsOfUnityOnlyWhereItNamesTheLibrary()
        {
            foreach (string file in Directory.GetFiles("bindings/unity/package/Runtime/Core", "*.cs", SearchOption.AllDirectories))
            {
                string code = Regex.Replace(File.ReadAllText(file), @"#if UNITY_2022_3_OR_NEWER\s+//.*\s+const string Library = |///.*", "");
                True(!Regex.IsMatch(code, @"Unity(?![a-z])|UNITY"), file);
            }
        }

        static List<string> Differences(string header)
        {
            var wanted = new Dictionary<string, string>();
            var program = new List<string>();
            foreach (Match function in Regex.Matches(header, @"^SEEWAY_API ([^(]+?)(\w+)\(([^)]*)\);", RegexOptions.Multiline))
            {
                IEnumerable<string> parameters = function.Groups[3].Value.Split(',').Where(p => p != "void").Select(p => Regex.Replace(p, @"\w+$", ""));
                wanted[function.Groups[2].Value] = string.Join(",", parameters.Prepend(function.Groups[1].Value).Select(KindOfC));
            }
            foreach (Match type in Regex.Matches(header, @"typedef struct (\w+) \{(.*?)\}", RegexOptions.Singleline))
            {
                string name = type.Groups[1].Value;
                program.Add($"printf(\"{name} %zu\\n\", sizeof({name}));");
                foreach (Match line in Regex.Matches(type.Groups[2].Value, @"((?:const )?\w+ \*?)([^;]+);"))
                {
                    foreach (string field in line.Groups[2].Value.Split(',').Select(declared => Regex.Match(declared, @"\w+").Value))
                    {
                        program.Add($"printf(\"{name}.{field} %zu+%zu {KindOfC(line.Groups[1].Value)}\\n\", offsetof({name}, {field}), sizeof((({name} *)0)->{field}));");
                    }
                }
            }
            foreach (Match constant in Regex.Matches(header, @"#define (SEEWAY_(?!VERSION|API|H\b)\w+) "))
            {
                program.Add($"printf(\"{constant.Groups[1].Value} %.0f\\n\", (double){constant.Groups[1].Value});");
            }
            foreach (string[] line in RunC(header, program).Select(line => line.Split(new[] { ' ' }, 2))) wanted[line[0]] = line[1];

            return wanted.Select(entry => (entry.Key, C: entry.Value, CSharp: InCSharp(entry.Key)))
                .Where(entry => entry.C != entry.CSharp).Select(entry => $"{entry.Key} is {entry.C} in C and {entry.CSharp ?? "missing"} in C#")
                .Concat(Imports.Where(import => !wanted.ContainsKey(import.Name)).Select(import => $"{import.Name} is not in the header")).ToList();
        }

        static IEnumerable<MethodInfo> Imports => Native.GetMethods(Any | BindingFlags.Static).Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl));

        static string? InCSharp(string name)
        {
            if (name.StartsWith("SEEWAY_"))
            {
                KeyValuePair<string, Type> family = Enums.First(entry => name.StartsWith("SEEWAY_" + entry.Key));
                string member = Pascal(name.Substring(7 + family.Key.Length));
                FieldInfo? constant = family.Value.GetField(member) ?? typeof(Limits).GetField(member) ?? Native.GetField(member, Any | BindingFlags.Static);
                return constant == null ? null : decimal.ToInt64(Convert.ToDecimal(constant.GetRawConstantValue())).ToString();
            }
            if (Imports.FirstOrDefault(import => import.Name == name) is MethodInfo function)
            {
                return string.Join(",", function.GetParameters().Select(p => p.ParameterType).Prepend(function.ReturnType).Select(KindOf));
            }
            string[] path = name.Split('.');
            if (StructOf(path[0]) is not Type type) return null;
            if (path.Length == 1) return Marshal.SizeOf(type).ToString();
            if (type.GetField(Pascal(path[1]), Any | BindingFlags.Instance) is not FieldInfo field) return null;
            int size = field.FieldType.IsPointer ? IntPtr.Size : field.FieldType.IsEnum ? Marshal.SizeOf(field.FieldType.GetEnumUnderlyingType()) : Marshal.SizeOf(field.FieldType);
            return $"{Marshal.OffsetOf(type, field.Name)}+{size} {KindOf(field.FieldType)}";
        }

        /// <summary>The one that the library sees, where the public one has spans.</summary>
        static Type? StructOf(string name) => Renamed.TryGetValue(name, out Type? type) ? type
            : Core.GetType("Seeway.Core.Raw" + Pascal(name.Substring(7))) ?? Core.GetType("Seeway.Core." + Pascal(name.Substring(7)));

        /// <summary>A bool, string, array, reference or delegate has no kind in common with C, so IL2CPP has nothing to marshal or call back.</summary>
        static string KindOf(Type type) =>
            type.IsPointer ? KindOf(type.GetElementType()!) + "*"
            : type == typeof(Status) ? "Int32"
            : type.IsEnum ? "U" + type.GetEnumUnderlyingType().Name
            : type == typeof(Vector3) || type == typeof(Affine) ? "Single"
            : type.Name.EndsWith("FixedBuffer") ? KindOf(type.GetFields()[0].FieldType)
            : type.Name;

        static string KindOfC(string declared) => Regex.Match(declared, @"\b(?!const\b)\w+").Value switch
        {
            "void" => "Void",
            "char" or "uint8_t" => "Byte",
            "float" => "Single",
            "double" => "Double",
            "uint32_t" => "UInt32",
            "seeway_status" => "Int32",
            string name when name == "uint64_t" || Header.Contains($"typedef uint64_t {name};") => "UInt64",
            string name => name.StartsWith("seeway_") ? StructOf(name)?.Name ?? name : name,
        } + (declared.Contains("*") ? "*" : "");

        static string Pascal(string name) => string.Concat(name.Split('_').Select(word => char.ToUpperInvariant(word[0]) + word.Substring(1).ToLowerInvariant()));

        static string[] RunC(string header, List<string> statements)
        {
            string file = Path.Combine(Path.GetDirectoryName(Core.Location)!, "layout");
            File.WriteAllText(file + ".c", $"#include <stddef.h>\n#include <stdio.h>\n{header}\nint main(void) {{\n{string.Join("\n", statements)}\n}}\n");
            Run("gcc", $"-o \"{file}\" \"{file}.c\"");
            return Run(file, "").TrimEnd().Split('\n');
        }

        static string Run(string program, string arguments)
        {
            using Process process = Process.Start(new ProcessStartInfo(program, arguments) { RedirectStandardOutput = true, UseShellExecute = false })!;
            string output = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            Equal(0, process.ExitCode);
            return output;
        }
    }
}
