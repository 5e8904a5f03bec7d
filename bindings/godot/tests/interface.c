/* Holds extension/godot.h against the header that the engine writes. It passes by compiling. */
#include <stddef.h>

#include "../extension/godot.h"
#include "gdextension_interface.h"

#define SAME_VALUE(ours, theirs) _Static_assert((int)(ours) == (int)(theirs), #ours)
#define SAME_VARIANT(name) SAME_VALUE(GD_##name, GDEXTENSION_VARIANT_TYPE_##name)
#define SAME_CONSTANT(name) SAME_VALUE(GD_##name, GDEXTENSION_##name)
#define SAME_SIZE(ours, theirs) SAME_VALUE(sizeof(ours), sizeof(theirs))
#define SAME_TYPE(ours, theirs) _Static_assert(__builtin_types_compatible_p(ours, theirs), #theirs)
#define SAME_FIELD(ours, theirs, field)                           \
    SAME_VALUE(offsetof(ours, field), offsetof(theirs, field)); \
    SAME_SIZE(((ours *)0)->field, ((theirs *)0)->field)

SAME_VARIANT(BOOL);
SAME_VARIANT(INT);
SAME_VARIANT(FLOAT);
SAME_VARIANT(STRING);
SAME_VARIANT(OBJECT);
SAME_VARIANT(VECTOR3);
SAME_VARIANT(TRANSFORM3D);
SAME_VARIANT(STRING_NAME);
SAME_VARIANT(DICTIONARY);
SAME_VARIANT(ARRAY);
SAME_VARIANT(PACKED_BYTE_ARRAY);
SAME_VARIANT(PACKED_INT32_ARRAY);
SAME_VARIANT(PACKED_INT64_ARRAY);
SAME_VARIANT(PACKED_FLOAT32_ARRAY);
SAME_VARIANT(PACKED_VECTOR2_ARRAY);
SAME_VARIANT(PACKED_VECTOR3_ARRAY);
SAME_VALUE(GD_TYPES, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX);
SAME_CONSTANT(INITIALIZATION_SCENE);
SAME_CONSTANT(INITIALIZATION_EDITOR);
SAME_CONSTANT(METHOD_FLAG_VARARG);
SAME_CONSTANT(CALL_OK);
SAME_CONSTANT(CALL_ERROR_INVALID_ARGUMENT);
SAME_CONSTANT(CALL_ERROR_TOO_MANY_ARGUMENTS);
SAME_CONSTANT(CALL_ERROR_TOO_FEW_ARGUMENTS);

SAME_SIZE(gd_call_error, GDExtensionCallError);
SAME_FIELD(gd_call_error, GDExtensionCallError, error);
SAME_FIELD(gd_call_error, GDExtensionCallError, argument);
SAME_FIELD(gd_call_error, GDExtensionCallError, expected);
SAME_SIZE(gd_initialization, GDExtensionInitialization);
SAME_FIELD(gd_initialization, GDExtensionInitialization, minimum_initialization_level);
SAME_FIELD(gd_initialization, GDExtensionInitialization, initialize);
SAME_FIELD(gd_initialization, GDExtensionInitialization, deinitialize);
SAME_SIZE(gd_class_info, GDExtensionClassCreationInfo5);
SAME_FIELD(gd_class_info, GDExtensionClassCreationInfo5, is_exposed);
SAME_FIELD(gd_class_info, GDExtensionClassCreationInfo5, create_instance_func);
SAME_FIELD(gd_class_info, GDExtensionClassCreationInfo5, free_instance_func);
SAME_FIELD(gd_class_info, GDExtensionClassCreationInfo5, class_userdata);
SAME_TYPE(GDExtensionClassCreationInfo4, GDExtensionClassCreationInfo5);
SAME_SIZE(gd_version, GDExtensionGodotVersion);
SAME_FIELD(gd_version, GDExtensionGodotVersion, minor);
SAME_SIZE(gd_method_info, GDExtensionClassMethodInfo);
SAME_FIELD(gd_method_info, GDExtensionClassMethodInfo, name);
SAME_FIELD(gd_method_info, GDExtensionClassMethodInfo, method_userdata);
SAME_FIELD(gd_method_info, GDExtensionClassMethodInfo, call_func);
SAME_FIELD(gd_method_info, GDExtensionClassMethodInfo, method_flags);
SAME_FIELD(gd_method_info, GDExtensionClassMethodInfo, has_return_value);
SAME_TYPE(gd_lookup, GDExtensionInterfaceGetProcAddress);

/* The structs are alike, as shown above, so the functions are compared as if they took Godot's. */
#define gd_class_info GDExtensionClassCreationInfo5
#define gd_version GDExtensionGodotVersion
#define gd_call_error GDExtensionCallError
#define gd_method_info GDExtensionClassMethodInfo
#define SAME_FUNCTION(name, type, result, parameters) SAME_TYPE(result(*) parameters, GDExtensionInterface##type);
GD_FUNCTIONS(SAME_FUNCTION)
SAME_FUNCTION(construct_object, ClassdbConstructObject2, void *, (const void *))
SAME_FUNCTION(register_class, ClassdbRegisterExtensionClass4, void, (void *, const void *, const void *, const gd_class_info *))
SAME_FUNCTION(register_class, ClassdbRegisterExtensionClass5, void, (void *, const void *, const void *, const gd_class_info *))
