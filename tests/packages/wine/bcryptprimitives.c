/* Go and Rust take their random numbers from a library that Windows 10 has and Wine 8 lacks.
 * This stands in for it in the tests, and is in no package. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T size) { return RtlGenRandom(bytes, (ULONG)size); }
