// Validating a profile. Each fault starts with the key that it is about, then a colon.
#include "runtime/geometry/vectors.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/names.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

constexpr std::size_t kMostClips = 4096, kMostPhases = 6;

// The messages below quote these limits.
/// A multiple of `climb.speed`. It must be above zero, or an anchor could not be travelled.
constexpr double kSlowestType = 0.01;
/// In seconds. A packed character can store any duration in this range.
constexpr double kShortestClip = 0.05;
constexpr double kLongestClip = 15;

bool inRange(double value, double low, double high) {
    return value >= low && value <= high;
}

std::string settingFault(const Profile& p) {
    for (const ProfileKey& key : profileKeys())
        if (!key.allows(key.get(p)))
            return std::string(key.name) + ": " + formatNumber(key.get(p)) + " is outside " + formatNumber(key.low) +
                   " to " + formatNumber(key.high);
    if (p.body.crouchHeight > p.body.height) return "body.crouchHeight: must not be more than body.height";
    if (2 * p.body.radius > p.body.crouchHeight) return "body.radius: must not be more than half of body.crouchHeight";
    return {};
}

std::string typeFault(const Profile& profile, const AnchorType& type) {
    if (type.name.empty() || findType(profile, type.name) != &type) return "needs a name of its own";
    if (std::size_t(type.stance) >= kStanceNames.size()) return "has no known stance";
    if (!inRange(type.speed, kSlowestType, 100)) return "speed must be between 0.01 and 100";
    if (!inRange(type.handSpacing, 0, 5)) return "handSpacing must be between 0 and 5";
    if (!inRange(type.offsetOut, -5, 5) || !inRange(type.offsetUp, -5, 5)) return "offsets must be between -5 and 5";
    for (const std::string& name : type.leadsTo)
        if (!findType(profile, name)) return "leads to '" + name + "', which is no type";
    return {};
}

std::string curveFault(const Clip& clip) {
    double time = -1;
    for (const CurveKey& key : clip.curve) {
        if (!(key.time > time && key.time <= 1) || !(length(key.root) < 100))
            return "curve keys must rise in time from 0 to 1, within 100 m";
        if (!inRange(key.yaw, -3600, 3600)) return "a curve's yaw must be between -3600 and 3600";
        time = key.time;
    }
    if (!clip.curve.empty() && (clip.curve.front().time != 0 || time != 1))
        return "the curve must start at time 0 and end at 1";
    if (clip.curve.empty() && !clip.windows.empty()) return "warp windows need a curve";
    time = 0;
    for (const WarpWindow& window : clip.windows) {
        if (!(window.begin >= time && window.end > window.begin && window.end <= 1) || !(length(window.offset) < 100))
            return "warp windows must follow each other between 0 and 1";
        time = window.end;
    }
    const bool endsElsewhere =
        time == 1 && (clip.windows.back().target != WarpTarget::Landing || clip.windows.back().offset != Vec3{});
    return endsElsewhere ? "a warp window that ends at 1 must aim at the landing, with no offset" : "";
}

std::string conditionFault(const Clip& clip) {
    const ClipConditions& when = clip.when;
    if (!inRange(clip.maxWarp, 0, 100)) return "maxWarp must be between 0 and 100";
    if (when != ClipConditions{} && !getsOverLip(clip.move))
        return "only a vault, a mantle or a climb-over can have `when`";
    if (std::size_t(when.foot) >= kFootNames.size()) return "has no known foot";
    for (const std::optional<Interval>& range : {when.height, when.depth, when.speed})
        if (range && !(range->low >= 0 && range->low <= range->high))
            return "each range in `when` must be [low, high], from 0 up";
    return {};
}

std::string clipFault(const Profile& profile, const Clip& clip) {
    if (!hasClip(clip.move) || std::size_t(clip.direction) >= kDirectionNames.size()) return "that move has no clip";
    if (!inRange(clip.duration, kShortestClip, kLongestClip)) return "duration must be between 0.05 and 15";
    for (const std::string* type : {&clip.from, &clip.to})
        if (!type->empty() && !findType(profile, *type)) return "'" + *type + "' is no type";
    if (clip.phases.empty() || clip.phases.size() > kMostPhases || clip.phases.front().begin != 0)
        return "needs 1 to 6 phases, the first beginning at 0";
    double time = -1;
    for (const Phase& phase : clip.phases) {
        if (!(phase.begin > time && phase.begin < 1)) return "phases must begin in order, before 1";
        if (!inRange(phase.tuck, 0, 5)) return "a tuck must be between 0 and 5";
        if (phase.cancel >> kCancelNames.size()) return "a phase has an unknown bit in `cancel`";
        time = phase.begin;
    }
    for (const ContactSpan& span : clip.contacts)
        if (std::size_t(span.limb) >= kExtremityNames.size() || !inRange(span.begin, 0, span.end) || span.end > 1)
            return "a contact needs a hand or foot, and must begin before it ends, between 0 and 1";
    if (crossesLip(clip.move) && clip.curve.empty() && clip.phases.size() != 3)
        return "without a curve it needs 3 phases: to the ledge, across it, and to the landing";
    const std::string fault = conditionFault(clip);
    return fault.empty() ? curveFault(clip) : fault;
}

} // namespace

std::string findFault(const Profile& profile) {
    if (std::string fault = settingFault(profile); !fault.empty()) return fault;
    for (const AnchorType& type : profile.types)
        if (const std::string fault = typeFault(profile, type); !fault.empty())
            return "types." + type.name + ": " + fault;
    if (profile.clips.size() > kMostClips) return "clips: there may be 4096 at most";
    for (const Clip& clip : profile.clips)
        if (const std::string fault = clipFault(profile, clip); !fault.empty())
            return "clips: '" + clip.name + "': " + fault;
    for (std::size_t move = 0; move < kMoveNames.size(); ++move) {
        const auto isForMove = [&](const Clip& c) { return c.move == MoveKind(move); };
        // A table with no row for climbing over does without that move.
        const bool isLeftOut =
            crossesCrest(MoveKind(move)) && std::none_of(profile.clips.begin(), profile.clips.end(), isForMove);
        if (!hasClip(MoveKind(move)) || isLeftOut) continue;
        const auto fitsAll = [&](const Clip& c) {
            return isForMove(c) && c.from.empty() && c.to.empty() && c.direction == Direction::Any &&
                   c.when == ClipConditions{};
        };
        if (std::none_of(profile.clips.begin(), profile.clips.end(), fitsAll))
            return "clips: '" + std::string(kMoveNames[move]) +
                   "' needs a row that fits all types and directions, with no `when`";
    }
    return {};
}

} // namespace piton
