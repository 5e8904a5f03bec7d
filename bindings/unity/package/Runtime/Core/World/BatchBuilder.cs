#nullable enable
namespace Seeway.Core
{
    /// <summary>
    /// Turns a world's eyes, smoke and lights into a batch. One bad row would fail it and blind every eye, so after a
    /// failure each member is tried alone, and those that the library refuses stay out until it takes them again.
    /// </summary>
    internal sealed class BatchBuilder
    {
        readonly World world;
        readonly Rows<Observer> observers = new Rows<Observer>();
        readonly Rows<Smoke> smoke = new Rows<Smoke>();
        readonly Rows<SceneLight> lights = new Rows<SceneLight>();
        bool refused;

        public BatchBuilder(World world) => this.world = world;

        public Roster<WorldSmoke> Smoke { get; } = new Roster<WorldSmoke>();
        public Roster<WorldLight> Lights { get; } = new Roster<WorldLight>();

        /// <summary>Starts a batch for the eyes that are due at a time, if any is.</summary>
        public Ticket SubmitEyes(double now, Awareness awareness)
        {
            Screen(all: false);
            Status status = TrySubmitEyes(now, awareness, out Ticket ticket);
            if (status < 0 && !refused)
            {
                Screen(all: true);
                status = TrySubmitEyes(now, awareness, out ticket);
            }
            world.Accepted(status, null, ref refused);
            return ticket;
        }

        /// <summary>Starts a query's batch, unless too many are open. It returns false if the query was refused.</summary>
        public bool Submit(WorldQuery query)
        {
            Status status = TrySubmit(query);
            if (status < 0)
            {
                Screen(all: true);
                status = TrySubmit(query);
            }
            return world.Accepted(status, query, ref query.Refused);
        }

        Status TrySubmitEyes(double now, Awareness awareness, out Ticket ticket)
        {
            ticket = default;
            SightBatch batch = Gather(now);
            batch.Awareness = world.MaxRays > 0 ? awareness : null;
            batch.MaxRays = world.MaxRays;
            return batch.Observers.IsEmpty ? Status.Ok : world.Context.TrySubmit(batch, out ticket);
        }

        Status TrySubmit(WorldQuery query)
        {
            SightBatch batch = Gather(double.PositiveInfinity);
            batch.Places = query.RowsIn(world);
            return world.Context.TrySubmit(batch, out query.Ticket);
        }

        SightBatch Gather(double now)
        {
            observers.Clear();
            smoke.Clear();
            lights.Clear();
            foreach (WorldEye eye in world.Sight.Eyes)
            {
                if (!eye.Refused && !(eye.DueAt > now)) observers.Add(eye.RowIn(world));
            }
            foreach (WorldSmoke ball in Smoke)
            {
                if (!ball.Refused) smoke.Add(ball.Smoke);
            }
            foreach (WorldLight light in Lights)
            {
                if (!light.Refused && light.Light.Intensity != 0) lights.Add(light.RowIn(world));
            }
            return new SightBatch { AmbientLight = world.AmbientLight, Observers = observers.Span, Smoke = smoke.Span, Lights = lights.Span };
        }

        void Screen(bool all)
        {
            foreach (WorldEye eye in world.Sight.Eyes)
            {
                if (!all && !eye.Refused) continue;
                observers.Clear();
                observers.Add(eye.RowIn(world));
                bool wasRefused = eye.Refused;
                if (!Takes(eye, new SightBatch { Observers = observers.Span }) && !wasRefused) world.Sight.Blind(eye);
            }
            foreach (WorldSmoke ball in Smoke)
            {
                if (!all && !ball.Refused) continue;
                smoke.Clear();
                smoke.Add(ball.Smoke);
                Takes(ball, new SightBatch { Smoke = smoke.Span });
            }
            foreach (WorldLight light in Lights)
            {
                if ((!all && !light.Refused) || light.Light.Intensity == 0) continue;
                lights.Clear();
                lights.Add(light.RowIn(world));
                Takes(light, new SightBatch { Lights = lights.Span });
            }
        }

        bool Takes(Member member, in SightBatch alone)
        {
            bool taken = world.Accepted(world.Context.TrySubmit(alone, out Ticket ticket), member, ref member.Refused);
            if (!ticket.IsNone) world.Context.Cancel(ticket);
            return taken;
        }
    }
}
