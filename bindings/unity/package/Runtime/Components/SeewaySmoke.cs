#nullable enable
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;

namespace Seeway
{
    /// <summary>A ball of smoke or fog, which dims sight and light.</summary>
    [AddComponentMenu("Seeway/Seeway Smoke")]
    public sealed class SeewaySmoke : SeewayBehaviour
    {
        [Tooltip("In metres, whatever the object's scale."), Min(0)]
        public float Radius = 2;
        [Tooltip("Each metre of it lets exp(-density) of sight through: 37% at 1."), Min(0)]
        public float Density = 1;

        readonly WorldSmoke smoke;

        public SeewaySmoke() => smoke = new WorldSmoke(this);

        internal override Member Member => smoke;

        internal override void BeforeLook() => smoke.Smoke = new Smoke { Center = transform.position.ToCore(), Radius = Radius.Literal(), Density = Density };

        internal override void AddWarnings(List<string> warnings)
        {
            if (Radius <= 0 || Density <= 0) warnings.Add("It hides nothing until both Radius and Density are above 0.");
        }

        void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.gray;
            Gizmos.DrawWireSphere(transform.position, Radius);
        }
    }
}
