using System;
using System.Collections.Generic;
using System.Linq;
using Unity.Collections;
using UnityEngine.Experimental.Rendering;

namespace UnityEngine
{
    public sealed class Shader : Object
    {
        internal static readonly List<string> Sought = new List<string>();
        static readonly List<string> Properties = new List<string>();

        public static Shader Find(string name)
        {
            Sought.Add(name);
            return new Shader { name = name };
        }

        public static int PropertyToID(string name)
        {
            if (!Properties.Contains(name)) Properties.Add(name);
            return Properties.IndexOf(name);
        }
    }

    /// <summary>Unity logs an error for a property that the shader lacks. This throws.</summary>
    public class Material : Object
    {
        internal readonly HashSet<string> Keywords = new HashSet<string>();
        internal Vector2 Tiling = Vector2.one, Offset = default;
        readonly Dictionary<int, object> properties = new Dictionary<int, object>();

        public Material(Shader shader) => this.shader = shader;
        public Material(Material source) { }

        public Shader shader { get; }
        public int renderQueue { get; set; } = 2000;
        public Color color { get; set; }
        public bool enableInstancing { get; set; }

        internal object this[string property]
        {
            set => properties[Shader.PropertyToID(property)] = value;
        }

        public bool HasProperty(int nameID) => properties.ContainsKey(nameID);
        public bool IsKeywordEnabled(string keyword) => Keywords.Contains(keyword);
        public float GetFloat(int nameID) => (float)properties[nameID];
        public Color GetColor(int nameID) => (Color)properties[nameID];
        public Texture GetTexture(int nameID) => (Texture)properties[nameID];
        public Vector2 GetTextureScale(int nameID) => Tiling;
        public Vector2 GetTextureOffset(int nameID) => Offset;
    }

    public enum TextureFormat { RG16 = 62 }

    public enum TextureWrapMode { Repeat = 0, Clamp = 1 }

    public class Texture : Object
    {
        internal Camera DrawnBy;
        internal int Pixels;

        public int width { get; internal set; }
        public int height { get; internal set; }
        public TextureWrapMode wrapMode { get; set; }
        public int mipmapCount => 1;
        public GraphicsFormat graphicsFormat => default;
        public bool isReadable { get; internal set; }
    }

    public sealed class Texture2D : Texture
    {
        readonly bool counted;
        byte[] alphas;
        object texels;
        Array raw, applied;

        /// <summary>For the tests that count what a frame sends to the graphics card.</summary>
        internal int Uploads;

        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain, bool linear) : this(width, height, default(GraphicsFormat), 1, default) { }

        public Texture2D(int width, int height, GraphicsFormat format, int mipCount, TextureCreationFlags flags)
        {
            (this.width, this.height, isReadable, counted) = (width, height, true, true);
            Engine.Unfreed++;
        }

        /// <summary>An asset, which by default has no Read/Write. Its rows run from the bottom up.</summary>
        internal Texture2D(int width, params byte[] alphas) => (this.width, height, this.alphas) = (width, alphas.Length / width, alphas);

        /// <summary>What a shader would read.</summary>
        internal T[] Shown<T>() => (T[])Live(applied);

        public NativeArray<T> GetRawTextureData<T>() where T : struct =>
            (NativeArray<T>)Live(texels ??= new NativeArray<T>((T[])(raw = new T[2 * width * height / System.Runtime.InteropServices.Marshal.SizeOf<T>()])));

        public bool Reinitialize(int width, int height)
        {
            (this.width, this.height, texels, applied) = (width, height, null, null);
            return true;
        }

        public void Apply(bool updateMipmaps)
        {
            Uploads++;
            Array.Copy(Live(raw), applied ??= (Array)raw.Clone(), raw.Length);
        }

        public byte[] GetRawTextureData() => isReadable || Engine.IsEditing ? alphas : Array.Empty<byte>();

        public void LoadRawTextureData(byte[] data) => alphas = data.Length >= width * height ? data : throw new UnityException("not enough data");

        public Color32[] GetPixels32() => isReadable ? alphas.Select(alpha => new Color32 { a = alpha }).ToArray() : throw new ArgumentException("the texture is not readable");

        internal override void End() => Engine.Unfreed -= counted ? 1 : 0;
    }
}

namespace UnityEngine.Experimental.Rendering
{
    public enum GraphicsFormat { None }

    public enum TextureCreationFlags { None }
}

namespace UnityEngine.Rendering
{
    public enum RenderQueue { AlphaTest = 2450, GeometryLast = 2500, Transparent = 3000 }

    public enum BlendMode { One = 1, DstColor = 2, SrcAlpha = 5, OneMinusSrcAlpha = 10 }

    public enum ShadowCastingMode { Off = 0, On = 1, ShadowsOnly = 3 }

    public enum IndexFormat { UInt16 = 0, UInt32 = 1 }

    public enum VertexAttribute { TexCoord0 = 4 }

    public struct SubMeshDescriptor
    {
        public MeshTopology topology { get; set; }
        public int indexCount { get; set; }
    }

    public class RenderPipelineAsset : ScriptableObject { }

    public sealed class GraphicsSettings
    {
        public static RenderPipelineAsset currentRenderPipeline { get; internal set; }
    }
}
