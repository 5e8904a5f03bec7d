#nullable enable
using UnityEngine;

namespace Seeway
{
    /// <summary>The shapes that the gizmos are made of.</summary>
    internal static class Outlines
    {
        const int Segments = 32;

        /// <summary>The rim of a focused eye's view at its range, and the four edges that lead there.</summary>
        public static void View(Transform eye, float fovX, float fovY, float range)
        {
            Gizmos.color = Color.yellow;
            float yaw = Mathf.Min(fovX, 360) / 2, pitch = Mathf.Min(fovY, 180) / 2;
            for (int side = -1; side <= 1; side += 2)
            {
                Gizmos.DrawLine(eye.position, Rim(side * yaw, pitch));
                Gizmos.DrawLine(eye.position, Rim(side * yaw, -pitch));
                for (int i = 0; i < Segments; i++)
                {
                    float from = 2f * i / Segments - 1, to = 2f * (i + 1) / Segments - 1;
                    Gizmos.DrawLine(Rim(from * yaw, side * pitch), Rim(to * yaw, side * pitch));
                    Gizmos.DrawLine(Rim(side * yaw, from * pitch), Rim(side * yaw, to * pitch));
                }
            }

            Vector3 Rim(float right, float up) => eye.position + eye.rotation * Quaternion.Euler(-up, right, 0) * Vector3.forward * range;
        }

        /// <summary>The same for a 2D eye.</summary>
        public static void Fan(Vector3 eye, Vector3 facing, float fov, float range)
        {
            Gizmos.color = Color.yellow;
            Gizmos.DrawLine(eye, Rim(0));
            for (int i = 0; i < Segments; i++) Gizmos.DrawLine(Rim(i), Rim(i + 1));
            Gizmos.DrawLine(eye, Rim(Segments));

            Vector3 Rim(int i) => eye + Quaternion.Euler(0, 0, Mathf.Min(fov, 360) * ((float)i / Segments - 0.5f)) * facing * range;
        }

        /// <summary>Each side is a whole one, about the middle.</summary>
        public static void Rectangle(Vector3 middle, Vector3 side, Vector3 otherSide)
        {
            Gizmos.color = Color.gray;
            for (float sign = -0.5f; sign < 1; sign++)
            {
                Gizmos.DrawLine(middle + side * sign - otherSide / 2, middle + side * sign + otherSide / 2);
                Gizmos.DrawLine(middle + otherSide * sign - side / 2, middle + otherSide * sign + side / 2);
            }
        }

        public static void Cylinder(Vector3 foot, float radius, float height, Color color)
        {
            Gizmos.color = color;
            Vector3 up = Vector3.up * height;
            for (int i = 0; i < Segments; i++)
            {
                Vector3 from = Rim(i), to = Rim(i + 1);
                Gizmos.DrawLine(from, to);
                Gizmos.DrawLine(from + up, to + up);
                if (i % (Segments / 4) == 0) Gizmos.DrawLine(from, from + up);
            }

            Vector3 Rim(int i) => foot + Quaternion.Euler(0, 360f * i / Segments, 0) * Vector3.forward * radius;
        }

        public static void Wall(Vector3 from, Vector3 to, float height)
        {
            Gizmos.color = Color.red;
            Vector3 up = Vector3.up * height;
            Gizmos.DrawLine(from, to);
            Gizmos.DrawLine(from + up, to + up);
            Gizmos.DrawLine(from, from + up);
            Gizmos.DrawLine(to, to + up);
        }
    }
}
