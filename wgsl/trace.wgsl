// Sends a ray from each line that shade.wgsl has left open, through smoke and to what has not shaded it.

// It returns the line's first row of scratch, as it is after that.
fn trace_line(row: u32) -> vec4<f32> {
    let point = scratch[row + LINE_POINT];
    var range: vec2<f32>;
    if job.for_lights != 0u {
        offset = point.xyz;
        range = vec2(SHADOW_GAP * figures[own.figure].size, aim_at_light(lights[own_lamp()]).y);
    } else {
        let way = figures[own.figure].origin - eye + point.xyz;
        direction = normalize(way);
        range = vec2(views[looks[own.look].view].min_range, length(way) * (1.0 - TIE));
        scratch[row + LINE_POINT] = vec4(figures[own.figure].origin + point.xyz, length(way));
    }
    var is_open = true;
    if point.w != 0.0 {
        least_facet = select(figures[own.figure].least_facet, MISS, own.lamp >= TOO_NEAR);
        is_open = search(job.roots, range.x, range.y, false, false) == MISS;
    }
    var balls = figures[reload(own.figure)].smoke;
    if job.for_lights == 0u {
        balls = looks[reload(own.look)].smoke;
    }
    let passed = transmittance_along(balls, range.y);
    let line = scratch[reload(row)];
    return vec4(select(line.x, GAVE_UP, gave_up()), line.y, line.z * f32(is_open), passed);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    stamp(id.x);
    let row = id.x * LINE_ROWS;
    if id.x / GROUP >= job.slots {
        return;
    }
    var line = scratch[row];
    if line.x != GAVE_UP && line.x * line.z <= 0.0 {
        return;
    }
    take_line(id.x);
    if line.x != GAVE_UP {
        line = trace_line(row);
        scratch[row] = line;
    }
    if job.for_lights != 0u {
        let light = figures[reload(own.figure)].light;
        let units = clamp(line.x * line.z * line.w, 0.0, 1.0) * LIGHT_UNIT;
        atomicAdd(&results[light + 1u + 2u * own.number], u32(units));
        atomicAdd(&results[light + 2u + 2u * own.number], u32(fract(units) * FAINT_UNIT + 0.5));
        if line.x == GAVE_UP {
            atomicStore(&results[light], 1u);
        }
    }
}
