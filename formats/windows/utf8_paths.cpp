// MinGW's std::filesystem::path gives a narrow string as UTF-8, but reads one as Latin-1, whatever the manifest says.
// The linker sends that conversion here: see formats/CMakeLists.txt.
#ifdef __MINGW32__
#include <locale>

#include <windows.h>

namespace piton {

std::codecvt_base::result widenUtf8(const void* facet, std::mbstate_t& state, const char* from, const char* fromEnd,
                                    const char*& fromNext, wchar_t* to, wchar_t* toEnd,
                                    wchar_t*& toNext) asm("__wrap_" PITON_WIDENING);

std::codecvt_base::result widenUtf8(const void* /*facet*/, std::mbstate_t& /*state*/, const char* from,
                                    const char* fromEnd, const char*& fromNext, wchar_t* to, wchar_t* toEnd,
                                    wchar_t*& toNext) {
    toNext = to + ::MultiByteToWideChar(CP_UTF8, 0, from, int(fromEnd - from), to, int(toEnd - to));
    fromNext = toNext == to ? from : fromEnd;
    return fromNext == fromEnd ? std::codecvt_base::ok : std::codecvt_base::partial;
}

} // namespace piton
#endif
