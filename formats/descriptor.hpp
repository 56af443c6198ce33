// An open file, pipe or socket of the operating system's.
#pragma once
#include <cerrno>
#include <cstdint>
#include <string>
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

    /// Reads to the end of the file, or until it has more than `most` bytes.
    bool readAll(std::string& bytes, std::size_t expected, std::uint64_t most) const {
        std::size_t size = 0;
        bytes.resize(expected + 1);
        while (size <= most) {
            if (size == bytes.size()) bytes.resize(2 * size + 4096);
            const ssize_t done = ::read(m_number, bytes.data() + size, bytes.size() - size);
            if (done < 0 && errno != EINTR) return false;
            if (done == 0) break;
            if (done > 0) size += std::size_t(done);
        }
        bytes.resize(size);
        return true;
    }

private:
    int m_number;
};

inline std::string lastFailure() {
    return std::generic_category().message(errno);
}

} // namespace piton
