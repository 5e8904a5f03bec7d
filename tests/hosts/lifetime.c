/* A host that forks, and then exits with work in flight. */
#include <sys/wait.h>
#include <unistd.h>

#include "host.h"

int main(int count, char **arguments) {
    ASSERT(count == 2);
    const seeway_context context = open_context(arguments[1]);
    place_door(context, door_source());

    const pid_t child = fork();
    if (child == 0) {
        FAILS(seeway_context_destroy(context), INTERNAL, "fork");
        exit(0);
    }
    int status = -1;
    ASSERT(waitpid(child, &status, 0) == child && status == 0);

    seeway_observer large = eye;
    large.position[2] = -60; /* The door fills its image. */
    large.width = large.height = 256;
    const seeway_ticket first = submit(context, batch_of(ONE(large)));
    for (int i = 1; i < 64; ++i) submit(context, batch_of(ONE(large)));
    OK(perception_wait(context, first, 60000));
    return 0;
}
