/* A caller and its partner each look for their turn for a while before they sleep, since waking an
 * idle core takes about 50 us. Neither does so on the core where the other last ran: it would only
 * keep the other waiting. */
#ifndef SEEWAY_SPIN_H
#define SEEWAY_SPIN_H

enum {
    CALLER_SPIN_MICROSECONDS = 150, /* Enough for a partner to wake and serve a short call. One that waits for a batch sleeps at once. */
    PARTNER_SPIN_MICROSECONDS = 20, /* Enough for the host to get from one call to the next. */
    LONG_STEP_MICROSECONDS = 400, /* After a longer step the caller sleeps at once, and leaves its core to a worker. */
    CALLS_AHEAD_OF_WORK = 3, /* A host that only takes events, in a loop, must not keep a batch from starting. */
};

#endif
