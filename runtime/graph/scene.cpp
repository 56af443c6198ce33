#include "piton/scene.hpp"

#include "runtime/graph/scene_index.hpp"

namespace piton {
namespace {

template <class Entries>
auto placeOfKey(Entries& entries, GraphKey key) {
    return std::partition_point(entries.begin(), entries.end(),
                                [&](const Scene::Entry& entry) { return entry.key < key; });
}

} // namespace

BodyId bodyId(std::string_view name, GraphKey graph) {
    std::uint32_t hash = 2166136261U ^ (graph * 0x9e3779b9U); // FNV-1a, seeded with the key.
    for (const char letter : name) hash = (hash ^ std::uint8_t(letter)) * 16777619U;
    // The two lowest ids are reserved.
    return hash <= kLooseBody ? hash + 2 : hash;
}

SceneIndex& Scene::ownIndex() {
    if (m_index.use_count() != 1)
        m_index = m_index ? std::make_shared<SceneIndex>(*m_index) : std::make_shared<SceneIndex>();
    return *m_index;
}

void Scene::add(Graph graph, GraphKey key, const Transform& placement) {
    Entry added{key, std::move(graph), {placement.position + m_origin, placement.rotation}};
    remove(key);
    ownIndex().add(added);
    m_entries.insert(placeOfKey(m_entries, key), std::move(added));
}

void Scene::replace(Graph graph, GraphKey key, Shared* shared) {
    if (!entry(key)) return add(std::move(graph), key);
    Entry& old = *placeOfKey(m_entries, key);
    if (shared) shared->carryOver(old.graph, graph, key);
    ownIndex().remove(old);
    old.graph = std::move(graph);
    ownIndex().add(old);
}

void Scene::remove(GraphKey key) {
    if (!entry(key)) return;
    const auto old = placeOfKey(m_entries, key);
    ownIndex().remove(*old);
    m_entries.erase(old);
}

const Scene::Entry* Scene::entry(GraphKey key) const {
    const auto found = placeOfKey(m_entries, key);
    return found != m_entries.end() && found->key == key ? &*found : nullptr;
}

AnchorRef Scene::find(std::string_view id, GraphKey key) const {
    const Entry* found = entry(key);
    const auto index = found ? found->graph.find(id) : std::nullopt;
    return at(index.value_or(kGround), key);
}

AnchorRef Scene::at(std::uint32_t index, GraphKey key) const {
    const Entry* found = entry(key);
    return found && index < found->graph.anchorCount() ? AnchorRef{key, index, found->graph.generation()} : AnchorRef{};
}

AnchorInfo Scene::anchor(AnchorRef anchor) const {
    const Entry* found = entry(anchor.graph);
    return found && isOf(anchor, found->graph) ? found->graph.anchor(anchor.index) : AnchorInfo{};
}

bool Scene::contains(AnchorRef anchor) const {
    const Entry* found = entry(anchor.graph);
    return found && isOf(anchor, found->graph);
}

} // namespace piton
