// What hides the bits of one of a figure's lines. core/internal/cpu/lines.go, beam.go and caster.go explain
// the methods. There all the lines share a walk through each surface, and here each has its own.

const LINE_BITS = 32.0;
const MIDDLE_BIT = 16u;
const BEAM_SLACK = 0.00001;
const LEAST_BEAM = 1e-20;
const WALLS_IN_DISTANCES = 16.0;
const ELLIPSOIDS = 24u;
const FADE = 0.4;
const LEAST_ELLIPSOID_W = 0.000001;

// A point that is (x, y, z) along the axes from the middle of the figure is projected to (x, y, z) / w,
// where w = 1 + z * perspective.
var<private> across: vec3<f32>;
var<private> forward: vec3<f32>;
var<private> source_distance: f32; // 0 for a sun.

// Bit k of the line lies at start - (k + 1) * back.
var<private> start: vec3<f32>;
var<private> back: vec3<f32>;
var<private> open: u32;

fn perspective() -> f32 {
    return select(1.0 / max(source_distance, NEAREST), 0.0, source_distance == 0.0);
}

fn aim_projection(half: vec3<f32>, to_source: vec3<f32>, sun: bool) {
    forward = -normalize(to_source);
    let lying = half.z > half.y && abs(forward.z) < 0.9 || abs(forward.y) >= 0.9;
    across = normalize(select(vec3(-forward.z, 0.0, forward.x), vec3(forward.y, -forward.x, 0.0), lying));
    source_distance = select(length(to_source), 0.0, sun);
}

fn along(v: vec3<f32>) -> vec3<f32> {
    return vec3(dot(across, v), dot(cross(forward, across), v), dot(forward, v));
}

fn project(point: vec3<f32>) -> vec3<f32> {
    let v = along(point);
    return v / (v.z * perspective() + 1.0);
}

fn bit_at(bit: u32) -> vec3<f32> {
    return start - back * f32(bit + 1u);
}

fn unproject(projected: vec3<f32>) -> vec3<f32> {
    let v = projected / (1.0 - projected.z * perspective());
    return across * v.x + cross(forward, across) * v.y + forward * v.z;
}

// The bits at which value - (k + 1) * fall is below zero.
fn below(value: f32, fall: f32) -> u32 {
    let height = select(value, -value, fall < 0.0);
    var beyond = select(0u, ~0u, height <= 0.0);
    if height > 0.0 && height < LINE_BITS * abs(fall) {
        beyond = ~0u << min(u32(height / abs(fall)), 31u);
    }
    return select(beyond, ~beyond, fall < 0.0);
}

// The middle of the longest run of open bits.
fn safest_bit() -> u32 {
    var run = open;
    var bits = 1u;
    while open != ~0u && (run & (run >> 1u)) != 0u {
        run &= run >> 1u;
        bits++;
    }
    return select(countOneBits(~run & (run - 1u)) + bits / 2u, MIDDLE_BIT, open == ~0u);
}

// The shaft from the source to a box, in the space of one tree. A box's least planes meet its most, and the
// other way round.
struct Beam {
    most: vec3<f32>,
    least: vec3<f32>,
    most_inverse: vec3<f32>, // Of how fast those move.
    least_inverse: vec3<f32>,
}

// The box is measured from the figure's middle, that from the eye, and the eye by shift from the tree's origin.
fn aim_beam(middle: vec3<f32>, half: vec3<f32>, inverse: mat3x3<f32>, shift: vec3<f32>, figure: vec3<f32>, slack: vec3<f32>) -> Beam {
    let sun = source_distance == 0.0;
    let to_source = select(source() - eye, figure + middle, sun); // Both are from the eye.
    let way = select(figure + middle - to_source, -forward, sun);
    let spread = select(vec3(0.0), half, sun);
    let growth = half - spread;
    let sizes = mat3x3(abs(inverse[0]), abs(inverse[1]), abs(inverse[2]));
    let at = inverse * (to_source + shift);
    let reach = sizes * (spread + (abs(to_source) + spread) * BEAM_SLACK) + 2.0 * slack;
    let speed = inverse * way;
    let gain = sizes * (growth + (abs(way) + growth) * BEAM_SLACK);
    return Beam(at + reach, at - reach,
        1.0 / select(speed + gain, vec3(LEAST_BEAM), abs(speed + gain) <= vec3(LEAST_BEAM)),
        1.0 / select(speed - gain, vec3(-LEAST_BEAM), abs(speed - gain) <= vec3(LEAST_BEAM)));
}

struct Overlap {
    enter: vec4<f32>,
    leave: vec4<f32>,
}

fn narrow(before: Overlap, t: vec4<f32>, enters: bool) -> Overlap {
    return Overlap(select(before.enter, max(before.enter, t), enters), select(min(before.leave, t), before.leave, enters));
}

// When a beam first touches each box of a node, or MISS.
fn touch_boxes(node: u32, beam: Beam) -> vec4<f32> {
    var both = Overlap(vec4(0.0), vec4(select(1.0, FARTHEST, source_distance == 0.0)));
    both = narrow(both, (floats(node) - beam.most.x) * beam.most_inverse.x, beam.most_inverse.x > 0.0);
    both = narrow(both, (floats(node + 1u) - beam.most.y) * beam.most_inverse.y, beam.most_inverse.y > 0.0);
    both = narrow(both, (floats(node + 2u) - beam.most.z) * beam.most_inverse.z, beam.most_inverse.z > 0.0);
    both = narrow(both, (floats(node + 3u) - beam.least.x) * beam.least_inverse.x, beam.least_inverse.x < 0.0);
    both = narrow(both, (floats(node + 4u) - beam.least.y) * beam.least_inverse.y, beam.least_inverse.y < 0.0);
    both = narrow(both, (floats(node + 5u) - beam.least.z) * beam.least_inverse.z, beam.least_inverse.z < 0.0);
    return select(vec4(MISS), both.enter, both.enter <= both.leave);
}

// Takes the corners of one instance into the projection.
struct Caster {
    columns: mat3x3<f32>,
    origin: vec3<f32>, // The source, or for a sun the figure's middle.
    slack: f32,
    size: f32, // The source's distance and the figure's size.
    least_w: f32, // Where the view's range begins.
}

fn outside(plane: vec3<f32>, rise: f32) -> u32 {
    return below(dot(plane.xy, start.xy) + plane.z + rise * start.z, dot(plane.xy, back.xy) + rise * back.z);
}

fn outside_edge(plane: vec3<f32>, edge: vec2<f32>, slack: f32) -> u32 {
    return outside(vec3(plane.xy, plane.z + (abs(edge.x) + abs(edge.y) + abs(plane.x) + abs(plane.y)) * slack), 0.0);
}

// Closes the bits in the shadow of a triangle, whose corners are x, y and the depth along the projection.
fn cast_shadow(caster: Caster, first: vec3<f32>, second: vec3<f32>, third: vec3<f32>) {
    let sun = source_distance == 0.0;
    let w = vec3(first.z, second.z, third.z) * perspective() + f32(sun);
    let a = vec3(first.xy, w.x);
    let b = vec3(second.xy, w.y);
    let c = vec3(third.xy, w.z);
    let signed_volume = dot(cross(b, c), a);
    let planes = mat3x3(cross(b, c), cross(c, a), cross(a, b)) * select(1.0, -1.0, signed_volume < 0.0);
    let volume = abs(signed_volume);
    let normal = planes[0] + planes[1] + planes[2];
    let touching = select(2.0 * caster.slack + CORNER_SLACK * WALLS_IN_DISTANCES * caster.size, 0.0, sun);
    if volume > (abs(normal.x) + abs(normal.y) + abs(normal.z) * perspective()) * touching {
        let slack = largest(max(abs(first), max(abs(second), abs(third)))) * CORNER_SLACK + caster.slack;
        let behind = -(planes * (vec3(first.z, second.z, third.z) - source_distance)) - vec3(0.0, 0.0, volume * (TIE * caster.size + 2.0 * caster.slack));
        open &= outside_edge(planes[0], b.xy - c.xy, slack) | outside_edge(planes[1], c.xy - a.xy, slack) | outside_edge(planes[2], a.xy - b.xy, slack)
            | outside(behind, volume) | outside(vec3(0.0, 0.0, volume) - normal * caster.least_w, 0.0);
    }
}

// figure is its middle, from the eye.
fn shade_by(instance: u32, figure: vec3<f32>, size: f32, least_w: f32) {
    let placement = placement_of(instance);
    let slack = slack_at(placement.origin, eye, source_size());
    let shift = eye - placement.origin;
    let first = unproject(start);
    let last = unproject(bit_at(31u));
    let beam = aim_beam((first + last) / 2.0, abs(last - first) / 2.0, placement.inverse, shift, figure, floats(instance + INSTANCE_INVERSE_SCALE).xyz * slack);
    let caster = Caster(
        mat3x3(along(floats(instance + INSTANCE_LINEAR).xyz), along(floats(instance + INSTANCE_LINEAR + 1u).xyz), along(floats(instance + INSTANCE_LINEAR + 2u).xyz)),
        placement.inverse * (select(source() - eye, figure, source_distance == 0.0) + shift), slack, source_distance + size, least_w);
    var traversal = Traversal(words(instance + INSTANCE_ROOT).x, 0u, depth);
    loop {
        steps++;
        let row = traversal.at & ~KIND;
        var goes_on: bool;
        if (traversal.at & KIND) == NODE {
            goes_on = descend(&traversal, touch_boxes(row, beam));
        } else {
            let second = words(row + 1u);
            cast_shadow(caster, caster.columns * (floats(row).xyz - caster.origin), caster.columns * (bitcast<vec3<f32>>(second.xyz) - caster.origin),
                caster.columns * (floats(row + 2u).xyz - caster.origin));
            traversal.at += 3u;
            goes_on = second.w != 0u;
        }
        if !goes_on {
            pop(&traversal);
        }
        if traversal.at == NOTHING || open == 0u || steps >= MAX_STEPS {
            break;
        }
    }
    depth = traversal.floor;
}

// The opacity of an outfit at the middle of the line. In data, it is its origin and then groups of eight
// ellipsoids. shift is from the figure's middle to that origin.
fn opacity_of(outfit: u32, shift: vec3<f32>, least_w: f32) -> f32 {
    let middle = bit_at(MIDDLE_BIT);
    var opacity = 0.0;
    for (var i = 0u; i < ELLIPSOIDS; i++) {
        let first = outfit + 3u + i / 8u * 96u + i % 8u;
        let at = along(vector(first + 72u, 8u) + shift);
        let w = at.z * perspective() + 1.0;
        let axes = mat3x3(vector(first, 8u), vector(first + 24u, 8u), vector(first + 48u, 8u));
        let x = across * axes;
        let y = cross(forward, across) * axes;
        let slope = dot(x, y) / max(dot(x, x), NEAREST);
        let rest = dot(y, y) - slope * dot(x, y);
        if least_w + LEAST_ELLIPSOID_W < w && at.z < middle.z * w && dot(x, x) > 0.0 && rest > dot(y, y) * 0.000001 {
            let way = middle.xy * w - at.xy;
            let aside = way.y - slope * way.x;
            opacity += clamp((1.0 + FADE - way.x * way.x / dot(x, x) - aside * aside / rest) * (0.5 / FADE), 0.0, 1.0);
        }
    }
    return opacity;
}
