// What a character's hands and feet touch, for any animation system. It says nothing of how the body is held, and
// changes nothing, so a server needs none of it. Everything is in world space.
#pragma once
#include "piton/character.hpp"

namespace piton {

/// How a hand or foot meets what it is on.
enum class Grasp : std::uint8_t {
    Flat,  ///< The palm or sole lies on a face.
    Lip,   ///< The fingers hook over an edge, onto the top behind it.
    Round, ///< The fingers close round a bar, rung, pipe or rope, which runs along X.
};

struct LimbContact {
    Vec3 position; ///< On the surface: under the knuckles, or under the ball of the foot.
    Quat rotation; ///< +Y is the surface's normal, and -Z the way that the fingers or toes point along it.
    /// 1 while it is planted and must not slide. Below that, `position` is on the way to the next hold.
    double weight = 0;
    Grasp grasp = Grasp::Flat;
    /// 1 while it is on a hold or on its way between two. At 0 it is free, as in a leap, and `position` is only the
    /// hold that it has left or is making for.
    double guided = 0;
    /// The hold that it is on its way to, and the seconds until it is there. Both are 0 unless it is on its way.
    Vec3 landing{};
    double landsIn = 0;
};

/// The moments of a move over a lip. A lowering passes them from the last to the first.
enum class Beat : std::uint8_t {
    Gather, ///< The knees are bent, to spring from.
    Haul,   ///< The chest is at a lip on which a railing stands.
    Pull,   ///< The chest is at the top.
    Press,  ///< The shoulders are over the hands; or in a run, the feet have left the ground.
    Step,   ///< A foot is on the top.
    Over,   ///< The hips are over the top.
    Off,    ///< The hands are free, and the legs straighten.
};
inline constexpr std::size_t kBeatCount = std::size_t(Beat::Off) + 1;

/// The top that a vault, mantle, climb-over or lowering goes over.
struct Passage {
    MoveKind kind = MoveKind::Vault;
    double progress = 0; ///< From 0 at `start` to 1 at `landing`.
    Vec3 start, landing; ///< Of the feet.
    Vec3 heading;        ///< The level direction from the foot of the wall across the top.
    Vec3 lip, normal;    ///< The edge that it comes to first, and the wall's normal.
    Vec3 top;            ///< The near edge of the highest top: a railing's if one stands on the lip, or else `lip`.
    std::optional<double> depth{}; ///< Of that top, if the move ends beyond it.
    bool hangs = false;            ///< Whether it is on an anchor or a surface at its low end.
    bool runs = false;             ///< Whether it carries a run.
    bool endsCrouched = false;
    double room = 0;    ///< With a `depth`: the free metres to the right for the legs, up to half the body's height.
    double seconds = 1; ///< How long the whole move takes.
    std::array<double, kBeatCount> beats{}; ///< The progress at each Beat, or 0 for one that this move leaves out.
    Vec3 foothold{};                        ///< Where the foot of Beat::Step is.

    double at(Beat beat) const { return beats[std::size_t(beat)]; }
};

/// Each array is left, then right. On foot all weights are 0: where feet fall depends on the animation.
struct Contacts {
    std::array<LimbContact, 2> hands, feet;
    /// How it holds an anchor. Between two anchors, how it holds the nearer.
    std::optional<Stance> stance{};
    /// On an anchor or a surface: the place between the hands (on a beam, under the feet), carried along with the
    /// body. +Y goes up what is climbed, and +Z out of it.
    Transform hold;
    double brace = 0; ///< From 0 (the legs hang free) to 1 (the feet are on the wall).
    /// The hold that it is making for, to look at and reach for. In the air, a lip that it may catch.
    std::optional<Vec3> next{};
    std::optional<Passage> passage{};
    /// In a move of the game's own: how it holds the body. Each limb is then at its `position`, whatever its weight.
    struct Trunk {
        Transform hips;
        double lean = 0; ///< As in Pose.
    };
    std::optional<Trunk> trunk{};
    /// In a leap or a dash: from 0 to 1 as the body sinks onto straight arms, to spring or to take up a catch.
    double coil = 0;
};

/// `stretch` is how far the character reaches from hand to foot, as a multiple of what an adult of `body.height` does.
/// It brings the footholds up for short limbs; see `stretchOf` in piton/avatar.hpp.
Contacts contactsOf(const Context& context, const Character& character, double stretch = 1);

} // namespace piton
