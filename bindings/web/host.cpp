// What the module does in place of throwing.
#include "bindings/web/host.hpp"

#include <cstdlib>
#include <exception>

[[noreturn]] PITON_FROM_HOST("fail") void hostFail(const char* message);

// Unwinding would make the module half as large again. Only the reader of characters throws, and the host runs that in
// an instance which it then drops, so an exception just becomes one of JavaScript's.
extern "C" void* __cxa_allocate_exception(size_t size) noexcept {
    return std::malloc(size);
}

extern "C" [[noreturn]] void __cxa_throw(void* exception, void* /*type*/, void (* /*destroy*/)(void*)) {
    hostFail(static_cast<const std::exception*>(exception)->what());
}
