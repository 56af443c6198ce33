// The events of one call on a character, as they are gathered.
#pragma once
#include "piton/events.hpp"
#include "runtime/geometry/slot.hpp"

#include <memory>
#include <tuple>

namespace piton {

/// Unlike Events, it costs nothing to make. Most calls only read a character, and most steps have no event.
class EventLog {
public:
    static constexpr std::size_t kRoom = std::tuple_size_v<decltype(Events::items)>;

    std::uint32_t count = 0;
    Touches touches{};

    /// An event that has no room is dropped.
    void add(const Event& event) {
        if (count < kRoom) std::construct_at(&m_slots[count++].value, event);
    }
    const Event& operator[](std::size_t index) const { return m_slots[index].value; }

    Events all() const {
        Events events;
        for (; events.count < count; ++events.count) events.items[events.count] = (*this)[events.count];
        events.touches = touches;
        return events;
    }

private:
    std::array<Slot<Event>, kRoom> m_slots;
};

} // namespace piton
