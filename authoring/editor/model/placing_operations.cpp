// The operations that move, turn, copy and paste any kind of item.
#include "authoring/editor/model/operations.hpp"
#include "authoring/edits/select.hpp"

namespace piton {
namespace {

NoClimbBox carriedBox(NoClimbBox box, const Transform& by) {
    box.centre = by.toWorld(box.centre);
    box.yaw = yawBetween(kForward, heading(rotate(by.rotation, yawed(kForward, box.yaw))));
    return box;
}

} // namespace

Affine placementOf(const EditFrame& frame, const Level& level) {
    const std::vector<Instance> instances = instancesOf(frame, level);
    return instances.empty() ? Affine{} : instances.front().toLevel;
}

Selection movableAmong(Selection items) {
    std::erase_if(items, [](const Item& item) {
        return item.kind != Item::Anchor && item.kind != Item::Volume && item.kind != Item::Start;
    });
    return items;
}

void EditBuilder::placeVolume(std::size_t index, const NoClimbBox& box) {
    constexpr double kYawStepsPerDegree = 100;
    VolumeEdit& volume = edits.volumes.at(index);
    const Affine fromLevel = placementOf(volume.frame, m_tile.terrain->level).inverted();
    const NoClimbBox stored = transformed(box, fromLevel);
    volume.box.centre = storedPoint(box.centre, fromLevel);
    volume.box.size = rounded(stored.size);
    volume.box.yaw = rounded(stored.yaw, kYawStepsPerDegree);
    made.insert({Item::Volume, {}, index});
}

void EditBuilder::placeRoute(std::size_t index, Vec3 from, Vec3 to) {
    RouteEdit& route = edits.routes.at(index);
    const Affine fromLevel = placementOf(route.frame, m_tile.terrain->level).inverted();
    route.from = storedPoint(from, fromLevel);
    route.to = storedPoint(to, fromLevel);
    made.insert({Item::Route, {}, index});
}

void EditBuilder::transform(const Selection& items, const Transform& by) {
    const Level& level = m_tile.terrain->level;
    for (const Item& item : items) {
        if (item.kind == Item::Volume && item.index < edits.volumes.size()) {
            VolumeEdit& volume = edits.volumes[item.index];
            const Affine placement = placementOf(volume.frame, level);
            for (Vec3& point : volume.outline)
                point = storedPoint(by.toWorld(placement.point(point)), placement.inverted());
            if (volume.outline.empty()) placeVolume(item.index, carriedBox(transformed(volume.box, placement), by));
            made.insert(item);
        }
        if (item.kind == Item::Start && item.index < edits.starts.size()) {
            StartEdit& start = edits.starts[item.index];
            const Affine placement = placementOf(start.frame, level);
            start.position = storedPoint(by.toWorld(placement.point(start.position)), placement.inverted());
            start.facing =
                rounded(unit(placement.inverted().direction(rotate(by.rotation, placement.direction(start.facing)))));
        }
        if (item.kind != Item::Anchor) made.insert(item);
    }
    for (const AnchorDoc* anchor : anchorsIn(items))
        reshape(anchor->id, transformed(curveInLevel(m_tile.doc, *anchor), by));
}

void EditBuilder::move(const Selection& items, Vec3 by) {
    transform(items, {by, {}});
}

void EditBuilder::turn(const Selection& items, Vec3 centre, double degrees) {
    transform(items, {centre - yawed(centre, degrees), rotationAbout(kUp, degrees)});
}

Edits EditBuilder::copy(const Selection& items) const {
    const Level& level = m_tile.terrain->level;
    Edits copied;
    for (const AnchorDoc* anchor : anchorsIn(items))
        copied.add.push_back({.id = anchor->id,
                              .type = anchor->type,
                              .curve = curveInLevel(m_tile.doc, *anchor),
                              .actions = anchor->locked ? std::optional(anchor->actions) : std::nullopt,
                              .tags = anchor->tags,
                              .data = anchor->data,
                              .overrides = anchor->overrides});
    for (const Item& item : items) {
        if (item.kind == Item::Volume && item.index < edits.volumes.size()) {
            const VolumeEdit& volume = edits.volumes[item.index];
            const Affine placement = placementOf(volume.frame, level);
            copied.volumes.push_back(
                {{}, transformed(volume.box, placement), {}, volume.kind, volume.outline, volume.height});
            for (Vec3& point : copied.volumes.back().outline) point = placement.point(point);
        }
        if (item.kind == Item::Start && item.index < edits.starts.size()) {
            const StartEdit& start = edits.starts[item.index];
            const Affine placement = placementOf(start.frame, level);
            copied.starts.push_back(
                {{}, start.id, placement.point(start.position), heading(placement.direction(start.facing)), {}});
        }
    }
    return copied;
}

void EditBuilder::paste(const Edits& copied, const Transform& by) {
    for (const AddEdit& add : copied.add)
        addLike({.type = add.type,
                 .actions = add.actions.value_or(0),
                 .locked = add.actions.has_value(),
                 .tags = add.tags,
                 .data = add.data,
                 .overrides = add.overrides},
                transformed(add.curve, by), freshId(add.type));
    for (const VolumeEdit& volume : copied.volumes) {
        if (std::vector<Vec3> outline = volume.outline; !outline.empty()) {
            for (Vec3& point : outline) point = by.toWorld(point);
            addOutline(outline, volume.height, volume.kind);
            continue;
        }
        const NoClimbBox box = carriedBox(volume.box, by);
        addVolume(Box::around(box.centre, 1), volume.kind);
        placeVolume(edits.volumes.size() - 1, box);
    }
    for (const StartEdit& start : copied.starts)
        addStart(by.toWorld(start.position), rotate(by.rotation, start.facing));
}

} // namespace piton
