#nullable enable
using UnityEngine;

namespace Seeway.Samples
{
    /// <summary>Sweeps its post until it has glimpsed or heard enough of somebody, and then faces where it last knew them to be.</summary>
    public sealed class GuardsSampleGuard : MonoBehaviour
    {
        const float SweepDegrees = 35, TurnDegreesPerSecond = 120, ConeAlpha = 0.25f;

        SeewayTarget? suspect;
        SeewayCone cone = null!;
        Material coat = null!;
        float post;

        public SeewayEye Eye { get; private set; } = null!;
        public string Mood { get; private set; } = "calm";

        public void Watch(SeewayEye eye, SeewayCone view, Material material, float heading)
        {
            (Eye, cone, coat, post) = (eye, view, material, heading);
            transform.rotation = Quaternion.Euler(0, heading, 0);
            eye.TargetGlimpsed += target => (suspect, Mood) = (target, "suspicious");
            eye.TargetNoticed += target => (suspect, Mood) = (target, "alarmed");
            eye.TargetEscaped += _ => Mood = "searching";
            eye.TargetForgotten += _ => (suspect, Mood) = (null, "calm");
        }

        void Update()
        {
            float heading = post + SweepDegrees * Mathf.Sin(0.6f * Time.time);
            if (suspect != null)
            {
                Vector3 way = Eye.LastKnownPositionOf(suspect) - transform.position;
                heading = Mathf.Atan2(way.x, way.z) * Mathf.Rad2Deg;
            }
            transform.rotation = Quaternion.RotateTowards(transform.rotation, Quaternion.Euler(0, heading, 0), TurnDegreesPerSecond * Time.deltaTime);
            Color color = coat.color = Color.Lerp(Color.green, Color.red, Eye.AwarenessOf(suspect));
            color.a = ConeAlpha;
            cone.Color = color;
        }
    }
}
