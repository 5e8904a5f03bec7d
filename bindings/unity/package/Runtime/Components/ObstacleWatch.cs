#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;
using UnityEngine.AI;

namespace Seeway
{
    /// <summary>Has a world's agents avoid the scene's NavMeshObstacles: a capsule as an agent that the game moves, and a box as walls.</summary>
    internal sealed class ObstacleWatch
    {
        readonly Dictionary<NavMeshObstacle, Follower> followers = new Dictionary<NavMeshObstacle, Follower>();
        readonly List<NavMeshObstacle> gone = new List<NavMeshObstacle>();
        readonly Vector3[] corners = new Vector3[4];
        float untilSearch;

        public void Pass(float dt) => untilSearch -= dt;

        public void Update(World world)
        {
            if (untilSearch <= 0)
            {
                untilSearch = SceneSearch.Gap;
                foreach (NavMeshObstacle obstacle in SceneSearch.All<NavMeshObstacle>())
                {
                    if (!followers.ContainsKey(obstacle)) followers.Add(obstacle, new Follower(obstacle));
                }
            }
            foreach ((NavMeshObstacle obstacle, Follower follower) in followers)
            {
                // One on a character that Seeway steers would be in that character's own way.
                bool counts = obstacle != null && obstacle.isActiveAndEnabled && !(obstacle.TryGetComponent(out SeewayAgent own) && own.enabled);
                bool isBox = counts && obstacle!.shape == NavMeshObstacleShape.Box;
                Keep(world, follower.Box, isBox);
                Keep(world, follower.Capsule, counts && !isBox && Place(follower.Capsule, obstacle!));
                if (isBox) Place(follower.Box, obstacle!);
                if (obstacle == null) gone.Add(obstacle!);
            }
            foreach (NavMeshObstacle obstacle in gone) followers.Remove(obstacle);
            gone.Clear();
        }

        /// <summary>Its world has ended.</summary>
        public void End()
        {
            followers.Clear();
            untilSearch = 0;
        }

        static void Keep(World world, Member member, bool isThere)
        {
            if (!isThere) world.Remove(member);
            else if (member.World == null) world.Add(member);
        }

        /// <summary>Returns whether it has a size.</summary>
        static bool Place(WorldAgent capsule, NavMeshObstacle obstacle)
        {
            Vector3 size = Vector3.Scale(obstacle.size, obstacle.transform.lossyScale), middle = obstacle.transform.localToWorldMatrix.MultiplyPoint3x4(obstacle.center);
            float radius = Mathf.Max(Mathf.Abs(size.x), Mathf.Abs(size.z)) / 2, height = Mathf.Max(Mathf.Abs(size.y), 2 * radius);
            capsule.Agent = new Agent { Position = (middle - Vector3.up * (height / 2)).ToCore(), Radius = radius, Height = height, Flags = AgentFlags.Driven };
            return radius > 0;
        }

        /// <summary>The walls go round the two axes that are nearest to level, and up the whole box.</summary>
        void Place(WorldWalls box, NavMeshObstacle obstacle)
        {
            Matrix4x4 turned = obstacle.transform.localToWorldMatrix, half = turned * Matrix4x4.Scale(obstacle.size / 2);
            int upright = 1;
            for (int axis = 0; axis < 3; axis++)
            {
                if (Steepness(turned, axis) > Steepness(turned, upright)) upright = axis;
            }
            Vector3 middle = turned.MultiplyPoint3x4(obstacle.center), along = half.GetColumn((upright + 1) % 3), across = half.GetColumn((upright + 2) % 3);
            float reach = Mathf.Abs(half.m10) + Mathf.Abs(half.m11) + Mathf.Abs(half.m12);
            (corners[0], corners[1], corners[2], corners[3]) = (middle - along - across, middle + along - across, middle + along + across, middle - along + across);
            for (int i = 0; i < corners.Length; i++) corners[i].y = middle.y - reach;
            box.SetOutline(corners.AsSpan().ToCore(), true, (2 * reach).Literal());
        }

        static float Steepness(in Matrix4x4 matrix, int axis) => Mathf.Abs(((Vector3)matrix.GetColumn(axis)).normalized.y);

        sealed class Follower
        {
            public Follower(NavMeshObstacle obstacle) => (Capsule, Box) = (new WorldAgent(obstacle) { Layers = uint.MaxValue }, new WorldWalls(obstacle) { Layers = uint.MaxValue });

            public WorldAgent Capsule { get; }
            public WorldWalls Box { get; }
        }
    }
}
