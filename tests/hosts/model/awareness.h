/* No time passes, so a level is the sum of its stimuli, up to 1. */
#ifndef MODEL_AWARENESS_H
#define MODEL_AWARENESS_H

#include "things.h"

enum { GLIMPSE_EIGHTHS = 2 };

static void create_awareness(void) {
    struct thing *context = pick(CONTEXT, NULL);
    uint64_t handle = 0;
    if (live_count(AWARENESS) > 2) return;
    if (AGREE(seeway_awareness_create(context->handle, NULL, &handle), status_of(context, CONTEXT, NULL))) make(AWARENESS, handle, context);
}

static void destroy_awareness(void) {
    struct thing *awareness = pick(AWARENESS, NULL);
    if (AGREE(seeway_awareness_destroy(awareness->handle), status_of(awareness, AWARENESS, NULL))) awareness->live = false;
}

static uint32_t state_at(int eighths) { return (eighths >= GLIMPSE_EIGHTHS) + (eighths >= 8); }

static void update_awareness(void) {
    struct thing *awareness = pick(AWARENESS, NULL);
    seeway_status status = status_of(awareness, AWARENESS, NULL);
    struct memories after = {0};
    if (status == SEEWAY_OK) after = awareness->memories;
    seeway_stimulus stimuli[2];
    uint32_t events = 0;
    for (int i = 0; i < 2; ++i) {
        const uint32_t observer = below(IDS), body = 1 + below(IDS - 1);
        const int added = 1 + (int)below(6), before = after.eighths[observer][body];
        stimuli[i] = (seeway_stimulus){.observer = observer, .body = body, .level = (float)added / 8};
        after.eighths[observer][body] = before + added < 8 ? before + added : 8;
        events += state_at(before + added) - state_at(before);
    }
    seeway_memory rows[4];
    seeway_update_results results = {.struct_size = sizeof results};
    if (one_in(8)) stimuli[1].level = NAN, status = or_else(status, true, SEEWAY_ERROR_ARGUMENT);
    results.events = room_for(rows, sizeof rows[0], events, &status);
    const seeway_update update = {.struct_size = sizeof update, .stimuli = ALL(stimuli)};
    if (!AGREE(seeway_awareness_update(awareness->handle, &update, &results), status)) return;
    HOLDS(results.events.count == events);
    awareness->memories = after;
}

static void remove_observer(void) {
    struct thing *awareness = pick(AWARENESS, NULL);
    const uint64_t id = below(IDS);
    if (!AGREE(seeway_awareness_remove(awareness->handle, &ONE(id)), status_of(awareness, AWARENESS, NULL))) return;
    memset(awareness->memories.eighths[id], 0, sizeof awareness->memories.eighths[id]);
}

static void list_memories(void) {
    const struct thing *awareness = pick(AWARENESS, NULL);
    seeway_status status = status_of(awareness, AWARENESS, NULL);
    uint32_t needed = 0;
    for (int i = 0; status == SEEWAY_OK && i < IDS * IDS; ++i) needed += awareness->memories.eighths[i / IDS][i % IDS] > 0;
    seeway_memory rows[IDS * IDS];
    seeway_out out = room_for(rows, sizeof rows[0], needed, &status);
    if (!AGREE(seeway_awareness_memories(awareness->handle, &out), status)) return;
    HOLDS(out.count == needed);
    for (const seeway_memory *m = rows; m < rows + needed; ++m) {
        const int eighths = awareness->memories.eighths[m->observer % IDS][m->body % IDS];
        HOLDS(eighths > 0 && m->level * 8 == (float)eighths && m->state == state_at(eighths));
        HOLDS(m == rows || m[-1].observer * IDS + m[-1].body < m->observer * IDS + m->body);
    }
}

static void save_awareness(void) {
    const struct thing *awareness = pick(AWARENESS, NULL);
    seeway_out out = ROOM(saves[AWARENESS].bytes);
    if (!AGREE(seeway_awareness_save(awareness->handle, &out), status_of(awareness, AWARENESS, NULL))) return;
    saves[AWARENESS].count = out.count, saves[AWARENESS].model = *awareness;
}

static void load_awareness(void) {
    struct thing *awareness = pick(AWARENESS, NULL);
    seeway_status status = status_of(awareness, AWARENESS, NULL);
    const seeway_in bytes = bytes_to_load(AWARENESS, &status);
    if (AGREE(seeway_awareness_load(awareness->handle, &bytes), status)) awareness->memories = saves[AWARENESS].model.memories;
}

#endif
