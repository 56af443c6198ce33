#include "runtime/document/cook.hpp"

#include "runtime/document/box_tree.hpp"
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
    if (zone.kind != cooked::ZoneKind::NoClimbBox) return Triangle{zone.a, zone.b, zone.c}.bounds();
    const Vec3 reach{length(flat(zone.b)), zone.b.y, length(flat(zone.b))};
    return {zone.a - reach, zone.a + reach};
}

/// Lays a graph out as the flat records that the runtime reads.
class TableBuilder {
public:
    TableBuilder(const GraphDoc& graph, std::string_view source) : m_graph(graph) {
        m_header.version = std::uint32_t(graph.version());
        m_header.source = text(source);
        addProfile(graph.profile);
        frameOf("");
        for (const BodyDoc& body : graph.bodies) frameOf(body.id);
        addAnchors();
        addLinks();
        addZones();
        for (std::size_t i = 0; i < m_frames.size(); ++i) {
            m_frames[i].anchorNodes = tree(m_anchorLeaves[i]);
            m_frames[i].zoneNodes = tree(m_zoneLeaves[i]);
        }
    }

    /// Views of the records, which last as long as this builder.
    GraphTables tables() const {
        return {.profile = m_graph.profile,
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
        std::vector<std::byte> out(sizeof m_header);
        std::size_t section = 0;
        const auto append = [&](const auto&... lists) {
            const auto one = [&](const auto& list) {
                const auto raw = std::as_bytes(std::span(list));
                m_header.sections[section] = {out.size(), list.size()};
                ++section;
                out.insert(out.end(), raw.begin(), raw.end());
                out.resize((out.size() + 7) / 8 * 8); // Each section starts on a multiple of 8 bytes.
            };
            (one(lists), ...);
        };
        append(m_text, m_words, m_settings, m_types, m_clips, m_phases, m_curveKeys, m_windows, m_frames, m_nodes,
               m_anchors, m_knots, m_links, m_forbidden, m_zones);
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

    Range tree(std::span<const Leaf> leaves) {
        const std::uint32_t first = sizeOf(m_nodes);
        growTree(m_nodes, leaves);
        return since(first, m_nodes);
    }

    std::uint32_t frameOf(std::string_view body) {
        const auto [entry, isNew] = m_frameIndex.emplace(body, sizeOf(m_frames));
        if (isNew) {
            m_frames.push_back({.name = text(body)});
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
            m_types.push_back({text(t.name), words(t.leadsTo), std::uint64_t(t.stance), t.speed, t.handSpacing,
                               t.offsetOut, t.offsetUp});
        for (const Clip& c : profile.clips)
            m_clips.push_back({text(c.from), text(c.to), text(c.name), text(c.firstPersonName),
                               addEach(m_phases, c.phases,
                                       [&](const Phase& p) {
                                           return cooked::Phase{text(p.name), p.collision, p.gravity, p.begin, p.tuck};
                                       }),
                               addEach(m_curveKeys, c.curve,
                                       [](const CurveKey& k) {
                                           return cooked::CurveKey{k.time, k.root};
                                       }),
                               addEach(m_windows, c.windows,
                                       [](const WarpWindow& w) {
                                           return cooked::Window{w.begin, w.end, std::uint64_t(w.target), w.offset};
                                       }),
                               std::uint32_t(c.move), std::uint32_t(c.direction), c.duration});
    }

    void addAnchors() {
        std::vector<const AnchorDoc*> byId;
        byId.reserve(m_graph.anchors.size());
        for (const AnchorDoc& anchor : m_graph.anchors) byId.push_back(&anchor);
        std::stable_sort(byId.begin(), byId.end(),
                         [](const AnchorDoc* a, const AnchorDoc* b) { return a->id < b->id; });
        for (const AnchorDoc* a : byId) {
            Box box;
            const Range knots = addEach(m_knots, flatten(a->curve), [&](const cooked::Knot& knot) {
                box.add(knot.point);
                return knot;
            });
            const AnchorType* type = findType(m_graph.profile, a->type);
            const std::uint32_t frame = frameOf(a->body);
            m_anchorLeaves[frame].push_back({box, sizeOf(m_anchors)});
            m_anchorIndex.emplace(a->id, sizeOf(m_anchors));
            m_anchors.push_back(
                {text(a->id),
                 text(a->data),
                 words(a->tags),
                 knots,
                 {},
                 settings(a->overrides),
                 frame,
                 std::uint16_t(type ? type - m_graph.profile.types.data() : 0),
                 a->actions,
                 std::uint8_t(a->curve.closed * cooked::Anchor::kClosed | a->locked * cooked::Anchor::kLocked),
                 m_knots.back().along,
                 float(a->height),
                 float(a->depth)});
        }
    }

    std::optional<std::uint32_t> indexOf(const std::string& id) const {
        if (id.empty()) return kGround;
        const auto found = m_anchorIndex.find(id);
        return found == m_anchorIndex.end() ? std::nullopt : std::optional(found->second);
    }

    void addLinks() {
        for (const LinkDoc& l : m_graph.links)
            if (const auto from = indexOf(l.from), to = indexOf(l.to); from && to) {
                m_links.push_back(cookLink(l, *from, *to));
                m_links.back().overrides = settings(l.overrides);
            }
        std::stable_sort(m_links.begin(), m_links.end(),
                         [](const cooked::Link& a, const cooked::Link& b) { return a.from < b.from; });
        for (std::uint32_t i = 0; i < m_links.size() && m_links[i].from != kGround; ++i) {
            Range& own = m_anchors[m_links[i].from].links;
            if (own.count == 0) own.first = i;
            ++own.count;
        }
        for (const auto& [fromId, toId] : m_graph.forbidden)
            if (const auto from = indexOf(fromId), to = indexOf(toId); from && to) m_forbidden.push_back({*from, *to});
        std::sort(m_forbidden.begin(), m_forbidden.end());
    }

    void addZone(const std::string& body, const cooked::Zone& zone) {
        const std::uint32_t frame = frameOf(body);
        m_zoneLeaves[frame].push_back({boundsOf(zone), sizeOf(m_zones)});
        m_zones.push_back(zone);
    }

    void addZones() {
        for (const auto& [body, lip] : m_graph.blocked)
            for (std::size_t i = 0; i < std::max<std::size_t>(lip.spanCount(), 1); ++i)
                addZone(body, {cooked::ZoneKind::BlockedLip, lip.points[i], lip.points[(i + 1) % lip.points.size()],
                               lip.normals[i]});
        for (const NoClimbBox& box : m_graph.volumes) addZone(box.body, box.zone());
        using enum cooked::ZoneKind;
        for (const SurfaceDoc& surface : m_graph.surfaces) {
            for (const Triangle& t : surface.triangles)
                addZone(surface.body, {surface.climbable ? Climbable : Unclimbable, t.a, t.b, t.c});
            for (const SurfacePatch& patch : surface.patches)
                addZone(surface.body, {surface.climbable ? ClimbablePatch : UnclimbablePatch, patch.centre,
                                       patch.size / 2, unit(patch.normal)});
        }
    }

    const GraphDoc& m_graph;
    std::unordered_map<std::string_view, std::uint32_t> m_frameIndex, m_anchorIndex;
    std::vector<std::vector<Leaf>> m_anchorLeaves, m_zoneLeaves;
    cooked::Header m_header;
    std::vector<char> m_text;
    std::vector<Range> m_words;
    std::vector<cooked::Setting> m_settings;
    std::vector<cooked::Type> m_types;
    std::vector<cooked::Clip> m_clips;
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

Graph indexAnchors(const GraphDoc& graph) {
    struct Index {
        explicit Index(const GraphDoc& from) : builder(from, {}), tables(builder.tables()) {}
        TableBuilder builder;
        GraphTables tables;
    };
    const auto index = std::make_shared<const Index>(graph);
    return GraphTables::graphOf({index, &index->tables});
}

} // namespace piton
