// What the two kernels share. Their work is runs of samples (patches, or depth pairs), each cut
// into slots. The lanes of a slot sum their samples, and add the sum to the run's tally once.

const WORKGROUP = 64u;

struct Job {
    first_slot: u32, // A large batch takes several dispatches.
    slots: u32,
    first_tally: u32,
    brightest: f32, // This and the rest are for rays.
    roots: vec2<u32>, // The trees of the still and the moving instances.
    smoke: u32,
    lights: u32,
}

// Each field is a sum or a maximum that starts at zero, so order cannot change it.
// The kernels clear their own: WGSL promises zeroed workgroup memory, but wgpu-native 22 leaves it dirty.
struct Tally {
    silhouette: atomic<u32>,
    visible: atomic<u32>,
    unfinished: atomic<u32>,
    not_first: atomic<u32>,
    not_top: atomic<u32>,
    right: atomic<u32>,
    bottom: atomic<u32>,
    outside: atomic<u32>,
    sums: array<atomic<u32>, 10>, // The low and the high word of each.
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> runs: array<u32>; // The run of each slot of this dispatch.
@group(0) @binding(2) var<storage, read_write> tallies: array<Tally>;
