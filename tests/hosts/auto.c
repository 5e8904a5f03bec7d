/* AUTO on the mock driver, with batches that are dear enough for a GPU. Every answer must be right.
 * The arguments are the file that sets the driver off, when it does so, and words that seeway_info.adapter must
 * come to have. A fourth makes the batches dear by their "rays" or by their "map".
 * With only one, it exits so many milliseconds after the GPU began to start. */
#include <stdbool.h>
#include <time.h>

#include "screen.h"
#include "shapes.h"

enum { EYES = 40, SIDE = 32 };

static void nap(long milliseconds) { nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL); }

static seeway_mesh screen_mesh;
static const char *casts;
static bool is_set_off;

/* The screen is wider once the driver fails. The eye's one pixel is too little work for the driver to get wrong. */
static void cast(seeway_context context) {
    const struct screen screen = {.eye_z = -60, .side = MOST_SIDE, .stretch = 1 + is_set_off};
    const seeway_observer scout = close_eye(1);
    seeway_sight_batch batch = batch_of(ONE(scout));
    if (strcmp(casts, "rays") == 0) {
        batch.rays = rays_at(screen);
    } else {
        batch.maps = map_behind(screen);
    }
    float corners[4][3];
    memcpy(corners, door_corners, sizeof corners);
    for (int i = 0; i < 4; ++i) corners[i][0] *= (float)screen.stretch;
    OK(seeway_mesh_deform(context, screen_mesh, &ALL(corners)));
    seeway_sighting sightings[1];
    seeway_sight_results results = {.struct_size = sizeof results, .sightings = ROOM(sightings)};
    make_room_for_casts(&results);
    const seeway_ticket ticket = submit(context, batch);
    OK(perception_wait(context, ticket, 5000));
    OK(perception_poll(context, ticket, &results));
    check_casts(&results, screen);
}

static void look_with_eyes(seeway_context context) {
    seeway_observer eyes[EYES];
    for (int i = 0; i < EYES; ++i) eyes[i] = close_eye(SIDE);
    seeway_sighting sightings[EYES];
    seeway_sight_results results = {.struct_size = sizeof results, .sightings = ROOM(sightings)};
    const seeway_ticket ticket = submit(context, batch_of(ALL(eyes)));
    OK(perception_wait(context, ticket, 5000)); /* Half of what it takes to give up a driver that hangs. */
    OK(perception_poll(context, ticket, &results));
    ASSERT(results.sightings.count == EYES);
    for (int i = 0; i < EYES; ++i) ASSERT(sightings[i].visible_samples == SIDE * SIDE);
}

static void look(seeway_context context) { (casts ? cast : look_with_eyes)(context); }

/* Looks until seeway_info.adapter has the words, or until it no longer has them. */
static void look_until(seeway_context context, const char *words, bool has) {
    const time_t began = time(NULL);
    for (seeway_info info = info_of(context); (strstr(info.adapter, words) != NULL) != has; info = info_of(context)) {
        if (time(NULL) - began > 120) (void)fprintf(stderr, "%s\n", info.adapter), exit(1);
        look(context);
        nap(16);
    }
}

static void set_off(const char *path) {
    FILE *file = fopen(path, "w");
    ASSERT(file && fclose(file) == 0);
    is_set_off = true;
}

int main(int count, char **arguments) {
    ASSERT(count == 2 || count == 4 || count == 5);
    casts = count == 5 ? arguments[4] : NULL;
    const bool later = count >= 4 && strcmp(arguments[2], "later") == 0;
    if (count >= 4 && !later) set_off(arguments[1]);
    seeway_context context = 0;
    OK(seeway_context_create(NULL, &context));
    if (casts) {
        screen_mesh = place_door(context, door_source());
        place_screen(context, screen_mesh, (struct screen){.eye_z = -60, .stretch = 1});
    }
    stretch_door(context, create_fine_door(context, 16), 1);
    ASSERT(info_of(context).backend == SEEWAY_BACKEND_CPU);
    look_until(context, "no graphics driver is loaded", false); /* A driver may fail before it is seen to start. */
    if (count == 2) {
        nap(strtol(arguments[1], NULL, 10));
        return 0;
    }
    if (later) {
        look_until(context, "llvmpipe", true);
        set_off(arguments[1]);
    }
    look_until(context, arguments[3], true);
    for (int i = 0; i < 10; ++i) look(context);
    ASSERT(info_of(context).backend == SEEWAY_BACKEND_CPU);
    OK(seeway_context_destroy(context));
    return 0;
}
