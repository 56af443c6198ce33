// Each number is from -1 to 1, in two letters. A rotation is its three modified Rodrigues parameters.
#include "authoring/simulate/packed_body.hpp"

#include "runtime/geometry/vectors.hpp"

namespace piton {
namespace {

constexpr std::string_view kBodyLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr long kHalfOfSteps = 2047;
constexpr double kFarthestHips = 4; // In leg lengths.
constexpr double kWholeRotation = 32767;

} // namespace

std::string packBody(const Animation::Frame& frame) {
    std::string text;
    const auto add = [&](double value) {
        const auto step = std::size_t(std::lround(std::clamp(value, -1.0, 1.0) * kHalfOfSteps) + kHalfOfSteps);
        text += {kBodyLetters[step / kBodyLetters.size()], kBodyLetters[step % kBodyLetters.size()]};
    };
    for (const float part : frame.hips) add(part / kFarthestHips);
    for (const auto& q : frame.rotations)
        for (std::size_t i = 0; i < 3; ++i) add(q[i] / std::copysign(kWholeRotation + std::abs(q[3]), q[3]));
    return text;
}

std::optional<Animation::Frame> unpackBody(std::string_view text) {
    if (text.size() != 6 * (1 + kBoneCount) || text.find_first_not_of(kBodyLetters) != std::string_view::npos)
        return {};
    const auto next = [&] {
        const auto step = long(kBodyLetters.find(text[0]) * kBodyLetters.size() + kBodyLetters.find(text[1]));
        text.remove_prefix(2);
        return double(step - kHalfOfSteps) / kHalfOfSteps;
    };
    Animation::Frame frame;
    for (float& part : frame.hips) part = float(next() * kFarthestHips);
    for (auto& q : frame.rotations) {
        const Vec3 turn{next(), next(), next()};
        const double scale = 2 * kWholeRotation / (1 + dot(turn, turn));
        q = {std::int16_t(turn.x * scale), std::int16_t(turn.y * scale), std::int16_t(turn.z * scale),
             std::int16_t(scale - kWholeRotation)};
    }
    return frame;
}

} // namespace piton
