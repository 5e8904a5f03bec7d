#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Seeway.Core;

namespace Seeway
{
    /// <summary>2D outlines as they are read. Two that hold the same are equal, so a copy is the key of their mesh.</summary>
    internal sealed class Figure
    {
        Vector2[] points = new Vector2[4];
        SceneOutline[] outlines = new SceneOutline[1];
        int pointCount, outlineCount, ended;

        public bool IsEmpty => outlineCount == 0;
        public OutlineSource Source => new OutlineSource { Points = points.AsSpan(0, pointCount), Outlines = outlines.AsSpan(0, outlineCount) };

        ReadOnlySpan<int> PointBits => MemoryMarshal.Cast<Vector2, int>(Source.Points);
        ReadOnlySpan<int> OutlineBits => MemoryMarshal.Cast<SceneOutline, int>(Source.Outlines);

        public void Clear() => pointCount = outlineCount = ended = 0;

        public void AddPoint(Vector2 point) => Append(ref points, ref pointCount, point);

        /// <summary>Makes an outline of the points since the last one, if there are any.</summary>
        public void EndOutline(float radius, OutlineFlags flags)
        {
            if (pointCount > ended) Append(ref outlines, ref outlineCount, new SceneOutline { FirstPoint = (uint)ended, PointCount = (uint)(pointCount - ended), Radius = radius, Flags = flags });
            ended = pointCount;
        }

        public Figure Copy() => new Figure { points = Source.Points.ToArray(), outlines = Source.Outlines.ToArray(), pointCount = pointCount, outlineCount = outlineCount };

        public override bool Equals(object? other) => other is Figure figure && PointBits.SequenceEqual(figure.PointBits) && OutlineBits.SequenceEqual(figure.OutlineBits);

        public override int GetHashCode()
        {
            var hash = new HashCode();
            foreach (int bits in PointBits) hash.Add(bits);
            foreach (int bits in OutlineBits) hash.Add(bits);
            return hash.ToHashCode();
        }

        static void Append<T>(ref T[] items, ref int count, T item)
        {
            if (count == items.Length) Array.Resize(ref items, 2 * count);
            items[count++] = item;
        }
    }
}
