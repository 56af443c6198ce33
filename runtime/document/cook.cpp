#include "runtime/document/cook.hpp"

#include "runtime/document/box_tree.hpp"
#include "runtime/document/uncook.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/rules/zones.hpp"

#include <cstring>
#include <unordered_map>

namespace piton {
namespace {

using cooked::Range;

template <class Record>
std::uint32_t sizeOf(const std::vector<Record>& records) {
    return std::uint32_t(records.size());
}

/// The range from `first` to the end of the records.
template <class Record>
Range since(std::uint32_t first, const std::vector<Record>& records) {
    return {first, sizeOf(records) - first};
}

Box boundsOf(const cooked::Zone& zone) {
    if (zone.kind == cooked::ZoneKind::BlockedLip) return Box::between(zone.a, zone.b);
    if (zone.kind == cooked::ZoneKind::ClimbablePatch || zone.kind == cooked::ZoneKind::UnclimbablePatch)
        return Box{-zone.b, zone.b}.inFrame(inverse(frameOfPatch(zone.a, zone.c)));
    if (!isBox(zone.kind)) return Triangle{zone.a, zone.b, zone.c}.bounds();
    const Vec3 reach{length(flat(zone.b)), zone.b.y, length(flat(zone.b))};
    return {zone.a - reach, zone.a + reach};
}

std::array<double, 2> endsOf(const std::optional<Interval>& interval) {
    constexpr double kUnbounded = cooked::ClipConditions::kUnbounded;
    return interval ? std::array{interval->low, interval->high} : std::array{kUnbounded, kUnbounded};
}

std::vector<const AnchorDoc*> sortedById(std::span<const AnchorDoc> anchors) {
    std::vector<const AnchorDoc*> byId;
    byId.reserve(anchors.size());
    for (const AnchorDoc& anchor : anchors) byId.push_back(&anchor);
    std::stable_sort(byId.begin(), byId.end(), [](const AnchorDoc* a, const AnchorDoc* b) { return a->id < b->id; });
    return byId;
}

/// Lays a graph out as the flat records that the runtime reads.
class TableBuilder {
public:
    TableBuilder(const GraphDoc& graph, std::string_view source) : m_profile(graph.profile) {
        m_header.source = text(source);
        addProfile(graph.profile);
        frameOf("");
        for (const BodyDoc& body : graph.bodies) m_rests[frameOf(body.id)].pose = graph.restOf(body.id);
        for (const AnchorDoc* anchor : sortedById(graph.anchors)) addAnchor(*anchor);
        addLinks(graph.links);
        for (const auto& [from, to] : graph.forbidden) forbid(from, to);
        addBlocked(graph.blocked);
        addZones(graph);
        finish();
    }

    TableBuilder(const GraphTables& base, const Splice& changes) : m_profile(base.profile) {
        m_header.source = text(base.source);
        addProfile(base.profile);
        for (std::uint32_t i = 0; i < base.frames.size(); ++i) copyFrame(base, i);
        copyLinks(base, changes, mergeAnchors(base, changes));
        addLinks(changes.links);
        for (const auto& [from, to] : base.forbidden)
            if (from < base.anchors.size() && to < base.anchors.size())
                keepLink(
                    {std::string(base.text(base.anchors[from].id)), std::string(base.text(base.anchors[to].id)), true});
        for (const Shelf::Link& link : changes.shelf.links) keepLink(link);
        for (const AnchorDoc& anchor : changes.shelf.anchors) m_shelvedAnchors.push_back(recordOf(anchor));
        addBlocked(changes.blocked);
        finish();
    }

    /// Views of the records, which last as long as this builder.
    GraphTables tables() const {
        return {.profile = m_profile,
                .chars = m_text,
                .words = m_words,
                .settings = m_settings,
                .frames = m_frames,
                .nodes = m_nodes,
                .anchors = m_anchors,
                .knots = m_knots,
                .links = m_links,
                .forbidden = m_forbidden,
                .zones = m_zones};
    }

    std::vector<std::byte> bytes() {
        markBodiesOnCollision();
        cooked::Appendix appendix;
        cooked::ClipAppendix clipAppendix;
        std::vector<std::byte> out(sizeof m_header + sizeof appendix + sizeof clipAppendix +
                                   sizeof(cooked::ShelfAppendix));
        const auto append = [&](const auto& list) {
            const cooked::Header::Extent extent{out.size(), list.size()};
            const auto raw = std::as_bytes(std::span(list));
            out.insert(out.end(), raw.begin(), raw.end());
            out.resize((out.size() + 7) / 8 * 8); // Each section starts on a multiple of 8 bytes.
            return extent;
        };
        const auto appendAll = [&](const auto&... lists) {
            // With the padding, and room for the appendix's lists, the bytes are allocated once.
            out.reserve(out.size() + ((std::span(lists).size_bytes() + 8) + ...) + std::span(m_rests).size_bytes() +
                        std::span(m_placedLinks).size_bytes() + std::span(m_conditions).size_bytes() +
                        std::span(m_yaws).size_bytes() + std::span(m_contacts).size_bytes() + 8);
            m_header.sections = {append(lists)...};
        };
        appendAll(m_text, m_words, m_settings, m_types, m_clips, m_phases, m_curveKeys, m_windows, m_frames, m_nodes,
                  m_anchors, m_knots, m_links, m_forbidden, m_zones);
        appendix = {append(m_rests), append(m_placedLinks)};
        std::memcpy(out.data() + sizeof m_header, &appendix, sizeof appendix);
        clipAppendix = {append(m_conditions), append(m_yaws), append(m_contacts), m_animations};
        std::memcpy(out.data() + sizeof m_header + sizeof appendix, &clipAppendix, sizeof clipAppendix);
        const cooked::ShelfAppendix shelf{append(m_shelvedAnchors), append(m_shelvedLinks)};
        std::memcpy(out.data() + sizeof m_header + sizeof appendix + sizeof clipAppendix, &shelf, sizeof shelf);
        m_header.size = out.size();
        // The checksum covers most of the header, so the header is written before it is taken and again after.
        std::memcpy(out.data(), &m_header, sizeof m_header);
        m_header.checksum = cooked::checksum(std::span(out).subspan(cooked::kChecksumFrom));
        std::memcpy(out.data(), &m_header, sizeof m_header);
        return out;
    }

private:
    Range text(std::string_view word) {
        m_text.insert(m_text.end(), word.begin(), word.end());
        return since(sizeOf(m_text) - std::uint32_t(word.size()), m_text);
    }

    /// Appends one record for each item, and gives their range.
    template <class Record, class Items, class Make>
    Range addEach(std::vector<Record>& records, const Items& items, const Make& make) {
        const std::uint32_t first = sizeOf(records);
        for (const auto& item : items) records.push_back(make(item));
        return since(first, records);
    }
    Range words(const std::vector<std::string>& list) {
        return addEach(m_words, list, [&](const std::string& word) { return text(word); });
    }
    Range settings(const Overrides& list) {
        return addEach(m_settings, list, [&](const auto& s) { return cooked::Setting{text(s.first), s.second}; });
    }

    Range settings(const GraphTables& base, Range range) {
        return addEach(m_settings, slice(base.settings, range), [&](const cooked::Setting& s) {
            return cooked::Setting{text(base.text(s.key)), s.value};
        });
    }

    Range tree(std::span<const Leaf> leaves) {
        const std::uint32_t first = sizeOf(m_nodes);
        growTree(m_nodes, leaves);
        return since(first, m_nodes);
    }

    std::uint32_t frameOf(std::string_view body) {
        const auto [entry, isNew] = m_frameIndex.emplace(body, sizeOf(m_frames));
        if (isNew) {
            m_frames.push_back({.name = text(body)});
            m_rests.emplace_back();
            m_anchorLeaves.emplace_back();
            m_zoneLeaves.emplace_back();
        }
        return entry->second;
    }

    void addProfile(const Profile& profile) {
        m_header.settings = addEach(m_settings, profileKeys(), [&](const ProfileKey& key) {
            return cooked::Setting{text(key.name), key.get(profile)};
        });
        for (const AnchorType& t : profile.types)
            m_types.push_back({text(t.name), words(t.leadsTo), std::uint32_t(t.stance), t.rungs ? 1U + *t.rungs : 0U,
                               t.speed, t.handSpacing, t.offsetOut, t.offsetUp});
        for (const Clip& clip : profile.clips) addClip(clip);
        std::vector<std::string> animations(profile.animations.begin(), profile.animations.end());
        while (!animations.empty() && animations.back().empty()) animations.pop_back();
        m_animations = words(animations);
    }

    void addClip(const Clip& c) {
        const auto phaseOf = [&](const Phase& p) {
            return cooked::Phase{text(p.name), p.collision, p.cancel, p.gravity, p.begin, p.tuck};
        };
        const auto keyOf = [](const CurveKey& k) { return cooked::CurveKey{k.time, k.root}; };
        const auto windowOf = [](const WarpWindow& w) {
            return cooked::Window{w.begin, w.end, std::uint64_t(w.target), w.offset};
        };
        for (const ContactSpan& span : c.contacts)
            m_contacts.push_back({sizeOf(m_clips), std::uint32_t(span.limb), span.begin, span.end});
        m_clips.push_back({text(c.from), text(c.to), text(c.name), text(c.firstPersonName),
                           addEach(m_phases, c.phases, phaseOf), addEach(m_curveKeys, c.curve, keyOf),
                           addEach(m_windows, c.windows, windowOf), std::uint32_t(c.move), std::uint32_t(c.direction),
                           c.duration});
        m_conditions.push_back(
            {endsOf(c.when.height), endsOf(c.when.depth), endsOf(c.when.speed), std::uint64_t(c.when.foot), c.maxWarp});
        for (const CurveKey& key : c.curve) m_yaws.push_back(key.yaw);
    }

    void pushAnchor(const cooked::Anchor& anchor) {
        Box box;
        for (const cooked::Knot& knot : slice<cooked::Knot>(m_knots, anchor.knots)) box.add(knot.point);
        m_anchorLeaves[anchor.frame].push_back({box, sizeOf(m_anchors)});
        m_anchors.push_back(anchor);
    }

    Range knots(std::span<const cooked::Knot> list) {
        m_knots.insert(m_knots.end(), list.begin(), list.end());
        return since(sizeOf(m_knots) - std::uint32_t(list.size()), m_knots);
    }

    void addAnchor(const AnchorDoc& anchor) { pushAnchor(recordOf(anchor)); }

    cooked::Anchor recordOf(const AnchorDoc& a) {
        using cooked::Anchor;
        const AnchorType* type = findType(m_profile, a.type);
        const Range line = knots(flatten(a.curve));
        return {text(a.id),
                text(a.data),
                words(a.tags),
                line,
                {},
                settings(a.overrides),
                frameOf(a.body),
                std::uint16_t(type ? type - m_profile.types.data() : 0),
                a.actions,
                std::uint8_t(a.curve.closed * Anchor::kClosed | a.locked * Anchor::kLocked |
                             a.placed * Anchor::kPlaced | !a.isLinked * Anchor::kUnlinked),
                m_knots.back().along,
                float(a.height),
                float(a.depth)};
    }

    void copyAnchor(const GraphTables& base, cooked::Anchor a) {
        if (isPlaced(base, a)) a.flags |= cooked::Anchor::kPlaced;
        a.id = text(base.text(a.id));
        a.data = text(base.text(a.data));
        a.tags = addEach(m_words, slice(base.words, a.tags), [&](Range word) { return text(base.text(word)); });
        a.knots = knots(slice(base.knots, a.knots));
        a.links = {};
        a.overrides = settings(base, a.overrides);
        a.frame = a.frame == 0 ? 0 : frameOf(base.text(base.frames[a.frame].name));
        pushAnchor(a);
    }

    /// Gives the new index of each of the base's anchors, or kNone for one that is dropped.
    std::vector<std::uint32_t> mergeAnchors(const GraphTables& base, const Splice& changes) {
        const std::vector<const AnchorDoc*> added = sortedById(changes.anchors);
        auto next = added.begin();
        std::vector<std::uint32_t> indices(base.anchors.size(), cooked::kNone);
        for (std::size_t i = 0; i < base.anchors.size(); ++i) {
            if (changes.dropsAnchor[i]) continue;
            for (; next != added.end() && (*next)->id < base.text(base.anchors[i].id); ++next) addAnchor(**next);
            indices[i] = sizeOf(m_anchors);
            copyAnchor(base, base.anchors[i]);
        }
        for (; next != added.end(); ++next) addAnchor(**next);
        return indices;
    }

    void copyFrame(const GraphTables& base, std::uint32_t index) {
        const cooked::Frame& old = base.frames[index];
        const std::uint32_t frame = frameOf(base.text(old.name));
        const Transform* rest = base.restOf(index);
        m_rests[frame] = rest ? cooked::Rest{*rest} : cooked::Rest{.flags = cooked::Rest::kUnknown};
        for (const cooked::Node& node : slice(base.nodes, old.zoneNodes))
            if (node.item != cooked::kNone) addZone(frame, base.zones[node.item]);
    }

    std::string_view idOf(const cooked::Anchor& anchor) const {
        return {m_text.data() + anchor.id.first, anchor.id.count};
    }

    std::optional<std::uint32_t> indexOf(std::string_view id) const {
        if (id.empty()) return kGround;
        const auto found = std::partition_point(m_anchors.begin(), m_anchors.end(),
                                                [&](const cooked::Anchor& anchor) { return idOf(anchor) < id; });
        if (found == m_anchors.end() || idOf(*found) != id) return {};
        return std::uint32_t(found - m_anchors.begin());
    }

    void pushLink(const cooked::Link& link, bool isPlaced) {
        if (isPlaced) m_placedLinks.push_back(sizeOf(m_links));
        m_links.push_back(link);
    }

    void copyLinks(const GraphTables& base, const Splice& changes, std::span<const std::uint32_t> indices) {
        const auto isGone = [&](std::uint32_t anchor) { return anchor != kGround && changes.dropsAnchor[anchor]; };
        m_links.reserve(base.links.size() + changes.links.size());
        for (std::uint32_t i = 0; i < base.links.size(); ++i) {
            cooked::Link link = base.links[i];
            if (changes.dropsLink[i] || isGone(link.from) || isGone(link.to)) continue;
            if (link.from != kGround) link.from = indices[link.from];
            if (link.to != kGround) link.to = indices[link.to];
            link.overrides = settings(base, link.overrides);
            pushLink(link, isPlacedLink(base, i));
        }
    }

    void addLinks(std::span<const LinkDoc> links) {
        for (const LinkDoc& doc : links)
            if (const auto from = indexOf(doc.from), to = indexOf(doc.to); from && to) {
                cooked::Link link = cookLink(doc, *from, *to);
                link.overrides = settings(doc.overrides);
                pushLink(link, doc.placed);
            }
    }

    /// Puts each anchor's links together, and those from the ground last. It is a counting sort, which keeps their
    /// order.
    void sortLinks() {
        std::vector<std::uint32_t> next(m_anchors.size() + 1);
        for (const cooked::Link& link : m_links)
            if (link.from != kGround) ++m_anchors[link.from].links.count;
        for (std::size_t i = 0; i < m_anchors.size(); ++i) {
            m_anchors[i].links.first = next[i];
            next[i + 1] = next[i] + m_anchors[i].links.count;
        }
        std::vector<cooked::Link> sorted(m_links.size());
        auto placed = m_placedLinks.begin();
        for (std::uint32_t i = 0; i < m_links.size(); ++i) {
            const std::uint32_t slot = next[std::min(m_links[i].from, sizeOf(m_anchors))]++;
            sorted[slot] = m_links[i];
            if (placed != m_placedLinks.end() && *placed == i) *placed++ = slot;
        }
        m_links = std::move(sorted);
        std::sort(m_placedLinks.begin(), m_placedLinks.end());
    }

    void forbid(std::string_view fromId, std::string_view toId) {
        if (const auto from = indexOf(fromId), to = indexOf(toId); from && to) m_forbidden.push_back({*from, *to});
    }

    void keepLink(const Shelf::Link& l) {
        if (l.forbids && indexOf(l.from) && indexOf(l.to)) return forbid(l.from, l.to);
        m_shelvedLinks.push_back({text(l.from), text(l.to), settings(l.overrides), l.grip, std::uint32_t(l.move),
                                  std::uint16_t(l.direction), l.forbids});
    }

    void finish() {
        sortLinks();
        std::sort(m_forbidden.begin(), m_forbidden.end());
        for (std::size_t i = 0; i < m_frames.size(); ++i) {
            m_frames[i].anchorNodes = tree(m_anchorLeaves[i]);
            m_frames[i].zoneNodes = tree(m_zoneLeaves[i]);
        }
    }

    /// A found anchor lies on its body's collision, so what is near one of those is near the collision too.
    bool isOnCollision(std::size_t frame) const {
        const auto knotsOf = [&](const Leaf& leaf) { return slice<cooked::Knot>(m_knots, m_anchors[leaf.item].knots); };
        const auto isFound = [&](const Leaf& leaf) { return !(m_anchors[leaf.item].flags & cooked::Anchor::kPlaced); };
        const std::vector<Leaf>& leaves = m_anchorLeaves[frame];
        const auto isNearFound = [&](const cooked::Knot& knot) {
            return std::any_of(leaves.begin(), leaves.end(), [&](const Leaf& leaf) {
                const Vec3 nearest = pointAlong(knotsOf(leaf), nearestAlong(knotsOf(leaf), knot.point)).point;
                return isFound(leaf) && distance(nearest, knot.point) <= cooked::kBodyMargin / 2;
            });
        };
        for (const Leaf& leaf : leaves) {
            const auto knots = knotsOf(leaf);
            if (!isFound(leaf) && !std::all_of(knots.begin(), knots.end(), isNearFound)) return false;
        }
        return std::none_of(m_zoneLeaves[frame].begin(), m_zoneLeaves[frame].end(),
                            [&](const Leaf& leaf) { return isBox(m_zones[leaf.item].kind); });
    }

    void markBodiesOnCollision() {
        for (std::size_t frame = 1; frame < m_frames.size(); ++frame)
            if (isOnCollision(frame)) m_rests[frame].flags |= cooked::Rest::kOnCollision;
    }

    void addZone(std::uint32_t frame, const cooked::Zone& zone) {
        m_zoneLeaves[frame].push_back({boundsOf(zone), sizeOf(m_zones)});
        m_zones.push_back(zone);
    }

    void addBlocked(std::span<const BlockedLip> blocked) {
        for (const auto& [body, lip] : blocked)
            for (std::size_t i = 0; i < std::max<std::size_t>(lip.spanCount(), 1); ++i)
                addZone(frameOf(body), {cooked::ZoneKind::BlockedLip, lip.points[i],
                                        lip.points[(i + 1) % lip.points.size()], lip.normals[i]});
    }

    void addZones(const GraphDoc& graph) {
        for (const NoClimbBox& box : graph.volumes) addZone(frameOf(box.body), box.zone());
        using enum cooked::ZoneKind;
        for (const SurfaceDoc& surface : graph.surfaces) {
            for (const Triangle& t : surface.triangles)
                addZone(frameOf(surface.body), {surface.climbable ? Climbable : Unclimbable, t.a, t.b, t.c});
            for (const SurfacePatch& patch : surface.patches)
                addZone(frameOf(surface.body), {surface.climbable ? ClimbablePatch : UnclimbablePatch, patch.centre,
                                                patch.size / 2, unit(patch.normal)});
        }
    }

    const Profile& m_profile;
    std::unordered_map<std::string_view, std::uint32_t> m_frameIndex;
    std::vector<std::vector<Leaf>> m_anchorLeaves, m_zoneLeaves;
    cooked::Header m_header;
    std::vector<char> m_text;
    std::vector<Range> m_words;
    std::vector<cooked::Setting> m_settings;
    std::vector<cooked::Type> m_types;
    std::vector<cooked::Clip> m_clips;
    std::vector<cooked::ClipConditions> m_conditions;
    std::vector<double> m_yaws;
    std::vector<cooked::ContactSpan> m_contacts;
    cooked::Range m_animations;
    std::vector<cooked::Phase> m_phases;
    std::vector<cooked::CurveKey> m_curveKeys;
    std::vector<cooked::Window> m_windows;
    std::vector<cooked::Frame> m_frames;
    std::vector<cooked::Node> m_nodes;
    std::vector<cooked::Anchor> m_anchors;
    std::vector<cooked::Knot> m_knots;
    std::vector<cooked::Link> m_links;
    std::vector<cooked::Forbidden> m_forbidden;
    std::vector<cooked::Zone> m_zones;
    std::vector<cooked::Rest> m_rests;
    std::vector<std::uint32_t> m_placedLinks;
    std::vector<cooked::Anchor> m_shelvedAnchors;
    std::vector<cooked::ShelvedLink> m_shelvedLinks;
};

} // namespace

cooked::Link cookLink(const LinkDoc& l, std::uint32_t from, std::uint32_t to) {
    return {from,
            to,
            std::uint8_t(l.move),
            std::uint8_t(l.direction),
            l.fromReversed,
            l.toReversed,
            float(l.reach),
            float(l.rise),
            float(l.begin),
            float(l.end),
            float(l.at),
            float(l.arriveBegin),
            float(l.arriveEnd),
            {},
            l.ground.value_or(Vec3{})};
}

std::vector<std::byte> cook(const GraphDoc& graph, std::string_view source) {
    return TableBuilder(graph, source).bytes();
}

std::vector<std::byte> cook(const GraphTables& base, const Splice& changes) {
    return TableBuilder(base, changes).bytes();
}

Graph indexAnchors(const GraphDoc& graph) {
    struct Index {
        explicit Index(const GraphDoc& from) : builder(from, {}), tables(builder.tables()) {
            tables.profile.detect.hang = LiveHang::Off;
        }
        TableBuilder builder;
        GraphTables tables;
    };
    const auto index = std::make_shared<const Index>(graph);
    return GraphTables::graphOf({index, &index->tables});
}

} // namespace piton
