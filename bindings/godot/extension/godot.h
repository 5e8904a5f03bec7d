/* The part of Godot's extension interface that Seeway uses. tests/interface.c holds it against
 * the header that the engine itself writes. */
#ifndef SEEWAY_GODOT_H
#define SEEWAY_GODOT_H

#include <stdint.h>

enum {
    GD_BOOL = 1,
    GD_INT = 2,
    GD_FLOAT = 3,
    GD_STRING = 4,
    GD_VECTOR3 = 9,
    GD_TRANSFORM3D = 18,
    GD_STRING_NAME = 21,
    GD_OBJECT = 24,
    GD_DICTIONARY = 27,
    GD_ARRAY = 28,
    GD_PACKED_BYTE_ARRAY = 29,
    GD_PACKED_INT32_ARRAY = 30,
    GD_PACKED_INT64_ARRAY = 31,
    GD_PACKED_FLOAT32_ARRAY = 32,
    GD_PACKED_VECTOR2_ARRAY = 35,
    GD_PACKED_VECTOR3_ARRAY = 36,
    GD_TYPES = 39,

    GD_INITIALIZATION_SCENE = 2,
    GD_INITIALIZATION_EDITOR = 3,
    GD_METHOD_FLAG_VARARG = 16,
    GD_CALL_OK = 0,
    GD_CALL_ERROR_INVALID_ARGUMENT = 2,
    GD_CALL_ERROR_TOO_MANY_ARGUMENTS = 3,
    GD_CALL_ERROR_TOO_FEW_ARGUMENTS = 4,
};

/* The hashes of size() and resize(), which are the same for every kind of array. */
#define GD_HASH_SIZE 3173160232
#define GD_HASH_RESIZE 848867239

typedef struct gd_transform {
    float rows[3][3];
    float origin[3];
} gd_transform;

typedef struct gd_call_error {
    uint32_t error;
    int32_t argument, expected;
} gd_call_error;

typedef struct gd_initialization {
    uint32_t minimum_initialization_level;
    void *userdata;
    void (*initialize)(void *userdata, uint32_t level);
    void (*deinitialize)(void *userdata, uint32_t level);
} gd_initialization;

typedef struct gd_version {
    uint32_t major, minor, patch;
    const char *string;
} gd_version;

/* A Variant, in single precision. */
typedef struct gd_variant {
    uint64_t opaque[3];
} gd_variant;

typedef struct gd_class_info {
    uint8_t is_virtual, is_abstract, is_exposed, is_runtime;
    void *unused_before[12];
    void *(*create_instance_func)(void *userdata, uint8_t notify);
    void (*free_instance_func)(void *userdata, void *instance);
    void *unused_after[4];
    void *class_userdata;
} gd_class_info;

typedef struct gd_method_info {
    void *name;
    void *method_userdata;
    void (*call_func)(void *userdata, void *instance, const void *const *arguments, int64_t count, void *result, gd_call_error *error);
    void *ptrcall_func;
    uint32_t method_flags;
    uint8_t has_return_value;
    void *unused[6];
} gd_method_info;

typedef void (*gd_function)(void);
typedef gd_function (*gd_lookup)(const char *name);
typedef void (*gd_builtin_method)(void *self, const void *const *arguments, void *result, int32_t count);
typedef void (*gd_constructor)(void *variant, void *value);
typedef void (*gd_destructor)(void *value);
typedef void *(*gd_getter)(void *variant);

/* F(name, Godot's name for its type, result, parameters) */
#define GD_FUNCTIONS(F)                                                                                               \
    F(array_operator_index_const, ArrayOperatorIndexConst, void *, (const void *, int64_t))                           \
    F(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod, void,                             \
      (void *, const void *, const gd_method_info *))                                                                 \
    F(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass, void, (void *, const void *))              \
    F(dictionary_operator_index, DictionaryOperatorIndex, void *, (void *, const void *))                             \
    F(editor_add_plugin, EditorAddPlugin, void, (const void *))                                                       \
    F(editor_remove_plugin, EditorRemovePlugin, void, (const void *))                                                 \
    F(get_godot_version, GetGodotVersion, void, (gd_version *))                                                       \
    F(get_library_path, GetLibraryPath, void, (void *, void *))                                                       \
    F(get_variant_from_type_constructor, GetVariantFromTypeConstructor, gd_constructor, (uint32_t))                   \
    F(global_get_singleton, GlobalGetSingleton, void *, (const void *))                                               \
    F(object_set_instance, ObjectSetInstance, void, (void *, const void *, void *))                                   \
    F(packed_byte_array_operator_index, PackedByteArrayOperatorIndex, uint8_t *, (void *, int64_t))                   \
    F(packed_byte_array_operator_index_const, PackedByteArrayOperatorIndexConst, const uint8_t *, (const void *, int64_t)) \
    F(packed_float32_array_operator_index, PackedFloat32ArrayOperatorIndex, float *, (void *, int64_t))               \
    F(packed_float32_array_operator_index_const, PackedFloat32ArrayOperatorIndexConst, const float *, (const void *, int64_t)) \
    F(packed_int32_array_operator_index, PackedInt32ArrayOperatorIndex, int32_t *, (void *, int64_t))                 \
    F(packed_int32_array_operator_index_const, PackedInt32ArrayOperatorIndexConst, const int32_t *, (const void *, int64_t)) \
    F(packed_int64_array_operator_index, PackedInt64ArrayOperatorIndex, int64_t *, (void *, int64_t))                 \
    F(packed_int64_array_operator_index_const, PackedInt64ArrayOperatorIndexConst, const int64_t *, (const void *, int64_t)) \
    F(packed_vector2_array_operator_index, PackedVector2ArrayOperatorIndex, void *, (void *, int64_t))                \
    F(packed_vector2_array_operator_index_const, PackedVector2ArrayOperatorIndexConst, void *, (const void *, int64_t)) \
    F(packed_vector3_array_operator_index, PackedVector3ArrayOperatorIndex, void *, (void *, int64_t))                \
    F(packed_vector3_array_operator_index_const, PackedVector3ArrayOperatorIndexConst, void *, (const void *, int64_t)) \
    F(string_name_new_with_latin1_chars, StringNameNewWithLatin1Chars, void, (void *, const char *, uint8_t))         \
    F(string_new_with_latin1_chars, StringNewWithLatin1Chars, void, (void *, const char *))                           \
    F(variant_call, VariantCall, void, (void *, const void *, const void *const *, int64_t, void *, gd_call_error *)) \
    F(variant_destroy, VariantDestroy, void, (void *))                                                                \
    F(variant_get_ptr_builtin_method, VariantGetPtrBuiltinMethod, gd_builtin_method, (uint32_t, const void *, int64_t)) \
    F(variant_get_ptr_destructor, VariantGetPtrDestructor, gd_destructor, (uint32_t))                                 \
    F(variant_get_ptr_internal_getter, GetVariantGetInternalPtrFunc, gd_getter, (uint32_t))                           \
    F(variant_get_type, VariantGetType, uint32_t, (const void *))

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a field. */
#define GD_FIELD(name, type, result, parameters) result(*name) parameters;
extern struct gd_interface {
    GD_FUNCTIONS(GD_FIELD)
    /* These two have other names in each version of Godot. */
    void *(*construct_object)(const void *);
    void (*register_class)(void *, const void *, const void *, const gd_class_info *);
} gd;

/* A StringName. */
typedef struct gd_name {
    void *data;
} gd_name;

/* An Array or a packed array, which GDScript passes by reference. */
typedef struct gd_array {
    void *self;
    uint32_t type;
    int64_t count;
} gd_array;

/* Whether the engine has every function. */
int gd_load(gd_lookup lookup);

gd_name gd_name_new(const char *text);
void gd_name_free(gd_name *name);

/* The caller destroys the Variants that these give. */
gd_variant gd_variant_of(uint32_t type, void *value);
/* Calls a method with one argument, which it destroys, or with none if that is NULL. A call that fails gives null. */
gd_variant gd_call(gd_variant *self, const char *method, gd_variant *argument);

/* The value inside a Variant, or NULL if it is of another type. */
void *gd_value(const void *variant, uint32_t type);
void gd_return_int(void *variant, int64_t value);

/* Its self is NULL if the Variant is of another type. */
gd_array gd_array_of(const void *variant, uint32_t type);
/* A packed array's items; NULL if there are none. */
const void *gd_read(const gd_array *array);
/* Resizes a packed array, and gives its items to change; NULL if there are none or no memory. */
void *gd_write(gd_array *array, int64_t count);
/* Fills a PackedByteArray with a text, less its terminator. */
void gd_write_text(gd_array *bytes, const char *text);

#endif
