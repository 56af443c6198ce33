#include "formats/edits_merge.hpp"

#include <nlohmann/json.hpp>

#include <set>

namespace piton {
namespace {

using Tree = nlohmann::ordered_json;
/// Null where a version lacks the value.
using Version = const Tree*;

Version memberOf(Version object, const std::string& key) {
    return object && object->is_object() && object->contains(key) ? &object->at(key) : nullptr;
}

/// Sightings change with every export, so they are nobody's work. The order of keys means nothing either.
nlohmann::json workIn(const Tree& tree) {
    if (!tree.is_structured()) return nlohmann::json::parse(tree.dump());
    nlohmann::json work = tree.is_array() ? nlohmann::json::array() : nlohmann::json::object();
    for (const auto& item : tree.items()) {
        if (tree.is_array())
            work.push_back(workIn(item.value()));
        else if (item.key() != "lastSeen")
            work[item.key()] = workIn(item.value());
    }
    return work;
}

bool areSame(Version a, Version b) {
    return a && b ? workIn(*a) == workIn(*b) : a == b;
}

/// What stays the same while an entry is edited: its own id, or else what it applies to.
std::string identityOf(std::string_view list, const Tree& entry) {
    const bool hasOwnId = list == "add" || list == "volumes" || list == "starts" || list == "routes";
    const Version name = memberOf(&entry, list == "lastSeen" ? "name" : hasOwnId ? "id" : "");
    if (name && name->is_string()) return "'" + name->get<std::string>() + "'";
    Tree subject = Tree::object();
    for (const char* key : {"id", "at", "span", "normal", "node", "mesh", "material", "from", "to"})
        if (const Version value = hasOwnId ? nullptr : memberOf(&entry, key)) subject[key] = *value;
    const Version id = memberOf(&subject, "id");
    if (id && id->is_string() && subject.size() == 1) return "'" + id->get<std::string>() + "'";
    return workIn(subject.empty() ? entry : subject).dump();
}

/// The entries of one version of a list, in order.
struct Listing {
    Listing(std::string_view list, Version entries) {
        for (std::size_t i = 0; entries && entries->is_array() && i < entries->size(); ++i) {
            std::string name = identityOf(list, (*entries)[i]);
            while (!byName.try_emplace(name, &(*entries)[i]).second) name += " again";
            names.push_back(name);
        }
    }
    Version find(const std::string& name) const { return byName.contains(name) ? byName.at(name) : nullptr; }

    std::vector<std::string> names;
    std::map<std::string, Version> byName;
};

class Merger {
public:
    std::vector<std::string> conflicts;

    Tree mergeFiles(const Tree& base, const Tree& ours, const Tree& theirs) {
        std::set<std::string> lists{"lastSeen"};
        forEachList([&](std::string_view key, auto /*list*/) { lists.emplace(key); });
        Tree merged = Tree::object();
        for (const std::string& key : keysOf(ours, theirs)) {
            const Version versions[] = {memberOf(&base, key), memberOf(&ours, key), memberOf(&theirs, key)};
            const auto value = lists.contains(key) ? mergeLists(key, versions[0], versions[1], versions[2])
                                                   : merge(key, versions[0], versions[1], versions[2]);
            if (value) merged[key] = *value;
        }
        return merged;
    }

private:
    static std::vector<std::string> keysOf(const Tree& ours, const Tree& theirs) {
        std::vector<std::string> keys;
        for (const auto& item : ours.items()) keys.push_back(item.key());
        for (const auto& item : theirs.items())
            if (!ours.contains(item.key())) keys.push_back(item.key());
        return keys;
    }

    static std::optional<Tree> copyOf(Version value) {
        return value ? std::optional<Tree>(std::in_place, *value) : std::nullopt;
    }

    std::optional<Tree> merge(const std::string& place, Version base, Version ours, Version theirs) {
        if (areSame(base, theirs) || areSame(ours, theirs)) return copyOf(ours);
        if (areSame(base, ours)) return copyOf(theirs);
        if (!ours || !theirs) {
            conflicts.push_back(place + " was changed by one and deleted by the other. It is kept.");
            return copyOf(ours ? ours : theirs);
        }
        // Points mean something only in their node's space.
        const auto isSameIn = [&](const char* key) { return areSame(memberOf(ours, key), memberOf(theirs, key)); };
        if (!ours->is_object() || !theirs->is_object() || !isSameIn("node") || !isSameIn("mesh")) {
            conflicts.push_back(place + " was changed by both. Ours is kept; theirs is " + workIn(*theirs).dump() +
                                ".");
            return copyOf(ours);
        }
        Tree merged = Tree::object();
        for (const std::string& key : keysOf(*ours, *theirs)) {
            const auto value = key == "lastSeen" ? copyOf(memberOf(ours->contains(key) ? ours : theirs, key))
                                                 : merge(place + ": " + key, memberOf(base, key), memberOf(ours, key),
                                                         memberOf(theirs, key));
            if (value) merged[key] = *value;
        }
        return copyOf(&merged);
    }

    std::optional<Tree> mergeLists(const std::string& key, Version base, Version ours, Version theirs) {
        const Listing was(key, base);
        const Listing mine(key, ours);
        const Listing yours(key, theirs);
        std::vector<std::string> names = mine.names;
        std::ranges::copy_if(yours.names, std::back_inserter(names),
                             [&](const std::string& name) { return !mine.find(name); });
        Tree merged = Tree::array();
        const std::size_t before = conflicts.size();
        for (const std::string& name : names) {
            const Version a = mine.find(name);
            const Version b = yours.find(name);
            if (!was.find(name) && a && b && !areSame(a, b) && a->contains("id") && !a->contains("set") &&
                name.starts_with('\''))
                keepBoth(key, *a, *b, merged, mine, yours);
            else if (const auto entry = merge(key + " " + name, was.find(name), a, b))
                merged.push_back(*entry);
        }
        if (key == "lastSeen") conflicts.resize(before);
        // An empty `only` still says something.
        const bool isWanted = !merged.empty() || (base ? ours && theirs : ours || theirs);
        return copyOf(isWanted ? &merged : nullptr);
    }

    void keepBoth(const std::string& key, const Tree& ours, Tree theirs, Tree& merged, const Listing& mine,
                  const Listing& yours) {
        const auto id = ours.at("id").get<std::string>();
        std::string other = id + "-theirs";
        while (mine.find("'" + other + "'") || yours.find("'" + other + "'")) other += "-theirs";
        conflicts.push_back(key + " '" + id + "' was added by both. Theirs is kept as '" + other + "'.");
        theirs["id"] = other;
        merged.push_back(ours);
        merged.push_back(theirs);
    }
};

} // namespace

MergedEdits mergeEdits(const Edits& base, const Edits& ours, const Edits& theirs) {
    const auto treeOf = [](const Edits& edits) { return Tree::parse(writeEdits(edits)); };
    Merger merger;
    const Tree merged = merger.mergeFiles(treeOf(base), treeOf(ours), treeOf(theirs));
    MergedEdits result{readEdits(JsonFile(merged.dump(), "the merged edits")), std::move(merger.conflicts)};
    // Two changes that are each right may not go together, such as new points and new normals.
    for (const SetAsideEntry& entry : result.edits.setAside) {
        const auto hasIt = [&](const Edits& side) {
            return std::ranges::any_of(side.setAside, [&](const SetAsideEntry& old) {
                return workIn(Tree::parse(old.json)) == workIn(Tree::parse(entry.json));
            });
        };
        if (!hasIt(ours) && !hasIt(theirs))
            result.conflicts.push_back(entry.list + " " + identityOf(entry.list, Tree::parse(entry.json)) +
                                       " has changes that do not go together: " + entry.fault);
    }
    return result;
}

} // namespace piton
