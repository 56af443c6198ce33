// An open file, pipe or socket of the operating system's.
#pragma once
#include <cerrno>
#include <string_view>
#include <system_error>

#include <unistd.h>

namespace piton {

class Descriptor {
public:
    explicit Descriptor(int number) : m_number(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }

    int number() const { return m_number; }
    bool close() {
        if (m_number < 0) return true;
        const int result = ::close(m_number);
        m_number = -1;
        return result == 0;
    }

    bool writeAll(std::string_view bytes) const {
        while (!bytes.empty()) {
            const ssize_t done = ::write(m_number, bytes.data(), bytes.size());
            if (done < 0 && errno != EINTR) return false;
            if (done > 0) bytes.remove_prefix(std::size_t(done));
        }
        return true;
    }

private:
    int m_number;
};

inline std::error_code lastFailure() {
    return {errno, std::generic_category()};
}

} // namespace piton
