/* Runs so many GPU batches and contexts, and worlds in both, in ten rounds, each context on a thread of its own.
 * After each round it prints the resident KiB, the KiB from malloc, the threads and the open files. */
#include <malloc.h>

#include "process.h"
#include "shapes.h"

enum { ROUNDS = 10, IN_FLIGHT = 4 };

static const seeway_ray at_the_door = {.to = {0, 0, -128}};
#define BEHIND_THE_DOOR .origin = {0, 0, -128}, .column_step = {1, 0, 0}, .row_step = {0, 0, -1}, .columns = 8, .rows = 8

/* A region and a link come with a new id, and those of two frames ago go. */
static void stream_ground(seeway_crowd crowd, uint64_t id) {
    const float corners[3][3] = {{-9, 0, -9}, {-9, 0, 9}, {30, 0, 0}};
    const seeway_link link = {.id = id, .to = {5, 0, 0}};
    const uint64_t old = id - 2;
    OK(seeway_regions_remove(crowd, &ONE(old)));
    OK(seeway_links_remove(crowd, &ONE(old)));
    OK(seeway_region_set(crowd, &(seeway_region){sizeof(seeway_region), .id = id, .positions = ALL(corners)}));
    OK(seeway_links_set(crowd, &ONE(link)));
    seeway_path path = {.struct_size = sizeof path};
    OK(seeway_path_find(crowd, &(seeway_trip){sizeof(seeway_trip), .to = {9, 0, 0}}, &path));
    ASSERT(path.length > 8);
}

/* An eye, an ear, a cone, a fog, a body, an agent and a query come, each with a new id, and those of two frames ago go.
 * Returns a bit for each kind of event. */
static uint32_t play_frame(seeway_world world, uint64_t id) {
    const seeway_eye guard = {.id = id, .forward = {0, 0, -1}, .width = 16, .height = 16};
    const seeway_stimulus rustle = {.observer = id, .body = id, .level = 1};
    const seeway_noise noise = {.source = id, .body = id, .position = {0, 0, 1}, .range = 9};
    const seeway_ear ear = {.id = id, .eye = id};
    const seeway_cone cones[2] = {{.id = id - 1, .eye = id - 1}, {.id = id, .eye = id}};
    const seeway_place place = {.position = {0, 0, -10}};
    const uint64_t old = id - 2;
    OK(seeway_world_remove_eyes(world, &ONE(old)));
    OK(seeway_world_forget_bodies(world, &ONE(old)));
    OK(seeway_world_cancel(world, old));
    if (id % 8 == 1) OK(seeway_world_ask(world, &(seeway_query){sizeof(seeway_query), .id = id, .places = ONE(place)}));
    if (id % 8 == 5) OK(seeway_world_ask(world, &(seeway_query){sizeof(seeway_query), .id = id, .rays = ONE(at_the_door)}));
    OK(seeway_world_remove_fogs(world, &ONE(old)));
    OK(seeway_world_set_fog(world, &(seeway_fog){sizeof(seeway_fog), .id = id, BEHIND_THE_DOOR}));
    OK(seeway_world_look(world, &(seeway_frame){
        sizeof(seeway_frame), 0.1f, .eyes = ONE(guard), .stimuli = ONE(rustle), .noises = ONE(noise), .ears = ONE(ear), .cones = ALL(cones)}));

    const seeway_agent agent = {.id = id, .radius = 0.5f, .max_speed = 2, .flags = id % 2 ? SEEWAY_AGENT_SEEKS : SEEWAY_AGENT_NAVIGATES, .goal = {9}};
    seeway_motion motions[1];
    OK(seeway_world_step(world, &(seeway_step){sizeof(seeway_step), 0.1f, ONE(agent)}, &(seeway_step_results){sizeof(seeway_step_results), .motions = ROOM(motions)}));

    seeway_event events[32];
    seeway_out out = ROOM(events);
    OK(seeway_world_events(world, &out));
    uint32_t kinds = 0;
    for (uint32_t i = 0; i < out.count; ++i) {
        ASSERT(events[i].kind != SEEWAY_EVENT_REFUSED && (events[i].kind != SEEWAY_EVENT_SEEN || !(kinds >> SEEWAY_EVENT_SEEN & 1)));
        kinds |= 1u << events[i].kind;
    }
    return kinds;
}

static void *brief_context(void *unused) {
    const seeway_context context = open_context("1");
    stretch_door(context, create_fine_door(context, 20), 1);
    seeway_crowd crowd = 0;
    OK(seeway_crowd_create(context, NULL, &crowd));
    OK(step_walkers(crowd));
    ASSERT(pixels_seen(context) == DOOR_PIXELS);
    submit(context, batch_of(ONE(eye)));
    seeway_world world = 0;
    OK(seeway_world_create(context, &(seeway_world_options){sizeof(seeway_world_options), .crowd = crowd}, &world));
    stream_ground(crowd, 1);
    play_frame(world, 1);
    close_context(context, "1");
    return unused;
}

/* A 2D wall comes and goes, and hides a ray's end and a map meanwhile. */
static void cast_at_a_new_wall(seeway_context context, uint64_t id) {
    const float points[2][2] = {{-9, -32}, {9, -32}};
    const seeway_outline line = {.point_count = 2, .radius = 0.5f};
    seeway_instance wall = {.id = id};
    OK(seeway_mesh_create_outlines(context, &(seeway_outline_source){sizeof(seeway_outline_source), .points = ALL(points), .outlines = ONE(line)}, &wall.mesh));
    OK(seeway_instances_set(context, &ONE(wall)));
    const seeway_observer scout = {.forward = {0, 0, -1}, .width = 1, .height = 1};
    const seeway_map map = {BEHIND_THE_DOOR};
    const seeway_ticket ticket = submit(context, (seeway_sight_batch){sizeof(seeway_sight_batch), .observers = ONE(scout), .rays = ONE(at_the_door), .maps = ONE(map)});
    OK(seeway_instances_remove(context, &ONE(id)));
    OK(seeway_mesh_destroy(context, wall.mesh));
    seeway_sighting sightings[1];
    seeway_hit hits[1];
    uint8_t cells[64];
    seeway_sight_results results = {.struct_size = sizeof results, .sightings = ROOM(sightings), .hits = ROOM(hits), .cells = ROOM(cells)};
    OK(perception_wait(context, ticket, 60000));
    OK(perception_poll(context, ticket, &results));
    ASSERT(hits[0].instance == id && results.cells.count == 64 && cells[63] == 0);
}

static void run_batches(seeway_context context, seeway_mesh door, long count) {
    const seeway_observer coarse = {.forward = {0, 0, -1}, .width = 32, .height = 32};
    const uint32_t pixels[IN_FLIGHT] = {10 * 10, 20 * 10, 30 * 10, 32 * 10};
    for (long done = 0; done < count; done += IN_FLIGHT) {
        seeway_ticket tickets[IN_FLIGHT];
        for (int i = 0; i < IN_FLIGHT; ++i) {
            stretch_door(context, door, 2 * (i + 1));
            tickets[i] = submit(context, batch_of(ONE(coarse)));
        }
        for (int i = 0; i < IN_FLIGHT; ++i) ASSERT(collect(context, tickets[i]).visible_samples == pixels[i]);
        static uint64_t wall = 10;
        if (++wall % 4 == 0) cast_at_a_new_wall(context, wall);
    }
}

/* Each eye sees the door in its second frame, and each ear then hears.
 * The world's saved size shows what it keeps of those that have gone. */
static void run_frames(seeway_world world, seeway_crowd crowd, long count) {
    static uint64_t id = 10;
    static uint32_t first_size;
    const uint32_t usual = 1u << SEEWAY_EVENT_SEEN | 1u << SEEWAY_EVENT_HEARD | 1u << SEEWAY_EVENT_REDRAWN;
    for (long i = 0; i < count; ++i) {
        stream_ground(crowd, ++id);
        ASSERT((play_frame(world, id) & usual) == usual || id == 11);
    }
    seeway_out bytes = {.item_size = 1};
    FAILS(seeway_world_save(world, &bytes), CAPACITY, "bytes");
    if (first_size == 0) first_size = bytes.count;
    ASSERT(bytes.count == first_size);
}

int main(int count, char **arguments) {
    ASSERT(count == 3);
    const long batches = strtol(arguments[1], NULL, 10), contexts = strtol(arguments[2], NULL, 10);
    const seeway_context context = open_context("1");
    const seeway_mesh door = place_door(context, door_source());
    seeway_world world = 0;
    seeway_crowd crowd = 0;
    OK(seeway_crowd_create(context, NULL, &crowd));
    OK(seeway_world_create(context, &(seeway_world_options){sizeof(seeway_world_options), .latency = 1, .crowd = crowd}, &world));
    for (int round = 0; round < ROUNDS; ++round) {
        for (long i = 0; i < contexts / ROUNDS; ++i) pthread_join(start_thread(brief_context, NULL), NULL);
        run_batches(context, door, batches / ROUNDS);
        run_frames(world, crowd, batches / ROUNDS / IN_FLIGHT);
        const struct mallinfo2 heap = mallinfo2();
        printf("%ld %zu %ld %ld\n", resident_kib(), (heap.uordblks + heap.hblkhd) / 1024, entries_in("/proc/self/task"), entries_in("/proc/self/fd"));
    }
    close_context(context, "1");
    return 0;
}
