using System.Collections.Generic;

namespace UnityEngine
{
    public enum EventType { Layout = 8 }

    public enum KeyCode { A = 97, C = 99, D = 100, S = 115, W = 119 }

    public sealed class Event
    {
        public static Event current { get; set; } = new Event();
        public EventType type { get; set; } = EventType.Layout;
    }

    public sealed class GUILayoutOption { }

    public class GUILayout
    {
        internal static readonly List<string> Shown = new List<string>();

        public static void Label(string text, params GUILayoutOption[] options) => Shown.Add(text);
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => (T)System.Activator.CreateInstance(typeof(T), nonPublic: true);
    }

    /// <summary>The project has the Input System, under which OnGUI gets no keys either.</summary>
    public class Input
    {
        public static bool GetKey(KeyCode key) => throw new System.InvalidOperationException("the project has switched to the Input System");
    }
}

namespace UnityEngine.InputSystem
{
    public enum Key { A = 15, C = 17, D = 18, S = 33, W = 37 }

    public class KeyControl
    {
        public bool isPressed { get; internal set; }
    }

    public class Keyboard
    {
        readonly Dictionary<Key, KeyControl> keys = new Dictionary<Key, KeyControl>();

        public static Keyboard current { get; internal set; }

        public KeyControl this[Key key] => keys.TryGetValue(key, out KeyControl control) ? control : keys[key] = new KeyControl();
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        internal GameObject[] Roots;

        public string name { get; set; }

        public GameObject[] GetRootGameObjects() => Roots;
    }
}
