// Nodes, triangles and instances lie in a texture, as rows of four words. They are read as integers,
// since a GPU may flush a float whose bits are a small integer.

const ROWS_PER_LINE = 8192u;

// A reference is a kind and a row.
const NOTHING = 0u;
const NODE = 0x40000000u;
const LEAF = 0x80000000u; // Among the instances, it is an outfit's ellipsoids.
const INSTANCE = 0xc0000000u;
const KIND = 0xc0000000u;

// The rows of a node are six of planes, and then its children.
const NODE_CHILDREN = 6u;
const NODE_ROWS = 7u;
// A leaf has room for four triangles, with a row for each corner. The first corner's last word is the
// triangle's number, and the second's is 0 if it ends the leaf.
const LEAF_ROWS = 12u;

fn texel_of(row: u32) -> vec2<u32> {
    return vec2(row % ROWS_PER_LINE, row / ROWS_PER_LINE);
}
