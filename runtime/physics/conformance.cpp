// Each assumption is a few queries, whose answers are compared with those of Piton's own code on the same triangles.
#include "piton/conformance.hpp"

#include "piton/character.hpp"
#include "piton/triangles.hpp"
#include "runtime/geometry/triangle.hpp"
#include "runtime/profile/keys.hpp"

namespace piton {
namespace {

/// How far an answer may be off, in metres and in degrees. An engine's floats and iterations stay well within them.
constexpr double kMostMetresOff = 0.005;
constexpr double kMostDegreesOff = 3;
constexpr Vec3 kCrateAt{-8, 0.5, 4};

void addConformanceBox(ConformanceMesh& mesh, const Box& box) {
    constexpr std::uint32_t kFaces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                            {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const auto first = std::uint32_t(mesh.positions.size() / 3);
    for (int i = 0; i < 8; ++i)
        mesh.positions.insert(mesh.positions.end(),
                              {float(box.corner(i).x), float(box.corner(i).y), float(box.corner(i).z)});
    for (const auto& face : kFaces)
        for (const int corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + face[corner]);
}

void addConformanceQuad(ConformanceMesh& mesh, std::initializer_list<Vec3> corners) {
    const auto first = std::uint32_t(mesh.positions.size() / 3);
    for (const Vec3& p : corners) mesh.positions.insert(mesh.positions.end(), {float(p.x), float(p.y), float(p.z)});
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
}

class ReferenceWorld final : public TriangleWorld {
public:
    void findTriangles(const Vec3& /*low*/, const Vec3& /*high*/, Probe /*probe*/, TriangleSink& sink) const override {
        for (const ConformanceMesh& mesh : meshes) {
            const auto corner = [&](std::size_t i) {
                const float* p = &mesh.positions[3 * std::size_t(mesh.indices[i])];
                return mesh.state.pose.toWorld({p[0], p[1], p[2]});
            };
            for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
                sink.add(corner(i), corner(i + 1), corner(i + 2), mesh.body);
        }
    }

    std::vector<ConformanceMesh> meshes = conformanceScene();
};

std::string inBrackets(const Vec3& v) {
    return std::string("(") + formatNumber(v.x) + ", " + formatNumber(v.y) + ", " + formatNumber(v.z) + ")";
}

Capsule personAt(const Vec3& feet) {
    constexpr double kRadius = 0.3;
    return {feet + up(kRadius), feet + up(1.5), kRadius};
}

/// The parts of an answer that an assumption is about.
enum AnswerPart : std::uint8_t { kDistance = 1, kPoint = 2, kNormal = 4, kBody = 8, kBackFace = 16 };

struct ConformanceAnswer {
    double metres = 0;
    Vec3 point, normal;
    BodyId body = kStillBody;
    bool backFace = false;
};

class ConformanceTest {
public:
    explicit ConformanceTest(const CollisionWorld& world) : m_world(world) {}

    std::vector<BrokenAssumption> run(bool hasBody) {
        checkRays();
        checkSweeps();
        checkOverlaps();
        if (hasBody) checkBody();
        checkPlay();
        return std::move(m_broken);
    }

private:
    using Answer = std::optional<ConformanceAnswer>;

    void assume(std::string_view name, std::string_view what) {
        m_name = name;
        m_what = what;
    }

    void fail(const std::string& detail) {
        if (m_broken.empty() || m_broken.back().name != m_name)
            m_broken.push_back({m_name, std::string(m_what) + " But " + detail + "."});
    }

    void compare(const std::string& query, const Answer& got, const Answer& due, unsigned parts) {
        if (got.has_value() != due.has_value())
            fail(query + (got ? " found something at " + inBrackets(got->point) : " found nothing"));
        if (!got || !due) return;
        if ((parts & kDistance) && !(std::abs(got->metres - due->metres) <= kMostMetresOff))
            fail(query + " gave " + formatNumber(got->metres) + " m, not " + formatNumber(due->metres));
        if ((parts & kPoint) && !(distance(got->point, due->point) <= 2 * kMostMetresOff))
            fail(query + " gave the point " + inBrackets(got->point) + ", not " + inBrackets(due->point));
        if ((parts & kNormal) && !(distance(got->normal, due->normal) <= sinDegrees(kMostDegreesOff)))
            fail(query + " gave the normal " + inBrackets(got->normal) + ", not " + inBrackets(due->normal));
        if ((parts & kBody) && got->body != due->body)
            fail(query + " gave the body " + std::to_string(got->body) + ", not " + std::to_string(due->body));
        if ((parts & kBackFace) && got->backFace && !due->backFace) fail(query + " says that it hit a back face");
    }

    static Answer answerOf(const std::optional<Hit>& hit, double metres) {
        return hit ? Answer({hit->fraction * metres, hit->point, hit->normal, hit->body, hit->backFace}) : std::nullopt;
    }

    void ray(const Vec3& from, const Vec3& to, unsigned parts, Probe probe = Probe::Body) {
        compare("the ray from " + inBrackets(from) + " to " + inBrackets(to),
                answerOf(m_world.raycast(from, to, probe), distance(from, to)),
                answerOf(m_reference.raycast(from, to, probe), distance(from, to)), parts);
    }

    void sweep(const Capsule& capsule, const Vec3& motion, unsigned parts) {
        compare("the capsule from " + inBrackets(capsule.a) + " to " + inBrackets(capsule.b) + ", moved by " +
                    inBrackets(motion) + ",",
                answerOf(m_world.sweep(capsule, motion), length(motion)),
                answerOf(m_reference.sweep(capsule, motion), length(motion)), parts);
    }

    void overlap(const Capsule& capsule, unsigned parts) {
        const auto answer = [](const std::optional<Contact>& c) {
            return c ? Answer({c->depth, c->point, c->normal, c->body}) : std::nullopt;
        };
        compare("the overlap of the capsule from " + inBrackets(capsule.a) + " to " + inBrackets(capsule.b),
                answer(m_world.overlap(capsule)), answer(m_reference.overlap(capsule)), parts);
    }

    void checkRays() {
        assume("ray-distance",
               "A ray gives its first hit, as a fraction of its length and as a point, in metres with Y up.");
        ray({1, 5, -1}, {1, -3, -1}, kDistance | kPoint);
        ray({8, 0.5, 5}, {8, 0.5, -5}, kDistance | kPoint, Probe::Limb);
        ray({1, 1, 3}, {1, 1, 0.05}, kDistance);
        assume("ray-normal", "A ray's normal is of unit length, and points back at the ray.");
        ray({1, 5, -1}, {1, -3, -1}, kNormal);
        ray({0, 1, 2}, {1, 1.5, -1}, kNormal);
        ray({-8, 4, -3}, {-8, -1, -3}, kNormal);
        assume("ray-two-sided", "A ray is stopped by the back of a face too, with a normal that points back at it.");
        ray({8, 1, -8}, {8, 1, -4}, kDistance | kNormal);
        assume("ray-back-face", "`backFace` is set only where the ray hit the back of a face.");
        ray({1, 5, -1}, {1, -3, -1}, kBackFace);
        ray({8, 1, -4}, {8, 1, -8}, kBackFace);
        assume("sharp-edges", "Edges are sharp: no margin rounds or swells them.");
        ray({1, 3, -0.004}, {1, 1, -0.004}, kDistance | kNormal);
        ray({1, 3, 0.004}, {1, 1, 0.004}, kDistance);
    }

    void checkSweeps() {
        assume("sweep-distance", "A sweep gives the first touch of a capsule whose ends are the centres of its caps.");
        sweep(personAt({0, 0.1, 2}), {0, 0, -3}, kDistance);
        sweep(personAt({0, 1, 3}), {0, -2, 0}, kDistance | kPoint);
        sweep(personAt({0, 0.1, 2}), {0, 0, -1.68}, kDistance);
        assume("sweep-normal", "A sweep's normal is of unit length, and points from the surface to the capsule.");
        sweep(personAt({0, 0.1, 2}), {0.5, 0, -3}, kNormal);
        sweep(personAt({-8, 3, -3}), {0, -3, 0}, kNormal);
        assume("sweep-edge",
               "On an edge, a sweep's point is on that edge, and its normal leads to the capsule's axis.");
        sweep(personAt({0, 3, 0.15}), {0, -2, 0}, kDistance | kPoint | kNormal);
        assume("sweep-any-capsule", "A capsule may lie any way, or have both ends at one point.");
        sweep({{0, 1, 2}, {0.5, 1.2, 1}, 0.1}, {0, 0, -2}, kDistance);
        sweep({{0, 1, 2}, {0, 1, 2}, 0.05}, {0, 0, -3}, kDistance);
        assume("sweep-two-sided", "A sweep is stopped by the back of a face too.");
        sweep(personAt({8, 0.1, -8}), {0, 0, 4}, kDistance | kNormal);
        assume("sweep-from-touch",
               "A surface that the capsule touches at the start counts only if the motion goes deeper.");
        sweep(personAt({0, 0.1, 0.299}), {0, 0, 1}, kDistance);
        sweep(personAt({0, 0.1, 0.299}), {0, 0, -1}, kDistance);
        sweep(personAt({0, 0.002, 3}), {2, 0, 0.5}, kDistance);
    }

    void checkOverlaps() {
        assume("overlap-free", "A capsule that is 2 mm clear of everything overlaps nothing.");
        overlap(personAt({0, 0.002, 0.302}), kDistance);
        assume("overlap-depth", "An overlap gives how far, and which way, the capsule must move to be free.");
        overlap(personAt({0, 0.1, 0.2}), kDistance | kNormal);
        overlap(personAt({8, 0.1, -6.2}), kDistance | kNormal);
        assume("overlap-deepest", "Of several overlaps, the deepest is given.");
        overlap(personAt({0, -0.05, 0.15}), kDistance | kNormal);
        overlap(personAt({0, -0.15, 0.25}), kDistance | kNormal);
    }

    void checkBody() {
        const ConformanceMesh& crate = m_reference.meshes.back();
        assume("body-id", "A hit names its body: its id, or 0 for the still level.");
        ray(kCrateAt + up(3), kCrateAt, kDistance | kBody);
        ray({1, 5, -1}, {1, -3, -1}, kBody);
        sweep(personAt(kCrateAt + Vec3{0, 0, 3}), {0, 0, -3}, kDistance | kNormal | kBody);
        overlap(personAt(kCrateAt + up(0.4)), kDistance | kBody);
        assume("body-pose",
               "`body` gives the pose that the body's triangles are placed by, and nothing for an unknown id.");
        if (m_world.body(crate.body + 1)) fail("it knows a body that is not there");
        const auto state = m_world.body(crate.body);
        if (!state) {
            fail("it does not know the scene's body");
            return;
        }
        const auto compareVector = [&](const std::string& what, const Vec3& got, const Vec3& due) {
            if (!(distance(got, due) <= kMostMetresOff))
                fail(what + " is " + inBrackets(got) + ", not " + inBrackets(due));
        };
        compareVector("the place of its point (1, 0, 1)", state->pose.toWorld({1, 0, 1}),
                      crate.state.pose.toWorld({1, 0, 1}));
        assume("body-velocity",
               "Velocity is that of the pose's origin, in m/s; spin is about the world's axes, in radians a second.");
        compareVector("the velocity", state->velocity, crate.state.velocity);
        compareVector("the spin", state->spin, crate.state.spin);
    }

    /// Where a character that runs ahead, and jumps once, has got to after three seconds.
    static Vec3 playOn(const CollisionWorld& world, const Vec3& start) {
        constexpr int kSteps = 180;
        constexpr int kStepsOfRunning = 20;
        const Profile profile;
        const Context context{world, profile};
        Character character = spawn(context, start, kForward);
        for (int i = 0; i < kSteps; ++i)
            step(context, character, {.move = i < kStepsOfRunning ? kForward : Vec3{}, .jump = i == 1}, 1.0 / 60);
        return statusOf(context, character).pose.position;
    }

    void checkPlay() {
        constexpr double kMostMetresOffInPlay = 0.05;
        assume(
            "play",
            "A character mantles the wall, vaults the fence and runs up the ramp as it does on Piton's own queries.");
        for (const Vec3& start : {Vec3{0, 0, 0.7}, Vec3{8, 0, 0.7}, Vec3{-8, 0, -0.5}}) {
            const Vec3 got = playOn(m_world, start);
            const Vec3 due = playOn(m_reference, start);
            if (!(distance(got, due) <= kMostMetresOffInPlay))
                fail("from " + inBrackets(start) + " it got to " + inBrackets(got) + ", not " + inBrackets(due));
        }
    }

    const CollisionWorld& m_world;
    ReferenceWorld m_reference;
    std::string_view m_name, m_what;
    std::vector<BrokenAssumption> m_broken;
};

} // namespace

std::vector<ConformanceMesh> conformanceScene() {
    ConformanceMesh still;
    addConformanceBox(still, {{-12, -1, -12}, {12, 0, 12}});
    addConformanceBox(still, {{-3, 0, -3}, {3, 2, 0}});                                // A wall.
    addConformanceBox(still, {{6, 0, -0.2}, {10, 1, 0}});                              // A fence.
    addConformanceQuad(still, {{6, 0, -6}, {10, 0, -6}, {10, 2, -6}, {6, 2, -6}});     // A sheet, which faces +Z.
    addConformanceQuad(still, {{-10, 0, -1}, {-6, 0, -1}, {-6, 2, -5}, {-10, 2, -5}}); // A ramp.
    ConformanceMesh crate{.body = bodyId("Conformance"),
                          .state = {{kCrateAt, rotationAbout(kUp, 30)}, {1, 0, -0.5}, {0, 0.5, 0}}};
    addConformanceBox(crate, {{-1, -0.5, -0.5}, {1, 0.5, 1}});
    return {still, crate};
}

std::vector<BrokenAssumption> checkConformance(const CollisionWorld& world, bool hasBody) {
    return ConformanceTest(world).run(hasBody);
}

} // namespace piton
