#nullable enable
using System;
using System.Collections.Generic;

namespace Seeway.Core
{
    /// <summary>Gathers a world's noises for each look, with its ears if there are any, and tells each ear what it has heard.</summary>
    internal sealed class HearingKeeper
    {
        readonly World world;
        readonly Roster<WorldEar> ears = new Roster<WorldEar>();
        readonly Dictionary<ulong, WorldEar> earById = new Dictionary<ulong, WorldEar>();
        // Who made each noise. Only at the look is it settled which body he belongs to.
        readonly Rows<WorldBody?> makers = new Rows<WorldBody?>();

        public HearingKeeper(World world) => this.world = world;

        public Rows<Noise> Noises { get; } = new Rows<Noise>();
        public Rows<RawEar> EarRows { get; } = new Rows<RawEar>();
        /// <summary>The targets that have made a noise and are not forgotten. One may have left the world by the time that it is heard.</summary>
        public Dictionary<ulong, WorldBody> Noisy { get; } = new Dictionary<ulong, WorldBody>();
        public bool HasEars => ears.Count > 0;

        public void Add(WorldEar ear)
        {
            ears.Add(ear);
            earById.Add(ear.Id, ear);
        }

        public void Remove(WorldEar ear)
        {
            ears.Remove(ear);
            earById.Remove(ear.Id);
        }

        public void Add(in Noise noise, WorldBody? maker)
        {
            if (Noises.Count == Limits.MaxNoises) throw new InvalidOperationException($"a frame may have at most {Limits.MaxNoises} noises");
            // Without an id here, he could not be forgotten.
            maker?.BodyIn(world);
            Noises.Add(noise);
            makers.Add(maker);
        }

        /// <summary>Its noises are still heard, but give nobody away.</summary>
        public void Forget(ulong body)
        {
            Noisy.Remove(body);
            foreach (ref WorldBody? maker in makers.Span)
            {
                if (maker?.Whole is WorldBody whole && whole.Home == world && whole.Id == body) maker = null;
            }
        }

        public void GatherRows()
        {
            EarRows.Resize(0);
            if (Noises.Count == 0) return;
            for (int i = 0; i < Noises.Count; i++)
            {
                WorldBody? whole = makers[i]?.Whole;
                (Noises[i].Body, Noises[i].Layers) = (whole?.BodyIn(world) ?? 0, Masks.Sought(whole?.Layers ?? 0));
                if (Noises[i].Body != 0) Noisy[Noises[i].Body] = whole!;
            }
            foreach (WorldEar ear in ears)
            {
                // The library takes 0 for 1.
                if (ear.Sensitivity != 0) EarRows.Add(ear.RowIn(world));
            }
        }

        public void DropNoises()
        {
            Noises.Resize(0);
            makers.Clear();
        }

        public void HandleEvent(ref RawEvent happened)
        {
            if (!earById.TryGetValue(happened.Subject, out WorldEar? ear)) return;
            if (happened.Kind == RawEventKind.Refused) world.Refuse(ear, happened.ReasonText());
            else world.Events.Add(EventKind.Heard, ear, position: happened.Position, amount: happened.Amount, noiseSource: happened.Body);
        }
    }
}
