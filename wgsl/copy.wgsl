// Writes scattered rows of the scene, which would each cost the driver a call. A slot is one of them: in
// data, its number and then its words.

@group(0) @binding(3) var pool: texture_storage_2d<rgba32uint, write>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    stamp(id.x);
    if id.x < job.slots {
        let at = job.starts + 5u * (job.first_slot + id.x);
        textureStore(pool, texel_of(data[at]), vec4(data[at + 1u], data[at + 2u], data[at + 3u], data[at + 4u]));
    }
}
