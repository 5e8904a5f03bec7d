#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Seeway.Core
{
    /// <summary>A transform: the three axes, then the origin. The library takes all zeros for the identity.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Affine
    {
        public Vector3 X, Y, Z, Origin;

        public Affine(Vector3 x, Vector3 y, Vector3 z, Vector3 origin) => (X, Y, Z, Origin) = (x, y, z, origin);

        public static Affine At(Vector3 origin) => new Affine(Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ, origin);
    }

    /// <summary>The four joints that move one position.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Joints
    {
        public ushort X, Y, Z, W;
    }

    /// <summary>Triangles. Only the positions are required.</summary>
    public ref struct MeshSource
    {
        public ReadOnlySpan<Vector3> Positions;
        /// <summary>Three to a triangle; none takes the positions in order.</summary>
        public ReadOnlySpan<int> Indices;
        public ReadOnlySpan<Vector2> Uvs;
        /// <summary>Alpha, row by row: sight passes where the nearest texel is below 128.</summary>
        public ReadOnlySpan<byte> Mask;
        public uint MaskWidth;
        public ReadOnlySpan<Joints> Joints;
        public ReadOnlySpan<Vector4> Weights;
    }

    /// <summary>A mesh placed in the scene. Instances that share a body are one thing to be seen.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Instance
    {
        public ulong Id;
        /// <summary>A <see cref="SceneMesh.Id"/>.</summary>
        public ulong Mesh;
        /// <summary>0 is scenery, which only blocks.</summary>
        public ulong Body;
        public ulong Layers;
        public Affine Transform;
        public float Transparency;
        internal uint Reserved;
        public float Weight, Light;
    }

    /// <summary>seeway_pose, under a name that engines have not taken: an instance, and where its joints are among those of a call.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct InstancePose
    {
        public ulong Id;
        public uint FirstJoint, JointCount;
    }
}
