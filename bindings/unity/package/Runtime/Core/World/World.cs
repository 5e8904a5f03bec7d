#nullable enable
using System;
using System.Collections.Generic;

namespace Seeway.Core
{
    /// <summary>
    /// The bookkeeping between an engine's objects and the library: ids, what moved, tickets and events.
    /// In each frame, bring the members up to date, call <see cref="Step"/> and <see cref="Look"/>, and take the events.
    /// It never waits and never calls back. One thread may use it at a time.
    /// </summary>
    public sealed class World : IDisposable
    {
        readonly Roster<Member> members = new Roster<Member>(slot: 0);
        readonly Queue<WorldEvent> events = new Queue<WorldEvent>();
        ulong lastId;

        public World(Options options = default)
        {
            Context = new Context(options);
            Scene = new SceneKeeper(this);
            Sight = new SightKeeper(this);
            Steering = new CrowdKeeper(this);
        }

        public Context Context { get; }
        public bool IsDisposed => Context.IsDisposed;
        public float AmbientLight { get; set; } = 1;
        /// <summary>The most rays in a batch; 0 serves every eye that is due.</summary>
        public uint MaxRays { get; set; }
        /// <summary>Steps of the crowd in a second; 0 is one in each frame.</summary>
        public float CrowdRate { get; set; }
        /// <summary>A change makes every eye forget.</summary>
        public AwarenessOptions AwarenessOptions { get; set; }

        internal SceneKeeper Scene { get; }
        internal SightKeeper Sight { get; }
        internal CrowdKeeper Steering { get; }

        public void Add(Member member)
        {
            if (member == null) throw new ArgumentNullException(nameof(member));
            ThrowIfDisposed();
            if (member.World != null) throw new InvalidOperationException("the member is in a world already; remove it from that one first");
            members.Add(member);
            member.Enter(this);
        }

        /// <summary>Safe at any time, even after the world has ended. The member can be added again.</summary>
        public void Remove(Member member)
        {
            if (member?.World != this) return;
            members.Remove(member);
            member.Exit(this);
        }

        /// <summary>The mesh that was added under this key, while some part still uses it.</summary>
        public SceneMesh? FindMesh(object key) => Scene.FindMesh(key);

        /// <summary>Makes a mesh for parts. The world disposes of it at the first look in which no part uses it.</summary>
        public SceneMesh AddMesh(object key, in MeshSource source) => Scene.AddMesh(key, source);

        /// <summary>Sends what has changed, takes the answers that have come in, moves awareness on, and starts a batch if none is open.</summary>
        public void Look(float dt)
        {
            CheckFrame(dt);
            Scene.Flush();
            Sight.Look(dt);
        }

        /// <summary>Whether <see cref="Step"/> will read the agents. In other frames they need not be brought up to date.</summary>
        public bool IsStepDue(float dt) => Steering.IsDue(dt);

        /// <summary>Steps the crowd if that is due, and gives every agent its velocity. A dt of 0 is a pause.</summary>
        public void Step(float dt)
        {
            CheckFrame(dt);
            Steering.Step(dt);
        }

        /// <summary>For tests and lockstep games: returns true once the next look will find every open batch done.</summary>
        public bool Wait(uint timeoutMs) => Sight.Wait(timeoutMs);

        /// <summary>Takes the oldest event. The world may be changed, or ended, between two.</summary>
        public bool NextEvent(out WorldEvent next) => events.TryDequeue(out next);

        /// <summary>Removes every member, whose last events can still be taken, and ends the context.</summary>
        public void Dispose()
        {
            // A body's leaving visits every eye, so the eyes go first.
            while (Sight.Eyes.Count > 0) Remove(Sight.Eyes[Sight.Eyes.Count - 1]);
            while (members.Count > 0) Remove(members[members.Count - 1]);
            Context.Dispose();
        }

        internal ulong NextId() => ++lastId;

        internal void Raise(EventKind kind, Member? source, WorldBody? target = null, string? message = null) =>
            events.Enqueue(new WorldEvent(kind, source, target, message));

        /// <summary>Reports a call's failure unless the one before it failed too, and returns whether it went well.</summary>
        internal bool Accepted(Status status, Member? source, ref bool refused)
        {
            if (status < 0 && !refused) Raise(EventKind.Refused, source, message: Native.LastError);
            refused = status < 0;
            return !refused;
        }

        void CheckFrame(float dt)
        {
            ThrowIfDisposed();
            if (!float.IsFinite(dt) || dt < 0) throw new ArgumentOutOfRangeException(nameof(dt), dt, "a frame's time must be finite, and not negative");
        }

        void ThrowIfDisposed()
        {
            if (IsDisposed) throw new ObjectDisposedException(nameof(World));
        }
    }
}
