#nullable enable
using System;
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>How an agent came to its velocity.</summary>
    public ref struct Choice
    {
        public Vector3 Intent, Winner, Velocity;
        public ReadOnlySpan<Candidate> Candidates;
    }
}
