// The inspector's pages for a mesh, a volume, a start, a route, a link and a deleted anchor.
#include "authoring/editor/model/naming.hpp"
#include "authoring/editor/views/form.hpp"

#include <QtWidgets>

namespace piton {
namespace {

Qt::CheckState tickOf(bool isOn) {
    return isOn ? Qt::Checked : Qt::Unchecked;
}

void inspectNode(Form& form, const std::string& id) {
    const Level& level = form.host.bench.tile().terrain->level;
    const auto part = std::find_if(level.parts.begin(), level.parts.end(),
                                   [&](const Part& p) { return !p.isContext && level.nodes[p.node].id == id; });
    // The names of Role's values.
    const QStringList roles{"Gets anchors", "Only blocks", "Ignored", "Climbable surface"};
    const std::vector<const LevelNode*> nodes = level.nodesOf({.node = id});
    const bool hasMesh =
        !nodes.empty() && !level.model->nodes[std::size_t(nodes[0] - level.nodes.data())].meshes.empty();
    form.note((hasMesh ? "The mesh '" : "The group '") + id + "'");
    const QString role = hasMesh ? roles[int(part == level.parts.end() ? Role::Ignore : part->role)] : "";
    form.choice("Role", roles, role,
                [&form, id](int i) { form.edit("Change role", [&](EditBuilder& b) { b.setRole(id, Role(i)); }); });
    form.flag("", "Moving body", tickOf(level.findGroup(id) != nullptr),
              [&form, id](bool on) { form.edit("Mark body", [&](EditBuilder& b) { b.setBody(id, on); }); });
}

constexpr double kSmallestSide = 0.01; // Metres: the least that two decimals can show.
constexpr double kLargestSide = 1e5;

void inspectOutline(Form& form, std::size_t i, const VolumeEdit& volume) {
    const Affine placement = placementOf(volume.frame, form.host.bench.tile().terrain->level);
    form.number("Height", volume.height, kSmallestSide, kLargestSide, "m", [&form, i](double height) {
        form.edit("Resize", [&](EditBuilder& b) { b.edits.volumes[i].height = height; });
    });
    for (std::size_t k = 0; k < volume.outline.size(); ++k)
        form.point(QString("Corner %1").arg(k + 1), placement.point(volume.outline[k]),
                   [&form, i, k, placement](Vec3 moved) {
                       form.edit("Move corner", [&](EditBuilder& b) {
                           b.edits.volumes[i].outline[k] = storedPoint(moved, placement.inverted());
                       });
                   });
}

void inspectVolume(Form& form, std::size_t i, const VolumeEdit& volume) {
    const NoClimbBox box = transformed(volume.box, placementOf(volume.frame, form.host.bench.tile().terrain->level));
    form.text("Name", volume.box.id, {}, [&form, i](const std::string& id) {
        form.edit("Rename", [&](EditBuilder& b) { b.edits.volumes[i].box.id = id; });
    });
    const QStringList kinds(kVolumeKindLabels.begin(), kVolumeKindLabels.end());
    form.choice("Kind", kinds, kinds[int(volume.kind)], [&form, i](int kind) {
        form.edit("Change kind", [&](EditBuilder& b) { b.edits.volumes[i].kind = VolumeKind(kind); });
    });
    inspectPlacement(form);
    if (!volume.outline.empty()) return inspectOutline(form, i, volume);
    const auto place = [&form, i](const QString& name, const NoClimbBox& changed) {
        form.edit(name, [&](EditBuilder& b) { b.placeVolume(i, changed); });
    };
    for (const auto& [label, part] : {std::pair{"Width", &Vec3::x}, {"Height", &Vec3::y}, {"Depth", &Vec3::z}})
        form.number(label, box.size.*part, kSmallestSide, kLargestSide, "m", [place, box, axis = part](double size) {
            NoClimbBox changed = box;
            changed.size.*axis = size;
            place("Resize", changed);
        });
    form.number("Turn", box.yaw, -360, 360, "°", [place, box](double yaw) {
        NoClimbBox changed = box;
        changed.yaw = yaw;
        place("Turn", changed);
    });
}

void inspectStart(Form& form, const Item& item, const StartEdit& start) {
    const Affine placement = placementOf(start.frame, form.host.bench.tile().terrain->level);
    const Vec3 position = placement.point(start.position);
    const double yaw = yawBetween(kForward, heading(placement.direction(start.facing)));
    form.note("A start. Reach and leaks are worked out from the starts.");
    form.text("Name", start.id, {}, [&form, item](const std::string& id) {
        form.edit("Rename", [&](EditBuilder& b) { b.edits.starts[item.index].id = id; });
    });
    inspectPlacement(form);
    form.number("Facing", yaw, -360, 360, "°", [&form, item, position, yaw](double wanted) {
        form.edit("Turn", [&](EditBuilder& b) { b.turn({item}, position, wanted - yaw); });
    });
}

void inspectLink(Form& form, std::size_t i, const LinkEdit& link) {
    form.note("From " + link.from.label() + " to " + link.to.label());
    form.flag("", "Forbidden", tickOf(link.forbid),
              [&form, i](bool on) { form.edit("Forbid link", [&](EditBuilder& b) { b.edits.links[i].forbid = on; }); });
    form.overrides({link.overrides}, [&form, i](const std::string& key, std::optional<double> value) {
        form.edit("Change overrides", [&](EditBuilder& b) {
            if (value)
                b.edits.links[i].overrides[key] = *value;
            else
                b.edits.links[i].overrides.erase(key);
        });
    });
}

void inspectVia(Form& form, std::size_t i, const RouteEdit& route) {
    const Affine placement = placementOf(route.frame, form.host.bench.tile().terrain->level);
    for (std::size_t k = 0; k < route.via.size(); ++k)
        form.point(QString("Via %1").arg(k + 1), placement.point(route.via[k]), [&form, i, k](Vec3 moved) {
            form.edit("Move via point", [&](EditBuilder& b) { b.placeVia(i, k, moved); });
        });
    form.flag("", "No way round these points", tickOf(route.isOnlyWay), [&form, i](bool on) {
        form.edit("Change route", [&](EditBuilder& b) { b.edits.routes[i].isOnlyWay = on; });
    });
    form.button("Remove the last via point", [&form, i] {
        form.edit("Remove via point", [&](EditBuilder& b) {
            RouteEdit& changed = b.edits.routes[i];
            changed.via.pop_back();
            changed.isOnlyWay = changed.isOnlyWay && !changed.via.empty();
        });
    });
}

void inspectRoute(Form& form, std::size_t i, const RouteEdit& route) {
    const Affine placement = placementOf(route.frame, form.host.bench.tile().terrain->level);
    const Vec3 from = placement.point(route.from);
    const Vec3 to = placement.point(route.to);
    form.text("Name", route.id, {}, [&form, i](const std::string& id) {
        form.edit("Rename", [&](EditBuilder& b) {
            if (!b.renameRoute(i, id)) throw FileError("Another route has that name.");
        });
    });
    const auto place = [&form, i](Vec3 start, Vec3 end) {
        form.edit("Move route", [&](EditBuilder& b) { b.placeRoute(i, start, end); });
    };
    form.point("From", from, [place, to](Vec3 moved) { place(moved, to); });
    form.point("To", to, [place, from](Vec3 moved) { place(from, moved); });
    if (!route.via.empty()) return inspectVia(form, i, route);
    form.flag("", "Must be reachable", tickOf(route.reachable), [&form, i](bool on) {
        form.edit("Change route", [&](EditBuilder& b) { b.edits.routes[i].reachable = on; });
    });
}

} // namespace

void inspectItem(Form& form, const Item& item) {
    const Edits& edits = form.host.document().edits();
    const std::size_t i = item.index;
    if (item.kind == Item::Node) inspectNode(form, item.id);
    if (item.kind == Item::Volume && i < edits.volumes.size()) inspectVolume(form, i, edits.volumes[i]);
    if (item.kind == Item::Start && i < edits.starts.size()) inspectStart(form, item, edits.starts[i]);
    if (item.kind == Item::Link && i < edits.links.size()) inspectLink(form, i, edits.links[i]);
    if (item.kind == Item::Route && i < edits.routes.size()) inspectRoute(form, i, edits.routes[i]);
    if (item.kind != Item::Removal || i >= edits.remove.size()) return;
    form.note("A deleted anchor: " + edits.remove[i].target.label());
    form.button("Bring it back", [&form, item] { form.edit("Restore", [&](EditBuilder& b) { b.erase({item}); }); });
}

} // namespace piton
