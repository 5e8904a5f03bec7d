/* On Windows, the library leaves the host's settings, faults, stacks and floating-point mode alone,
 * and lets it unload and exit. It is built as a plugin, guest.dll, which loader.c loads. */
#include <windows.h>
#include <xmmintrin.h>

#include "../shapes.h"

enum { FLUSH_TO_ZERO = 0x8040 };

static seeway_context context;
static volatile LONG faults, finished;
static HANDLE release_threads;

static LONG WINAPI unprotect(EXCEPTION_POINTERS *fault) {
    if (fault->ExceptionRecord->ExceptionCode != EXCEPTION_ACCESS_VIOLATION) return EXCEPTION_CONTINUE_SEARCH;
    DWORD old = 0;
    VirtualProtect((void *)fault->ExceptionRecord->ExceptionInformation[1], 1, PAGE_READWRITE, &old); /* NOLINT(performance-no-int-to-ptr) */
    InterlockedIncrement(&faults);
    return EXCEPTION_CONTINUE_EXECUTION;
}

static void step_to_a_denormal(void) {
    seeway_crowd crowd = 0;
    OK(seeway_crowd_create(context, NULL, &crowd));
    const seeway_agent agent = {.velocity = {0x1p-120f}, .radius = 1, .flags = SEEWAY_AGENT_DRIVEN};
    seeway_motion motions[1];
    const seeway_step step = {.struct_size = sizeof step, .dt = 0x1p-10f, .agents = ONE(agent)};
    OK(rvo_step(crowd, &step, &(seeway_step_results){.struct_size = sizeof(seeway_step_results), .motions = ROOM(motions)}));
    uint32_t bits = 0;
    memcpy(&bits, motions[0].position, sizeof bits);
    ASSERT(bits == 1 << 19 && (_mm_getcsr() & FLUSH_TO_ZERO) == FLUSH_TO_ZERO);
    OK(seeway_crowd_destroy(crowd));
}

static DWORD WINAPI work(void *stack_top) {
    *(volatile uintptr_t *)stack_top = (uintptr_t)__builtin_frame_address(0);
    _mm_setcsr(_mm_getcsr() | FLUSH_TO_ZERO);
    for (int frame = 0; frame < 50; ++frame) {
        ASSERT(pixels_seen(context) == DOOR_PIXELS);
        step_to_a_denormal();
        *(volatile char *)VirtualAlloc(NULL, 1, MEM_COMMIT | MEM_RESERVE, PAGE_NOACCESS) = 1;
    }
    InterlockedIncrement(&finished);
    return WaitForSingleObject(release_threads, INFINITE);
}

/* What a collector does to scan a thread. */
static void check_stack(HANDLE thread, uintptr_t top) {
    CONTEXT registers = {.ContextFlags = CONTEXT_CONTROL};
    const BOOL seen = SuspendThread(thread) != (DWORD)-1 && GetThreadContext(thread, &registers);
    ResumeThread(thread);
    ASSERT(seen && top - registers.Rsp < 1 << 20);
}

static void call_from_four_threads(void) {
    void *handler = AddVectoredExceptionHandler(0, unprotect);
    release_threads = CreateEventW(NULL, TRUE, FALSE, NULL);
    faults = finished = 0;
    HANDLE threads[4];
    volatile uintptr_t tops[4] = {0};
    for (int i = 0; i < 4; ++i) threads[i] = CreateThread(NULL, 0, work, (void *)&tops[i], 0, NULL);
    for (int i = 0; finished < 4; i = (i + 1) % 4, Sleep(1)) {
        if (tops[i]) check_stack(threads[i], tops[i]);
    }
    SetEvent(release_threads);
    ASSERT(WaitForMultipleObjects(4, threads, TRUE, INFINITE) == WAIT_OBJECT_0 && faults == 4 * 50);
    RemoveVectoredExceptionHandler(handler);
}

/* Leaves its context and some tickets open. */
__declspec(dllexport) void play(const char *backend) {
    context = open_context(backend);
    place_door(context, door_source());
    call_from_four_threads();
    const seeway_observer large = close_eye(256);
    for (int i = 0; i < 16; ++i) submit(context, batch_of(ONE(large)));
}

/* As a static destructor of an engine's module would. At exit, the library's threads are gone by now. */
BOOL WINAPI DllMain(HINSTANCE self, DWORD why, void *exiting) {
    if (why == DLL_PROCESS_DETACH && exiting) FAILS(seeway_context_destroy(context), INTERNAL, "exiting");
    if (why == DLL_PROCESS_DETACH && !exiting) OK(seeway_context_destroy(context));
    return self != NULL;
}
