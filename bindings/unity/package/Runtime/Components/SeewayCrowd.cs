#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using Unity.Collections;
using UnityEngine;
using UnityEngine.Events;

namespace Seeway
{
    /// <summary>
    /// Many agents of one kind, without an object for each. It moves them in every frame. Its arrays are in world space, and exist
    /// while it is enabled: fetch them again after changing Count, and complete any job that uses them by the end of your Update.
    /// </summary>
    [AddComponentMenu("Seeway/Seeway Crowd"), DefaultExecutionOrder(-10000)]
    public sealed class SeewayCrowd : SeewayBehaviour
    {
        const int MostGizmos = 200;
        const int PositionArray = 0, VelocityArray = 1, PreferredArray = 2, GoalArray = 3;

        [Tooltip("How many agents there are. New ones stand at this object."), Min(0)]
        public int Count;
        [Tooltip("They head straight for their Goals along the ground, in place of following their Preferred Velocities.")]
        public bool UseGoals;
        [Tooltip("Of each agent, in metres."), Min(0.01f)]
        public float Radius = 0.3f;
        [Tooltip("They avoid only what overlaps them in height; 0 overlaps everything."), Min(0)]
        public float Height = 1.8f;
        [Tooltip("In metres a second, along the ground."), Min(0)]
        public float MaxSpeed = 1.5f;
        [Tooltip("In metres a second squared. Only braking for a contact may exceed it."), Min(0.01f)]
        public float MaxAcceleration = 8;
        [Tooltip("The lower gives way to the higher.")]
        public float AvoidancePriority;
        [Tooltip("The layers on which others avoid them.")]
        public LayerMask AvoidanceLayers = 1;
        [Tooltip("They avoid the agents and walls whose Avoidance Layers include one of these.")]
        public LayerMask AvoidanceMask = ~0;
        [Tooltip("The most velocities to score for each; 0 adapts to the surroundings."), Range(0, 40)]
        public int MaxSamples;
        [Tooltip("They find their own ways to their Goals over the NavMesh of a Seeway Walls. One whose goal is infinite stands.")]
        public bool Navigate;
        [Tooltip("The NavMesh areas that they may navigate on, as bits.")]
        public int AreaMask = ~0;
        [Tooltip("Each stops within this distance of its goal."), Min(0)]
        public float GoalRadius;
        [Tooltip("Seconds that each keeps behind the one ahead, so that a dense crowd slows as people do. About 0.4 suits people; 0 is none."), Min(0)]
        public float TimeGap;
        [Tooltip("A radius for each agent. Those past its end have Radius.")]
        public List<float> Radii = new List<float>();
        [Tooltip("A top speed for each agent. Those past its end have Max Speed.")]
        public List<float> MaxSpeeds = new List<float>();

        [Header("Events")]
        [Tooltip("The agents have new velocities.")]
        public UnityEvent OnStepped = new UnityEvent();

        readonly WorldCrowd crowd;
        readonly NativeArray<Vector3>[] arrays = new NativeArray<Vector3>[4];
        // The arrays, one after another, while it is disabled. Unity carries such a field over a script reload.
        Vector3[] kept = Array.Empty<Vector3>();
        [NonSerialized] bool hasArrays;

        public SeewayCrowd() => crowd = new WorldCrowd(this);

        public event Action? Stepped;

        /// <summary>At the feet.</summary>
        public NativeArray<Vector3> Positions => Fitted(PositionArray);
        public NativeArray<Vector3> Velocities => Fitted(VelocityArray);
        public NativeArray<Vector3> PreferredVelocities => Fitted(PreferredArray);
        public NativeArray<Vector3> Goals => Fitted(GoalArray);

        internal override Member Member => crowd;
        internal override bool IsOfCrowd => true;

        /// <summary>The indices of the agents that cannot go on. It replaces the contents of the list, or of a new one, and returns it.</summary>
        public List<int> GetBlocked(List<int>? indices = null) => Having(MotionFlags.Blocked, indices);

        /// <summary>The same for those that are at their goals, or as near as the others there allow.</summary>
        public List<int> GetSettled(List<int>? indices = null) => Having(MotionFlags.Settled, indices);

        /// <summary>The same for those that navigate, and cannot reach their goals.</summary>
        public List<int> GetWithoutPath(List<int>? indices = null) => Having(MotionFlags.NoPath, indices);

        /// <summary>The same for those that are crossing a link.</summary>
        public List<int> GetOnLink(List<int>? indices = null) => Having(MotionFlags.OnLink, indices);

        /// <summary>With Navigate, what is left of an agent's path. It replaces the contents of the list, or of a new one, and returns it.</summary>
        public List<Vector3> GetCurrentPath(int index, List<Vector3>? corners = null) => crowd.GetPath(index).Into(corners);

        /// <summary>Takes an agent out of every array, and lowers Count. Those after it move up by one index, and go on as they were.</summary>
        public void RemoveAgent(int index)
        {
            if ((uint)index >= Positions.Length) throw new ArgumentOutOfRangeException(nameof(index), index, $"there are {Count} agents");
            foreach (NativeArray<Vector3> array in arrays) array.AsSpan().Slice(index + 1).CopyTo(array.AsSpan().Slice(index));
            if (index < Radii.Count) Radii.RemoveAt(index);
            if (index < MaxSpeeds.Count) MaxSpeeds.RemoveAt(index);
            crowd.RemoveAt(index);
            Count--;
            Fitted(PositionArray);
        }

        internal override void BeforeStep()
        {
            (crowd.Layers, crowd.Mask, crowd.AreaMask) = (AvoidanceLayers.Bits(), AvoidanceMask.Bits(), unchecked((uint)AreaMask));
            (crowd.Radii, crowd.MaxSpeeds) = (Radii, MaxSpeeds);
            crowd.Agent = new Agent
            {
                Radius = Radius,
                Height = Height,
                MaxSpeed = MaxSpeed,
                MaxAcceleration = MaxAcceleration.Literal(),
                Priority = AvoidancePriority,
                MaxSamples = (uint)Math.Max(MaxSamples, 0),
                GoalRadius = GoalRadius,
                TimeGap = TimeGap,
                Flags = Navigate ? AgentFlags.Navigates : AgentFlags.None,
            };
            if (UseGoals || Navigate) crowd.Seek(Positions.AsSpan().ToCore(), Velocities.AsSpan().ToCore(), Goals.AsSpan().ToCore());
            else crowd.Prefer(Positions.AsSpan().ToCore(), Velocities.AsSpan().ToCore(), PreferredVelocities.AsSpan().ToCore());
        }

        internal override void AfterStep(float dt) => crowd.Move(dt, Positions.AsSpan().ToCore(), Velocities.AsSpan().ToCore());

        internal override void PassThrough(float dt)
        {
            if (!hasArrays) return;
            NativeArray<Vector3> positions = Positions, velocities = Velocities, preferred = PreferredVelocities, goals = Goals;
            for (int i = 0; i < positions.Length; i++)
            {
                velocities[i] = UseGoals || Navigate ? Toward(goals[i] - positions[i], GoalRadius, MaxSpeed, dt) : preferred[i];
                positions[i] += velocities[i] * dt;
            }
            Send(Stepped, OnStepped);
        }

        internal override void Handle(in WorldEvent happened)
        {
            if (crowd.World != null) Send(Stepped, OnStepped);
        }

        internal override void AddWarnings(List<string> warnings)
        {
            if (Count > Limits.MaxAgents) warnings.Add($"Count is past the limit of {Limits.MaxAgents} agents.");
        }

        private protected override void OnEnable()
        {
            int count = kept.Length / arrays.Length;
            for (int i = 0; i < arrays.Length; i++)
            {
                arrays[i] = new NativeArray<Vector3>(count, Allocator.Persistent);
                kept.AsSpan(i * count, count).CopyTo(arrays[i].AsSpan());
            }
            (kept, hasArrays) = (Array.Empty<Vector3>(), true);
            base.OnEnable();
        }

        private protected override void OnDisable()
        {
            base.OnDisable();
            int count = arrays[0].Length;
            (kept, hasArrays) = (new Vector3[arrays.Length * count], false);
            for (int i = 0; i < arrays.Length; i++)
            {
                arrays[i].AsSpan().CopyTo(kept.AsSpan(i * count));
                arrays[i].Dispose();
                arrays[i] = default;
            }
        }

        List<int> Having(MotionFlags flag, List<int>? indices)
        {
            indices ??= new List<int>();
            indices.Clear();
            for (int i = 0; i < Math.Min(Count, Limits.MaxAgents); i++)
            {
                if ((crowd.FlagsOf(i) & flag) != 0) indices.Add(i);
            }
            return indices;
        }

        NativeArray<Vector3> Fitted(int which)
        {
            NativeArray<Vector3> old = arrays[which];
            if (!hasArrays) throw new InvalidOperationException("a SeewayCrowd has its arrays only while it is enabled, in play mode");
            if (old.Length == Count) return old;
            if (Count < 0 || Count > Limits.MaxAgents)
            {
                SeewayWorld.Report(this, $"Count is {Count}, and must be from 0 to {Limits.MaxAgents}; it stays at {old.Length}");
                Count = old.Length;
                return old;
            }
            for (int i = 0; i < arrays.Length; i++)
            {
                Span<Vector3> from = arrays[i].AsSpan();
                var next = new NativeArray<Vector3>(Count, Allocator.Persistent);
                if (i is PositionArray or GoalArray) next.AsSpan().Fill(transform.position);
                from.Slice(0, Math.Min(from.Length, Count)).CopyTo(next.AsSpan());
                arrays[i].Dispose();
                arrays[i] = next;
            }
            return arrays[which];
        }

        void OnDrawGizmosSelected()
        {
            NativeArray<Vector3> positions = arrays[PositionArray];
            if (positions.Length == 0) Outlines.Cylinder(transform.position, Radius, Height, Color.cyan);
            for (int i = 0; i < Math.Min(positions.Length, MostGizmos); i++)
            {
                Outlines.Cylinder(positions[i], Radius, Height, crowd.IsBlocked(i) ? Color.red : Color.cyan);
            }
        }
    }
}
