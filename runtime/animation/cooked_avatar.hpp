#pragma once
#include "piton/avatar.hpp"

namespace piton {

/// The first bytes of a cooked character.
inline constexpr std::array<char, 8> kAvatarMagic{'P', 'I', 'T', 'O', 'N', 'A', 'V', 'T'};
/// Writes the header that suits the rest of the bytes.
void sealAvatar(std::span<std::byte> bytes);

} // namespace piton
