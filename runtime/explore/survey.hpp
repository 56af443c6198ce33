// What there is to aim at: tops, anchors and climbable walls. It says nothing of whether they can be reached.
#pragma once
#include "runtime/explore/bodies.hpp"
#include "runtime/explore/pilot.hpp"
#include "runtime/rules/env.hpp"

namespace piton::explore {

enum class TargetKind : std::uint8_t {
    Floor, ///< Ground with more ground all round it.
    Rim,   ///< Ground by a drop, which includes every small top.
    Hold,  ///< A place on an anchor.
    Lip,   ///< An anchor that is only gone over. Its aim is the ground in front.
    Wall,
    Space, ///< A point in a goal.
};

struct Target {
    Aim aim;
    TargetKind kind = TargetKind::Floor;
    Key name = 0;
    bool isInGrid = false; ///< Its name is shared by every floor above and below it.
    bool isPlain = false;

    bool isTop() const { return kind == TargetKind::Floor || kind == TargetKind::Rim; }
};

/// Open ground, with nothing on or by it, that fills a column. One cell stands for all of it.
struct Plain {
    double low = 0, high = 0;
    Key name = 0;
};

/// One column of the static level, or one body.
struct Patch {
    std::vector<Target> targets;
    std::vector<Plain> plains;
};

/// `still` has no bodies. `bounds` are the level's.
Patch surveyColumn(const Env& still, Column column, const Box& bounds, const Bodies& bodies);
/// `env` has the body at the start of its track.
Patch surveyBody(const Env& env, const Track& track);

} // namespace piton::explore
