// Content hashes, for ids, staleness and the cache.
#pragma once
#include <cstdint>
#include <span>
#include <string>

namespace piton {

class Hash {
public:
    Hash& add(std::string_view bytes);
    /// For types that have no padding.
    template <class Item>
    Hash& addItems(std::span<const Item> items) {
        return add({reinterpret_cast<const char*>(items.data()), items.size_bytes()});
    }
    template <class Item>
    Hash& addValue(const Item& item) {
        return addItems(std::span(&item, 1));
    }

    /// Up to 32 digits.
    std::string hex(std::size_t digits = 16) const;

private:
    std::uint64_t m_low = 0, m_high = 0;
};

} // namespace piton
