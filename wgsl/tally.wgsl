// What the two kernels share. Their work is runs of samples (patches, or depth pairs), each cut
// into whole workgroups. A workgroup sums its samples, and adds the sum to its run's tally once.

const WORKGROUP = 64u;

struct Job {
    first_group: u32, // A large batch takes several dispatches.
    runs: u32,
    first_tally: u32,
    roots: vec4<u32>, // For rays: the trees of the still and the moving instances.
}

// Each field is a sum or a maximum that starts at zero, so order cannot change it.
struct Tally {
    silhouette: atomic<u32>,
    visible: atomic<u32>,
    unfinished: atomic<u32>,
    not_first: atomic<u32>,
    not_top: atomic<u32>,
    right: atomic<u32>,
    bottom: atomic<u32>,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> starts: array<u32>; // The first workgroup of each run.
@group(0) @binding(2) var<storage, read_write> tallies: array<Tally>;

var<workgroup> sum: Tally;

// The last run that starts at or before a workgroup.
fn run_of(group: u32) -> u32 {
    var low = 0u;
    var high = job.runs;
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if starts[middle] <= group {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

fn add_counts(run: u32) {
    let tally = &tallies[job.first_tally + run];
    atomicAdd(&(*tally).silhouette, atomicLoad(&sum.silhouette));
    atomicAdd(&(*tally).visible, atomicLoad(&sum.visible));
}
