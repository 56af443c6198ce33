// Why a query or an input was refused.
#pragma once
#include "piton/collision.hpp"

#include <optional>
#include <string>

namespace piton {

/// The reasons for which something can be refused. docs/rules.md explains each.
enum class Rule : std::uint8_t {
    NothingAhead,
    DetectAngle,
    NotClimbable,
    Blocked,
    Disabled,
    Taken,
    NotOffered,
    LedgeMinHeight,
    LedgeMinDepth,
    LedgeFingerRoom,
    LedgeMinLength,
    Buried,
    GroundMaxSlope,
    NoRoom,
    NoFooting,
    NoLanding,
    PathBlocked,
    VaultMaxHeight,
    VaultMaxDepth,
    VaultMaxDrop,
    MantleMaxHeight,
    MantleMinDepth,
    BodyCrouchHeight,
    NoLink,
    ClimbReach,
    ClimbLeapSide,
    ClimbLeapUp,
    ClimbLeapDown,
    GroundJumpHeight,
    SurfaceMode,
    SurfaceMinSlope,
    SurfaceMaxOverhang,
    NoSurface,
    Stamina,
    SideOfStairs,
    LedgeMaxSlope,
    ClimbOverMaxRise,
    HoldGone,
    ClimbMaxTilt,
    ClipMaxWarp,
    AirMaxCatchSpeed,
    NoRoute,
    Spikes,
    Ornament,
    NearLedge,
    InsideOut, ///< From `checkGraph`: the triangles of the collision are wound the wrong way round.
};
/// The rule's name. If a setting decides the rule, this is the setting's key, such as "vault.maxHeight".
std::string_view nameOf(Rule rule);

/// Why a query or an input was refused.
struct Refusal {
    Rule rule = Rule::NothingAhead;
    double value = 0, limit = 0; ///< What was measured, and what the rule allows. Both 0 if it measures nothing.
    Vec3 at;                     ///< Where the problem is.
    BodyId body = kStillBody;    ///< The body that is in the way, if one is.
    /// The index of the clip that could not be played, where it is about one.
    std::optional<std::uint16_t> clip{};
};

/// One sentence, such as "the obstacle is 1.6 m high; vault.maxHeight is 1.25".
std::string describe(const Refusal& refusal);

/// The result of a query: a value, or the Refusal that says why there is none. Test it before you dereference it.
template <class Value>
class [[nodiscard]] Verdict {
public:
    Verdict(const Value& value) : m_value(value) {}
    Verdict(const Refusal& refusal) : m_refusal(refusal) {}

    explicit operator bool() const { return m_value.has_value(); }
    const Value& operator*() const { return *m_value; }
    const Value* operator->() const { return &*m_value; }
    const Refusal& refusal() const { return m_refusal; }

private:
    std::optional<Value> m_value;
    Refusal m_refusal;
};

} // namespace piton
