/* What the NDK would link into each library, for a build with no NDK. Every name here is hidden. */
#include "libc.h"

int __cxa_atexit(void (*handler)(void *), void *argument, void *library);
int __register_atfork(void (*before)(void), void (*parent)(void), void (*child)(void), void *library);

/* Its address tells the system whose handlers these are. */
static char library;

static void run(void *handler) { ((void (*)(void))handler)(); }

int atexit(void (*handler)(void)) { return __cxa_atexit(run, (void *)handler, &library); }

int pthread_atfork(void (*before)(void), void (*parent)(void), void (*child)(void)) { return __register_atfork(before, parent, child, &library); }

/* There is no unwinder, since internal/device stops a Rust panic before it unwinds. Neither a panic nor a
 * backtrace finds a frame, so Rust never gets to ask about one. */
enum { END_OF_STACK = 5 };

int _Unwind_RaiseException(void) { return END_OF_STACK; }

int _Unwind_Backtrace(void) { return END_OF_STACK; }

#define NEVER_CALLED(name) void _Unwind_##name(void) { abort(); }
NEVER_CALLED(DeleteException)
NEVER_CALLED(FindEnclosingFunction)
NEVER_CALLED(GetCFA)
NEVER_CALLED(GetDataRelBase)
NEVER_CALLED(GetIP)
NEVER_CALLED(GetIPInfo)
NEVER_CALLED(GetLanguageSpecificData)
NEVER_CALLED(GetRegionStart)
NEVER_CALLED(GetTextRelBase)
NEVER_CALLED(Resume)
NEVER_CALLED(SetGR)
NEVER_CALLED(SetIP)
