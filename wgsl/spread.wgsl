// Where the samples of a focused eye go, and the imagined capsules of places.
// core/internal/plan/focus.go and place.go explain the same arithmetic.

const SPREAD_COLUMNS = 8u;

struct Spread {
    toward: vec3<f32>,
    first_turn: f32,
    across: vec3<f32>,
    turns: f32,
    along: vec3<f32>,
    first_rise: f32,
    rises: f32,
    unused1: u32,
    unused2: vec2<u32>,
}

struct Place {
    feet: vec3<f32>,
    radius: f32,
    up: vec3<f32>,
    height: f32,
    body: vec2<u32>,
    layers: vec2<u32>,
    light: f32,
    unused1: u32,
    unused2: vec2<u32>,
}

fn scatter(column: u32, row: u32, rows: u32) -> vec2<f32> {
    var x = row + 0x6233f54bu * (column + 1u);
    x ^= x * 0x6c50b47cu;
    x ^= x * 0xb82f1e52u;
    x ^= x * 0xc7afe638u;
    x ^= x * 0x8d22f6e6u;
    return vec2(
        (f32(column) + (f32(reverseBits(x) >> 16u) + 0.5) / 65536.0) / f32(SPREAD_COLUMNS),
        (f32(SPREAD_COLUMNS * row + (reverseBits(column) >> 29u)) + 0.5) * (1.0 / f32(SPREAD_COLUMNS * rows)));
}

fn doubled(angle: vec2<f32>) -> vec2<f32> {
    return vec2(1.0 - 2.0 * angle.y * angle.y, 2.0 * angle.y * angle.x);
}

fn cos_sin(angle: f32) -> vec2<f32> {
    let x = angle / 4.0;
    let xx = x * x;
    return doubled(doubled(vec2(
        1.0 + xx * (-1.0 / 2.0 + xx * (1.0 / 24.0 + xx * (-1.0 / 720.0 + xx * (1.0 / 40320.0)))),
        x * (1.0 + xx * (-1.0 / 6.0 + xx * (1.0 / 120.0 + xx * (-1.0 / 5040.0)))))));
}

fn spread_direction(spread: Spread, at: vec2<f32>) -> vec3<f32> {
    let rise = spread.first_rise + at.y * spread.rises;
    let level = cos_sin(spread.first_turn + at.x * spread.turns) * sqrt(max(1.0 - rise * rise, 0.0));
    return level.x * spread.toward + level.y * spread.across + rise * spread.along;
}

fn surface_point(place: Place, at: vec2<f32>) -> vec3<f32> {
    let into_cap = max(abs(at.y - 0.5) * place.height - (place.height / 2.0 - place.radius), 0.0);
    let level = cos_sin((2.0 * at.x - 1.0) * 3.14159265) * sqrt(max(place.radius * place.radius - into_cap * into_cap, 0.0));
    return place.up * (at.y * place.height) + place.up.yzx * level.x + place.up.zxy * level.y;
}

// The distance to the first point of a place's surface from near to far, or MISS.
fn hit_place(place: Place, near: f32, far: f32) -> f32 {
    let from_eye = eye - place.feet - place.up * (place.height / 2.0);
    let start = -dot(from_eye, direction);
    let origin = from_eye + direction * start;
    let half = place.height / 2.0 - place.radius;
    let height = dot(origin, place.up);
    let climb = dot(direction, place.up);

    // The two balls and the tube, side by side.
    let origins = mat3x3(origin - place.up * half, origin + place.up * half, origin - place.up * height);
    let level = direction - place.up * climb;
    let a = vec3(vec2(dot(direction, direction)), dot(level, level));
    let b = vec3(dot(origins[0], direction), dot(origins[1], direction), dot(origins[2], level));
    let c = vec3(dot(origins[0], origins[0]), dot(origins[1], origins[1]), dot(origins[2], origins[2])) - place.radius * place.radius;
    let square = b * b - a * c;
    let meets = square > vec3(0.0);
    let root = sqrt(max(square, vec3(0.0)));
    let first = (-b - root) / select(vec3(1.0), a, meets);
    let last = (-b + root) / select(vec3(1.0), a, meets);
    let enters = select(vec3(FARTHEST), first, meets & vec3(true, true, abs(height + first.z * climb) <= half));
    let leaves = select(vec3(-FARTHEST), last, meets & vec3(true, true, abs(height + last.z * climb) <= half));
    let enter = start + min(enters.x, min(enters.y, enters.z));
    let leave = start + max(leaves.x, max(leaves.y, leaves.z));

    let distance = select(enter, leave, enter < near);
    return select(MISS, distance, enter <= leave && distance >= near && distance <= far);
}
