/* A call that leaves work must start it, since a game makes no other call until its next frame. */
#include "process.h"

static seeway_context context;
static seeway_world world;
static seeway_ticket ticket;

static void submit_batch(void) { ticket = submit(context, batch_of(ONE(eye))); }

static void look_with_an_eye(void) {
    const seeway_eye guard = {.id = 1, .forward = {0, 0, -1}};
    OK(seeway_world_look(world, &(seeway_frame){.struct_size = sizeof(seeway_frame), .eyes = ONE(guard)}));
}

static void look_for_a_query(void) {
    const seeway_place place = {.position = {0, 0, -10}};
    OK(seeway_world_ask(world, &(seeway_query){.struct_size = sizeof(seeway_query), .places = ONE(place)}));
    OK(seeway_world_look(world, &(seeway_frame){.struct_size = sizeof(seeway_frame)}));
}

static bool batch_is_done(void) {
    const seeway_status status = perception_wait(context, ticket, 0);
    OK(perception_cancel(context, ticket));
    return status == SEEWAY_OK;
}

static bool has_event(uint32_t kind) {
    seeway_event events[1];
    seeway_out out = ROOM(events);
    OK(seeway_world_look(world, &(seeway_frame){.struct_size = sizeof(seeway_frame)}));
    OK(seeway_world_events(world, &out));
    return out.count == 1 && events[0].kind == kind;
}

static bool door_is_seen(void) { return has_event(SEEWAY_EVENT_SEEN); }

static bool query_is_answered(void) { return has_event(SEEWAY_EVENT_ANSWERED); }

/* A slow machine gets longer tries. Each starts from nothing, so that no earlier call can have started its work. */
static bool ends_by_itself(const char *backend, void (*start)(void), bool (*has_ended)(void)) {
    bool ended = false;
    for (unsigned milliseconds = 100; !ended && milliseconds < 10000; milliseconds *= 4) {
        context = open_context(backend);
        place_door(context, door_source());
        ASSERT(pixels_seen(context) == DOOR_PIXELS);
        OK(seeway_world_create(context, NULL, &world));
        usleep(20000); /* The context's runner falls asleep. */
        start();
        usleep(1000 * milliseconds);
        ended = has_ended();
        close_context(context, backend);
    }
    return ended;
}

int main(int count, char **arguments) {
    ASSERT(count == 2);
    ASSERT(ends_by_itself(arguments[1], submit_batch, batch_is_done));
    ASSERT(ends_by_itself(arguments[1], look_with_an_eye, door_is_seen));
    ASSERT(ends_by_itself(arguments[1], look_for_a_query, query_is_answered));
    return 0;
}
