#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Seeway.Core;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace Seeway.Tests
{
    /// <summary>Guards and people below a world. A 3D guard faces +Z, and a 2D guard faces +X.</summary>
    internal abstract class SensesStage : Stage
    {
        protected SeewayWorld World { get; private set; } = NewWorld();

        protected static Vector2 V(float x, float y) => new Vector2(x, y);

        /// <summary>Long enough for every sense, a fog too, to show a change.</summary>
        protected static void Look() => Frames(12);

        protected static void Wait(float seconds) => Frames((int)(seconds * 20), 0.05f);

        protected static List<(TPosition Position, float Loudness, GameObject? Source)> Record<TEye, TPosition>(SeewayEarBase<TEye, TPosition> ear) where TEye : SeewayBehaviour
        {
            var heard = new List<(TPosition, float, GameObject?)>();
            ear.Heard += (position, loudness, source) => heard.Add((position, loudness, source));
            return heard;
        }

        /// <summary>In the world.</summary>
        protected static Vector3[][] TrianglesOf(SeewayConeBase cone)
        {
            Mesh mesh = cone.GetComponent<MeshFilter>().sharedMesh;
            Vector3[] corners = mesh.vertices;
            int[] indices = corners.Length == 0 ? Array.Empty<int>() : mesh.GetIndices(0);
            return Enumerable.Range(0, indices.Length / 3).Select(t => indices.Skip(3 * t).Take(3).Select(i => cone.transform.localToWorldMatrix.MultiplyPoint3x4(corners[i])).ToArray()).ToArray();
        }

        /// <summary>Y or N for each point, which is an x and a z in 3D.</summary>
        protected static string Covered(SeewayConeBase cone, params Vector2[] points)
        {
            Vector2[][] triangles = TrianglesOf(cone).Select(corners => corners.Select(corner => V(corner.x, cone is SeewayCone2D ? corner.y : corner.z)).ToArray()).ToArray();
            return string.Concat(points.Select(point => triangles.Any(corners => Holds(corners, point.x + 0.013f, point.y + 0.007f)) ? "Y" : "N"));

            static bool Holds(Vector2[] corners, float x, float y) => Math.Abs(Enumerable.Range(0, 3).Sum(i =>
                Math.Sign((corners[(i + 1) % 3].x - corners[i].x) * (y - corners[i].y) - (corners[(i + 1) % 3].y - corners[i].y) * (x - corners[i].x)))) == 3;
        }

        /// <summary>For each spot: V if it is in view, E if it is only explored, and - if it is neither. The texture must say the same.</summary>
        protected static string FogAt(SeewayFogBase fog, params Vector3[] spots) => string.Concat(spots.Select(spot =>
        {
            Vector3 uv = fog.WorldToTexture.MultiplyPoint3x4(spot);
            Texture2D texture = fog.Texture;
            FogCell texel = uv.x is >= 0 and < 1 && uv.y is >= 0 and < 1 ? texture.Shown<FogCell>()[(int)(uv.y * texture.height) * texture.width + (int)(uv.x * texture.width)] : default;
            return (texel.Seen / 255f, texel.Explored > 0) != (fog.VisibilityAt(spot), fog.IsExplored(spot)) ? "!"
                : fog.IsExplored(spot) ? (fog.VisibilityAt(spot) > 0.5f ? "V" : "E") : fog.VisibilityAt(spot) > 0.5f ? "?" : "-";
        }));

        protected static Material Glass(float alpha) => new Material(Shader.Find("Standard")) { renderQueue = (int)RenderQueue.Transparent, ["_Color"] = new Color(1, 1, 1, alpha) };

        protected static T Below<T>(Component parent) where T : Component => Make<T>(default, parent);

        /// <summary>As when the game is started again.</summary>
        protected void NewLevel()
        {
            Object.DestroyImmediate(World.gameObject);
            World = NewWorld();
        }

        protected SeewayEye Guard(Vector3 at = default, string name = "Guard") => Make<SeewayEye>(V(0, 1.6f, 0), Empty(name, at, World).transform);

        protected SeewayTarget Person(Vector3 at, string name = "Person")
        {
            SeewayTarget person = Empty(name, at, World).AddComponent<SeewayTarget>();
            person.Shape = TargetShape.Capsule;
            return person;
        }

        protected SeewayOccluder Solid(Vector3 center, Vector3 size) => Box(center, size, World).gameObject.AddComponent<SeewayOccluder>();

        /// <summary>4 m wide and tall, with its near face 2.95 m ahead of the origin.</summary>
        protected SeewayOccluder Screen() => Solid(V(0, 2, 3), V(4, 4, 0.1f));

        protected SeewayEye2D Guard2D(Vector2 at = default)
        {
            SeewayEye2D eye = Below<SeewayEye2D>(Empty("Guard", at, World).transform);
            eye.MaxRange = 10;
            return eye;
        }

        protected SeewayTarget2D Person2D(Vector2 at, float radius = 0.4f)
        {
            GameObject person = Empty("Person", at, World);
            person.AddComponent<CircleCollider2D>().radius = radius;
            return person.AddComponent<SeewayTarget2D>();
        }

        protected T Wall2D<T>(Vector2 at = default) where T : Collider2D => Make<SeewayOccluder2D>(at, World).gameObject.AddComponent<T>();

        protected SeewayHit[] Cast(Vector2[] from, Vector2[] to)
        {
            SeewayHit[]? hits = null;
            World.QueryRays(from, to, answer => hits = answer);
            Frames();
            return hits!;
        }
    }
}
