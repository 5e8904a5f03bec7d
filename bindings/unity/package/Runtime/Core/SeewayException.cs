#nullable enable
using System;

namespace Seeway.Core
{
    /// <summary>A call failed, and changed nothing. The message is the library's, and names the field and the row.</summary>
    public sealed class SeewayException : Exception
    {
        internal SeewayException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }
    }
}
