// Counts the pixels where a target's depth image is no farther than the environment's. A run is a pair of
// images, and a slot is a whole workgroup.

@group(0) @binding(3) var<storage, read> pairs: array<DepthPair>;
@group(0) @binding(4) var<storage, read> depths: array<f32>;

const PIXELS_PER_LANE = 16u;
const EMPTY_DEPTH = 0.00001;

struct DepthPair {
    environment: u32, // Where each image starts in depths.
    body: u32, // The target's. WGSL reserves that word.
    pixels: u32,
}

// The first two words of a tally. WGSL promises zeroed workgroup memory, but wgpu-native leaves it dirty.
var<workgroup> totals: array<atomic<u32>, 2>;

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    stamp(id.x + lane);
    if lane < 2u {
        atomicStore(&totals[lane], 0u);
    }
    workgroupBarrier();

    let run = run_of(job.first_slot + id.x);
    let pair = pairs[run];
    let first = (job.first_slot + id.x - data[job.starts + run]) * WORKGROUP * PIXELS_PER_LANE;
    let end = min(first + WORKGROUP * PIXELS_PER_LANE, pair.pixels);

    var silhouette = 0u;
    var visible = 0u;
    for (var pixel = first + lane; pixel < end; pixel += WORKGROUP) {
        let body = depths[pair.body + pixel];
        if body >= EMPTY_DEPTH {
            let environment = depths[pair.environment + pixel];
            silhouette += 1u;
            visible += u32(environment < EMPTY_DEPTH || environment >= body);
        }
    }
    atomicAdd(&totals[TALLY_SILHOUETTE], silhouette);
    atomicAdd(&totals[TALLY_VISIBLE], visible);

    workgroupBarrier();
    if lane < 2u {
        atomicAdd(&results[job.answers + run * TALLY_WORDS + lane], atomicLoad(&totals[lane]));
    }
}
