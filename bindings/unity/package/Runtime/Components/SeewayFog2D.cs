#nullable enable
using UnityEngine;

namespace Seeway
{
    /// <summary>Fog of war over a rectangle along x and y, which 2D eyes reveal.</summary>
    [AddComponentMenu("Seeway/2D/Seeway Fog 2D")]
    public sealed class SeewayFog2D : SeewayFogBase
    {
        internal override bool Is2D => true;
    }
}
