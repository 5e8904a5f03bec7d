#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;

namespace Seeway
{
    /// <summary>Geometry that has no mesh of its own: primitive colliders and terrain.</summary>
    internal static class Solids
    {
        /// <summary>Of side 1, about the origin. Bits 0, 1 and 2 of a corner's index are its x, y and z.</summary>
        public static MeshSource Cube()
        {
            var corners = new Vector3[8];
            for (int i = 0; i < 8; i++) corners[i] = new Vector3((i & 1) - 0.5f, (i >> 1 & 1) - 0.5f, (i >> 2) - 0.5f);
            int[] indices = { 0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5 };
            return new MeshSource { Positions = corners.AsSpan().ToCore(), Indices = indices };
        }

        /// <summary>A terrain's ground, thinned by halves to the resolution. A cell is open if any of those that it stands for is a hole.</summary>
        public static MeshSource Ground(TerrainData data, int resolution)
        {
            int cells = data.heightmapResolution - 1, step = 1;
            while (cells / step + 1 > Math.Max(resolution, 2)) step *= 2;
            int side = cells / step + 1;
            // Both are indexed [z, x], and true is ground.
            float[,] heights = data.GetHeights(0, 0, cells + 1, cells + 1);
            bool[,] ground = data.GetHoles(0, 0, cells, cells);

            Vector3 size = data.size;
            var positions = new Vector3[side * side];
            var indices = new List<int>(6 * (side - 1) * (side - 1));
            for (int z = 0; z < side; z++)
            {
                for (int x = 0; x < side; x++)
                {
                    int corner = z * side + x;
                    positions[corner] = new Vector3(size.x * x / (side - 1), size.y * heights[z * step, x * step], size.z * z / (side - 1));
                    if (x == side - 1 || z == side - 1 || HasHole(ground, x * step, z * step, step)) continue;
                    indices.Add(corner);
                    indices.Add(corner + side);
                    indices.Add(corner + side + 1);
                    indices.Add(corner);
                    indices.Add(corner + side + 1);
                    indices.Add(corner + 1);
                }
            }
            return new MeshSource { Positions = positions.AsSpan().ToCore(), Indices = indices.ToArray() };
        }

        /// <summary>Puts a part where its source is, given the source's transform.</summary>
        public static void Place(Part part, Component source, in Matrix4x4 toWorld)
        {
            switch (source)
            {
                case BoxCollider box:
                    part.Transform = (toWorld * Matrix4x4.TRS(box.center, Quaternion.identity, box.size)).ToCore();
                    break;
                case SpriteRenderer sprite:
                    Bounds flat = sprite.localBounds;
                    part.Transform = (toWorld * Matrix4x4.TRS(flat.center, Quaternion.identity, new Vector3(flat.size.x, flat.size.y, 0))).ToCore();
                    break;
                case SphereCollider ball:
                    float scale = Mathf.Max(Scale(toWorld, 0), Mathf.Max(Scale(toWorld, 1), Scale(toWorld, 2)));
                    part.SetCapsule(toWorld.MultiplyPoint3x4(ball.center).ToCore(), Vector3.up.ToCore(), ball.radius * scale, 0);
                    break;
                case CapsuleCollider capsule:
                    PlaceCapsule(part, toWorld, capsule.center, capsule.direction, capsule.radius, capsule.height);
                    break;
                case CharacterController controller:
                    PlaceCapsule(part, toWorld, controller.center, 1, controller.radius, controller.height);
                    break;
                case SeewayTarget target:
                    PlaceCapsule(part, toWorld, Vector3.up * (target.Height / 2), 1, Mathf.Min(target.Radius, target.Height / 2), target.Height);
                    break;
                default:
                    part.Transform = toWorld.ToCore();
                    break;
            }
        }

        /// <summary>As in Unity's physics, it stays round: its radius takes the larger of the two scales across it.</summary>
        static void PlaceCapsule(Part part, in Matrix4x4 toWorld, Vector3 center, int axis, float radius, float height)
        {
            float along = Scale(toWorld, axis), across = Mathf.Max(Scale(toWorld, (axis + 1) % 3), Scale(toWorld, (axis + 2) % 3));
            Vector3 direction = along > 0 ? (Vector3)toWorld.GetColumn(axis) / along : Vector3.up;
            part.SetCapsule(toWorld.MultiplyPoint3x4(center).ToCore(), direction.ToCore(), radius * across, height * along);
        }

        static float Scale(in Matrix4x4 matrix, int axis) => ((Vector3)matrix.GetColumn(axis)).magnitude;

        static bool HasHole(bool[,] ground, int left, int near, int step)
        {
            for (int z = near; z < near + step; z++)
            {
                for (int x = left; x < left + step; x++)
                {
                    if (!ground[z, x]) return true;
                }
            }
            return false;
        }
    }
}
