// The operations that say what a climb should be: which anchors stay, where a route passes, and where the bounds are.
#include "authoring/editor/model/operations.hpp"

namespace piton {

void EditBuilder::keepOnly(const Selection& items) {
    keepAll();
    edits.keepsOnly = true;
    for (const AnchorDoc* anchor : anchorsIn(items)) {
        if (!anchor->placed) edits.only.push_back({{}, selectorOf(*anchor)});
        made.insert({Item::Anchor, anchor->id});
    }
}

void EditBuilder::keepAll() {
    edits.keepsOnly = false;
    edits.only.clear();
    std::erase_if(edits.setAside, [](const SetAsideEntry& entry) { return entry.list == "only"; });
}

void EditBuilder::pin(const Selection& items, bool isPinned) {
    for (const Item& item : items)
        if (const auto add = item.kind == Item::Anchor ? addOf(item.id) : std::nullopt)
            edits.add[add->first].isPinned = isPinned && !edits.add[add->first].setFor.empty();
    made = items;
}

void EditBuilder::placeVia(std::size_t route, std::size_t order, Vec3 point) {
    RouteEdit& edit = edits.routes.at(route);
    if (order >= edit.via.size()) edit.via.emplace_back();
    edit.via[std::min(order, edit.via.size() - 1)] =
        storedPoint(rounded(point, kPickedStepsPerMetre), placementOf(edit.frame, m_tile.terrain->level).inverted());
    edit.reachable = true;
    made.insert({Item::Route, {}, route});
}

bool EditBuilder::renameRoute(std::size_t index, const std::string& id) {
    RouteEdit& route = edits.routes.at(index);
    if (id != route.id && std::ranges::count(edits.routes, id, &RouteEdit::id) > 0) return false;
    for (AddEdit& add : edits.add)
        if (add.setFor == route.id) add.setFor = id;
    route.id = id;
    return true;
}

void EditBuilder::addWall(Vec3 from, Vec3 to, double height) {
    const double thickness = m_tile.doc.profile.body.radius;
    const Vec3 centre = (from + to + up(height - thickness)) / 2;
    addVolume(Box::around(centre, 1), VolumeKind::Solid);
    placeVolume(edits.volumes.size() - 1,
                {.centre = rounded(centre, kPickedStepsPerMetre),
                 .size = {length(flat(to - from)) + thickness, std::abs(to.y - from.y) + height + thickness, thickness},
                 .yaw = yawBetween({1, 0, 0}, heading(to - from))});
}

void EditBuilder::addOutline(const std::vector<Vec3>& points, double height, VolumeKind kind) {
    addVolume(Box::around(points.front(), 1), kind);
    VolumeEdit& volume = edits.volumes.back();
    for (const Vec3& point : points) volume.outline.push_back(rounded(point, kPickedStepsPerMetre));
    volume.height = rounded(height, kPickedStepsPerMetre);
}

} // namespace piton
