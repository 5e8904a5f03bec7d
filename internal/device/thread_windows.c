#include <windows.h>

#include "shim.h"

/* Windows ends every other thread before a driver hears of the exit, so there is nothing to guard. */
void shim_guard_exit(void) {}

void shim_set_working(bool working) { (void)working; }

bool shim_exiting(void) { return false; }

/* Sleep takes up to 16 ms. Windows 10 has had a finer timer since 2018. */
void shim_nap(uint32_t microseconds) {
    enum { HIGH_RESOLUTION = 2 };
    static HANDLE timer;
    if (!timer) timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    const LARGE_INTEGER due = {.QuadPart = -10 * (LONGLONG)microseconds};
    if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE)) {
        WaitForSingleObject(timer, INFINITE);
    } else {
        Sleep(1);
    }
}

HANDLE __real_GetStdHandle(DWORD which);

/* Rust prints a panic's message before the shim can stop it, unless it finds no standard error. */
HANDLE __wrap_GetStdHandle(DWORD which) { return which == STD_ERROR_HANDLE && shim_on_thread() ? NULL : __real_GetStdHandle(which); }
