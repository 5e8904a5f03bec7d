// What shade.wgsl leaves trace.wgsl, and that leaves estimate.wgsl: three rows of scratch for each line of a dispatch.

const GROUP = 8u; // The lines of a slot.

// The first row is its solid angle or GAVE_UP, its weight, the share that shows, and what glass and smoke let through.
// It is zero, and the others are not written, unless it faces the eye.
const LINE_PLACE = 1u; // Its middle in the projection, its light, and the figure's distance.
const LINE_POINT = 2u; // Its safest point on the figure, and whether it needs a ray. At last, that point in the world and its distance.
const LINE_ROWS = 3u;
const GAVE_UP = -1.0;
