/* Registers SeewayNative with Godot. */
#include <stdlib.h>

#include "editor.h"
#include "native.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

static void *library;
static gd_name class_name, parent_name;

static void call(void *userdata, void *instance, const void *const *variants, int64_t count, void *result, gd_call_error *error) {
    const method *m = userdata;
    arguments in = {.variants = variants, .count = count};
    gd_return_int(result, m->run(instance, &in));
    *error = in.error;
}

static void *create_instance(void *userdata, uint8_t notify) {
    (void)userdata;
    (void)notify; /* A RefCounted does nothing on NOTIFICATION_POSTINITIALIZE. */
    native *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    void *object = gd.construct_object(&parent_name);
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
    if (level == GD_INITIALIZATION_EDITOR) add_editor_plugin(library);
    if (level != GD_INITIALIZATION_SCENE) return;
    class_name = gd_name_new("SeewayNative");
    parent_name = gd_name_new("RefCounted");
    const gd_class_info info = {.is_exposed = 1, .create_instance_func = create_instance, .free_instance_func = free_instance};
    gd.register_class(library, &class_name, &parent_name, &info);
    const method *lists[] = {
        context_methods, scene_methods, world_methods, look_methods, state_methods,
        query_methods,   step_methods,  bulk_methods,  wall_methods, navigation_methods,
        ray_methods,     map_methods,   saved_methods, NULL,
    };
    for (const method **list = lists; *list; list++) register_methods(*list);
}

static void deinitialize(void *userdata, uint32_t level) {
    (void)userdata;
    if (level == GD_INITIALIZATION_EDITOR) remove_editor_plugin(library);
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
