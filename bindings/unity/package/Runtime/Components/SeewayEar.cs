#nullable enable
using UnityEngine;

namespace Seeway
{
    /// <summary>Hears noises, and makes its eye aware of the targets that made them.</summary>
    [AddComponentMenu("Seeway/Seeway Ear")]
    public sealed class SeewayEar : SeewayEarBase<SeewayEye, Vector3>
    {
        private protected override Vector3 PositionOf(Vector3 position) => position;
    }
}
