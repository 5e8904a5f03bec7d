#nullable enable
using UnityEngine;

namespace Seeway
{
    /// <summary>Hears noises in the plane of a 2D game, and makes its eye aware of the targets that made them.</summary>
    [AddComponentMenu("Seeway/2D/Seeway Ear 2D")]
    public sealed class SeewayEar2D : SeewayEarBase<SeewayEye2D, Vector2>
    {
        internal override bool Is2D => true;

        private protected override Vector2 PositionOf(Vector3 position) => position;
    }
}
