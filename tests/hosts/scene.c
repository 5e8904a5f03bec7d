/* Contexts, meshes and instances: right calls in every layout, and wrong ones that change nothing. */
#include "host.h"

static void contexts(void) {
    seeway_context context = 7;
    struct {
        seeway_options known;
        uint32_t later;
    } options = {.known = {.struct_size = sizeof options, .backend = SEEWAY_BACKEND_CPU}, .later = 1};
    FAILS(seeway_context_create(&options.known, &context), ARGUMENT, "options sets byte 24");
    options.later = 0;
    FAILS(seeway_context_create(&options.known, NULL), ARGUMENT, "context is NULL");
    FAILS(seeway_context_create(&(seeway_options){0}, &context), ARGUMENT, "options.struct_size is 0");
    FAILS(seeway_context_create(&(seeway_options){.struct_size = 24, .reserved = 1}, &context), ARGUMENT, "options.reserved");
    FAILS(seeway_context_create(&(seeway_options){.struct_size = 24, .backend = 9}, &context), ARGUMENT, "options.backend is 9");
    ASSERT(context == 7);
    OK(seeway_context_create(&options.known, &context));

    seeway_info info = {.struct_size = sizeof info - 1};
    FAILS(seeway_context_info(context, &info), ARGUMENT, "info.struct_size");
    FAILS(seeway_context_info(context, NULL), ARGUMENT, "info is NULL");
    info.struct_size = sizeof info;
    OK(seeway_context_info(context, &info));
    ASSERT(info.backend == SEEWAY_BACKEND_CPU && info.adapter[0] && info.vector_path[0]);

    const seeway_mesh mesh = place_door(context, door_source());
    seeway_crowd crowd = 0;
    OK(seeway_crowd_create(context, NULL, &crowd));
    FAILS(seeway_context_destroy(mesh), HANDLE, "another kind");
    FAILS(seeway_context_destroy(0), HANDLE, "context is 0x0");
    FAILS(seeway_context_destroy(context + 1), HANDLE, "never was");
    OK(seeway_context_destroy(context));
    FAILS(seeway_context_destroy(context), HANDLE, "ended");
    FAILS(seeway_crowd_destroy(crowd), HANDLE, "ended");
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
    FAILS(seeway_mesh_destroy(context, mesh), HANDLE, "mesh");
    FAILS(seeway_mesh_deform(context, mesh, &ALL(half)), HANDLE, "mesh");

    const uint16_t joints[4][4] = {{1}, {1}, {1}, {1}};
    const float weights[4][4] = {{1}, {1}, {1}, {1}};
    const float pose[2][12] = {{0}, {0.5f, 0, 0, 0, 0.5f, 0, 0, 0, 1, 0, 0, 0}};
    source = door_source();
    source.joints = ALL(joints);
    source.weights = ALL(weights);
    place_door(context, source);
    OK(seeway_instance_pose(context, 1, &ALL(pose)));
    FAILS(seeway_instance_pose(context, 1, NULL), ARGUMENT, "joint_transforms is NULL");
    ASSERT(pixels_seen(context) == DOOR_PIXELS / 4);

    const uint64_t ids[2] = {99, 1};
    OK(seeway_instances_remove(context, &ALL(ids)));
    ASSERT(pixels_seen(context) == 0);
}

static void wrong_meshes(seeway_context context) {
    seeway_mesh mesh = 7;
    const seeway_mesh_source good = door_source();
    seeway_mesh_source s = good;
    FAILS(seeway_mesh_create(context, NULL, &mesh), ARGUMENT, "source is NULL");
    FAILS(seeway_mesh_create(context, &s, NULL), ARGUMENT, "mesh is NULL");
    FAILS(seeway_mesh_create_capsule(context, 1, 2, NULL), ARGUMENT, "mesh is NULL");
    FAILS(seeway_mesh_create_capsule(context, NAN, 2, &mesh), ARGUMENT, "radius is NaN");
#define WITH(change, kind, text) (s = good, change, FAILS(seeway_mesh_create(context, &s, &mesh), kind, text))
    WITH(s.positions.data = NULL, ARGUMENT, "source.positions.data is NULL");
    WITH(s.positions.item_size = 0, ARGUMENT, "source.positions.item_size is 0");
    WITH(s.positions.item_size = 16, ARGUMENT, "stride");
    WITH(s.positions.stride = 8, ARGUMENT, "source.positions.stride is 8");
    WITH(s.positions.reserved = 1, ARGUMENT, "source.positions.reserved");
    WITH(s.positions.count = UINT32_MAX, LIMIT, "source.positions.count");
    WITH(s.positions.count = 3, ARGUMENT, "indices[5] is 3");
    WITH(s.indices.item_size = 1, ARGUMENT, "2 or 4");
    WITH(s.indices.count = UINT32_MAX, LIMIT, "source.indices.count");
    ASSERT(mesh == 7);
}

static void wrong_instances(seeway_context context, const char *backend) {
    const seeway_context other = open_context(backend);
    const seeway_mesh foreign = place_door(other, door_source());
    const seeway_instance good = {.id = 1, .mesh = place_door(context, door_source())};
    struct {
        seeway_instance known;
        uint64_t later;
    } rows[2] = {{.known = good}}; /* The first row would turn the door into scenery. */
#define SECOND(change, kind, text) (rows[1] = rows[0], rows[1].change, FAILS(seeway_instances_set(context, &ALL(rows)), kind, text))
    SECOND(known.mesh = 0, HANDLE, "instances[1].mesh");
    SECOND(known.mesh = foreign, HANDLE, "another context");
    SECOND(known.transform[3] = INFINITY, ARGUMENT, "instances[1].transform");
    SECOND(known.transparency = 2, ARGUMENT, "instances[1].transparency is 2");
    SECOND(known.reserved = 1, ARGUMENT, "instances[1].reserved");
    SECOND(later = 1, ARGUMENT, "instances[1] sets byte 96");
    FAILS(seeway_instances_set(context, &(seeway_in){.data = rows, .count = 1, .item_size = 80}), ARGUMENT, "instances.item_size is 80");
    FAILS(seeway_instances_set(context, NULL), ARGUMENT, "instances is NULL");
    FAILS(seeway_instances_remove(context, NULL), ARGUMENT, "ids is NULL");
    FAILS(seeway_mesh_destroy(context, foreign), HANDLE, "another context");
    ASSERT(pixels_seen(context) == DOOR_PIXELS);

    rows[1] = rows[0];
    OK(seeway_instances_set(context, &ALL(rows)));
    ASSERT(pixels_seen(context) == 0);
    OK(seeway_context_destroy(other));
}

int main(int count, char **arguments) {
    ASSERT(count == 2 && seeway_abi_version() == SEEWAY_ABI_VERSION && seeway_last_error()[0] == 0);
    contexts();
    const seeway_context context = open_context(arguments[1]);
    layouts(context);
    wrong_meshes(context);
    wrong_instances(context, arguments[1]);
    OK(seeway_context_destroy(context));
    return 0;
}
