using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace UnityEditor
{
    public enum BuildTarget { StandaloneOSX = 2, iOS = 9, Android = 13, StandaloneWindows64 = 19, WebGL = 20, StandaloneLinux64 = 24 }

    [Flags]
    public enum AndroidArchitecture : uint { ARMv7 = 1, ARM64 = 2 }

    public enum AndroidSdkVersions { AndroidApiLevel28 = 28, AndroidApiLevel29 = 29 }

    public class BuildPipeline
    {
        public static string GetBuildTargetName(BuildTarget targetPlatform) => targetPlatform switch
        {
            BuildTarget.StandaloneOSX => "OSXUniversal",
            BuildTarget.StandaloneWindows64 => "Win64",
            BuildTarget.StandaloneLinux64 => "Linux64",
            _ => targetPlatform.ToString(),
        };
    }

    public class EditorUserBuildSettings
    {
        internal static string Architecture = "";

        public static string[] activeScriptCompilationDefines { get; internal set; } = Array.Empty<string>();

        public static string GetPlatformSettings(string platformName, string name) => name == "Architecture" ? Architecture : "";
    }

    public sealed class PlayerSettings
    {
        public class Android
        {
            public static AndroidArchitecture targetArchitectures { get; set; }
            public static AndroidSdkVersions minSdkVersion { get; set; }
        }
    }

    /// <summary>It reads the .meta files of a release's libraries, which ./build.sh test unity makes for empty files.</summary>
    public sealed class PluginImporter
    {
        public string assetPath { get; private set; }

        public static PluginImporter[] GetImporters(BuildTarget platform) =>
            Directory.GetFiles("build/unity-tests/release", "*_native.*.meta", SearchOption.AllDirectories)
                .Select(meta => new PluginImporter { assetPath = Path.ChangeExtension(meta, null) }).Where(plugin => plugin.Settings(platform).Success).ToArray();

        public string GetPlatformData(BuildTarget platform, string key) => Regex.Match(Settings(platform).Value, $@"\b{key}: (\S+)").Groups[1].Value;

        Match Settings(BuildTarget platform) =>
            Regex.Match(File.ReadAllText(assetPath + ".meta"), $@": {BuildPipeline.GetBuildTargetName(platform)}\s+second:\s+enabled: 1\s+settings:[^-]*");
    }
}
