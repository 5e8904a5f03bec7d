/* With little memory left, each kind of call grows until it is refused. The host must live, and go on working.
 * The arguments are a backend, the kind, the megabytes that are left, and whether the "system" or the "budget" has no more.
 * With none, it lists the kinds. */
#include "process.h"
#include "shapes.h"

enum { MOST = 2000000, MOST_EYES = 60000 };

static seeway_context context;
static seeway_crowd crowd;
static seeway_world world;
static seeway_awareness awareness;
static seeway_mesh door;
static void *input, *output; /* The host's own room, which it takes before memory is short. */

/* Gives count zeroed rows of a type, with room for as many results. */
#define ROWS(type, name, count) type *name = memset(input, 0, (count) * sizeof(type))
#define IN(rows, number) ((seeway_in){.data = (rows), .count = (number), .item_size = sizeof *(rows)})
#define OUT(type, number) ((seeway_out){.data = output, .capacity = (number), .item_size = sizeof(type)})

static float column(uint32_t i) { return (float)(i % 1024); }
static float row(uint32_t i) { return (float)(i >> 10); }
static uint32_t at_most(uint32_t count, uint32_t limit) { return count < limit ? count : limit; }

static seeway_status answer(seeway_sight_batch batch) {
    seeway_ticket ticket = 0;
    seeway_sight_results results = {.struct_size = sizeof results, .sightings = OUT(seeway_sighting, MOST)};
    batch.struct_size = sizeof batch;
    seeway_status status = perception_submit(context, &batch, &ticket);
    if (status != SEEWAY_OK) return status;
    OK(perception_wait(context, ticket, 600000));
    status = perception_poll(context, ticket, &results);
    if (status != SEEWAY_OK) OK(perception_cancel(context, ticket));
    return status;
}

static seeway_status set_doors(uint32_t count, seeway_mesh mesh) {
    ROWS(seeway_instance, doors, count);
    for (uint32_t i = 0; i < count; ++i) {
        doors[i] = (seeway_instance){.id = 2 + i, .body = 2 + i, .mesh = mesh, .transform = {0.01f, 0, 0, 0, 0.01f, 0, 0, 0, 0.01f, column(i), row(i), 5000}};
    }
    return seeway_instances_set(context, &IN(doors, count));
}

static seeway_status instances(uint32_t count) {
    const seeway_status status = set_doors(count, door);
    return status == SEEWAY_OK ? answer(batch_of(ONE(eye))) : status;
}

static seeway_status pairs(uint32_t count) {
    const seeway_status status = set_doors(2000, door);
    ROWS(seeway_observer, eyes, count / 2000);
    for (uint32_t i = 0; i < count / 2000; ++i) eyes[i] = (seeway_observer){.forward = {0, 0, 1}, .rays_per_target = 8};
    return status == SEEWAY_OK ? answer(batch_of(IN(eyes, count / 2000))) : status;
}

static seeway_status figures(uint32_t count) {
    const seeway_observer adaptive = {.forward = {0, 0, 1}, .rays_per_target = 128, .flags = SEEWAY_OBSERVER_ADAPTIVE};
    seeway_mesh person = 0;
    seeway_status status = seeway_mesh_create_capsule(context, 30, 180, &person);
    if (status == SEEWAY_OK) status = set_doors(count / 8, person);
    return status == SEEWAY_OK ? answer(batch_of(ONE(adaptive))) : status;
}

/* So many triangles that touch no other, which is the dearest for navmeshes. */
static seeway_in scattered(uint32_t count) {
    float(*corners)[3] = input;
    for (uint32_t i = 0; i < 3 * count; ++i) memcpy(corners[i], (float[3]){2 * column(i / 3) + (float)(i % 3 == 1), 0, 2 * row(i / 3) + (float)(i % 3 == 2)}, sizeof *corners);
    return IN(corners, 3 * count);
}

static seeway_status meshes(uint32_t count) {
    const seeway_mesh_source source = {.struct_size = sizeof source, .positions = scattered(count)};
    seeway_mesh mesh = 0;
    return seeway_mesh_create(context, &source, &mesh);
}

static seeway_status outlines(uint32_t count) {
    static const float origin[2] = {0};
    ROWS(seeway_outline, circles, count / 64);
    for (uint32_t i = 0; i < count / 64; ++i) circles[i] = (seeway_outline){.point_count = 1, .radius = (float)i + 1};
    const seeway_outline_source source = {.struct_size = sizeof source, .points = ONE(origin), .outlines = IN(circles, count / 64)};
    seeway_mesh mesh = 0;
    return seeway_mesh_create_outlines(context, &source, &mesh);
}

static seeway_status rays(uint32_t count) {
    ROWS(seeway_ray, asked, 2 * (size_t)count);
    return answer((seeway_sight_batch){.rays = IN(asked, 2 * count)});
}

static seeway_status places(uint32_t count) {
    const seeway_light sun = {.kind = SEEWAY_LIGHT_SUN, .direction = {0, -1, 0}, .intensity = 1};
    ROWS(seeway_place, spots, count / 4);
    return answer((seeway_sight_batch){.places = IN(spots, count / 4), .lights = ONE(sun)});
}

static seeway_status walk(uint32_t count, uint32_t flags) {
    ROWS(seeway_agent, agents, count);
    for (uint32_t i = 0; i < count; ++i) {
        agents[i] = (seeway_agent){.id = i, .position = {column(i), 0, row(i)}, .radius = 0.3f, .max_speed = 1, .flags = flags};
    }
    const seeway_step step = {.struct_size = sizeof step, .dt = 0.1f, .agents = IN(agents, count)};
    seeway_step_results results = {.struct_size = sizeof results, .motions = OUT(seeway_motion, count)};
    return seeway_world_step(world, &step, &results);
}

static seeway_status agents(uint32_t count) { return walk(count, 0); }
static seeway_status navigators(uint32_t count) { return walk(count, SEEWAY_AGENT_NAVIGATES); }

static seeway_status set_walls(uint32_t count, float length) {
    ROWS(seeway_wall, walls, count);
    for (uint32_t i = 0; i < count; ++i) walls[i] = (seeway_wall){.id = i, .from = {column(i), 0, row(i)}, .to = {column(i) + length, 0, row(i) + length}};
    const seeway_status status = seeway_walls_set(crowd, &IN(walls, count));
    return status == SEEWAY_OK ? agents(1) : status;
}

static seeway_status walls(uint32_t count) { return set_walls(count, 0.5f); }
static seeway_status long_walls(uint32_t count) { return set_walls(count / 64, 600); }

static seeway_status regions(uint32_t count) {
    const seeway_region region = {.struct_size = sizeof region, .id = count, .positions = scattered(count / 4)};
    const seeway_status status = seeway_region_set(crowd, &region);
    return status == SEEWAY_OK ? navigators(1) : status;
}

static seeway_status navmesh(uint32_t count) {
    const seeway_navmesh mesh = {.struct_size = sizeof mesh, .positions = scattered(count / 4)};
    return seeway_navmesh_walls(context, &mesh, &OUT(seeway_wall, MOST));
}

static seeway_status saves(uint32_t count) {
    seeway_out bytes = OUT(uint8_t, 72 * MOST);
    seeway_crowd other = 0;
    OK(seeway_crowd_create(context, NULL, &other));
    seeway_status status = regions(count / 2);
    if (status == SEEWAY_OK) status = seeway_crowd_save(crowd, &bytes);
    return status == SEEWAY_OK ? seeway_crowd_load(other, &IN(output, bytes.count)) : status;
}

static seeway_status memories(uint32_t count) {
    ROWS(seeway_stimulus, stimuli, count / 2);
    for (uint32_t i = 0; i < count / 2; ++i) stimuli[i] = (seeway_stimulus){.observer = i, .body = count, .level = 2};
    const seeway_update update = {.struct_size = sizeof update, .stimuli = IN(stimuli, count / 2)};
    seeway_update_results results = {.struct_size = sizeof results, .events = OUT(seeway_memory, MOST)};
    return seeway_awareness_update(awareness, &update, &results);
}

/* A world tells of a batch that is refused by an event. */
static seeway_status look(seeway_frame frame) {
    frame.struct_size = sizeof frame, frame.dt = 0.2f;
    for (int turn = 0; turn < 3; ++turn, frame.noises.count = 0) {
        const seeway_status status = seeway_world_look(world, &frame);
        if (status != SEEWAY_OK) return status;
        OK(seeway_world_wait(world, 600000));
        for (seeway_out events = OUT(seeway_event, 100000); seeway_world_events(world, &events) == SEEWAY_OK && events.count > 0;) {
            for (const seeway_event *e = events.data; e < (seeway_event *)events.data + events.count; ++e)
                if (e->kind == SEEWAY_EVENT_REFUSED) return ASSERT(strstr(e->reason, "memory") != NULL), SEEWAY_BUSY;
        }
    }
    return SEEWAY_OK;
}

static seeway_status eyes(uint32_t count) {
    const seeway_status status = set_doors(10, door);
    ROWS(seeway_eye, all, at_most(count / 16, MOST_EYES));
    for (uint32_t i = 0; i < at_most(count / 16, MOST_EYES); ++i) all[i] = (seeway_eye){.id = i, .forward = {0, 0, 1}, .rays_per_target = 8, .flags = SEEWAY_EYE_EXACT};
    return status == SEEWAY_OK ? look((seeway_frame){.eyes = IN(all, at_most(count / 16, MOST_EYES))}) : status;
}

static seeway_status noises(uint32_t count) {
    const seeway_noise noise[4] = {{.range = 9}, {.range = 9}, {.range = 9}, {.range = 9}};
    ROWS(seeway_ear, ears, at_most(count / 8, MOST_EYES));
    return look((seeway_frame){.noises = ALL(noise), .ears = IN(ears, at_most(count / 8, MOST_EYES))});
}

static seeway_status fogs(uint32_t count) {
    ROWS(float, heights, 8 * (size_t)count);
    const seeway_fog fog = {.struct_size = sizeof fog, .column_step = {1}, .row_step = {0, 0, 1}, .columns = count / 8, .rows = 64, .heights = IN(heights, count / 8 * 64)};
    heights[0] = 1;
    const seeway_status status = seeway_world_set_fog(world, &fog);
    return status == SEEWAY_OK ? look((seeway_frame){0}) : status;
}

static void leave_only(long megabytes) {
    char line[128];
    long used_kib = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status))
        if (strncmp(line, "VmData:", 7) == 0) used_kib = strtol(line + 7, NULL, 10);
    ASSERT(used_kib > 0 && fclose(status) == 0);
    const struct rlimit limit = {.rlim_cur = (rlim_t)(used_kib + 1024 * megabytes) * 1024, .rlim_max = RLIM_INFINITY};
    ASSERT(setrlimit(RLIMIT_DATA, &limit) == 0);
}

#define KIND(name) {#name, name}
static const struct {
    const char *name;
    seeway_status (*grow)(uint32_t count);
} kinds[] = {
    KIND(instances), KIND(pairs), KIND(figures),    KIND(meshes),  KIND(outlines), KIND(rays),  KIND(places),   KIND(agents), KIND(navigators),
    KIND(walls),     KIND(fogs),  KIND(long_walls), KIND(regions), KIND(navmesh),  KIND(saves), KIND(memories), KIND(eyes),   KIND(noises),
};

int main(int count, char **arguments) {
    for (size_t i = 0; count == 1 && i < sizeof kinds / sizeof *kinds; ++i) puts(kinds[i].name);
    if (count < 5) return 0;
    size_t kind = 0;
    while (strcmp(kinds[kind].name, arguments[2]) != 0) ++kind;
    input = malloc(MOST * sizeof(seeway_agent)), output = malloc(MOST * sizeof(seeway_sighting));
    ASSERT(input && output);
    context = open_context(arguments[1]);
    door = place_door(context, door_source());
    OK(seeway_crowd_create(context, NULL, &crowd));
    OK(seeway_awareness_create(context, NULL, &awareness));
    OK(seeway_world_create(context, &(seeway_world_options){.struct_size = sizeof(seeway_world_options), .crowd = crowd}, &world));
    ASSERT(pixels_seen(context) == DOOR_PIXELS);

    const long megabytes = strtol(arguments[3], NULL, 10), resident = resident_kib();
    const bool by_budget = strcmp(arguments[4], "budget") == 0;
    if (by_budget) OK(seeway_context_set_budget(context, (uint64_t)megabytes << 20));
    else leave_only(megabytes);
    seeway_status status = SEEWAY_OK;
    uint32_t size = 4096;
    for (; status == SEEWAY_OK && size <= MOST; size += size / 2) status = kinds[kind].grow(size);
    /* The first sizes fit, so it is not just refusing everything. */
    ASSERT(size > 10000 && (status == SEEWAY_OK || status == SEEWAY_BUSY || (status == SEEWAY_ERROR_LIMIT && strstr(seeway_last_error(), "memory"))));
    /* Go may leave as much garbage as it keeps. */
    ASSERT(!by_budget || (status != SEEWAY_OK && info_of(context).memory <= (uint64_t)megabytes << 20 && resident_kib() - resident < 1024 * (3 * megabytes + 32)));

    seeway_context other = open_context("2");
    place_door(other, door_source());
    ASSERT(pixels_seen(other) == DOOR_PIXELS);
    OK(seeway_context_destroy(context));
    free(input), free(output);
    return 0;
}
