using System;
using System.Collections.Generic;
using System.Linq;

[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("ComponentTests")]

namespace UnityEngine
{
    public enum RigidbodyType2D { Dynamic = 0, Kinematic = 1, Static = 2 }

    public enum CapsuleDirection2D { Vertical = 0, Horizontal = 1 }

    public enum PhysicsShapeType2D { Circle = 0, Capsule = 1, Polygon = 2, Edges = 3 }

    public struct PhysicsShape2D
    {
        public PhysicsShapeType2D shapeType { get; set; }
        public float radius { get; set; }
        public int vertexCount { get; set; }
    }

    public class PhysicsShapeGroup2D
    {
        internal List<(PhysicsShapeType2D Type, float Radius, Vector2[] Vertices)> Shapes;

        public PhysicsShapeGroup2D(int shapeCapacity = 1, int vertexCapacity = 8) { }

        public PhysicsShape2D GetShape(int shapeIndex) =>
            new PhysicsShape2D { shapeType = Shapes[shapeIndex].Type, radius = Shapes[shapeIndex].Radius, vertexCount = Shapes[shapeIndex].Vertices.Length };

        public Vector2 GetShapeVertex(int shapeIndex, int vertexIndex) => Shapes[shapeIndex].Vertices[vertexIndex];
    }

    /// <summary>It takes its transform's pose only between two frames.</summary>
    public sealed class Rigidbody2D : Component
    {
        public Rigidbody2D() => Engine.PhysicsSteps.Insert(0, () =>
        {
            if (this == null) return;
            Vector3 right = transform.rotation * Vector3.right;
            (position, rotation) = (transform.position, Mathf.Atan2(right.y, right.x) * Mathf.Rad2Deg);
        });

        public RigidbodyType2D bodyType { get; set; }
        public Vector2 position { get; set; }
        /// <summary>In degrees.</summary>
        public float rotation { get; set; }
    }

    public class Collider2D : Behaviour
    {
        List<(PhysicsShapeType2D Type, float Radius, Vector2[] Vertices)> shapes = new List<(PhysicsShapeType2D, float, Vector2[])>();
        Matrix4x4 madeFor;
        uint hash;

        public enum CompositeOperation { None = 0, Merge = 1 }

        public bool isTrigger { get; set; }
        public Vector2 offset { get; set; }
        /// <summary>Unity 2023.1 has it in place of usedByComposite.</summary>
        public CompositeOperation compositeOperation { get; set; }
        public CompositeCollider2D composite => attachedRigidbody?.GetComponent<CompositeCollider2D>();
        public Rigidbody2D attachedRigidbody => GetComponentInParent<Rigidbody2D>(false);
        public Bounds bounds => new Bounds { center = transform.position, size = transform.lossyScale };
        public int shapeCount => isActiveAndEnabled && !(usedByComposite && composite != null) ? shapes.Count : 0;

        public bool usedByComposite
        {
            get => compositeOperation != CompositeOperation.None;
            set => compositeOperation = value ? CompositeOperation.Merge : CompositeOperation.None;
        }

        /// <summary>A test has edited it, and physics has yet to see that.</summary>
        internal bool Edited { get; set; } = true;

        public uint GetShapeHash() => Live(hash);

        /// <summary>With no shapes, the group keeps what it had.</summary>
        public int GetShapes(PhysicsShapeGroup2D physicsShapeGroup)
        {
            if (shapeCount > 0) physicsShapeGroup.Shapes = shapes;
            return shapeCount;
        }

        /// <summary>Its closed outlines in the world.</summary>
        internal virtual IEnumerable<Vector3[]> Loops() => throw new NotSupportedException();

        internal Vector3[] Rectangle(Vector3 middle, Vector2 size) => new[] { (-1, -1), (1, -1), (1, 1), (-1, 1) }
            .Select(sign => transform.localToWorldMatrix.MultiplyPoint3x4(middle + offset + new Vector3(sign.Item1 * size.x, sign.Item2 * size.y, 0) / 2)).ToArray();

        /// <summary>Shapes are in the space of the rigidbody, which has no scale, or else of the world.</summary>
        internal void MakeShapes(PhysicsShapeType2D type)
        {
            Rigidbody2D body = attachedRigidbody;
            Matrix4x4 now = body == null ? transform.localToWorldMatrix : Matrix4x4.Scale(transform.lossyScale);
            if (!Edited && now.Equals(madeFor)) return;
            (Edited, madeFor) = (false, now);
            MakeShapes(type, body == null ? Matrix4x4.identity : Matrix4x4.TRS(body.position, Quaternion.Euler(0, 0, body.rotation), Vector3.one).Inverse);
        }

        void MakeShapes(PhysicsShapeType2D type, Matrix4x4 toBody)
        {
            shapes = Loops().Select(loop => (type, 0f, (type == PhysicsShapeType2D.Edges ? loop.Append(loop[0]) : loop).Select(point => (Vector2)toBody.MultiplyPoint3x4(point)).ToArray())).ToList();
            hash = (uint)shapes.SelectMany(shape => shape.Vertices).Aggregate(0, (sum, point) => HashCode.Combine(sum, point.x, point.y));
        }
    }

    public sealed class BoxCollider2D : Collider2D
    {
        public Vector2 size { get; set; } = Vector2.one;
        public float edgeRadius { get; set; }

        internal override IEnumerable<Vector3[]> Loops() => new[] { Rectangle(default, size) };
    }

    public sealed class CircleCollider2D : Collider2D
    {
        public float radius { get; set; } = 0.5f;
    }

    public sealed class CapsuleCollider2D : Collider2D
    {
        public Vector2 size { get; set; } = new Vector2(0.5f, 1);
        public CapsuleDirection2D direction { get; set; }
    }

    public sealed class PolygonCollider2D : Collider2D
    {
        internal Vector2[][] Paths = Array.Empty<Vector2[]>();

        public int pathCount => Live(Paths).Length;

        public int GetPath(int index, List<Vector2> points)
        {
            points.Clear();
            foreach (Vector2 point in Paths[index]) points.Add(point);
            return points.Count;
        }
    }

    public sealed class EdgeCollider2D : Collider2D
    {
        public Vector2[] points { get; set; } = { new Vector2(-0.5f, 0), new Vector2(0.5f, 0) };
        public float edgeRadius { get; set; }

        public int GetPoints(List<Vector2> points)
        {
            points.Clear();
            foreach (Vector2 point in Live(this.points)) points.Add(point);
            return points.Count;
        }
    }

    /// <summary>Unity would also merge the loops that touch.</summary>
    [RequireComponent(typeof(Rigidbody2D))]
    public sealed class CompositeCollider2D : Collider2D
    {
        public CompositeCollider2D() => Engine.PhysicsSteps.Add(() =>
        {
            if (this != null) MakeShapes(geometryType == GeometryType.Outlines ? PhysicsShapeType2D.Edges : PhysicsShapeType2D.Polygon);
        });

        public enum GeometryType { Outlines = 0, Polygons = 1 }

        public GeometryType geometryType { get; set; }

        internal override IEnumerable<Vector3[]> Loops() => GetComponentsInChildren<Collider2D>(false).Where(part => part.usedByComposite).SelectMany(part => part.Loops());
    }
}

namespace UnityEngine.Tilemaps
{
    /// <summary>It is internal because the package must not need the Tilemap module. Its tiles are squares of side 1.</summary>
    internal sealed class TilemapCollider2D : Collider2D
    {
        public readonly HashSet<(int X, int Y)> SolidTiles = new HashSet<(int, int)>();

        public TilemapCollider2D() => Engine.PhysicsSteps.Add(() =>
        {
            if (this != null) MakeShapes(PhysicsShapeType2D.Polygon);
        });

        internal override IEnumerable<Vector3[]> Loops() => SolidTiles.Select(tile => Rectangle(new Vector3(tile.X + 0.5f, tile.Y + 0.5f, 0), Vector2.one));
    }
}
