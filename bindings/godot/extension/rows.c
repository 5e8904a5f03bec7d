#include <stdlib.h>
#include <string.h>

#include "native.h"

void *rows_reserve(rows *list, size_t count, size_t size) {
    if (list->data && count <= list->capacity) return list->data;
    if (count > INT32_MAX) return NULL;
    const size_t capacity = count + count / 2 + 16;
    void *data = realloc(list->data, capacity * size);
    if (!data) return NULL;
    list->data = data;
    list->capacity = (uint32_t)capacity;
    return data;
}

void *rows_append(rows *list, size_t count, size_t size) {
    char *data = rows_reserve(list, list->count + count, size);
    if (!data) return NULL;
    data += list->count * size;
    list->count += (uint32_t)count;
    return data;
}

seeway_status rows_add(native *self, rows *list, const void *row, size_t size) {
    void *end = rows_append(list, 1, size);
    if (!end) return out_of_memory(self);
    memcpy(end, row, size);
    return SEEWAY_OK;
}

seeway_out rows_out(const rows *list, size_t size) {
    return (seeway_out){.data = list->data, .capacity = list->capacity, .item_size = (uint32_t)size};
}

int rows_fit(rows *list, seeway_out *out) {
    if (!rows_reserve(list, out->count, out->item_size)) return 0;
    *out = rows_out(list, out->item_size);
    return 1;
}

seeway_in rows_in(const rows *list, size_t size) {
    return (seeway_in){.data = list->data, .count = list->count, .item_size = (uint32_t)size};
}

seeway_in rows_take(rows *list, size_t size) {
    const seeway_in all = rows_in(list, size);
    list->count = 0;
    return all;
}

seeway_in array_in(const gd_array *array, size_t size) {
    /* A count that does not fit is past every limit, and the library says so. */
    const uint32_t count = array->count > UINT32_MAX ? UINT32_MAX : (uint32_t)array->count;
    return (seeway_in){.data = gd_read(array), .count = count, .item_size = (uint32_t)size};
}

seeway_in id_range(native *self, int64_t first, int64_t count) {
    uint64_t *ids = count < 0 || count > SEEWAY_MAX_IDS ? NULL : rows_reserve(&self->rows.scratch, (size_t)count * sizeof *ids, 1);
    for (int64_t i = 0; ids && i < count; i++) ids[i] = (uint64_t)first + (uint64_t)i;
    return (seeway_in){.data = ids, .count = (uint32_t)count, .item_size = sizeof *ids};
}
