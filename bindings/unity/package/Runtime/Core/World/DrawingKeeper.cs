#nullable enable
using System.Collections.Generic;

namespace Seeway.Core
{
    /// <summary>Sends a world's cones and fogs, and has each read itself again when the library has redrawn it.</summary>
    internal sealed class DrawingKeeper
    {
        readonly World world;
        readonly Roster<WorldCone> cones = new Roster<WorldCone>();
        readonly Roster<WorldFog> fogs = new Roster<WorldFog>();
        readonly Dictionary<ulong, Member> memberById = new Dictionary<ulong, Member>();

        public DrawingKeeper(World world) => this.world = world;

        public Rows<RawCone> ConeRows { get; } = new Rows<RawCone>();
        public bool Any => memberById.Count > 0;

        public void Add(Member drawing)
        {
            if (drawing is WorldCone cone) cones.Add(cone);
            else fogs.Add((WorldFog)drawing);
            memberById.Add(drawing.Id, drawing);
        }

        public void Remove(Member drawing)
        {
            if (drawing is WorldCone cone) cones.Remove(cone);
            else fogs.Remove((WorldFog)drawing);
            memberById.Remove(drawing.Id);
        }

        public void GatherRows()
        {
            foreach (WorldFog fog in fogs) fog.Send(world);
            ConeRows.Resize(cones.Count);
            for (int i = 0; i < cones.Count; i++) ConeRows[i] = cones[i].RowIn(world);
        }

        public void HandleEvent(ref RawEvent happened)
        {
            if (!memberById.TryGetValue(happened.Subject, out Member? drawing)) return;
            if (happened.Kind == RawEventKind.Refused) world.Refuse(drawing, happened.ReasonText());
            else if (drawing is WorldCone cone) cone.Read(world);
            else ((WorldFog)drawing).Read(world);
        }
    }
}
