// Follows one ray through the instances, and then through their surfaces.
// core/internal/cpu/tracer.go does the same on the processor. Compilers inline every call, so a kernel
// calls search from one place.
//
// The loops test at their ends: lanes that run in step finish a turn even if all have left it.

// A line has met the triangles of this area or more before its ray is sent.
var<private> least_facet: f32 = MISS;

var<private> hit_instance: u32; // The nearest instance of the target, or with CASTS of what is opaque.

// The distance to the nearest hit on an instance, or else to any; or MISS.
fn search_instance(instance: u32, near: f32, far: f32, for_target: bool, nearest: bool) -> f32 {
    let placement = placement_of(instance);
    let slack = select(slack_at(placement.origin, eye, source_size()), 0.0, for_target);
    let way = placement.inverse * direction;
    let ray = make_ray(placement.inverse * (eye - placement.origin + offset), way, floats(instance + INSTANCE_INVERSE_SCALE).xyz * slack);
    let shear = shear_of(ray, way);
    var traversal = Traversal(words(instance + INSTANCE_ROOT).x, 0u, depth);
    var hit = MISS;
    loop {
        loop {
            steps++;
            if (traversal.at & KIND) == NODE {
                if !descend(&traversal, hit_boxes(traversal.at & ~KIND, ray, near, min(hit, far))) {
                    pop(&traversal);
                }
            }
            if (traversal.at & KIND) != NODE || steps >= MAX_STEPS {
                break;
            }
        }
        if (traversal.at & KIND) == LEAF {
            hit = min(hit, hit_leaf(instance, traversal.at & ~KIND, ray, shear, near, far, !for_target));
            pop(&traversal);
        }
        if traversal.at == NOTHING || (hit != MISS && !nearest) || steps >= MAX_STEPS {
            break;
        }
    }
    depth = traversal.floor; // A search that stops at any hit leaves entries behind.
    return hit;
}

// Notes a hit on an instance, and returns the distance that the search has now found.
fn record_hit(instance: u32, distance: f32, before: f32, for_target: bool) -> f32 {
    if !PLAIN && distance != MISS {
        let own = words(instance + INSTANCE_ROOT);
        if CASTS {
            if own.y != OPAQUE {
                dimming = min(dimming + own.y, OPAQUE);
                return before;
            }
            hit_instance = instance;
            return distance;
        }
        if !for_target {
            dimming = min(dimming + own.y, OPAQUE);
            return select(MISS, distance, own.y == OPAQUE);
        }
        // Of two at one distance, the heavier counts, in whichever order they are met.
        if distance < before || bitcast<f32>(own.z) > floats(hit_instance + INSTANCE_ROOT).z {
            hit_instance = instance;
        }
    }
    return min(before, distance);
}

// Goes on to the next instance that concerns a search, through a second tree after the first.
fn next_instance(traversal: ptr<function, Traversal>, next_root: ptr<function, u32>, near: f32, far: f32, for_target: bool) {
    let ray = make_ray(eye + offset, direction, vec3(4.0 * ROUNDING * source_size()));
    loop {
        steps++;
        let row = (*traversal).at & ~KIND;
        var entered = false;
        if ((*traversal).at & KIND) == NODE {
            entered = descend(traversal, hit_boxes(row, ray, near, far));
        } else if ((*traversal).at & KIND) == INSTANCE {
            if passes_filter(row, for_target) && (PLAIN || (floats(row + INSTANCE_INVERSE_SCALE).w < least_facet && (for_target || !is_passed(row + INSTANCE_LINEAR)))) {
                break;
            }
        }
        if !entered {
            pop(traversal);
        }
        if (*traversal).at == NOTHING {
            (*traversal).at = *next_root;
            *next_root = NOTHING;
        }
        if (*traversal).at == NOTHING || steps >= MAX_STEPS {
            break;
        }
    }
}

// The distance to a hit on the target, or else on something opaque in its way; or MISS.
fn search(roots: vec2<u32>, near: f32, far: f32, for_target: bool, nearest: bool) -> f32 {
    var traversal = Traversal(roots.x, 0u, 0u);
    var next_root = roots.y;
    var hit = MISS;
    depth = 0u;
    dimming = 0u;
    loop {
        next_instance(&traversal, &next_root, near, min(hit, far), for_target);
        if traversal.at != NOTHING && steps < MAX_STEPS {
            let instance = traversal.at & ~KIND;
            hit = record_hit(instance, search_instance(instance, near, min(hit, far), for_target, nearest), hit, for_target);
            pop(&traversal);
        }
        if (traversal.at == NOTHING && next_root == NOTHING) || (hit != MISS && !nearest) || steps >= MAX_STEPS {
            break;
        }
    }
    return hit;
}
