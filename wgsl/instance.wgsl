// What an instance is to a ray or a beam.

const TIE = 0.00001;
const NEAREST = 1e-30;
const FARTHEST = 1e+30;
const DIMMING_UNIT = 1048576.0;
const OPAQUE = 0x40000000u;
// What blocks is widened by this share of its numbers; core/internal/plan/plan.go says why.
const ROUNDING = 1.1920929e-07;
const CORNER_SLACK = 2.0 * ROUNDING;

// An instance's first row is its body and its layers. One that has left the scene has no layers.
const INSTANCE_INVERSE = 1u; // Three columns, with its origin in w.
const INSTANCE_ROOT = 4u; // Of its surface; then its dimming, weight and light.
const INSTANCE_INVERSE_SCALE = 5u; // Then the area of a triangle: 0 if lines must meet it by rays, or HAS_OUTFIT.
const INSTANCE_CUTOUT = 6u; // The row of its first bits, its width, its height, and the row of its first uvs.
const INSTANCE_LINEAR = 7u; // Three columns. The first w says which rays pass it, as does that of an outfit's second row. The others are its id.
const PASSES_LIGHT = 1u;
const PASSES_SIGHT = 2u;
const HAS_OUTFIT = 1e+38; // Lines meet its outfit's ellipsoids instead.

// Says what each instance is: not there, part of the target, or in the way. A kernel gives it by ray_filter(), and
// the eye or the lamp that its rays run to by source().
struct Filter {
    ignored_layers: vec2<u32>,
    ignored_bodies: vec4<u32>,
    body: vec2<u32>, // The target is this body's instances on the reported layers.
    reported_layers: vec2<u32>,
    clear_layers: vec2<u32>, // What is on one of these is never in the way.
}

// Rays start at eye + offset, which keeps the digits of a small offset far from the origin.
var<private> eye: vec3<f32>;
var<private> offset: vec3<f32>;
var<private> direction: vec3<f32>;
var<private> dimming: u32; // By the glass in the way of the last one.

// These are for a ray between two points, each of which counts as its source.
var<private> whole_length: f32;
var<private> nearer_the_end: bool; // Of the hit at hand.
var<private> scenery_only: bool;

fn source_size() -> f32 {
    return max(largest(eye), largest(eye + offset));
}

// Whether a search for the target, or else for what is in its way, has to look at an instance.
fn passes_filter(instance: u32, for_target: bool) -> bool {
    let wanted = ray_filter();
    let row = words(instance);
    let none = vec2(0u);
    var ignored = any(row.xy != none) && (all(row.xy == wanted.ignored_bodies.xy) || all(row.xy == wanted.ignored_bodies.zw));
    if CASTS {
        ignored = ignored || (scenery_only && any(row.xy != none));
    }
    let targeted = all(row.xy == wanted.body) && any((row.zw & wanted.reported_layers) != none);
    let clear = !for_target && any((row.zw & wanted.clear_layers) != none);
    return any((row.zw & ~wanted.ignored_layers) != none) && !ignored && !clear && targeted == for_target;
}

// Whether this job's rays go through the instance or the outfit that has a row.
fn is_passed(row: u32) -> bool {
    return (u32(floats(row).w) & select(PASSES_SIGHT, PASSES_LIGHT, job.for_lights != 0u)) != 0u;
}

// A point p of the world is inverse * (p - origin) on an instance.
struct Placement {
    inverse: mat3x3<f32>,
    origin: vec3<f32>,
}

fn placement_of(instance: u32) -> Placement {
    let x = floats(instance + INSTANCE_INVERSE);
    let y = floats(instance + INSTANCE_INVERSE + 1u);
    let z = floats(instance + INSTANCE_INVERSE + 2u);
    return Placement(mat3x3(x.xyz, y.xyz, z.xyz), vec3(x.w, y.w, z.w));
}

// How far an instance may be from where it was meant to be, relative to a point whose numbers have a size.
fn slack_at(origin: vec3<f32>, point: vec3<f32>, size: f32) -> f32 {
    return ROUNDING * (max(size, largest(origin)) + 2.0 * largest(point - origin));
}
