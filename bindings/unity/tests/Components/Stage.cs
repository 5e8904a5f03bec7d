#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Seeway.Core;
using UnityEditor;
using UnityEngine;
using static Seeway.Tests.Check;

namespace Seeway.Tests
{
    /// <summary>A scene in the stand-in engine. A test fails if it leaves a line in the console unread, or anything unfreed once the scene is gone.</summary>
    internal abstract class Stage : IDisposable
    {
        protected static readonly Assembly EditorAssembly = Assembly.Load("Seeway.Editor");

        static Stage()
        {
            foreach (MethodInfo method in EditorAssembly.GetTypes().SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.NonPublic)))
            {
                if (method.IsDefined(typeof(InitializeOnLoadMethodAttribute))) method.Invoke(null, null);
            }
        }

        public void Dispose()
        {
            ulong[] contexts = OpenContexts();
            Engine.UnloadScene();
            bool leaked = contexts.Any(IsOpen);
            EditorApplication.Announce(PlayModeStateChange.EnteredEditMode);
            int unfreed = Engine.Unfreed;
            Engine.Unfreed = 0;
            Took("", Engine.Console);
            Equal((false, 0), (leaked, unfreed));
        }

        protected static Vector3 V(float x, float y, float z) => new Vector3(x, y, z);

        protected static GameObject Empty(string name, Vector3 at = default, Component? parent = null) => Put(new GameObject(name), at, parent);

        protected static T Make<T>(Vector3 at = default, Component? parent = null) where T : Component => Empty(typeof(T).Name, at, parent).AddComponent<T>();

        protected static Transform Box(Vector3 center, Vector3 size, Component? parent = null)
        {
            Transform box = Put(GameObject.CreatePrimitive(PrimitiveType.Cube), center, parent).transform;
            box.localScale = size;
            return box;
        }

        protected static SeewayWorld NewWorld(Backend backend = Backend.Cpu)
        {
            SeewayWorld world = Make<SeewayWorld>();
            world.Backend = backend;
            return world;
        }

        /// <summary>A thin square of side 2, facing the origin's eye.</summary>
        protected static SeewayTarget Board(Vector3 center, Component? parent = null) => Box(center, V(2, 2, 0.01f), parent).gameObject.AddComponent<SeewayTarget>();

        /// <summary>Every batch is answered in the next frame, however slow the machine. The last is left running.</summary>
        protected static void Frames(int count = 2, float dt = Dt)
        {
            for (int i = 0; i < count; i++)
            {
                foreach (MonoBehaviour script in Engine.Scripts) True(script is not SeewayWorld world || world.Wait(Patience));
                Engine.Frame(dt);
            }
        }

        /// <summary>No batch is answered in these frames, however fast the machine.</summary>
        protected static void LateFrames(int count = 1, float dt = Dt)
        {
            List<SeewayWorld> worlds = Engine.Scripts.OfType<SeewayWorld>().ToList();
            worlds.ForEach(world => world.Latency = Limits.MaxLatency);
            for (int i = 0; i < count; i++) Engine.Frame(dt);
            worlds.ForEach(world => world.Latency = 0);
        }

        protected static void Logged(params string[] phrases)
        {
            string[] lines = Engine.Console.ToArray();
            Engine.Console.Clear();
            True(lines.Length == 1 && phrases.All(lines[0].Contains), $"expected one line with {string.Join(" and ", phrases)}, got [{string.Join("; ", lines)}]");
        }

        protected static List<string> Shown(Action draw)
        {
            GUILayout.Shown.Clear();
            draw();
            return GUILayout.Shown.ToList();
        }

        static GameObject Put(GameObject made, Vector3 at, Component? parent)
        {
            if (parent != null) made.transform.SetParent(parent.transform, false);
            made.transform.localPosition = at;
            return made;
        }
    }
}
