/* An export must keep what eyes need whether or not the addon's plugin is ticked. Only an extension can add a
 * plugin by itself, so this one adds an empty one, and gives it the script editor/exporting.gd. */
#include "editor.h"

#include <stddef.h>

#include "godot.h"

static gd_name class_name, parent_name;

/* It ends a String. */
static gd_variant variant_of_string(void *string) {
    const gd_variant variant = gd_variant_of(GD_STRING, &string);
    gd.variant_get_ptr_destructor(GD_STRING)(&string);
    return variant;
}

static gd_variant load_script(void *library) {
    void *string;
    gd.get_library_path(library, &string);
    gd_variant own_path = variant_of_string(string);
    gd.string_new_with_latin1_chars(&string, "../../../editor/exporting.gd");
    gd_variant way = variant_of_string(string);
    gd_variant joined = gd_call(&own_path, "path_join", &way), path = gd_call(&joined, "simplify_path", NULL);
    gd.variant_destroy(&own_path);
    gd.variant_destroy(&joined);

    gd_name loader_name = gd_name_new("ResourceLoader");
    void *loader_object = gd.global_get_singleton(&loader_name);
    gd_name_free(&loader_name);
    gd_variant loader = gd_variant_of(GD_OBJECT, &loader_object);
    const gd_variant script = gd_call(&loader, "load", &path);
    gd.variant_destroy(&loader);
    return script;
}

static void *create_instance(void *library, uint8_t notify) {
    (void)notify; /* An EditorPlugin does nothing on NOTIFICATION_POSTINITIALIZE. */
    void *object = gd.construct_object(&parent_name);
    gd.object_set_instance(object, &class_name, &class_name);
    gd_variant plugin = gd_variant_of(GD_OBJECT, &object), script = load_script(library);
    gd_variant nothing = gd_call(&plugin, "set_script", &script);
    gd.variant_destroy(&nothing);
    gd.variant_destroy(&plugin);
    return object;
}

static void free_instance(void *library, void *instance) {
    (void)library;
    (void)instance;
}

void add_editor_plugin(void *library) {
    class_name = gd_name_new("SeewayExporting");
    parent_name = gd_name_new("EditorPlugin");
    const gd_class_info info = {.is_exposed = 0, .create_instance_func = create_instance, .free_instance_func = free_instance, .class_userdata = library};
    gd.register_class(library, &class_name, &parent_name, &info);
    gd.editor_add_plugin(&class_name);
}

void remove_editor_plugin(void *library) {
    gd.editor_remove_plugin(&class_name);
    gd.classdb_unregister_extension_class(library, &class_name);
    gd_name_free(&class_name);
    gd_name_free(&parent_name);
}
