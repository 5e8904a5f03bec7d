using System;
using N = System.Numerics;

namespace UnityEngine
{
    public struct Mathf
    {
        public const float Deg2Rad = MathF.PI / 180, Rad2Deg = 180 / MathF.PI;

        public static float Abs(float f) => Math.Abs(f);
        public static float Min(float a, float b) => a < b ? a : b;
        public static float Max(float a, float b) => a > b ? a : b;
        public static int Clamp(int value, int min, int max) => Math.Min(Math.Max(value, min), max);
        public static float Sin(float f) => MathF.Sin(f);
        public static float Atan2(float y, float x) => MathF.Atan2(y, x);
        public static float MoveTowards(float current, float target, float maxDelta) => current + Math.Clamp(target - current, -maxDelta, maxDelta);
    }

    public struct Vector3 : IEquatable<Vector3>
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 zero => default;
        public static Vector3 positiveInfinity => new Vector3(float.PositiveInfinity, float.PositiveInfinity, float.PositiveInfinity);
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);
        public static Vector3 back => new Vector3(0, 0, -1);
        public static Vector3 right => new Vector3(1, 0, 0);
        public float magnitude => Plain.Length();
        public Vector3 normalized => magnitude > 1e-5f ? this / magnitude : zero;

        internal N.Vector3 Plain => new N.Vector3(x, y, z);

        public static Vector3 operator +(Vector3 a, Vector3 b) => Of(a.Plain + b.Plain);
        public static Vector3 operator -(Vector3 a, Vector3 b) => Of(a.Plain - b.Plain);
        public static Vector3 operator *(Vector3 a, float d) => Of(a.Plain * d);
        public static Vector3 operator /(Vector3 a, float d) => Of(a.Plain / d);
        public static Vector3 Scale(Vector3 a, Vector3 b) => Of(a.Plain * b.Plain);
        public static Vector3 Cross(Vector3 lhs, Vector3 rhs) => Of(N.Vector3.Cross(lhs.Plain, rhs.Plain));
        public static float Dot(Vector3 lhs, Vector3 rhs) => N.Vector3.Dot(lhs.Plain, rhs.Plain);
        public bool Equals(Vector3 other) => Plain == other.Plain;
        public override string ToString() => Plain.ToString();

        internal static Vector3 Of(N.Vector3 v) => new Vector3(v.X, v.Y, v.Z);
    }

    public struct Vector2 : IEquatable<Vector2>
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static Vector2 one => new Vector2(1, 1);

        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);
        public bool Equals(Vector2 other) => x == other.x && y == other.y;
        public override string ToString() => $"<{x}, {y}>";
    }

    public struct Vector4
    {
        public float x, y, z, w;

        public static implicit operator Vector3(Vector4 v) => new Vector3(v.x, v.y, v.z);
    }

    public struct Quaternion
    {
        internal N.Quaternion Plain;

        public static Quaternion identity => Of(N.Quaternion.Identity);

        public static Quaternion Euler(float x, float y, float z) => Of(N.Quaternion.CreateFromYawPitchRoll(y * Mathf.Deg2Rad, x * Mathf.Deg2Rad, z * Mathf.Deg2Rad));
        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => Of(lhs.Plain * rhs.Plain);
        public static Vector3 operator *(Quaternion rotation, Vector3 point) => Vector3.Of(N.Vector3.Transform(point.Plain, rotation.Plain));

        public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta)
        {
            float degrees = 2 * MathF.Acos(Math.Min(Math.Abs(N.Quaternion.Dot(from.Plain, to.Plain)), 1)) * Mathf.Rad2Deg;
            return degrees <= maxDegreesDelta ? to : Of(N.Quaternion.Normalize(N.Quaternion.Slerp(from.Plain, to.Plain, maxDegreesDelta / degrees)));
        }

        internal static Quaternion Of(N.Quaternion q) => new Quaternion { Plain = q };
    }

    /// <summary>Column by column in memory, which is also how System.Numerics holds the same transform for row vectors.</summary>
    public unsafe struct Matrix4x4
    {
        public float m00, m10, m20, m30, m01, m11, m21, m31, m02, m12, m22, m32, m03, m13, m23, m33;

        public static Matrix4x4 identity => Of(N.Matrix4x4.Identity);

        internal Matrix4x4 Inverse => N.Matrix4x4.Invert(Plain(this), out N.Matrix4x4 inverse) ? Of(inverse) : default;

        public static Matrix4x4 Scale(Vector3 vector) => Of(N.Matrix4x4.CreateScale(vector.Plain));
        public static Matrix4x4 Translate(Vector3 vector) => Of(N.Matrix4x4.CreateTranslation(vector.Plain));
        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) => Translate(pos) * Of(N.Matrix4x4.CreateFromQuaternion(q.Plain)) * Scale(s);
        public static Matrix4x4 operator *(Matrix4x4 lhs, Matrix4x4 rhs) => Of(Plain(rhs) * Plain(lhs));
        public Vector3 MultiplyPoint3x4(Vector3 point) => Vector3.Of(N.Vector3.Transform(point.Plain, Plain(this)));
        public Vector3 MultiplyVector(Vector3 vector) => Vector3.Of(N.Vector3.TransformNormal(vector.Plain, Plain(this)));
        public bool Equals(Matrix4x4 other) => Plain(this) == Plain(other);

        public Vector4 GetColumn(int index)
        {
            Matrix4x4 copy = this;
            return ((Vector4*)&copy)[index];
        }

        static N.Matrix4x4 Plain(Matrix4x4 m) => *(N.Matrix4x4*)&m;
        static Matrix4x4 Of(N.Matrix4x4 m) => *(Matrix4x4*)&m;
    }

    public struct Bounds
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; }
    }

    public struct Color
    {
        internal N.Vector3 Rgb;
        public float a;

        public Color(float r, float g, float b, float a) => (Rgb, this.a) = (new N.Vector3(r, g, b), a);

        public Color linear => new Color(Linear(Rgb.X), Linear(Rgb.Y), Linear(Rgb.Z), a);
        public float maxColorComponent => Math.Max(Rgb.X, Math.Max(Rgb.Y, Rgb.Z));
        public static Color white => Of(1, 1, 1);
        public static Color red => Of(1, 0, 0);
        public static Color green => Of(0, 1, 0);
        public static Color cyan => Of(0, 1, 1);
        public static Color yellow => Of(1, 1, 0);
        public static Color gray => Of(0.5f, 0.5f, 0.5f);

        public static Color Lerp(Color a, Color b, float t) => new Color { Rgb = N.Vector3.Lerp(a.Rgb, b.Rgb, t) };

        static Color Of(float r, float g, float b) => new Color(r, g, b, 1);
        static float Linear(float value) => value <= 0.04045f ? value / 12.92f : MathF.Pow((value + 0.055f) / 1.055f, 2.4f);
    }

    public struct Color32
    {
        public byte a;
    }

    public struct LayerMask
    {
        public int value { get; set; }

        public static implicit operator LayerMask(int intVal) => new LayerMask { value = intVal };
    }
}
