// The way of a ray or a beam through a tree.

const MISS = 3e38;

// A thread that needs more than these leaves its patch to the CPU. A deeper stack costs every thread
// registers, and more steps would let one ray hold up the game's frame.
const STACK = 24u;
const MAX_STEPS = 4096u;

fn words(row: u32) -> vec4<u32> {
    return textureLoad(pool, texel_of(row), 0);
}

fn floats(row: u32) -> vec4<f32> {
    return bitcast<vec4<f32>>(words(row));
}

fn least(v: vec4<f32>) -> f32 {
    return min(min(v.x, v.y), min(v.z, v.w));
}

fn largest(v: vec3<f32>) -> f32 {
    return max(abs(v.x), max(abs(v.y), abs(v.z)));
}

// Each entry is a node's row, shifted up by four bits that mark the children yet to be visited.
var<private> stack: array<u32, STACK>;
var<private> depth: u32;
var<private> steps: u32;

// Returns the same index, but no compiler knows that. So a shader loads again what it had read before a traversal,
// and does not hold it in registers all the way.
fn reload(index: u32) -> u32 {
    return index + (steps >> 31u);
}

fn gave_up() -> bool {
    return steps >= MAX_STEPS || loops_were_cut();
}

struct Traversal {
    at: u32,
    top: u32, // The newest entry, which is not on the stack. It may mark nothing.
    floor: u32, // The entries below this depth belong to another traversal.
}

fn pick(children: vec4<u32>, marks: u32) -> u32 {
    return select(select(select(children.w, children.z, (marks & 4u) != 0u), children.y, (marks & 2u) != 0u), children.x, (marks & 1u) != 0u);
}

fn marks_of(which: vec4<bool>) -> u32 {
    let bits = select(vec4(0u), vec4(1u, 2u, 4u, 8u), which);
    return bits.x | bits.y | bits.z | bits.w;
}

// Goes on to a child that was put off, or to NOTHING.
fn pop(traversal: ptr<function, Traversal>) {
    var top = (*traversal).top;
    if (top & 15u) == 0u && depth > (*traversal).floor {
        depth--;
        top = stack[depth];
    }
    (*traversal).top = select(0u, top & (top - 1u), (top & 15u) != 0u);
    (*traversal).at = select(NOTHING, pick(words((top >> 4u) + NODE_CHILDREN), top), (top & 15u) != 0u);
}

// Goes to the child of a node that is entered first, and puts off the others. It returns false if none is.
// An absent child is told by its reference, since its planes may overflow.
fn descend(traversal: ptr<function, Traversal>, entered: vec4<f32>) -> bool {
    let node = (*traversal).at & ~KIND;
    let children = words(node + NODE_CHILDREN);
    let distances = select(entered, vec4(MISS), children == vec4(NOTHING));
    let hits = marks_of(distances != vec4(MISS));
    let nearest = marks_of(distances == vec4(least(distances)));
    let later = hits & ~(nearest & (0u - nearest));
    if later != 0u {
        if ((*traversal).top & 15u) != 0u {
            steps = select(steps, MAX_STEPS, depth == STACK);
            depth = min(depth + 1u, STACK);
            stack[depth - 1u] = (*traversal).top;
        }
        (*traversal).top = (node << 4u) | later;
    }
    (*traversal).at = pick(children, nearest);
    return hits != 0u;
}
