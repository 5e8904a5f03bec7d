// Traces one ray for each sample of each patch: the nearest hit on the body, then any hit before
// it on everything else. core/internal/cpu/tracer.go does the same on the processor.

const TIE = 0.00001;

// A ray that needs more than these is left to the CPU. A deeper stack costs every ray registers.
// lavapipe silently ends a shader after 65,535 turns of its loops, which up to 16 lanes share, and a
// step takes up to 2.5 turns.
const STACK = 24u;
const MAX_STEPS = 1500u;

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

@group(0) @binding(3) var<storage, read> views: array<View>;
@group(0) @binding(4) var<storage, read> patches: array<Patch>;

var<private> view: View;

// Each entry is a node's row, shifted up by four bits that mark the children yet to be visited.
var<private> stack: array<u32, STACK>;
var<private> depth: u32;
var<private> steps: u32;

// One ray's way through one tree.
struct Walk {
    at: u32,
    top: u32, // The newest entry, which is not on the stack. It may mark nothing.
    floor: u32, // The entries below this depth belong to another walk.
}

fn pick(children: vec4<u32>, marks: u32) -> u32 {
    return select(select(select(children.w, children.z, (marks & 4u) != 0u), children.y, (marks & 2u) != 0u), children.x, (marks & 1u) != 0u);
}

fn marks_of(which: vec4<bool>) -> u32 {
    let bits = select(vec4(0u), vec4(1u, 2u, 4u, 8u), which);
    return bits.x | bits.y | bits.z | bits.w;
}

// Goes on to a child that was put off, or to NOTHING.
fn back_up(walk: ptr<function, Walk>) {
    var top = (*walk).top;
    if (top & 15u) == 0u && depth > (*walk).floor {
        depth--;
        top = stack[depth];
    }
    (*walk).at = select(NOTHING, pick(words((top >> 4u) + NODE_CHILDREN), top), (top & 15u) != 0u);
    (*walk).top = select(0u, top & (top - 1u), (top & 15u) != 0u);
}

// Goes to the nearest child of a node that the ray hits, and puts off the others.
fn descend(walk: ptr<function, Walk>, ray: Ray, near: f32, far: f32) {
    let node = (*walk).at & ~KIND;
    let distances = hit_boxes(node, ray, near, far);
    let hits = marks_of(distances != vec4(MISS));
    if hits == 0u {
        back_up(walk);
        return;
    }
    let nearest = marks_of(distances == vec4(least(distances)));
    (*walk).at = pick(words(node + NODE_CHILDREN), nearest);
    let later = hits & ~(nearest & (0u - nearest));
    if later != 0u {
        if ((*walk).top & 15u) != 0u {
            steps = select(steps, MAX_STEPS, depth == STACK);
            depth = min(depth + 1u, STACK);
            stack[depth - 1u] = (*walk).top;
        }
        (*walk).top = (node << 4u) | later;
    }
}

// Goes on to the next leaf or instance whose box the ray hits. Returns whether there is one.
fn advance(walk: ptr<function, Walk>, ray: Ray, near: f32, far: f32) -> bool {
    steps++;
    for (; ((*walk).at & KIND) == NODE && steps < MAX_STEPS; steps++) {
        descend(walk, ray, near, far);
    }
    return (*walk).at != NOTHING && steps < MAX_STEPS;
}

// Whether a search for the body, or else for what blocks it, has to look at an instance.
fn concerns(instance: u32, body: vec2<u32>, for_body: bool) -> bool {
    let row = words(instance);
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

// The distance to the nearest hit on an instance, or else to any; or MISS.
fn search_instance(instance: u32, direction: vec3<f32>, near: f32, far: f32, nearest: bool) -> f32 {
    let ray = enter(instance, direction);
    var walk = Walk(words(instance + INSTANCE_ROOT).x, 0u, depth);
    var hit = MISS;
    loop {
        let arrived = advance(&walk, ray, near, min(hit, far));
        if arrived {
            hit = min(hit, least(hit_triangles(walk.at & ~KIND, ray, near, far)));
            back_up(&walk);
        }
        if walk.at == NOTHING || !arrived || (hit != MISS && !nearest) {
            break;
        }
    }
    return hit;
}

// The distance to the nearest hit on the body, or else to any hit on what blocks it; or MISS.
fn search(roots: vec2<u32>, direction: vec3<f32>, near: f32, far: f32, body: vec2<u32>, for_body: bool) -> f32 {
    let ray = aim(view.position, direction);
    var walk = Walk(roots.x, 0u, 0u);
    var next_root = roots.y;
    var hit = MISS;
    loop {
        if advance(&walk, ray, near, min(hit, far)) {
            let instance = walk.at & ~KIND;
            if concerns(instance, body, for_body) {
                hit = min(hit, search_instance(instance, direction, near, min(hit, far), for_body));
            }
            back_up(&walk);
        }
        if walk.at == NOTHING {
            walk.at = next_root;
            next_root = NOTHING;
        }
        if walk.at == NOTHING || steps >= MAX_STEPS || (hit != MISS && !for_body) {
            break;
        }
    }
    return hit;
}

fn trace(area: Patch, index: u32) {
    let height = area.bottom - area.top;
    let column = area.left + index / height;
    let row = area.top + index % height;
    if column >= area.right {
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
        atomicMax(&sum.not_top, ~row);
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
    if steps >= MAX_STEPS {
        atomicMax(&(*tally).unfinished, 1u);
    }
    workgroupBarrier();
    if lane == 0u && atomicLoad(&sum.silhouette) > 0u {
        add_counts(run);
        atomicMax(&(*tally).not_first, atomicLoad(&sum.not_first));
        atomicMax(&(*tally).not_top, atomicLoad(&sum.not_top));
        atomicMax(&(*tally).right, atomicLoad(&sum.right));
        atomicMax(&(*tally).bottom, atomicLoad(&sum.bottom));
    }
}
