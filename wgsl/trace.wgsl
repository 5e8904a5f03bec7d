// Traces one ray for each sample of each patch: the nearest hit on the body, then any hit before
// it on everything else. core/internal/cpu/tracer.go does the same on the processor.

const TIE = 1e-5;

// A ray that needs more than these is left to the CPU. The stack lives in registers, and lavapipe
// silently ends a shader after 65,535 turns of its loops.
const STACK = 32u;
const MAX_STEPS = 16000u;

// A reference is a kind and a row of the pool.
const NOTHING = 0u;
const NODE = 0x40000000u;
const LEAF = 0x80000000u;
const INSTANCE = 0xc0000000u;
const KIND = 0xc0000000u;

// The rows of a node are six of planes, then its children.
const NODE_CHILDREN = 6u;
// The rows of an instance are its body and layers, three of its inverse transform with its origin
// in w, and the root of its surface. One that has left the scene has no layers.
const INSTANCE_TRANSFORM = 1u;
const INSTANCE_ROOT = 4u;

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
    part: u32, // The body's only instance in view, or NOTHING if it has several.
}

@group(0) @binding(4) var<storage, read> views: array<View>;
@group(0) @binding(5) var<storage, read> patches: array<Patch>;

var<private> view: View;
var<private> stack: array<u32, STACK>;
var<private> waiting: u32;
var<private> gave_up: bool;

fn push(reference: u32, wanted: bool) {
    if wanted {
        gave_up |= waiting == STACK;
        waiting = min(waiting + 1u, STACK);
        stack[waiting - 1u] = reference;
    }
}

// Pushes the children that the ray hits, but for the nearest, which it returns.
fn descend(node: u32, ray: Ray, near: f32, far: f32) -> u32 {
    let distances = hit_boxes(node, ray, near, far);
    let children = select(pool[node + NODE_CHILDREN], vec4(NOTHING), distances == vec4(MISS));
    let nearest = distances == vec4(least(distances));
    let next = select(select(select(children.w, children.z, nearest.z), children.y, nearest.y), children.x, nearest.x);
    let later = (children != vec4(next)) & (children != vec4(NOTHING));
    push(children.x, later.x);
    push(children.y, later.y);
    push(children.z, later.z);
    push(children.w, later.w);
    return next;
}

// Whether a search for the body, or else for what blocks it, has to look at an instance.
fn concerns(instance: u32, body: vec2<u32>, for_body: bool) -> bool {
    let row = pool[instance];
    let none = vec2(0u);
    let heeded = any((row.zw & ~view.ignored_layers) != none) && (all(row.xy == none) || any(row.xy != view.body));
    let on_body = all(row.xy == body) && any((row.zw & view.target_layers) != none);
    return heeded && on_body == for_body;
}

fn enter(instance: u32, direction: vec3<f32>) -> Ray {
    let x = floats(instance + INSTANCE_TRANSFORM);
    let y = floats(instance + INSTANCE_TRANSFORM + 1u);
    let z = floats(instance + INSTANCE_TRANSFORM + 2u);
    let inverse = mat3x3(x.xyz, y.xyz, z.xyz);
    return aim(inverse * (view.position - vec3(x.w, y.w, z.w)), inverse * direction);
}

// The distance to the nearest hit on the body, or else to any hit on what blocks it; or MISS.
// Both levels share one loop, so that the lanes of a workgroup stay together.
fn search(roots: vec2<u32>, direction: vec3<f32>, near: f32, far: f32, body: vec2<u32>, for_body: bool) -> f32 {
    let world = aim(view.position, direction);
    var ray = world;
    var outside = 0u; // The stack holds this many references from outside the current instance.
    var hit = MISS;
    var at = roots.x;
    waiting = 0u;
    push(roots.y, roots.y != NOTHING);

    for (var step = 0u; at != NOTHING && step < MAX_STEPS; step++) {
        let kind = at & KIND;
        let row = at & ~KIND;
        at = NOTHING;
        if kind == NODE {
            at = descend(row, ray, near, min(hit, far));
        } else if kind == LEAF {
            hit = min(hit, least(hit_triangles(row, ray, near, far)));
            if hit != MISS && !for_body {
                break;
            }
        } else if concerns(row, body, for_body) {
            ray = enter(row, direction);
            outside = waiting;
            at = pool[row + INSTANCE_ROOT].x;
        }
        if at == NOTHING && waiting > 0u {
            if waiting == outside {
                ray = world;
                outside = 0u;
            }
            waiting--;
            at = stack[waiting];
        }
    }
    gave_up |= at != NOTHING;
    return hit;
}

fn trace(area: Patch, index: u32) {
    let width = area.right - area.left;
    let column = area.left + index % width;
    let row = area.top + index / width;
    if row >= area.bottom {
        return;
    }
    view = views[area.view];
    let across = f32(i32(2u * column + 1u) - i32(view.width));
    let upward = f32(i32(view.height) - i32(2u * row + 1u));
    let direction = normalize(view.forward + across * view.right + upward * view.up);

    let parts = select(vec2(area.part, NOTHING), job.roots.xy, area.part == NOTHING);
    let distance = search(parts, direction, area.near, area.far, area.body, true);
    if distance == MISS {
        return;
    }
    atomicAdd(&sum.silhouette, 1u);
    if search(job.roots.xy, direction, view.min_range, distance * (1.0 - TIE), area.body, false) == MISS {
        atomicAdd(&sum.visible, 1u);
        atomicMax(&sum.not_first, ~index);
        atomicMax(&sum.not_left, ~column);
        atomicMax(&sum.right, column + 1u);
        atomicMax(&sum.bottom, row + 1u);
    }
}

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let group = job.first_group + id.x;
    let run = run_of(group);
    trace(patches[run], (group - starts[run]) * WORKGROUP + lane);

    let tally = &tallies[job.first_tally + run];
    if gave_up {
        atomicMax(&(*tally).unfinished, 1u);
    }
    workgroupBarrier();
    if lane == 0u && atomicLoad(&sum.silhouette) > 0u {
        add_counts(run);
        atomicMax(&(*tally).not_first, atomicLoad(&sum.not_first));
        atomicMax(&(*tally).not_left, atomicLoad(&sum.not_left));
        atomicMax(&(*tally).right, atomicLoad(&sum.right));
        atomicMax(&(*tally).bottom, atomicLoad(&sum.bottom));
    }
}
