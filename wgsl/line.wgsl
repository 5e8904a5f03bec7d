// What the two kernels with a thread for each line of a figure share. A run is a view's look at a figure, and a slot
// is a group of lines. Earlier dispatches find the light on them: there a run is a figure, with a slot for each group
// and each light. core/internal/cpu/figure.go and figure_light.go do the same on the processor.

@group(0) @binding(3) var<storage, read> views: array<View>;
@group(0) @binding(4) var<storage, read> lights: array<Light>;
@group(0) @binding(5) var<storage, read> looks: array<Look>;
@group(0) @binding(6) var<storage, read> figures: array<Figure>;
@group(0) @binding(7) var<storage, read_write> scratch: array<vec4<f32>>;
@group(0) @binding(8) var pool: texture_2d<u32>;
@group(0) @binding(9) var<storage, read> smoke: array<Smoke>;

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

// Which line a thread has.
struct Line {
    look: u32,
    figure: u32,
    number: u32,
    lamp: u32,
}

var<private> own: Line;

// For a lamp, it is the figure's origin.
fn own_eye() -> vec3<f32> {
    if job.for_lights != 0u {
        return figures[reload(own.figure)].origin;
    }
    return views[looks[reload(own.look)].view].position;
}

fn take_line(thread: u32) {
    let run = run_of(job.first_slot + thread / GROUP);
    let slot = job.first_slot + thread / GROUP - data[job.starts + run];
    own = Line(run, run, slot * GROUP + thread % GROUP, 0u);
    if job.for_lights == 0u {
        own.figure = looks[run].figure;
    } else {
        own.number %= figures[run].groups * GROUP;
        own.lamp = data[figures[run].lights.x + slot / figures[run].groups];
    }
    eye = own_eye();
}

fn own_lamp() -> u32 {
    return reload(own.lamp & ~TOO_NEAR);
}

fn ray_filter() -> Filter {
    let body = figures[reload(own.figure)].body;
    if job.for_lights != 0u {
        return Filter(vec2(0u), vec4(body, lights[own_lamp()].body), vec2(0u), vec2(0u), vec2(0u));
    }
    let view = looks[reload(own.look)].view;
    return Filter(views[view].ignored_layers, vec4(views[view].body, 0u, 0u), body, views[view].target_layers, views[view].clear_layers);
}

fn source() -> vec3<f32> {
    if job.for_lights != 0u {
        return lights[own_lamp()].position;
    }
    return eye;
}
