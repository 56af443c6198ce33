// The baker, `explain`, the validator, `checkGraph` and the runtime's live probes ask one rule, and so give one answer.
#include "authoring/bake/measures.hpp"
#include "authoring/edits/edited_bake.hpp"
#include "authoring/validate/checks.hpp"
#include "authoring/validate/explain.hpp"
#include "runtime/rules/detect.hpp"
#include "tests/authoring/level_files.hpp"
#include "tests/authoring/levels_to_ask.hpp"

namespace piton::test {
namespace {

/// Counts how often two answers are the same. An anchor is fitted to its lip and asked every `bake.spacing`, so at a
/// place between those, a little clutter may tip one of them. And only the baker's world can tell the inside of a
/// solid.
struct Agreement {
    int asked = 0;
    int differed = 0;
    std::string places;

    void note(bool isSame, const std::string& what, Vec3 point) {
        ++asked;
        differed += !isSame;
        if (!isSame) places += what + " differs at " + spelled(point) + "\n";
    }
};

/// Whether live probes, with no graph, find the lip from where a body stands in front of it, and allow the same moves.
/// They may meet another lip first, which must then be one to cross too.
bool liveProbesAgree(const Context& context, const Ledge& ledge, const Judgement& onFoot) {
    const Move& move = onFoot.vault ? *onFoot.vault : *onFoot.mantle;
    const LedgeSearch search = searchOnFoot(context.profile, move.start, -ledge.normal, {});
    const auto live = probeForLedge(Env(context), search);
    if (!live) return false;
    if (distance(live->point, ledge.point) > kSamePlace) return bool(detectMove(Env(context), search));
    return judgeFromGround(Env(context), *live, kMantle | kVault).actions() == onFoot.actions();
}

std::optional<Rule> ruleExplained(const TestLevel& level, Vec3 point) {
    const auto explanation = explainAt(level.bake(), point, 0.1);
    if (!explanation || !explanation->anchor.empty()) return {};
    return explanation->refusals.at(0).second.rule;
}

} // namespace

TEST_CASE("At random places on baked ledges, explain, the validator and live probes give the baker's answer",
          "[levels]") {
    for (const Tile& tile : levelsToAsk()) {
        CAPTURE(tile.recipe.level);
        CHECK(checkAnchors(tile).empty());
        Rig rig(tile);
        rig.stage.isolate(kStillBody);
        const Context noGraph{rig.stage.collision(), rig.profile};
        Chance chance(5);
        Agreement agreement;
        for (int i = 0; i < 150; ++i) {
            const AnchorDoc& anchor =
                tile.doc.anchors[std::size_t(chance.between(0, double(tile.doc.anchors.size()) - 0.5))];
            if (anchor.placed || anchor.locked || !anchor.body.empty() || anchor.type != "ledge") continue;
            const Line line = Line::of(anchor.curve);
            const Ledge ledge = ledgeAt(rig.profile, line.at(line.length() * chance.between(0.1, 0.9)));
            const auto explanation = explainAt(tile, ledge.point, 0.05);
            REQUIRE(explanation);
            const Actions explained = explanation->judgement.actions();
            if (explanation->anchor != anchor.id) continue;
            agreement.note((explained & anchor.actions) == anchor.actions, "explain", ledge.point);
            const Judgement onBullet = judgeLedge(Env(noGraph), ledge, LipSource::Baked);
            agreement.note(onBullet.actions() == explained, "Bullet", ledge.point);
            const Judgement onFoot = judgeFromGround(Env(noGraph), ledge, kMantle | kVault);
            if (onFoot.actions()) agreement.note(liveProbesAgree(noGraph, ledge, onFoot), "a live probe", ledge.point);
        }
        INFO(agreement.places);
        CHECK(agreement.asked > 50);
        CHECK(agreement.differed <= agreement.asked / 50);
    }
}

TEST_CASE("At random edges that have no anchor, explain has a rule to name", "[levels]") {
    for (const Tile& tile : levelsToAsk()) {
        CAPTURE(tile.recipe.level);
        const std::vector<Face>& faces = tile.terrain->level.groups[0].faces;
        Chance chance(6);
        Agreement agreement;
        for (int i = 0; i < 1500; ++i) {
            const Triangle face = faces[std::size_t(chance.between(0, double(faces.size()) - 0.5))].triangle();
            const auto explanation = explainAt(tile, mix(face.a, face.b, chance.between(0.1, 0.9)), 0.02);
            if (!explanation || !explanation->anchor.empty()) continue;
            const auto isUnexplained = [](const auto& refusal) { return refusal.second.rule == Rule::NotOffered; };
            agreement.note(std::none_of(explanation->refusals.begin(), explanation->refusals.end(), isUnexplained),
                           "the bake", explanation->point);
        }
        INFO(agreement.places);
        CHECK(agreement.asked > 10);
        CHECK(agreement.differed <= agreement.asked / 20);
    }
}

TEST_CASE("Explain names the side of stairs, a buried lip and a short one, as the baker refuses them") {
    TestLevel stairs = TestLevel{}.withFloor();
    for (int step = 0; step < 14; ++step) stairs.withBox({0.3 * step, 0, -2}, {0.3 * (step + 1), 0.25 * (step + 1), 0});
    CHECK(ruleExplained(stairs, {3.15, 2.75, 0}) == Rule::SideOfStairs);
    CHECK(ruleExplained(TestLevel{}.withFloor().withWall(3).withBox({-9, 0, -9}, {9, 9, 9}), {0, 3, 0}) ==
          Rule::Buried);
    const auto post = explainAt(TestLevel{}.withFloor().withBox({0, 0, -0.3}, {0.3, 1, 0}).bake(), {0.15, 1, 0}, 0.05);
    REQUIRE(post);
    CHECK(post->refusals.at(1).second.rule == Rule::LedgeMinLength);
    CHECK(post->refusals.at(1).second.value == Approx(0.3).margin(0.02));
}

TEST_CASE("A ledge that runs into a solid at one end is cut there") {
    const GraphDoc graph = TestLevel{}.withFloor().withWall(3, 3, 8).withBox({5, -1, -6}, {12, 9, 6}).bake().doc;
    CHECK(actionsAt(graph, {0, 3, 0}) == (kHang | kMantle));
    CHECK(anchorsAt(graph, {6.5, 3, 0}).empty());
}

TEST_CASE("The validator asks for a grip on a baked anchor, but takes a designer's word") {
    const Tile tile = TestLevel{}.withFloor().withWall(6).bake();
    AnchorDoc onBareWall{.id = "a", .curve = {{{-1, 3, 0}, {1, 3, 0}}, {-kForward, -kForward}}, .actions = kHang};
    const std::vector<Finding> findings = checkAnchor(onBareWall, tile.terrain->worlds[0], tile.doc.profile);
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].code == Code::ActionRefused);
    CHECK_THAT(findings[0].message, Mentions("ledge.minDepth"));
    onBareWall.placed = true;
    CHECK(checkAnchor(onBareWall, tile.terrain->worlds[0], tile.doc.profile).empty());
}

TEST_CASE("planHang refuses a crack of 3 cm, and thin air") {
    const Rig rig(
        TestLevel{}.withFloor().withWall(6).withBox({-3, 0, 0}, {0, 3, 0.03}).withBox({0, 0, 0}, {3, 3, 0.08}));
    CHECK(planHang(rig.context(), {.point = {1.5, 3, 0.08}, .normal = -kForward}));
    CHECK(planHang(rig.context(), {.point = {-1.5, 3, 0.03}, .normal = -kForward}).refusal().rule ==
          Rule::LedgeMinDepth);
    CHECK_FALSE(planHang(rig.context(), {.point = {0, 30, 0}, .normal = -kForward}));
    CHECK(planHang(rig.context(), {.point = {0, 30, 0}, .normal = -kForward, .anchor = rig.context().scene->at(0)})
              .refusal()
              .rule == Rule::NoSurface);
}

TEST_CASE("The sample's graph has no mismatch with the sample's own collision") {
    const Rig rig(courtyard());
    for (const Mismatch& mismatch : checkGraph(rig.context()))
        FAIL_CHECK(rig.scene.anchor(mismatch.anchor).id << ", action " << int(mismatch.action) << ": "
                                                        << describe(mismatch.refusal));
    CHECK(rig.tile.graph.anchorCount() > 50);
}

} // namespace piton::test
