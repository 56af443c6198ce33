#include "formats/profile_update.hpp"

#include "formats/json/patch.hpp"
#include "formats/text.hpp"

namespace piton {

ProfileUpdate::ProfileUpdate(Path path) : m_path(std::move(path)) {
    std::error_code ignored;
    const bool exists = std::filesystem::exists(m_path, ignored);
    m_text = exists ? withoutByteOrderMark(readFile(m_path), m_path.string()) : fileHeader("profile").text() + "\n";
    profile();
}

Profile ProfileUpdate::profile() const {
    Profile whole = patched({}, readProfilePatch(JsonFile(m_text, m_path.string()).rootAs("profile", false)));
    requireSound(whole, m_path.string());
    return whole;
}

void ProfileUpdate::set(const std::string& group, const std::string& name, double value) {
    std::string number;
    appendJson(number, value);
    const JsonFile file(m_text, m_path.string());
    const auto nested = file.root().find(group);
    if (nested && !file.root().find(group + "." + name))
        m_text = withJsonValue(m_text, {group}, name, number);
    else
        m_text = withJsonValue(m_text, {}, group + "." + name, number);
}

void ProfileUpdate::add(const Clip& row) {
    const JsonFile file(m_text, m_path.string());
    if (!file.root().find("clips")) m_text = withJsonValue(m_text, {}, "clips", "[]");
    const std::vector<Clip> rows = readProfilePatch(file.root()).clips;
    const auto isSame = [&](const Clip& old) {
        return old.name == row.name && old.move == row.move && old.from == row.from && old.to == row.to &&
               old.direction == row.direction;
    };
    const auto index = std::find_if(rows.begin(), rows.end(), isSame) - rows.begin();
    m_text = withJsonValue(m_text, {"clips"}, std::to_string(index), toJson(row).text());
}

void ProfileUpdate::save() const {
    profile();
    writeFile(m_path, m_text, Durability::HandWork);
}

} // namespace piton
