// One ray against four boxes or four triangles. core/internal/cpu/kernel.go explains the methods.

const TINY_DIRECTION = 1e-25;
const EXIT_SLACK = 1.000002;
const MISS = 3e38;

// Nodes, leaves and instances, as rows of four words. They are read as integers, since a GPU may
// flush a float whose bits are a small integer.
@group(0) @binding(5) var pool: texture_2d<u32>;
const ROWS_PER_LINE = 8192u;

fn words(row: u32) -> vec4<u32> {
    return textureLoad(pool, vec2(row % ROWS_PER_LINE, row / ROWS_PER_LINE), 0);
}

fn floats(row: u32) -> vec4<f32> {
    return bitcast<vec4<f32>>(words(row));
}

// A ray in the space of one tree.
struct Ray {
    origin: vec3<f32>,
    inverse: vec3<f32>,
    // For triangles, the axes are turned so that the ray runs most along the last.
    axes: vec3<u32>,
    turned_origin: vec3<f32>,
    shear: vec3<f32>,
}

fn aim(origin: vec3<f32>, direction: vec3<f32>) -> Ray {
    let size = abs(direction);
    let inverse = 1.0 / select(direction, vec3(TINY_DIRECTION), size < vec3(TINY_DIRECTION));
    if size.x > size.y && size.x > size.z {
        return Ray(origin, inverse, vec3(1u, 2u, 0u), origin.yzx, vec3(direction.yz, 1.0) * inverse.x);
    }
    if size.y > size.z {
        return Ray(origin, inverse, vec3(2u, 0u, 1u), origin.zxy, vec3(direction.zx, 1.0) * inverse.y);
    }
    return Ray(origin, inverse, vec3(0u, 1u, 2u), origin, vec3(direction.xy, 1.0) * inverse.z);
}

// The distance at which the ray enters each box of a node, or MISS.
fn hit_boxes(node: u32, ray: Ray, near: f32, far: f32) -> vec4<f32> {
    let backward = select(vec3(0u), vec3(3u), ray.inverse < vec3(0.0));
    let entry = node + vec3(0u, 1u, 2u) + backward;
    let exit = node + vec3(3u, 4u, 5u) - backward;
    let enter = max(
        max((floats(entry.x) - ray.origin.x) * ray.inverse.x, (floats(entry.y) - ray.origin.y) * ray.inverse.y),
        max((floats(entry.z) - ray.origin.z) * ray.inverse.z, vec4(near)));
    let leave = min(
        min((floats(exit.x) - ray.origin.x) * ray.inverse.x, (floats(exit.y) - ray.origin.y) * ray.inverse.y),
        min((floats(exit.z) - ray.origin.z) * ray.inverse.z, vec4(far)));
    return select(vec4(MISS), enter, enter <= leave * EXIT_SLACK);
}

// One corner of four triangles, in the space where the ray is the z axis.
struct Corner {
    x: vec4<f32>,
    y: vec4<f32>,
    z: vec4<f32>,
}

fn sheared(corner: u32, ray: Ray) -> Corner {
    let z = floats(corner + ray.axes.z) - ray.turned_origin.z;
    return Corner(
        floats(corner + ray.axes.x) - ray.turned_origin.x - ray.shear.x * z,
        floats(corner + ray.axes.y) - ray.turned_origin.y - ray.shear.y * z,
        z);
}

// The area that an edge makes with the ray. A compiler may fuse the subtraction, which would round
// the two triangles of an edge differently, so the sign comes from comparing the products.
fn edge(a: Corner, b: Corner) -> vec4<f32> {
    let left = a.x * b.y;
    let right = a.y * b.x;
    let size = abs(left - right);
    return select(select(vec4(0.0), -size, left < right), size, left > right);
}

// Under a cutout, a leaf's corners are followed by a row of u and a row of v for each.
const LEAF_UVS = 9u;

// The nearest texel along one axis, for the points that lie toward the second and the third corners
// of a leaf's triangles by these shares.
fn texels(row: u32, second: vec4<f32>, third: vec4<f32>, count: u32) -> vec4<u32> {
    let first = floats(row);
    let at = first + second * (floats(row + 2u) - first) + third * (floats(row + 4u) - first);
    return min(vec4<u32>((at - floor(at)) * f32(count)), vec4(count - 1u));
}

// A cutout is the row of its first bits, its width and its height.
fn solid(cutout: vec3<u32>, texel: u32) -> bool {
    return ((words(cutout.x + texel / 128u)[texel / 32u % 4u] >> (texel % 32u)) & 1u) != 0u;
}

// The distance at which the ray hits each triangle of a leaf, or MISS. A cutout of no width is solid.
fn hit_triangles(leaf: u32, ray: Ray, near: f32, far: f32, cutout: vec3<u32>) -> vec4<f32> {
    let a = sheared(leaf, ray);
    let b = sheared(leaf + 3u, ray);
    let c = sheared(leaf + 6u, ray);
    let u = edge(b, c);
    let v = edge(c, a);
    let w = edge(a, b);
    let area = u + v + w;
    let low = max(min(a.x, min(b.x, c.x)), min(a.y, min(b.y, c.y)));
    let high = min(max(a.x, max(b.x, c.x)), max(a.y, max(b.y, c.y)));
    let around = max(low, -high) <= vec4(0.0);
    let covers = around & ((min(u, min(v, w)) >= vec4(0.0)) | (max(u, max(v, w)) <= vec4(0.0))) & (area != vec4(0.0));
    let whole = select(vec4(1.0), area, covers);
    let t = (u * a.z + v * b.z + w * c.z) / whole * ray.shear.z;
    var hits = covers & (t >= vec4(near)) & (t <= vec4(far));
    if !PLAIN && cutout.y != 0u && any(hits) {
        let texel = texels(leaf + LEAF_UVS + 1u, v / whole, w / whole, cutout.z) * cutout.y + texels(leaf + LEAF_UVS, v / whole, w / whole, cutout.y);
        hits &= vec4(solid(cutout, texel.x), solid(cutout, texel.y), solid(cutout, texel.z), solid(cutout, texel.w));
    }
    return select(vec4(MISS), t, hits);
}

fn least(v: vec4<f32>) -> f32 {
    return min(min(v.x, v.y), min(v.z, v.w));
}
