#nullable enable
using System;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;

namespace Seeway
{
    /// <summary>Stops a build that could run where Seeway has no library.</summary>
    internal sealed class LibraryCheck : IPreprocessBuildWithReport
    {
        const string Waiver = "SEEWAY_ALLOW_NO_LIBRARY";

        public int callbackOrder => -1;

        public void OnPreprocessBuild(BuildReport report)
        {
            if (Lack(report.summary.platform) is not string lack) return;
            string message = $"Seeway has no library for {lack}. Without one, eyes see nothing, and agents go straight on and avoid nothing.";
            if (!EditorUserBuildSettings.activeScriptCompilationDefines.Contains(Waiver))
            {
                throw new BuildFailedException($"{message} To build all the same, add {Waiver} to the Scripting Define Symbols.");
            }
            Debug.LogWarning(message, null);
        }

        /// <summary>The system that has no library, with the setting that would leave it out, or null.</summary>
        static string? Lack(BuildTarget platform)
        {
            string[] processors = PluginImporter.GetImporters(platform).Where(plugin => plugin.assetPath.Contains("seeway_native"))
                .Select(plugin => plugin.GetPlatformData(platform, "CPU")).ToArray();
            if (processors.Length == 0) return platform.ToString();
            if (platform == BuildTarget.Android)
            {
                if (PlayerSettings.Android.targetArchitectures != AndroidArchitecture.ARM64)
                {
                    return "Android on any processor but ARM64 (in the Player settings, choose IL2CPP, and tick only ARM64 under Target Architectures)";
                }
                bool isOld = PlayerSettings.Android.minSdkVersion < AndroidSdkVersions.AndroidApiLevel29;
                return isOld ? "Android 9 and earlier (in the Player settings, set Minimum API Level to 29 or more)" : null;
            }
            string architecture = EditorUserBuildSettings.GetPlatformSettings(BuildPipeline.GetBuildTargetName(platform), "Architecture");
            string wanted = string.Equals(architecture, "ARM64", StringComparison.OrdinalIgnoreCase) ? "ARM64" : "x86_64";
            return processors.Contains(wanted) || processors.Contains("AnyCPU") ? null : $"{platform} on {wanted}";
        }
    }
}
