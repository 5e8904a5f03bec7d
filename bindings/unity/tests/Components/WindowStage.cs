#nullable enable
using System.Runtime.CompilerServices;
using UnityEngine;
using static Seeway.Tests.Check;

namespace Seeway.Tests
{
    /// <summary>From the origin, a board at z = 10 is seen through a square of side 1 at z = 5. What is put there hides its own area of that.</summary>
    internal abstract class WindowStage : Stage
    {
        protected static readonly Vector3 Window = V(0, 0, 5);

        protected readonly SeewayWorld world = NewWorld();
        protected readonly SeewayEye eye = Make<SeewayEye>();
        protected readonly SeewayTarget board = Board(V(0, 0, 10));
        protected readonly SeewayOccluder level = Make<SeewayOccluder>();

        protected WindowStage() => eye.RaysPerTarget = 4096;

        protected static Mesh Flat(float left, float bottom, float right, float top) =>
            new Mesh("Flat", new[] { V(left, bottom, 0), V(right, bottom, 0), V(right, top, 0), V(left, top, 0) }, 0, 1, 2, 0, 2, 3)
            {
                Uvs = new[] { new Vector2(0, 0), new Vector2(1, 0), new Vector2(1, 1), new Vector2(0, 1) },
            };

        protected static MeshRenderer Drawn(Mesh mesh, Vector3 at, Component parent)
        {
            MeshFilter filter = Make<MeshFilter>(at, parent);
            filter.sharedMesh = mesh;
            return filter.gameObject.AddComponent<MeshRenderer>();
        }

        protected void Hides(double share, [CallerLineNumber] int line = 0)
        {
            Frames();
            Near(share, 1 - eye.VisibilityOf(board), 0.025, line);
        }
    }
}
