#include "godot.h"

#include <stddef.h>
#include <string.h>

struct gd_interface gd;

static gd_getter getters[GD_TYPES];
static gd_builtin_method sizes[GD_TYPES], resizes[GD_TYPES];
static gd_constructor from_int;

int gd_load(gd_lookup lookup) {
/* NOLINTBEGIN(bugprone-macro-parentheses): it spells a type. */
#define LOAD(name, type, result, parameters)       \
    gd.name = (result(*) parameters)lookup(#name); \
    if (!gd.name) return 0;
    /* NOLINTEND(bugprone-macro-parentheses) */
    GD_FUNCTIONS(LOAD)

    /* Godot prints an error when it is asked for a function that it lacks, so its version decides. */
    gd_version version;
    gd.get_godot_version(&version);
    const char *registers = version.minor >= 7   ? "classdb_register_extension_class6"
                            : version.minor >= 5 ? "classdb_register_extension_class5"
                                                 : "classdb_register_extension_class4";
    gd.register_class = (void (*)(void *, const void *, const void *, const gd_class_info *))lookup(registers);
    gd.construct_object = (void *(*)(const void *))lookup(version.minor >= 7 ? "classdb_construct_object3" : "classdb_construct_object2");
    if (!gd.register_class || !gd.construct_object) return 0;

    gd_name size = gd_name_new("size"), resize = gd_name_new("resize");
    for (uint32_t type = GD_BOOL; type < GD_TYPES; type++) {
        getters[type] = gd.variant_get_ptr_internal_getter(type);
        if (type < GD_ARRAY) continue;
        sizes[type] = gd.variant_get_ptr_builtin_method(type, &size, GD_HASH_SIZE);
        resizes[type] = gd.variant_get_ptr_builtin_method(type, &resize, GD_HASH_RESIZE);
    }
    gd_name_free(&size);
    gd_name_free(&resize);
    from_int = gd.get_variant_from_type_constructor(GD_INT);
    return sizes[GD_ARRAY] && resizes[GD_ARRAY];
}

gd_name gd_name_new(const char *text) {
    gd_name name;
    gd.string_name_new_with_latin1_chars(&name, text, 0);
    return name;
}

void gd_name_free(gd_name *name) { gd.variant_get_ptr_destructor(GD_STRING_NAME)(name); }

gd_variant gd_variant_of(uint32_t type, void *value) {
    gd_variant variant;
    gd.get_variant_from_type_constructor(type)(&variant, value);
    return variant;
}

gd_variant gd_call(gd_variant *self, const char *method, gd_variant *argument) {
    gd_name name = gd_name_new(method);
    gd_variant result;
    gd_call_error error;
    gd.variant_call(self, &name, (const void *[]){argument}, argument != NULL, &result, &error);
    gd_name_free(&name);
    if (argument) gd.variant_destroy(argument);
    return result;
}

void *gd_value(const void *variant, uint32_t type) {
    return gd.variant_get_type(variant) == type ? getters[type]((void *)variant) : NULL;
}

void gd_return_int(void *variant, int64_t value) { from_int(variant, &value); }

gd_array gd_array_of(const void *variant, uint32_t type) {
    gd_array array = {.self = gd_value(variant, type), .type = type};
    if (array.self) sizes[type](array.self, NULL, &array.count, 0);
    return array;
}

const void *gd_read(const gd_array *array) {
    if (array->count == 0) return NULL;
    switch (array->type) {
    case GD_PACKED_BYTE_ARRAY: return gd.packed_byte_array_operator_index_const(array->self, 0);
    case GD_PACKED_INT32_ARRAY: return gd.packed_int32_array_operator_index_const(array->self, 0);
    case GD_PACKED_INT64_ARRAY: return gd.packed_int64_array_operator_index_const(array->self, 0);
    case GD_PACKED_FLOAT32_ARRAY: return gd.packed_float32_array_operator_index_const(array->self, 0);
    case GD_PACKED_VECTOR2_ARRAY: return gd.packed_vector2_array_operator_index_const(array->self, 0);
    case GD_PACKED_VECTOR3_ARRAY: return gd.packed_vector3_array_operator_index_const(array->self, 0);
    default: return NULL;
    }
}

void *gd_write(gd_array *array, int64_t count) {
    if (count != array->count) {
        const void *arguments[] = {&count};
        int64_t error = 0;
        resizes[array->type](array->self, arguments, &error, 1);
        if (error) return NULL;
        array->count = count;
    }
    if (count == 0) return NULL;
    switch (array->type) {
    case GD_PACKED_BYTE_ARRAY: return gd.packed_byte_array_operator_index(array->self, 0);
    case GD_PACKED_INT32_ARRAY: return gd.packed_int32_array_operator_index(array->self, 0);
    case GD_PACKED_INT64_ARRAY: return gd.packed_int64_array_operator_index(array->self, 0);
    case GD_PACKED_FLOAT32_ARRAY: return gd.packed_float32_array_operator_index(array->self, 0);
    case GD_PACKED_VECTOR2_ARRAY: return gd.packed_vector2_array_operator_index(array->self, 0);
    case GD_PACKED_VECTOR3_ARRAY: return gd.packed_vector3_array_operator_index(array->self, 0);
    default: return NULL;
    }
}

void gd_write_text(gd_array *bytes, const char *text) {
    const size_t length = strlen(text);
    void *data = gd_write(bytes, (int64_t)length);
    if (data) memcpy(data, text, length);
}
