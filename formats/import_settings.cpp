#include "formats/import_settings.hpp"

namespace piton {

ImportSettings readImportSettings(const Json& json) {
    ImportSettings settings{.profile = json.textOr("profile"),
                            .bodies = json.texts("bodies"),
                            .include = json.texts("include"),
                            .exclude = json.texts("exclude"),
                            .context = json.texts("context")};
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
