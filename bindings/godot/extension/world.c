/* The world's options, what leaves it, and its events. */
#include "native.h"

enum { EVENTS_IN_A_CALL = 256 };

static int64_t configure(native *self, arguments *in) {
    seeway_world_options options = {.struct_size = sizeof options, .crowd = self->crowd};
    options.latency = next_count(in);
    options.crowd_rate = next_float(in);
    return all_read(in) ? checked(self, seeway_world_configure(self->world, &options)) : BAD_CALL;
}

static int64_t configure_awareness(native *self, arguments *in) {
    seeway_awareness_options options = {.struct_size = sizeof options};
    options.notice_time = next_float(in);
    options.forget_time = next_float(in);
    options.grace_time = next_float(in);
    options.glimpse_level = next_float(in);
    options.min_visible_fraction = next_float(in);
    options.near_distance = next_float(in);
    options.dark_rate = next_float(in);
    options.edge_rate = next_float(in);
    return all_read(in) ? checked(self, seeway_world_configure_awareness(self->world, &options)) : BAD_CALL;
}

static int64_t send_ids(native *self, arguments *in, seeway_status (*function)(seeway_world, const seeway_in *)) {
    const gd_array ids = next_array(in, GD_PACKED_INT64_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    const seeway_in id_rows = array_in(&ids, sizeof(uint64_t));
    self->state_is_read = 0;
    return checked(self, function(self->world, &id_rows));
}

static int64_t remove_eyes(native *self, arguments *in) { return send_ids(self, in, seeway_world_remove_eyes); }

static int64_t lose_bodies(native *self, arguments *in) { return send_ids(self, in, seeway_world_lose_bodies); }

static int64_t forget_bodies(native *self, arguments *in) { return send_ids(self, in, seeway_world_forget_bodies); }

static int64_t remove_fogs(native *self, arguments *in) { return send_ids(self, in, seeway_world_remove_fogs); }

/* These two are as internal/events.gd reads them. */
typedef struct event_values {
    uint64_t kind, source, subject, body;
} event_values;

typedef struct event_measures {
    float position[3], amount;
} event_measures;

/* Takes all that wait. Their reasons can be read until the next call. */
static int64_t take_events(native *self, arguments *in) {
    gd_array values = next_array(in, GD_PACKED_INT64_ARRAY);
    gd_array measure_array = next_array(in, GD_PACKED_FLOAT32_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    rows *list = &self->rows.events;
    seeway_out out = {.capacity = EVENTS_IN_A_CALL, .item_size = sizeof(seeway_event), .count = EVENTS_IN_A_CALL};
    for (list->count = 0; out.count == out.capacity; list->count += out.count) {
        seeway_event *room = rows_reserve(list, (size_t)list->count + out.capacity, sizeof *room);
        if (!room) return out_of_memory(self);
        out.data = room + list->count;
        const seeway_status status = checked(self, seeway_world_events(self->world, &out));
        if (status < 0) return status;
    }

    const seeway_event *events = list->data;
    event_values *to = gd_write(&values, list->count * (int64_t)(sizeof *to / sizeof(uint64_t)));
    event_measures *measures = gd_write(&measure_array, list->count * (int64_t)(sizeof *measures / sizeof(float)));
    if (list->count && !(to && measures)) return out_of_memory(self);
    for (uint32_t i = 0; i < list->count; i++) {
        const seeway_event *e = &events[i];
        to[i] = (event_values){e->kind, e->source, e->subject, e->body};
        measures[i] = (event_measures){{e->position[0], e->position[1], e->position[2]}, e->amount};
    }
    return SEEWAY_OK;
}

static int64_t read_reason(native *self, arguments *in) {
    const uint32_t index = next_count(in);
    gd_array text = next_array(in, GD_PACKED_BYTE_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    if (index >= self->rows.events.count) return refuse(self, "there is no such event");
    const seeway_event *events = self->rows.events.data;
    gd_write_text(&text, events[index].reason);
    return SEEWAY_OK;
}

const method world_methods[] = {
    {"configure", configure},
    {"configure_awareness", configure_awareness},
    {"remove_eyes", remove_eyes},
    {"lose_bodies", lose_bodies},
    {"forget_bodies", forget_bodies},
    {"remove_fogs", remove_fogs},
    {"take_events", take_events},
    {"read_reason", read_reason},
    {0},
};
