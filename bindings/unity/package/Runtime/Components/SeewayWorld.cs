#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;

namespace Seeway
{
    /// <summary>Runs the other components. It steps the crowd after every script's Update, and looks after every LateUpdate.</summary>
    [AddComponentMenu("Seeway/Seeway World"), DisallowMultipleComponent, DefaultExecutionOrder(10000)]
    public sealed class SeewayWorld : MonoBehaviour
    {
        [Tooltip("What answers sight. Auto starts on the CPU, and starts a GPU in the background only when that would pay. A change restarts the world, which keeps what it knows.")]
        public Backend Backend = Backend.Auto;
        [Tooltip("Steps of the crowd in a second; 0 is one in each frame. Agents get a velocity in every frame either way."), Min(0)]
        public float CrowdRate = 20;
        [Tooltip("The light on everything, besides that of Seeway Lights. At 1, targets are noticed at the full rate."), Min(0)]
        public float AmbientLight = 1;
        [Tooltip("The most rays in a frame; eyes then take turns, the most urgent first. 0 is no limit."), Min(0)]
        public int MaxRays;
        [Tooltip("For replays and lockstep: sight is answered exactly this many frames after it began, and the game waits if it must. 0 never waits."), Range(0, Limits.MaxLatency)]
        public int Latency;
        [Tooltip("Draws a line from each eye to what it sees, wherever gizmos are shown.")]
        public bool DebugEnabled;

        [Header("Awareness")]
        [Tooltip("Seconds to notice a whole person who is near, lit and straight ahead."), Min(0)]
        public float NoticeTime = 0.5f;
        [Tooltip("Seconds for awareness to fall from 1 to 0, once the grace is over."), Min(0)]
        public float ForgetTime = 10;
        [Tooltip("Seconds that a target may be out of sight before it has escaped."), Min(0)]
        public float GraceTime = 0.5f;
        [Tooltip("The awareness at which a target is glimpsed."), Range(0.01f, 0.99f)]
        public float GlimpseLevel = 0.25f;
        [Tooltip("Awareness does not rise while less of a target than this shows."), Range(0, 1)]
        public float MinVisibleFraction = 0.05f;
        [Tooltip("Beyond this distance, awareness rises more slowly."), Min(0)]
        public float NearDistance = 5;
        [Tooltip("The share of the rise that is left in no light at all."), Range(0, 1)]
        public float DarkRate = 0.1f;
        [Tooltip("The share of the rise that is left at the edge of the view."), Range(0, 1)]
        public float EdgeRate = 0.3f;

        static readonly List<SeewayWorld> Enabled = new List<SeewayWorld>();
        // Worlds that have ended. Their eyes' last events wait for a frame, since handlers must not run while a scene is torn down.
        static readonly Queue<World> Ended = new Queue<World>();

        // Apart, so that a step does not visit every eye, nor a look every agent.
        [NonSerialized] readonly List<SeewayBehaviour> ofSight = new List<SeewayBehaviour>(), ofCrowd = new List<SeewayBehaviour>();
        [NonSerialized] readonly ObstacleWatch obstacles = new ObstacleWatch();
        [NonSerialized] World? core, core2D;
        [NonSerialized] Backend? tried;
        [NonSerialized] bool tried2D;

        internal static SeewayWorld? First => Enabled.Count > 0 ? Enabled[0] : null;

        internal MeshReader Meshes { get; } = new MeshReader();
        internal NoiseSources NoiseSources { get; } = new NoiseSources();

        void OnEnable()
        {
            foreach (SeewayWorld other in Enabled)
            {
                for (int i = other.ofSight.Count - 1; i >= 0; i--) other.ofSight[i].LeaveIfMisplaced();
                for (int i = other.ofCrowd.Count - 1; i >= 0; i--) other.ofCrowd[i].LeaveIfMisplaced();
            }
            Enabled.Add(this);
        }

        void OnDisable()
        {
            Enabled.Remove(this);
            Stop();
        }

        void Update()
        {
            float dt = Time.deltaTime;
            if (Running() is not World running)
            {
                Each(SeewayBehaviour.WaitingFor(this), static (behaviour, dt) => behaviour.PassThrough(dt), dt);
                return;
            }
            running.CrowdRate = CrowdRate;
            obstacles.Pass(dt);
            if (running.IsStepDue(dt))
            {
                Each(ofCrowd, static (behaviour, _) => behaviour.BeforeStep(), dt);
                if (ofCrowd.Count > 0) obstacles.Update(running);
            }
            running.Step(dt);
            Each(ofCrowd, static (behaviour, dt) => behaviour.AfterStep(dt), dt);
            Deliver(running);
        }

        void LateUpdate()
        {
            if (Running() is not World running) return;
            Each(ofSight, static (behaviour, _) => behaviour.BeforeLook(), 0);
            Meshes.EndFrame();
            World? running2D = core2D;
            Look(running);
            if (running2D != null) Look(running2D);
            Deliver(running);
            if (running2D != null) Deliver(running2D);
        }

        /// <summary>What answers 3D sight now, and why.</summary>
        public Info GetInfo() => Started().Context.GetInfo();

        /// <summary>Waits for the open batches, so that the next frame has their answers. It is for tests; false means that the time ran out.</summary>
        public bool Wait(int timeoutMs) => Wait(core, timeoutMs) && Wait(core2D, timeoutMs);

        /// <summary>
        /// Makes a noise, which ears within its range hear a frame or two later. 2D ears take no notice of its z. If a target is on or above
        /// the source, their eyes take that target to be at the noise. It does nothing while the world is not running.
        /// </summary>
        /// <param name="level">What it adds to an eye's awareness at a loudness of 1.</param>
        /// <param name="muffling">The share of its range that a wall takes.</param>
        public void MakeNoise(Vector3 position, float range, GameObject? source = null, float level = 0.5f, float muffling = 0.6f)
        {
            if (Prepare() is not World running) return;
            var noise = new Noise { Source = NoiseSources.NumberOf(source), Position = position.ToCore(), Range = range, Level = level.Literal(), Muffling = muffling.Literal() };
            running.MakeNoise(noise, source == null ? null : SeewayBehaviour.TargetOf(source.transform, is2D: false)?.Body);
            noise.Position.Z = 0;
            core2D?.MakeNoise(noise, source == null ? null : SeewayBehaviour.TargetOf(source.transform, is2D: true)?.Body);
        }

        /// <summary>
        /// Asks what is in the way between each start and its end. The answer comes a frame or two later, unless the world stops first.
        /// The rays pass through the target that is named, through what is on no layer of the mask, and with sceneryOnly through every target.
        /// </summary>
        public void QueryRays(ReadOnlySpan<Vector3> from, ReadOnlySpan<Vector3> to, Action<SeewayHit[]> answered, SeewayTarget? target = null,
            int occluderMask = ~0, bool sceneryOnly = false)
        {
            SightRay[] rays = RayRequest.NewRays(from.Length, to.Length);
            for (int i = 0; i < rays.Length; i++) (rays[i].From, rays[i].To) = (from[i].ToCore(), to[i].ToCore());
            Ask(Started(), rays, answered, target, occluderMask, sceneryOnly);
        }

        /// <summary>The same among 2D occluders and targets.</summary>
        public void QueryRays(ReadOnlySpan<Vector2> from, ReadOnlySpan<Vector2> to, Action<SeewayHit[]> answered, SeewayTarget2D? target = null,
            int occluderMask = ~0, bool sceneryOnly = false)
        {
            SightRay[] rays = RayRequest.NewRays(from.Length, to.Length);
            for (int i = 0; i < rays.Length; i++) (rays[i].From, rays[i].To) = (((Vector3)from[i]).ToCore(), ((Vector3)to[i]).ToCore());
            Started();
            Ask(Prepare2D() ?? throw NotRunning(), rays, answered, target, occluderMask, sceneryOnly);
        }

        /// <summary>What the eyes see and know, what the fogs have explored and the crowd's memory of its agents, in 3D and 2D. Every later release loads the bytes.</summary>
        public byte[] SaveState() => Save(Started());

        /// <summary>
        /// Gives each component what was saved for the one at the same path below the world, and sends no events for that.
        /// Damaged bytes throw a <see cref="SeewayException"/>, and change nothing.
        /// </summary>
        public void LoadState(ReadOnlySpan<byte> bytes)
        {
            World running = Started();
            Dictionary<string, Member> names2D = SavedNames.Of(this, is2D: true);
            // 2D targets and fogs that are disabled take what was saved too.
            if (names2D.Count > 0) Prepare2D();
            SavedGame.Load(bytes, (running, SavedNames.Of(this, is2D: false)), (core2D, names2D));
        }

        /// <summary>
        /// Asks how much the eyes would see of a person with their feet at each position. The answer comes a frame or two later,
        /// unless the world stops first. Name the target that would stand there, so that it does not hide the places itself.
        /// </summary>
        public void QueryExposure(ReadOnlySpan<Vector3> positions, Action<SeewayExposure[]> answered, SeewayTarget? target = null,
            float radius = 0.3f, float height = 1.8f) => Ask(QueryFlags.None, null, positions, answered, target, radius, height);

        /// <summary>The same for some eyes, or with null for all, whichever way they face, so that cover still holds once a guard turns.</summary>
        public void QueryCover(ReadOnlySpan<Vector3> positions, IEnumerable<SeewayEye>? eyes, Action<SeewayExposure[]> answered, SeewayTarget? target = null,
            float radius = 0.3f, float height = 1.8f) =>
            Ask(QueryFlags.AllRound, eyes == null ? null : new List<SeewayEye>(eyes).FindAll(eye => eye != null).ConvertAll(eye => (WorldEye)eye.Member), positions, answered, target, radius, height);

        /// <summary>The same for the mean light on the person, as for a light gem. It asks no eye, so it is cheap.</summary>
        public void QueryLight(ReadOnlySpan<Vector3> positions, Action<float[]> answered, SeewayTarget? target = null, float radius = 0.3f, float height = 1.8f)
        {
            if (answered == null) throw new ArgumentNullException(nameof(answered));
            Ask(QueryFlags.LightOnly, null, positions, exposures => answered(Array.ConvertAll(exposures, exposure => exposure.Light)), target, radius, height);
        }

        /// <summary>
        /// The corners of the path that an agent with Navigate would take, to as near as can be reached. There are none before the
        /// first step after a NavMesh is read. It replaces the contents of the list, or of a new one, and returns it.
        /// </summary>
        public List<Vector3> FindPath(Vector3 from, Vector3 to, int areaMask = ~0, List<Vector3>? corners = null) =>
            Started().FindPath(from.ToCore(), to.ToCore(), unchecked((uint)areaMask)).Into(corners);

        /// <summary>The nearest point of the NavMesh. It is false if there is none in those areas.</summary>
        public bool FindNearestPoint(Vector3 point, out Vector3 nearest, int areaMask = ~0)
        {
            Spot spot = Started().FindNearest(point.ToCore(), unchecked((uint)areaMask));
            nearest = spot.Position.ToUnity();
            return float.IsFinite(spot.Distance);
        }

        internal static void Report(Component source, string? message)
        {
            if (source != null) Debug.LogError($"{source.GetType().Name} on '{source.name}': {message}", source);
        }

        /// <summary>Ends every context, those that scripts made themselves too. The editor never unloads the library.</summary>
        internal static void StopAll()
        {
            foreach (SeewayWorld world in Enabled) world.Stop();
            Ended.Clear();
            Context.DisposeAll();
        }

        /// <summary>Starts the world if it has not tried to yet, and takes in the components that wait for it.</summary>
        internal World? Prepare()
        {
            if (!Enabled.Contains(this)) return null;
            if (core is { IsDisposed: true } || core2D is { IsDisposed: true } || (tried != Backend && core == null)) Restart();
            else if (tried != Backend) ChangeBackend();
            if (core != null) SeewayBehaviour.Admit(this);
            return core;
        }

        /// <summary>Whether the scene that a component belongs in is running, or can be started.</summary>
        internal bool StartsFor(SeewayBehaviour behaviour) => !behaviour.Is2D || Prepare2D() != null;

        internal void Add(SeewayBehaviour behaviour)
        {
            List<SeewayBehaviour> members = ListOf(behaviour);
            behaviour.Slot = members.Count;
            members.Add(behaviour);
            CoreOf(behaviour).Add(behaviour.Member);
        }

        internal void Remove(SeewayBehaviour behaviour)
        {
            List<SeewayBehaviour> members = ListOf(behaviour);
            SeewayBehaviour last = members[members.Count - 1];
            members[last.Slot = behaviour.Slot] = last;
            members.RemoveAt(members.Count - 1);
            CoreOf(behaviour).Remove(behaviour.Member);
        }

        void Ask(QueryFlags flags, List<WorldEye>? eyes, ReadOnlySpan<Vector3> positions, Action<SeewayExposure[]> answered, SeewayTarget? target, float radius, float height)
        {
            if (answered == null) throw new ArgumentNullException(nameof(answered));
            var places = new Place[positions.Length];
            uint layers = target == null ? uint.MaxValue : target.Layers.Bits();
            for (int i = 0; i < places.Length; i++) places[i] = new Place { Position = positions[i].ToCore(), Layers = layers, Radius = radius, Height = height };
            Started().Add(new WorldQuery(places, target == null ? null : target.Body, new ExposureRequest(positions.ToArray(), answered)) { Flags = flags, Eyes = eyes });
        }

        static void Ask(World asked, SightRay[] rays, Action<SeewayHit[]> answered, SeewayBody? target, int occluderMask, bool sceneryOnly)
        {
            for (int i = 0; sceneryOnly && i < rays.Length; i++) rays[i].Flags = RayFlags.SceneryOnly;
            asked.Add(new WorldRayQuery(rays, target == null ? null : target.Body, new RayRequest(answered)) { OccluderMask = unchecked((uint)occluderMask) });
        }

        void Look(World running)
        {
            // A script that one of the components called may have stopped the world.
            if (running.IsDisposed) return;
            running.AmbientLight = AmbientLight;
            running.MaxRays = (uint)Math.Max(MaxRays, 0);
            running.Latency = (uint)Math.Max(Latency, 0);
            running.AwarenessOptions = new AwarenessOptions
            {
                NoticeTime = NoticeTime.Literal(),
                ForgetTime = ForgetTime.Literal(),
                GraceTime = GraceTime.Literal(),
                GlimpseLevel = GlimpseLevel.Literal(),
                MinVisibleFraction = MinVisibleFraction.Literal(),
                NearDistance = NearDistance.Literal(),
                DarkRate = DarkRate.Literal(),
                EdgeRate = EdgeRate.Literal(),
            };
            running.Look(Time.deltaTime);
        }

        List<SeewayBehaviour> ListOf(SeewayBehaviour behaviour) => behaviour.IsOfCrowd ? ofCrowd : ofSight;

        World CoreOf(SeewayBehaviour behaviour) => behaviour.Is2D ? core2D! : core!;

        World? Running()
        {
            while (Ended.TryDequeue(out World? ended)) Deliver(ended);
            return Prepare();
        }

        World Started() => Prepare() ?? throw NotRunning();

        static InvalidOperationException NotRunning() => new InvalidOperationException("this SeewayWorld is not running: it is disabled, or the console says why it could not start");

        static bool Wait(World? running, int timeoutMs) => running == null || running.IsDisposed || running.Wait((uint)Math.Max(timeoutMs, 0));

        void Restart()
        {
            Stop();
            tried = Backend;
            core = TryStart(Axes.YUpLeftHanded);
        }

        void ChangeBackend()
        {
            try
            {
                byte[] known = Save(core!);
                Restart();
                if (core != null) LoadState(known);
            }
            catch (SeewayException failure)
            {
                Report(this, $"what it knew is lost with the change of backend: {failure.Message}");
                if (tried != Backend) Restart();
            }
        }

        byte[] Save(World running) => SavedGame.Save((running, SavedNames.Of(this, is2D: false)), (core2D, SavedNames.Of(this, is2D: true)));

        /// <summary>A game with no 2D component pays nothing for it.</summary>
        World? Prepare2D()
        {
            if (!tried2D) (tried2D, core2D) = (true, TryStart(Axes.ZUpLeftHanded));
            return core2D;
        }

        World? TryStart(Axes axes)
        {
            try
            {
                return new World(new Options { Backend = Backend, Axes = axes });
            }
            catch (SeewayException failure)
            {
                Report(this, $"it could not start: {failure.Message}");
            }
            catch (Exception failure) when (failure is DllNotFoundException or EntryPointNotFoundException)
            {
                Report(this, "it could not load the native library. Look in the package's Runtime/Plugins for one for this system, " +
                    $"and restart the editor if the package was updated. The loader said: {failure.Message}");
            }
            return null;
        }

        void Stop()
        {
            (tried, tried2D) = (null, false);
            if (core == null) return;
            core.Dispose();
            core2D?.Dispose();
            while (ofSight.Count > 0) ofSight[ofSight.Count - 1].LeaveAndWait();
            while (ofCrowd.Count > 0) ofCrowd[ofCrowd.Count - 1].LeaveAndWait();
            Meshes.End();
            obstacles.End();
            Ended.Enqueue(core);
            if (core2D != null) Ended.Enqueue(core2D);
            (core, core2D) = (null, null);
        }

        /// <summary>One component's exception does not stop the rest.</summary>
        static void Each(List<SeewayBehaviour> members, Action<SeewayBehaviour, float> act, float dt)
        {
            for (int i = 0; i < members.Count; i++)
            {
                SeewayBehaviour behaviour = members[i];
                try
                {
                    act(behaviour, dt);
                }
                catch (Exception failure)
                {
                    Debug.LogException(failure, behaviour);
                }
            }
        }

        /// <summary>Handlers may disable or destroy anything, this world included.</summary>
        void Deliver(World from)
        {
            while (from.NextEvent(out WorldEvent happened))
            {
                object? owner = happened.Source?.Owner;
                if (owner is SeewayBehaviour gone && gone == null) continue;
                try
                {
                    if (happened.Kind == EventKind.Refused) Report(owner as Component ?? this, happened.Message);
                    else if (owner is SeewayBehaviour behaviour) behaviour.Handle(happened);
                    else if (owner is ExposureRequest request) request.Answer((WorldQuery)happened.Source!);
                    else if (owner is RayRequest rays) rays.Answer((WorldRayQuery)happened.Source!);
                }
                catch (Exception failure)
                {
                    Debug.LogException(failure, owner as Component);
                }
            }
        }
    }
}
