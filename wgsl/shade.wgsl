// Finds what large triangles and ellipsoids hide of each line of a figure.

// In data, a group is the starts, the ends and the areas of its lines, axis by axis, and then these.
const GROUP_WEIGHT = 72u;
const GROUP_LIGHT = 73u;
const GROUP_OUTFIT = 74u;
const GROUP_WORDS = 75u;

// Below zero out of view.
fn view_margin(view: u32, projected: vec3<f32>) -> f32 {
    let fov = views[view].half_fov;
    let way = across * projected.x + cross(forward, across) * projected.y + forward * source_distance;
    return min(
        min(select(dot(way, views[view].forward) * fov.y - abs(dot(way, views[view].right)) * fov.x, FARTHEST, fov.x == -1.0),
            select(length(way) * fov.w - abs(dot(way, views[view].up)), FARTHEST, fov.w == 1.0)),
        (1.0 - projected.z * perspective()) * views[view].max_range - length(way));
}

fn outfit_opacity(outfit: u32, least_w: f32) -> f32 {
    return opacity_of(outfit, vector(outfit, 1u) - figures[reload(own.figure)].origin - figures[reload(own.figure)].center, least_w);
}

fn aim_at_figure() {
    let figure = figures[reload(own.figure)];
    var to_source = source() - eye - figure.center;
    var parallel = false;
    if job.for_lights == 0u {
        to_source = eye - figure.origin - figure.center;
    } else if lights[own_lamp()].sun != 0u {
        to_source = -lights[own_lamp()].direction;
        parallel = true;
    } else if own.lamp >= TOO_NEAR {
        to_source = vec3(1.0, 0.0, 0.0);
        parallel = true;
    }
    aim_projection(figure.half, to_source, parallel);
}

// While an instance shades a line, the projection waits in the line's rows of scratch, where it takes no registers.
fn put_projection_aside(line: u32) {
    scratch[line + LINE_PLACE] = vec4(forward, source_distance);
    scratch[line + LINE_POINT] = vec4(across, 0.0);
}

fn take_projection_back(line: u32) {
    eye = own_eye();
    forward = scratch[reload(line) + LINE_PLACE].xyz;
    source_distance = scratch[reload(line) + LINE_PLACE].w;
    across = scratch[reload(line) + LINE_POINT].xyz;
}

struct Shade {
    opacity: f32,
    needs_ray: bool, // Something is in the figure's shaft that has not shaded the line.
}

fn shade(line: u32, least_w: f32) -> Shade {
    put_projection_aside(line);
    var found = Shade(0.0, false);
    var traversal = Traversal(job.roots.x, 0u, 0u);
    var next_root = job.roots.y;
    depth = 0u;
    loop {
        steps++;
        let figure = reload(own.figure);
        let middle = figures[figure].origin - eye + figures[figure].center;
        let row = traversal.at & ~KIND;
        var entered = false;
        if (traversal.at & KIND) == NODE {
            let same = mat3x3(vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0));
            entered = descend(&traversal, touch_boxes(row, aim_beam(vec3(0.0), figures[figure].half, same, eye, middle, vec3(4.0 * ROUNDING * source_size()))));
        } else if traversal.at != NOTHING && passes_filter(row, false) && !is_passed(row + select(INSTANCE_LINEAR, 1u, (traversal.at & KIND) == LEAF)) {
            let facet = floats(row + INSTANCE_INVERSE_SCALE).w;
            if (traversal.at & KIND) == LEAF {
                found.opacity += outfit_opacity(words(row + 1u).x, least_w);
            } else if facet < figures[figure].least_facet {
                found.needs_ray = true;
            } else if facet != HAS_OUTFIT {
                shade_by(row, middle, figures[figure].size, least_w);
                take_projection_back(line);
            }
        }
        if !entered {
            pop(&traversal);
        }
        if traversal.at == NOTHING {
            traversal.at = next_root;
            next_root = NOTHING;
        }
        if traversal.at == NOTHING || open == 0u || steps >= MAX_STEPS {
            break;
        }
    }
    return found;
}

fn own_group() -> u32 {
    return figures[reload(own.figure)].first_group + own.number / GROUP * GROUP_WORDS;
}

// Its start, its end or its area.
fn own_vector(which: u32) -> vec3<f32> {
    return vector(own_group() + 3u * GROUP * which + own.number % GROUP, GROUP);
}

// Projects the line, and returns what it counts for if all of it shows. That is its light, or its area toward the eye
// times their distance.
fn open_line() -> f32 {
    let figure = figures[own.figure];
    let first = own_vector(0u);
    let last = own_vector(1u);
    var worth = dot(eye - figure.origin - (first + last) / 2.0, own_vector(2u));
    if job.for_lights != 0u {
        offset = (first + last) / 2.0;
        worth = aim_at_light(lights[own_lamp()]).x / figure.brightest;
    }
    offset = vec3(0.0);
    aim_at_figure();
    start = project(first - figure.center);
    back = (start - project(last - figure.center)) / LINE_BITS;
    start += back / 2.0;
    open = 1u << MIDDLE_BIT;
    if job.for_lights == 0u {
        let margin = view_margin(looks[own.look].view, start);
        open = ~below(margin, (margin - view_margin(looks[own.look].view, bit_at(31u))) / LINE_BITS);
    }
    return worth;
}

// Leaves its place in scratch, and returns its solid angle without what the body's other outfits cover.
fn note_line(row: u32, facing: f32) -> f32 {
    let figure = figures[reload(own.figure)];
    var covered = 0.0;
    for (var i = figure.outfits.x; i < figure.outfits.y; i++) {
        if data[i] != data[own_group() + GROUP_OUTFIT] {
            covered += outfit_opacity(data[i], 0.0);
        }
    }
    var light = number(own_group() + GROUP_LIGHT);
    if figure.lights.x != figure.lights.y {
        let words = figure.light + 1u + 2u * own.number;
        light += figure.brightest * ((f32(atomicLoad(&results[words])) + f32(atomicLoad(&results[words + 1u])) / FAINT_UNIT) / LIGHT_UNIT);
        steps = select(steps, MAX_STEPS, atomicLoad(&results[figure.light]) != 0u);
    }
    let middle = bit_at(MIDDLE_BIT);
    let nearness = (1.0 - middle.z * perspective()) / length(vec3(middle.xy, source_distance));
    scratch[row + LINE_PLACE] = vec4(middle.xy, light, source_distance);
    return facing * nearness * (nearness * nearness) * (1.0 - min(covered, 1.0));
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    stamp(id.x);
    if id.x / GROUP >= job.slots {
        return;
    }
    take_line(id.x);
    let row = id.x * LINE_ROWS;
    var worth = open_line();
    if worth <= 0.0 {
        scratch[row] = vec4(0.0);
        return;
    }
    var found = Shade(0.0, true);
    if own.lamp < TOO_NEAR && open != 0u {
        var min_range = 0.0;
        if job.for_lights == 0u {
            min_range = views[looks[own.look].view].min_range;
        }
        found = shade(row, select(min_range * perspective(), 0.0, min_range <= NEAREST));
    }
    var shown = f32(countOneBits(open)) * (1.0 - min(found.opacity, 1.0));
    if job.for_lights == 0u {
        worth = note_line(row, worth);
        shown /= LINE_BITS;
    }
    scratch[row + LINE_POINT] = vec4(figures[reload(own.figure)].center + unproject(bit_at(safest_bit())), f32(found.needs_ray));
    scratch[row] = vec4(select(worth, GAVE_UP, gave_up()), number(own_group() + GROUP_WEIGHT), shown, 1.0);
}
