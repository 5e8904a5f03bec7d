/* Registers SeewayNative with Godot, and turns Variants into its methods' arguments. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "native.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

enum { MAX_ARGUMENTS = 16 };
enum reading { FITS, WRONG_TYPE, OUT_OF_RANGE };

static void *library;
static gd_name class_name, parent_name;

static enum reading in_range(const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(numbers[i]) <= (float)SEEWAY_MAX_COORDINATE)) return OUT_OF_RANGE;
    }
    return FITS;
}

static enum reading read_array(const void *variant, uint32_t type, uint32_t other_type, argument *a) {
    a->array = gd_array_of(variant, gd.variant_get_type(variant) == other_type ? other_type : type);
    return a->array.self ? FITS : WRONG_TYPE;
}

static enum reading read_argument(char letter, const void *variant, argument *a) {
    const void *value = NULL;
    switch (letter) {
    case 'b':
        value = gd_value(variant, GD_BOOL);
        if (value) a->i = *(const uint8_t *)value;
        return value ? FITS : WRONG_TYPE;
    case 'i':
        value = gd_value(variant, GD_INT);
        if (value) a->i = *(const int64_t *)value;
        return value ? FITS : WRONG_TYPE;
    case 'f':
    case 'g':
        value = gd_value(variant, GD_FLOAT);
        if (!value) return WRONG_TYPE;
        a->f = (float)*(const double *)value;
        return letter == 'f' ? in_range(&a->f, 1) : FITS;
    case 'v':
        a->vector = gd_value(variant, GD_VECTOR3);
        return a->vector ? in_range(a->vector, 3) : WRONG_TYPE;
    case 't':
        value = a->transform = gd_value(variant, GD_TRANSFORM3D);
        return value ? in_range(value, 12) : WRONG_TYPE;
    case 'B': return read_array(variant, GD_PACKED_BYTE_ARRAY, GD_TYPES, a);
    case 'I': return read_array(variant, GD_PACKED_INT32_ARRAY, GD_TYPES, a);
    case 'L': return read_array(variant, GD_PACKED_INT64_ARRAY, GD_TYPES, a);
    case 'F': return read_array(variant, GD_PACKED_FLOAT32_ARRAY, GD_TYPES, a);
    case 'U': return read_array(variant, GD_PACKED_VECTOR2_ARRAY, GD_TYPES, a);
    case 'V': return read_array(variant, GD_PACKED_VECTOR3_ARRAY, GD_TYPES, a);
    case 'P': return read_array(variant, GD_PACKED_VECTOR3_ARRAY, GD_PACKED_VECTOR2_ARRAY, a);
    case 'T': return read_array(variant, GD_ARRAY, GD_PACKED_FLOAT32_ARRAY, a);
    default: return WRONG_TYPE;
    }
}

static void call(void *userdata, void *instance, const void *const *variants, int64_t count, void *result, gd_call_error *error) {
    const method *m = userdata;
    const int32_t expected = (int32_t)strlen(m->signature);
    if (count != expected) {
        *error = (gd_call_error){count < expected ? GD_CALL_ERROR_TOO_FEW_ARGUMENTS : GD_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, expected};
        return;
    }
    *error = (gd_call_error){GD_CALL_OK, 0, 0};
    argument arguments[MAX_ARGUMENTS];
    for (int32_t i = 0; i < expected; i++) {
        const enum reading reading = read_argument(m->signature[i], variants[i], &arguments[i]);
        if (reading == WRONG_TYPE) *error = (gd_call_error){GD_CALL_ERROR_INVALID_ARGUMENT, i, 0};
        /* The library would refuse the whole batch for this one row. */
        if (reading == OUT_OF_RANGE) gd_return_int(result, refuse(instance, "its transform or a property is not finite, or is beyond 1e12"));
        if (reading != FITS) return;
    }
    gd_return_int(result, m->run(instance, arguments));
}

static void *create_instance(void *userdata, uint8_t notify) {
    (void)userdata;
    (void)notify; /* A RefCounted does nothing on NOTIFICATION_POSTINITIALIZE. */
    native *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    void *object = gd.classdb_construct_object2(&parent_name);
    gd.object_set_instance(object, &class_name, self);
    return object;
}

static void free_instance(void *userdata, void *instance) {
    (void)userdata;
    close_context(instance);
    free(instance);
}

static void register_methods(const method *m) {
    for (; m->name; m++) {
        gd_name name = gd_name_new(m->name);
        const gd_method_info info = {.name = &name, .method_userdata = (void *)m, .call_func = call, .method_flags = GD_METHOD_FLAG_VARARG};
        gd.classdb_register_extension_class_method(library, &class_name, &info);
        gd_name_free(&name);
    }
}

static void initialize(void *userdata, uint32_t level) {
    (void)userdata;
    if (level != GD_INITIALIZATION_SCENE) return;
    class_name = gd_name_new("SeewayNative");
    parent_name = gd_name_new("RefCounted");
    const gd_class_info info = {.is_exposed = 1, .create_instance_func = create_instance, .free_instance_func = free_instance};
    gd.classdb_register_extension_class5(library, &class_name, &parent_name, &info);
    const method *lists[] = {context_methods, scene_methods, sight_methods, awareness_methods, crowd_methods, wall_methods, NULL};
    for (const method **list = lists; *list; list++) register_methods(*list);
}

static void deinitialize(void *userdata, uint32_t level) {
    (void)userdata;
    if (level != GD_INITIALIZATION_SCENE) return;
    gd.classdb_unregister_extension_class(library, &class_name);
    gd_name_free(&class_name);
    gd_name_free(&parent_name);
}

EXPORTED uint8_t seeway_godot_init(gd_lookup lookup, void *loaded_library, gd_initialization *initialization) {
    library = loaded_library;
    *initialization = (gd_initialization){GD_INITIALIZATION_SCENE, NULL, initialize, deinitialize};
    return gd_load(lookup) != 0;
}
