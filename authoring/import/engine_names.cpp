#include "authoring/import/engine_names.hpp"

#include "formats/text.hpp"

#include <charconv>

namespace piton {
namespace {

constexpr std::string_view kDigits = "0123456789";

/// Without a number at its end that follows this separator.
std::string_view withoutNumberAfter(char separator, std::string_view name) {
    const std::size_t last = name.find_last_not_of(kDigits);
    return last != std::string::npos && last + 1 < name.size() && name[last] == separator ? name.substr(0, last) : name;
}

/// The name without the suffix; nothing where it lacks it.
std::optional<std::string> withoutGodotSuffix(std::string_view name, std::string_view suffix) {
    const std::string stem = lowerCase(name.substr(0, name.find_last_not_of("0123456789._ #") + 1));
    std::size_t at = stem.find("$" + std::string(suffix));
    if (stem.ends_with("-" + std::string(suffix)) || stem.ends_with("_" + std::string(suffix)))
        at = stem.size() - suffix.size() - 1;
    if (at == std::string::npos) return {};
    return std::string(name).erase(at, suffix.size() + 1);
}

/// What follows the prefix of an Unreal proxy.
std::optional<std::string_view> afterUnrealPrefix(std::string_view name) {
    for (const std::string_view prefix : {"ucx_", "ubx_", "ucp_", "usp_", "mcdcx_"})
        if (lowerCase(name.substr(0, prefix.size())) == prefix) return name.substr(prefix.size());
    return {};
}

} // namespace

bool hasGodotSuffix(std::string_view name, std::string_view suffix) {
    return withoutGodotSuffix(name, suffix).has_value();
}

bool isEngineHelper(std::string_view name) {
    return hasGodotSuffix(name, "navmesh") || hasGodotSuffix(name, "occonly");
}

bool isNamedAsCollision(std::string_view name) {
    return isNamedAsConvex(name) || hasGodotSuffix(name, "col") || hasGodotSuffix(name, "colonly");
}

bool isNamedAsConvex(std::string_view name) {
    return afterUnrealPrefix(name) || hasGodotSuffix(name, "convcol") || hasGodotSuffix(name, "convcolonly") ||
           hasGodotSuffix(name, "rigid");
}

std::string_view withoutCopyNumber(std::string_view name) {
    return withoutNumberAfter('.', name);
}

std::optional<ProxyName> readProxyName(std::string_view name) {
    if (const auto target = afterUnrealPrefix(name)) {
        // A mesh may have several proxies, numbered _01, _02.
        const std::string_view stem = withoutCopyNumber(*target);
        const std::string unnumbered = std::string(withoutNumberAfter('_', stem)).append(target->substr(stem.size()));
        return ProxyName{{std::string(*target), unnumbered}, true};
    }
    for (const std::string_view suffix : {"colonly", "convcolonly"})
        if (const auto target = withoutGodotSuffix(name, suffix)) return ProxyName{{*target}};
    return {};
}

std::optional<DetailName> readDetailName(std::string_view name) {
    constexpr std::string_view kSeparators = "_-. ";
    const std::size_t word = lowerCase(name).rfind("lod");
    if (word == std::string::npos) return {};
    const bool isSeparated = word > 0 && kSeparators.find(name[word - 1]) != std::string::npos;
    // "WallLOD1" has the word, and "Clod1" has not.
    if (word > 0 && !isSeparated && !(name[word] == 'L' && name[word - 1] >= 'a')) return {};
    std::string_view rest = name.substr(word + 3);
    if (rest.starts_with('_')) rest.remove_prefix(1);
    DetailName read{std::string(name.substr(0, word - isSeparated))};
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), read.detail);
    if (error != std::errc() || read.detail < 0) return {};
    read.stem.append(end, rest.data() + rest.size());
    return read;
}

} // namespace piton
