using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("ComponentTests")]
[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("UnityEditor")]
[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Physics2D")]

namespace UnityEngine
{
    /// <summary>Stands in for Unity's player loop. All that Unity does not have is internal, so the package cannot come to depend on it.</summary>
    internal static class Engine
    {
        const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        public static readonly List<GameObject> Objects = new List<GameObject>();
        public static readonly List<MonoBehaviour> Scripts = new List<MonoBehaviour>();
        public static readonly List<Object> Doomed = new List<Object>();
        public static readonly List<string> Console = new List<string>();
        public static readonly List<AI.NavMeshAgent> Navigators = new List<AI.NavMeshAgent>();
        public static readonly List<AI.NavMeshObstacle> Obstacles = new List<AI.NavMeshObstacle>();

        /// <summary>What Unity's 2D physics does between two frames.</summary>
        public static readonly List<Action> PhysicsSteps = new List<Action>();

        static readonly List<MonoBehaviour> Turn = new List<MonoBehaviour>();

        /// <summary>Native arrays and scratch meshes that have not been freed.</summary>
        public static int Unfreed;

        /// <summary>While the editor builds a scene or imports a prefab. At other times, this stands for a built player.</summary>
        public static bool IsEditing;

        public static void Add(MonoBehaviour script)
        {
            script.Order = script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.Order ?? 0;
            (script.Update, script.LateUpdate) = (Find(script, "Update"), Find(script, "LateUpdate"));
            Scripts.Insert(Scripts.FindLastIndex(other => other.Order <= script.Order) + 1, script);
            script.Refresh();
        }

        public static void Frame(float dt)
        {
            (Time.deltaTime, Time.time, Time.frameCount) = (dt, Time.time + dt, Time.frameCount + 1);
            foreach (Action step in PhysicsSteps) step();
            Run(static script =>
            {
                if (!script.Started) Send(script, "Start");
                script.Started = true;
            });
            Run(static script => Call(script.Started ? script.Update : null));
            foreach (AI.NavMeshObstacle obstacle in Obstacles) obstacle.Carve(dt);
            foreach (AI.NavMeshAgent navigator in Navigators) navigator.Walk(dt);
            Run(static script => Call(script.Started ? script.LateUpdate : null));
            DestroyDoomed();
        }

        public static void Send(MonoBehaviour script, string message) => Call(script.Destroyed ? null : Find(script, message));

        public static void SendAll(string message) => Scripts.ToList().ForEach(script => Send(script, message));

        public static void UnloadScene()
        {
            while (Objects.Find(found => found.transform.parent is null) is GameObject root) Object.DestroyImmediate(root);
            DestroyDoomed();
            PhysicsSteps.Clear();
            Navigators.Clear();
            Obstacles.Clear();
            (Rendering.GraphicsSettings.currentRenderPipeline, InputSystem.Keyboard.current) = (null, null);
            AI.NavMesh.Loaded = default;
            Array.Clear(AI.NavMesh.Costs, 0, AI.NavMesh.Costs.Length);
        }

        /// <summary>As when scripts are compiled in play: each gets OnDisable, is made anew from the fields that Unity serializes, and gets OnEnable.</summary>
        public static void ReloadScripts()
        {
            List<MonoBehaviour> running = Scripts.FindAll(script => script.Running);
            running.ForEach(script => Send(script, "OnDisable"));
            foreach (MonoBehaviour script in Scripts)
            {
                var saved = Fields(script.GetType()).Concat(Fields(typeof(MonoBehaviour), ofUnity: true)).ToDictionary(field => field, field => field.GetValue(script));
                foreach (FieldInfo field in Fields(script.GetType())) field.SetValue(script, null);
                script.GetType().GetConstructor(Type.EmptyTypes).Invoke(script, null);
                foreach (FieldInfo field in saved.Keys.Where(field => IsUnitys(field.DeclaringType) || Survives(field))) field.SetValue(script, saved[field]);
            }
            running.ForEach(script => Send(script, "OnEnable"));
        }

        /// <summary>A reload keeps private fields too.</summary>
        static bool Survives(FieldInfo field) => !field.IsInitOnly && !field.IsNotSerialized && IsSerializable(field.FieldType);

        static bool IsSerializable(Type type) => type.IsPrimitive || type.IsEnum || type == typeof(string) || IsUnitys(type) ||
            typeof(Object).IsAssignableFrom(type) || (type.IsArray && IsSerializable(type.GetElementType()));

        static bool IsUnitys(Type type) => type.Assembly == typeof(Engine).Assembly;

        static IEnumerable<FieldInfo> Fields(Type type, bool ofUnity = false) =>
            type == null || IsUnitys(type) != ofUnity ? Enumerable.Empty<FieldInfo>() : type.GetFields(Declared).Concat(Fields(type.BaseType, ofUnity));

        static Action Find(MonoBehaviour script, string message)
        {
            for (Type type = script.GetType(); !IsUnitys(type); type = type.BaseType)
            {
                if (type.GetMethod(message, Declared) is MethodInfo method) return (Action)method.CreateDelegate(typeof(Action), script);
            }
            return null;
        }

        static void Run(Action<MonoBehaviour> act)
        {
            Turn.Clear();
            foreach (MonoBehaviour script in Scripts) Turn.Add(script);
            foreach (MonoBehaviour script in Turn)
            {
                if (script.Running) act(script);
            }
        }

        static void Call(Action message)
        {
            try
            {
                message?.Invoke();
            }
            catch (Exception failure)
            {
                Debug.LogException(failure, null);
            }
        }

        static void DestroyDoomed()
        {
            for (int i = 0; i < Doomed.Count; i++) Object.DestroyImmediate(Doomed[i]);
            Doomed.Clear();
        }
    }

    public class Time
    {
        public static float deltaTime { get; internal set; }
        public static float time { get; internal set; }
        public static int frameCount { get; internal set; }
    }

    public class Debug
    {
        public static void LogWarning(object message, Object context) => Engine.Console.Add($"Warning: {message}");
        public static void LogError(object message, Object context) => Engine.Console.Add($"Error: {message}");
        public static void LogException(Exception exception, Object context) => Engine.Console.Add($"Exception: {exception}");
        public static void DrawLine(Vector3 start, Vector3 end, Color color) => Gizmos.Lines?.Add((start, end));
    }
}
