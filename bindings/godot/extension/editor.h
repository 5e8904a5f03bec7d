/* The editor plugin that needs no tick in the project's settings. */
#ifndef SEEWAY_EDITOR_H
#define SEEWAY_EDITOR_H

void add_editor_plugin(void *library);
void remove_editor_plugin(void *library);

#endif
