#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using static Seeway.Tests.Check;

namespace Seeway.Tests
{
    /// <summary>What the inspector and the scene view show.</summary>
    internal sealed class EditorTests : Stage
    {
        public static readonly Type[] Components = typeof(SeewayWorld).Assembly.GetTypes()
            .Where(type => type.IsSubclassOf(typeof(MonoBehaviour)) && !type.IsAbstract).OrderBy(type => type.Name, StringComparer.Ordinal).ToArray();

        public void TheInspectorWarnsOfWhatWouldDoNothing()
        {
            SeewayEye eye = Make<SeewayEye>();
            Warns(eye, "No loaded scene has a Seeway World");
            NewWorld();
            Took("", Inspect(eye));
            eye.TargetMask = 0;
            Warns(eye, "Target Mask is empty");
            Warns(Make<SeewayWalls>(), "two Vertices");

            SeewayOccluder level = Make<SeewayOccluder>();
            Warns(level, "no mesh renderer or terrain");
            Box(default, Vector3.one, level);
            Took("", Inspect(level));
            level.Source = OccluderSource.Mesh;
            Warns(level, "no Mesh is given");

            Warns(Make<SeewayOccluder2D>(), "Tilemap Collider 2D");
            Warns(Make<SeewayCone>(), "no eye");
            Warns(Box(default, Vector3.one, eye).gameObject.AddComponent<SeewayCone>(), "an object of its own");

            SeewayLight lamp = Make<SeewayLight>();
            Warns(lamp, "no shadows");
            (lamp.GetComponent<Light>().shadows, lamp.GetComponent<Light>().cullingMask) = (LightShadows.Soft, 1);
            SeewayTarget player = Board(default);
            Took("", Inspect(lamp));
            player.gameObject.layer = 3;
            Warns(lamp, "Culling Mask");
        }

        public void EveryComponentDrawsAGizmoInEditAndInPlay()
        {
            NewWorld();
            foreach (Type type in Components.Where(type => type != typeof(SeewayWorld)))
            {
                var script = (MonoBehaviour)Box(default, Vector3.one).gameObject.Add(type);
                if (script is SeewayWalls walls) walls.Vertices = new[] { Vector3.zero, Vector3.one };
                if (script is SeewayCrowd crowd) crowd.Count = 1;
                if (script is SeewayConeBase) script.gameObject.Add(script is SeewayCone ? typeof(SeewayEye) : typeof(SeewayEye2D));
                if (script is SeewayOccluder2D) script.gameObject.AddComponent<BoxCollider2D>();
                script.enabled = false;
                True(Gizmo(script).Count > 0, type.Name);
                script.enabled = true;
                Frames();
                True(Gizmo(script).Count > 0, type.Name);
            }
        }

        public void AnEyesGizmoIsTheEdgeOfWhatItSees()
        {
            NewWorld();
            SeewayEye eye = Make<SeewayEye>(V(1, 2, 3));
            (eye.FovX, eye.FovY, eye.MaxRange, eye.transform.rotation) = (200, 70, 20, Quaternion.Euler(20, 50, 10));
            SeewayTarget ball = Make<SeewayTarget>();
            (ball.Shape, ball.Height) = (TargetShape.Capsule, 0.6f);
            foreach ((_, Vector3 rim) in Gizmo(eye).Where((_, i) => i % 23 == 17))
            {
                Near(20, (rim - eye.transform.position).magnitude, 1e-3);
                ball.transform.position = (rim + eye.transform.position) / 2 - V(0, 0.3f, 0);
                Frames();
                Near(0.4, eye.VisibilityOf(ball), 0.25);
            }
        }

        public void EveryFieldHasATooltip()
        {
            foreach (FieldInfo field in Components.SelectMany(type => type.GetFields())) True(field.IsDefined(typeof(TooltipAttribute)), field.Name);
        }

        public void EitherEndOfEachFieldsRangeRunsWithoutAnError()
        {
            MonoBehaviour[] scripts = Components.Select(type => (MonoBehaviour)Make<Light>(V(0, 0, type == typeof(SeewayEye) ? 0 : 5)).gameObject.Add(type)).ToArray();
            scripts.OfType<SeewayWorld>().Single().Backend = Core.Backend.Cpu;
            scripts.OfType<SeewayTarget>().Single().Shape = TargetShape.Capsule;
            scripts.OfType<SeewayCrowd>().Single().Count = 2;
            foreach (MonoBehaviour script in scripts)
            {
                foreach (FieldInfo field in script.GetType().GetFields())
                {
                    object usual = field.GetValue(script);
                    float[] ends = field.GetCustomAttribute<RangeAttribute>() is RangeAttribute range ? new[] { range.Low, range.High }
                        : field.GetCustomAttribute<MinAttribute>() is MinAttribute least ? new[] { least.Low } : Array.Empty<float>();
                    foreach (float end in ends)
                    {
                        field.SetValue(script, Convert.ChangeType(end, field.FieldType));
                        Frames(4);
                        True(Engine.Console.Count == 0, $"{field.Name} = {end}: {Engine.Console.FirstOrDefault()}");
                    }
                    field.SetValue(script, usual);
                }
            }
        }

        static List<(Vector3 From, Vector3 To)> Gizmo(MonoBehaviour script)
        {
            List<(Vector3, Vector3)> lines = Gizmos.Lines = new List<(Vector3, Vector3)>();
            Engine.Send(script, "OnDrawGizmosSelected");
            Gizmos.Lines = null;
            return lines;
        }

        static List<string> Inspect(Component component)
        {
            var inspector = (Editor)Activator.CreateInstance(EditorAssembly.GetTypes().Single(type => type.IsDefined(typeof(CustomEditor))));
            inspector.target = component;
            return Shown(inspector.OnInspectorGUI);
        }

        static void Warns(Component component, string phrase)
        {
            List<string> boxes = Inspect(component);
            True(boxes.Count == 1 && boxes[0].StartsWith("Warning") && boxes[0].Contains(phrase), $"expected {phrase}, got [{string.Join("; ", boxes)}]");
        }
    }
}
