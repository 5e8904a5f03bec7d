// Traces each sample of each patch: the nearest hit on the target, and then any hit before it on
// everything else. A second dispatch has a thread for each of those samples and each light.
// core/internal/cpu/sampler.go does the same on the processor.

@group(0) @binding(3) var<storage, read> views: array<View>;
@group(0) @binding(4) var<storage, read> smoke: array<Smoke>;
@group(0) @binding(5) var<storage, read> lights: array<Light>;
@group(0) @binding(6) var<storage, read> patches: array<Patch>;
@group(0) @binding(7) var<storage, read> spreads: array<Spread>;
@group(0) @binding(8) var<storage, read> places: array<Place>;
@group(0) @binding(9) var pool: texture_2d<u32>;

// The samples of a slot. A small patch shares a workgroup with others, so that few lanes are idle.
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
const SUM_FAINT_LIGHT = 5u;

struct Patch {
    left: u32,
    top: u32,
    right: u32,
    bottom: u32,
    body: vec2<u32>,
    near: f32,
    far: f32,
    lights: vec2<u32>, // These two are lists in data.
    smoke: vec2<u32>,
    view: u32,
    kind: u32,
    part: u32, // The body's only instance, or NOTHING if it has several; or else the place.
    spread: u32,
    heaviest: f32,
    brightest: f32,
    first_slot: u32,
    distances: u32, // Where results has room for that of each sample, or 0.
}

// The lanes of a slot sum their samples here, and then each adds one word to the tally. A slot's words
// are the first of a tally and then its sums, which need only one word each.
var<workgroup> totals: array<atomic<u32>, WORKGROUP>;
var<private> slot_totals: u32;

var<private> own_patch: u32;
var<private> own_light: u32;

fn ray_filter() -> Filter {
    let run = reload(own_patch);
    let body = patches[run].body;
    if !PLAIN && job.for_lights != 0u {
        return Filter(vec2(0u), vec4(body, lights[reload(own_light)].body), vec2(0u), vec2(0u), vec2(0u));
    }
    let view = patches[run].view;
    if !PLAIN && patches[run].kind == ON_PLACE {
        return Filter(views[view].ignored_layers, vec4(views[view].body, body), vec2(0u), vec2(0u), views[view].clear_layers);
    }
    return Filter(views[view].ignored_layers, vec4(views[view].body, 0u, 0u), body, views[view].target_layers, views[view].clear_layers);
}

fn source() -> vec3<f32> {
    if !PLAIN && job.for_lights != 0u {
        return lights[reload(own_light)].position;
    }
    return eye;
}

fn count(word: u32) {
    atomicAdd(&totals[slot_totals + word], 1u);
}

fn raise(word: u32, value: u32) {
    atomicMax(&totals[slot_totals + word], value);
}

fn weigh(sum: u32, share: f32) {
    atomicAdd(&totals[slot_totals + TALLY_SUMS + sum], u32(min(share, 1.0) * SUM_UNIT + 0.5));
}

fn weigh_light(share: f32) {
    let units = min(share, 1.0) * SUM_UNIT;
    atomicAdd(&totals[slot_totals + TALLY_SUMS + SUM_WEIGHTED_LIGHT], u32(units));
    weigh(SUM_FAINT_LIGHT, fract(units));
}

// Samples go in bands, and column by column across each band, so that near lanes take like paths.
fn pixel_of(run: u32, index: u32) -> vec2<u32> {
    let width = patches[run].right - patches[run].left;
    let band = index / (width * BAND) * BAND;
    let height = min(patches[run].bottom - patches[run].top - band, BAND);
    return vec2(patches[run].left + (index - band * width) / height, patches[run].top + band + (index - band * width) % height);
}

// It returns whether the ray is within the view's angles.
fn aim_at_sample(run: u32, pixel: vec2<u32>) -> bool {
    let area = patches[run];
    if !PLAIN && area.kind == AROUND_PLACE {
        eye = places[area.part].feet;
        offset = surface_point(places[area.part], scatter(pixel.x, pixel.y, area.bottom));
        return true;
    }
    let view = views[area.view];
    eye = view.position;
    if PLAIN || view.rays == 0u {
        let across = f32(i32(2u * pixel.x + 1u) - i32(view.width));
        let upward = f32(i32(view.height) - i32(2u * pixel.y + 1u));
        direction = normalize(view.forward + across * view.right + upward * view.up);
        return true;
    }
    direction = normalize(spread_direction(spreads[area.spread], scatter(pixel.x, pixel.y, area.bottom)));
    return (abs(dot(direction, view.right)) * view.half_fov.x <= dot(direction, view.forward) * view.half_fov.y || view.half_fov.x == -1.0)
        && (abs(dot(direction, view.up)) <= view.half_fov.w || view.half_fov.w == 1.0);
}

// What a sample falls on.
struct Found {
    distance: f32, // MISS if it is not on the target.
    outside: bool, // Of a focused view's angles or range.
    visible: bool,
}

// Searches from near to far: for the target and then for what hides it, or else only for what is in the way.
// In a plain batch any hit on the target will do, unless what hides it may lie behind a nearer one.
fn look(range: vec2<f32>, target_first: bool, in_angles: bool) -> Found {
    var found = Found(MISS, false, false);
    var span = range;
    var for_target = target_first;
    var nearest = !PLAIN;
    loop {
        var hit: f32;
        let part = patches[reload(own_patch)].part;
        if !PLAIN && for_target && patches[reload(own_patch)].kind == ON_PLACE {
            hit = hit_place(places[part], span.x, span.y);
        } else {
            hit = search(select(job.roots, vec2(part, NOTHING), for_target && part != NOTHING), span.x, span.y, for_target, for_target && nearest);
        }
        let run = reload(own_patch);
        var done = hit == MISS;
        if !for_target {
            found.visible = done;
            done = done || nearest || hit <= range.x * (1.0 - TIE);
            nearest = true;
            for_target = true;
            span = range;
        } else if !done {
            let min_range = views[patches[run].view].min_range;
            found.distance = hit;
            found.outside = !PLAIN && (hit < min_range || hit > views[patches[run].view].max_range || !in_angles);
            // A focused sample that is too near counts if more of the target lies behind it.
            for_target = !PLAIN && hit < min_range;
            done = found.outside && !for_target;
            span = vec2(min_range, select(hit * (1.0 - TIE), span.y, for_target));
        }
        if done || steps >= MAX_STEPS {
            break;
        }
    }
    return found;
}

// Counts a sample, and returns its weight.
fn tally(run: u32, pixel: vec2<u32>, found: Found) -> f32 {
    let area = patches[run];
    var weight = 1.0;
    var light = 0.0;
    count(TALLY_SILHOUETTE);
    if !PLAIN {
        if area.kind == ON_BODY {
            weight = floats(hit_instance + INSTANCE_ROOT).z / area.heaviest;
            light = floats(hit_instance + INSTANCE_ROOT).w;
        } else {
            light = places[area.part].light;
        }
        weigh(SUM_WEIGHT, weight);
        if found.outside {
            count(TALLY_OUTSIDE);
        }
    }
    if found.visible {
        let index = (pixel.x - area.left) * (area.bottom - area.top) + pixel.y - area.top;
        count(TALLY_VISIBLE);
        raise(TALLY_NOT_FIRST, ~index);
        raise(TALLY_NOT_TOP, ~pixel.y);
        raise(TALLY_RIGHT, pixel.x + 1u);
        raise(TALLY_BOTTOM, pixel.y + 1u);
        if area.distances != 0u {
            atomicStore(&results[area.distances + index], bitcast<u32>(found.distance));
        }
        if !PLAIN {
            weigh(SUM_VISIBLE_WEIGHT, weight);
            weigh_light(weight * (light / area.brightest));
        }
    }
    return weight;
}

// The first dispatch leaves the second each sample's distance, or 0 if it does not show, and its weight.
fn handoff_word(run: u32, index: u32) -> u32 {
    return job.found + 2u * (patches[run].first_slot * SLOT + index);
}

// light is which of the patch's, for the second dispatch.
fn trace(index: u32, light: u32) {
    let for_light = !PLAIN && job.for_lights != 0u;
    var distance = 0.0;
    if for_light {
        distance = bitcast<f32>(atomicLoad(&results[handoff_word(own_patch, index)]));
        if distance == 0.0 {
            return;
        }
    }
    let in_angles = aim_at_sample(own_patch, pixel_of(own_patch, index));
    var range = vec2(patches[own_patch].near, patches[own_patch].far);
    var share = 1.0;
    if for_light {
        own_light = data[patches[own_patch].lights.x + light];
        offset += direction * distance;
        let lit = aim_at_light(lights[own_light]);
        if lit.x <= 0.0 {
            return;
        }
        range = vec2(SHADOW_GAP * distance, lit.y);
        share = lit.x / patches[own_patch].brightest;
    }

    var found = Found(range.y, false, true);
    if PLAIN || for_light || patches[own_patch].kind != AROUND_PLACE {
        found = look(range, !for_light, in_angles);
        if !PLAIN && found.visible {
            share *= transmittance_along(patches[reload(own_patch)].smoke, select(found.distance, range.y, for_light));
        }
    }
    let run = reload(own_patch);
    if for_light {
        weigh_light(select(0.0, bitcast<f32>(atomicLoad(&results[handoff_word(run, index) + 1u])) * share, found.visible));
        return;
    }
    var weight = 0.0;
    if found.distance != MISS {
        weight = tally(run, pixel_of(run, index), found);
    }
    if !PLAIN && found.visible {
        weigh(SUM_TRANSMITTANCE, share);
        weigh(SUM_WEIGHTED_TRANSMITTANCE, weight * share);
    }
    if !PLAIN && patches[run].lights.x != patches[run].lights.y {
        atomicStore(&results[handoff_word(run, index)], bitcast<u32>(select(0.0, found.distance, found.visible)));
        atomicStore(&results[handoff_word(run, index) + 1u], bitcast<u32>(weight));
    }
}

fn add_to_tally(run: u32, word: u32, total: u32) {
    let first = job.answers + run * TALLY_WORDS;
    if word >= TALLY_NOT_FIRST && word <= TALLY_UNFINISHED {
        atomicMax(&results[first + word], total);
    } else if PLAIN || word < TALLY_SUMS {
        atomicAdd(&results[first + word], total);
    } else if atomicAdd(&results[first + 2u * word - TALLY_SUMS], total) > ~total {
        atomicAdd(&results[first + 2u * word - TALLY_SUMS + 1u], 1u);
    }
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    stamp(id.x);
    slot_totals = lane / SLOT * SLOT;
    atomicStore(&totals[lane], 0u); // WGSL promises zeroed workgroup memory, but wgpu-native leaves it dirty.
    workgroupBarrier();

    let run = run_of(job.first_slot + id.x / SLOT);
    let area = patches[run];
    let slot = job.first_slot + id.x / SLOT - data[job.starts + run];
    let turns = select(1u, area.lights.y - area.lights.x, job.for_lights != 0u);
    if id.x / SLOT < job.slots {
        let index = slot / turns * SLOT + lane % SLOT;
        if index < (area.right - area.left) * (area.bottom - area.top) {
            own_patch = run;
            trace(index, slot % turns);
        }
        if gave_up() {
            raise(TALLY_UNFINISHED, 1u);
        }
    }
    workgroupBarrier();
    let total = atomicLoad(&totals[lane]);
    if total != 0u {
        add_to_tally(run, lane % SLOT, total);
    }
}
