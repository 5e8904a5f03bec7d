/* Each lane may have a region of two islands, and a link that joins them. No agent navigates. */
#ifndef MODEL_NAVIGATION_H
#define MODEL_NAVIGATION_H

#include "crowd.h"

static void set_region(void) {
    struct thing *crowd = pick(CROWD, NULL);
    const uint32_t id = below(IDS);
    const float z = (float)(id * LANE);
    const float corners[6][3] = {{-1, 0, z - 1}, {-1, 0, z + 1}, {1, 0, z}, {9, 0, z - 1}, {9, 0, z + 1}, {11, 0, z}};
    const seeway_region region = {.struct_size = sizeof region, .cost = one_in(8) ? -1 : 1, .id = id, .positions = ALL(corners)};
    const seeway_status status = or_else(status_of(crowd, CROWD, NULL), region.cost < 0, SEEWAY_ERROR_ARGUMENT);
    if (AGREE(seeway_region_set(crowd->handle, &region), status)) crowd->lanes.islands[id] = true;
}

static void remove_region(void) {
    struct thing *crowd = pick(CROWD, NULL);
    const uint64_t id = below(IDS);
    if (AGREE(seeway_regions_remove(crowd->handle, &ONE(id)), status_of(crowd, CROWD, NULL))) crowd->lanes.islands[id] = false;
}

static void set_link(void) {
    struct thing *crowd = pick(CROWD, NULL);
    const uint32_t id = below(IDS);
    const seeway_link link = {.id = id, .from = {0, 0, (float)(id * LANE)}, .to = {10, 0, (float)(id * LANE)}};
    if (AGREE(seeway_links_set(crowd->handle, &ONE(link)), status_of(crowd, CROWD, NULL))) crowd->lanes.link[id] = true;
}

static void remove_link(void) {
    struct thing *crowd = pick(CROWD, NULL);
    const uint64_t id = below(IDS);
    if (AGREE(seeway_links_remove(crowd->handle, &ONE(id)), status_of(crowd, CROWD, NULL))) crowd->lanes.link[id] = false;
}

static void find_nearest(void) {
    const struct thing *crowd = pick(CROWD, NULL);
    const uint32_t id = below(IDS);
    const seeway_probe probe = {.position = {0, 2, (float)(id * LANE)}};
    seeway_spot spot;
    seeway_status status = status_of(crowd, CROWD, NULL);
    seeway_out out = room_for(&spot, sizeof spot, 1, &status);
    if (!AGREE(seeway_regions_nearest(crowd->handle, &ONE(probe), &out), status)) return;
    HOLDS(crowd->lanes.islands[id] == (spot.region == id && spot.distance == 2));
}

static void find_path(void) {
    const struct thing *crowd = pick(CROWD, NULL);
    const uint32_t id = below(IDS);
    const seeway_trip trip = {.struct_size = sizeof trip, .from = {-0.5f, 0, (float)(id * LANE)}, .to = {10.5f, 0, (float)(id * LANE)}};
    seeway_path path = {.struct_size = sizeof path};
    if (!AGREE(seeway_path_find(crowd->handle, &trip, &path), status_of(crowd, CROWD, NULL)) || !crowd->lanes.islands[id]) return;
    HOLDS(crowd->lanes.link[id] ? path.flags == 0 && path.length == 11 : path.flags == SEEWAY_PATH_PARTIAL && path.length == 1.5f);
}

static void read_path(void) {
    const struct thing *crowd = pick(CROWD, NULL);
    const uint32_t id = below(IDS);
    if (crowd->live && crowd->kind == CROWD && !crowd->lanes.agent[id]) return;
    seeway_path path = {.struct_size = sizeof path, .length = 1};
    if (AGREE(seeway_crowd_path(crowd->handle, id, &path), status_of(crowd, CROWD, NULL))) HOLDS(path.length == 0);
}

#endif
