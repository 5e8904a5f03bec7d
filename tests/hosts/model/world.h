/* A world has a latency of one look, and no time passes. So an eye sees the bodies that had pixels one
 * look ago, and awareness gives no events. It is built on the scene and the lanes of the other models. */
#ifndef MODEL_WORLD_H
#define MODEL_WORLD_H

#include "crowd.h"
#include "senses.h"
#include "sight.h"

enum { GRID_SIDE = 128 };

/* Sets crowd to what the options name, and status to what is wrong with them. */
static seeway_world_options world_options(struct thing **crowd, seeway_status *status) {
    *crowd = pick(CROWD, NULL);
    const seeway_world_options options = {sizeof options, one_in(8) ? SEEWAY_MAX_LATENCY + 1 : 1, .crowd = one_in(3) ? 0 : (*crowd)->handle};
    if (options.crowd == 0) *crowd = NULL;
    *status = or_else(*status, *crowd && status_of(*crowd, CROWD, NULL) != SEEWAY_OK, SEEWAY_ERROR_HANDLE);
    *status = or_else(*status, options.latency > 1, SEEWAY_ERROR_LIMIT);
    return options;
}

static void create_world(void) {
    struct thing *context = pick(CONTEXT, NULL), *crowd = NULL;
    seeway_status status = status_of(context, CONTEXT, NULL);
    const seeway_world_options options = world_options(&crowd, &status);
    uint64_t handle = 0;
    if (live_count(WORLD) > 1) return;
    if (AGREE(seeway_world_create(context->handle, &options, &handle), status)) make(WORLD, handle, context)->world.crowd = crowd;
}

static void destroy_world(void) {
    struct thing *world = pick(WORLD, NULL);
    if (AGREE(seeway_world_destroy(world->handle), status_of(world, WORLD, NULL))) world->live = false;
}

static void configure_world(void) {
    struct thing *world = pick(WORLD, NULL), *crowd = NULL;
    seeway_status status = status_of(world, WORLD, NULL);
    const seeway_world_options options = world_options(&crowd, &status);
    if (AGREE(seeway_world_configure(world->handle, &options), status)) world->world.crowd = crowd;
}

static void configure_world_awareness(void) {
    const struct thing *world = pick(WORLD, NULL);
    const seeway_awareness_options options = {sizeof options, .notice_time = one_in(8) ? -1 : (float)below(4)};
    const seeway_status status = or_else(status_of(world, WORLD, NULL), options.notice_time < 0, SEEWAY_ERROR_ARGUMENT);
    AGREE(seeway_world_configure_awareness(world->handle, &options), status);
}

/* ---- Eyes ---- */

static void see(struct world *w, uint64_t id, uint64_t body, uint32_t pixels) {
    uint32_t *seen = &w->eyes[id].seen[body];
    if ((*seen > 0) != (pixels > 0)) ++w->events[pixels ? SEEWAY_EVENT_SEEN : SEEWAY_EVENT_LOST][id][body];
    *seen = pixels;
}

static void blind(struct world *w, uint64_t id) {
    for (int body = 0; body < IDS; ++body) see(w, id, body, 0);
    w->eyes[id].asked = false;
}

static void set_eye(struct world *w, const seeway_eye *row) {
    struct watcher *watcher = &w->eyes[row->id];
    const bool refused = row->forward[2] == 0;
    if (refused && !watcher->refused) ++w->events[SEEWAY_EVENT_REFUSED][row->id][0];
    if (refused || row->flags & SEEWAY_EYE_CLOSED) blind(w, row->id);
    watcher->present = true;
    watcher->refused = refused;
    watcher->flags = row->flags;
}

static void take_turns(struct world *w, const struct thing *context) {
    for (int id = 0; id < IDS; ++id) {
        for (int body = 0; w->eyes[id].asked && body < IDS; ++body) see(w, id, body, w->pixels[body]);
    }
    w->looking = false;
    const bool busy = is_busy(context);
    for (struct watcher *e = w->eyes; e < w->eyes + IDS; ++e) {
        e->asked = !busy && looks(e);
        w->looking |= e->asked;
    }
    count_pixels(context, w->pixels);
}

/* Returns IDS if none waits. */
static int oldest_query(const struct world *w) {
    int oldest = IDS;
    for (int id = 0; id < IDS; ++id) {
        if (w->queries[id].progress == ASKED && (oldest == IDS || w->queries[id].asked_at < w->queries[oldest].asked_at)) oldest = id;
    }
    return oldest;
}

static void serve_queries(struct world *w, const struct thing *context) {
    for (int id = 0; id < IDS; ++id) {
        if (w->queries[id].progress != STARTED) continue;
        w->queries[id].progress = ANSWERED;
        ++w->events[SEEWAY_EVENT_ANSWERED][id][0];
    }
    for (int id = oldest_query(w); id < IDS && !is_busy(context); id = oldest_query(w)) {
        w->queries[id].progress = STARTED;
        w->queries[id].blocked = filling_of(context, id) != EMPTY;
    }
}

static void look(void) {
    struct thing *world = pick(WORLD, NULL);
    seeway_eye row = {.id = below(IDS), .forward = {0, 0, one_in(8) ? 0 : -1}, .width = GRID_SIDE, .height = GRID_SIDE, .flags = SEEWAY_EYE_EXACT};
    if (one_in(8)) row.flags |= SEEWAY_EYE_CLOSED;
    if (one_in(8)) row.flags |= SEEWAY_EYE_PAUSED;
    seeway_frame frame = {sizeof frame, .dt = one_in(16) ? -1 : 0, .eyes = ONE(row)};
    frame.eyes.count = below(2);
    if (one_in(4)) add_noise(&frame);
    add_cones(&frame, world);
    if (!AGREE(seeway_world_look(world->handle, &frame), or_else(status_of(world, WORLD, NULL), frame.dt < 0, SEEWAY_ERROR_ARGUMENT))) return;
    struct world *w = &world->world;
    if (frame.eyes.count > 0) set_eye(w, &row);
    hear(w, &frame);
    take_turns(w, world->owner);
    w->listening = has_round(w) && !is_busy(world->owner);
    set_cones(w, &frame.cones);
    draw(w, world->owner);
    serve_queries(w, world->owner);
}

static void wait_for_world(void) {
    const struct thing *world = pick(WORLD, NULL);
    AGREE(seeway_world_wait(world->handle, 60000), status_of(world, WORLD, NULL));
}

static void remove_eye(void) {
    struct thing *world = pick(WORLD, NULL);
    const uint64_t ids[2] = {below(IDS), IDS};
    if (!AGREE(seeway_world_remove_eyes(world->handle, &ALL(ids)), status_of(world, WORLD, NULL))) return;
    blind(&world->world, ids[0]);
    world->world.eyes[ids[0]] = (struct watcher){0};
}

static void drop_body(void) {
    struct thing *world = pick(WORLD, NULL);
    const uint64_t body = below(IDS);
    const seeway_status status = status_of(world, WORLD, NULL);
    if (one_in(2) ? AGREE(seeway_world_lose_bodies(world->handle, &ONE(body)), status) : AGREE(seeway_world_forget_bodies(world->handle, &ONE(body)), status)) {
        for (int id = 0; id < IDS; ++id) see(&world->world, id, body, 0);
        world->world.pixels[body] = 0;
    }
}

/* The model does not say when an agent at a wall is blocked. */
static void take_events(void) {
    static const struct world with_no_events;
    static const uint32_t sources[] = {
        [SEEWAY_EVENT_ANSWERED] = SEEWAY_SOURCE_QUERY, [SEEWAY_EVENT_HEARD] = SEEWAY_SOURCE_EAR, [SEEWAY_EVENT_REDRAWN] = SEEWAY_SOURCE_CONE};
    struct thing *world = pick(WORLD, NULL);
    seeway_event rows[64];
    seeway_out out = ROOM(rows);
    if (one_in(2)) out.capacity = below(4);
    if (!AGREE(seeway_world_events(world->handle, &out), status_of(world, WORLD, NULL))) return;
    for (const seeway_event *e = rows; e < rows + out.count; ++e) {
        HOLDS(e->kind <= SEEWAY_EVENT_REDRAWN && e->subject < IDS && e->body < IDS);
        if (e->kind == SEEWAY_EVENT_BLOCKED && e->source == SEEWAY_SOURCE_AGENT) continue;
        const bool of_fog = e->kind == SEEWAY_EVENT_REDRAWN && e->source == SEEWAY_SOURCE_FOG;
        HOLDS(of_fog || e->source == (sources[e->kind] ? sources[e->kind] : SEEWAY_SOURCE_EYE));
        HOLDS(e->kind != SEEWAY_EVENT_HEARD || e->amount == 0.25f);
        uint16_t *waiting = &world->world.events[e->kind][e->subject][of_fog ? 1 : e->body];
        HOLDS(*waiting > 0);
        --*waiting;
    }
    HOLDS(out.count == out.capacity || memcmp(world->world.events, with_no_events.events, sizeof with_no_events.events) == 0);
}

static void read_world(void) {
    const struct thing *world = pick(WORLD, NULL);
    seeway_status status = status_of(world, WORLD, NULL);
    const uint64_t only = below(2 * IDS); /* From IDS on, it reads every eye. */
    uint32_t needed = 0;
    for (uint64_t id = 0; status == SEEWAY_OK && id < IDS; ++id) {
        for (int body = 0; body < IDS; ++body) needed += (only == id || only >= IDS) && world->world.eyes[id].seen[body] > 0;
    }
    seeway_sighting rows[IDS * IDS];
    seeway_world_state state = {.struct_size = sizeof state, .seen = room_for(rows, sizeof rows[0], needed, &status)};
    if (only < IDS) state.eyes = ONE(only);
    if (!AGREE(seeway_world_read(world->handle, &state), status)) return;
    HOLDS(state.seen.count == needed);
    for (const seeway_sighting *s = rows; s < rows + needed; ++s) {
        HOLDS(s->visible_samples > 0 && s->visible_samples == world->world.eyes[s->observer % IDS].seen[s->body % IDS]);
        HOLDS(s == rows || s[-1].observer * IDS + s[-1].body < s->observer * IDS + s->body);
    }
}

/* ---- Queries ---- */

/* A query has one place with its own id, or a ray through each spot where the instance with that id may be. */
static void ask(void) {
    struct thing *world = pick(WORLD, NULL);
    const seeway_place place = {.id = below(IDS), .position = {0, 0, -32}};
    const seeway_ray rays[2] = {ray_through(place.id, 0), ray_through(place.id, 1)};
    const seeway_query query = one_in(2) ? (seeway_query){sizeof query, .id = place.id, .places = ONE(place)}
                                         : (seeway_query){sizeof query, .id = place.id, .rays = ALL(rays)};
    seeway_status status = status_of(world, WORLD, NULL);
    if (status == SEEWAY_OK && world->world.queries[query.id].progress != UNASKED) status = SEEWAY_ERROR_ARGUMENT;
    if (!AGREE(seeway_world_ask(world->handle, &query), status)) return;
    world->world.queries[query.id].progress = ASKED;
    world->world.queries[query.id].asked_at = call_number;
    world->world.queries[query.id].of_rays = query.rays.count > 0;
}

static void answer(void) {
    static const seeway_status statuses[] = {[UNASKED] = SEEWAY_ERROR_ARGUMENT, [ASKED] = SEEWAY_PENDING, [STARTED] = SEEWAY_PENDING, [ANSWERED] = SEEWAY_OK};
    struct thing *world = pick(WORLD, NULL);
    const uint32_t id = below(IDS);
    seeway_status status = status_of(world, WORLD, NULL);
    __auto_type query = &world->world.queries[id];
    const bool of_rays = (status == SEEWAY_OK && query->of_rays) != one_in(8);
    if (status == SEEWAY_OK) status = of_rays == query->of_rays ? statuses[query->progress] : SEEWAY_ERROR_ARGUMENT;
    if (of_rays) {
        seeway_hit hits[2] = {0};
        seeway_out out = room_for(hits, sizeof hits[0], 2, &status);
        if (!AGREE(seeway_world_answer_rays(world->handle, id, &out), status)) return;
        HOLDS(out.count == 2 && (hits[0].blocked || hits[1].blocked) == query->blocked);
    } else {
        seeway_exposure exposure = {.place = IDS};
        seeway_out out = room_for(&exposure, sizeof exposure, 1, &status);
        if (!AGREE(seeway_world_answer(world->handle, id, &out), status)) return;
        HOLDS(out.count == 1 && exposure.place == id);
    }
    query->progress = UNASKED;
}

static void cancel_query(void) {
    struct thing *world = pick(WORLD, NULL);
    const uint32_t id = below(IDS);
    if (AGREE(seeway_world_cancel(world->handle, id), status_of(world, WORLD, NULL))) world->world.queries[id].progress = UNASKED;
}

/* ---- Agents ---- */

/* A crowd whose handle has ended keeps its walls for the world. */
static void step_world(void) {
    const struct thing *world = pick(WORLD, NULL);
    seeway_agent rows[IDS];
    seeway_step step = {sizeof step, 1, {.data = rows, .item_size = sizeof rows[0]}};
    for (uint32_t id = 0; id < IDS; ++id) {
        if (one_in(2)) rows[step.agents.count++] = agent_in_lane(id);
    }
    seeway_motion motions[IDS];
    seeway_status status = status_of(world, WORLD, NULL);
    seeway_step_results results = {.struct_size = sizeof results, .motions = room_for(motions, sizeof motions[0], step.agents.count, &status)};
    if (!AGREE(seeway_world_step(world->handle, &step, &results), status)) return;
    HOLDS(results.motions.count == step.agents.count);
    struct lanes open_ground = {0};
    check_motions(world->world.crowd ? &world->world.crowd->lanes : &open_ground, rows, motions, step.agents.count);
}

static void ask_if_step_is_due(void) {
    const struct thing *world = pick(WORLD, NULL);
    const float dt = (float)below(2);
    AGREE(seeway_world_step_due(world->handle, dt), or_else(status_of(world, WORLD, NULL), dt == 0, SEEWAY_PENDING));
}

/* ---- Saved worlds ---- */

static void save_world(void) {
    const struct thing *world = pick(WORLD, NULL);
    seeway_out out = ROOM(saves[WORLD].bytes);
    if (!AGREE(seeway_world_save(world->handle, &out), status_of(world, WORLD, NULL))) return;
    saves[WORLD].count = out.count;
    saves[WORLD].model = *world;
}

/* Every id moves up by a shift, and wraps around. With LISTED_ONLY, the last id of each kind is left out. */
static void load_world(void) {
    struct thing *world = pick(WORLD, NULL);
    seeway_status status = status_of(world, WORLD, NULL);
    const uint32_t shift = below(IDS), listed = IDS - below(2);
    uint64_t pairs[IDS][2];
    for (uint32_t id = 0; id < IDS; ++id) pairs[id][0] = id, pairs[id][1] = (id + shift) % IDS;
    const seeway_in ids = {.data = pairs, .count = listed, .item_size = sizeof pairs[0]};
    const seeway_saved_world saved = {sizeof saved, listed < IDS ? SEEWAY_LOAD_LISTED_ONLY : 0, bytes_to_load(WORLD, &status), ids, ids, ids, ids};
    if (!AGREE(seeway_world_load(world->handle, &saved), status)) return;

    struct world *w = &world->world;
    memset(w->eyes, 0, sizeof w->eyes);
    for (uint32_t id = 0; id < listed; ++id) {
        const struct watcher *from = &saves[WORLD].model.world.eyes[id];
        struct watcher *to = &w->eyes[pairs[id][1]];
        *to = (struct watcher){from->present, from->refused, .flags = from->flags};
        for (uint32_t body = 0; body < listed; ++body) to->seen[pairs[body][1]] = from->seen[body];
    }
    w->looking = false;
    for (int kind = 0; kind <= SEEWAY_EVENT_REDRAWN; ++kind) {
        if (kind != SEEWAY_EVENT_ANSWERED) memset(w->events[kind], 0, sizeof w->events[kind]);
    }
    load_senses(w, &saves[WORLD].model.world, shift, listed);
    if (w->crowd) memset(w->crowd->lanes.agent, 0, sizeof w->crowd->lanes.agent);
}

#endif
