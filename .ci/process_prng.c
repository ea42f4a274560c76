/* The one function of bcryptprimitives.dll that Rust's standard library needs. `.ci/cross` builds
   it for a wine that lacks that DLL, on top of Windows' older source of random bytes. */

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return count <= MAXDWORD && RtlGenRandom(bytes, (ULONG)count);
}
