#include "runtime/rules/placed.hpp"

#include "runtime/profile/keys.hpp"

namespace piton {
namespace {

AnchorPoint pointOnLive(const Placed& anchor, double along) {
    const LiveLip& lip = anchor.live;
    const double span = distance(lip.left, lip.right);
    const double way = along - (anchor.length() - span) / 2;
    const Vec3 normal = unit(mix(lip.leftNormal, lip.rightNormal, span > 0 ? saturate(way / span) : 0), lip.leftNormal);
    const Vec3 outwards = rotate(anchor.frame.pose.rotation, normal);
    const Vec3 tangent = unit(rotate(anchor.frame.pose.rotation, lip.right - lip.left), rightOf(heading(outwards)));
    return {anchor.frame.pose.toWorld(lip.left) + tangent * way, outwards, tangent};
}

/// Nothing where its body is gone.
std::optional<PlacedFrame> posed(const Env& env, PlacedFrame frame) {
    const auto body = env.body(frame.body);
    if (!body) return {};
    frame.pose = body->pose;
    if (env.bendOf(frame.body) > 0) frame.bending = env.context.bending;
    return frame;
}

std::optional<PlacedFrame> placeFrame(const Env& env, const Scene::Entry& entry, std::uint32_t index) {
    const GraphTables& graph = tablesOf(entry.graph);
    if (index == 0)
        return PlacedFrame{entry.key,
                           &graph,
                           0,
                           kStillBody,
                           {entry.placement.position - env.context.scene->origin(), entry.placement.rotation}};
    return posed(env, {entry.key, &graph, index, bodyId(graph.text(graph.frames[index].name), entry.key)});
}

void forEachBodyNear(const Env& env, const SceneIndex& index, const Box& box, Visitor<PlacedFrame> visit) {
    const auto visitPosed = [&](const PlacedFrame& frame) {
        if (const auto there = posed(env, frame)) visit(*there);
    };
    for (const PlacedFrame& frame : index.strays()) visitPosed(frame);
    if (!index.hasBodies()) return;
    const NearBodies near(env, box.grown(cooked::kBodyMargin));
    if (!near.isKnown)
        for (const PlacedFrame& frame : index.bodies()) visitPosed(frame);
    for (const BodyId id : near.ids()) index.forEachFrameOf(id, visitPosed);
}

} // namespace

AnchorPoint Placed::at(double along) const {
    if (isLive()) return pointOnLive(*this, along);
    if (closed() && length() > 0) along -= length() * std::floor(along / length());
    const AnchorPoint local = pointAlong(knots(), along);
    const Transform pose = frame.poseAt(local.point);
    const Quat turn = pose.rotation;
    if (turn == Quat{}) return {local.point + pose.position, local.normal, local.tangent};
    const Vec3 normal = rotate(turn, local.normal);
    // A point has no tangent of its own. It is level in the world, whichever way up the body's frame is.
    const Vec3 tangent = record().knots.count == 1 ? rightOf(heading(normal)) : rotate(turn, local.tangent);
    return {pose.toWorld(local.point), normal, tangent};
}

// A quadratic B-spline through evenly spaced samples. Past an open end they are mirrored, so that it meets that end.
AnchorPoint Placed::steadyAt(double along, double span) const {
    const double gaps = std::ceil(length() / span);
    const double middle = std::round(along / length() * gaps);
    const double offset = along / length() * gaps - middle;
    std::array<AnchorPoint, 3> near;
    for (std::size_t i = 0; i < near.size(); ++i) near[i] = at((middle + double(i) - 1) / gaps * length());
    if (!closed() && middle <= 0) near[0].point = near[1].point * 2 - near[2].point;
    if (!closed() && middle >= gaps) near[2].point = near[1].point * 2 - near[0].point;
    const double before = squared(0.5 - offset) / 2;
    const double after = squared(0.5 + offset) / 2;
    const auto blend = [&](Vec3 AnchorPoint::*part) {
        return near[0].*part * before + near[1].*part * (1 - before - after) + near[2].*part * after;
    };
    const Vec3 run = mix(near[1].point - near[0].point, near[2].point - near[1].point, offset + 0.5);
    return {blend(&AnchorPoint::point), unit(blend(&AnchorPoint::normal), near[1].normal), unit(run, near[1].tangent)};
}

double Placed::nearest(const Vec3& point) const {
    if (isLive()) {
        const AnchorPoint start = at(0);
        return std::clamp(dot(point - start.point, start.tangent), 0.0, length());
    }
    double along =
        nearestAlong(knots(), frame.pose.rotation == Quat{} ? point - frame.pose.position : frame.pose.toLocal(point));
    // On a body that bends, it asks again in the pose of the place that it has found.
    constexpr int kCorrections = 3;
    for (int i = 0; i < kCorrections && frame.bending; ++i)
        along = nearestAlong(knots(), frame.poseAt(pointAlong(knots(), along).point).toLocal(point));
    return along;
}

void forEachFrameNear(const Env& env, const Box& box, Visitor<PlacedFrame> visit) {
    const SceneIndex* index = env.context.scene ? SceneIndex::of(*env.context.scene) : nullptr;
    if (!index) return;
    const Vec3 origin = env.context.scene->origin();
    index->forEachStillNear({box.low + origin, box.high + origin}, [&](PlacedFrame frame) {
        frame.pose.position -= origin;
        visit(frame);
    });
    forEachBodyNear(env, *index, box, visit);
}

const AnchorType& typeOf(const GraphTables& graph, std::uint32_t anchor, const Profile& profile) {
    const AnchorType& baked = graph.profile.types[graph.anchors[anchor].type];
    const AnchorType* own = &profile == &graph.profile ? nullptr : findType(profile, baked.name);
    return own ? *own : baked;
}

Placed placeIn(const Env& env, const PlacedFrame& frame, std::uint32_t index) {
    return {frame, index, &typeOf(*frame.graph, index, env.context.profile)};
}

std::optional<Placed> place(const Env& env, AnchorRef anchor) {
    const Scene::Entry* entry = env.context.scene ? env.context.scene->entry(anchor.graph) : nullptr;
    if (!entry || !isOf(anchor, entry->graph)) return {};
    const auto frame = placeFrame(env, *entry, tablesOf(entry->graph).anchors[anchor.index].frame);
    return frame ? std::optional(placeIn(env, *frame, anchor.index)) : std::nullopt;
}

std::optional<Placed> place(const Env& env, GraphKey key, std::uint32_t index) {
    return env.context.scene ? place(env, env.context.scene->at(index, key)) : std::nullopt;
}

std::optional<Placed> place(const Env& env, const LiveLip& lip, BodyId body) {
    const auto state = env.bodyAt(body, lip.left);
    const AnchorType* type = findType(env.context.profile, lip.isHold ? "hold" : "ledge");
    if (!state || !type) return {};
    return Placed{{.body = body, .pose = state->pose}, kGround, type, lip};
}

bool isEnabled(const Env& env, AnchorRef anchor) {
    return !env.context.shared || env.context.shared->isEnabled(anchor);
}

} // namespace piton
