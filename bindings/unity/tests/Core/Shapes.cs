#nullable enable
using System.Numerics;
using Seeway.Core;

namespace Seeway.Tests
{
    /// <summary>Eyes in these tests stand at the origin and look along +Z, at squares that face them.</summary>
    internal static class Shapes
    {
        public static readonly Vector3[] Corners = { new Vector3(-1, -1, 0), new Vector3(1, -1, 0), new Vector3(1, 1, 0), new Vector3(-1, 1, 0) };
        public static readonly Observer Ahead = new Observer { Id = 1, Forward = Vector3.UnitZ, RaysPerTarget = 1024 };

        public static MeshSource Square => new MeshSource { Positions = Corners, Indices = new[] { 0, 1, 2, 0, 2, 3 } };

        public static Affine At(float x, float y, float z) => Affine.At(new Vector3(x, y, z));
    }
}
