// What every kernel shares. Its work is runs, such as patches or depth pairs, each of some slots.
//
// Bindings must be declared in rising order, or Direct3D 12 mixes them up. A struct that Go writes must
// have no padding at its end, which Metal would leave out. And wgpu evaluates both sides of && and ||,
// so neither may guard a call that changes anything.

const WORKGROUP = 64u;

struct Job {
    first_slot: u32, // A large batch takes several dispatches.
    slots: u32,
    first_run: u32, // Those that hold these slots.
    end_run: u32,
    starts: u32, // Where data has the first slot of each run.
    stamp: u32,
    answers: u32, // Where results has the first run's.
    found: u32, // Where results has room for what one dispatch hands to the next.
    roots: vec2<u32>, // The trees of the still and the moving instances.
    for_lights: u32,
    two: u32, // No compiler knows that.
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> data: array<u32>; // Lists of every kind.
@group(0) @binding(2) var<storage, read_write> results: array<atomic<u32>>;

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
const TALLY_WORDS = 20u;

// Each dispatch adds the batch's stamp to the first result, since some drivers pass off failed work as done.
fn stamp(thread: u32) {
    if thread == 0u {
        atomicAdd(&results[0], job.stamp);
    }
}

fn run_of(slot: u32) -> u32 {
    var low = job.first_run;
    var high = job.end_run;
    while high - low > 1u {
        let middle = (low + high) / 2u;
        let reached = data[job.starts + middle] <= slot;
        low = select(low, middle, reached);
        high = select(middle, high, reached);
    }
    return low;
}

fn number(at: u32) -> f32 {
    return bitcast<f32>(data[at]);
}

fn vector(at: u32, stride: u32) -> vec3<f32> {
    return vec3(number(at), number(at + stride), number(at + 2u * stride));
}

// lavapipe silently cuts every loop short once a shader has had 65,535 turns of them.
fn loops_were_cut() -> bool {
    var turns = 1u;
    loop {
        turns *= job.two + 1u;
        if turns > job.two * job.two {
            break;
        }
    }
    return turns != 9u;
}
