using System;
using UnityEngine;

[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("ComponentTests")]

namespace UnityEditor
{
    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }

    public enum MessageType { Info = 1, Warning = 2 }

    [AttributeUsage(AttributeTargets.Method)]
    public class InitializeOnLoadMethodAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Class)]
    public class CustomEditor : Attribute
    {
        public CustomEditor(Type inspectedType, bool editorForChildClasses) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CanEditMultipleObjects : Attribute { }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void Announce() => beforeAssemblyReload?.Invoke();
    }

    public sealed class EditorApplication
    {
        public static event Action<PlayModeStateChange> playModeStateChanged;

        public static double timeSinceStartup => Time.time;

        internal static void Announce(PlayModeStateChange change) => playModeStateChanged?.Invoke(change);
    }

    public class Editor : ScriptableObject
    {
        public UnityEngine.Object target { get; internal set; }

        public virtual void OnInspectorGUI() { }
        public bool DrawDefaultInspector() => false;
    }

    public sealed class EditorGUILayout
    {
        public static void HelpBox(string message, MessageType type) => GUILayout.Label($"{type}: {message}");
    }
}
