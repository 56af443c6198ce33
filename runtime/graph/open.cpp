// Opening cooked bytes. They may come from a download or a mod, so nothing in them is trusted: a checksum detects
// damage, and every index and value is checked as well.
#include "runtime/graph/tables.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/names.hpp"

#include <cstring>

namespace piton {

std::uint64_t cooked::checksum(std::span<const std::byte> bytes) {
    // Four independent lanes keep the multiplier busy. Each step is a bijection, so one changed word always shows.
    constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
    const auto absorb = [](std::uint64_t lane, std::uint64_t word) { return std::rotl((lane ^ word) * kOdd, 29); };
    std::array<std::uint64_t, 4> lanes{1, 2, 3, bytes.size()};
    std::array<std::uint64_t, 4> words{};
    std::size_t done = 0;
    for (; done + sizeof words <= bytes.size(); done += sizeof words) {
        std::memcpy(words.data(), bytes.data() + done, sizeof words);
        for (std::size_t i = 0; i < 4; ++i) lanes[i] = absorb(lanes[i], words[i]);
    }
    std::uint64_t sum = 0;
    for (const std::uint64_t lane : lanes) sum = absorb(sum, lane);
    for (; done < bytes.size(); ++done) sum = absorb(sum, std::uint64_t(bytes[done]));
    return sum;
}

namespace {

using cooked::Range;
using cooked::Section;

/// No level reaches this far, in metres, and sums of much larger coordinates could overflow.
constexpr double kFarthest = 1e9;

bool isSane(double value) {
    return std::abs(value) < kFarthest;
}
bool isSane(const Vec3& v) {
    return isSane(std::abs(v.x) + std::abs(v.y) + std::abs(v.z));
}

template <class Record>
bool fits(Range range, std::span<const Record> all) {
    return std::uint64_t(range.first) + range.count <= all.size();
}

class Opener {
public:
    Opener(std::span<const std::byte> bytes, GraphTables& tables) : m_bytes(bytes), m_t(tables) {
        std::memcpy(&m_header, bytes.data(), sizeof m_header);
    }

    bool open() {
        m_t.chars = section<char>(Section::Text);
        m_t.words = section<Range>(Section::Words);
        m_t.settings = section<cooked::Setting>(Section::Settings);
        m_t.frames = section<cooked::Frame>(Section::Frames);
        m_t.nodes = section<cooked::Node>(Section::Nodes);
        m_t.anchors = section<cooked::Anchor>(Section::Anchors);
        m_t.knots = section<cooked::Knot>(Section::Knots);
        m_t.links = section<cooked::Link>(Section::Links);
        m_t.forbidden = section<cooked::Forbidden>(Section::Forbidden);
        m_t.zones = section<cooked::Zone>(Section::Zones);
        m_t.source = text(m_header.source);
        m_t.bytes = m_bytes;
        m_t.generation = std::max(1U, std::uint32_t(m_header.checksum ^ m_header.checksum >> 32));
        for (const cooked::Anchor& anchor : m_t.anchors)
            m_t.hasUnlinked = m_t.hasUnlinked || (anchor.flags & cooked::Anchor::kUnlinked);
        if (m_header.version >= 3) readAppendix();
        if (m_header.version >= 4) readClipAppendix();
        if (m_header.version >= 5) readShelfAppendix();
        readProfile();
        return m_sound && findFault(m_t.profile).empty() && recordsAreSound();
    }

private:
    template <class Record>
    std::span<const Record> section(Section which) {
        return records<Record>(m_header.sections[std::size_t(which)]);
    }

    template <class Record>
    std::span<const Record> records(cooked::Header::Extent extent) {
        const auto [offset, count] = extent;
        if (offset % 8 == 0 && offset <= m_bytes.size() && count <= (m_bytes.size() - offset) / sizeof(Record))
            return {reinterpret_cast<const Record*>(m_bytes.data() + offset), std::size_t(count)};
        m_sound = false;
        return {};
    }

    /// A checked slice. The bytes that the profile copies are counted, so that overlapping ranges cannot make a small
    /// file huge in memory.
    template <class Record>
    std::span<const Record> part(std::span<const Record> all, Range range) {
        constexpr std::uint64_t kMostGrowth = 16; // Times the size of the file. Real files stay far below it.
        m_copied += std::uint64_t(range.count) * sizeof(Record);
        m_sound = m_sound && fits(range, all) && m_copied <= kMostGrowth * m_bytes.size();
        return m_sound ? slice(all, range) : std::span<const Record>{};
    }

    std::string_view text(Range range) {
        const auto chars = part(m_t.chars, range);
        return {chars.data(), chars.size()};
    }

    void readAppendix() {
        for (const cooked::Appendix& appendix : records<cooked::Appendix>({sizeof m_header, 1})) {
            m_t.rests = records<cooked::Rest>(appendix.rests);
            m_t.placedLinks = records<std::uint32_t>(appendix.placedLinks);
        }
        m_sound = m_sound && m_t.rests.size() == m_t.frames.size();
        for (const std::uint32_t link : m_t.placedLinks) m_sound = m_sound && link < m_t.links.size();
    }

    void readClipAppendix() {
        for (const auto& appendix : records<cooked::ClipAppendix>({sizeof m_header + sizeof(cooked::Appendix), 1})) {
            m_conditions = records<cooked::ClipConditions>(appendix.conditions);
            m_yaws = records<double>(appendix.yaws);
            m_contacts = records<cooked::ContactSpan>(appendix.contacts);
            const std::span<const Range> names = part(m_t.words, appendix.animations);
            for (std::size_t i = 0; i < std::min(names.size(), kCycleCount); ++i)
                m_t.profile.animations[i] = text(names[i]);
        }
        m_sound = m_sound && m_conditions.size() == section<cooked::Clip>(Section::Clips).size() &&
                  m_yaws.size() == section<cooked::CurveKey>(Section::CurveKeys).size();
    }

    void readShelfAppendix() {
        constexpr std::size_t kOffset = sizeof m_header + sizeof(cooked::Appendix) + sizeof(cooked::ClipAppendix);
        for (const auto& appendix : records<cooked::ShelfAppendix>({kOffset, 1})) {
            m_t.shelvedAnchors = records<cooked::Anchor>(appendix.anchors);
            m_t.shelvedLinks = records<cooked::ShelvedLink>(appendix.links);
        }
    }

    void readProfile() {
        for (const std::string_view key : kKeysOffIfLacking) findKey(key)->set(m_t.profile, 0);
        for (const cooked::Setting& setting : m_t.settings) {
            const ProfileKey* key = findKey(text(setting.key));
            m_sound = m_sound && key && key->allows(setting.value);
        }
        for (const cooked::Setting& setting : part(m_t.settings, m_header.settings))
            findKey(m_t.text(setting.key))->set(m_t.profile, setting.value);
        m_t.profile.types.clear();
        m_t.profile.clips.clear();
        for (const cooked::Type& type : section<cooked::Type>(Section::Types)) readType(type);
        for (const cooked::Clip& clip : section<cooked::Clip>(Section::Clips)) readClip(clip);
        for (const cooked::ContactSpan& span : m_contacts) {
            m_sound = m_sound && span.clip < m_t.profile.clips.size();
            if (m_sound) m_t.profile.clips[span.clip].contacts.push_back({Extremity(span.limb), span.begin, span.end});
        }
    }

    void readType(const cooked::Type& in) {
        AnchorType& type = m_t.profile.types.emplace_back(AnchorType{
            std::string(text(in.name)), Stance(in.stance), in.speed, in.handSpacing, in.offsetOut, in.offsetUp, {}});
        if (in.rungs != 0) type.rungs = in.rungs > 1;
        for (const Range word : part(m_t.words, in.leadsTo)) type.leadsTo.emplace_back(text(word));
    }

    static void readConditions(const cooked::ClipConditions& in, Clip& clip) {
        const auto intervalOf = [](const std::array<double, 2>& ends) {
            return ends[0] == cooked::ClipConditions::kUnbounded ? std::nullopt
                                                                 : std::optional(Interval{ends[0], ends[1]});
        };
        clip.when = {intervalOf(in.height), intervalOf(in.depth), intervalOf(in.speed), Foot(in.foot)};
        clip.maxWarp = in.maxWarp;
    }

    void readClip(const cooked::Clip& in) {
        Clip& clip = m_t.profile.clips.emplace_back();
        clip.move = MoveKind(in.move);
        clip.direction = Direction(in.direction);
        clip.duration = in.duration;
        clip.from = text(in.from);
        clip.to = text(in.to);
        clip.name = text(in.name);
        clip.firstPersonName = text(in.firstPersonName);
        for (const cooked::Phase& p : part(section<cooked::Phase>(Section::Phases), in.phases))
            clip.phases.push_back(
                {std::string(text(p.name)), p.begin, p.collision != 0, p.gravity != 0, p.tuck, Cancels(p.cancel)});
        for (const cooked::CurveKey& k : part(section<cooked::CurveKey>(Section::CurveKeys), in.curve))
            clip.curve.push_back({k.time, k.root, m_yaws.empty() ? 0 : m_yaws[in.curve.first + clip.curve.size()]});
        if (const std::size_t index = m_t.profile.clips.size() - 1; index < m_conditions.size())
            readConditions(m_conditions[index], clip);
        for (const cooked::Window& w : part(section<cooked::Window>(Section::Windows), in.windows))
            clip.windows.push_back({w.begin, w.end, WarpTarget(w.target != 0), w.offset});
    }

    bool isSound(Range tree, std::size_t items) const {
        if (!fits(tree, m_t.nodes)) return false;
        for (std::uint32_t i = tree.first; i < tree.first + tree.count; ++i)
            if (m_t.nodes[i].skip <= i || (m_t.nodes[i].item != cooked::kNone && m_t.nodes[i].item >= items))
                return false;
        return true;
    }
    bool isSound(Range word) const { return fits(word, m_t.chars); }
    bool isSound(const cooked::Frame& f) const {
        return fits(f.name, m_t.chars) && isSound(f.anchorNodes, m_t.anchors.size()) &&
               isSound(f.zoneNodes, m_t.zones.size());
    }
    bool isSound(const cooked::Anchor& a) const {
        return fits(a.id, m_t.chars) && fits(a.data, m_t.chars) && fits(a.tags, m_t.words) &&
               fits(a.knots, m_t.knots) && a.knots.count > 0 && fits(a.links, m_t.links) &&
               fits(a.overrides, m_t.settings) && a.frame < m_t.frames.size() && a.type < m_t.profile.types.size() &&
               a.length >= 0 && isSane(a.length);
    }
    bool isSound(const cooked::Link& l) const {
        const auto isEnd = [&](std::uint32_t end) { return end == kGround || end < m_t.anchors.size(); };
        return isEnd(l.from) && isEnd(l.to) && (l.from != kGround || l.to != kGround) && l.move < kMoveNames.size() &&
               l.direction < kDirectionNames.size() && fits(l.overrides, m_t.settings) && l.begin <= l.end &&
               l.arriveBegin <= l.arriveEnd && isSane(Vec3{l.begin, l.end, l.at}) &&
               isSane(Vec3{l.arriveBegin, l.arriveEnd, l.reach}) && isSane(l.rise) && isSane(l.ground);
    }
    bool isSound(const cooked::ShelvedLink& l) const {
        return fits(l.from, m_t.chars) && fits(l.to, m_t.chars) && fits(l.overrides, m_t.settings) && isSane(l.grip) &&
               l.move < kMoveNames.size() && l.direction < kDirectionNames.size();
    }
    static bool isSound(const cooked::Knot& k) { return isSane(k.point) && isSane(k.normal) && isSane(k.along); }
    static bool isSound(const cooked::Rest& r) {
        const Quat& turn = r.pose.rotation;
        return isSane(r.pose.position) && isSane(Vec3{turn.x, turn.y, turn.z}) && isSane(turn.w);
    }
    static bool isSound(const cooked::Zone& z) { return isSane(z.a) && isSane(z.b) && isSane(z.c); }

    bool recordsAreSound() const {
        const auto all = [&](auto records) {
            return std::all_of(records.begin(), records.end(), [&](const auto& r) { return this->isSound(r); });
        };
        return !m_t.frames.empty() && all(m_t.words) && all(m_t.frames) && all(m_t.anchors) && all(m_t.knots) &&
               all(m_t.links) && all(m_t.zones) && all(m_t.rests) && all(m_t.shelvedAnchors) && all(m_t.shelvedLinks);
    }

    std::span<const std::byte> m_bytes;
    GraphTables& m_t;
    cooked::Header m_header;
    std::span<const cooked::ClipConditions> m_conditions;
    std::span<const double> m_yaws;
    std::span<const cooked::ContactSpan> m_contacts;
    bool m_sound = true;
    std::uint64_t m_copied = 0;
};

/// Returns what is wrong with the bytes, or an empty string on success.
std::string_view openInto(GraphTables& tables, std::span<const std::byte> bytes) {
    cooked::Header header;
    if (bytes.size() < header.magic.size() || std::memcmp(bytes.data(), header.magic.data(), header.magic.size()) != 0)
        return "it is not a cooked graph; make one with `piton cook`";
    std::memcpy(&header, bytes.data(), std::min(sizeof header, bytes.size()));
    if (header.version > cooked::kVersion)
        return "its version is newer than this runtime; update Piton, or cook it again";
    if (bytes.size() < sizeof header || header.size != bytes.size())
        return "it is cut short or has bytes added; cook it again";
    if (header.checksum != cooked::checksum(bytes.subspan(cooked::kChecksumFrom)))
        return "it is damaged: the checksum differs; cook it again";
    return Opener(bytes, tables).open() ? "" : "its contents are invalid, or need a newer runtime; cook it again";
}

} // namespace

std::optional<Graph> Graph::open(std::span<const std::byte> cooked, std::string_view* error) {
    if (reinterpret_cast<std::uintptr_t>(cooked.data()) % 8 != 0) return adopt({cooked.begin(), cooked.end()}, error);
    auto tables = std::make_shared<GraphTables>();
    const std::string_view fault = openInto(*tables, cooked);
    if (error) *error = fault;
    return fault.empty() ? std::optional(Graph(std::move(tables))) : std::nullopt;
}

std::optional<Graph> Graph::adopt(std::vector<std::byte> cooked, std::string_view* error) {
    std::optional<Graph> graph = open(cooked, error);
    // Moving a vector leaves its bytes where they are, and nobody else has seen these tables yet.
    if (graph) const_cast<GraphTables&>(tablesOf(*graph)).owned = std::move(cooked);
    return graph;
}

} // namespace piton
