#include "authoring/edits/anchor_set.hpp"

namespace piton {
namespace {

std::vector<Box> boundsOfEach(std::span<const AnchorDoc> anchors) {
    // A piece is fitted anew, and may stray from the curve that it was cut from by the largest `bake.tolerance`.
    constexpr double kFittingMargin = 0.2;
    std::vector<Box> boxes;
    boxes.reserve(anchors.size());
    for (const AnchorDoc& anchor : anchors) boxes.push_back(roughBounds(anchor.curve.points).grown(kFittingMargin));
    return boxes;
}

} // namespace

Box roughBounds(std::span<const Vec3> points) {
    Box box;
    double longest = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        box.add(points[i]);
        if (i > 0) longest = std::max(longest, distance(points[i], points[i - 1]));
    }
    // A spline bulges beyond its points, but by less than this.
    return box.grown(points.size() > 2 ? longest / 3 : 0);
}

AnchorSet::AnchorSet(std::vector<AnchorDoc> anchors)
    : m_anchors(std::move(anchors)), m_isErased(m_anchors.size()), m_originals(boundsOfEach(m_anchors)),
      m_pieces(m_anchors.size()) {
    for (std::size_t i = 0; i < m_anchors.size(); ++i) {
        m_originalOf.push_back(i);
        m_byId.emplace(m_anchors[i].id, i);
    }
}

std::optional<std::size_t> AnchorSet::find(const std::string& id) const {
    std::optional<std::size_t> first;
    for (auto [entry, end] = m_byId.equal_range(id); entry != end; ++entry) {
        const std::size_t index = entry->second;
        if (!m_isErased[index] && m_anchors[index].id == id) first = std::min(first.value_or(index), index);
    }
    return first;
}

std::vector<std::size_t> AnchorSet::near(const Box& box) const {
    std::vector<std::size_t> found;
    m_originals.search(box, [&](std::size_t original) {
        found.push_back(original);
        found.insert(found.end(), m_pieces[original].begin(), m_pieces[original].end());
    });
    std::erase_if(found,
                  [&](std::size_t i) { return m_isErased[i] || !roughBounds(m_anchors[i].curve.points).meets(box); });
    std::sort(found.begin(), found.end());
    return found;
}

void AnchorSet::rename(std::size_t index, const std::string& id) {
    m_anchors[index].id = id;
    m_byId.emplace(id, index);
}

std::size_t AnchorSet::addPiece(std::size_t whole, AnchorDoc piece) {
    const std::size_t index = m_anchors.size();
    const std::size_t original = m_originalOf[whole];
    m_byId.emplace(piece.id, index);
    m_anchors.push_back(std::move(piece));
    m_isErased.push_back(false);
    m_originalOf.push_back(original);
    m_pieces[original].push_back(index);
    return index;
}

std::vector<AnchorDoc> AnchorSet::take() {
    std::vector<AnchorDoc> left;
    for (std::size_t i = 0; i < m_anchors.size(); ++i)
        if (!m_isErased[i]) left.push_back(std::move(m_anchors[i]));
    return left;
}

} // namespace piton
