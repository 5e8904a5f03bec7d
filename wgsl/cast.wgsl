// Follows rays between two points: the batch's own, or those from an eye to the points of a map. A slot is a ray.
// The first run is the batch's rays, and each other is a window. core/internal/cpu/segments.go and window.go
// do the same on the processor.

@group(0) @binding(3) var<storage, read> views: array<View>;
@group(0) @binding(4) var<storage, read> smoke: array<Smoke>;
@group(0) @binding(5) var<storage, read> rays: array<Cast>;
@group(0) @binding(6) var<storage, read> windows: array<Window>;
@group(0) @binding(7) var pool: texture_2d<u32>;

const SCENERY_ONLY = 1u;
const PLAIN_VIEW = 255u;

// The words of a hit: the ids of its instance and its body, its distance, its transmittance and its outcome.
const HIT_WORDS = 7u;
const HIT_CLEAR = 1u;
const HIT_BLOCKED = 2u;

struct Cast {
    body: vec2<u32>,
    ignored_layers: vec2<u32>,
    from_x: f32,
    from_y: f32,
    from_z: f32,
    to_x: f32,
    to_y: f32,
    to_z: f32,
    flags: u32,
    reserved: u32,
}

struct Window {
    left: u32,
    top: u32,
    right: u32,
    bottom: u32,
    origin: vec3<f32>,
    view: u32,
    column_step: vec3<f32>,
    columns: u32,
    row_step: vec3<f32>,
    heights: u32, // Where data has them, or 0.
    up: vec3<f32>,
    cells: u32, // Where results has its map's.
    smoke: vec2<u32>,
    outcome: u32, // Where results has a word that is set if a ray was given up.
    unused: u32,
}

var<private> run: u32;
var<private> slot: u32; // Within its run.
var<private> end: vec3<f32>;

fn ray_filter() -> Filter {
    let none = vec2(0u);
    if run == 0u {
        return Filter(rays[reload(slot)].ignored_layers, vec4(rays[reload(slot)].body, none), none, none, none);
    }
    let view = windows[reload(run)].view;
    return Filter(views[view].ignored_layers, vec4(0u), none, none, views[view].clear_layers);
}

fn source() -> vec3<f32> {
    return select(eye, end, nearer_the_end);
}

fn sees(view: View) -> bool {
    let ahead = dot(direction, view.forward);
    let aside = abs(dot(direction, view.right));
    let above = abs(dot(direction, view.up));
    var holds = (aside * view.half_fov.x <= ahead * view.half_fov.y || view.half_fov.x == -1.0) && (above <= view.half_fov.w || view.half_fov.w == 1.0);
    if view.rays == 0u {
        holds = aside <= ahead * dot(view.right, view.right) * f32(view.width) && above <= ahead * dot(view.up, view.up) * f32(view.height);
    }
    return (holds || whole_length == 0.0) && whole_length <= view.max_range && max(whole_length, NEAREST) >= view.min_range;
}

// The column and the row of the slot's point.
fn pixel() -> vec2<u32> {
    let window = windows[reload(run)];
    return vec2(window.left + slot % (window.right - window.left), window.top + slot / (window.right - window.left));
}

fn cell() -> u32 {
    return pixel().y * windows[reload(run)].columns + pixel().x;
}

// Returns where the ray starts to meet things, or MISS if it need not be followed.
fn aim() -> f32 {
    let window = windows[run];
    if run == 0u {
        let ray = rays[slot];
        eye = vec3(ray.from_x, ray.from_y, ray.from_z);
        end = vec3(ray.to_x, ray.to_y, ray.to_z);
        scenery_only = (ray.flags & SCENERY_ONLY) != 0u;
    } else {
        let at = vec2<f32>(pixel());
        let height = select(0.0, number(select(0u, window.heights + cell(), window.heights != 0u)), window.heights != 0u);
        eye = views[window.view].position;
        end = window.origin + (at.x * window.column_step + at.y * window.row_step + height * window.up);
        scenery_only = true;
    }
    whole_length = length(end - eye);
    direction = (end - eye) / max(whole_length, NEAREST);
    if run == 0u {
        return NEAREST;
    }
    if atomicLoad(&results[window.cells + cell()]) == PLAIN_VIEW || !sees(views[window.view]) {
        return MISS;
    }
    return views[window.view].min_range;
}

fn report_hit(blocker: u32, distance: f32, passed: f32) {
    let at = job.answers + slot * HIT_WORDS;
    if blocker != NOTHING {
        let instance = blocker & ~KIND;
        atomicStore(&results[at], words(instance + INSTANCE_LINEAR + 1u).w);
        atomicStore(&results[at + 1u], words(instance + INSTANCE_LINEAR + 2u).w);
        atomicStore(&results[at + 2u], words(instance).x);
        atomicStore(&results[at + 3u], words(instance).y);
    }
    atomicStore(&results[at + 4u], bitcast<u32>(distance));
    atomicStore(&results[at + 5u], bitcast<u32>(passed));
    if !gave_up() {
        atomicStore(&results[at + 6u], select(HIT_CLEAR, HIT_BLOCKED, blocker != NOTHING));
    }
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    stamp(id.x);
    if id.x >= job.slots {
        return;
    }
    run = run_of(job.first_slot + id.x);
    slot = job.first_slot + id.x - data[job.starts + run];
    let near = aim();
    if near == MISS {
        return;
    }
    // If a ray has met glass and something opaque, it goes again, since only the glass before that counts.
    var distance = whole_length;
    var blocker = NOTHING;
    var again = false;
    loop {
        let hit = search(job.roots, near, distance * (1.0 - TIE), false, run == 0u);
        again = blocker == NOTHING && hit != MISS && dimming != 0u && run == 0u;
        if blocker == NOTHING && hit != MISS {
            distance = hit;
            blocker = hit_instance | INSTANCE;
        }
        if !again {
            break;
        }
    }
    let passed = transmittance_along(windows[reload(run)].smoke, distance);
    if run == 0u {
        report_hit(blocker, distance, passed);
    } else if gave_up() {
        atomicStore(&results[windows[reload(run)].outcome], 1u);
    } else if blocker == NOTHING {
        atomicMax(&results[windows[reload(run)].cells + cell()], u32(f32(PLAIN_VIEW) * passed + 0.5));
    }
}
