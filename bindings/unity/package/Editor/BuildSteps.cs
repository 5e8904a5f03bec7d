#nullable enable
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Seeway
{
    /// <summary>Bakes each scene as it is built or played.</summary>
    internal sealed class BuildSteps : IProcessSceneWithReport
    {
        // Unity merges static batches at 0, which takes each renderer's own mesh from it.
        public int callbackOrder => -1;

        public void OnProcessScene(Scene scene, BuildReport report) => Baker.Bake(scene.GetRootGameObjects(), isScene: true);
    }

    /// <summary>Bakes each prefab as it is imported, for the characters and props that a game spawns.</summary>
    internal sealed class PrefabSteps : AssetPostprocessor
    {
        // Raise it when what is baked changes, and Unity imports prefabs again.
        public override uint GetVersion() => 1;

        void OnPostprocessPrefab(GameObject root)
        {
            Baker baker = Baker.Bake(new[] { root }, isScene: false);
            foreach (UnityEngine.Object input in baker.Inputs)
            {
                string path = input == null ? "" : AssetDatabase.GetAssetPath(input);
                if (path.Length > 0 && path != assetPath) context.DependsOnArtifact(path);
            }
            if (baker.Result is not BakedGeometry baked) return;
            baked.hideFlags = HideFlags.HideInHierarchy;
            context.AddObjectToAsset("Seeway geometry", baked);
        }
    }
}
