#nullable enable
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;

namespace Seeway
{
    /// <summary>
    /// Names a world's members in a way that outlasts a restart: by the kind, and by the path of objects below the world, or from the scene's root.
    /// Those with the same path are numbered in the order of the hierarchy. Saved games hold these names, so the rule may never change.
    /// </summary>
    internal static class SavedNames
    {
        /// <summary>Disabled components count too, so that switching one off does not renumber the others.</summary>
        public static Dictionary<string, Member> Of(SeewayWorld world, bool is2D)
        {
            var namesakes = new Dictionary<string, List<SeewayBehaviour>>();
            foreach (SeewayBehaviour behaviour in Object.FindObjectsByType<SeewayBehaviour>(FindObjectsInactive.Include, FindObjectsSortMode.None))
            {
                if (behaviour.Is2D != is2D || KindOf(behaviour.Member) is not string kind || behaviour.FindWorld() != world) continue;
                string name = $"{kind}:{PathOf(behaviour.transform, world.transform)}";
                if (!namesakes.TryGetValue(name, out List<SeewayBehaviour>? same)) namesakes.Add(name, same = new List<SeewayBehaviour>());
                same.Add(behaviour);
            }
            var members = new Dictionary<string, Member>();
            foreach ((string name, List<SeewayBehaviour> same) in namesakes)
            {
                List<(List<int> Place, Member Member)> placed = same.ConvertAll(behaviour => (PlaceOf(behaviour), behaviour.Member));
                placed.Sort((one, other) => Compare(one.Place, other.Place));
                for (int i = 0; i < placed.Count; i++) members.Add($"{name}#{i}", placed[i].Member);
            }
            return members;
        }

        static string? KindOf(Member member) => member switch
        {
            WorldEye => "eye",
            WorldBody { IsTarget: true } => "target",
            WorldFog => "fog",
            WorldAgent => "agent",
            WorldCrowd => "crowd",
            _ => null,
        };

        static string PathOf(Transform end, Transform world) =>
            end == world ? "." : $"{(end.parent != null ? PathOf(end.parent, world) : end.gameObject.scene.name)}/{end.name}";

        /// <summary>The index of each object on the way down to it, and then its own on its object.</summary>
        static List<int> PlaceOf(SeewayBehaviour behaviour)
        {
            var beside = new List<SeewayBehaviour>();
            behaviour.GetComponents(beside);
            var place = new List<int> { beside.IndexOf(behaviour) };
            for (Transform next = behaviour.transform; next != null; next = next.parent) place.Add(next.GetSiblingIndex());
            place.Reverse();
            return place;
        }

        static int Compare(List<int> one, List<int> other)
        {
            for (int i = 0; i < one.Count && i < other.Count; i++)
            {
                if (one[i] != other[i]) return one[i].CompareTo(other[i]);
            }
            return one.Count.CompareTo(other.Count);
        }
    }
}
