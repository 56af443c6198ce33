// Content hashes, for ids, staleness and the cache.
#pragma once
#include <cstdint>
#include <span>
#include <string>

namespace piton {

class Hash {
public:
    Hash& add(std::string_view bytes);
    /// Hashes the items' raw bytes, so their type must have no padding.
    template <class Item>
    Hash& addItems(std::span<const Item> items) {
        return add({reinterpret_cast<const char*>(items.data()), items.size_bytes()});
    }
    template <class Item>
    Hash& addValue(const Item& item) {
        return addItems(std::span(&item, 1));
    }

    /// The hash in hexadecimal, cut to at most 32 digits.
    std::string hex(std::size_t digits = 16) const;

private:
    std::uint64_t m_low = 0;
    std::uint64_t m_high = 0;
};

} // namespace piton
