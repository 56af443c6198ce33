#include "formats/import_settings.hpp"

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

ImportSettings readImportSettings(const Json& json) {
    ImportSettings settings{{},
                            {},
                            json.textOr("profile"),
                            json.texts("bodies"),
                            json.texts("include"),
                            json.texts("exclude"),
                            json.texts("context")};
    if (const auto scale = json.find("scale")) settings.scale = scale->number(kSmallestScale, kLargestScale);
    if (const auto axis = json.find("up")) settings.up = UpAxis(axis->choice(kUpAxisNames));
    return settings;
}

JsonObject& addImportSettings(JsonObject& json, const ImportSettings& s) {
    json.addAny("scale", s.scale);
    if (s.up) json.add("up", kUpAxisNames[std::size_t(*s.up)]);
    return json.addAny("profile", s.profile)
        .addAny("bodies", s.bodies)
        .addAny("include", s.include)
        .addAny("exclude", s.exclude)
        .addAny("context", s.context);
}

} // namespace piton
