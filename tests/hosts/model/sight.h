/* The scene is rectangles side by side, where a unit is a pixel of the eye's. So a body shows as many
 * pixels as its rectangles had area when the batch was submitted. */
#ifndef MODEL_SIGHT_H
#define MODEL_SIGHT_H

#include "things.h"

enum { WIDEST = 4, MOST_STRETCH = 3 };

static seeway_in corners_of(uint32_t width, uint32_t height, bool wrong) {
    static float corners[4][3];
    corners[1][0] = corners[2][0] = (float)width;
    corners[2][1] = corners[3][1] = (float)height;
    corners[3][2] = wrong ? NAN : 0;
    return ALL(corners);
}

/* The wall on a line covers two rows of pixels. */
static void create_outline(void) {
    struct thing *context = pick(CONTEXT, NULL);
    const uint32_t width = 1 + below(WIDEST);
    const float points[2][2] = {{0, 0}, {(float)width, 0}};
    const seeway_outline line = {.point_count = one_in(8) ? 3 : 2};
    const seeway_outline_source source = {sizeof source, .points = ALL(points), .outlines = ONE(line)};
    uint64_t handle = 0;
    const seeway_status status = or_else(status_of(context, CONTEXT, NULL), line.point_count == 3, SEEWAY_ERROR_ARGUMENT);
    if (!AGREE(seeway_mesh_create_outlines(context->handle, &source, &handle), status)) return;
    struct thing *mesh = make(MESH, handle, context);
    mesh->width = width, mesh->height = 2;
}

/* A capsule is too small to cover the centre of a pixel. */
static void create_mesh(void) {
    static const uint16_t joints[4][4];
    static const float weights[4][4] = {{1}, {1}, {1}, {1}};
    struct thing *context = pick(CONTEXT, NULL);
    const uint32_t width = 1 + below(WIDEST), height = 1 + below(WIDEST);
    const bool wrong = one_in(8), capsule = one_in(6), skinned = !capsule && !one_in(4);
    const seeway_status status = or_else(status_of(context, CONTEXT, NULL), wrong, SEEWAY_ERROR_ARGUMENT);
    seeway_mesh_source source = door_source();
    source.positions = corners_of(width, height, wrong);
    if (skinned) source.joints = ALL(joints), source.weights = ALL(weights);
    uint64_t handle = 0;
    if (capsule ? AGREE(seeway_mesh_create_capsule(context->handle, 0.01f, wrong ? 0 : 0.02f, &handle), status)
                : AGREE(seeway_mesh_create(context->handle, &source, &handle), status)) {
        struct thing *mesh = make(MESH, handle, context);
        mesh->width = capsule ? 0 : width, mesh->height = height, mesh->skinned = skinned, mesh->capsule = capsule;
    }
}

static seeway_status status_in(const struct thing *context, const struct thing *thing, enum kind kind) {
    return or_else(status_of(context, CONTEXT, NULL), true, status_of(thing, kind, context));
}

static void deform_mesh(void) {
    struct thing *context = pick(CONTEXT, NULL), *mesh = pick(MESH, context);
    const uint32_t width = 1 + below(WIDEST), height = 1 + below(WIDEST);
    const bool wrong = one_in(8);
    const seeway_in corners = corners_of(width, height, wrong);
    seeway_status status = status_in(context, mesh, MESH);
    status = or_else(status, wrong || (status == SEEWAY_OK && mesh->capsule), SEEWAY_ERROR_ARGUMENT);
    if (AGREE(seeway_mesh_deform(context->handle, mesh->handle, &corners), status)) mesh->width = width, mesh->height = height;
}

static void destroy_mesh(void) {
    struct thing *context = pick(CONTEXT, NULL), *mesh = pick(MESH, context);
    if (AGREE(seeway_mesh_destroy(context->handle, mesh->handle), status_in(context, mesh, MESH))) mesh->live = false;
}

static void set_instances(void) {
    struct thing *context = pick(CONTEXT, NULL), *meshes[3];
    seeway_status status = status_of(context, CONTEXT, NULL);
    seeway_instance rows[3];
    const seeway_in in = {.data = rows, .count = below(4), .item_size = sizeof rows[0]};
    for (uint32_t i = 0; i < in.count; ++i) {
        const uint32_t id = below(IDS), body = below(IDS), y = below(2);
        meshes[i] = pick(MESH, context);
        rows[i] = (seeway_instance){id, meshes[i]->handle, body, .transform = {1, 0, 0, 0, 1, 0, 0, 0, 1, (float)(id * WIDEST), (float)y, -64}};
        status = or_else(status, true, status_of(meshes[i], MESH, context));
    }
    if (status == SEEWAY_OK && in.count > 0 && one_in(8)) rows[in.count - 1].transform[0] = 2e12f, status = SEEWAY_ERROR_LIMIT;
    if (!AGREE(seeway_instances_set(context->handle, &in), status)) return;
    for (uint32_t i = 0; i < in.count; ++i) {
        __auto_type instance = &context->instances[rows[i].id];
        if (instance->mesh != meshes[i]) instance->stretch = 1;
        instance->mesh = meshes[i], instance->body = rows[i].body, instance->y = (uint32_t)rows[i].transform[10];
    }
}

static void remove_instances(void) {
    struct thing *context = pick(CONTEXT, NULL);
    const uint64_t ids[2] = {below(IDS), IDS};
    if (AGREE(seeway_instances_remove(context->handle, &ALL(ids)), status_of(context, CONTEXT, NULL))) context->instances[ids[0]].mesh = NULL;
}

static void pose_instance(void) {
    struct thing *context = pick(CONTEXT, NULL);
    const uint32_t id = below(IDS), stretch = 1 + below(MOST_STRETCH);
    const float pose[1][12] = {{1, 0, 0, 0, (float)stretch, 0, 0, 0, 1}};
    seeway_status status = status_of(context, CONTEXT, NULL);
    if (status == SEEWAY_OK && !(context->instances[id].mesh && context->instances[id].mesh->skinned)) status = SEEWAY_ERROR_ARGUMENT;
    const seeway_pose row = {.id = id, .joint_count = 1};
    if (one_in(2) ? AGREE(seeway_instance_pose(context->handle, id, &ALL(pose)), status) : AGREE(seeway_instances_pose(context->handle, &ONE(row), &ALL(pose)), status))
        context->instances[id].stretch = stretch;
}

static void count_pixels(const struct thing *context, uint32_t pixels[IDS]) {
    memset(pixels, 0, IDS * sizeof *pixels);
    for (__auto_type i = context->instances; i < context->instances + IDS; ++i) {
        if (i->mesh && i->body) pixels[i->body] += i->mesh->width * i->mesh->height * i->stretch;
    }
}

enum filling { EMPTY, SCENERY, BODY };

static enum filling filling_of(const struct thing *context, uint32_t id) {
    const __auto_type i = &context->instances[id];
    if (context->kind != CONTEXT || !i->mesh || i->mesh->capsule) return EMPTY;
    return i->body ? BODY : SCENERY;
}

/* From the eye through the first pixel of an instance that stands so high, and as far again. */
static seeway_ray ray_through(uint32_t id, uint32_t y) { return (seeway_ray){.to = {(float)(2 * id * WIDEST + 1), (float)(2 * y + 1), -128}}; }

/* A ray through each instance, and a map of their ends. */
static void add_casts(seeway_sight_batch *batch, const struct thing *context) {
    static seeway_ray rays[IDS];
    static float heights[IDS];
    static seeway_map map = {.origin = {1, 0, -128}, .column_step = {2 * WIDEST, 0, 0}, .row_step = {0, 0, 1}, .columns = IDS, .rows = 1};
    for (uint32_t id = 0; id < IDS; ++id) {
        rays[id] = ray_through(id, context->kind == CONTEXT ? context->instances[id].y : 0);
        heights[id] = rays[id].to[1];
    }
    map.heights = ALL(heights);
    batch->rays = ALL(rays), batch->maps = ONE(map);
}

static void check_casts(const struct thing *ticket, const seeway_sight_results *results) {
    HOLDS(results->hits.count == ticket->casts * IDS && results->cells.count == results->hits.count);
    for (uint32_t id = 0; id < results->hits.count; ++id) {
        const seeway_hit *hit = (const seeway_hit *)results->hits.data + id;
        HOLDS(ticket->fillings[id] == EMPTY ? !hit->blocked : hit->blocked && hit->instance == id);
        HOLDS(((const uint8_t *)results->cells.data)[id] == (ticket->fillings[id] == SCENERY ? 0 : 255));
    }
}

/* Returns NULL if no ticket came of it. */
static struct thing *submit_to(struct thing *context) {
    seeway_observer observer = eye;
    observer.flags = one_in(3) ? SEEWAY_OBSERVER_EXPLAINED : 0;
    seeway_sight_batch batch = batch_of(ONE(observer));
    seeway_status status = status_of(context, CONTEXT, NULL);
    if (one_in(4)) add_casts(&batch, context);
    if (one_in(4)) {
        const struct thing *awareness = pick(AWARENESS, context);
        batch.awareness = awareness->handle, batch.max_rays = 1 << 20;
        if (batch.awareness) status = or_else(status, true, status_of(awareness, AWARENESS, context));
    } else if (one_in(8)) {
        observer.forward[2] = 0, status = or_else(status, true, SEEWAY_ERROR_ARGUMENT);
    }
    status = or_else(status, is_busy(context), SEEWAY_BUSY);
    uint64_t handle = 0;
    if (!AGREE(perception_submit(context->handle, &batch, &handle), status)) return NULL;
    struct thing *ticket = make(TICKET, handle, context);
    ticket->explained = observer.flags != 0, ticket->casts = batch.rays.count > 0;
    for (uint32_t id = 0; id < IDS; ++id) ticket->fillings[id] = filling_of(context, id);
    count_pixels(context, ticket->pixels);
    return ticket;
}

static void submit_batch(void) { submit_to(pick(CONTEXT, NULL)); }

static void cancel(const struct thing *context, struct thing *ticket) {
    if (AGREE(perception_cancel(context->handle, ticket->handle), status_in(context, ticket, TICKET))) ticket->live = false;
}

static void cancel_ticket(void) {
    const struct thing *context = pick(CONTEXT, NULL);
    cancel(context, pick(TICKET, context));
}

/* The batch has mostly not started yet, and its edits must not be lost with it. */
static void submit_and_cancel(void) {
    struct thing *ticket = submit_to(pick(CONTEXT, NULL));
    if (ticket) cancel(ticket->owner, ticket);
}

static void fill_up_tickets(void (*meanwhile)(void)) {
    struct thing *context = pick(CONTEXT, NULL);
    for (int i = 0; i < 2 * SEEWAY_MAX_TICKETS; ++i) {
        if (one_in(4)) set_instances();
        submit_to(context);
    }
    meanwhile();
    for (int i = 0; i < SEEWAY_MAX_TICKETS - 8; ++i) cancel(context, pick(TICKET, context));
}

static void explain_ticket(const struct thing *context, const struct thing *ticket, seeway_status status) {
    static seeway_sample samples[IDS * WIDEST * WIDEST * MOST_STRETCH];
    uint32_t needed = 0, pixels[IDS] = {0};
    for (int body = 0; status == SEEWAY_OK && ticket->explained && body < IDS; ++body) needed += ticket->pixels[body];
    seeway_out out = room_for(samples, sizeof samples[0], needed, &status);
    if (!AGREE(perception_explain(context->handle, ticket->handle, &out), status)) return;
    HOLDS(out.count == needed);
    for (uint32_t i = 0; i < needed; ++i) pixels[samples[i].body % IDS] += samples[i].outcome == SEEWAY_SAMPLE_VISIBLE;
    HOLDS(!ticket->explained || memcmp(pixels, ticket->pixels, sizeof pixels) == 0);
}

static void poll_ticket(void) {
    struct thing *context = pick(CONTEXT, NULL), *ticket = pick(TICKET, context);
    seeway_status status = status_in(context, ticket, TICKET);
    uint32_t needed = 0, pixels[IDS] = {0};
    for (int body = 0; status == SEEWAY_OK && body < IDS; ++body) needed += ticket->pixels[body] > 0;
    const bool waits = !one_in(4);
    if (waits) {
        AGREE(perception_wait(context->handle, ticket->handle, 60000), status);
        explain_ticket(context, ticket, status);
    }

    seeway_sighting rows[IDS];
    seeway_hit hits[IDS];
    uint8_t cells[IDS];
    const uint32_t casts = status == SEEWAY_OK && ticket->casts ? IDS : 0;
    seeway_sight_results results = {.struct_size = sizeof results, .sightings = room_for(rows, sizeof rows[0], needed, &status)};
    results.hits = room_for(hits, sizeof hits[0], casts, &status), results.cells = room_for(cells, 1, casts, &status);
    const seeway_status got = perception_poll(context->handle, ticket->handle, &results);
    if (got == SEEWAY_PENDING && !waits && status != SEEWAY_ERROR_HANDLE) return;
    if (!agree(got, status, "perception_poll")) return;
    HOLDS(results.sightings.count == needed && results.backend == backend);
    for (uint32_t i = 0; i < needed; ++i) pixels[rows[i].body % IDS] = rows[i].visible_samples;
    HOLDS(memcmp(pixels, ticket->pixels, sizeof pixels) == 0);
    check_casts(ticket, &results);
    ticket->live = false;
}

#endif
