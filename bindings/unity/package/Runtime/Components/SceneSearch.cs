#nullable enable
using System;
using UnityEngine;

namespace Seeway
{
    /// <summary>Finds the components that Unity does not announce.</summary>
    internal static class SceneSearch
    {
        /// <summary>Seconds between two searches for one kind.</summary>
        public const float Gap = 1;

        /// <summary>It allocates only where there are some.</summary>
        public static T[] All<T>() where T : Component => UnityEngine.Object.FindAnyObjectByType<T>(FindObjectsInactive.Include) == null
            ? Array.Empty<T>()
            : UnityEngine.Object.FindObjectsByType<T>(FindObjectsInactive.Include, FindObjectsSortMode.InstanceID);
    }
}
