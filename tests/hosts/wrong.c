/* Calls every function rightly in every layout, and then wrongly in every way that the rules of its
 * arguments give. It reports each miss. A second argument picks one function. */
#include "wrong/layout.h"

static const char *backend;
static struct fixture foreign, ended, orphaned;
static struct call call;
static uint64_t state;
static int misses;

#define EXPECT(holds, format, ...) \
    (void)((holds) || (++misses, fprintf(stderr, "%s, %s: " format "\n", call.function->name, call.layout->name, ##__VA_ARGS__)))

/* ---- Right calls ---- */

struct outcome {
    uint64_t written, state;
    uint32_t counts[MOST_OUTPUTS];
};

static void mix_output(uint64_t *hash, const struct site *site) {
    static const uint8_t zeros[256];
    const seeway_out out = LOAD(seeway_out, site->at);
    const struct type *type = site->field->type;
    EXPECT(out.count > 0, "%s is empty", site->text);
    for (size_t i = 0; i < out.count; ++i) {
        const uint8_t *row = (const uint8_t *)out.data + i * (out.stride ? out.stride : out.item_size);
        mix(hash, row, known_size(call.layout, type));
        if (out.item_size > type->size) EXPECT(!memcmp(row + type->size, zeros, call.layout->later), "%s has later fields set", site->text);
        allow(&call, row, out.item_size);
    }
}

static struct outcome call_rightly(const struct function *function, const struct layout *layout, const uint32_t *capacities) {
    struct outcome outcome = {0};
    open_call(&call, function, layout, capacities, backend);
    remember(&call);
    const seeway_status status = function->call(&call.arguments);
    EXPECT(status == SEEWAY_OK, "%s", seeway_last_error());
    int outputs = 0;
    for (const struct site *site = call.sites; status == SEEWAY_OK && site < call.sites + call.site_count; ++site) {
        const enum rule rule = site->field ? site->field->rule : ANY;
        if (rule == WRITTEN) mix(&outcome.written, site->at, site->field->size);
        if (rule == NEW_HANDLE) call.fixture.handles[site->field->kind] = LOAD(uint64_t, site->at);
        if (rule == WRITTEN || rule == MEASURED || rule == NEW_HANDLE) allow(&call, site->at, site->field->size);
        if (rule == ROWS_OUT) {
            mix_output(&outcome.written, site);
            outcome.counts[outputs++] = LOAD(seeway_out, site->at).count;
        }
    }
    /* Fields that are zero and yet there, such as rays, may be written. */
    EXPECT(as_remembered(&call) || layout->first_only != layout->first_size, "wrote outside its outputs");
    outcome.state = close_call(&call);
    return outcome;
}

static const struct layout packed = {.name = "packed"}, spread = {.name = "longer and spread", .later = 24, .gap = 3};
static const struct layout first_fields = {.name = "first fields", .first_only = true};
static const struct layout layouts[] = {
    {.name = "exact"},
    {.name = "at a page's start", .at_start = true},
    {.name = "misaligned", .slack = 1},
    {.name = "longer", .later = 8},
    {.name = "spread", .gap = 8},
    {.name = "longer and spread", .later = 24, .gap = 3},
    {.name = "overlapping", .at_start = true, .overlapped = true},
    {.name = "first sizes", .first_only = true, .first_size = true},
    {.name = "first sizes, longer", .first_only = true, .first_size = true, .later = 8},
    {.name = "first sizes, spread", .first_only = true, .first_size = true, .gap = 8},
};

/* Each output has just the room that it needs. */
static void call_in_every_layout(const struct function *function, const struct outcome *whole) {
    const struct outcome first = call_rightly(function, &first_fields, NULL);
    for (size_t i = 0; i < sizeof layouts / sizeof layouts[0]; ++i) {
        const struct outcome *wanted = layouts[i].first_only ? &first : whole, got = call_rightly(function, &layouts[i], wanted->counts);
        EXPECT(got.written == wanted->written, "gave other results than with packed rows");
        EXPECT(got.state == wanted->state, "had another effect than with packed rows");
    }
}

/* ---- Wrong calls ---- */

/* With size bytes of value at a place, the call gives status, says text and more, and changes nothing. */
static void try_bytes(uint8_t *at, const void *value, size_t size, seeway_status status, const char *text, const char *more) {
    uint8_t right[64];
    char message[1024], wanted[2 * TEXT_SIZE];
    (void)snprintf(wanted, sizeof wanted, "%s%s", text, more);
    memcpy(right, at, size);
    memcpy(at, value, size);
    remember(&call);
    const bool unread = status == SEEWAY_ERROR_LIMIT && strcmp(more, ".count") == 0;
    if (unread) protect_rows(&call, PROT_NONE);
    const seeway_status got = call.function->call(&call.arguments);
    if (unread) protect_rows(&call, PROT_READ | PROT_WRITE);
    (void)snprintf(message, sizeof message, "%s", got == SEEWAY_OK ? "" : seeway_last_error());

    unsigned long long shown = 0;
    memcpy(&shown, value, size < sizeof shown ? size : sizeof shown);
    const uint64_t before = state;
    state = state_of(&call.fixture);
    EXPECT(got == status && strstr(message, wanted), "%s = %#llx should give %d, and gave %d: %s", wanted, shown, status, got, message);
    EXPECT(got == SEEWAY_OK || as_remembered(&call), "%s = %#llx wrote to the caller's memory", wanted, shown);
    EXPECT(got == SEEWAY_OK || state == before, "%s = %#llx changed the fixture", wanted, shown);
    memcpy(at, right, size);
}

/* Takes all of a world's events. Returns how many were refusals, and gives the last of those. */
static int take_refusals(seeway_world world, seeway_event *last) {
    seeway_event event;
    seeway_out out = {.data = &event, .capacity = 1, .item_size = sizeof event};
    for (int count = 0;; count += event.kind == SEEWAY_EVENT_REFUSED) {
        OK(seeway_world_events(world, &out));
        if (out.count == 0) return count;
        if (event.kind == SEEWAY_EVENT_REFUSED) *last = event;
    }
}

/* With size bytes of value at a place, the call succeeds, and one event names the row and the field. Once that is put right, none does. */
static void try_refusal(const struct site *site, uint8_t *at, const void *value, size_t size) {
    const seeway_world world = call.fixture.handles[WORLD];
    uint8_t right[64];
    seeway_event event = {0};
    memcpy(right, at, size);
    memcpy(at, value, size);
    EXPECT(call.function->call(&call.arguments) == SEEWAY_OK, "%s failed the call: %s", site->text, seeway_last_error());
    const int count = take_refusals(world, &event);
    EXPECT(count == 1 && event.source == site->source && event.subject == site->subject && strstr(event.reason, site->field->name),
           "%s gave %d refusals, the last from source %u and subject %llu: %s", site->text, count, event.source,
           (unsigned long long)event.subject, event.reason);
    memcpy(at, right, size);
    EXPECT(call.function->call(&call.arguments) == SEEWAY_OK && take_refusals(world, &event) == 0, "%s is refused though it is right", site->text);
}

static void try_value(const struct site *site, uint8_t *at, const void *value, size_t size, seeway_status status) {
    if (site->source) {
        try_refusal(site, at, value, size);
    } else {
        try_bytes(at, value, size, status, site->text, "");
    }
}

static void try_integer(const struct site *site, uint64_t value, seeway_status status) {
    try_value(site, site->at, &value, site->field->size, status);
}

static void try_each_number(const struct site *site, float value, seeway_status status) {
    for (size_t i = 0; i < site->field->size; i += sizeof value) try_value(site, site->at + i, &value, sizeof value, status);
}

static void wrong_numbers(const struct site *site) {
    const struct field *field = site->field;
    try_each_number(site, NAN, SEEWAY_ERROR_ARGUMENT);
    try_each_number(site, INFINITY, SEEWAY_ERROR_ARGUMENT);
    try_each_number(site, -INFINITY, SEEWAY_ERROR_ARGUMENT);
    if (field->rule != NUMBERS) try_each_number(site, -1, SEEWAY_ERROR_ARGUMENT);
    if (field->rule == SHARE || field->most == 1) try_each_number(site, nextafterf(1, 2), SEEWAY_ERROR_ARGUMENT);
    if (field->limit == 0) return;
    const float past = nextafterf((float)field->limit, INFINITY);
    try_each_number(site, past, SEEWAY_ERROR_LIMIT);
    if (field->rule == NUMBERS) try_each_number(site, -past, SEEWAY_ERROR_LIMIT);
}

static void wrong_handles(const struct site *site) {
    const enum kind kind = site->field->kind;
    const uint64_t right = call.fixture.handles[kind], wrong[] = {1, right + 1, right ^ (1ull << 63), UINT64_MAX, ended.handles[kind], orphaned.handles[kind]};
    for (size_t i = 0; i < sizeof wrong / sizeof wrong[0]; ++i) try_integer(site, wrong[i], SEEWAY_ERROR_HANDLE);
    for (enum kind other = CONTEXT; other < KINDS; ++other) {
        if (other != kind) try_integer(site, call.fixture.handles[other], SEEWAY_ERROR_HANDLE);
    }
    if (!site->field->optional) try_integer(site, 0, SEEWAY_ERROR_HANDLE);
    if (site->field->rule == OWNED) try_integer(site, foreign.handles[kind], SEEWAY_ERROR_HANDLE);
}

static void try_word(uint8_t *at, size_t value, seeway_status status, const struct site *site, const char *more) {
    try_bytes(at, &(uint32_t){value}, sizeof(uint32_t), status, site->text, more);
}

static void wrong_sizes(const struct site *site, uint8_t *at, const struct type *type, const char *more) {
    if (!site->field->optional) try_word(at, 0, SEEWAY_ERROR_ARGUMENT, site, more);
    if (!type->first_size) {
        try_word(at, type->size + 1 + type->size % 2, SEEWAY_ERROR_ARGUMENT, site, more);
        return;
    }
    for (size_t size = 4; size < type->size; size += 4) {
        if (size < type->first_size || size % 8 != 0) try_word(at, size, SEEWAY_ERROR_ARGUMENT, site, more);
    }
    try_word(at, type->size - 1, SEEWAY_ERROR_ARGUMENT, site, more);
    try_word(at, SEEWAY_MAX_STRUCT_SIZE + 1, SEEWAY_ERROR_LIMIT, site, more);
    try_word(at, UINT32_MAX, SEEWAY_ERROR_LIMIT, site, more);
}

/* seeway_in and seeway_out agree in these fields. */
static void wrong_rows(const struct site *site) {
    const seeway_in rows = LOAD(seeway_in, site->at);
    const uintptr_t addresses[] = {0, 8, UINTPTR_MAX - 1};
    for (size_t i = 0; i < 3; ++i) try_bytes(site->at, &addresses[i], sizeof addresses[i], SEEWAY_ERROR_ARGUMENT, site->text, ".data");
    wrong_sizes(site, site->at + offsetof(seeway_in, item_size), site->field->type, ".item_size");
    uint8_t *stride = site->at + offsetof(seeway_in, stride);
    if (rows.item_size > 1) try_word(stride, rows.item_size - 1, SEEWAY_ERROR_ARGUMENT, site, ".stride");
    try_word(stride, SEEWAY_MAX_STRIDE + 1, SEEWAY_ERROR_LIMIT, site, ".stride");
    try_word(stride, 0u - rows.item_size, SEEWAY_ERROR_LIMIT, site, ".stride");
}

static void wrong_input(const struct site *site) {
    const struct field *field = site->field;
    uint8_t *count = site->at + offsetof(seeway_in, count);
    wrong_rows(site);
    try_word(site->at + offsetof(seeway_in, reserved), 1, SEEWAY_ERROR_ARGUMENT, site, ".reserved");
    try_word(count, (size_t)field->limit + 1, SEEWAY_ERROR_LIMIT, site, ".count");
    try_word(count, UINT32_MAX, SEEWAY_ERROR_LIMIT, site, ".count");
    const char *own_name = field->one_fewer == SEEWAY_ERROR_FORMAT ? "saved" : field->name[0] ? field->name : site->text;
    if (field->one_fewer) try_bytes(count, &(uint32_t){LOAD(uint32_t, count) - 1}, sizeof(uint32_t), field->one_fewer, own_name, "");
    try_bytes(site->at, &(seeway_in){.reserved = 1}, sizeof(seeway_in), SEEWAY_ERROR_ARGUMENT, site->text, ".reserved");
}

static void wrong_output(const struct site *site) {
    const seeway_out right = LOAD(seeway_out, site->at);
    wrong_rows(site);
    if (site->field->partial) return;
    seeway_out small[2] = {right, {.item_size = right.item_size}};
    --small[0].capacity;
    for (size_t i = 0; i < 2; ++i) {
        try_bytes(site->at, &small[i], sizeof small[i], SEEWAY_ERROR_CAPACITY, site->text, ".capacity");
        STORE(site->at, small[i]);
        (void)call.function->call(&call.arguments);
        EXPECT(LOAD(seeway_out, site->at).count == right.capacity, "%s.count does not say what is needed", site->text);
        STORE(site->at, right);
    }
}

static void wrong_field(const struct site *site) {
    static const uint8_t zeros[64];
    const struct field *field = site->field;
    if (field->needed || (field->rule == POINTER && !field->optional)) try_value(site, site->at, zeros, field->size, SEEWAY_ERROR_ARGUMENT);
    switch (field->rule) {
    case OWN_SIZE: wrong_sizes(site, site->at, site->owner, ""); break;
    case FLAGS:
        for (uint32_t bit = 1; bit != 0; bit <<= 1) {
            if (!(field->most & bit)) try_integer(site, bit, SEEWAY_ERROR_ARGUMENT);
        }
        break;
    case RESERVED:
    case INDEX:
        try_integer(site, field->most + 1, SEEWAY_ERROR_ARGUMENT);
        try_integer(site, 1ull << (8 * field->size - 1), SEEWAY_ERROR_ARGUMENT);
        break;
    case COUNT:
        if (field->limit == 0) break;
        try_integer(site, (uint64_t)field->limit + 1, SEEWAY_ERROR_LIMIT);
        try_integer(site, UINT32_MAX, SEEWAY_ERROR_LIMIT);
        break;
    case NUMBERS:
    case SIZE:
    case SHARE: wrong_numbers(site); break;
    case SAVED: try_bytes(site->at, &(uint8_t){*site->at ^ 1}, 1, SEEWAY_ERROR_FORMAT, "saved", ""); break;
    case HANDLE:
    case OWNED: wrong_handles(site); break;
    case ROWS_IN: wrong_input(site); break;
    case ROWS_OUT: wrong_output(site); break;
    default: break;
    }
}

static void call_wrongly(const struct function *function, const struct layout *layout, const uint32_t *capacities, uint64_t untouched) {
    open_call(&call, function, layout, capacities, backend);
    state = state_of(&call.fixture);
    for (const struct site *site = call.sites; site < call.sites + call.site_count; ++site) {
        if (site->source) continue;
        if (site->field) {
            wrong_field(site);
        } else if (site->owner != &info_type) { /* All of that one is written. */
            try_bytes(site->at, "\1", 1, SEEWAY_ERROR_ARGUMENT, site->text, " sets byte");
            try_bytes(site->at + layout->later - 1, "\1", 1, SEEWAY_ERROR_ARGUMENT, site->text, " sets byte");
        }
    }
    EXPECT(close_call(&call) == untouched, "the wrong calls changed the fixture");
}

/* These calls succeed, and so they change the fixture. */
static void call_with_refused_rows(const struct function *function, const struct layout *layout) {
    open_call(&call, function, layout, NULL, backend);
    /* Eye 1 is due in every look, so each starts a batch, and checks its smoke and lights. */
    for (const struct site *site = call.sites; site < call.sites + call.site_count; ++site) {
        if (site->source) wrong_field(site);
    }
    close_call(&call);
}

/* ---- The rest ---- */

/* The second row's number is bad. Unless it is one that such an agent does not read, only that row is invalid. */
static void step_with_bad_number(const seeway_agent rows[2], const struct field *field) {
    const bool seeks = rows[1].flags & SEEWAY_AGENT_SEEKS, invalid = seeks ? !field->steered : !field->seeking;
    const seeway_step wrong = {sizeof wrong, step.dt, {.data = rows, .count = 2, .item_size = sizeof rows[0]}};
    seeway_motion motions[2][2];
    seeway_world world = 0;
    OK(seeway_world_create(foreign.context, NULL, &world));
    OK(rvo_step(foreign.handles[CROWD], &wrong, &(seeway_step_results){sizeof(seeway_step_results), .motions = ROOM(motions[0])}));
    OK(seeway_world_step(world, &wrong, &(seeway_step_results){sizeof(seeway_step_results), .motions = ROOM(motions[1])}));
    for (int i = 0; i < 2; ++i) {
        ASSERT(motions[i][0].flags == 0 && motions[i][0].velocity[0] == 1);
        ASSERT(invalid ? motions[i][1].flags == SEEWAY_MOTION_INVALID && motions[i][1].velocity[0] == 0 : motions[i][1].velocity[0] > 0);
    }
    seeway_event event = {0};
    ASSERT(take_refusals(world, &event) == invalid);
    ASSERT(!invalid || (event.source == SEEWAY_SOURCE_AGENT && event.subject == rows[1].id && strstr(event.reason, field->name)));
    OK(seeway_world_destroy(world));
}

static void wrong_agents(void) {
    seeway_agent rows[2] = {agents[0], agents[0]};
    seeway_motion motions[2];
    seeway_step_results results = {.struct_size = sizeof results, .motions = ROOM(motions)};
    FAILS(rvo_step(foreign.handles[CROWD], &(seeway_step){sizeof step, step.dt, ALL(rows)}, &results), ARGUMENT, "agents[1].id");
    for (const struct field *field = agent_type.fields; field->name; ++field) {
        for (size_t i = 0; field->rule == AGENT_NUMBER && i < 2 * field->size; i += sizeof(float)) {
            const float value = i < field->size ? NAN : INFINITY;
            for (int seeks = 0; seeks < 2; ++seeks) {
                rows[1] = agents[1];
                rows[1].preferred_velocity[0] = 1;
                rows[1].flags = seeks ? SEEWAY_AGENT_SEEKS : 0;
                STORE((uint8_t *)&rows[1] + field->offset + i % field->size, value);
                step_with_bad_number(rows, field);
            }
        }
    }
}

/* What is wrong only beside something else. */
static void wrong_for_the_world(seeway_world world) {
    FAILS(seeway_world_ask(world, &(seeway_query){sizeof query, .id = 1}), ARGUMENT, "query.id");
    FAILS(seeway_world_ask(world, &(seeway_query){sizeof query, .id = 9, .places = ALL(places), .rays = ALL(rays)}), ARGUMENT, "only one of the two");
    FAILS(seeway_world_answer(world, ANSWERED_RAYS, &(seeway_out){.item_size = sizeof(seeway_exposure)}), ARGUMENT, "the other call");
    FAILS(seeway_world_answer_rays(world, 1, &(seeway_out){.item_size = sizeof(seeway_hit)}), ARGUMENT, "the other call");
    const seeway_options others[2] = {
        {sizeof options, SEEWAY_BACKEND_CPU, .axes = SEEWAY_AXES_Z_UP_LEFT_HANDED}, {sizeof options, SEEWAY_BACKEND_CPU, .units_per_meter = 100}};
    for (int i = 0; i < 2; ++i) {
        seeway_context other = 0;
        seeway_world_options unlike = {.struct_size = sizeof unlike};
        OK(seeway_context_create(&others[i], &other));
        OK(seeway_crowd_create(other, NULL, &unlike.crowd));
        FAILS(seeway_world_configure(world, &unlike), ARGUMENT, "options.crowd");
        FAILS(seeway_world_create(foreign.context, &unlike, &(seeway_world){0}), ARGUMENT, "options.crowd");
        OK(seeway_context_destroy(other));
    }
}

static void save_examples(void) {
    static uint8_t bytes[KINDS][4096];
    seeway_out out[KINDS] = {[AWARENESS] = ROOM(bytes[AWARENESS]), [CROWD] = ROOM(bytes[CROWD]), [WORLD] = ROOM(bytes[WORLD])};
    const uint64_t *h = foreign.handles;
    update_with(h[AWARENESS], stimuli[1]);
    OK(seeway_walls_set(h[CROWD], &ALL(walls)));
    OK(seeway_awareness_save(h[AWARENESS], &out[AWARENESS]));
    OK(seeway_crowd_save(h[CROWD], &out[CROWD]));
    OK(seeway_world_save(h[WORLD], &out[WORLD]));
    for (enum kind kind = AWARENESS; kind <= WORLD; ++kind) saved[kind] = (seeway_in){.data = bytes[kind], .count = out[kind].count, .item_size = 1};
    saved_world.bytes = saved[WORLD];
    for (enum kind kind = AWARENESS; kind <= WORLD; ++kind) {
        if (kind != AWARENESS) FAILS(seeway_awareness_load(h[AWARENESS], &saved[kind]), FORMAT, "saved");
        if (kind != CROWD) FAILS(seeway_crowd_load(h[CROWD], &saved[kind]), FORMAT, "saved");
        if (kind != WORLD) FAILS(seeway_world_load(h[WORLD], &(seeway_saved_world){sizeof saved_world, .bytes = saved[kind]}), FORMAT, "saved");
    }
}

/* A field that the header gains leaves a hole. */
static void check_rules(const struct type *type) {
    size_t end = 0;
    for (const struct field *field = type->fields; field->name; end += field->size, ++field) {
        ASSERT(field->offset == end);
        if (field->type) check_rules(field->type);
    }
    ASSERT(end == type->size && "wrong/rules.h has a rule for every field");
}

int main(int count, char **arguments) {
    ASSERT(count >= 2);
    backend = arguments[1];
    foreign = open_fixture(backend), ended = open_fixture(backend), orphaned = open_fixture(backend);
    save_examples();
    wrong_agents();
    wrong_for_the_world(foreign.handles[WORLD]);
    OK(seeway_mesh_destroy(ended.context, ended.handles[MESH]));
    OK(perception_cancel(ended.context, ended.handles[TICKET]));
    OK(seeway_awareness_destroy(ended.handles[AWARENESS]));
    OK(seeway_crowd_destroy(ended.handles[CROWD]));
    OK(seeway_world_destroy(ended.handles[WORLD]));
    OK(seeway_context_destroy(orphaned.context));
    ended.handles[CONTEXT] = orphaned.context;

    struct fixture untouched = open_fixture(backend);
    const uint64_t untouched_state = close_fixture(&untouched);
    for (const struct function *f = functions; f < functions + sizeof functions / sizeof *f; ++f) {
        if (count > 2 && strcmp(arguments[2], f->name) != 0) continue;
        for (const struct field *argument = f->arguments.fields; argument->name; ++argument) {
            if (argument->type) check_rules(argument->type);
        }
        const int earlier = misses;
        const struct outcome whole = call_rightly(f, &packed, NULL);
        if (misses > earlier) continue;
        EXPECT((whole.state != untouched_state) == (f->effect == CHANGES), "the right call has another effect than its table says");
        call_in_every_layout(f, &whole);
        call_wrongly(f, &packed, whole.counts, untouched_state);
        call_wrongly(f, &spread, whole.counts, untouched_state);
        call_with_refused_rows(f, &packed);
        call_with_refused_rows(f, &spread);
    }
    return misses > 0;
}
