/* Contexts, meshes and instances: right calls, with answers that are known. */
#include "host.h"

static void contexts(void) {
    const seeway_options options = {.struct_size = sizeof options, .backend = SEEWAY_BACKEND_CPU};
    seeway_context context = 0;
    seeway_info info = {.struct_size = sizeof info};
    OK(seeway_context_create(&options, &context));
    OK(seeway_context_info(context, &info));
    ASSERT(info.backend == SEEWAY_BACKEND_CPU && info.adapter[0] && info.vector_path[0]);

    const seeway_context other = open_context("2");
    const seeway_mesh mesh = place_door(context, door_source());
    FAILS(seeway_context_destroy(mesh), HANDLE, "another kind");
    FAILS(seeway_mesh_destroy(other, mesh), HANDLE, "another context");
    OK(seeway_context_destroy(other));
    OK(seeway_context_destroy(context));
    FAILS(seeway_context_destroy(context), HANDLE, "has ended or never was");
}

static void layouts(seeway_context context) {
    /* Interleaved, and at an odd address. */
    unsigned char vertices[1 + 4 * 17] = {0};
    for (size_t i = 0; i < 4; ++i) memcpy(vertices + 1 + 17 * i, door_corners[i], 12);
    const uint32_t wide[6] = {0, 1, 2, 0, 2, 3};
    const float uvs[4][2] = {{0}};
    seeway_mesh_source source = door_source();
    source.positions = (seeway_in){.data = vertices + 1, .count = 4, .item_size = 12, .stride = 17};
    source.indices = ALL(wide);
    source.uvs = ALL(uvs);
    const seeway_mesh mesh = place_door(context, source);
    memset(vertices, 0xff, sizeof vertices);
    ASSERT(pixels_seen(context) == DOOR_PIXELS);

    const float half[4][3] = {{0, -20, -64}, {10, -20, -64}, {10, 20, -64}, {0, 20, -64}};
    OK(seeway_mesh_deform(context, mesh, &ALL(half)));
    OK(seeway_mesh_destroy(context, mesh));
    ASSERT(pixels_seen(context) == DOOR_PIXELS / 2);

    const uint16_t joints[4][4] = {{1}, {1}, {1}, {1}};
    const float weights[4][4] = {{1}, {1}, {1}, {1}};
    const float pose[2][12] = {{0}, {0.5f, 0, 0, 0, 0.5f, 0, 0, 0, 1, 0, 0, 0}};
    source = door_source();
    source.joints = ALL(joints);
    source.weights = ALL(weights);
    place_door(context, source);
    OK(seeway_instance_pose(context, 1, &ALL(pose)));
    ASSERT(pixels_seen(context) == DOOR_PIXELS / 4);

    const uint64_t ids[2] = {99, 1};
    /* An empty array's data is not looked at. Rust gives the alignment of its rows. */
    OK(seeway_instances_remove(context, &(seeway_in){.data = (const void *)8, .item_size = 8}));
    OK(seeway_instances_remove(context, &ALL(ids)));
    ASSERT(pixels_seen(context) == 0);
}

int main(int count, char **arguments) {
    ASSERT(count == 2 && seeway_abi_version() == SEEWAY_ABI_VERSION && seeway_last_error()[0] == 0);
    contexts();
    const seeway_context context = open_context(arguments[1]);
    layouts(context);
    OK(seeway_context_destroy(context));
    return 0;
}
