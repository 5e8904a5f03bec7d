// Traces each sample of each patch: the nearest hit on the target, then any hit before it on
// everything else. core/internal/cpu/sampler.go does the same on the processor.

// A small patch shares a workgroup with others, so that few lanes are idle.
const SLOT = 16u;
const BAND = 4u;

const ON_BODY = 0u;
const ON_PLACE = 1u;
const AROUND_PLACE = 2u;

const SUM_UNIT = 16777216.0;
const SUM_WEIGHT = 0u;
const SUM_VISIBLE_WEIGHT = 1u;
const SUM_TRANSMITTANCE = 2u;
const SUM_WEIGHTED_TRANSMITTANCE = 3u;
const SUM_WEIGHTED_LIGHT = 4u;

struct View {
    position: vec3<f32>,
    min_range: f32,
    forward: vec3<f32>,
    max_range: f32,
    right: vec3<f32>,
    width: u32,
    up: vec3<f32>,
    height: u32,
    body: vec2<u32>,
    target_layers: vec2<u32>,
    ignored_layers: vec2<u32>,
    rays: u32,
    explained: u32,
    half_fov: vec4<f32>,
}

struct Patch {
    left: u32,
    top: u32,
    right: u32,
    bottom: u32,
    body: vec2<u32>,
    near: f32,
    far: f32,
    view: u32,
    kind: u32,
    part: u32, // The body's only instance, or NOTHING if it has several.
    place: u32,
    spread: u32,
    heaviest: f32,
    first_slot: u32,
}

@group(0) @binding(3) var<storage, read> views: array<View>;
@group(0) @binding(4) var<storage, read> patches: array<Patch>;

// Each lane clears one word, and later adds it to the tally. A slot's words are the first of a tally
// and then its sums, which need only one word each.
var<workgroup> totals: array<atomic<u32>, WORKGROUP>;
var<private> slot: u32; // Its first word.

fn count(word: u32) {
    atomicAdd(&totals[slot + word], 1u);
}

fn raise(word: u32, value: u32) {
    atomicMax(&totals[slot + word], value);
}

fn weigh(sum: u32, share: f32) {
    atomicAdd(&totals[slot + TALLY_SUMS + sum], u32(min(share, 1.0) * SUM_UNIT + 0.5));
}

fn target_roots(area: Patch) -> vec2<u32> {
    return select(vec2(area.part, NOTHING), job.roots, area.part == NOTHING);
}

fn reach(area: Patch, near: f32) -> f32 {
    if area.kind == ON_PLACE {
        return hit_place(places[area.place], near, area.far);
    }
    return search(target_roots(area), near, area.far, true, true);
}

fn holds(view: View) -> bool {
    return (abs(dot(direction, view.right)) * view.half_fov.x <= dot(direction, view.forward) * view.half_fov.y || view.half_fov.x == -1.0)
        && (abs(dot(direction, view.up)) <= view.half_fov.w || view.half_fov.w == 1.0);
}

// What a sample falls on.
struct Found {
    distance: f32, // MISS unless it is visible.
    weight: f32,
    light: f32, // That which the target has of its own.
}

fn aim_at_sample(area: Patch, view: View, column: u32, row: u32) {
    if !PLAIN && view.rays != 0u {
        direction = spread_direction(spreads[area.spread], scatter(column, row, area.bottom));
    } else {
        let across = f32(i32(2u * column + 1u) - i32(view.width));
        let upward = f32(i32(view.height) - i32(2u * row + 1u));
        direction = view.forward + across * view.right + upward * view.up;
    }
    direction = normalize(direction);
    eye = view.position;
    sieve = Sieve(view.ignored_layers, vec4(view.body, 0u, 0u), area.body, view.target_layers);
    if !PLAIN && area.kind == ON_PLACE {
        sieve = Sieve(view.ignored_layers, vec4(view.body, area.body), vec2(0u), vec2(0u));
    }
}

// Counts a grid's sample in the silhouette, and returns whether it shows. Any hit on the target will
// do, unless what hides it is near enough to the target to lie behind a nearer one.
// The searches take turns in one loop, so lanes that have all missed the target leave together.
fn glance(area: Patch, column: u32, row: u32) -> bool {
    let view = views[area.view];
    aim_at_sample(area, view, column, row);
    var turn = 0u; // For any hit, what hides it, the nearest hit, and what hides that.
    var distance = MISS;
    loop {
        let for_target = turn % 2u == 0u;
        let near = select(view.min_range, area.near, for_target);
        let far = select(distance * (1.0 - TIE), area.far, for_target);
        distance = search(select(job.roots, target_roots(area), for_target), near, far, for_target, turn == 2u);
        if distance == MISS || turn == 3u || (turn == 1u && distance <= area.near * (1.0 - TIE)) {
            break;
        }
        turn++;
    }
    if turn > 0u {
        count(TALLY_SILHOUETTE);
    }
    return turn % 2u == 1u && distance == MISS;
}

// Follows any sample from the eye to its nearest hit, and counts it in the silhouette.
fn look(area: Patch, column: u32, row: u32) -> Found {
    let view = views[area.view];
    let focused = view.rays != 0u;
    aim_at_sample(area, view, column, row);

    // A focused sample that is too near counts if more of the target lies behind it.
    var distance = MISS;
    var near = area.near;
    loop {
        let hit = reach(area, near);
        distance = select(hit, distance, hit == MISS);
        if !focused || hit >= view.min_range {
            break;
        }
        near = view.min_range;
    }
    var found = Found(MISS, 1.0, 0.0);
    if distance == MISS {
        return found;
    }
    count(TALLY_SILHOUETTE);
    if area.kind == ON_BODY {
        let own = floats(met + INSTANCE_ROOT);
        found = Found(MISS, own.z / area.heaviest, own.w);
    } else {
        found.light = places[area.place].light;
    }
    weigh(SUM_WEIGHT, found.weight);
    if focused && (distance < view.min_range || distance > view.max_range || !holds(view)) {
        count(TALLY_OUTSIDE);
    } else if search(job.roots, view.min_range, distance * (1.0 - TIE), false, false) == MISS {
        found.distance = distance;
    }
    return found;
}

fn trace(area: Patch, index: u32) {
    // Samples go in bands, and column by column across each band, so that near lanes take like paths.
    let width = area.right - area.left;
    let height = area.bottom - area.top;
    if index >= width * height {
        return;
    }
    let band = index / (width * BAND) * BAND;
    let band_height = min(height - band, BAND);
    let column = area.left + (index - band * width) / band_height;
    let row = area.top + band + (index - band * width) % band_height;
    var found: Found;
    var transmittance = 1.0;
    if PLAIN {
        if !glance(area, column, row) {
            return;
        }
    } else if area.kind == AROUND_PLACE {
        let place = places[area.place];
        found = Found(place.height, 1.0, place.light);
        eye = place.feet;
        offset = surface_point(place, scatter(column, row, area.bottom));
        count(TALLY_SILHOUETTE);
        weigh(SUM_WEIGHT, 1.0);
    } else {
        found = look(area, column, row);
        if found.distance == MISS {
            return;
        }
        transmittance = let_through(found.distance);
        offset = direction * found.distance;
    }
    count(TALLY_VISIBLE);
    raise(TALLY_NOT_FIRST, ~((column - area.left) * height + row - area.top));
    raise(TALLY_NOT_TOP, ~row);
    raise(TALLY_RIGHT, column + 1u);
    raise(TALLY_BOTTOM, row + 1u);
    if !PLAIN {
        weigh(SUM_VISIBLE_WEIGHT, found.weight);
        weigh(SUM_TRANSMITTANCE, transmittance);
        weigh(SUM_WEIGHTED_TRANSMITTANCE, found.weight * transmittance);
        weigh(SUM_WEIGHTED_LIGHT, found.weight * ((found.light + light_on(area.body, found.distance)) / job.brightest));
    }
}

fn add_to_tally(run: u32, word: u32, total: u32) {
    if word >= TALLY_NOT_FIRST && word <= TALLY_UNFINISHED {
        atomicMax(&tallies[run][word], total);
    } else if PLAIN || word < TALLY_SUMS {
        atomicAdd(&tallies[run][word], total);
    } else if atomicAdd(&tallies[run][2u * word - TALLY_SUMS], total) > ~total {
        atomicAdd(&tallies[run][2u * word - TALLY_SUMS + 1u], 1u);
    }
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    slot = lane / SLOT * SLOT;
    atomicStore(&totals[lane], 0u);
    workgroupBarrier();

    let run = runs[min(id.x / SLOT, job.slots - 1u)];
    let area = patches[run];
    // The slots past the last are past the end of its patch.
    trace(area, (job.first_slot + id.x / SLOT - area.first_slot) * SLOT + lane % SLOT);

    if steps >= MAX_STEPS {
        raise(TALLY_UNFINISHED, 1u);
    }
    workgroupBarrier();
    let total = atomicLoad(&totals[lane]);
    if total != 0u {
        add_to_tally(run, lane % SLOT, total);
    }
}
