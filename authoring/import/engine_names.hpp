// What Unreal, Godot and Unity read from the name of a node.
#pragma once
#include <optional>
#include <string>
#include <vector>

namespace piton {

/// Godot reads "Deco-noimp", "Deco_noimp" and "Deco$noimp", also with the number that a copy gets.
bool hasGodotSuffix(std::string_view name, std::string_view suffix);
/// Whether the name is that of a Godot navigation mesh or occluder, whose own mesh is no part of the level.
bool isEngineHelper(std::string_view name);
/// Whether an engine makes collision of the mesh for its name, visible or not.
bool isNamedAsCollision(std::string_view name);
/// Whether that collision is the mesh's convex hull.
bool isNamedAsConvex(std::string_view name);

/// "Wall.001" gives "Wall": Blender numbers its copies like that.
std::string_view withoutCopyNumber(std::string_view name);

struct ProxyName {
    std::vector<std::string> targets; ///< The names that its mesh may have, the likeliest first.
    bool isTiedByName = false;        ///< Unreal ties a proxy to its mesh, wherever the two lie. Godot does not.
};
/// Nothing where the name is not that of a collision proxy.
std::optional<ProxyName> readProxyName(std::string_view name);

struct DetailName {
    std::string stem; ///< The name without its level: "Wall_LOD2.001" gives "Wall.001".
    int detail = 0;   ///< 0 is the finest.
};
/// Nothing where the name has no level of detail in it.
std::optional<DetailName> readDetailName(std::string_view name);

} // namespace piton
