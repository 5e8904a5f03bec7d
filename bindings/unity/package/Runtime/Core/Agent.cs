#nullable enable
using System.Numerics;

namespace Seeway.Core
{
    public partial struct Agent
    {
        /// <summary>An infinite goal is none. With one, an agent that does not navigate gets the flag that is given.</summary>
        public void SetGoal(Vector3 goal, AgentFlags flag)
        {
            bool navigates = (Flags & AgentFlags.Navigates) != 0;
            if (float.IsInfinity(goal.X) || float.IsInfinity(goal.Y) || float.IsInfinity(goal.Z)) Flags |= navigates ? AgentFlags.Idle : AgentFlags.None;
            else (Goal, Flags) = (goal, navigates ? Flags : Flags | flag);
        }
    }
}
