/* The context: opening, closing, and why a call failed. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "native.h"

seeway_status refuse(native *self, const char *why) {
    (void)snprintf(self->error, sizeof self->error, "%s", why);
    return SEEWAY_ERROR_ARGUMENT;
}

seeway_status out_of_memory(native *self) { return refuse(self, "there is not enough memory"); }

seeway_status checked(native *self, seeway_status status) {
    if (status < 0) refuse(self, seeway_last_error());
    return status;
}

void close_context(native *self) {
    if (self->context) seeway_context_destroy(self->context);
    rows lists[sizeof self->rows / sizeof(rows)];
    memcpy(lists, &self->rows, sizeof lists);
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) free(lists[i].data);
    memset(self, 0, sizeof *self);
}

/* With a crowd of 0, it makes its own. */
static int64_t open_context(native *self, arguments *in) {
    const uint32_t backend = next_count(in);
    const seeway_crowd crowd = next_id(in);
    if (!all_read(in)) return BAD_CALL;

    close_context(self);
    const seeway_options options = {.struct_size = sizeof options, .backend = backend};
    seeway_status status = seeway_context_create(&options, &self->context);
    self->crowd = crowd;
    if (status == SEEWAY_OK && !crowd) status = seeway_crowd_create(self->context, NULL, &self->crowd);
    const seeway_world_options world_options = {.struct_size = sizeof world_options, .crowd = self->crowd};
    if (status == SEEWAY_OK) status = seeway_world_create(self->context, &world_options, &self->world);
    return checked(self, status);
}

static int64_t close_now(native *self, arguments *in) {
    if (!all_read(in)) return BAD_CALL;
    close_context(self);
    return SEEWAY_OK;
}

static int64_t get_crowd(native *self, arguments *in) {
    gd_array handle = next_array(in, GD_PACKED_INT64_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    seeway_crowd *crowd = gd_write(&handle, 1);
    if (crowd) *crowd = self->crowd;
    return crowd ? SEEWAY_OK : out_of_memory(self);
}

/* Returns the backend. */
static int64_t info(native *self, arguments *in) {
    gd_array adapter = next_array(in, GD_PACKED_BYTE_ARRAY);
    gd_array vector_path = next_array(in, GD_PACKED_BYTE_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    seeway_info info = {.struct_size = sizeof info};
    const seeway_status status = checked(self, seeway_context_info(self->context, &info));
    gd_write_text(&adapter, info.adapter);
    gd_write_text(&vector_path, info.vector_path);
    return status < 0 ? (int64_t)status : (int64_t)info.backend;
}

static int64_t last_error(native *self, arguments *in) {
    gd_array text = next_array(in, GD_PACKED_BYTE_ARRAY);
    if (!all_read(in)) return BAD_CALL;
    gd_write_text(&text, self->error);
    return SEEWAY_OK;
}

const method context_methods[] = {
    {"open", open_context},
    {"close", close_now},
    {"get_crowd", get_crowd},
    {"info", info},
    {"last_error", last_error},
    {0},
};
