#nullable enable
using System;
using Seeway.Core;
using UnityEngine;
using Vector2 = System.Numerics.Vector2;

namespace Seeway
{
    /// <summary>A transform as the plane of a 2D game sees it. A turn about y flips it, as a negative scale does.</summary>
    internal readonly struct Placement
    {
        public readonly Vector2 X, Y, Origin;

        public Placement(in Matrix4x4 m) => (X, Y, Origin) = (new Vector2(m.m00, m.m10), new Vector2(m.m01, m.m11), new Vector2(m.m03, m.m13));

        public Vector2 Scale => new Vector2(X.Length(), Y.Length());
        public float LargerScale => Math.Max(X.Length(), Y.Length());

        public Vector2 PointAt(UnityEngine.Vector2 local) => Origin + X * local.x + Y * local.y;

        /// <summary>As in Unity's physics, it stays round: its radius takes the larger scale.</summary>
        public void PutCircle(Part part, UnityEngine.Vector2 center, float radius) => part.SetFlatCapsule(PointAt(center), Vector2.UnitX, radius * LargerScale, 0);

        /// <summary>Its size is scaled, and then its ends are made round.</summary>
        public void PutCapsule(Part part, UnityEngine.Vector2 center, UnityEngine.Vector2 size, bool isUpright)
        {
            Vector2 scaled = size.ToCore() * Scale, along = isUpright ? Y : X;
            (float length, float width) = isUpright ? (scaled.Y, scaled.X) : (scaled.X, scaled.Y);
            part.SetFlatCapsule(PointAt(center), along.Length() > 0 ? Vector2.Normalize(along) : Vector2.UnitX, width / 2, length);
        }
    }

    /// <summary>The circle of a target that has no collider.</summary>
    internal sealed class CirclePiece : Piece
    {
        readonly Part part;

        public CirclePiece(SeewayTarget2D target) : base(target) => part = target.Body.AddPart();

        public override bool Follow()
        {
            new Placement(Transform.localToWorldMatrix).PutCircle(part, default, ((SeewayTarget2D)Source).Radius);
            return true;
        }
    }
}
