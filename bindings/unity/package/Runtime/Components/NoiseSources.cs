#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Seeway
{
    /// <summary>Numbers the objects that make noises, since the library gives a noise's source back as a number, some frames later.</summary>
    internal sealed class NoiseSources
    {
        const int FirstSweep = 64;

        readonly Dictionary<GameObject, ulong> numberOf = new Dictionary<GameObject, ulong>();
        readonly Dictionary<ulong, GameObject> sourceOf = new Dictionary<ulong, GameObject>();
        readonly List<GameObject> destroyed = new List<GameObject>();
        // Far from the ids of bodies, since the library takes a source with a body's id to be that body.
        ulong lastNumber = 1UL << 63;
        int nextSweep = FirstSweep;

        public ulong NumberOf(GameObject? source)
        {
            if (source == null) return 0;
            if (numberOf.TryGetValue(source, out ulong number)) return number;
            if (numberOf.Count >= nextSweep) Sweep();
            numberOf.Add(source, ++lastNumber);
            sourceOf.Add(lastNumber, source);
            return lastNumber;
        }

        public GameObject? Find(ulong number) => sourceOf.TryGetValue(number, out GameObject? source) && source != null ? source : null;

        void Sweep()
        {
            foreach (GameObject source in numberOf.Keys)
            {
                if (source == null) destroyed.Add(source!);
            }
            foreach (GameObject source in destroyed)
            {
                numberOf.Remove(source, out ulong number);
                sourceOf.Remove(number);
            }
            destroyed.Clear();
            nextSweep = Math.Max(2 * numberOf.Count, FirstSweep);
        }
    }
}
