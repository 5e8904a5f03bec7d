#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Seeway.Core;
using UnityEngine;
using CoreVector = System.Numerics.Vector3;
using CoreVector2 = System.Numerics.Vector2;

namespace Seeway
{
    internal static class Conversions
    {
        public static CoreVector ToCore(this Vector3 v) => new CoreVector(v.x, v.y, v.z);

        public static CoreVector2 ToCore(this Vector2 v) => new CoreVector2(v.x, v.y);

        /// <summary>In the plane of a 2D game, which takes no notice of z.</summary>
        public static Vector3 Flat(this Vector3 v) => new Vector3(v.x, v.y, 0);

        public static Vector3 ToUnity(this CoreVector v) => new Vector3(v.X, v.Y, v.Z);

        public static Span<CoreVector> ToCore(this Span<Vector3> vectors) => MemoryMarshal.Cast<Vector3, CoreVector>(vectors);

        public static Affine ToCore(in this Matrix4x4 m) => new Affine(
            new CoreVector(m.m00, m.m10, m.m20), new CoreVector(m.m01, m.m11, m.m21),
            new CoreVector(m.m02, m.m12, m.m22), new CoreVector(m.m03, m.m13, m.m23));

        /// <summary>Replaces the contents of the list, or of a new one, and returns it.</summary>
        public static List<Vector3> Into(this Route route, List<Vector3>? corners)
        {
            corners ??= new List<Vector3>();
            corners.Clear();
            foreach (Corner corner in route.Corners) corners.Add(corner.Position.ToUnity());
            return corners;
        }

        public static uint Bits(this LayerMask mask) => unchecked((uint)mask.value);

        /// <summary>In the inspector 0 means 0, where the library would take it for a default.</summary>
        public static float Literal(this float value) => value == 0 ? 1e-6f : value;
    }
}
