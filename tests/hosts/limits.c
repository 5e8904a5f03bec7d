/* The limits on sums: of one batch, and of what a scene, a crowd, an awareness or a world holds.
 * wrong.c has those on single counts and numbers. It must run under a cap of 4 GiB on memory, with a backend
 * and a part as its arguments. */
#include <sys/mman.h>

#include "host.h"

/* Rows of zeros, which take no memory until they are written. */
static seeway_in rows_of(size_t count, size_t size, int protection) {
    void *data = mmap(NULL, count * size, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    ASSERT(data != MAP_FAILED);
    return (seeway_in){.data = data, .count = count, .item_size = size};
}

static seeway_in copies_of(const void *row, size_t size, size_t count) {
    const seeway_in rows = rows_of(count, size, PROT_READ | PROT_WRITE);
    for (size_t i = 0; i < count; ++i) {
        /* Every such row begins with an id. */
        memcpy(memcpy((char *)rows.data + i * size, row, size), &(uint64_t){i + 2}, sizeof(uint64_t));
    }
    return rows;
}

#define COPIES(row, count) copies_of(&(row), sizeof(row), count)

static void release(seeway_in rows) { ASSERT(munmap((void *)rows.data, (size_t)rows.count * rows.item_size) == 0); }

static void refused_at_once(seeway_context context) {
    seeway_ticket ticket = 7;
    /* It looks away from the door, so that the batch that is just within the limit is no work. */
    const seeway_observer wide = {.forward = {0, 0, 1}, .width = SEEWAY_MAX_GRID_SIDE, .height = SEEWAY_MAX_GRID_SIDE};
    seeway_sight_batch batch = batch_of(COPIES(wide, SEEWAY_MAX_GRID_PIXELS / (wide.width * wide.height)));
    OK(perception_cancel(context, submit(context, batch)));
    release(batch.observers);
    batch.observers = COPIES(wide, batch.observers.count + 1);
    FAILS(perception_submit(context, &batch, &ticket), LIMIT, "width x height");
    release(batch.observers);

    /* The first pair is within the limit, and would have to be copied if it could be read. */
    seeway_in image = rows_of(SEEWAY_MAX_DEPTH_PIXELS, 2 * sizeof(float), PROT_NONE), pixel = image;
    const seeway_in mapped = image;
    image.stride = image.item_size;
    image.item_size = pixel.item_size = sizeof(float);
    pixel.count = 1;
    const seeway_depth_pair pairs[2] = {{1, 1, image, image}, {1, 2, pixel, pixel}};
    batch = (seeway_sight_batch){.struct_size = sizeof batch, .depth_pairs = ALL(pairs)};
    FAILS(perception_submit(context, &batch, &ticket), LIMIT, "depth_pairs[1].target.count");
    release(mapped);
    ASSERT(ticket == 7);
}

static void too_many_points(seeway_context context) {
    seeway_ticket ticket = 7;
    seeway_map maps[2] = {{.columns = 4096, .rows = SEEWAY_MAX_MAP_POINTS / 4096}, {.columns = 1, .rows = 1}};
    seeway_sight_batch batch = {.struct_size = sizeof batch, .maps = ONE(maps[0])};
    OK(perception_cancel(context, submit(context, batch)));
    batch.maps = ALL(maps);
    FAILS(perception_submit(context, &batch, &ticket), LIMIT, "maps[1].columns x rows");
    /* The first map's heights would have to be copied if they could be read. */
    maps[0].heights = maps[1].heights = rows_of(SEEWAY_MAX_MAP_POINTS, sizeof(float), PROT_NONE);
    maps[1].heights.count = 1;
    FAILS(perception_submit(context, &batch, &ticket), LIMIT, "maps[1].heights.count");
    release(maps[0].heights);
    ASSERT(ticket == 7);
}

/* Outlines and poses may share their rows, so that a small input asks for much. */
static void shared_rows(seeway_context context, seeway_mesh door) {
    enum { SHARED = 1024 };
    static const float points[SHARED][2], transforms[SHARED][12];
    static seeway_outline outlines[SEEWAY_MAX_OUTLINE_POINTS / SHARED + 1];
    for (size_t i = 0; i < sizeof outlines / sizeof outlines[0]; ++i) outlines[i].point_count = SHARED;
    seeway_outline_source source = {sizeof source, .points = ALL(points), .outlines = ALL(outlines)};
    seeway_mesh mesh = 7;
    FAILS(seeway_mesh_create_outlines(context, &source, &mesh), LIMIT, "outlines[4096].point_count");
    --source.outlines.count;
    outlines[source.outlines.count - 1].radius = 1;
    FAILS(seeway_mesh_create_outlines(context, &source, &mesh), LIMIT, "outlines[4095].point_count");
    ASSERT(mesh == 7);
    outlines[source.outlines.count - 1].radius = 0;
    OK(seeway_mesh_create_outlines(context, &source, &mesh));

    static const uint16_t joints[4][4];
    static const float weights[4][4];
    static seeway_pose poses[SEEWAY_MAX_JOINT_TRANSFORMS / SHARED + 1];
    for (size_t i = 0; i < sizeof poses / sizeof poses[0]; ++i) poses[i] = (seeway_pose){.id = 1, .joint_count = SHARED};
    seeway_mesh_source skinned = door_source();
    skinned.joints = ALL(joints), skinned.weights = ALL(weights);
    place_door(context, skinned);
    FAILS(seeway_instances_pose(context, &ALL(poses), &ALL(transforms)), LIMIT, "joint_count");
    OK(seeway_instances_set(context, &ONE(((seeway_instance){.id = 1, .mesh = door, .body = 1}))));
}

/* It is within every limit, but not within the cap. */
static void a_mesh_too_large_for_memory(seeway_context context) {
    seeway_mesh mesh = 7;
    seeway_mesh_source source = door_source();
    source.indices = rows_of(3 * (size_t)SEEWAY_MAX_TRIANGLES, sizeof(uint16_t), PROT_READ);
    FAILS(seeway_mesh_create(context, &source, &mesh), LIMIT, "the system will not give");
    release(source.indices);
}

/* The ticket stays open, and the next batch is answered. */
static void refused_by_the_poll(seeway_context context, seeway_sight_batch batch, unsigned long long limit) {
    const seeway_ticket ticket = submit(context, batch);
    seeway_sight_results results = {.struct_size = sizeof results};
    char text[32];
    (void)snprintf(text, sizeof text, "%llu", limit);
    OK(perception_wait(context, ticket, UINT32_MAX));
    FAILS(perception_poll(context, ticket, &results), LIMIT, text);
    OK(perception_cancel(context, ticket));
    release(batch.observers);
}

/* It takes a gigabyte and some seconds to find that there are too many sightings. */
static void work_of_a_batch(seeway_context context, seeway_mesh door, int with_sightings) {
    /* The door fills this view. */
    seeway_observer near = {.position = {0, 0, -63}, .forward = {0, 0, -1}, .width = 2048, .height = 2048};
    const size_t pixels = (size_t)near.width * near.height;
    static seeway_light suns[SEEWAY_MAX_LIGHTS];
    for (size_t i = 0; i < SEEWAY_MAX_LIGHTS; ++i) suns[i] = (seeway_light){.kind = SEEWAY_LIGHT_SUN, .direction = {0, 0, -1}, .intensity = 1};
    seeway_sight_batch batch = batch_of(COPIES(near, 1));
    batch.lights = ALL(suns);
    refused_by_the_poll(context, batch, SEEWAY_MAX_SAMPLES);

    const seeway_map vast = {.column_step = {1, 0, 0}, .row_step = {0, 0, 1}, .columns = 4096, .rows = 4096};
    batch = batch_of(COPIES(((seeway_observer){.forward = {0, 0, 1}}), SEEWAY_MAX_SAMPLES / vast.columns / vast.rows + 1));
    batch.maps = ONE(vast);
    refused_by_the_poll(context, batch, SEEWAY_MAX_SAMPLES);

    near.flags = SEEWAY_OBSERVER_EXPLAINED;
    refused_by_the_poll(context, batch_of(COPIES(near, SEEWAY_MAX_EXPLAINED_SAMPLES / pixels + 1)), SEEWAY_MAX_EXPLAINED_SAMPLES);

    enum { BODIES = 128 };
    const seeway_in doors = COPIES(((seeway_instance){.mesh = door}), BODIES);
    uint64_t ids[BODIES];
    for (seeway_instance *row = (seeway_instance *)doors.data, *first = row; row < first + BODIES; ++row) ids[row - first] = row->body = row->id;
    OK(seeway_instances_set(context, &doors));
    near.flags = 0;
    refused_by_the_poll(context, batch_of(COPIES(near, SEEWAY_MAX_SAMPLES / pixels / BODIES + 1)), SEEWAY_MAX_SAMPLES);
    near.width = near.height = 1;
    if (with_sightings) refused_by_the_poll(context, batch_of(COPIES(near, SEEWAY_MAX_SIGHTINGS / BODIES + 1)), SEEWAY_MAX_SIGHTINGS);
    OK(seeway_instances_remove(context, &ALL(ids)));
    release(doors);
}

/* An instance with a zero scale needs no copy of its mesh, and one with a pose does. */
static void copies_of_a_mesh(seeway_context context) {
    enum { TRIANGLES = 1 << 15, FITTING = SEEWAY_MAX_POSED_TRIANGLES / TRIANGLES };
    static const uint16_t indices[3 * TRIANGLES], joints[4][4];
    static const float weights[4][4], pose[1][12];
    seeway_mesh_source source = door_source();
    source.indices = ALL(indices), source.joints = ALL(joints), source.weights = ALL(weights);
    seeway_instance hidden = {.transform = {[11] = 1}};
    OK(seeway_mesh_create(context, &source, &hidden.mesh));
    seeway_in rows = COPIES(hidden, 8 * (size_t)FITTING);
    OK(seeway_instances_set(context, &rows));
    ASSERT(pixels_seen(context) == DOOR_PIXELS);
    release(rows);

    hidden.transform[11] = 0;
    rows = COPIES(hidden, FITTING + 1);
    OK(seeway_instances_set(context, &rows));
    for (uint64_t id = 2; id < 2 + rows.count; ++id) OK(seeway_instance_pose(context, id, &ALL(pose)));
    const seeway_sight_batch batch = batch_of(ONE(eye));
    FAILS(perception_submit(context, &batch, &(seeway_ticket){0}), LIMIT, "posed");
    for (uint64_t id = 2; id < 2 + rows.count; ++id) OK(seeway_instances_remove(context, &ONE(id)));
    release(rows);
}

/* Each of these three holds one thing already, so as many more as its limit are one too many. */
static void a_full_scene(seeway_context context, seeway_mesh door) {
    const seeway_in rows = COPIES(((seeway_instance){.mesh = door}), SEEWAY_MAX_INSTANCES);
    FAILS(seeway_instances_set(context, &rows), LIMIT, "instances in the scene");
    release(rows);
}

static void a_full_crowd(seeway_context context) {
    seeway_crowd crowd = 0;
    const seeway_wall wall = {.id = 1, .to = {1, 0, 0}};
    seeway_out before = {.item_size = 1}, after = before;
    OK(seeway_crowd_create(context, NULL, &crowd));
    OK(seeway_walls_set(crowd, &ONE(wall)));
    FAILS(seeway_crowd_save(crowd, &before), CAPACITY, "bytes");
    const seeway_in rows = COPIES(wall, SEEWAY_MAX_WALLS);
    FAILS(seeway_walls_set(crowd, &rows), LIMIT, "walls");
    FAILS(seeway_crowd_save(crowd, &after), CAPACITY, "bytes");
    ASSERT(after.count == before.count);
    release(rows);

    const float corners[3][3] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    seeway_region region = {.struct_size = sizeof region, .positions = ALL(corners)};
    for (; region.id < SEEWAY_MAX_REGIONS; ++region.id) OK(seeway_region_set(crowd, &region));
    FAILS(seeway_region_set(crowd, &region), LIMIT, "regions");
    region.id = 0;
    OK(seeway_region_set(crowd, &region));

    const seeway_link link = {.id = 1, .to = {1, 0, 0}};
    const seeway_in links = COPIES(link, SEEWAY_MAX_LINKS);
    OK(seeway_links_set(crowd, &ONE(link)));
    FAILS(seeway_links_set(crowd, &links), LIMIT, "links");
    OK(seeway_links_remove(crowd, &ONE(link.id)));
    OK(seeway_links_set(crowd, &links));
    release(links);
}

static void a_full_awareness(seeway_context context) {
    seeway_awareness awareness = 0;
    const seeway_stimulus rustle = {.observer = 1, .body = 1, .level = 0.125f};
    seeway_update update = {.struct_size = sizeof update, .stimuli = ONE(rustle)};
    seeway_update_results results = {.struct_size = sizeof results};
    OK(seeway_awareness_create(context, NULL, &awareness));
    OK(seeway_awareness_update(awareness, &update, &results));
    update.stimuli = COPIES(rustle, SEEWAY_MAX_MEMORIES);
    FAILS(seeway_awareness_update(awareness, &update, &results), LIMIT, "memories");
    seeway_out memories = {0};
    FAILS(seeway_awareness_memories(awareness, &memories), CAPACITY, "memories");
    ASSERT(memories.count == 1);
    release(update.stimuli);
}

static seeway_status look(seeway_world world, seeway_in eyes) {
    return seeway_world_look(world, &(seeway_frame){.struct_size = sizeof(seeway_frame), .eyes = eyes});
}

static uint32_t saved_size(seeway_world world) {
    seeway_out bytes = {.item_size = 1};
    FAILS(seeway_world_save(world, &bytes), CAPACITY, "bytes");
    return bytes.count;
}

static void a_world_full_of_eyes(seeway_world world) {
    const seeway_eye paused = {.id = 1, .forward = {0, 0, -1}, .flags = SEEWAY_EYE_PAUSED};
    OK(look(world, ONE(paused)));
    const uint32_t before = saved_size(world);
    const seeway_in rows = COPIES(paused, SEEWAY_MAX_OBSERVERS);
    FAILS(look(world, rows), LIMIT, "eyes in the world");
    ASSERT(saved_size(world) == before);
    OK(seeway_world_remove_eyes(world, &ONE(paused.id)));
    OK(look(world, rows));
    OK(look(world, rows)); /* Eyes that it has already take no more room. */
    release(rows);
}

static void a_world_full_of_queries(seeway_world world) {
    seeway_query query = {.struct_size = sizeof query, .places = COPIES((seeway_place){0}, SEEWAY_MAX_PLACES)};
    OK(seeway_world_ask(world, &query));
    release(query.places);
    const seeway_place place = {0};
    query.id = 1;
    query.places = ONE(place);
    FAILS(seeway_world_ask(world, &query), LIMIT, "places in open queries");
    OK(seeway_world_cancel(world, 0));

    for (query.id = 0; query.id < SEEWAY_MAX_QUERIES; ++query.id) OK(seeway_world_ask(world, &query));
    FAILS(seeway_world_ask(world, &query), LIMIT, "open queries");
    OK(seeway_world_cancel(world, 0));
    OK(seeway_world_ask(world, &query));
}

static void a_world_full_of_rays(seeway_world world) {
    const seeway_in rays = rows_of(SEEWAY_MAX_RAYS, sizeof(seeway_ray), PROT_READ);
    seeway_query query = {.struct_size = sizeof query, .rays = rays};
    OK(seeway_world_ask(world, &query));
    query.id = query.rays.count = 1;
    FAILS(seeway_world_ask(world, &query), LIMIT, "rays in open queries");
    OK(seeway_world_cancel(world, 0));
    OK(seeway_world_ask(world, &query));
    release(rays);
}

/* A fog that is set again takes no more room. */
static void a_world_full_of_fog(seeway_world world) {
    seeway_fog fog = {.struct_size = sizeof fog, .columns = 256, .rows = SEEWAY_MAX_MAP_POINTS / SEEWAY_MAX_MAPS / 256};
    for (; fog.id < SEEWAY_MAX_MAPS; ++fog.id) OK(seeway_world_set_fog(world, &fog));
    const uint32_t before = saved_size(world);
    FAILS(seeway_world_set_fog(world, &(seeway_fog){.struct_size = sizeof fog, .id = fog.id}), LIMIT, "count of fogs");
    fog.id = 0;
    OK(seeway_world_set_fog(world, &fog));
    ++fog.rows;
    FAILS(seeway_world_set_fog(world, &fog), LIMIT, "with those of the other fogs");
    ASSERT(saved_size(world) == before);
    OK(seeway_world_remove_fogs(world, &ONE((uint64_t){1})));
    OK(seeway_world_set_fog(world, &fog));
}

/* Every ear is in range of every noise. The noises that fit are heard, and one event names the first that does not. */
static void a_world_full_of_noise(seeway_world world) {
    enum { EARS = 128, FITTING = SEEWAY_MAX_HEARINGS / EARS };
    const seeway_frame frame = {
        .struct_size = sizeof frame, .noises = COPIES((seeway_noise){.range = 1}, SEEWAY_MAX_NOISES), .ears = COPIES((seeway_ear){0}, EARS)};
    OK(seeway_world_look(world, &frame));
    release(frame.noises);
    release(frame.ears);
    static seeway_event events[EARS];
    seeway_out out = ROOM(events);
    OK(seeway_world_events(world, &out));
    ASSERT(out.count == 1 && events[0].kind == SEEWAY_EVENT_REFUSED && strstr(events[0].reason, "noises[2048]"));
    OK(seeway_world_wait(world, 60000));
    OK(look(world, (seeway_in){0}));
    for (uint64_t source = 2; source < 2 + FITTING; ++source) {
        OK(seeway_world_events(world, &out));
        ASSERT(out.count == EARS && events[EARS - 1].kind == SEEWAY_EVENT_HEARD && events[EARS - 1].body == source);
    }
    OK(seeway_world_events(world, &out));
    ASSERT(out.count == 0);
}

/* Each bad stimulus gives an event, whose subject is its row. */
static void a_world_full_of_events(seeway_world world) {
    enum { EXCESS = 5 };
    const seeway_in room = rows_of(SEEWAY_MAX_EVENTS + EXCESS, sizeof(seeway_event), PROT_READ | PROT_WRITE);
    const seeway_event *events = room.data;
    for (uint32_t excess = 0; excess <= EXCESS; excess += EXCESS) {
        const seeway_frame frame = {.struct_size = sizeof frame, .stimuli = COPIES((seeway_stimulus){.level = NAN}, SEEWAY_MAX_EVENTS + excess)};
        OK(seeway_world_look(world, &frame));
        release(frame.stimuli);
        OK(look(world, (seeway_in){0}));
        seeway_out out = {.data = (void *)room.data, .capacity = room.count, .item_size = room.item_size};
        OK(seeway_world_events(world, &out));
        ASSERT(out.count == SEEWAY_MAX_EVENTS && events[out.count - 1].subject == SEEWAY_MAX_EVENTS + excess - 1);
        ASSERT(events[0].kind == SEEWAY_EVENT_REFUSED && events[0].source == (excess ? SEEWAY_SOURCE_WORLD : SEEWAY_SOURCE_STIMULUS));
    }
    release(room);
}

/* Each eye is within its own limits. No call fails: the eyes' batch and the query's each give an event. */
static void batches_too_large_for_a_world(seeway_world world) {
    const seeway_eye wide = {.forward = {0, 0, 1}, .width = SEEWAY_MAX_GRID_SIDE, .height = SEEWAY_MAX_GRID_SIDE};
    const seeway_in rows = COPIES(wide, SEEWAY_MAX_GRID_PIXELS / (wide.width * wide.height) + 1);
    OK(seeway_world_ask(world, &(seeway_query){.struct_size = sizeof(seeway_query), .id = 7, .places = ONE((seeway_place){0})}));
    for (int i = 0; i < 4; ++i) OK(look(world, rows));
    release(rows);
    seeway_event events[3];
    seeway_out out = ROOM(events);
    OK(seeway_world_events(world, &out));
    ASSERT(out.count == 2 && events[0].source == SEEWAY_SOURCE_WORLD && events[1].source == SEEWAY_SOURCE_QUERY && events[1].subject == 7);
    for (int i = 0; i < 2; ++i) ASSERT(events[i].kind == SEEWAY_EVENT_REFUSED && strstr(events[i].reason, "width x height"));
}

static void full_worlds(seeway_context context) {
    void (*const fills[])(seeway_world) = {
        a_world_full_of_eyes, a_world_full_of_queries, a_world_full_of_rays, a_world_full_of_fog, a_world_full_of_noise,
        a_world_full_of_events, batches_too_large_for_a_world};
    for (size_t i = 0; i < sizeof fills / sizeof fills[0]; ++i) {
        seeway_world world = 0;
        OK(seeway_world_create(context, NULL, &world));
        fills[i](world);
        OK(seeway_world_destroy(world));
    }
}

int main(int count, char **arguments) {
    ASSERT(count == 3);
    const seeway_context context = open_context(arguments[1]);
    const seeway_mesh door = place_door(context, door_source());
    if (strcmp(arguments[2], "batch") == 0) {
        refused_at_once(context);
        too_many_points(context);
        work_of_a_batch(context, door, 0);
    } else if (strcmp(arguments[2], "sightings") == 0) {
        work_of_a_batch(context, door, 1);
    } else if (strcmp(arguments[2], "scene") == 0) {
        a_mesh_too_large_for_memory(context);
        a_full_scene(context, door);
        shared_rows(context, door);
        copies_of_a_mesh(context);
    } else if (strcmp(arguments[2], "crowd") == 0) {
        a_full_crowd(context);
    } else if (strcmp(arguments[2], "world") == 0) {
        full_worlds(context);
    } else {
        a_full_awareness(context);
    }
    ASSERT(pixels_seen(context) == DOOR_PIXELS);
    OK(seeway_context_destroy(context));
    return 0;
}
