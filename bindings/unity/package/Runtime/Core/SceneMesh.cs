#nullable enable
using System;
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>A mesh in a context. Instances and batches that use it keep it until they are gone.</summary>
    public sealed unsafe class SceneMesh : Handle
    {
        readonly ulong context;

        public SceneMesh(Context context, in MeshSource source) : this(context)
        {
            fixed (Vector3* positions = source.Positions)
            fixed (int* indices = source.Indices)
            fixed (Vector2* uvs = source.Uvs)
            fixed (byte* mask = source.Mask)
            fixed (Joints* joints = source.Joints)
            fixed (Vector4* weights = source.Weights)
            {
                var raw = new RawMeshSource
                {
                    StructSize = (uint)sizeof(RawMeshSource),
                    MaskWidth = source.MaskWidth,
                    Positions = RawIn.Of(positions, source.Positions.Length),
                    Indices = RawIn.Of(indices, source.Indices.Length),
                    Uvs = RawIn.Of(uvs, source.Uvs.Length),
                    Mask = RawIn.Of(mask, source.Mask.Length),
                    Joints = RawIn.Of(joints, source.Joints.Length),
                    Weights = RawIn.Of(weights, source.Weights.Length),
                };
                ulong handle;
                Check(Native.seeway_mesh_create(this.context, &raw, &handle));
                Value = handle;
            }
        }

        SceneMesh(Context context) : base(context) => this.context = (context ?? throw new ArgumentNullException(nameof(context))).Value;

        /// <summary>For <see cref="Instance.Mesh"/>.</summary>
        public ulong Id => Value;

        /// <summary>How many of a world's parts use it.</summary>
        internal int Users { get; set; }

        /// <summary>Upright, standing on its origin; the height includes both caps.</summary>
        public static SceneMesh Capsule(Context context, float radius, float height)
        {
            var mesh = new SceneMesh(context);
            ulong handle;
            mesh.Check(Native.seeway_mesh_create_capsule(mesh.context, radius, height, &handle));
            mesh.Value = handle;
            return mesh;
        }

        /// <summary>Walls along 2D outlines. Where closed ones share an edge, as tiles do, it is left out.</summary>
        public static SceneMesh Outlines(Context context, in OutlineSource source)
        {
            var mesh = new SceneMesh(context);
            fixed (Vector2* points = source.Points)
            fixed (SceneOutline* outlines = source.Outlines)
            {
                var raw = new RawOutlineSource
                {
                    StructSize = (uint)sizeof(RawOutlineSource),
                    Points = RawIn.Of(points, source.Points.Length),
                    Outlines = RawIn.Of(outlines, source.Outlines.Length),
                };
                ulong handle;
                mesh.Check(Native.seeway_mesh_create_outlines(mesh.context, &raw, &handle));
                mesh.Value = handle;
            }
            return mesh;
        }

        /// <summary>New positions for the same triangles, in every instance.</summary>
        public void Deform(ReadOnlySpan<Vector3> positions)
        {
            fixed (Vector3* data = positions)
            {
                var rows = RawIn.Of(data, positions.Length);
                Check(Native.seeway_mesh_deform(context, Value, &rows));
            }
        }

        private protected override void Destroy(ulong handle) => Native.seeway_mesh_destroy(context, handle);
    }
}
