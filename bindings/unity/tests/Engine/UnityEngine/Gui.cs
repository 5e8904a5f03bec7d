using System.Collections.Generic;

namespace UnityEngine
{
    public enum EventType { KeyDown = 4, KeyUp = 5, Layout = 8 }

    public enum KeyCode { A = 97, C = 99, D = 100, S = 115, W = 119 }

    public sealed class Event
    {
        public static Event current { get; set; } = new Event();
        public EventType type { get; set; } = EventType.Layout;
        public KeyCode keyCode { get; set; }
    }

    public sealed class GUILayoutOption { }

    public class GUILayout
    {
        internal static readonly List<string> Shown = new List<string>();

        public static void Label(string text, params GUILayoutOption[] options) => Shown.Add(text);
    }

    public class ScriptableObject : Object { }
}
