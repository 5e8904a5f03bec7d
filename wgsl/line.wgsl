// Finds how much of each line of a figure shows. A run is a view's look at a figure, and a slot is a group
// of lines. An earlier dispatch finds the light on them: there a run is a figure, with a slot for each group
// and each light. core/internal/cpu/figure.go and figure_light.go do the same on the processor.

@group(0) @binding(3) var<storage, read> views: array<View>;
@group(0) @binding(4) var<storage, read> smoke: array<Smoke>;
@group(0) @binding(5) var<storage, read> lights: array<Light>;
@group(0) @binding(6) var<storage, read> looks: array<Look>;
@group(0) @binding(7) var<storage, read> figures: array<Figure>;
@group(0) @binding(8) var<storage, read_write> scratch: array<vec4<f32>>; // For estimate.wgsl.
@group(0) @binding(9) var pool: texture_2d<u32>;

// In data, a group is the starts, the ends and the areas of its lines, axis by axis, and then these.
const GROUP_WEIGHT = 72u;
const GROUP_LIGHT = 73u;
const GROUP_OUTFIT = 74u;
const GROUP_WORDS = 75u;

// A lamp with this bit in a figure's list is too near to project from, so each line sends a ray to everything.
const TOO_NEAR = 0x80000000u;
// The light on a line is two words, in units of 1 / LIGHT_UNIT of the brightest and 1 / FAINT_UNIT of that.
const LIGHT_UNIT = 16777216.0;
const FAINT_UNIT = 524288.0;

struct Look {
    view: u32,
    figure: u32,
    smoke: vec2<u32>,
}

struct Figure {
    origin: vec3<f32>,
    size: f32,
    center: vec3<f32>,
    least_facet: f32,
    half: vec3<f32>,
    brightest: f32,
    body: vec2<u32>,
    lights: vec2<u32>, // These three are lists in data.
    smoke: vec2<u32>,
    outfits: vec2<u32>, // Its own, if it has several.
    first_group: u32,
    groups: u32,
    light: u32, // Where results has a word that is not 0 if a thread gave up, and then the light on each line.
    unused1: u32,
}

// Below zero out of view.
fn view_margin(view: u32, projected: vec3<f32>) -> f32 {
    let fov = views[view].half_fov;
    let way = across * projected.x + cross(forward, across) * projected.y + forward * source_distance;
    return min(
        min(select(dot(way, views[view].forward) * fov.y - abs(dot(way, views[view].right)) * fov.x, FARTHEST, fov.x == -1.0),
            select(length(way) * fov.w - abs(dot(way, views[view].up)), FARTHEST, fov.w == 1.0)),
        (1.0 - projected.z * perspective()) * views[view].max_range - length(way));
}

fn dim_by(outfit: u32, figure: u32, least_w: f32) -> f32 {
    return opacity_of(outfit, vector(outfit, 1u) - figures[figure].origin - figures[figure].center, least_w);
}

struct Shade {
    opacity: f32,
    needs_ray: bool, // Something is in the figure's shaft that has not shaded the line.
}

fn shade(figure: u32, least_w: f32) -> Shade {
    var found = Shade(0.0, false);
    var walk = Walk(job.roots.x, 0u, 0u);
    var next_root = job.roots.y;
    depth = 0u;
    loop {
        steps++;
        let middle = figures[figure].origin - eye + figures[figure].center;
        let row = walk.at & ~KIND;
        var entered = false;
        if (walk.at & KIND) == NODE {
            let same = mat3x3(vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0));
            entered = descend(&walk, touch_boxes(row, aim_beam(vec3(0.0), figures[figure].half, same, eye, middle, vec3(4.0 * ROUNDING * source_size()))));
        } else if walk.at != NOTHING && concerns(row, false) {
            let facet = floats(row + INSTANCE_GRAIN).w;
            if (walk.at & KIND) == LEAF {
                found.opacity += dim_by(words(row + 1u).x, figure, least_w);
            } else if facet < figures[figure].least_facet {
                found.needs_ray = true;
            } else if facet != DRESSED {
                shade_by(row, middle, figures[figure].size, least_w);
            }
        }
        if !entered {
            back_up(&walk);
        }
        if walk.at == NOTHING {
            walk.at = next_root;
            next_root = NOTHING;
        }
        if walk.at == NOTHING || open == 0u || steps >= MAX_STEPS {
            break;
        }
    }
    return found;
}

// Which line a thread has.
struct Line {
    run: u32,
    figure: u32,
    number: u32,
    lamp: u32,
}

fn group_of(line: Line) -> u32 {
    return figures[line.figure].first_group + line.number / GROUP * GROUP_WORDS;
}

fn end_of(line: Line, end: u32) -> vec3<f32> {
    return vector(group_of(line) + 3u * GROUP * end + line.number % GROUP, GROUP);
}

// Both of these aim the projection, and return what the line counts for if all of it shows.
fn face_lamp(line: Line) -> f32 {
    let lamp = lights[line.lamp & ~TOO_NEAR];
    eye = figures[line.figure].origin;
    offset = (end_of(line, 0u) + end_of(line, 1u)) / 2.0;
    wanted = Filter(vec2(0u), vec4(figures[line.figure].body, lamp.body), vec2(0u), vec2(0u), MISS);
    let light = face(lamp).x;
    let parallel = lamp.sun != 0u || line.lamp >= TOO_NEAR;
    aim_projection(figures[line.figure].half, select(source - eye - figures[line.figure].center, select(vec3(1.0, 0.0, 0.0), direction, lamp.sun != 0u), parallel), parallel);
    return light / figures[line.figure].brightest;
}

fn face_eye(line: Line) -> f32 {
    let view = looks[line.run].view;
    eye = views[view].position;
    source = eye;
    wanted = Filter(views[view].ignored_layers, vec4(views[view].body, 0u, 0u), figures[line.figure].body, views[view].target_layers, MISS);
    aim_projection(figures[line.figure].half, eye - figures[line.figure].origin - figures[line.figure].center, false);
    let way = eye - figures[line.figure].origin - (end_of(line, 0u) + end_of(line, 1u)) / 2.0;
    return dot(way, end_of(line, 2u));
}

fn open_line(line: Line) {
    let first = project(end_of(line, 0u) - figures[line.figure].center);
    back = (first - project(end_of(line, 1u) - figures[line.figure].center)) / LINE_BITS;
    start = first + back / 2.0;
    open = 1u << MIDDLE_BIT;
    if job.for_lights == 0u {
        let margin = view_margin(looks[line.run].view, start);
        open = ~below(margin, (margin - view_margin(looks[line.run].view, bit_at(31u))) / LINE_BITS);
    }
}

// Leaves in scratch all that does not depend on the line's ray, and returns its solid angle.
fn note_line(line: Line, row: u32, facing: f32, point: vec3<f32>) -> f32 {
    let figure = figures[line.figure];
    var covered = 0.0;
    for (var i = figure.outfits.x; i < figure.outfits.y; i++) {
        if data[i] != data[group_of(line) + GROUP_OUTFIT] {
            covered += dim_by(data[i], line.figure, 0.0);
        }
    }
    let middle = bit_at(MIDDLE_BIT);
    let nearness = (1.0 - middle.z * perspective()) / length(vec3(middle.xy, source_distance));
    var light = number(group_of(line) + GROUP_LIGHT);
    if figure.lights.x != figure.lights.y {
        let words = figure.light + 1u + 2u * line.number;
        light += figure.brightest * ((f32(atomicLoad(&results[words])) + f32(atomicLoad(&results[words + 1u])) / FAINT_UNIT) / LIGHT_UNIT);
        steps = select(steps, MAX_STEPS, atomicLoad(&results[figure.light]) != 0u);
    }
    scratch[row + LINE_PLACE] = vec4(middle.xy, light, source_distance);
    scratch[row + LINE_POINT] = vec4(figure.origin + point, length(figure.origin - eye + point));
    return facing * nearness * (nearness * nearness) * (1.0 - min(covered, 1.0));
}

// It returns the line's first row of scratch.
fn follow(line: Line, row: u32) -> vec4<f32> {
    let for_light = job.for_lights != 0u;
    var worth: f32;
    if for_light {
        worth = face_lamp(line);
    } else {
        worth = face_eye(line);
    }
    if worth <= 0.0 {
        return vec4(0.0);
    }
    open_line(line);
    var range = vec2(SHADOW_GAP * figures[line.figure].size, 0.0);
    var balls = figures[line.figure].smoke;
    if !for_light {
        range.x = views[looks[line.run].view].min_range;
        balls = looks[line.run].smoke;
    }
    var found = Shade(0.0, true);
    if line.lamp < TOO_NEAR && open != 0u {
        found = shade(line.figure, select(range.x * perspective(), 0.0, for_light || range.x <= NEAREST));
        wanted.least_facet = figures[line.figure].least_facet;
    }

    var shown = f32(countOneBits(open)) / select(LINE_BITS, 1.0, for_light) * (1.0 - min(found.opacity, 1.0));
    let point = figures[line.figure].center + unproject(bit_at(safest_bit()));
    if for_light {
        offset = point;
        range.y = face(lights[line.lamp & ~TOO_NEAR]).y;
    } else {
        worth = note_line(line, row, worth, point);
        let way = figures[line.figure].origin - eye + point;
        direction = normalize(way);
        range.y = length(way) * (1.0 - TIE);
    }
    var passed = 1.0;
    if shown > 0.0 {
        if found.needs_ray {
            shown *= f32(search(job.roots, range.x, range.y, false, false) == MISS);
        }
        passed = let_through(balls, range.y);
    }
    return vec4(worth, number(group_of(line) + GROUP_WEIGHT), shown, passed);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    stamp(id.x);
    if id.x / GROUP >= job.slots {
        return;
    }
    let run = run_of(job.first_slot + id.x / GROUP);
    let slot = job.first_slot + id.x / GROUP - data[job.starts + run];
    var line = Line(run, run, slot * GROUP + id.x % GROUP, 0u);
    if job.for_lights == 0u {
        line.figure = looks[run].figure;
    } else {
        line.number %= figures[run].groups * GROUP;
        line.lamp = data[figures[run].lights.x + slot / figures[run].groups];
    }
    let found = follow(line, id.x * LINE_ROWS);
    if job.for_lights == 0u {
        scratch[id.x * LINE_ROWS] = select(found, vec4(GAVE_UP), gave_up());
        return;
    }
    let light = figures[line.figure].light;
    let units = min(found.x * found.z * found.w, 1.0) * LIGHT_UNIT;
    atomicAdd(&results[light + 1u + 2u * line.number], u32(units));
    atomicAdd(&results[light + 2u + 2u * line.number], u32(fract(units) * FAINT_UNIT + 0.5));
    if gave_up() {
        atomicStore(&results[light], 1u);
    }
}
