/* A turn that one thread gives and another takes. */
#ifndef SEEWAY_TURN_H
#define SEEWAY_TURN_H

#include <stdbool.h>

#ifdef __APPLE__ /* It has no unnamed POSIX semaphores. */
#include <dispatch/dispatch.h>

typedef dispatch_semaphore_t turn;

static inline bool turn_open(turn *t) { return (*t = dispatch_semaphore_create(0)) != NULL; }
static inline void turn_close(turn *t) { if (*t) dispatch_release(*t); }
static inline void turn_give(turn *t) { dispatch_semaphore_signal(*t); }
static inline bool turn_try(turn *t) { return dispatch_semaphore_wait(*t, DISPATCH_TIME_NOW) == 0; }
static inline void turn_wait(turn *t) { dispatch_semaphore_wait(*t, DISPATCH_TIME_FOREVER); }

#else
#include <semaphore.h>

typedef sem_t turn;

static inline bool turn_open(turn *t) { return sem_init(t, 0, 0) == 0; }
static inline void turn_close(turn *t) { sem_destroy(t); }
static inline void turn_give(turn *t) { sem_post(t); }
static inline bool turn_try(turn *t) { return sem_trywait(t) == 0; }
static inline void turn_wait(turn *t) {
    while (sem_wait(t) != 0) {} /* A collector's signal interrupts it. */
}
#endif

#endif
