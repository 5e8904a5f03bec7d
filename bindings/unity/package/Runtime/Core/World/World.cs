#nullable enable
using System;

namespace Seeway.Core
{
    /// <summary>
    /// A seeway_world and its scene, for an engine's objects. The library holds the rules; this gathers rows and hands out events.
    /// In each frame, bring the members up to date, call <see cref="Step"/> and <see cref="Look"/>, and take the events.
    /// It never calls back, and waits only with a <see cref="Latency"/>. One thread may use it at a time.
    /// </summary>
    public sealed partial class World : IDisposable
    {
        const int EventsInACall = 256;

        readonly Roster<Member> members = new Roster<Member>(slot: 0);
        readonly RawEvent[] rawEvents = new RawEvent[EventsInACall];
        RawWorldOptions sentOptions;
        AwarenessOptions? sentAwareness = default(AwarenessOptions);
        ulong lastId;

        public World(Options options = default)
        {
            Context = new Context(options);
            Scene = new SceneKeeper(this);
            Sight = new SightKeeper(this);
            Hearing = new HearingKeeper(this);
            Drawings = new DrawingKeeper(this);
            Queries = new QueryKeeper(this);
            Steering = new CrowdKeeper(this);
            sentOptions.Crowd = Steering.Crowd.Value;
            Handle = new WorldHandle(Context, sentOptions);
        }

        public Context Context { get; }
        public bool IsDisposed => Context.IsDisposed;
        public float AmbientLight { get; set; } = 1;
        /// <summary>The most rays in a batch; 0 serves every eye that is due.</summary>
        public uint MaxRays { get; set; }
        /// <summary>Steps of the crowd in a second; 0 is one in each frame.</summary>
        public float CrowdRate { get; set; }
        /// <summary>
        /// For replays and lockstep: each batch is answered exactly this many looks after it began, and a look waits if it must.
        /// On the CPU backend, the same calls then give the same events. 0 never waits.
        /// </summary>
        public uint Latency { get; set; }
        /// <summary>What eyes know stays when they change.</summary>
        public AwarenessOptions AwarenessOptions { get; set; }
        /// <summary>Whether the next look will read the ears. In other frames they need not be brought up to date.</summary>
        public bool HasNoises => Hearing.Noises.Count > 0;

        internal bool IsZUp => Context.Options.Axes is Axes.ZUpLeftHanded or Axes.ZUpRightHanded;
        internal WorldHandle Handle { get; }
        internal EventQueue Events { get; } = new EventQueue();
        internal SceneKeeper Scene { get; }
        internal SightKeeper Sight { get; }
        internal HearingKeeper Hearing { get; }
        internal DrawingKeeper Drawings { get; }
        internal QueryKeeper Queries { get; }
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
        public SceneMesh AddMesh(object key, in MeshSource source) => Scene.Keep(key ?? throw new ArgumentNullException(nameof(key)), new SceneMesh(Context, source));

        /// <summary>The same for the outlines of a 2D game.</summary>
        public SceneMesh AddOutlines(object key, in OutlineSource source) => Scene.Keep(key ?? throw new ArgumentNullException(nameof(key)), SceneMesh.Outlines(Context, source));

        /// <summary>
        /// Makes a noise at the next look. The world fills in its body and layers from the target that made it, if there is one.
        /// The eyes of the ears that hear it then take that target to be at the noise.
        /// </summary>
        public void MakeNoise(in Noise noise, WorldBody? maker = null)
        {
            ThrowIfDisposed();
            Hearing.Add(noise, maker);
        }

        /// <summary>Sends what has changed, takes the answers that have come in, moves awareness on, and starts a batch if none is open.</summary>
        public void Look(float dt)
        {
            CheckFrame(dt);
            SendOptions();
            SendAwarenessOptions();
            Scene.Flush();
            Queries.Ask();
            Sight.Look(dt);
        }

        /// <summary>Whether <see cref="Step"/> will read the agents. In other frames they need not be brought up to date.</summary>
        public bool IsStepDue(float dt)
        {
            if (IsDisposed || !float.IsFinite(dt)) return false;
            SendOptions();
            return Steering.IsDue(dt);
        }

        /// <summary>Steps the crowd if that is due, and gives every agent its velocity. A dt of 0 is a pause.</summary>
        public void Step(float dt)
        {
            CheckFrame(dt);
            SendOptions();
            Steering.Step(dt);
        }

        /// <summary>For tests: returns true once the next look will find every open batch done.</summary>
        public bool Wait(uint timeoutMs) => Handle.Wait(timeoutMs);

        /// <summary>Fills a state with what these eyes see and know now, by their <see cref="Member.Id"/>. With no ids it reads every eye.</summary>
        public void Read(WorldState state, ReadOnlySpan<ulong> eyeIds = default)
        {
            if (state == null) throw new ArgumentNullException(nameof(state));
            Sight.SendDepartures();
            Handle.Read(state, eyeIds, StateLists.All);
        }

        /// <summary>Takes the oldest event. The world may be changed, or ended, between two.</summary>
        public bool NextEvent(out WorldEvent next)
        {
            if (Events.Count == 0) Sight.SendDepartures();
            return Events.TryTake(out next);
        }

        /// <summary>Ends the context, and removes every member. Their last events can still be taken.</summary>
        public void Dispose()
        {
            Context.Dispose();
            while (members.Count > 0) Remove(members[members.Count - 1]);
        }

        internal ulong NextId() => ++lastId;

        internal void Refuse(Member? source, string reason) => Events.Add(EventKind.Refused, source, message: reason);

        /// <summary>Reports a call's failure unless the one before it failed too, and returns whether it went well.</summary>
        internal bool Accepted(Status status, Member? source, ref bool refused)
        {
            if (status < 0 && !refused) Refuse(source, Native.LastError);
            refused = status < 0;
            return !refused;
        }

        /// <summary>Follows each call that can leave events, while their ids and rows still stand for the same members.</summary>
        internal void TakeEvents()
        {
            int count;
            do
            {
                count = Handle.TakeEvents(rawEvents);
                for (int i = 0; i < count; i++) Route(ref rawEvents[i]);
            }
            while (count == rawEvents.Length);
        }

        void Route(ref RawEvent happened)
        {
            switch (happened.Source)
            {
                case RawSource.Eye:
                    Sight.HandleEyeEvent(ref happened);
                    break;
                case RawSource.Agent:
                    Steering.HandleEvent(ref happened);
                    break;
                case RawSource.Query:
                    Queries.HandleEvent(ref happened);
                    break;
                case RawSource.Ear:
                    Hearing.HandleEvent(ref happened);
                    break;
                case RawSource.Cone or RawSource.Fog:
                    Drawings.HandleEvent(ref happened);
                    break;
                case RawSource.Noise:
                    Refuse(null, $"a noise at {Hearing.Noises[(int)happened.Subject].Position} is left out: {happened.ReasonText()}");
                    break;
                case RawSource.Smoke:
                    Refuse(Sight.Smoke[(int)happened.Subject], happened.ReasonText());
                    break;
                case RawSource.Light:
                    Sight.RefuseLight((int)happened.Subject, happened.ReasonText());
                    break;
                default:
                    Refuse(null, happened.ReasonText());
                    break;
            }
        }

        void SendOptions()
        {
            float rate = CrowdRate > 0 && float.IsFinite(CrowdRate) ? CrowdRate : 0;
            if (sentOptions.Latency == Latency && sentOptions.CrowdRate == rate) return;
            (sentOptions.Latency, sentOptions.CrowdRate) = (Latency, rate);
            if (Handle.TryConfigure(sentOptions) < 0) Refuse(null, Native.LastError);
            Steering.AskAgain();
        }

        void SendAwarenessOptions()
        {
            if (sentAwareness is AwarenessOptions sent && Bits.Same(sent, AwarenessOptions)) return;
            sentAwareness = AwarenessOptions;
            if (Handle.TryConfigure(AwarenessOptions) < 0) Refuse(null, Native.LastError);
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
