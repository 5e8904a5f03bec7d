#nullable enable
using System;

namespace Seeway.Core
{
    /// <summary>What a call into the library returned. Those below zero become a <see cref="SeewayException"/>.</summary>
    public enum Status
    {
        Ok = 0,
        Pending = 1,
        Busy = 2,
        ErrorArgument = -1,
        ErrorHandle = -2,
        ErrorCapacity = -3,
        ErrorLimit = -4,
        ErrorNoGpu = -5,
        ErrorFormat = -6,
        ErrorInternal = -7,
    }

    /// <summary>A call failed, and changed nothing. The message is the library's, and names the field and the row.</summary>
    public sealed class SeewayException : Exception
    {
        internal SeewayException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }
    }
}
