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
    if (self->crowd_context) seeway_context_destroy(self->crowd_context);
    rows lists[sizeof self->rows / sizeof(rows)];
    memcpy(lists, &self->rows, sizeof lists);
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) free(lists[i].data);
    memset(self, 0, sizeof *self);
}

static void write_text(gd_array *bytes, const char *text) {
    const size_t length = strlen(text);
    void *data = gd_write(bytes, (int64_t)length);
    if (data) memcpy(data, text, length);
}

/* (backend, threads for sight) */
static int64_t open_context(native *self, argument *a) {
    close_context(self);
    const seeway_options options = {.struct_size = sizeof options, .backend = (uint32_t)a[0].i, .threads = (uint32_t)a[1].i};
    const seeway_options crowd_options = {.struct_size = sizeof crowd_options, .backend = SEEWAY_BACKEND_CPU};
    seeway_status status = seeway_context_create(&options, &self->context);
    if (status == SEEWAY_OK) status = seeway_context_create(&crowd_options, &self->crowd_context);
    if (status == SEEWAY_OK) status = seeway_crowd_create(self->crowd_context, NULL, &self->crowd);
    return checked(self, status);
}

static int64_t close_now(native *self, argument *a) {
    (void)a;
    close_context(self);
    return SEEWAY_OK;
}

/* (adapter, vector_path) in UTF-8. Returns the backend. */
static int64_t info(native *self, argument *a) {
    seeway_info info = {.struct_size = sizeof info};
    const seeway_status status = checked(self, seeway_context_info(self->context, &info));
    write_text(&a[0].array, info.adapter);
    write_text(&a[1].array, info.vector_path);
    return status < 0 ? (int64_t)status : (int64_t)info.backend;
}

/* (text) in UTF-8 */
static int64_t last_error(native *self, argument *a) {
    write_text(&a[0].array, self->error);
    return SEEWAY_OK;
}

const method context_methods[] = {
    {"open", "ii", open_context},
    {"close", "", close_now},
    {"info", "BB", info},
    {"last_error", "B", last_error},
    {0},
};
