#include "runtime/document/import_settings.hpp"

namespace piton {

ImportSettings ImportSettings::over(const ImportSettings& fallback) const {
    const auto either = [](const auto& own, const auto& other) { return own.empty() ? other : own; };
    return {scale ? scale : fallback.scale,    up ? up : fallback.up,
            either(profile, fallback.profile), either(bodies, fallback.bodies),
            either(include, fallback.include), either(exclude, fallback.exclude),
            either(context, fallback.context)};
}

ImportSettings ImportSettings::withPaths(const std::function<std::string(const std::string&)>& change) const {
    ImportSettings changed = *this;
    if (!profile.empty()) changed.profile = change(profile);
    for (std::string& path : changed.context) path = change(path);
    return changed;
}

} // namespace piton
