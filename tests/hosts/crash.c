/* A host without a handler. A fault inside the library is an error, and its own fault ends it as ever. */
#include <sys/mman.h>

#include "process.h"

int main(int count, char **arguments) {
    ASSERT(count == 2 && setrlimit(RLIMIT_CORE, &(struct rlimit){0}) == 0);
    const seeway_context context = open_context(arguments[1]);
    place_door(context, door_source());
    char *forbidden = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    FAILS(seeway_instances_set(context, &(seeway_in){.data = forbidden, .count = 1, .item_size = sizeof(seeway_instance)}), INTERNAL, "address");
    FAILS(seeway_mesh_create_capsule(context, 1, 2, (seeway_mesh *)forbidden), INTERNAL, "address");
    ASSERT(pixels_seen(context) == DOOR_PIXELS);
    ASSERT(puts("alive") >= 0 && fflush(stdout) == 0);
    *(volatile char *)forbidden = 1;
    return 0;
}
