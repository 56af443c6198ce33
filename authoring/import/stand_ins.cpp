#include "authoring/import/stand_ins.hpp"

#include "authoring/bake/box_index.hpp"
#include "authoring/import/engine_names.hpp"
#include "formats/text.hpp"

#include <set>

namespace piton {
namespace {

struct Form {
    std::uint32_t node = 0;
    int detail = 0;
    std::string group; ///< The same for the forms that an engine would make one group of, wherever they lie.
};

/// Of the nodes that may be forms of one thing, by their name without any numbers.
std::map<std::string, std::vector<Form>> findFamilies(const Level& level) {
    const std::vector<ModelNode>& nodes = level.model->nodes;
    std::map<std::string, std::vector<Form>> families;
    const auto add = [&](std::uint32_t node, const DetailName& name) {
        families[lowerCase(withoutCopyNumber(name.stem))].push_back(
            {node, name.detail, std::to_string(nodes[node].parent) + "/" + name.stem});
    };
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].detailGroup >= 0)
            families["#" + std::to_string(nodes[i].detailGroup)].push_back({i, nodes[i].detail});
        else if (const auto name = readDetailName(nodes[i].name))
            add(i, *name);
    }
    // Beside "Wall_LOD1", a plain "Wall" is the finest.
    for (std::uint32_t i = 0; i < nodes.size() && !families.empty(); ++i)
        if (level.hasTriangles(i) && families.contains(lowerCase(withoutCopyNumber(nodes[i].name))))
            add(i, {nodes[i].name, -1});
    return families;
}

/// Names repeat where a level has many copies of a thing, so a form gives way to a finer one at its own place.
void markCoarserByPlace(const Level& level, std::span<const Form> forms, std::vector<bool>& isCoarser) {
    std::vector<Box> boxes;
    for (const Form& form : forms) boxes.push_back(level.nodes[form.node].bounds);
    const BoxIndex index(boxes);
    for (std::size_t i = 0; i < forms.size(); ++i)
        index.search(boxes[i], [&](std::uint32_t other) {
            // A plain "Wall" beside "Wall_LOD0" is something else.
            if (std::max(forms[other].detail, 0) < forms[i].detail && areAtOnePlace(boxes[i], boxes[other]))
                isCoarser[forms[i].node] = true;
        });
}

/// An artist may lay the levels of one asset out side by side. Then its group has each level once.
void markCoarserByGroup(std::span<const Form> forms, std::vector<bool>& isCoarser) {
    std::map<std::string_view, std::multiset<int>> groups;
    for (const Form& form : forms)
        if (form.detail >= 0) groups[form.group].insert(form.detail);
    for (const Form& form : forms) {
        const std::multiset<int>& details = groups[form.group];
        if (form.detail > 0 && form.detail > *details.begin() && details.count(form.detail) == 1)
            isCoarser[form.node] = true;
    }
}

/// The names that a proxy may know a node by, the likeliest first.
std::vector<std::string> aliasesOf(const Model& model, std::uint32_t index) {
    const ModelNode& node = model.nodes[index];
    std::vector<std::string> names{node.name};
    const auto detailed = readDetailName(node.name);
    if (detailed) names.push_back(detailed->stem);
    if ((detailed || node.detailGroup >= 0) && node.parent >= 0)
        names.push_back(model.nodes[std::size_t(node.parent)].name);
    return names;
}

class ProxyMatcher {
public:
    explicit ProxyMatcher(const Level& level, const NodeTest& isKept) : m_level(level) {
        for (std::uint32_t i = 0; i < level.nodes.size(); ++i)
            if (isKept(i) && !readProxyName(level.model->nodes[i].name))
                for (const std::string& alias : aliasesOf(*level.model, i))
                    m_byStem.emplace(withoutCopyNumber(alias), std::pair(i, alias));
    }

    /// Copies are not always numbered alike, so the place counts for more than the number.
    std::optional<std::uint32_t> targetOf(std::uint32_t proxy, const ProxyName& name) const {
        const Box& own = m_level.nodes[proxy].bounds;
        std::optional<std::tuple<bool, bool, bool, std::size_t, double, std::uint32_t>> best;
        for (std::size_t i = 0; i < name.targets.size(); ++i)
            for (auto [entry, end] = m_byStem.equal_range(std::string(withoutCopyNumber(name.targets[i])));
                 entry != end; ++entry) {
                const auto& [node, alias] = entry->second;
                const Box& box = m_level.nodes[node].bounds;
                const bool isThere = holdsMiddleOf(box, own) || holdsMiddleOf(own, box);
                const bool isExact = alias == name.targets[i];
                if (!isThere && !(isExact && name.isTiedByName)) continue;
                const std::tuple rank{!isThere, !m_level.hasTriangles(node), !isExact, i, gapBetween(own, box), node};
                best = std::min(best.value_or(rank), rank);
            }
        return best ? std::optional(std::get<5>(*best)) : std::nullopt;
    }

private:
    const Level& m_level;
    std::unordered_multimap<std::string, std::pair<std::uint32_t, std::string>> m_byStem;
};

} // namespace

std::vector<bool> findCoarser(const Level& level, const NodeTest& isKept) {
    std::vector<bool> isCoarser(level.nodes.size());
    for (auto& [stem, forms] : findFamilies(level)) {
        std::erase_if(forms, [&](const Form& form) { return !isKept(form.node); });
        markCoarserByPlace(level, forms, isCoarser);
        markCoarserByGroup(forms, isCoarser);
    }
    for (std::size_t i = 0; i < isCoarser.size(); ++i)
        if (const int parent = level.model->nodes[i].parent; parent >= 0 && isCoarser[std::size_t(parent)])
            isCoarser[i] = true;
    return isCoarser;
}

std::map<std::uint32_t, std::uint32_t> findProxies(const Level& level, const NodeTest& isKept) {
    std::map<std::uint32_t, std::uint32_t> standsFor;
    std::optional<ProxyMatcher> matcher;
    for (std::uint32_t i = 0; i < level.nodes.size(); ++i) {
        const auto name = readProxyName(level.model->nodes[i].name);
        if (!name || !level.hasTriangles(i) || !isKept(i)) continue;
        if (!matcher) matcher.emplace(level, isKept);
        if (const auto target = matcher->targetOf(i, *name)) standsFor[i] = *target;
    }
    return standsFor;
}

} // namespace piton
