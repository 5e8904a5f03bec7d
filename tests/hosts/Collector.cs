// Four threads call while the runtime collects garbage and turns their faults into exceptions.
// It runs on Mono and on .NET, and takes a backend's number as its argument.
using System;
using System.Runtime.InteropServices;
using System.Threading;

static unsafe class Collector
{
    [StructLayout(LayoutKind.Sequential)]
    struct Rows
    {
        public void* Data;
        public uint Count, ItemSize, Stride, Filled;

        public Rows(void* data, int count, int itemSize) : this() { Data = data; Count = (uint)count; ItemSize = (uint)itemSize; }
    }

    // Only the fields that this host uses, at their places in seeway.h.
    [StructLayout(LayoutKind.Explicit, Size = 24)]
    struct Options { [FieldOffset(0)] public int Size; [FieldOffset(4)] public int Backend; }

    [StructLayout(LayoutKind.Explicit, Size = 96)]
    struct Instance { [FieldOffset(8)] public ulong Mesh; [FieldOffset(16)] public ulong Body; }

    [StructLayout(LayoutKind.Explicit, Size = 152)]
    struct MeshSource { [FieldOffset(0)] public int Size; [FieldOffset(8)] public Rows Positions; }

    [StructLayout(LayoutKind.Explicit, Size = 104)]
    struct Observer { [FieldOffset(52)] public float ForwardZ; }

    [StructLayout(LayoutKind.Explicit, Size = 144)]
    struct Batch { [FieldOffset(0)] public int Size; [FieldOffset(8)] public Rows Observers; }

    [StructLayout(LayoutKind.Explicit, Size = 72)]
    struct Sighting { [FieldOffset(16)] public int VisibleSamples; }

    [StructLayout(LayoutKind.Explicit, Size = 112)]
    struct Results { [FieldOffset(0)] public int Size; [FieldOffset(4)] public int Backend; [FieldOffset(8)] public Rows Sightings; }

    [DllImport("seeway")] static extern IntPtr seeway_last_error();
    [DllImport("seeway")] static extern int seeway_context_create(ref Options options, out ulong context);
    [DllImport("seeway")] static extern int seeway_context_destroy(ulong context);
    [DllImport("seeway")] static extern int seeway_mesh_create(ulong context, ref MeshSource source, out ulong mesh);
    [DllImport("seeway")] static extern int seeway_instances_set(ulong context, ref Rows instances);
    [DllImport("seeway")] static extern int perception_submit(ulong context, ref Batch batch, out ulong ticket);
    [DllImport("seeway")] static extern int perception_wait(ulong context, ulong ticket, uint timeout);
    [DllImport("seeway")] static extern int perception_poll(ulong context, ulong ticket, ref Results results);

    static ulong context;
    static int backend;
    static volatile int[] nothing = null;

    static void Require(bool holds, string otherwise)
    {
        if (!holds) throw new InvalidOperationException(otherwise);
    }

    static void Ok(int status) => Require(status == 0, Marshal.PtrToStringAnsi(seeway_last_error()));

    // The door is 20 x 40 pixels.
    static void PlaceDoor()
    {
        fixed (float* corners = new float[] { -10, -20, -64, 10, -20, -64, 10, 20, -64, -10, -20, -64, 10, 20, -64, -10, 20, -64 })
        {
            var source = new MeshSource { Size = sizeof(MeshSource), Positions = new Rows(corners, 6, 12) };
            var door = new Instance { Body = 1 };
            Ok(seeway_mesh_create(context, ref source, out door.Mesh));
            var rows = new Rows(&door, 1, sizeof(Instance));
            Ok(seeway_instances_set(context, ref rows));
        }
    }

    static void Look()
    {
        fixed (Observer* eye = new[] { new Observer { ForwardZ = -1 } })
        fixed (Sighting* sighting = new Sighting[1])
        {
            var batch = new Batch { Size = sizeof(Batch), Observers = new Rows(eye, 1, sizeof(Observer)) };
            var results = new Results { Size = sizeof(Results), Sightings = new Rows(sighting, 1, sizeof(Sighting)) };
            ulong ticket;
            Ok(perception_submit(context, ref batch, out ticket));
            Ok(perception_wait(context, ticket, 60000));
            Ok(perception_poll(context, ticket, ref results));
            Require(sighting->VisibleSamples == 800 && results.Backend == backend, "wrong answer");
        }
    }

    static void Throws<T>(Func<int> fault) where T : Exception
    {
        try { fault(); } catch (T) { return; }
        Require(false, "no " + typeof(T));
    }

    static void Work()
    {
        var kept = new byte[50][];
        for (int frame = 0; frame < 40; ++frame)
        {
            for (int i = 0; i < 200; ++i) kept[i % kept.Length] = new byte[4096];
            if (frame % 10 == 0) GC.Collect();
            Look();
            Throws<NullReferenceException>(() => nothing.Length);
            Throws<DivideByZeroException>(() => frame / kept[0][0]);
        }
    }

    static void Main(string[] arguments)
    {
        backend = int.Parse(arguments[0]);
        var options = new Options { Size = sizeof(Options), Backend = backend };
        Ok(seeway_context_create(ref options, out context));
        PlaceDoor();
        Thread[] threads = { new Thread(Work), new Thread(Work), new Thread(Work), new Thread(Work) };
        foreach (Thread thread in threads) thread.Start();
        foreach (Thread thread in threads) thread.Join();
        Ok(seeway_context_destroy(context));
    }
}
