/* The whole process stands still with a batch on the GPU, as at a debugger's breakpoint, for longer
 * than a hung driver is given. The GPU is kept. */
#include <signal.h>
#include <sys/wait.h>

#include "process.h"
#include "shapes.h"

int main(void) {
    const seeway_context context = open_context("1");
    place_door(context, door_source());
    const seeway_observer large = close_eye(256);
    seeway_ticket tickets[16];
    for (int i = 0; i < 16; ++i) tickets[i] = submit(context, batch_of(ONE(large)));
    OK(perception_wait(context, tickets[0], 60000));
    const pid_t debugger = fork();
    if (debugger == 0) {
        kill(getppid(), SIGSTOP);
        sleep(30);
        _exit(kill(getppid(), SIGCONT));
    }
    ASSERT(waitpid(debugger, NULL, 0) == debugger);
    for (int i = 0; i < 16; ++i) ASSERT(collect(context, tickets[i]).visible_samples == 256 * 256);
    close_context(context, "1");
    return 0;
}
