#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;
using UnityEngine.Rendering;

namespace Seeway
{
    /// <summary>Makes the Light beside it count for eyes, while that is enabled. It shines through the target on or above it.</summary>
    [AddComponentMenu("Seeway/Seeway Light"), DisallowMultipleComponent, RequireComponent(typeof(Light))]
    public sealed class SeewayLight : SeewayBehaviour
    {
        [Tooltip("Multiplies the Light's own intensity. Where the product is 1, what it lights is noticed at the full rate. The kind, colour, range and angle are the Light's, and it fades as the render pipeline draws it."), Min(0)]
        public float Intensity = 1;

        readonly WorldLight lamp;
        [NonSerialized] Light? source;

        public SeewayLight() => lamp = new WorldLight(this);

        internal override Member Member => lamp;

        internal override void BeforeLook()
        {
            lamp.Light = default;
            if (source == null && !TryGetComponent(out source)) return;
            LightKind kind = source!.type switch
            {
                LightType.Directional => LightKind.Sun,
                LightType.Spot => LightKind.Spot,
                _ => LightKind.Point,
            };
            if (!source.enabled || source.intensity <= 0) return;
            bool isBuiltIn = GraphicsSettings.currentRenderPipeline == null;
            lamp.Body = NearestBody;
            lamp.Light = new SceneLight
            {
                Kind = kind,
                Position = transform.position.ToCore(),
                Direction = transform.forward.ToCore(),
                Intensity = Intensity * source.intensity * source.color.linear.maxColorComponent,
                Range = kind == LightKind.Sun ? 0 : source.range.Literal(),
                Angle = kind == LightKind.Spot ? source.spotAngle * Mathf.Deg2Rad : 0,
                Fade = isBuiltIn ? LightFade.Scaled : LightFade.Power,
                Decay = 2,
                InnerAngle = kind == LightKind.Spot && !isBuiltIn ? (source.innerSpotAngle * Mathf.Deg2Rad).Literal() : 0,
            };
        }

        internal override void AddWarnings(List<string> warnings)
        {
            if (!TryGetComponent(out Light own)) return;
            if (own.type is not (LightType.Directional or LightType.Spot or LightType.Point)) warnings.Add("Seeway takes this kind of light for a point light.");
            if (own.shadows == LightShadows.None)
            {
                warnings.Add("The Light has no shadows. The picture shows it through walls, but for guards it stops at them, so the two will disagree.");
            }
            int mask = own.cullingMask;
            if (mask != ~0 && Array.Exists(FindObjectsByType<SeewayTarget>(FindObjectsInactive.Include, FindObjectsSortMode.None), IsLeftOut))
            {
                warnings.Add("The Light's Culling Mask leaves out a target. The picture shows him dark, but for guards he is lit, so the two will disagree.");
            }

            bool IsLeftOut(SeewayTarget target) => Array.Exists(target.GetComponentsInChildren<Renderer>(true), drawn => (mask >> drawn.gameObject.layer & 1) == 0);
        }

        void OnDrawGizmosSelected()
        {
            if (!TryGetComponent(out Light own)) return;
            Gizmos.color = Color.yellow;
            if (own.type is LightType.Directional or LightType.Spot) Gizmos.DrawLine(transform.position, transform.position + transform.forward * own.range);
            else Gizmos.DrawWireSphere(transform.position, own.range);
        }
    }
}
