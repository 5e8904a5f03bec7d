// Adds up the lines of each look at a figure, and chooses its point. A thread has one run of the
// last dispatch of lines. core/internal/cpu/figure.go explains the rule for the point.

@group(0) @binding(3) var<storage, read> scratch: array<vec4<f32>>;

const ESTIMATE_FACING = 0u;
const ESTIMATE_VISIBLE = 1u;
const ESTIMATE_FRACTION = 2u;
const ESTIMATE_SIZE = 3u;
const ESTIMATE_LIGHT = 4u;
const ESTIMATE_POSITION = 5u;
const ESTIMATE_DISTANCE = 8u;
const ESTIMATE_UNFINISHED = 9u;
const ESTIMATE_WORDS = 10u;

const AIM_SPREAD = 3.0;
const AIM_AROUND = 2.0;
const COVER_WEIGHT = 4.0;
const LEAST_TRANSMITTANCE = 0.0009765625;

// A spot is a place in the projection, and the inverse of the square of a distance from it.
fn remoteness(row: u32, spot: vec3<f32>) -> f32 {
    let way = scratch[row + LINE_PLACE].xy - spot.xy;
    return dot(way, way) * spot.z;
}

// How much of the body is within a spot's distance, and how little cover.
fn safety(rows: vec2<u32>, spot: vec3<f32>) -> f32 {
    var sums = vec2(0.0);
    for (var row = rows.x; row < rows.y; row += LINE_ROWS) {
        let line = scratch[row];
        if line.y > 0.0 {
            let nearness = max(1.0 - remoteness(row, spot), 0.0);
            sums += vec2(line.x * line.z, min((1.0 - line.z) * COVER_WEIGHT, 1.0)) * (nearness * nearness);
        }
    }
    return sums.x / (sums.y * COVER_WEIGHT + 1.0);
}

// The processor deals the lines that face the eye to its lanes in turn, and takes the best of each.
fn safest_line(rows: vec2<u32>, middle: vec2<f32>, sharpness: f32) -> u32 {
    let near = vec3(middle, sharpness / (AIM_SPREAD * AIM_SPREAD));
    var covered = false;
    for (var row = rows.x; row < rows.y; row += LINE_ROWS) {
        covered |= scratch[row].y > 0.0 && scratch[row].z < 1.0 && remoteness(row, near) < 1.0;
    }
    var safest = rows.y;
    var most = 0.0;
    for (var lane = 0u; lane < GROUP; lane++) {
        var best = rows.y;
        var score = 0.0;
        var facing = 0u;
        for (var row = rows.x; row < rows.y; row += LINE_ROWS) {
            let line = scratch[row];
            if facing % GROUP == lane && line.x * line.z > 0.0 {
                let own = line.z * line.z * line.z * (line.w + LEAST_TRANSMITTANCE) * (line.x * line.z) / (remoteness(row, near) + 1.0);
                best = select(best, row, best == rows.y || own > score);
                score = max(score, own);
            }
            facing += u32(line.y > 0.0);
        }
        if best != rows.y && covered {
            score *= safety(rows, vec3(scratch[best + LINE_PLACE].xy, sharpness / (AIM_AROUND * AIM_AROUND)));
        }
        safest = select(safest, best, safest == rows.y || score > most);
        most = max(most, score);
    }
    return safest;
}

fn put(word: u32, value: f32) {
    atomicStore(&results[word], bitcast<u32>(value));
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    stamp(id.x);
    let run = job.first_run + id.x;
    if run >= job.end_run {
        return;
    }
    let answer = job.answers + run * ESTIMATE_WORDS;
    let rows = (vec2(data[job.starts + run], data[job.starts + run + 1u]) - job.first_slot) * GROUP * LINE_ROWS;
    var counts = vec2(0u);
    var whole = 0.0;
    var seen = vec3(0.0); // Alone, and times what is let through and the light.
    var size = vec2(0.0); // Alone, and times what is let through.
    var middle = vec2(0.0);
    var distance = 0.0;
    for (var row = rows.x; row < rows.y; row += LINE_ROWS) {
        let line = scratch[row];
        let mass = line.x * line.z;
        if line.x == GAVE_UP {
            atomicStore(&results[answer + ESTIMATE_UNFINISHED], 1u);
            return;
        }
        counts += vec2(u32(line.x > 0.0), u32(mass > 0.0));
        whole += line.x * line.y;
        if mass > 0.0 {
            seen += vec3(1.0, line.w, scratch[row + LINE_PLACE].z) * (line.x * line.y * line.z);
            size += vec2(1.0, line.w) * mass;
            middle += scratch[row + LINE_PLACE].xy * mass;
            distance = scratch[row + LINE_PLACE].w;
        }
    }
    if counts.y == 0u {
        return;
    }
    atomicStore(&results[answer + ESTIMATE_FACING], counts.x);
    atomicStore(&results[answer + ESTIMATE_VISIBLE], counts.y);
    put(answer + ESTIMATE_FRACTION, seen.y / whole);
    put(answer + ESTIMATE_SIZE, size.y);
    put(answer + ESTIMATE_LIGHT, seen.z / max(seen.x, 1e-30));

    let line = safest_line(rows, middle / size.x, f32(counts.y) / (size.x * distance * distance));
    let point = scratch[line + LINE_POINT];
    put(answer + ESTIMATE_POSITION, point.x);
    put(answer + ESTIMATE_POSITION + 1u, point.y);
    put(answer + ESTIMATE_POSITION + 2u, point.z);
    put(answer + ESTIMATE_DISTANCE, point.w);
}
