#nullable enable
using System;
using UnityEngine;

namespace Seeway
{
    /// <summary>Fog of war over a level rectangle along x and z. Its cells are at the height of its object, so put that a little above the ground.</summary>
    [AddComponentMenu("Seeway/Seeway Fog")]
    public sealed class SeewayFog : SeewayFogBase
    {
        [NonSerialized] Func<Vector3, float>? groundHeight;
        [NonSerialized] (System.Numerics.Vector3, System.Numerics.Vector3, System.Numerics.Vector3, uint, uint)? measured;

        /// <summary>
        /// For uneven ground: how far to raise the cell at a position, such as a terrain's SampleHeight. It is asked for every cell
        /// in the frame after it is set, and again whenever the rectangle or its resolution changes.
        /// </summary>
        public Func<Vector3, float>? GroundHeight
        {
            get => groundHeight;
            set => (groundHeight, measured) = (value, null);
        }

        internal override void BeforeLook()
        {
            base.BeforeLook();
            var grid = (Fog.Origin, Fog.ColumnStep, Fog.RowStep, Fog.Columns, Fog.Rows);
            if (measured is { } last && last.Equals(grid)) return;
            measured = grid;
            // If the game's function throws, the fog is flat.
            Fog.SetHeights(default);
            if (groundHeight is not Func<Vector3, float> measure) return;
            var heights = new float[Fog.Columns * Fog.Rows];
            for (int i = 0; i < heights.Length; i++) heights[i] = measure((Fog.Origin + Fog.ColumnStep * (i % Fog.Columns) + Fog.RowStep * (i / Fog.Columns)).ToUnity());
            Fog.SetHeights(heights);
        }
    }
}
