/* Loads and frees guest.dll, and with it the library, and exits with it loaded. The argument is a backend's number. */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static void require(BOOL holds, const char *otherwise) {
    if (holds) return;
    puts(otherwise);
    exit(1);
}

int main(int count, char **arguments) {
    require(count == 2, "give a backend");
    SetErrorMode(0);
    for (int left = 2; left >= 0; --left) {
        const HMODULE guest = LoadLibraryW(L"guest.dll");
        require(guest != NULL, "guest.dll did not load");
        ((void (*)(const char *))(void (*)(void))GetProcAddress(guest, "play"))(arguments[1]);
        require(GetErrorMode() == 0, "the host's crash reports have been turned off");
        if (left > 0) FreeLibrary(guest);
        require(GetModuleHandleW(L"seeway.dll") != NULL, "the library was unloaded from under its threads");
    }
    return 0;
}
