using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor.Build;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum StaticEditorFlags { BatchingStatic = 4 }

    public sealed class GameObjectUtility
    {
        public static bool AreStaticEditorFlagsSet(GameObject go, StaticEditorFlags flags) => go.isStatic;
    }

    public sealed class MeshUtility
    {
        public static Mesh.MeshDataArray AcquireReadOnlyMeshData(Mesh mesh)
        {
            Engine.Unfreed += Engine.IsEditing ? 1 : throw new InvalidOperationException("there is no editor in a player");
            return new Mesh.MeshDataArray { Of = mesh };
        }
    }

    public sealed class AssetDatabase
    {
        public static string GetAssetPath(Object assetObject) => assetObject.name.Length > 0 ? "Assets/" + assetObject.name : "";
    }

    public class AssetPostprocessor
    {
        public string assetPath => "Assets/Imported.prefab";
        public AssetImporters.AssetImportContext context { get; } = new AssetImporters.AssetImportContext();

        public virtual uint GetVersion() => 0;
    }

    /// <summary>Stands in for what the editor does to scenes and prefabs before a player gets them.</summary>
    internal static class Pipeline
    {
        const BindingFlags Members = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        /// <summary>Static batching is a step of order 0, as in Unity.</summary>
        public static void BuildScene(Assembly scripts) => Editing(() =>
        {
            var scene = new Scene { Roots = Engine.Objects.Where(found => found.transform.parent is null).ToArray() };
            ILookup<bool, IProcessSceneWithReport> steps = All<IProcessSceneWithReport>(scripts).ToLookup(step => step.callbackOrder < 0);
            foreach (IProcessSceneWithReport step in steps[true]) step.OnProcessScene(scene, null);
            BatchStatics();
            foreach (IProcessSceneWithReport step in steps[false]) step.OnProcessScene(scene, null);
            Save(scene.Roots, _ => true);
        });

        /// <summary>Returns the paths that the import depends on.</summary>
        public static List<string> ImportPrefab(Assembly scripts, GameObject root)
        {
            AssetPostprocessor step = All<AssetPostprocessor>(scripts).Single();
            Editing(() => step.GetType().GetMethod("OnPostprocessPrefab", Members).Invoke(step, new object[] { root }));
            Save(new[] { root }, step.context.Added.Contains);
            return step.context.Dependencies;
        }

        public static void StartBuild(Assembly scripts, BuildTarget platform)
        {
            var report = new Build.Reporting.BuildReport { summary = new Build.Reporting.BuildSummary { platform = platform } };
            foreach (IPreprocessBuildWithReport step in All<IPreprocessBuildWithReport>(scripts)) step.OnPreprocessBuild(report);
        }

        static IEnumerable<T> All<T>(Assembly scripts) => scripts.GetTypes().Where(typeof(T).IsAssignableFrom).Select(type => (T)Activator.CreateInstance(type));

        static void Editing(Action work)
        {
            Engine.IsEditing = true;
            work();
            Engine.IsEditing = false;
        }

        /// <summary>They get one mesh in world space, which cannot be read.</summary>
        static void BatchStatics()
        {
            var batch = new Mesh("Combined Mesh", Array.Empty<Vector3>()) { isReadable = false };
            batch.Submeshes.Clear();
            foreach (MeshRenderer renderer in Engine.Objects.Where(found => found.isStatic).Select(found => found.GetComponent<MeshRenderer>()).Where(found => found != null))
            {
                MeshFilter filter = renderer.GetComponent<MeshFilter>();
                (renderer.isPartOfStaticBatch, renderer.subMeshStartIndex) = (true, batch.subMeshCount);
                batch.Submeshes.AddRange(filter.sharedMesh.Submeshes.Select(submesh => (submesh.Topology, submesh.Indices.Select(i => i + batch.Points.Length).ToArray())));
                batch.Points = batch.Points.Concat(filter.sharedMesh.Points.Select(renderer.transform.localToWorldMatrix.MultiplyPoint3x4)).ToArray();
                filter.sharedMesh = batch;
            }
        }

        /// <summary>Each script's ScriptableObjects are made anew from what Unity serializes, or are lost if they are in no asset.</summary>
        static void Save(GameObject[] roots, Predicate<Object> isKept)
        {
            var twins = new Dictionary<Object, object>();
            foreach (MonoBehaviour script in roots.SelectMany(root => root.ScriptsBelow()))
            {
                foreach (FieldInfo field in script.GetType().GetFields(Members))
                {
                    if (field.GetValue(script) is not ScriptableObject own) continue;
                    if (!twins.ContainsKey(own)) twins[own] = isKept(own) ? Twin(own) : null;
                    field.SetValue(script, IsSerialized(field) ? twins[own] : null);
                }
            }
        }

        static bool IsSerialized(FieldInfo field) => !field.IsInitOnly && !field.IsNotSerialized && (field.IsPublic || field.IsDefined(typeof(SerializeField)));

        static object Twin(object whole)
        {
            object twin = Activator.CreateInstance(whole.GetType(), nonPublic: true);
            foreach (FieldInfo field in whole.GetType().GetFields(Members).Where(IsSerialized)) field.SetValue(twin, Stored(field.GetValue(whole)));
            return twin;
        }

        static object Stored(object value)
        {
            if (value is null or Object or ValueType) return value;
            if (value is Array array) return array.Clone();
            if (value is not IList list) return value.GetType().IsSerializable && value is not IEnumerable ? Twin(value) : null;
            var twin = (IList)Activator.CreateInstance(value.GetType());
            foreach (object item in list) twin.Add(Stored(item));
            return twin;
        }
    }
}

namespace UnityEditor.AssetImporters
{
    public class AssetImportContext
    {
        internal readonly List<string> Dependencies = new List<string>();
        internal readonly List<Object> Added = new List<Object>();

        public void DependsOnArtifact(string path) => Dependencies.Add(path.Length > 0 ? path : throw new ArgumentNullException(nameof(path)));
        public void AddObjectToAsset(string identifier, Object obj) => Added.Add(obj);
    }
}

namespace UnityEditor.Build
{
    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message) { }
    }

    public interface IOrderedCallback
    {
        int callbackOrder { get; }
    }

    public interface IProcessSceneWithReport : IOrderedCallback
    {
        void OnProcessScene(Scene scene, Reporting.BuildReport report);
    }

    public interface IPreprocessBuildWithReport : IOrderedCallback
    {
        void OnPreprocessBuild(Reporting.BuildReport report);
    }
}

namespace UnityEditor.Build.Reporting
{
    public struct BuildSummary
    {
        public BuildTarget platform { get; internal set; }
    }

    public sealed class BuildReport
    {
        public BuildSummary summary { get; internal set; }
    }
}
