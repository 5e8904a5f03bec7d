#nullable enable
using UnityEditor;

namespace Seeway
{
    /// <summary>The editor never unloads the library, so a context that outlived its scripts would hold its memory until the editor quits.</summary>
    internal static class Shutdown
    {
        [InitializeOnLoadMethod]
        static void Watch()
        {
            AssemblyReloadEvents.beforeAssemblyReload += SeewayWorld.StopAll;
            // By then every OnDisable and OnDestroy has run, with domain reload on or off.
            EditorApplication.playModeStateChanged += change =>
            {
                if (change == PlayModeStateChange.EnteredEditMode) SeewayWorld.StopAll();
            };
        }
    }
}
