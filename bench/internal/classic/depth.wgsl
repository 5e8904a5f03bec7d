// Draws depth as a colour, since a depth image is to be 0 where it is empty.

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) depth: f32,
}

@vertex
fn vertex(
    @location(0) position: vec3<f32>,
    @location(1) x: vec4<f32>,
    @location(2) y: vec4<f32>,
    @location(3) z: vec4<f32>,
    @location(4) origin: vec4<f32>,
) -> Corner {
    let clip = mat4x4(x, y, z, origin) * vec4(position, 1.0);
    return Corner(clip, clip.w);
}

@fragment
fn fragment(corner: Corner) -> @location(0) f32 {
    return corner.depth;
}
