#include "authoring/editor/tools/tool.hpp"
#include "authoring/render/ghost.hpp"
#include "authoring/validate/checks.hpp"
#include "authoring/validate/explain.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/rules/path.hpp"

namespace piton {
namespace {

void sketchBody(Sketch& sketch, const Tuning& t, Vec3 feet, bool crouched, Colour colour) {
    sketchCapsule(sketch, feet + up(t.body.radius),
                  feet + up((crouched ? t.body.crouchHeight : t.body.height) - t.body.radius), t.body.radius, colour);
}

FigureMesh tinted(FigureMesh figure, Colour tint) {
    constexpr double kTintStrength = 0.7;
    for (FigureFace& face : figure) face.colour = mix(face.colour, tint, kTintStrength);
    return figure;
}

void sketchMove(Sketch& sketch, const Profile& profile, const Move& move) {
    constexpr int kPieces = 24;
    for (int i = 0; i < kPieces; ++i)
        sketch.push_back({pointOnPath(move, profile.clips[move.clip], double(i) / kPieces),
                          pointOnPath(move, profile.clips[move.clip], (i + 1.0) / kPieces), kGhostColour, 2});
    sketchBody(sketch, profile, move.landing, move.endsCrouched, kGhostColour);
}

} // namespace

void explainHover(Feedback& feedback, const Workbench& bench, const Pointer& pointer) {
    const Tile& tile = bench.tile();
    const auto item = bench.itemAt(pointer);
    const auto surface = item ? std::nullopt : pickNear(*tile.terrain, bench.view, pointer);
    if (item && item->item.kind == Item::Removal) {
        feedback.tip = "a deleted anchor\n  Select it, then Edit > Restore.";
        return;
    }
    if (!item && !surface) return;
    const Vec3 near = item ? item->point : surface->point;
    const auto explanation = explainAt(tile, near, pointer.metres(kLipPickPixels, near));
    if (!explanation) return;
    feedback.tip = describe(*explanation);
    feedback.sketch.push_back(
        {explanation->point, explanation->point, explanation->actions ? kGhostColour : kFaultColour, 9});
    const Profile& profile = tile.doc.profile;
    const Context context{tile.terrain->worlds.front(), profile};
    if (const AnchorType* type = explanation->actions & kHang ? findType(profile, explanation->type) : nullptr)
        feedback.ghost = hangingFigure(*bench.avatar(), context, *type,
                                       {explanation->point, explanation->normal, rightOf(explanation->normal)});
    for (const Actions action : {kVault, kMantle, kClimbOver}) {
        const Verdict<Move>& move = explanation->judgement.crossing(action);
        if (!move || !(explanation->actions & action)) continue;
        sketchMove(feedback.sketch, profile, *move);
        if (feedback.ghost.empty()) feedback.ghost = crossingFigure(*bench.avatar(), context, *move);
        break;
    }
    feedback.ghost = tinted(std::move(feedback.ghost), kGhostColour);
    // A refusal that has no limit to quote, such as a blocked path, is marked where it happened.
    for (const auto& [action, refusal] : explanation->refusals)
        if (refusal.limit == 0 && distance(refusal.at, explanation->point) > kSamePlace)
            feedback.sketch.push_back({refusal.at, refusal.at, kFaultColour, 7});
}

void judgeDraft(Feedback& feedback, const Workbench& bench, AnchorDoc draft, Vec3 near) {
    const Tile& tile = bench.tile();
    const Profile& profile = tile.doc.profile;
    const MeshWorld* world = &tile.terrain->worlds.front();
    for (const MeshWorld& body : tile.terrain->worlds)
        if (body.nearestFace(near, profile.climb.wallGap)) world = &body;
    if (!draft.locked) draft.actions = actionsAlong(*world, profile, draft);
    feedback.tip = draft.type + ":";
    for (const std::string_view action : actionNames(draft.actions)) feedback.tip += " " + std::string(action);
    // A draft has no name yet. The messages quote the id, so it is called "it", and the quotes are cut out below.
    draft.id = "it";
    const std::vector<Finding> faults = checkAnchor(draft, *world, profile);
    for (const Finding& fault : faults)
        feedback.tip += "\n  " + fault.message.substr(0, fault.message.find("'it'")) + "it" +
                        fault.message.substr(fault.message.find("'it'") + 4);
    const Line line = Line::of(draft.curve);
    const Context context{*world, profile};
    sketchAnchor(feedback.sketch, draft.curve, {},
                 faults.empty() ? anchorStyles()[styleOf(draft, profile)].colour : kFaultColour, 4, true);
    if (!(draft.actions & kHang)) return;
    const AnchorType& type = *findType(profile, draft.type);
    feedback.ghost = tinted(hangingFigure(*bench.avatar(), context, type, line.at(line.nearest(near))),
                            faults.empty() ? kGhostColour : kFaultColour);
}

} // namespace piton
