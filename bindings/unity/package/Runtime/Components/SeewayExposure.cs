#nullable enable
using System;
using Seeway.Core;
using UnityEngine;

namespace Seeway
{
    /// <summary>What a person at one position would be exposed to.</summary>
    public readonly struct SeewayExposure
    {
        internal SeewayExposure(Vector3 position, SeewayEye? eye, in Exposure row) =>
            (Position, Observer, Observers, VisibleFraction, Light) = (position, eye, (int)row.Observers, row.VisibleFraction, row.Light);

        public Vector3 Position { get; }
        /// <summary>The eye that would see the most, if any would see some.</summary>
        public SeewayEye? Observer { get; }
        /// <summary>How many eyes would see some.</summary>
        public int Observers { get; }
        /// <summary>What that eye would see, from 0 to 1.</summary>
        public float VisibleFraction { get; }
        /// <summary>The mean light on the person, seen or not.</summary>
        public float Light { get; }
    }

    internal sealed class ExposureRequest
    {
        readonly Vector3[] positions;
        readonly Action<SeewayExposure[]> answered;

        public ExposureRequest(Vector3[] positions, Action<SeewayExposure[]> answered) => (this.positions, this.answered) = (positions, answered);

        public void Answer(WorldQuery query)
        {
            var exposures = new SeewayExposure[query.Exposures.Length];
            for (int i = 0; i < exposures.Length; i++) exposures[i] = new SeewayExposure(positions[i], (SeewayEye?)query.EyeAt(i)?.Owner, query.Exposures[i]);
            answered(exposures);
        }
    }
}
