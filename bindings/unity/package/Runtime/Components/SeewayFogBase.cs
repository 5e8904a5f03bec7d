#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;

namespace Seeway
{
    /// <summary>
    /// What 3D and 2D fogs share. A fog is a rectangle about its object, which knows what the eyes see of it and what they have ever seen.
    /// It turns with its object and takes no notice of its scale. What was explored stays while it is disabled.
    /// </summary>
    public abstract class SeewayFogBase : SeewayBehaviour
    {
        const int MostCells = 4096;

        [Tooltip("The sides of its rectangle in metres, whatever the object's scale.")]
        public Vector2 Size = new Vector2(100, 100);
        [Tooltip("The cells along its longer side."), Range(1, MostCells)]
        public int Resolution = 128;
        [Tooltip("The eyes whose Target Mask has one of these layers reveal it.")]
        public LayerMask Layers = 1;
        [Tooltip("Seconds between two updates; 0 is every frame."), Min(0)]
        public float UpdateInterval = 0.1f;

        // Unity carries it over a script reload, so that materials keep it.
        Texture2D? texture;

        private protected SeewayFogBase() => Fog = new WorldFog(this);

        /// <summary>
        /// A texel for each cell: red is how well it is seen now, and green the best that it has ever been. It stays the same object,
        /// so a material needs it only once. Its u runs along the rectangle's first side, and its v along the second.
        /// </summary>
        public Texture2D Texture
        {
            get
            {
                if (texture != null) return texture;
                texture = new Texture2D(1, 1, TextureFormat.RG16, mipChain: false, linear: true) { name = "Seeway Fog", wrapMode = TextureWrapMode.Clamp };
                Upload();
                return texture;
            }
        }

        /// <summary>For a shader: takes a position in the world to the texture's u and v, as x and y.</summary>
        public Matrix4x4 WorldToTexture
        {
            get
            {
                (Vector3 across, Vector3 along) = Sides;
                (Vector3 u, Vector3 v, Vector3 middle) = (across / Vector3.Dot(across, across), along / Vector3.Dot(along, along), transform.position);
                Matrix4x4 matrix = Matrix4x4.identity;
                (matrix.m00, matrix.m01, matrix.m02, matrix.m03) = (u.x, u.y, u.z, 0.5f - Vector3.Dot(u, middle));
                (matrix.m10, matrix.m11, matrix.m12, matrix.m13) = (v.x, v.y, v.z, 0.5f - Vector3.Dot(v, middle));
                return matrix;
            }
        }

        internal override Member Member => Fog;

        private protected WorldFog Fog { get; }

        /// <summary>The first is along its object's x, as near as a level line can be.</summary>
        (Vector3, Vector3) Sides
        {
            get
            {
                Vector3 front = Is2D ? Vector3.back : Vector3.up, along = Vector3.Cross(transform.rotation * Vector3.right, front).normalized;
                if (along.magnitude == 0) along = Vector3.Cross(Vector3.right, front);
                return (Vector3.Cross(front, along) * Size.x, along * Size.y);
            }
        }

        /// <summary>How well the eyes see a place now, from 0 to 1. It is 0 outside the rectangle.</summary>
        public float VisibilityAt(Vector3 position) => Fog.CellAt(ToCore(position)).Seen / 255f;

        /// <summary>Whether an eye has ever seen anything of a place.</summary>
        public bool IsExplored(Vector3 position) => Fog.CellAt(ToCore(position)).Explored > 0;

        /// <summary>Makes all of it unexplored, as for a new game.</summary>
        public void Forget()
        {
            Fog.Forget();
            Upload();
        }

        internal override void BeforeLook()
        {
            (Vector3 across, Vector3 along) = Sides;
            float cellsInAMetre = Mathf.Clamp(Resolution, 1, MostCells) / Mathf.Max(Mathf.Abs(Size.x), Mathf.Abs(Size.y));
            (Fog.Columns, Fog.Rows, Fog.Layers, Fog.UpdateInterval) = (CellsAlong(Size.x), CellsAlong(Size.y), Layers.Bits(), UpdateInterval.Literal());
            (Fog.ColumnStep, Fog.RowStep) = (across.ToCore() / Fog.Columns, along.ToCore() / Fog.Rows);
            Fog.Origin = ToCore(transform.position - (across + along) / 2) + (Fog.ColumnStep + Fog.RowStep) / 2;

            uint CellsAlong(float side) => Mathf.Abs(side) * cellsInAMetre is > 1 and float cells ? (uint)MathF.Round(cells) : 1;
        }

        internal override void Handle(in WorldEvent happened) => Upload();

        internal override void AddWarnings(List<string> warnings)
        {
            if (Layers.value == 0) warnings.Add("Layers is empty, so no eye reveals it.");
            if (Size.x == 0 || Size.y == 0) warnings.Add("It covers nothing until both sides of Size are above 0.");
        }

        private protected override void OnLeave() => Upload();

        private protected void OnDestroy()
        {
            Fog.Forget();
            if (texture != null) Destroy(texture);
        }

        private protected void OnDrawGizmosSelected() => Outlines.Rectangle(transform.position, Sides.Item1, Sides.Item2);

        /// <summary>A game that never asks for the texture, such as a server, has none.</summary>
        void Upload()
        {
            if (texture is not Texture2D into || into == null) return;
            ReadOnlySpan<FogCell> cells = Fog.Cells;
            (int width, int height) = cells.IsEmpty ? (into.width, into.height) : (Fog.CellsInARow, cells.Length / Fog.CellsInARow);
            if (width != into.width || height != into.height) into.Reinitialize(width, height);
            Span<FogCell> texels = into.GetRawTextureData<FogCell>().AsSpan();
            if (cells.IsEmpty) texels.Clear();
            else cells.CopyTo(texels);
            into.Apply(updateMipmaps: false);
        }
    }
}
