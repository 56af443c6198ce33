// Between the C interface's types and the runtime's. Include it before piton/piton.h.
#pragma once

// The shared library exports what this header declares, and nothing else.
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif
#include "piton/piton.h"
#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#include "piton/pose.hpp"
#include "runtime/geometry/vectors.hpp"

#include <cstring>

namespace piton::c {

inline Vec3 fromC(const PitonVec3& v) {
    return {v.x, v.y, v.z};
}
inline Vec3 orZero(const PitonVec3* v) {
    return v ? fromC(*v) : Vec3{};
}
inline Transform fromC(const PitonPose& p) {
    return {fromC(p.position), normalised({p.rotation[0], p.rotation[1], p.rotation[2], p.rotation[3]})};
}
inline PitonVec3 toC(const Vec3& v) {
    return {v.x, v.y, v.z};
}
inline PitonPose toC(const Transform& t) {
    return {toC(t.position), {t.rotation.x, t.rotation.y, t.rotation.z, t.rotation.w}};
}
inline PitonText toC(std::string_view text) {
    return {text.data(), text.size()};
}
template <class Named>
inline PitonText nameOrNone(const Named* named) {
    return named ? toC(named->name) : PitonText{};
}
inline PitonRefusal toC(const Refusal& r) {
    return {toC(nameOf(r.rule)), r.value, r.limit, toC(r.at), r.body};
}

/// Copies only as much as both sides have, since a caller built against another version has a shorter or longer struct.
template <class Sized>
Sized readSized(const Sized* in) {
    Sized all{};
    if (in) std::memcpy(&all, in, std::min(in->size, sizeof all));
    return all;
}

template <class Sized>
int writeSized(Sized* out, Sized all) {
    if (!out || out->size < sizeof out->size) return 0;
    all.size = out->size;
    std::memcpy(out, &all, std::min(out->size, sizeof all));
    return 1;
}

inline std::string_view fromC(const PitonText& text) {
    return text.chars ? std::string_view(text.chars, text.length) : std::string_view();
}

inline PitonHit toC(const Hit& hit) {
    return {hit.fraction, toC(hit.point), toC(hit.normal), hit.body, hit.backFace};
}

/// Its `clip` is left null.
PitonInput toC(const Input& input);
PitonLimbs toC(const Pose& pose);

/// Cut to fit, between two letters. `to` may be null.
inline void writeText(char* to, std::size_t capacity, std::string_view text) {
    if (!to || capacity == 0) return;
    std::size_t size = std::min(text.size(), capacity - 1);
    while (size > 0 && size < text.size() && (std::uint8_t(text[size]) & 0xc0) == 0x80) --size;
    to[text.copy(to, size)] = 0;
}

inline void writeMessage(PitonMessage* message, std::string_view text) {
    if (message) writeText(message->text, sizeof message->text, text);
}

/// A name that the profile lacks gets an index that none has, and so the move is refused.
inline std::optional<std::uint16_t> clipNamed(const Profile& profile, const char* name) {
    return name ? std::optional(findClip(profile, name).value_or(UINT16_MAX)) : std::nullopt;
}

inline Foot footOf(std::int32_t foot) {
    return foot == PITON_FOOT_LEFT || foot == PITON_FOOT_RIGHT ? Foot(foot) : Foot::Any;
}

} // namespace piton::c
