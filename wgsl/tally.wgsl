// What the two kernels share. Their work is runs of samples (patches, or depth pairs), each cut
// into slots. The lanes of a slot sum their samples, and add the sum to the run's tally once.
// They clear the sum themselves: WGSL promises zeroed workgroup memory, but wgpu-native 22 leaves it dirty.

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

// The words of a tally. Each is a sum or a maximum that starts at zero, so order cannot change it.
const TALLY_SILHOUETTE = 0u;
const TALLY_VISIBLE = 1u;
const TALLY_NOT_FIRST = 2u; // This and the next four are maxima.
const TALLY_NOT_TOP = 3u;
const TALLY_RIGHT = 4u;
const TALLY_BOTTOM = 5u;
const TALLY_UNFINISHED = 6u;
const TALLY_OUTSIDE = 7u;
const TALLY_SUMS = 8u; // The low and the high word of each.
const TALLY_WORDS = 18u;

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> runs: array<u32>; // The run of each slot of this dispatch.
@group(0) @binding(2) var<storage, read_write> tallies: array<array<atomic<u32>, TALLY_WORDS>>;
