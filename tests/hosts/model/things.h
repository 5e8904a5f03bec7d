/* The model: all that has or had a handle, and random picks among them. */
#ifndef THINGS_H
#define THINGS_H

#include <stdbool.h>

#include "../host.h"

enum kind { NOTHING, CONTEXT, MESH, TICKET, AWARENESS, CROWD, WORLD };

/* Instances, bodies, observers, eyes, queries, walls, agents, ears, cones and fogs have ids below IDS. */
enum { IDS = 6, MOST_THINGS = 4096, MOST_TALLIES = 512 };

struct memories {
    int eighths[IDS][IDS]; /* The level, by observer and body. */
};

struct lanes {
    bool wall[IDS], pen[IDS], agent[IDS], islands[IDS], link[IDS];
};

struct watcher {
    bool present, refused;
    bool asked; /* The open batch is to answer it. */
    uint32_t flags;
    uint32_t seen[IDS]; /* The pixels of each body. */
};

enum progress { UNASKED, ASKED, STARTED, ANSWERED };

struct cone {
    bool shown; /* The last frame had it. */
    bool drawn, asked, has_area;
};

struct fog {
    bool set, drawn, asked, seen;
    bool explored; /* One that is loaded may be so before it is set. */
};

struct world {
    struct thing *crowd; /* NULL for its own. */
    struct watcher eyes[IDS];
    bool looking;         /* Its eyes have a batch open... */
    uint32_t pixels[IDS]; /* ...which will report these, by body. */
    struct {
        enum progress progress;
        int asked_at; /* The number of the call. */
        bool of_rays, blocked;
    } queries[IDS];
    struct cone cones[IDS];
    struct fog fogs[IDS];
    bool drawing, revealing; /* They have a batch open, and that has an eye. */
    uint16_t noises[2][IDS][IDS]; /* Those of the round and those that wait, by ear and source. */
    bool listening;
    /* How many wait, by kind, subject and body. A fog's count as those of body 1, and a cone's as those of body 0. */
    uint16_t events[SEEWAY_EVENT_REDRAWN + 1][IDS][IDS];
};

struct thing {
    uint64_t handle;
    struct thing *owner;
    enum kind kind;
    bool live;
    union {
        struct {
            const struct thing *mesh; /* NULL if there is no such instance. */
            uint32_t body, stretch, y;
        } instances[IDS];
        struct {
            uint32_t width, height;
            bool skinned, capsule;
        };
        struct {
            uint32_t pixels[IDS]; /* By body. */
            bool explained, casts;
            uint8_t fillings[IDS]; /* By instance. */
        };
        struct memories memories;
        struct lanes lanes;
        struct world world;
    };
};

static struct thing things[MOST_THINGS];
static int thing_count, call_number;
static uint32_t backend;
static uint64_t seed, random_state;

/* What an awareness, a crowd and a world last saved. */
static struct {
    struct thing model;
    uint8_t bytes[16384];
    uint32_t count;
    bool agents_only;
} saves[WORLD + 1];

static uint32_t below(uint32_t end) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((random_state >> 32) * end >> 32);
}

static bool one_in(uint32_t count) { return below(count) == 0; }

/* The first two things are handles that never were. */
static void begin_sequence(void) {
    random_state = seed * 0x9e3779b97f4a7c15;
    things[0] = (struct thing){.handle = 0};
    things[1] = (struct thing){.handle = seed + 1};
    thing_count = 2;
    memset(saves, 0, sizeof saves);
}

static struct thing *make(enum kind kind, uint64_t handle, struct thing *owner) {
    ASSERT(thing_count < MOST_THINGS);
    for (int i = 0; i < thing_count; ++i) ASSERT(things[i].handle != handle);
    struct thing *thing = memset(&things[thing_count++], 0, sizeof *thing);
    thing->kind = kind, thing->handle = handle, thing->owner = owner, thing->live = true;
    return thing;
}

/* owner may be NULL, for any. */
static seeway_status status_of(const struct thing *thing, enum kind kind, const struct thing *owner) {
    return thing->live && thing->kind == kind && (!owner || thing->owner == owner) ? SEEWAY_OK : SEEWAY_ERROR_HANDLE;
}

static int live_count_in(enum kind kind, const struct thing *owner) {
    int count = 0;
    for (int i = 0; i < thing_count; ++i) count += status_of(&things[i], kind, owner) == SEEWAY_OK;
    return count;
}

static int live_count(enum kind kind) { return live_count_in(kind, NULL); }

/* The batches of its worlds take a context's tickets too. */
static bool is_busy(const struct thing *context) {
    int open = live_count_in(TICKET, context);
    for (const struct thing *thing = things; thing < things + thing_count; ++thing) {
        if (status_of(thing, WORLD, context) != SEEWAY_OK) continue;
        open += thing->world.looking + thing->world.listening + thing->world.drawing;
        for (int id = 0; id < IDS; ++id) open += thing->world.queries[id].progress == STARTED;
    }
    return open == SEEWAY_MAX_TICKETS;
}

/* Mostly a right one, now and then another context's, and else anything at all. */
static struct thing *pick(enum kind kind, const struct thing *owner) {
    if (one_in(16)) owner = NULL;
    const int count = live_count_in(kind, owner);
    if (count == 0 || one_in(16)) return &things[below(thing_count)];
    struct thing *thing = things;
    for (int left = (int)below(count); status_of(thing, kind, owner) != SEEWAY_OK || left-- > 0;) ++thing;
    return thing;
}

static seeway_status or_else(seeway_status first, bool wrong, seeway_status status) { return first == SEEWAY_OK && wrong ? status : first; }

/* Each call and status that came up, so that the test can tell that the sequences reach them. */
static struct {
    const char *call;
    seeway_status status;
} tallies[MOST_TALLIES];
static int tally_count;

static bool agree(seeway_status got, seeway_status wanted, const char *call) {
    if (got != wanted) {
        (void)fprintf(stderr, "seed %llu, call %d: %s gave %d, and the model %d; last error: %s\n",
                      (unsigned long long)seed, call_number, call, got, wanted, seeway_last_error());
        abort();
    }
    int i = 0;
    while (i < tally_count && (tallies[i].call != call || tallies[i].status != got)) ++i;
    ASSERT(i < MOST_TALLIES);
    tallies[i].call = call, tallies[i].status = got, tally_count += i == tally_count;
    return got == SEEWAY_OK;
}

/* The call gives the model's status. True if that is SEEWAY_OK. */
#define AGREE(call, wanted) agree(call, wanted, #call)
#define HOLDS(fact) (void)((fact) || agree(0, 1, #fact))

/* Now and then it is one row too small. */
static seeway_out room_for(void *rows, uint32_t size, uint32_t needed, seeway_status *status) {
    const bool small = needed > 0 && one_in(8);
    *status = or_else(*status, small, SEEWAY_ERROR_CAPACITY);
    return (seeway_out){.data = rows, .capacity = needed - small, .item_size = size};
}

/* Mostly what its kind last saved, and else that cut short or with a bit flipped. */
static seeway_in bytes_to_load(enum kind kind, seeway_status *status) {
    static uint8_t bytes[sizeof saves[0].bytes];
    seeway_in in = {.data = memcpy(bytes, saves[kind].bytes, sizeof bytes), .count = saves[kind].count, .item_size = 1};
    const bool damaged = in.count == 0 || one_in(4);
    if (damaged && one_in(2)) {
        in.count = below(in.count);
    } else if (damaged) {
        bytes[below(in.count)] ^= 1 << below(8);
    }
    *status = or_else(*status, damaged, SEEWAY_ERROR_FORMAT);
    return in;
}

#endif
