#nullable enable
using UnityEditor;
using UnityEditor.Build;
using UnityEngine;
using static Seeway.Tests.Check;

namespace Seeway.Tests
{
    /// <summary>Builds of a player with the libraries of a release.</summary>
    internal sealed class PlatformTests : Stage
    {
        public PlatformTests()
        {
            (PlayerSettings.Android.targetArchitectures, PlayerSettings.Android.minSdkVersion) = (AndroidArchitecture.ARM64, AndroidSdkVersions.AndroidApiLevel29);
            EditorUserBuildSettings.activeScriptCompilationDefines = new[] { "UNITY_EDITOR" };
        }

        public void ABuildWithALibraryIsQuiet()
        {
            foreach (string architecture in new[] { "", "x64", "ARM64" }) Build(BuildTarget.StandaloneLinux64, architecture);
            foreach (string architecture in new[] { "x64", "ARM64", "x64ARM64" }) Build(BuildTarget.StandaloneOSX, architecture);
            Build(BuildTarget.StandaloneWindows64, "x64");
            Build(BuildTarget.Android);
            Took("", Engine.Console);
        }

        public void ABuildWithNoLibraryFailsAndSaysWhatToDo()
        {
            Throws<BuildFailedException>(() => Build(BuildTarget.WebGL), "no library for WebGL");
            Throws<BuildFailedException>(() => Build(BuildTarget.iOS), "add SEEWAY_ALLOW_NO_LIBRARY");
            Throws<BuildFailedException>(() => Build(BuildTarget.StandaloneWindows64, "arm64"), "StandaloneWindows64 on ARM64");
            PlayerSettings.Android.minSdkVersion = AndroidSdkVersions.AndroidApiLevel28;
            Throws<BuildFailedException>(() => Build(BuildTarget.Android), "Minimum API Level to 29");
            PlayerSettings.Android.targetArchitectures |= AndroidArchitecture.ARMv7;
            Throws<BuildFailedException>(() => Build(BuildTarget.Android), "tick only ARM64");
        }

        public void AProjectMayAskForItAllTheSame()
        {
            EditorUserBuildSettings.activeScriptCompilationDefines = new[] { "UNITY_EDITOR", "SEEWAY_ALLOW_NO_LIBRARY" };
            Build(BuildTarget.WebGL);
            Logged("Warning", "no library for WebGL");
        }

        static void Build(BuildTarget platform, string architecture = "")
        {
            EditorUserBuildSettings.Architecture = architecture;
            Pipeline.StartBuild(EditorAssembly, platform);
        }
    }
}
