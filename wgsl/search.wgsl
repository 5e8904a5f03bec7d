// Follows one ray through the instances, and then through their surfaces.
// core/internal/cpu/tracer.go does the same on the processor.

const TIE = 0.00001;
const NEAREST = 1e-30;
const FARTHEST = 1e+30;
const DIMMING_UNIT = 1048576.0;
const OPAQUE = 0x40000000u;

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
// The rows of an instance are its body and layers; three of its inverse transform, with its origin
// in w; the root of its surface, its dimming, weight and light; and its cutout. One that has left
// the scene has no layers.
const INSTANCE_TRANSFORM = 1u;
const INSTANCE_ROOT = 4u;
const INSTANCE_CUTOUT = 5u;

// Says what each instance is to a ray: not there, part of its target, or in the way.
struct Sieve {
    ignored: vec2<u32>, // Layers.
    spared: vec4<u32>, // Two bodies that are not there.
    body: vec2<u32>, // The target is this body's instances on the reported layers.
    reported: vec2<u32>,
}

// The ray. It starts at eye + offset, which keeps the digits of a small offset far from the origin.
var<private> eye: vec3<f32>;
var<private> offset: vec3<f32>;
var<private> direction: vec3<f32>;
var<private> sieve: Sieve;

// What searches have found: the nearest instance of the target, and the glass in the way.
var<private> met: u32;
var<private> dimming: u32;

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

// Takes a child that was put off: its node's row, and its mark in the lowest four bits. It may mark nothing.
fn take_back(walk: ptr<function, Walk>) -> u32 {
    var top = (*walk).top;
    if (top & 15u) == 0u && depth > (*walk).floor {
        depth--;
        top = stack[depth];
    }
    (*walk).top = select(0u, top & (top - 1u), (top & 15u) != 0u);
    return top;
}

fn go_to(walk: ptr<function, Walk>, entry: u32) {
    (*walk).at = select(NOTHING, pick(words((entry >> 4u) + NODE_CHILDREN), entry), (entry & 15u) != 0u);
}

// Goes on to a child that was put off, or to NOTHING.
fn back_up(walk: ptr<function, Walk>) {
    go_to(walk, take_back(walk));
}

// Goes to the nearest child of a node that the ray hits and puts off the others, or else backs up.
fn descend(walk: ptr<function, Walk>, ray: Ray, near: f32, far: f32) {
    let node = (*walk).at & ~KIND;
    let distances = hit_boxes(node, ray, near, far);
    let hits = marks_of(distances != vec4(MISS));
    let nearest = marks_of(distances == vec4(least(distances)));
    let later = hits & ~(nearest & (0u - nearest));
    var next = (node << 4u) | nearest;
    if hits == 0u {
        next = take_back(walk);
    } else if later != 0u {
        if ((*walk).top & 15u) != 0u {
            steps = select(steps, MAX_STEPS, depth == STACK);
            depth = min(depth + 1u, STACK);
            stack[depth - 1u] = (*walk).top;
        }
        (*walk).top = (node << 4u) | later;
    }
    go_to(walk, next);
}

// Goes on to the next leaf or instance whose box the ray hits. Returns whether there is one.
// The loops here test at their ends: lanes that run in step finish a turn even if all have left it.
fn advance(walk: ptr<function, Walk>, ray: Ray, near: f32, far: f32) -> bool {
    loop {
        steps++;
        if ((*walk).at & KIND) == NODE {
            descend(walk, ray, near, far);
        }
        if ((*walk).at & KIND) != NODE || steps >= MAX_STEPS {
            break;
        }
    }
    return (*walk).at != NOTHING && steps < MAX_STEPS;
}

// Whether a search for the target, or else for what is in its way, has to look at an instance.
fn concerns(instance: u32, for_target: bool) -> bool {
    let row = words(instance);
    let none = vec2(0u);
    let spared = any(row.xy != none) && (all(row.xy == sieve.spared.xy) || all(row.xy == sieve.spared.zw));
    let targeted = all(row.xy == sieve.body) && any((row.zw & sieve.reported) != none);
    return any((row.zw & ~sieve.ignored) != none) && !spared && targeted == for_target;
}

fn enter(instance: u32) -> Ray {
    let x = floats(instance + INSTANCE_TRANSFORM);
    let y = floats(instance + INSTANCE_TRANSFORM + 1u);
    let z = floats(instance + INSTANCE_TRANSFORM + 2u);
    let inverse = mat3x3(x.xyz, y.xyz, z.xyz);
    return aim(inverse * (eye - vec3(x.w, y.w, z.w) + offset), inverse * direction);
}

// The distance to the nearest hit on an instance, or else to any; or MISS.
fn search_instance(instance: u32, near: f32, far: f32, nearest: bool) -> f32 {
    let ray = enter(instance);
    var cutout = vec3(0u);
    if !PLAIN {
        cutout = words(instance + INSTANCE_CUTOUT).xyz;
    }
    var walk = Walk(words(instance + INSTANCE_ROOT).x, 0u, depth);
    var hit = MISS;
    loop {
        let arrived = advance(&walk, ray, near, min(hit, far));
        if arrived {
            hit = min(hit, least(hit_triangles(walk.at & ~KIND, ray, near, far, cutout)));
            back_up(&walk);
        }
        if walk.at == NOTHING || !arrived || (hit != MISS && !nearest) {
            break;
        }
    }
    return hit;
}

// Notes a hit on an instance, and returns the distance that the search has now found.
fn meet(instance: u32, distance: f32, before: f32, for_target: bool) -> f32 {
    if !PLAIN && distance != MISS {
        let own = words(instance + INSTANCE_ROOT);
        if !for_target {
            dimming = min(dimming + own.y, OPAQUE);
            return select(MISS, distance, own.y == OPAQUE);
        }
        // Of two at one distance, the heavier counts, in whichever order they are met.
        if distance < before || bitcast<f32>(own.z) > floats(met + INSTANCE_ROOT).z {
            met = instance;
        }
    }
    return min(before, distance);
}

// Goes on to the next instance that concerns a search, through a second tree after the first.
fn seek(walk: ptr<function, Walk>, next_root: ptr<function, u32>, ray: Ray, near: f32, far: f32, for_target: bool) {
    loop {
        steps++;
        if ((*walk).at & KIND) == NODE {
            descend(walk, ray, near, far);
        }
        let arrived = ((*walk).at & KIND) == INSTANCE;
        let found = arrived && concerns((*walk).at & ~KIND, for_target);
        if arrived && !found {
            back_up(walk);
        }
        if (*walk).at == NOTHING {
            (*walk).at = *next_root;
            *next_root = NOTHING;
        }
        if found || (*walk).at == NOTHING || steps >= MAX_STEPS {
            break;
        }
    }
}

// The distance to a hit on the target, or else on something opaque in its way; or MISS.
fn search(roots: vec2<u32>, near: f32, far: f32, for_target: bool, nearest: bool) -> f32 {
    let ray = aim(eye + offset, direction);
    var walk = Walk(roots.x, 0u, 0u);
    var next_root = roots.y;
    var hit = MISS;
    depth = 0u;
    dimming = 0u;
    loop {
        seek(&walk, &next_root, ray, near, min(hit, far), for_target);
        if walk.at != NOTHING && steps < MAX_STEPS {
            let instance = walk.at & ~KIND;
            let floor = depth;
            hit = meet(instance, search_instance(instance, near, min(hit, far), nearest), hit, for_target);
            depth = floor; // A search that stops at any hit leaves entries behind.
            back_up(&walk);
        }
        if (walk.at == NOTHING && next_root == NOTHING) || (hit != MISS && !nearest) || steps >= MAX_STEPS {
            break;
        }
    }
    return hit;
}
