// Eyes, lights, and what glass and smoke let through. core/internal/plan/view.go and light.go have the
// same arithmetic.

const THICKEST_SMOKE = 100.0;
const MOST_GAIN = 100.0;
const SHADOW_GAP = 0.00002;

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
    rays: u32,
    flags: u32,
    half_fov: vec4<f32>,
    solid_angle: f32,
    name: u32,
    clear_layers: vec2<u32>,
}

struct Smoke {
    center: vec3<f32>,
    radius: f32,
    density: f32,
    unused1: u32,
    unused2: vec2<u32>,
}

struct Light {
    position: vec3<f32>,
    range: f32,
    direction: vec3<f32>,
    cone: f32,
    body: vec2<u32>,
    intensity: f32,
    sun: u32,
    slope: f32, // This and the rest are its falloff, which core/internal/plan/falloff.go explains.
    window: f32,
    bias: f32,
    scale: f32,
    power: f32,
    rim: f32,
    rim_power: f32,
    rim_slope: f32,
}

// The share that is left of the ray that was last searched. A list is its first and its end in data.
fn transmittance_along(balls: vec2<u32>, far: f32) -> f32 {
    var thickness = f32(dimming) * (0.69314718 / DIMMING_UNIT);
    for (var i = balls.x; i < balls.y; i++) {
        let ball = smoke[data[i]];
        let center = ball.center - eye - offset;
        let middle = dot(center, direction);
        let aside = center - direction * middle;
        let half = sqrt(max(ball.radius * ball.radius - dot(aside, aside), 0.0));
        thickness += min(max(min(middle + half, far) - max(middle - half, 0.0), 0.0) * ball.density, THICKEST_SMOKE);
    }
    return exp(-thickness);
}

fn raised(x: f32, exponent: f32) -> f32 {
    return exp2(clamp(log2(clamp(x, NEAREST, FARTHEST)) * exponent, -100.0, 100.0));
}

fn shaped_share(light: Light, far: f32, cosine: f32) -> f32 {
    let x = min(far / light.range, 1.0);
    let window = 1.0 - x * x * x * x * light.window;
    let scaled = min(light.scale * far, 1e15);
    let share = saturate((1.0 - x) * light.slope) * window * window * min(raised(scaled * scaled + light.bias, light.power), MOST_GAIN);
    let rim = saturate((1.0 - cosine) * light.rim);
    let edge = saturate((1.0 - rim) * light.rim_slope);
    return share * saturate(1.0 - raised(rim, light.rim_power)) * edge * edge;
}

// Turns the ray from eye + offset toward a light. It returns the light there if nothing is in the way,
// and how far the ray runs.
fn aim_at_light(light: Light) -> vec2<f32> {
    if light.sun != 0u {
        direction = -light.direction;
        return vec2(light.intensity, FARTHEST);
    }
    let way = light.position - eye - offset;
    let far = max(length(way), NEAREST);
    direction = way / far;
    let cosine = -dot(direction, light.direction);
    var share = max(1.0 - far / light.range, 0.0);
    if light.slope != 0.0 {
        share = shaped_share(light, far, cosine);
    }
    return vec2(select(light.intensity * share, 0.0, cosine < light.cone), far * (1.0 - TIE));
}
