#include "authoring/import/conventions.hpp"

#include "authoring/import/engine_names.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

bool isLower(char letter) {
    return letter >= 'a' && letter <= 'z';
}
bool isUpper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

/// "SM_DrainPipe.002" gives sm, drain and pipe; "Barrel" is no bar.
std::vector<std::string> wordsIn(std::string_view name) {
    std::vector<std::string> words(1);
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool isLetter = isLower(name[i]) || isUpper(name[i]) || std::uint8_t(name[i]) > 127;
        if (!isLetter || (i > 0 && isUpper(name[i]) && isLower(name[i - 1]))) words.emplace_back();
        if (isLetter) words.back() += lowerCase(name.substr(i, 1));
    }
    return words;
}

std::string typeNamed(std::string_view word, const Profile& profile) {
    for (const AnchorType& type : profile.types)
        if (lowerCase(type.name) == word) return type.name;
    return {};
}

std::string typeIn(std::string_view name, const Profile& profile) {
    std::string found;
    std::string before;
    for (const std::string& word : wordsIn(name)) {
        if (word.empty()) continue;
        // A type's name may be two words, as in "SwingRope" or "zip_line".
        for (const std::string& words : {word, before + word})
            if (std::string type = typeNamed(words, profile); !type.empty()) found = std::move(type);
        before = word;
    }
    return found;
}

std::optional<Role> roleIn(std::string_view name) {
    std::string letters = lowerCase(name);
    std::erase_if(letters, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
    for (const std::string_view word : {"noclimb", "nonclimb", "unclimb"})
        if (letters.find(word) != std::string::npos) return Role::Block;
    return lowerCase(name).find("climb") != std::string::npos ? std::optional(Role::Climbable) : std::nullopt;
}

std::vector<std::string> splitList(std::string_view text) {
    std::vector<std::string> items(1);
    for (const char letter : text) {
        if (letter != ',' && letter != ';' && letter != ' ')
            items.back() += letter;
        else
            items.emplace_back();
    }
    std::erase(items, "");
    return items;
}

std::optional<std::size_t> indexIn(Words words, std::string_view word) {
    const auto found = std::find(words.begin(), words.end(), word);
    return found == words.end() ? std::nullopt : std::optional(std::size_t(found - words.begin()));
}

/// A property comes as text; one that reads as a number or a flag is handed on as that.
std::string dataValue(const std::string& text) {
    std::string json;
    try {
        if (const JsonFile parsed(text, ""); !parsed.root().isText()) return parsed.root().dump();
    } catch (const FileError&) {
        json.clear();
    }
    appendJson(json, text);
    return json;
}

/// What is wrong with the property, or empty.
std::string applyProperty(Marks& marks, const std::string& name, const std::string& text, const Profile& profile) {
    const std::string key = lowerCase(name);
    const std::string value = lowerCase(text);
    const bool isOn = value != "0" && value != "false" && value != "no" && !value.empty();
    if (key.starts_with("data_")) {
        std::erase_if(marks.data, [&](const auto& old) { return old.first == name.substr(5); });
        marks.data.emplace_back(name.substr(5), dataValue(text));
        marks.dataJson = JsonFile(JsonObject().addAll(marks.data).text(), "data").root().dump();
    } else if (key == "role") {
        const auto role = indexIn(kRoleNames, value);
        if (!role) return "should be " + listed(kRoleNames);
        marks.role = Role(*role);
    } else if (key == "type") {
        if (value != "none" && typeNamed(value, profile).empty())
            return "should be an anchor type of the profile, or none";
        marks.type = value == "none" ? value : typeNamed(value, profile);
    } else if (key == "actions") {
        Actions actions = 0;
        for (const std::string& word : splitList(value)) {
            const auto bit = indexIn(kActionNames, word);
            if (!bit) return "should list " + listed(kActionNames);
            actions |= Actions(1 << *bit);
        }
        marks.actions = actions;
    } else if (key == "tags")
        marks.tags = splitList(text);
    else if (key == "climbable")
        marks.role = isOn ? Role::Climbable : Role::Anchors;
    else if (key == "body")
        marks.isBody = isOn;
    else
        return "is not known; use piton_type, _role, _climbable, _body, _actions, _tags or _data_NAME";
    return {};
}

void applyOrWarn(Marks& marks, const ModelNode& node, const Properties::value_type& property, const Profile& profile,
                 std::vector<std::string>& warnings) {
    const std::string fault = applyProperty(marks, property.first, property.second, profile);
    if (!fault.empty())
        warnings.push_back("'" + node.name + "': the property piton_" + property.first + " " + fault +
                           ". It is passed over.");
}

} // namespace

Marks marksOf(const ModelNode& node, bool isScene, const Marks& inherited, const Profile& profile,
              std::vector<std::string>& warnings) {
    Marks marks = inherited;
    marks.isBody = false;
    if (!isScene) {
        if (const auto role = roleIn(node.name); role && marks.role != Role::Ignore) marks.role = role;
        if (hasGodotSuffix(node.name, "noimp")) marks.role = Role::Ignore;
        marks.isBody = hasGodotSuffix(node.name, "rigid");
        if (std::string type = typeIn(node.name, profile); !type.empty()) marks.type = std::move(type);
    }
    for (const auto& property : node.properties) applyOrWarn(marks, node, property, profile, warnings);
    return marks;
}

Marks withMesh(Marks marks, const ModelNode& node, const ModelMesh& mesh, const Profile& profile,
               std::vector<std::string>& warnings) {
    const std::string& material = mesh.material;
    if (isEngineHelper(node.name)) marks.role = Role::Ignore;
    for (const auto& property : mesh.properties) {
        const auto hasSameName = [&](const auto& own) { return lowerCase(own.first) == lowerCase(property.first); };
        if (std::none_of(node.properties.begin(), node.properties.end(), hasSameName))
            applyOrWarn(marks, node, property, profile, warnings);
    }
    if (!marks.role) marks.role = roleIn(material);
    if (marks.type.empty()) marks.type = typeIn(material, profile);
    return marks;
}

bool isMarker(const ModelNode& node) {
    const auto isType = [](const auto& property) { return lowerCase(property.first) == "type"; };
    const std::vector<std::string> words = wordsIn(node.name);
    return words.front() == "anchor" || words.front() == "piton" ||
           std::any_of(node.properties.begin(), node.properties.end(), isType);
}

} // namespace piton
