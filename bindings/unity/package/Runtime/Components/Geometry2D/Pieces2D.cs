#nullable enable
#if SEEWAY_PHYSICS_2D
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;
using CoreVector2 = System.Numerics.Vector2;

namespace Seeway
{
    /// <summary>Keeps the part that stands for one 2D collider in step with it.</summary>
    internal abstract class Piece2D : Piece
    {
        readonly SeewayGeometry2D owner;

        protected Piece2D(SeewayGeometry2D owner, Collider2D collider) : base(collider) => (this.owner, Collider, Part) = (owner, collider, owner.Body.AddPart());

        /// <summary>All pieces read their outlines into this one.</summary>
        protected static Figure Scratch { get; } = new Figure();

        protected Collider2D Collider { get; }
        protected Part Part { get; }
        protected bool IsSolid => IsShown && !Collider.isTrigger && Colliders2D.CompositeOf(Collider) is null;

        /// <summary>Gives its part the outlines of the scratch, sharing the mesh with all others that have the same.</summary>
        protected void TakeScratch()
        {
            World world = owner.Body.World!;
            try
            {
                Part.SetMesh(Scratch.IsEmpty ? null : world.FindMesh(Scratch) ?? world.AddOutlines(Scratch.Copy(), Scratch.Source));
            }
            catch (SeewayException failure)
            {
                Part.SetMesh(null);
                SeewayWorld.Report(owner, $"the geometry of '{Collider.name}' was refused: {failure.Message}");
            }
        }
    }

    /// <summary>A box, circle, capsule, polygon or edge. It is read from its own fields, so it follows its transform with no wait for physics.</summary>
    internal sealed class PlainPiece2D : Piece2D
    {
        // How far, as a share, a rounded outline's size may change before its mesh is made again. Turning alone changes it by rounding errors.
        const float MostStretch = 0.001f;

        static readonly List<Vector2> Path = new List<Vector2>();

        // A rounded outline has its size in its points, since Unity does not scale an edge radius.
        CoreVector2 builtSize;
        float builtRadius;
        int? builtHash;

        public PlainPiece2D(SeewayGeometry2D owner, Collider2D collider) : base(owner, collider) { }

        public override bool Follow()
        {
            Part.Visible = IsSolid;
            if (!Part.Visible) return true;
            var at = new Placement(Transform.localToWorldMatrix);
            switch (Collider)
            {
                case CircleCollider2D circle:
                    at.PutCircle(Part, circle.offset, circle.radius);
                    break;
                case CapsuleCollider2D capsule:
                    at.PutCapsule(Part, capsule.offset, capsule.size, capsule.direction == CapsuleDirection2D.Vertical);
                    break;
                case BoxCollider2D box:
                    PutOutlines(at, box.size.ToCore(), box.edgeRadius);
                    break;
                default:
                    PutOutlines(at, CoreVector2.One, Collider is EdgeCollider2D edge ? edge.edgeRadius : 0);
                    break;
            }
            return true;
        }

        public override bool Inspect(in Recipe recipe)
        {
            if (builtHash != null && Collider != null && Collider is not BoxCollider2D) Read();
            return true;
        }

        void PutOutlines(in Placement at, CoreVector2 size, float radius)
        {
            CoreVector2 wanted = radius > 0 ? CoreVector2.Max(at.Scale * size, new CoreVector2(1e-6f)) : CoreVector2.One;
            if (builtHash == null || !radius.Equals(builtRadius) || !((wanted / builtSize - CoreVector2.One).Length() <= MostStretch))
            {
                (builtSize, builtRadius) = (wanted, radius);
                Read();
            }
            Part.SetFlatTransform(at.X * (size.X / builtSize.X), at.Y * (size.Y / builtSize.Y), at.PointAt(Collider.offset));
        }

        void Read()
        {
            Scratch.Clear();
            if (Collider is PolygonCollider2D polygon)
            {
                for (int i = 0; i < polygon.pathCount; i++)
                {
                    polygon.GetPath(i, Path);
                    AddPath(OutlineFlags.None);
                }
            }
            else if (Collider is EdgeCollider2D edge)
            {
                edge.GetPoints(Path);
                AddPath(OutlineFlags.Open);
            }
            else
            {
                Path.Clear();
                for (int i = 0; i < 4; i++) Path.Add(new Vector2(i is 1 or 2 ? 0.5f : -0.5f, i < 2 ? -0.5f : 0.5f));
                AddPath(OutlineFlags.None);
            }
            int hash = Scratch.GetHashCode();
            if (hash != builtHash) TakeScratch();
            builtHash = hash;
        }

        void AddPath(OutlineFlags flags)
        {
            foreach (Vector2 point in Path) Scratch.AddPoint(point.ToCore() * builtSize);
            Scratch.EndOutline(builtRadius, flags);
        }
    }

    /// <summary>
    /// A tilemap's, a composite or a custom collider, of which Unity shows only the shapes that its physics has made. Those are
    /// in the space of its rigidbody, or of the world if it has none, and already have the scale and any flip.
    /// </summary>
    internal sealed class ShapesPiece2D : Piece2D
    {
        static readonly PhysicsShapeGroup2D Group = new PhysicsShapeGroup2D();

        int builtCount = -1, turn;
        uint builtHash;

        public ShapesPiece2D(SeewayGeometry2D owner, Collider2D collider) : base(owner, collider) => turn = owner.Slot;

        public override bool IsRestless => true;

        public override bool Follow()
        {
            Part.Visible = IsSolid;
            if (!Part.Visible) return true;
            // Most edits change the count. The hash, which visits every shape, finds the rest.
            turn = (turn + 1) % SeewayBody.FramesBetweenInspections;
            if (Collider.shapeCount != builtCount || (turn == 0 && Collider.GetShapeHash() != builtHash)) Read();
            Rigidbody2D body = Collider.attachedRigidbody;
            (Vector2 origin, float angle) = body != null ? (body.position, body.rotation * Mathf.Deg2Rad) : default;
            var x = new CoreVector2(MathF.Cos(angle), MathF.Sin(angle));
            Part.SetFlatTransform(x, new CoreVector2(-x.Y, x.X), origin.ToCore());
            return true;
        }

        void Read()
        {
            (builtCount, builtHash) = (Collider.shapeCount, Collider.GetShapeHash());
            Scratch.Clear();
            for (int i = 0, count = builtCount > 0 ? Collider.GetShapes(Group) : 0; i < count; i++)
            {
                PhysicsShape2D shape = Group.GetShape(i);
                for (int vertex = 0; vertex < shape.vertexCount; vertex++) Scratch.AddPoint(Group.GetShapeVertex(i, vertex).ToCore());
                Scratch.EndOutline(shape.radius, shape.shapeType == PhysicsShapeType2D.Edges ? OutlineFlags.Open : OutlineFlags.None);
            }
            TakeScratch();
        }
    }
}
#endif
