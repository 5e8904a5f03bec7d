/* A world's ears, cones and fogs. Nothing is in their way, and no time passes. So a fog is drawn once each time
 * that it is new, and its one point is seen if any eye then looks. Each cone has the id of its eye. */
#ifndef MODEL_SENSES_H
#define MODEL_SENSES_H

#include "things.h"

static bool is_open(const struct watcher *e) { return e->present && !e->refused && !(e->flags & SEEWAY_EYE_CLOSED); }

static bool looks(const struct watcher *e) { return is_open(e) && !(e->flags & SEEWAY_EYE_PAUSED); }

/* ---- Ears ---- */

enum { ROUND, WAITING };

/* The last ear is out of range. */
static void add_noise(seeway_frame *frame) {
    static seeway_noise noise;
    static seeway_ear ears[2];
    noise = (seeway_noise){.source = below(IDS), .position = {0, 0, 3}, .range = 4};
    ears[0] = (seeway_ear){.id = below(IDS)};
    ears[1] = (seeway_ear){.id = below(IDS), .sensitivity = 0.5f};
    frame->noises = ONE(noise), frame->ears = ALL(ears);
}

static bool has_round(const struct world *w) {
    static const uint16_t none[IDS][IDS];
    return memcmp(w->noises[ROUND], none, sizeof none) != 0;
}

static void hear(struct world *w, const seeway_frame *frame) {
    if (frame->noises.count > 0) ++w->noises[WAITING][((const seeway_ear *)frame->ears.data)->id][((const seeway_noise *)frame->noises.data)->source];
    if (has_round(w) && !w->listening) return;
    for (int ear = 0; ear < IDS; ++ear) {
        for (int source = 0; source < IDS; ++source) w->events[SEEWAY_EVENT_HEARD][ear][source] += w->noises[ROUND][ear][source];
    }
    memcpy(w->noises[ROUND], w->noises[WAITING], sizeof w->noises[ROUND]);
    memset(w->noises[WAITING], 0, sizeof w->noises[WAITING]);
    w->listening = false;
}

/* ---- Cones and fogs ---- */

/* Mostly those of the last frame. */
static void add_cones(seeway_frame *frame, const struct thing *world) {
    static seeway_cone rows[IDS];
    frame->cones = (seeway_in){.data = rows, .item_size = sizeof rows[0]};
    for (uint32_t id = 0; world->kind == WORLD && id < IDS; ++id) {
        if (world->world.cones[id].shown ? !one_in(8) : one_in(16)) rows[frame->cones.count++] = (seeway_cone){.id = id, .eye = id, .range = 8};
    }
}

static void redraw(struct world *w, uint64_t id, bool of_fog, bool *shows, bool now) {
    w->events[SEEWAY_EVENT_REDRAWN][id][of_fog] += *shows != now;
    *shows = now;
}

static void set_cones(struct world *w, const seeway_in *rows) {
    struct cone kept[IDS] = {0};
    for (uint32_t i = 0; i < rows->count; ++i) {
        const uint64_t id = ((const seeway_cone *)rows->data)[i].id;
        kept[id] = w->cones[id];
        kept[id].shown = true;
        if (is_open(&w->eyes[id])) continue;
        kept[id].drawn = kept[id].asked = false;
        redraw(w, id, false, &kept[id].has_area, false);
    }
    memcpy(w->cones, kept, sizeof kept);
}

static void draw(struct world *w, const struct thing *context) {
    for (int id = 0; id < IDS; ++id) {
        if (w->cones[id].asked) redraw(w, id, false, &w->cones[id].has_area, true);
        if (w->fogs[id].asked) redraw(w, id, true, &w->fogs[id].seen, w->revealing);
        w->fogs[id].explored |= w->fogs[id].seen;
    }
    w->drawing = w->revealing = false;
    const bool busy = is_busy(context);
    for (int id = 0; id < IDS; ++id) {
        struct cone *cone = &w->cones[id];
        struct fog *fog = &w->fogs[id];
        const bool due = cone->shown && is_open(&w->eyes[id]) && (!cone->drawn || looks(&w->eyes[id]));
        cone->asked = due && !busy, fog->asked = fog->set && !fog->drawn && !busy;
        cone->drawn = due ? !busy : cone->drawn, fog->drawn |= fog->asked;
        w->drawing |= cone->asked || fog->asked, w->revealing |= looks(&w->eyes[id]);
    }
}

static void read_cone(void) {
    static float corners[1024][3];
    const struct thing *world = pick(WORLD, NULL);
    const uint32_t id = below(IDS);
    seeway_out out = ROOM(corners);
    if (!AGREE(seeway_world_read_cone(world->handle, id, &out), status_of(world, WORLD, NULL))) return;
    HOLDS(out.count % 3 == 0 && (out.count > 0) == world->world.cones[id].has_area);
}

static void claim_fog(struct world *w, uint64_t id) {
    w->events[SEEWAY_EVENT_REDRAWN][id][1] += !w->fogs[id].set;
    w->fogs[id].set = true;
}

static void set_fog(void) {
    struct thing *world = pick(WORLD, NULL);
    const seeway_fog fog = {sizeof fog, one_in(8) ? -1 : 0, below(IDS), .origin = {0, 0, -8}, .columns = 1, .rows = 1};
    const seeway_status status = or_else(status_of(world, WORLD, NULL), fog.update_interval < 0, SEEWAY_ERROR_ARGUMENT);
    if (AGREE(seeway_world_set_fog(world->handle, &fog), status)) claim_fog(&world->world, fog.id);
}

static void read_fog(void) {
    const struct thing *world = pick(WORLD, NULL);
    const uint32_t id = below(IDS);
    seeway_status status = status_of(world, WORLD, NULL);
    status = or_else(status, status == SEEWAY_OK && !world->world.fogs[id].set, SEEWAY_ERROR_ARGUMENT);
    seeway_fog_cell cell = {1, 1};
    seeway_out out = room_for(&cell, sizeof cell, 1, &status);
    if (!AGREE(seeway_world_read_fog(world->handle, id, &out), status)) return;
    HOLDS(out.count == 1 && cell.seen == 255 * world->world.fogs[id].seen && cell.explored == 255 * world->world.fogs[id].explored);
}

static void remove_fog(void) {
    struct thing *world = pick(WORLD, NULL);
    const uint64_t ids[2] = {below(IDS), IDS};
    if (AGREE(seeway_world_remove_fogs(world->handle, &ALL(ids)), status_of(world, WORLD, NULL))) world->world.fogs[ids[0]] = (struct fog){0};
}

/* The saved fogs below listed get ids that are higher by a shift. */
static void load_senses(struct world *w, const struct world *saved, uint32_t shift, uint32_t listed) {
    memset(w->noises, 0, sizeof w->noises);
    w->listening = w->drawing = false;
    for (uint32_t from = 0; from < IDS; ++from) {
        const uint32_t id = (from + shift) % IDS;
        const bool set = w->fogs[id].set;
        w->fogs[id] = (struct fog){.explored = from < listed && saved->fogs[from].explored};
        if (set) claim_fog(w, id);
        w->cones[id].drawn = w->cones[id].asked = false;
        w->events[SEEWAY_EVENT_REDRAWN][id][0] += w->cones[id].shown;
    }
}

#endif
