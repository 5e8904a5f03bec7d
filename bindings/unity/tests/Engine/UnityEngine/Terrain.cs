using System;

namespace UnityEngine
{
    public sealed class Terrain : Behaviour
    {
        public TerrainData terrainData { get; set; }
        public bool drawHeightmap { get; set; } = true;
        public bool drawTreesAndFoliage { get; set; } = true;
    }

    public sealed class TerrainData : Object
    {
        /// <summary>Of a sample's x and z.</summary>
        internal Func<int, int, float> Height = (_, _) => 0;
        internal Func<int, int, bool> IsHole = (_, _) => false;

        public int heightmapResolution { get; set; } = 33;
        public Vector3 size { get; set; }
        public TreeInstance[] treeInstances { get; set; } = Array.Empty<TreeInstance>();
        public TreePrototype[] treePrototypes { get; set; } = Array.Empty<TreePrototype>();

        public float[,] GetHeights(int xBase, int yBase, int width, int height) => Table(xBase, yBase, width, height, heightmapResolution, Height);

        public bool[,] GetHoles(int xBase, int yBase, int width, int height) => Table(xBase, yBase, width, height, heightmapResolution - 1, (x, z) => !IsHole(x, z));

        static T[,] Table<T>(int left, int near, int width, int depth, int side, Func<int, int, T> at)
        {
            if (left + width > side || near + depth > side) throw new ArgumentException("past the terrain's edge");
            var table = new T[depth, width];
            for (int i = 0; i < width * depth; i++) table[i / width, i % width] = at(left + i % width, near + i / width);
            return table;
        }
    }

    public sealed class TreePrototype
    {
        public GameObject prefab { get; set; }
    }

    public struct TreeInstance
    {
        public Vector3 position;
        public float widthScale, heightScale, rotation;
        public int prototypeIndex;
    }
}
