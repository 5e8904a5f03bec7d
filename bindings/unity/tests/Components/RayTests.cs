#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using static Seeway.Tests.Check;

namespace Seeway.Tests
{
    internal sealed class RayTests : SensesStage
    {
        public void RaysMeetWallsOpenAirGlassAndSmoke()
        {
            Screen();
            Screen().transform.position = V(0, 2, 5);
            Solid(V(3, 2, -1), V(4, 4, 4)).GetComponent<Renderer>().sharedMaterial = Glass(0.3f);
            SeewaySmoke smoke = Make<SeewaySmoke>(V(-5, 1, 0), World);
            (smoke.Radius, smoke.Density) = (1, 0.5f);
            SeewayHit[] hits = Array.Empty<SeewayHit>();
            World.QueryRays(Enumerable.Repeat(V(0, 1, 0), 4).ToArray(), new[] { V(0, 1, 8), V(0, 1, 2), V(8, 1, 0), V(-8, 1, 0) }, answer => hits = answer);
            Frames();
            Equal("True 2.95, False 2.00, False 8.00, False 8.00", string.Join(", ", hits.Select(hit => $"{hit.Blocked} {hit.Distance:0.00}")));
            Near(0, (hits[0].Point - V(0, 1, 2.95f)).magnitude + (hits[1].Point - V(0, 1, 2)).magnitude, 1e-3);
            Near(1, hits[1].Transmittance, 1e-3);
            Near(0.6, hits[2].Transmittance, 0.15);
            Near(Math.Exp(-1), hits[3].Transmittance, 0.01);
        }

        public void SeveralCallersAskInOneFrameOfAWorldWithNoEye()
        {
            Screen();
            var wrong = new List<string>();
            foreach (int count in new[] { 5000, 13, 0 })
            {
                Vector3[] from = Enumerable.Range(0, count).Select(i => V(i % 7 - 3.5f, 1, 0)).ToArray();
                World.QueryRays(from, Array.ConvertAll(from, start => start + V(0, 0, 6)),
                    hits => wrong.Add($"{hits.Where((hit, i) => hit.Blocked != Math.Abs(from[i].x) < 2).Count()} of {hits.Length}"));
            }
            Look();
            wrong.Sort(StringComparer.Ordinal);
            Took("0 of 0, 0 of 13, 0 of 5000", wrong);
        }

        public void TargetsBlockUnlessTheyAreSpared()
        {
            (SeewayTarget shooter, SeewayTarget victim) = (Person(default, "Shooter"), Person(V(0, 0, 2), "Victim"));
            victim.Layers = 2;
            Screen();
            Equal(("Shooter", "Victim", "scenery", "scenery", "nothing"), (Blocker(null), Blocker(shooter), Blocker(shooter, ~2), Blocker(null, sceneryOnly: true), Blocker(null, 0)));

            string Blocker(SeewayTarget? spared, int mask = ~0, bool sceneryOnly = false)
            {
                string found = "no answer";
                World.QueryRays(new[] { V(0, 1, 0) }, new[] { V(0, 1, 9) }, hits => found = hits[0].Target?.name ?? (hits[0].Blocked ? "scenery" : "nothing"), spared, mask, sceneryOnly);
                Frames();
                return found;
            }
        }

        public void ABadQuerySaysWhy()
        {
            Throws<ArgumentException>(() => World.QueryRays(new Vector3[2], new Vector3[3], _ => { }), "2 starts and 3 ends");
            int answers = -1;
            World.QueryRays(new[] { V(float.NaN, 0, 0) }, new Vector3[1], hits => answers = hits.Length);
            Frames();
            Logged("SeewayWorld", "from");
            Equal(0, answers);
        }
    }
}
