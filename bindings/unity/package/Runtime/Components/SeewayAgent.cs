#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.Events;

namespace Seeway
{
    /// <summary>
    /// Turns the velocity that a character would like into one that avoids the others. Beside an enabled NavMeshAgent, it takes that
    /// one's path, size, speed and priority, and steers it in place of Unity's avoidance. Otherwise, move it in VelocityComputed.
    /// </summary>
    [AddComponentMenu("Seeway/Seeway Agent"), DisallowMultipleComponent]
    public sealed class SeewayAgent : SeewayBehaviour
    {
        // A NavMeshAgent's default, which stands level with our default of 0. There, the lower number wins.
        const int NavMeshPriority = 50;

        [Tooltip("In metres, whatever the object's scale."), Min(0.01f)]
        public float Radius = 0.3f;
        [Tooltip("Up from the object's origin. It avoids only what overlaps it in height; 0 overlaps everything."), Min(0)]
        public float Height = 1.8f;
        [Tooltip("In metres a second, along the ground."), Min(0)]
        public float MaxSpeed = 3;
        [Tooltip("In metres a second squared. Only braking for a contact may exceed it."), Min(0.01f)]
        public float MaxAcceleration = 8;
        [Tooltip("How it would like to move, in world space. At zero it is idle, and makes way for others.")]
        public Vector3 PreferredVelocity;
        [Tooltip("What is left of its path, so that a group settles at its goal; 0 gives no hint."), Min(0)]
        public float GoalDistance;
        [Tooltip("The lower gives way to the higher.")]
        public float AvoidancePriority;
        [Tooltip("The layers on which others avoid it.")]
        public LayerMask AvoidanceLayers = 1;
        [Tooltip("It avoids the agents and walls whose Avoidance Layers include one of these.")]
        public LayerMask AvoidanceMask = ~0;
        [Tooltip("The most velocities to score; 0 adapts to the surroundings."), Range(0, 40)]
        public int MaxSamples;
        [Tooltip("For players and vehicles: the game moves it, and the others avoid it.")]
        public bool Driven;
        [Tooltip("It finds its own way to its Goal over the NavMesh of a Seeway Walls, and stands while it has none. It then needs no NavMeshAgent.")]
        public bool Navigate;
        [Tooltip("The NavMesh areas that it may navigate on, as bits.")]
        public int AreaMask = ~0;
        [Tooltip("It stops within this distance of its Goal, such as a weapon's reach."), Min(0)]
        public float GoalRadius;
        [Tooltip("Seconds that it keeps behind the one ahead, so that a dense crowd slows as people do. About 0.4 suits people; 0 is none."), Min(0)]
        public float TimeGap;

        [Header("Events")]
        [Tooltip("In every frame, with the velocity that is safe to move at.")]
        public UnityEvent<Vector3> OnVelocityComputed = new UnityEvent<Vector3>();
        [Tooltip("It has been unable to go on for about two seconds: find another path.")]
        public UnityEvent OnBlocked = new UnityEvent();
        [Tooltip("It has come to rest at its Goal, or as near as the others there allow. It comes once for each arrival.")]
        public UnityEvent OnSettled = new UnityEvent();
        [Tooltip("It navigates, and cannot reach its Goal. It still goes as near as it can.")]
        public UnityEvent OnNoPath = new UnityEvent();

        readonly WorldAgent agent;
        [NonSerialized] NavMeshAgent? navigator;
        [NonSerialized] ObstacleAvoidanceType ownAvoidance;
        [NonSerialized] bool steersNavigator;

        public SeewayAgent() => agent = new WorldAgent(this);

        public event Action<Vector3>? VelocityComputed;
        public event Action? Blocked;
        public event Action? Settled;
        public event Action? NoPath;

        /// <summary>
        /// Where it is bound for; Vector3.positiveInfinity is nowhere. With Navigate it finds its way there. Without, this only
        /// says where the game's own path ends, so that a group settles round it.
        /// </summary>
        public Vector3 Goal { get; set; } = Vector3.positiveInfinity;

        /// <summary>The latest safe velocity. If the character could not move like that, set what it really did.</summary>
        public Vector3 Velocity
        {
            get => agent.Agent.Velocity.ToUnity();
            set => agent.Agent.Velocity = value.ToCore();
        }

        internal override Member Member => agent;
        internal override bool IsOfCrowd => true;

        /// <summary>True from the Blocked event until it moves again.</summary>
        public bool IsBlocked() => agent.IsBlocked;

        public bool IsSettled() => (agent.Flags & MotionFlags.Settled) != 0;

        public bool HasNoPath() => (agent.Flags & MotionFlags.NoPath) != 0;

        /// <summary>While it crosses a link, move it by its whole velocity, with no gravity.</summary>
        public bool IsOnLink() => (agent.Flags & MotionFlags.OnLink) != 0;

        /// <summary>With Navigate, what is left of its path. It replaces the contents of the list, or of a new one, and returns it.</summary>
        public List<Vector3> GetCurrentPath(List<Vector3>? corners = null) => agent.GetPath().Into(corners);

        internal override void BeforeStep()
        {
            (agent.Layers, agent.Mask, agent.AreaMask) = (AvoidanceLayers.Bits(), AvoidanceMask.Bits(), unchecked((uint)AreaMask));
            agent.Agent = new Agent
            {
                Position = transform.position.ToCore(),
                Velocity = agent.Agent.Velocity,
                PreferredVelocity = PreferredVelocity.ToCore(),
                Radius = Radius,
                Height = Height,
                MaxSpeed = MaxSpeed,
                MaxAcceleration = MaxAcceleration.Literal(),
                GoalDistance = GoalDistance,
                Priority = AvoidancePriority,
                MaxSamples = (uint)Math.Max(MaxSamples, 0),
                GoalRadius = GoalRadius,
                TimeGap = TimeGap,
                Flags = Driven ? AgentFlags.Driven : Navigate ? AgentFlags.Navigates : AgentFlags.None,
            };
            if (navigator == null && TryGetComponent(out navigator))
            {
                ownAvoidance = navigator!.obstacleAvoidanceType;
                navigator.obstacleAvoidanceType = ObstacleAvoidanceType.NoObstacleAvoidance;
            }
            steersNavigator = false;
            if (navigator != null && navigator.enabled) Follow(navigator, ref agent.Agent);
            agent.Agent.SetGoal(Goal.ToCore(), AgentFlags.HasGoal);
        }

        internal override void AfterStep(float dt)
        {
            if (steersNavigator && dt > 0 && navigator != null && CanSteer(navigator)) navigator.velocity = Velocity;
            else if (!steersNavigator) agent.Rise(PreferredVelocity.ToCore());
        }

        /// <summary>A NavMeshAgent goes on by itself, with Unity's own avoidance.</summary>
        internal override void PassThrough(float dt)
        {
            if (this == null || !isActiveAndEnabled) return;
            if (TryGetComponent(out NavMeshAgent nav) && nav.enabled) Velocity = nav.velocity;
            else Velocity = Navigate ? Toward(Goal - transform.position, GoalRadius, MaxSpeed, dt) : PreferredVelocity;
            Send(VelocityComputed, OnVelocityComputed, Velocity);
        }

        internal override void Handle(in WorldEvent happened)
        {
            if (agent.World == null) return;
            if (happened.Kind == EventKind.Blocked) Send(Blocked, OnBlocked);
            else if (happened.Kind == EventKind.Settled) Send(Settled, OnSettled);
            else if (happened.Kind == EventKind.NoPath) Send(NoPath, OnNoPath);
            else Send(VelocityComputed, OnVelocityComputed, Velocity);
        }

        internal override void AddWarnings(List<string> warnings)
        {
            if (Navigate && TryGetComponent(out NavMeshAgent nav) && nav.enabled) warnings.Add("Navigate does nothing beside an enabled NavMeshAgent, whose path it follows.");
            if (AvoidanceLayers.value == 0) warnings.Add("Avoidance Layers is empty, so nobody avoids it.");
        }

        private protected override void OnLeave()
        {
            if (navigator != null) navigator.obstacleAvoidanceType = ownAvoidance;
            (navigator, steersNavigator) = (null, false);
        }

        static bool CanSteer(NavMeshAgent nav) => nav.isOnNavMesh && !nav.isOnOffMeshLink;

        static (Vector3 Foot, float Radius, float Height) SizeOf(NavMeshAgent nav)
        {
            Vector3 scale = nav.transform.lossyScale;
            float tall = Mathf.Abs(scale.y), wide = Mathf.Max(Mathf.Abs(scale.x), Mathf.Abs(scale.z));
            return (nav.transform.position - Vector3.up * (nav.baseOffset * tall), nav.radius * wide, nav.height * tall);
        }

        void Follow(NavMeshAgent nav, ref Agent row)
        {
            (Vector3 foot, float radius, float height) = SizeOf(nav);
            (row.Position, row.Radius, row.Height) = (foot.ToCore(), radius.Literal(), height);
            (row.MaxSpeed, row.MaxAcceleration, row.Priority) = (nav.speed, nav.acceleration.Literal(), NavMeshPriority - nav.avoidancePriority);
            steersNavigator = !Driven && CanSteer(nav);
            row.Flags = steersNavigator ? AgentFlags.None : AgentFlags.Driven;
            if (!steersNavigator) return;
            // Unity gives infinity while it does not know the rest of the path.
            float left = nav.hasPath ? nav.remainingDistance : 0;
            (row.Velocity, row.PreferredVelocity, row.GoalDistance) = (nav.velocity.ToCore(), nav.desiredVelocity.ToCore(), float.IsFinite(left) ? left : 0);
        }

        void OnDrawGizmosSelected()
        {
            (Vector3 foot, float radius, float height) = TryGetComponent(out NavMeshAgent nav) && nav.enabled ? SizeOf(nav) : (transform.position, Radius, Height);
            Outlines.Cylinder(foot, radius, height, IsBlocked() ? Color.red : Color.cyan);
            Gizmos.DrawLine(foot, foot + Velocity);
        }
    }
}
