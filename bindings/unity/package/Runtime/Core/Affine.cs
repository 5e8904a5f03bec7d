#nullable enable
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
}
