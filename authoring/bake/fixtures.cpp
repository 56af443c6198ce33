#include "authoring/bake/fixtures.hpp"

#include "authoring/bake/box_index.hpp"
#include "authoring/bake/measures.hpp"
#include "authoring/bake/rod_groups.hpp"
#include "authoring/bake/runs.hpp"
#include "runtime/profile/keys.hpp"
#include "runtime/profile/traits.hpp"
#include "runtime/rules/footing.hpp"
#include "runtime/rules/hold.hpp"

namespace piton {
namespace {

/// A rod is level if its axis has a Y below this (30° from the horizontal).
constexpr double kLevel = 0.5;
/// A rod is upright if its axis has a Y above this (60° from the horizontal).
constexpr double kUpright = 0.86;

// What counts as a ladder, in metres. The ranges are wide, since game ladders are seldom built to scale.
constexpr double kShortestRung = 0.25;
constexpr double kLongestRung = 1.2;
constexpr double kClosestRungs = 0.15;
constexpr double kFarthestRungs = 0.5;
constexpr std::size_t kFewestRungs = 4;
/// The largest Y of a rung's axis (about 6°).
constexpr double kMostRungTilt = 0.1;
/// How much neighbouring rungs may differ in length, in metres, as on a ladder that tapers.
constexpr double kRungLengthTolerance = 0.1;
/// How much one step may differ from the one before, as a fraction of it, as on a roughly built ladder.
constexpr double kRungStepTolerance = 0.2;
/// A rung that is known only by its lip is weaker evidence, so it may be less long.
constexpr double kLongestWeldedRung = 0.8 * kLongestRung;

constexpr std::size_t kSidesOfPole = 4;

/// Anything thinner is a wire or a baluster.
constexpr double kThinnestPipe = 0.04;
/// A three-sided tube has this many triangles. A piece with fewer is a flat strip of some wall.
constexpr std::size_t kFewestRodFaces = 6;

class FixtureFinder {
public:
    FixtureFinder(const Geometry& level, const MeshWorld& world, const Env& env)
        : m_level(level), m_world(world), m_env(env), m_bake(env.tuning.bake) {}

    /// The fixture type that the artist gave a part. Null if it has none, or a type that is a kind of ledge.
    const AnchorType* typeOf(const Part& part) const {
        const AnchorType* type = findType(m_env.context.profile, part.marks.type);
        return type && !hasLip(*type) && !isRide(*type) ? type : nullptr;
    }

    std::vector<Fixture> find(const Weld& weld, std::span<const Chain> chains, const Jobs& jobs) {
        findRods(weld, jobs);
        const std::size_t whole = m_rods.size();
        for (const Chain& chain : m_bake.fixtures ? chains : std::span<const Chain>())
            if (const auto rung = rungBehind(chain)) m_rods.push_back(*rung);
        std::sort(m_rods.begin() + std::ptrdiff_t(whole), m_rods.end(), isLower);
        indexRods();
        std::vector<Fixture> fixtures;
        for (std::size_t i = 0; i < m_rods.size(); ++i)
            if (const auto ladder = ladderFrom(i))
                append(fixtures, fixturesOnUpright(*ladder, *findType(m_env.context.profile, "ladder")));
        append(fixtures, jobs.gather<Fixture>(whole, [&](std::size_t i) {
            return m_isRung[i] ? std::vector<Fixture>{} : fixturesOn(i);
        }));
        return fixtures;
    }

private:
    bool isLadder(const Part& part) const {
        const AnchorType* type = typeOf(part);
        return type && isFixedClimb(*type) && !isPole(*type);
    }

    /// A piece of mesh as one rod, or else as the upright stretches of a bent pipe.
    std::vector<Rod> rodsIn(std::span<const std::uint32_t> faces) const {
        const Part& part = m_level.parts[m_world.group().partOf[faces[0]]];
        if (part.role == Role::Block || part.marks.type == "none") return {};
        const AnchorType* type = typeOf(part);
        if (!type && !(m_bake.fixtures && faces.size() >= kFewestRodFaces)) return {};
        const auto rod = measureRod(m_world.group(), faces, type ? 2 * kLongestRung : m_bake.maxBeamWidth + kSkin);
        const bool mayBePipe = !type || isPole(*type);
        const bool mayBeBent = !rod || (!isGrippable(*rod) && rod->axis.y > kLevel);
        std::vector<Rod> rods;
        if (mayBePipe && mayBeBent)
            rods = findUprightsOfTube(m_world.group(), faces, widestGrip(), m_bake.minFixtureLength);
        if (rods.empty() && rod) rods.push_back(*rod);
        return rods;
    }

    /// Fills `m_rods` with the pieces of mesh that are long and thin, lowest first.
    void findRods(const Weld& weld, const Jobs& jobs) {
        const auto pieces =
            findPieces(m_level, m_world.group(), weld, [&](const Part& part) { return isLadder(part); });
        m_rods = jobs.gather<Rod>(pieces.size(), [&](std::size_t i) { return rodsIn(pieces[i]); });
        std::sort(m_rods.begin(), m_rods.end(), isLower);
        // A duplicated mesh gives the same rod twice.
        const auto isSameRod = [](const Rod& a, const Rod& b) {
            return distance(a.spine[0], b.spine[0]) + distance(a.centre(), b.centre()) < kSamePlace;
        };
        m_rods.erase(std::unique(m_rods.begin(), m_rods.end(), isSameRod), m_rods.end());
        m_rods = withSectionsJoined(std::move(m_rods), widestGrip());
        std::sort(m_rods.begin(), m_rods.end(), isLower);
        indexRods();
    }

    static void append(std::vector<Fixture>& all, const std::vector<Fixture>& more) {
        all.insert(all.end(), more.begin(), more.end());
    }
    double widestGrip() const { return m_bake.maxGripWidth + kSkin; }
    bool isGrippable(const Rod& rod) const { return std::max(rod.width, rod.thickness) <= widestGrip(); }

    static bool isLower(const Rod& a, const Rod& b) {
        return a.centre().y != b.centre().y ? a.centre().y < b.centre().y : comesBefore(a.centre(), b.centre());
    }

    void indexRods() {
        m_index = indexOfRods(m_rods);
        m_isRung.resize(m_rods.size());
    }

    /// A rung that is welded to its rails or to the level is not a separate piece of mesh, so it is found from its lip.
    std::optional<Rod> rungBehind(const Chain& chain) const {
        const Line& line = chain.line;
        const Part& part = m_level.parts[chain.parts[0].second];
        if (line.knots.size() != 2 || line.length() < kShortestRung || line.length() > kLongestWeldedRung ||
            part.role == Role::Block || !part.marks.type.empty())
            return {};
        const AnchorPoint middle = line.at(line.length() / 2);
        const double depth = m_env.tuning.ledge.minDepth;
        bool isKnown = false;
        m_index->search(Box::around(middle.point, m_bake.maxGripWidth),
                        [&](std::size_t i) { isKnown = isKnown || mayBeRung(i); });
        const Vec3 behind = middle.point - middle.normal * (m_bake.maxGripWidth + kMargin);
        if (isKnown || m_env.ray(behind + up(kMargin), behind - up(kMargin))) return {};
        const Vec3 inwards = middle.normal * (-depth / 2);
        return Rod{{line.knots[0].point + inwards, line.knots[1].point + inwards},
                   middle.tangent,
                   middle.normal,
                   depth,
                   depth,
                   chain.parts[0].second};
    }

    bool mayBeRung(std::size_t i) const {
        const Rod& rod = m_rods[i];
        return !m_isRung[i] && !typeOf(m_level.parts[rod.part]) && isGrippable(rod) &&
               std::abs(rod.axis.y) < kMostRungTilt && rod.length() >= kShortestRung && rod.length() <= kLongestRung;
    }

    /// The ladder that starts at this rung, as one wide rod. Its rungs must be alike and evenly spaced.
    std::optional<Rod> ladderFrom(std::size_t lowest) {
        if (!mayBeRung(lowest)) return {};
        std::vector<std::size_t> rungs{lowest};
        for (std::size_t next = lowest; next != m_rods.size();) {
            const Rod& last = m_rods[rungs.back()];
            next = m_rods.size();
            Box above = Box::around(last.centre(), kFarthestRungs);
            above.low.y = last.centre().y + kClosestRungs;
            m_index->search(above, [&](std::size_t i) {
                const Vec3 step = m_rods[i].centre() - last.centre();
                if (step.y < kClosestRungs || step.y > kFarthestRungs || unit(step).y <= kUpright) return;
                const bool isAlike = mayBeRung(i) && std::abs(dot(m_rods[i].axis, last.axis)) > kParallelRods &&
                                     std::abs(m_rods[i].length() - last.length()) < kRungLengthTolerance;
                const bool isEven =
                    rungs.size() < 2 || distance(step, last.centre() - m_rods[rungs[rungs.size() - 2]].centre()) <
                                            kRungStepTolerance * length(step);
                if (isAlike && isEven) next = std::min(next, i);
            });
            if (next != m_rods.size()) rungs.push_back(next);
        }
        if (rungs.size() < kFewestRungs) return {};
        // A rung has a lip on either side, and the second must not make another ladder.
        for (const std::size_t rung : rungs)
            m_index->search(Box::around(m_rods[rung].centre(), m_bake.maxGripWidth),
                            [&](std::size_t i) { m_isRung[i] = m_isRung[i] || mayBeRung(i); });
        const Rod& first = m_rods[lowest];
        const Rod& last = m_rods[rungs.back()];
        return Rod{{first.centre(), last.centre()},
                   unit(last.centre() - first.centre()),
                   first.axis,
                   first.length(),
                   first.width,
                   first.part};
    }

    /// Three or more upright rods side by side are a fence, and two with rungs are a ladder. Others are pipes.
    bool standsApart(std::size_t own) const {
        const double reach = kLongestRung / 2;
        bool hasRungs = false;
        m_index->search(Box::around(m_rods[own].centre(), reach),
                        [&](std::size_t i) { hasRungs = hasRungs || m_isRung[i]; });
        const auto beside = rodsBeside(m_rods, *m_index, own, reach, widestGrip());
        const bool isPair =
            beside.size() == 1 && rodsBeside(m_rods, *m_index, beside[0], reach, widestGrip()).size() < 2;
        return !hasRungs && (beside.empty() || isPair);
    }

    std::vector<Fixture> fixturesOn(std::size_t index) const {
        const Rod& rod = m_rods[index];
        const Profile& profile = m_env.context.profile;
        const double rise = std::abs(rod.axis.y);
        if (const AnchorType* named = typeOf(m_level.parts[rod.part]);
            named && (isFixedClimb(*named) ? rise > kLevel : rise < kUpright))
            return isFixedClimb(*named) ? fixturesOnUpright(rod, *named)
                                        : fixturesOnLevel(rod, *named, m_env.tuning.ledge.minLength);
        if (m_bake.fixtures && mayBeRung(index) && rod.length() < m_bake.minFixtureLength &&
            rod.length() >= m_env.tuning.ledge.minLength &&
            isMonkeyBar(m_rods, *m_index, index, m_env.tuning.climb.reach, widestGrip()))
            return fixturesOnLevel(rod, *findType(profile, "bar"), m_env.tuning.ledge.minLength);
        if (!m_bake.fixtures || rod.length() < m_bake.minFixtureLength ||
            std::max(rod.width, rod.thickness) > m_bake.maxBeamWidth + kSkin)
            return {};
        if (rise < kLevel)
            return fixturesOnLevel(rod, *findType(profile, isGrippable(rod) ? "bar" : "beam"), m_bake.minFixtureLength);
        const bool isPipe = rise > kUpright && isGrippable(rod) && rod.thickness >= kThinnestPipe && standsApart(index);
        return isPipe ? fixturesOnUpright(rod, *findType(profile, "pipe")) : std::vector<Fixture>{};
    }

    static Line lineBeside(const Rod& rod, Vec3 offset, Vec3 normal) {
        Line line;
        for (const Vec3 point : rod.spine)
            line.knots.push_back(
                {point + offset, normal,
                 line.knots.empty() ? 0 : line.length() + distance(line.knots.back().point, point + offset)});
        return line;
    }

    /// The stretches of the line that are usable, at least `shortest` metres long, and not inside a solid.
    template <class IsUsable>
    std::vector<Run> runsWhere(const AnchorType& type, const Line& line, double shortest,
                               const IsUsable& isUsable) const {
        // Coarser than for a ledge: a fixture stands clear of the wall, so less changes along it.
        constexpr double kSpacingFactor = 1.5;
        constexpr double kEndResolution = 0.06;
        const double spacing = kSpacingFactor * m_bake.spacing;
        // Most rods are of no use anywhere, and a stretch that is long enough cannot lie between two of these samples.
        const RunSearch search{.spacing = spacing,
                               .resolution = kEndResolution,
                               .flicker = m_bake.maxGripWidth,
                               .stride = std::max(1, int(shortest / spacing))};
        const auto bitsAt = [&](double along) { return std::uint8_t(isUsable(line.at(along))); };
        auto runs = findRuns(line.length(), search, bitsAt, [](double, std::uint8_t bits) { return bits == 0; });
        std::erase_if(runs, [&](const Run& run) {
            const AnchorPoint middle = line.at((run.begin + run.end) / 2);
            return !run.bits || run.length() < shortest - kSkin || isBuried(m_env, type, middle);
        });
        return runs;
    }

    Fixture fixtureOf(const Rod& rod, const AnchorType& type, const Line& line, double clearRadius) const {
        const Curve curve = rounded(fitCurve(line, m_bake.tolerance));
        return {{{.type = type.name, .curve = curve, .actions = kHang}, rod.part}, clearRadius, Line::of(curve)};
    }

    /// The anchors along the top of a bar or beam.
    std::vector<Fixture> fixturesOnLevel(const Rod& rod, const AnchorType& type, double shortest) const {
        const Tuning& t = m_env.tuning;
        const Line line = lineBeside(rod, up(rod.thickness / 2 / length(flat(rod.axis))), rod.across);
        const auto isUsable = [&](const AnchorPoint& at) {
            const auto isOpen = [&](double side) {
                return !traceDown(m_env, at.point + at.normal * (side * (rod.width / 2 + t.climb.wallGap)),
                                  t.ledge.fingerRoom, t.ledge.minHeight);
            };
            const Vec3 above = at.point + up(t.ledge.fingerRoom);
            return isOpen(1) && isOpen(-1) && !m_env.overlap({above, above, t.ledge.fingerRoom / 3}) &&
                   traceDown(m_env, at.point, t.ledge.fingerRoom, t.ledge.fingerRoom) && hasRoom(m_env, type, at);
        };
        std::vector<Fixture> fixtures;
        // A beam keeps its edges, to hang from and mantle onto.
        for (const Run& run : runsWhere(type, line, shortest, isUsable)) {
            fixtures.push_back(fixtureOf(rod, type, line.part(run.begin, run.end),
                                         isBar(type) ? rod.width / 2 + rod.thickness / 2 + kMargin : 0));
            // Where a post crowds the bar, what is left of it is no ledge either.
            const double crowded = t.body.radius + m_bake.maxGripWidth;
            fixtures.back().covers =
                line.part(std::max(0.0, run.begin - crowded), std::min(line.length(), run.end + crowded));
        }
        return fixtures;
    }

    /// A round pole has no front, so it takes one from the longest level rod that is fixed to it, as in a scaffold.
    /// One that the artist has marked has an anchor on one side only, which must not move when a branch is added.
    Vec3 openSideOf(const Rod& pole) const {
        if (typeOf(m_level.parts[pole.part])) return -kForward;
        const Rod* longest = nullptr;
        m_index->search(Box::between(pole.spine.front(), pole.spine.back()).grown(widestGrip()), [&](std::size_t i) {
            const Rod& rod = m_rods[i];
            const bool isFixed = std::abs(rod.axis.y) < kMostRungTilt &&
                                 distanceToSegment(atHeight(pole.centre(), rod.centre().y), rod.spine.front(),
                                                   rod.spine.back()) < widestGrip();
            if (isFixed && (!longest || std::pair(rod.length(), &rod) > std::pair(longest->length(), longest)))
                longest = &rod;
        });
        return longest ? rightOf(heading(longest->axis)) : -kForward;
    }

    /// The sides from which an upright rod might be climbed, with the one away from the nearest wall first.
    std::vector<Vec3> sidesOf(const Rod& rod) const {
        // A rod that is this many times as wide as it is thick is flat like a ladder, and has only a front and a back.
        constexpr double kFlatRodRatio = 1.5;
        // Rays start this many widths from the middle, which is outside even the corner of a square rod.
        constexpr double kOutsideRod = 0.75;
        const Vec3 front = heading(cross(rod.across, rod.axis));
        if (rod.width > kFlatRodRatio * rod.thickness + kMargin)
            return front.y > 0 || dot(front, rod.axis) < 0 ? std::vector{front, -front} : std::vector{-front, front};
        const Vec3 open = openSideOf(rod);
        std::vector<Vec3> sides{open, rightOf(open), -open, -rightOf(open)};
        std::optional<Hit> wall;
        for (int turn = 0; turn < 360; turn += 45) {
            const Vec3 way = yawed(-open, turn);
            const Vec3 from = rod.spine[rod.spine.size() / 2] + way * (kOutsideRod * rod.width);
            if (const auto hit = m_env.ray(from, from + way * m_env.standOff());
                hit && !hit->backFace && (!wall || hit->fraction < wall->fraction))
                wall = hit;
        }
        if (wall) sides.insert(sides.begin(), heading(wall->normal));
        return sides;
    }

    /// The anchors up one side of a rod, and how many metres of it can be climbed there.
    std::pair<std::vector<Fixture>, double> fixturesOnSide(const Rod& rod, const AnchorType& type, Vec3 side) const {
        const Tuning& t = m_env.tuning;
        const Line line = lineBeside(rod, side * (rod.thickness / 2), side);
        const auto isUsable = [&](const AnchorPoint& at) {
            return hasRoom(m_env, type, at) && m_world.nearestFace(at.point, kFarthestRungs / 2 - kMargin);
        };
        std::vector<Fixture> fixtures;
        double total = 0;
        for (const Run& run : runsWhere(type, line, t.ledge.minLength, isUsable)) {
            // The hands never get to the bottom of the rod, but the feet use it, so the lowest anchor includes it.
            const bool isLowest = run.begin <= t.body.handHeight + t.ground.stepHeight && fixtures.empty();
            const Line stretch = line.part(isLowest ? 0 : run.begin, run.end);
            fixtures.push_back(fixtureOf(rod, type, stretch, rod.width / 2 + rod.thickness));
            total += run.length();
        }
        return {fixtures, total};
    }

    /// The anchors up a pipe or ladder, on the side where a character can climb furthest.
    std::vector<Fixture> fixturesOnUpright(const Rod& rod, const AnchorType& type) const {
        // The sides come in order of preference, so a later one wins only if it is this many times as long.
        constexpr double kClearlyLonger = 1.2;
        // A side on which this fraction of the rod can be climbed ends the search.
        constexpr double kEnoughOfRod = 0.8;
        const std::vector<Vec3> sides = sidesOf(rod);
        std::vector<Fixture> best;
        Vec3 bestSide;
        double longest = 0;
        for (const Vec3 side : sides) {
            auto [fixtures, total] = fixturesOnSide(rod, type, side);
            if (total <= kClearlyLonger * longest) continue;
            best = std::move(fixtures);
            bestSide = side;
            longest = total;
            if (total > kEnoughOfRod * (rod.length() - m_env.tuning.body.handHeight)) break;
        }
        // A pole that was found in the open has no front. With an anchor on each side, it is taken from anywhere.
        const bool isInOpen = sides.size() == kSidesOfPole && !typeOf(m_level.parts[rod.part]);
        if (isInOpen && longest > 0) append(best, fixturesOnSide(rod, type, -bestSide).first);
        return best;
    }

    const Geometry& m_level;
    const MeshWorld& m_world;
    const Env& m_env;
    const decltype(Tuning::bake)& m_bake;
    std::vector<Rod> m_rods;
    std::vector<bool> m_isRung;
    std::optional<BoxIndex> m_index;
};

} // namespace

std::vector<Fixture> findFixtures(const Geometry& level, const MeshWorld& world, const Weld& weld,
                                  std::span<const Chain> chains, const Env& env, const Jobs& jobs) {
    if (!env.tuning.bake.ledges && !env.tuning.bake.fixtures) return {};
    return FixtureFinder(level, world, env).find(weld, chains, jobs);
}

void addFixtures(std::vector<Found>& found, std::span<const Fixture> fixtures, const Geometry& level,
                 const Tuning& tuning) {
    if (fixtures.empty()) return;
    std::vector<Box> boxes;
    for (const Fixture& fixture : fixtures) {
        boxes.emplace_back();
        for (const cooked::Knot& knot : fixture.covers.knots)
            boxes.back().add(Box::around(knot.point, fixture.clearRadius));
    }
    const BoxIndex index(boxes);
    const auto isPartOfOne = [&](const Found& ledge) {
        const AnchorDoc& anchor = ledge.anchor;
        if (anchor.depth >= tuning.bake.maxBeamWidth || (anchor.actions & kVault)) return false;
        const auto isOnOne = [&](const Vec3& point) {
            bool isOn = false;
            index.search({point, point}, [&](std::size_t i) {
                const bool isSameThing = level.parts[ledge.part].node == level.parts[fixtures[i].found.part].node ||
                                         anchor.depth <= tuning.bake.maxGripWidth + kMargin;
                isOn = isOn || (isSameThing && fixtures[i].covers.distanceTo(point) <= fixtures[i].clearRadius);
            });
            return isOn;
        };
        // It is, if seven ninths of it lie on fixtures.
        constexpr int kPlaces = 9;
        constexpr int kMostOff = 2;
        const Line line = Line::of(anchor.curve);
        int off = 0;
        for (int i = 0; i < kPlaces && off <= kMostOff; ++i)
            off += !isOnOne(line.at(line.length() * (i + 0.5) / kPlaces).point);
        return off <= kMostOff;
    };
    std::erase_if(found, isPartOfOne);
    for (const Fixture& fixture : fixtures) found.push_back(fixture.found);
}

} // namespace piton
