// Skins a mesh and refits its tree, so that a batch uploads joints and not triangles. A slot is one
// surface, and has a whole workgroup. core/internal/scene/skin.go and bvh/refit.go do the same on the processor.

@group(0) @binding(3) var<storage, read> poses: array<Pose>;
@group(0) @binding(4) var<storage, read_write> scratch: array<vec4<f32>>;
@group(0) @binding(5) var rigs: texture_2d<u32>;
@group(0) @binding(6) var pool: texture_storage_2d<rgba32uint, write>;

const POSE_LANES = 256u;
const HUGE = 3e38;

struct Pose {
    vertices: u32, // These four are counts.
    leaves: u32,
    nodes: u32,
    levels: u32,
    positions: u32, // In rigs, a row for each vertex.
    skin: u32, // In rigs, a row of joints and a row of weights for each vertex.
    // In rigs. For each triangle of each leaf, its vertices and then twice its number, plus 1 unless it
    // ends the leaf. Then each node's children, level by level from the root. Then each level's first and end.
    tree: u32,
    joints: u32, // In data, or 0 at rest.
    surface: u32, // In the pool: the nodes, and then the leaves.
    scratch: u32, // The vertices, and then the two corners of the box of each node and each leaf.
}

fn rig(row: u32) -> vec4<u32> {
    return textureLoad(rigs, texel_of(row), 0);
}

fn write(row: u32, words: vec4<u32>) {
    textureStore(pool, texel_of(row), words);
}

fn skin_vertex(pose: Pose, vertex: u32) -> vec3<f32> {
    let at = bitcast<vec3<f32>>(rig(pose.positions + vertex).xyz);
    if pose.joints == 0u {
        return at;
    }
    var joints = pose.joints + 12u * rig(pose.skin + 2u * vertex);
    var weights = bitcast<vec4<f32>>(rig(pose.skin + 2u * vertex + 1u));
    var bent = select(vec3(0.0), at, weights.x <= 0.0);
    while weights.x > 0.0 {
        bent += weights.x * (vector(joints.x, 1u) * at.x + vector(joints.x + 3u, 1u) * at.y + vector(joints.x + 6u, 1u) * at.z + vector(joints.x + 9u, 1u));
        joints = joints.yzwx;
        weights = vec4(weights.yzw, 0.0);
    }
    return bent;
}

fn box_of(pose: Pose, node: u32) -> u32 {
    return pose.scratch + pose.vertices + 2u * node;
}

fn gather(pose: Pose, leaf: u32) {
    var low = vec3(HUGE);
    var high = vec3(-HUGE);
    for (var i = 0u; i < 4u; i++) {
        let triangle = rig(pose.tree + 4u * leaf + i);
        let a = scratch[pose.scratch + triangle.x].xyz;
        let b = scratch[pose.scratch + triangle.y].xyz;
        let c = scratch[pose.scratch + triangle.z].xyz;
        let row = pose.surface + pose.nodes * NODE_ROWS + leaf * LEAF_ROWS + 3u * i;
        write(row, vec4(bitcast<vec3<u32>>(a), triangle.w >> 1u));
        write(row + 1u, vec4(bitcast<vec3<u32>>(b), triangle.w & 1u));
        write(row + 2u, vec4(bitcast<vec3<u32>>(c), 0u));
        low = min(min(low, a), min(b, c));
        high = max(max(high, a), max(b, c));
    }
    scratch[box_of(pose, pose.nodes + leaf)] = vec4(low, 0.0);
    scratch[box_of(pose, pose.nodes + leaf) + 1u] = vec4(high, 0.0);
}

// A child is the number of a node, or that of a leaf after all the nodes, or 0 for none.
fn fit(pose: Pose, node: u32) {
    let children = rig(pose.tree + 4u * pose.leaves + node);
    let absent = children == vec4(0u);
    let some = max(max(children.x, children.y), max(children.z, children.w));
    let boxes = box_of(pose, 0u) + 2u * select(children, vec4(some), absent);
    let row = pose.surface + node * NODE_ROWS;
    for (var side = 0u; side < 2u; side++) {
        let a = scratch[boxes.x + side];
        let b = scratch[boxes.y + side];
        let c = scratch[boxes.z + side];
        let d = scratch[boxes.w + side];
        write(row + 3u * side, bitcast<vec4<u32>>(vec4(a.x, b.x, c.x, d.x)));
        write(row + 3u * side + 1u, bitcast<vec4<u32>>(vec4(a.y, b.y, c.y, d.y)));
        write(row + 3u * side + 2u, bitcast<vec4<u32>>(vec4(a.z, b.z, c.z, d.z)));
        scratch[box_of(pose, node) + side] = select(max(max(a, b), max(c, d)), min(min(a, b), min(c, d)), side == 0u);
    }
    let nodes = vec4(NODE) | (pose.surface + children * NODE_ROWS);
    let leaves = vec4(LEAF) | (pose.surface + pose.nodes * NODE_ROWS + (children - pose.nodes) * LEAF_ROWS);
    write(row + NODE_CHILDREN, select(select(leaves, nodes, children < vec4(pose.nodes)), vec4(NOTHING), absent));
}

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    stamp(id.x + lane);
    let pose = poses[job.first_slot + id.x];
    for (var vertex = lane; vertex < pose.vertices; vertex += POSE_LANES) {
        scratch[pose.scratch + vertex] = vec4(skin_vertex(pose, vertex), 0.0);
    }
    storageBarrier();
    for (var leaf = lane; leaf < pose.leaves; leaf += POSE_LANES) {
        gather(pose, leaf);
    }
    for (var level = pose.levels; level > 0u; level--) {
        storageBarrier();
        let nodes = rig(pose.tree + 4u * pose.leaves + pose.nodes + level - 1u);
        for (var node = nodes.x + lane; node < nodes.y; node += POSE_LANES) {
            fit(pose, node);
        }
    }
}
