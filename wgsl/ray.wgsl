// One ray against four boxes or one triangle. core/internal/cpu/kernel.go and rounding.go explain the methods.

const TINY_DIRECTION = 1e-25;
const EXIT_SLACK = 1.000002;
const GRAZING = 1024.0;

// A ray in the space of one tree.
struct Ray {
    origin: vec3<f32>,
    inverse: vec3<f32>,
    slack: vec3<f32>, // How much the tree is widened, toward where the ray goes along each axis.
}

fn make_ray(origin: vec3<f32>, direction: vec3<f32>, slack: vec3<f32>) -> Ray {
    let inverse = 1.0 / select(direction, vec3(TINY_DIRECTION), abs(direction) < vec3(TINY_DIRECTION));
    return Ray(origin, inverse, select(slack, -slack, inverse < vec3(0.0)));
}

// The distance at which the ray enters each box of a node, or MISS.
fn hit_boxes(node: u32, ray: Ray, near: f32, far: f32) -> vec4<f32> {
    let backward = select(vec3(0u), vec3(3u), ray.inverse < vec3(0.0));
    let entry = node + vec3(0u, 1u, 2u) + backward;
    let exit = node + vec3(3u, 4u, 5u) - backward;
    let ahead = ray.origin + ray.slack;
    let behind = ray.origin - ray.slack;
    let enter = max(
        max((floats(entry.x) - ahead.x) * ray.inverse.x, (floats(entry.y) - ahead.y) * ray.inverse.y),
        max((floats(entry.z) - ahead.z) * ray.inverse.z, vec4(near)));
    let leave = min(
        min((floats(exit.x) - behind.x) * ray.inverse.x, (floats(exit.y) - behind.y) * ray.inverse.y),
        min((floats(exit.z) - behind.z) * ray.inverse.z, vec4(far)));
    return select(vec4(MISS), enter, enter <= leave * EXIT_SLACK);
}

// For triangles, the axes are permuted so that a ray runs most along the last, and sheared so that it is that axis.
struct Shear {
    along_x: bool,
    along_y: bool,
    slope: vec3<f32>,
}

fn permuted(v: vec3<f32>, shear: Shear) -> vec3<f32> {
    return select(select(v, v.zxy, shear.along_y), v.yzx, shear.along_x);
}

fn shear_of(ray: Ray, direction: vec3<f32>) -> Shear {
    let size = abs(direction);
    var shear = Shear(size.x > size.y && size.x > size.z, size.y > size.z, vec3(0.0));
    shear.slope = vec3(permuted(direction, shear).xy, 1.0) * permuted(ray.inverse, shear).z;
    return shear;
}

fn sheared(corner: vec4<u32>, ray: Ray, shear: Shear) -> vec3<f32> {
    let at = permuted(bitcast<vec3<f32>>(corner.xyz) - ray.origin, shear);
    return vec3(at.xy - shear.slope.xy * at.z, at.z);
}

// The area that an edge makes with the ray. A compiler may fuse the subtraction, which would round
// the two triangles of an edge differently, so the sign comes from comparing the products.
fn edge(a: vec3<f32>, b: vec3<f32>) -> f32 {
    let left = a.x * b.y;
    let right = a.y * b.x;
    let size = abs(left - right);
    return select(select(0.0, -size, left < right), size, left > right);
}

// Whether an instance's mask is solid at a point of a triangle, by its shares of the second and the third corner.
fn is_solid(instance: u32, triangle: u32, shares: vec2<f32>) -> bool {
    let cutout = words(instance + INSTANCE_CUTOUT);
    if cutout.y == 0u {
        return true;
    }
    let first = floats(cutout.w + 2u * triangle);
    let at = first.xy + shares.x * (first.zw - first.xy) + shares.y * (floats(cutout.w + 2u * triangle + 1u).xy - first.xy);
    let place = min(vec2<u32>((at - floor(at)) * vec2<f32>(cutout.yz)), cutout.yz - 1u);
    let texel = place.y * cutout.y + place.x;
    return ((pick(words(cutout.x + texel / 128u), 1u << (texel / 32u % 4u)) >> (texel % 32u)) & 1u) != 0u;
}

// Whether the source lies on the plane of a triangle, which a ray has hit at a gap from there.
fn holds_source(instance: u32, triangle: u32, gap: f32) -> bool {
    let placement = placement_of(reload(instance));
    let at = source();
    let slack = 2.0 * slack_at(placement.origin, at, largest(at));
    if gap >= GRAZING * slack {
        return false;
    }
    let point = placement.inverse * (at - placement.origin);
    let a = floats(reload(triangle)).xyz - point;
    let b = floats(reload(triangle) + 1u).xyz - point;
    let c = floats(reload(triangle) + 2u).xyz - point;
    let normal = cross(b - a, c - a);
    return abs(dot(normal, a)) <= dot(abs(normal), floats(reload(instance) + INSTANCE_INVERSE_SCALE).xyz * slack + CORNER_SLACK * max(abs(a), max(abs(b), abs(c))));
}

// The distance at which the ray hits the nearest triangle of a leaf, or MISS. What is in its way is widened.
fn hit_leaf(instance: u32, leaf: u32, ray: Ray, shear: Shear, near: f32, far: f32, in_the_way: bool) -> f32 {
    let own = permuted(abs(ray.slack), shear);
    var nearest = MISS;
    var triangle = leaf;
    loop {
        steps++;
        let first = words(triangle);
        let second = words(triangle + 1u);
        let a = sheared(first, ray, shear);
        let b = sheared(second, ray, shear);
        let c = sheared(words(triangle + 2u), ray, shear);
        let low = min(a, min(b, c));
        let high = max(a, max(b, c));
        let size = high.xy - low.xy;
        let slack = (abs(shear.slope.xy * a.z) + size) * select(0.0, CORNER_SLACK, in_the_way) + own.xy + abs(shear.slope.xy) * own.z;
        let areas = vec3(edge(b, c), edge(c, a), edge(a, b));
        let whole = areas.x + areas.y + areas.z;
        let covers = min(-min(areas.x, min(areas.y, areas.z)), max(areas.x, max(areas.y, areas.z))) <= dot(slack, size.yx);
        if covers && all(max(low.xy, -high.xy) <= slack) && whole != 0.0 {
            let t = clamp(dot(areas, vec3(a.z, b.z, c.z)) / whole, low.z, high.z) * shear.slope.z;
            var hits = t >= near && t <= far;
            if hits && !PLAIN {
                hits = is_solid(instance, first.w, areas.yz / whole);
            }
            if hits && in_the_way {
                var gap = select(t, far - t, job.for_lights != 0u);
                if CASTS {
                    nearer_the_end = t + t > whole_length;
                    gap = min(t, whole_length - t);
                }
                hits = !holds_source(instance, triangle, gap);
            }
            nearest = select(nearest, min(nearest, t), hits);
        }
        triangle += 3u;
        if second.w == 0u || triangle == leaf + LEAF_ROWS {
            break;
        }
    }
    return nearest;
}
