// What glass and smoke let through, and the light on a sample. core/internal/plan/light.go has the
// same arithmetic.

const THICKEST_SMOKE = 100.0;
const SHADOW_GAP = 0.00002;

struct Smoke {
    center: vec3<f32>,
    radius: f32,
    density: f32,
}

struct Light {
    position: vec3<f32>,
    range: f32,
    direction: vec3<f32>,
    cone: f32,
    body: vec2<u32>,
    intensity: f32,
    sun: u32,
}

@group(0) @binding(8) var<storage, read> smoke: array<Smoke>;
@group(0) @binding(9) var<storage, read> lights: array<Light>;

// The share that is left of the ray that was last searched.
fn let_through(far: f32) -> f32 {
    var thickness = f32(dimming) * (0.69314718 / DIMMING_UNIT);
    for (var i = 0u; i < job.smoke && steps < MAX_STEPS; i++) {
        steps++;
        let ball = smoke[i];
        let center = ball.center - eye - offset;
        let middle = dot(center, direction);
        let aside = center - direction * middle;
        let half = sqrt(max(ball.radius * ball.radius - dot(aside, aside), 0.0));
        thickness += min(max(min(middle + half, far) - max(middle - half, 0.0), 0.0) * ball.density, THICKEST_SMOKE);
    }
    return exp(-thickness);
}

// The light on eye + offset, which is on a body at a distance.
fn light_on(body: vec2<u32>, distance: f32) -> f32 {
    var total = 0.0;
    for (var i = 0u; i < job.lights && steps < MAX_STEPS; i++) {
        steps++;
        let light = lights[i];
        var far = FARTHEST;
        var unshadowed = light.intensity;
        direction = -light.direction;
        if light.sun == 0u {
            let way = light.position - eye - offset;
            far = max(length(way), NEAREST);
            direction = way / far;
            unshadowed *= select(max(1.0 - far / light.range, 0.0), 0.0, -dot(direction, light.direction) < light.cone);
        }
        if unshadowed > 0.0 {
            sieve = Sieve(vec2(0u), vec4(body, light.body), vec2(0u), vec2(0u));
            far *= 1.0 - TIE;
            if search(job.roots, SHADOW_GAP * distance, far, false, false) == MISS {
                total += unshadowed * let_through(far);
            }
        }
    }
    return total;
}
