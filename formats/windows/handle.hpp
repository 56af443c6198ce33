// An open file, pipe or process of Windows.
#pragma once
#include <memory>
#include <system_error>

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

namespace piton {

struct HandleCloser {
    void operator()(HANDLE handle) const { ::CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

inline std::error_code lastFailure() {
    return {int(::GetLastError()), std::system_category()};
}

/// Does the work that `readFromProcess` sends, if that is what has started this process.
void serveIsolatedWork(std::string_view firstWord);

} // namespace piton
