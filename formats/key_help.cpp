#include "formats/key_help.hpp"

namespace piton {
namespace {

#define PITON_NUMBER(field, low, high, unit, meaning) {unit, meaning},
#define PITON_COUNT(field, low, high, meaning) {{}, meaning},
#define PITON_FLAG(field, meaning) {{}, meaning},
#define PITON_CHOICE_AS(key, field, names, meaning) {{}, meaning},
constexpr KeyHelp kKeyHelp[] = {
#include "runtime/profile/key_list.inc"
};

} // namespace

const KeyHelp& helpOf(const ProfileKey& key) {
    return kKeyHelp[&key - profileKeys().data()];
}

} // namespace piton
