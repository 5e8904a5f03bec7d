/* As it starts, Go turns off the whole process's crash reports and priority boosts. They are the
 * host's to choose, so they are noted while the DLL loads and put back once Go is up. */
#include <windows.h>

HRESULT WINAPI WerGetFlags(HANDLE process, DWORD *flags);
HRESULT WINAPI WerSetFlags(DWORD flags);

static UINT error_mode;
static DWORD report_flags;
static BOOL no_boost;

/* Go starts on a thread of its own, which Windows holds back until the DLL has loaded. */
__attribute__((constructor)) static void note_settings(void) {
    error_mode = GetErrorMode();
    WerGetFlags(GetCurrentProcess(), &report_flags);
    GetProcessPriorityBoost(GetCurrentProcess(), &no_boost);

    HMODULE self = NULL; /* Go cannot be unloaded. */
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, (LPCWSTR)&error_mode, &self);
}

void restore_settings(void) {
    SetErrorMode(error_mode);
    WerSetFlags(report_flags);
    SetProcessPriorityBoost(GetCurrentProcess(), no_boost);
}
