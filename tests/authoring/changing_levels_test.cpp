// On whole levels, what a game finds or bakes for itself is what `piton bake` gives.
#include "formats/text.hpp"
#include "piton/bake.hpp"
#include "tests/authoring/levels_to_ask.hpp"

namespace piton::test {
namespace {

bool isLongHang(const AnchorInfo& anchor) {
    return anchor.type == "ledge" && anchor.body.empty() && (anchor.actions & kHang) && anchor.length > 1;
}

/// How far a character gets along its ledge in half a second, whichever way is further.
double wayAlong(const Context& context, const Character& start) {
    double furthest = 0;
    for (const double way : {-1.0, 1.0}) {
        Character character = start;
        for (int frame = 0; frame < 30; ++frame) step(context, character, {.climbRight = way}, 1.0 / 60);
        const Status end = statusOf(context, character);
        if (end.mode == Mode::Air) return 0;
        furthest = std::max(furthest, distance(end.pose.position, statusOf(context, start).pose.position));
    }
    return furthest;
}

double metresIn(const Graph& graph, const std::function<bool(std::string_view id)>& counts) {
    double metres = 0;
    for (std::uint32_t i = 0; i < graph.anchorCount(); ++i)
        metres += counts(graph.anchor(i).id) ? graph.anchor(i).length : 0;
    return metres;
}

} // namespace

TEST_CASE("With no graph, live probes hang from and go along the ledges that the baker finds", "[levels]") {
    int allAsked = 0;
    int allFollowed = 0;
    for (const Tile& tile : levelsToAsk()) {
        Rig rig(tile);
        rig.profile.detect.hang = LiveHang::Everywhere;
        const Context live{rig.stage.collision(), rig.profile};
        int asked = 0;
        int followed = 0;
        std::string missed;
        for (std::uint32_t i = 0; i < tile.graph.anchorCount(); ++i) {
            const AnchorPoint at = tile.graph.pointOn(i, tile.graph.anchor(i).length / 2);
            if (!isLongHang(tile.graph.anchor(i)) ||
                !spawnAttached(rig.context(), at.point, {}, rig.context().scene->at(i)))
                continue;
            const auto hanging = spawnAttached(live, at.point, -at.normal);
            const bool follows = hanging && wayAlong(live, *hanging) > 0.25;
            ++asked;
            followed += follows;
            if (!follows) missed += (hanging ? "stuck at " : "no hang at ") + spelled(at.point) + "\n";
        }
        CAPTURE(tile.recipe.level, asked, followed, missed);
        CHECK(asked > 0);
        allAsked += asked;
        allFollowed += followed;
        CHECK(followed >= 0.9 * asked);
    }
    CHECK(allFollowed >= 0.97 * allAsked);
}

TEST_CASE("A box of an unchanged level that is baked again from Bullet keeps its anchors", "[levels]") {
    for (const Tile& tile : levelsToAsk()) {
        const Rig rig(tile);
        const Graph& old = tile.graph;
        double inBoxes = 0;
        double changed = 0;
        constexpr std::uint32_t kBoxes = 20; // With few, one long ledge decides.
        for (std::uint32_t i = 0; i < kBoxes; ++i) {
            const Box box = Box::around(old.pointOn(i * old.anchorCount() / kBoxes, 0).point, 5);
            const Graph now = rebake(gatherRegion(rig.context(), {box.low, box.high}).value()).value().graph;
            const auto differs = [&](std::string_view id) {
                return old.anchor(old.find(id).value_or(kGround)).length !=
                       now.anchor(now.find(id).value_or(kGround)).length;
            };
            changed += std::max(metresIn(old, differs), metresIn(now, differs));
            inBoxes += metresIn(old, [&](std::string_view id) {
                return box.meets(Box::around(old.pointOn(old.find(id).value(), 0).point, 0));
            });
        }
        CAPTURE(tile.recipe.level, inBoxes);
        // On other people's levels, a box now and then gains a lip that the whole bake has passed over.
        CHECK(changed <= (std::getenv("PITON_LEVELS") ? 0.02 * inBoxes : 0));
    }
}

} // namespace piton::test
