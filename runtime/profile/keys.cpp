#include "runtime/profile/keys.hpp"

#include "runtime/profile/names.hpp"

#include <cstddef>
#include <cstring>

namespace piton {
namespace {

#define PITON_NUMBER(field, low, high, ...) {#field, offsetof(Tuning, field), KeyKind::Number, low, high, {}},
#define PITON_COUNT(field, low, high, ...) {#field, offsetof(Tuning, field), KeyKind::Count, low, high, {}},
#define PITON_FLAG(field, ...) {#field, offsetof(Tuning, field), KeyKind::Flag, 0, 1, {}},
#define PITON_CHOICE_AS(key, field, names, ...)                                                                        \
    {key, offsetof(Tuning, field), KeyKind::Choice, 0, (names).size() - 1, names},
constexpr ProfileKey kKeys[] = {
#include "runtime/profile/key_list.inc"
};

template <class Field>
double loadField(const Tuning& tuning, std::size_t offset) {
    Field field;
    std::memcpy(&field, reinterpret_cast<const char*>(&tuning) + offset, sizeof field);
    return field;
}

template <class Field>
void storeField(Tuning& tuning, std::size_t offset, double value) {
    const auto field = Field(value);
    std::memcpy(reinterpret_cast<char*>(&tuning) + offset, &field, sizeof field);
}

} // namespace

double ProfileKey::get(const Tuning& tuning) const {
    if (kind == KeyKind::Number) return loadField<double>(tuning, offset);
    return kind == KeyKind::Count ? loadField<int>(tuning, offset) : loadField<std::uint8_t>(tuning, offset);
}

void ProfileKey::set(Tuning& tuning, double value) const {
    if (kind == KeyKind::Number)
        storeField<double>(tuning, offset, value);
    else if (kind == KeyKind::Count)
        storeField<int>(tuning, offset, value);
    else
        storeField<std::uint8_t>(tuning, offset, value);
}

std::span<const ProfileKey> profileKeys() {
    return kKeys;
}

const ProfileKey* findKey(std::string_view name) {
    for (const ProfileKey& key : kKeys)
        if (key.name == name) return &key;
    return nullptr;
}

const AnchorType* findType(const Profile& profile, std::string_view name) {
    for (const AnchorType& type : profile.types)
        if (type.name == name) return &type;
    return nullptr;
}

std::optional<std::uint16_t> findClip(const Profile& profile, std::string_view name) {
    for (std::size_t i = 0; i < profile.clips.size(); ++i)
        if (profile.clips[i].name == name) return std::uint16_t(i);
    return {};
}

std::string formatNumber(double value) {
    constexpr double kLargestPrinted = 1e15; // Its thousandths still fit in a long long.
    if (!(std::abs(value) < kLargestPrinted)) return std::isnan(value) ? "not a number" : "too large to count";
    const long long thousandths = std::llround(std::abs(value) * 1000);
    std::string text = std::to_string(thousandths / 1000) + "." + std::to_string(1000 + thousandths % 1000).substr(1);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return value < 0 && thousandths ? "-" + text : text;
}

} // namespace piton
