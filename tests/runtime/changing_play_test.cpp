// Random play among boxes that appear, vanish, fall and turn, with regions baked again.
#include "runtime/character/actor.hpp"
#include "tests/runtime/play.hpp"
#include "tests/support/sandbox.hpp"

#include <map>

namespace piton::test {
namespace {

constexpr double kFrame = 1.0 / 60;

struct Crate {
    btCollisionObject* object = nullptr;
    Transform pose;
    Vec3 half;
    Vec3 velocity, axis;
    double degreesPerSecond = 0;
    bool isBody = false;
    int age = 0; ///< In steps.

    /// Negative inside.
    double distanceTo(const Vec3& point) const {
        const Vec3 local = pose.toLocal(point);
        const Vec3 beyond = Vec3{std::abs(local.x), std::abs(local.y), std::abs(local.z)} - half;
        return length({std::max(beyond.x, 0.0), std::max(beyond.y, 0.0), std::max(beyond.z, 0.0)}) +
               std::min(0.0, std::max({beyond.x, beyond.y, beyond.z}));
    }
};

/// The boxes are kept here as well as in Bullet, so that the checks owe nothing to the queries that they check.
class RestlessYard : public Sandbox {
public:
    explicit RestlessYard(unsigned seed) : m_chance(seed) {
        profile.detect.hang = seed % 3 ? LiveHang::Everywhere : LiveHang::Bodies;
        profile.surface.mode = seed % 4 ? SurfaceMode::Off : SurfaceMode::Everywhere;
        while (crates.size() < 10) addCrate();
        rebake();
    }

    void change() {
        if (m_chance.oneIn(90) && crates.size() < 14) addCrate();
        if (m_chance.oneIn(90) && crates.size() > 6) {
            const auto gone = crates.begin() + std::ptrdiff_t(m_chance.between(0, double(crates.size())));
            remove(*gone->object);
            crates.erase(gone);
        }
        for (Crate& crate : crates) animate(crate);
        if (!m_chance.oneIn(240)) return;
        const Box box = Box::around(feet() + m_chance.within(2), m_chance.between(1, 5));
        rebake({box.low, box.high});
    }

    std::vector<Crate> crates;

private:
    void addCrate() {
        Crate crate{.half = {m_chance.between(0.4, 1.8), m_chance.between(0.3, 1.7), m_chance.between(0.04, 1.3)},
                    .isBody = m_chance.oneIn(2)};
        const bool falls = crate.isBody && m_chance.oneIn(2);
        crate.pose = {flat(m_chance.within(4.5)) + up(crate.half.y + (falls               ? 6
                                                                      : m_chance.oneIn(4) ? m_chance.between(0, 3)
                                                                                          : 0)),
                      rotationAbout(m_chance.bearing(), m_chance.oneIn(3) ? m_chance.between(0, 30) : 0) *
                          rotationAbout(kUp, m_chance.between(0, 360))};
        crate.velocity = falls ? up(-1) : crate.isBody ? m_chance.bearing() * m_chance.between(0, 0.5) : Vec3{};
        crate.axis = m_chance.oneIn(2) ? kUp : m_chance.bearing();
        crate.degreesPerSecond = crate.isBody && m_chance.oneIn(2) ? m_chance.between(-40, 40) : 0;
        crate.object = &addBox(crate.pose.position - crate.half, crate.pose.position + crate.half,
                               crate.isBody ? std::to_string(++m_bodies) : "", crate.pose.rotation);
        crates.push_back(crate);
    }

    void animate(Crate& crate) {
        ++crate.age;
        if (!crate.isBody) return;
        if (crate.velocity.y < 0)
            crate.velocity.y = crate.pose.position.y > crate.half.y ? crate.velocity.y - 9.81 * kFrame : 0;
        if (length(flat(crate.pose.position)) > 6)
            crate.velocity = up(crate.velocity.y) - heading(crate.pose.position) * 0.3;
        crate.pose.position += crate.velocity * kFrame;
        crate.pose.rotation =
            normalised(rotationAbout(crate.axis, crate.degreesPerSecond * kFrame) * crate.pose.rotation);
        move(*crate.object, crate.pose);
    }

    Chance m_chance;
    int m_bodies = 0;
};

/// A point well inside the capsule, where the character really is. What is drawn eases after it.
Vec3 coreOf(const Sandbox& game) {
    const Context context = game.context();
    const Actor actor(context, CharacterAccess::load(game.character));
    if (actor.lost || !actor.state.isOnSurface()) return actor.feet + up(0.6);
    const Transform frame = actor.env.body(actor.state.body).value_or(BodyState{}).pose;
    return frame.toWorld(actor.state.surface.step.at(actor.state.progress).chest);
}

Vec3 gripOf(const Sandbox& game) {
    const Context context = game.context();
    const Actor actor(context, CharacterAccess::load(game.character));
    return hangPoseAt(actor.env, actor.positionOf(actor.state.grip).value()).grip;
}

/// Says which promise a step broke, if any.
class Referee {
public:
    explicit Referee(const RestlessYard& yard) : m_yard(yard) {}

    /// After the world has changed, and before the step.
    void begin() {
        m_core = coreOf(m_yard);
        m_feet = m_yard.feet();
        m_wasFalling = m_yard.status().mode == Mode::Air;
    }

    std::string judge() {
        const bool wasJustCrushed = m_yard.count(EventKind::Crushed) > 0;
        const Vec3 core = coreOf(m_yard);
        const Status status = m_yard.status();
        // One event serves until the character is free again.
        const bool isStuck =
            CharacterAccess::load(m_yard.character).crushed || isInside(m_core, -0.3) || isInside(core, -0.3);
        m_isCrushed = wasJustCrushed || (m_isCrushed && isStuck);
        m_openPhases += int(m_yard.count(EventKind::PhaseBegin)) - int(m_yard.count(EventKind::PhaseEnd));
        if (!isFinite(status.pose.position + status.facing + m_yard.hands())) return "not a number";
        if (m_openPhases != (status.clip ? 1 : 0)) return "a phase that does not end";
        const Vec3 stride = status.pose.position - m_feet;
        if (length(m_wasFalling ? flat(stride) : stride) > kLongestStride) return "a jump in place";
        if (!m_isCrushed && isInside(core, 0)) return "inside a solid";
        if (!m_isCrushed && !isInside(m_core, 0) && crossesSolid(m_core, core)) return "through a solid";
        if (status.mode == Mode::Anchor && !isInside(gripOf(m_yard), -kFurthestGrip)) return "holding nothing";
        if (status.mode == Mode::Surface && !isInside(core, -1)) return "climbing nothing";
        return {};
    }

private:
    static constexpr double kLongestStride = 0.3;
    /// The collision may be 25 cm from each hand, and the grip is between the two.
    static constexpr double kFurthestGrip = 0.33;

    bool isInside(const Vec3& point, double depth) const {
        return point.y < -depth || std::any_of(m_yard.crates.begin(), m_yard.crates.end(),
                                               [&](const Crate& crate) { return crate.distanceTo(point) < -depth; });
    }
    bool crossesSolid(const Vec3& from, const Vec3& to) const {
        // A step is not quite a straight line, so the line may graze a corner. The thinnest box is 8 cm.
        constexpr double kGraze = 0.02;
        const int parts = int(distance(from, to) / 0.03) + 1;
        for (int i = 1; i < parts; ++i)
            if (isInside(mix(from, to, double(i) / parts), kGraze)) return true;
        return false;
    }

    const RestlessYard& m_yard;
    Vec3 m_core, m_feet;
    bool m_wasFalling = false, m_isCrushed = false;
    int m_openPhases = 0;
};

unsigned fromEnvironment(const char* name, unsigned usual) {
    const char* const text = std::getenv(name);
    return text ? unsigned(std::stoul(text)) : usual;
}

} // namespace

// Each seed plays 5,000 steps, so PITON_SEEDS=2000 plays ten million.
TEST_CASE("Random play in a changing world never goes through a solid, holds nothing or jumps", "[changing]") {
    std::map<Mode, long> modes;
    std::map<EventKind, long> kinds;
    const unsigned first = fromEnvironment("PITON_FIRST_SEED", 1);
    for (unsigned seed = first; seed < first + fromEnvironment("PITON_SEEDS", 12); ++seed) {
        RestlessYard yard(seed);
        RandomPlayer player(seed);
        Referee referee(yard);
        yard.spawnAt(up(8));
        for (int i = 0; i < 5000; ++i) {
            yard.change();
            Input input = player.next();
            if (length(flat(yard.feet())) > 6) input.move = -heading(yard.feet());
            const Mode before = yard.status().mode;
            yard.events.clear();
            referee.begin();
            yard.play(input);
            ++modes[yard.status().mode];
            for (const Event& event : yard.events) ++kinds[event.kind];
            const std::string fault = referee.judge();
            if (fault.empty()) continue;
            FAIL_CHECK(fault << ": seed " << seed << ", step " << i << ", " << nameOf(before) << " to "
                             << nameOf(yard.status().mode));
            break;
        }
    }
    CHECK(modes.size() >= 7);
    for (const EventKind kind : {EventKind::AnchorLost, EventKind::Interrupted, EventKind::Crushed})
        CHECK(kinds[kind] > 0);
}

} // namespace piton::test
