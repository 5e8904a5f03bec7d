#nullable enable
using System;
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>One mesh of a body. Setting what has not changed costs only a comparison.</summary>
    public sealed class Part
    {
        internal bool Marked, InScene, PoseChanged, Refused, PoseRefused;

        readonly World world;
        SceneMesh? mesh;
        ulong meshId;
        Affine transform = Affine.At(Vector3.Zero);
        Rows<Affine>? pose;
        float transparency;
        InstanceFlags flags;
        bool visible = true, ended;

        internal Part(World world, WorldBody body, SceneMesh? mesh)
        {
            (this.world, Body, Id) = (world, body, world.NextId());
            Use(mesh);
        }

        /// <summary>Here, all zeros is a thing shrunk to nothing.</summary>
        public Affine Transform
        {
            get => transform;
            set
            {
                if (Bits.Same(transform, value)) return;
                transform = value;
                Mark();
            }
        }

        public bool Visible
        {
            get => visible;
            set
            {
                if (visible == value) return;
                visible = value;
                Mark();
            }
        }

        /// <summary>What it lets through besides its body's <see cref="WorldBody.Transparency"/>, as glass does.</summary>
        public float Transparency
        {
            get => transparency;
            set
            {
                if (Bits.Same(transparency, value)) return;
                transparency = value;
                Mark();
            }
        }

        public InstanceFlags Flags
        {
            get => flags;
            set
            {
                if (flags == value) return;
                flags = value;
                Mark();
            }
        }

        internal ulong Id { get; }
        internal WorldBody Body { get; }
        internal bool IsShown => visible && mesh != null && Body.Layers != 0;
        internal bool NeedsPose => !Pose.IsEmpty && (PoseChanged || !InScene);
        internal ReadOnlySpan<Affine> Pose => pose == null ? default : pose.Span;

        internal Instance Row => new Instance
        {
            Id = Id,
            Mesh = meshId,
            Body = Body.BodyIn(world),
            Layers = Masks.OfBody(Body.Layers, Body.IsReportedIn(world)),
            Transform = Literal(transform),
            Transparency = Body.Transparency + (1 - Body.Transparency) * transparency,
            Flags = flags,
            Weight = Body.Weight,
            Light = Body.Light,
        };

        /// <summary>One transform for each joint, from the mesh as created to the part's own space.</summary>
        public void SetPose(ReadOnlySpan<Affine> jointTransforms)
        {
            pose ??= new Rows<Affine>();
            bool changed = pose.Count != jointTransforms.Length;
            pose.Resize(jointTransforms.Length);
            for (int i = 0; i < jointTransforms.Length; i++)
            {
                Affine joint = Literal(jointTransforms[i]);
                changed = changed || !Bits.Same(pose[i], joint);
                pose[i] = joint;
            }
            if (!changed) return;
            PoseChanged = true;
            Mark();
        }

        /// <summary>Makes it a capsule along a unit axis, or a ball if the height is no more than the width. It may change in every frame.</summary>
        public void SetCapsule(Vector3 center, Vector3 axis, float radius, float height)
        {
            if (ended) return;
            height = Math.Max(height, 2 * radius);
            Use(world.Scene.UnitCapsule(height / (2 * radius), out float unitHeight));
            Vector3 across = Vector3.Normalize(Vector3.Cross(axis, Math.Abs(axis.Z) < 0.7f ? Vector3.UnitZ : Vector3.UnitX)) * radius;
            Vector3 third = Vector3.Cross(across, axis), along = axis * (height / unitHeight), foot = center - axis * (height / 2);
            Transform = world.IsZUp ? new Affine(across, third, along, foot) : new Affine(across, along, third, foot);
        }

        /// <summary>The same in the plane of a 2D game, where a ball is a circle.</summary>
        public void SetFlatCapsule(Vector2 center, Vector2 axis, float radius, float length)
        {
            if (ended) return;
            length = Math.Max(length, 2 * radius);
            Use(world.Scene.UnitFlatCapsule(length / (2 * radius), out float unitLength));
            SetFlatTransform(axis * (length / unitLength), new Vector2(-axis.Y, axis.X) * radius, center);
        }

        /// <summary>Places outlines in the plane of a 2D game, by their two axes and their origin. Their walls keep their height.</summary>
        public void SetFlatTransform(Vector2 x, Vector2 y, Vector2 origin) => Transform = world.IsZUp
            ? new Affine(new Vector3(x, 0), new Vector3(y, 0), Vector3.UnitZ, new Vector3(origin, 0))
            : new Affine(new Vector3(x.X, 0, x.Y), Vector3.UnitY, new Vector3(y.X, 0, y.Y), new Vector3(origin.X, 0, origin.Y));

        /// <summary>Gives it another mesh of its world, or none.</summary>
        public void SetMesh(SceneMesh? next)
        {
            if (!ended) Use(next);
        }

        internal void Mark()
        {
            if (Marked || ended) return;
            Marked = true;
            world.Scene.Changed.Add(this);
        }

        internal void End()
        {
            Use(null);
            ended = true;
        }

        /// <summary>Keeps the library from taking all zeros for the identity.</summary>
        static Affine Literal(Affine affine)
        {
            if (affine.X == Vector3.Zero && affine.Y == Vector3.Zero && affine.Z == Vector3.Zero) affine.X.X = 1e-12f;
            return affine;
        }

        void Use(SceneMesh? next)
        {
            if (mesh == next) return;
            meshId = next?.Id ?? 0;
            if (next != null) next.Users++;
            if (mesh != null && --mesh.Users == 0) world.Scene.MayHaveUnusedMeshes = true;
            mesh = next;
            Mark();
        }
    }
}
