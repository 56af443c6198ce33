// A profile's settings by name.
#pragma once
#include "piton/profile.hpp"

#include <span>

namespace piton {

enum class KeyKind : std::uint8_t { Number, Count, Flag, Choice };

/// One setting: its name, its byte offset in a Tuning, and the values that it allows.
struct ProfileKey {
    std::string_view name;
    std::uint32_t offset;
    KeyKind kind;
    double low, high;
    std::span<const std::string_view> choices;

    /// A flag is 0 or 1, and a choice its index.
    double get(const Tuning& tuning) const;
    void set(Tuning& tuning, double value) const;
    bool allows(double value) const { return value >= low && value <= high; }
};

std::span<const ProfileKey> profileKeys();
/// Null if there is no such setting.
const ProfileKey* findKey(std::string_view name);

/// The settings that would change what the designer of an older graph saw. A stored graph that lacks one of these has
/// it off, which is the value 0.
inline constexpr std::string_view kKeysOffIfLacking[] = {"detect.hang", "climb.needsCollision", "climb.freeLeap"};

/// Null if there is no such type.
const AnchorType* findType(const Profile& profile, std::string_view name);

/// A value as messages print it: at most three decimals, whatever the locale.
std::string formatNumber(double value);

} // namespace piton
