// Prints a hash of every bit of a long run: random input in a yard with a turning tower, on a graph that it is given.
// Scripts build it with each compiler and for each platform, and hold the hashes equal.
#include "piton/animation.hpp"
#include "piton/avatar.hpp"
#include "piton/pose.hpp"
#include "runtime/geometry/bits.hpp"
#include "runtime/geometry/queries.hpp"

#include <bit>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <random>
#include <sstream>

namespace {

using namespace piton;

/// The faces of an OBJ that has only triangles. Its last object is a body that turns.
class Yard final : public CollisionWorld {
public:
    explicit Yard(const char* path) {
        std::ifstream file(path);
        std::vector<Vec3> corners;
        for (std::string line, word; std::getline(file, line);) {
            std::istringstream words(line);
            words >> word;
            if (Vec3 p; word == "v" && words >> p.x >> p.y >> p.z) corners.push_back(p);
            if (std::size_t a = 0, b = 0, c = 0; word == "f" && words >> a >> b >> c)
                m_faces.push_back({corners.at(a - 1), corners.at(b - 1), corners.at(c - 1)});
            if (word == "o") m_firstMoving = m_faces.size();
        }
    }
    double seconds = 0;

    std::optional<Hit> raycast(const Vec3& from, const Vec3& to, Probe /*probe*/) const override {
        return answer(RayQuery(from, to - from)).result;
    }
    std::optional<Hit> sweep(const Capsule& capsule, const Vec3& motion) const override {
        return answer(SweepQuery(capsule, motion)).result;
    }
    std::optional<Contact> overlap(const Capsule& capsule) const override {
        return answer(OverlapQuery(capsule)).result;
    }
    std::optional<BodyState> body(BodyId /*id*/) const override { return BodyState{pose(), {}, up(20 * kPi / 180)}; }

private:
    Transform pose() const { return {{}, rotationAbout(kUp, 20 * seconds)}; }

    template <class Query>
    Query answer(Query query) const {
        const Transform turn = pose();
        for (std::size_t i = 0; i < m_faces.size(); ++i) {
            const Triangle& t = m_faces[i];
            if (i >= m_firstMoving)
                query.test({turn.toWorld(t.a), turn.toWorld(t.b), turn.toWorld(t.c)}, bodyId("Turning"));
            else if (query.region.meets(t.bounds()))
                query.test(t, kStillBody);
        }
        return query;
    }

    std::vector<Triangle> m_faces;
    std::size_t m_firstMoving = 0;
};

std::vector<char> bytesOf(const char* path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 4) {
        std::fputs("usage: trace-hash LEVEL.obj GRAPH.piton CHARACTER.avatar\n", stderr);
        return 2;
    }
    Yard yard(argv[1]);
    const std::vector<char> bytes = bytesOf(argv[2]);
    Scene scene;
    scene.add(Graph::open(std::as_bytes(std::span(bytes))).value());
    const Context context{yard, scene.entries()[0].graph.profile(), &scene};
    const std::vector<char> cooked = bytesOf(argv[3]);
    const Avatar avatar = openAvatar(std::as_bytes(std::span(cooked))).value();
    Animator animator(avatar.skeleton, avatar.animations, context.profile);

    std::mt19937 random(7); // Its output is fixed by the standard, unlike that of the distributions.
    const auto draw = [&](unsigned count) { return double(random() % count); };
    std::uint64_t hash = 0;
    const auto add = [&](std::array<double, 3> parts) {
        for (const double part : parts) hash = std::rotl((hash ^ patternOf(part)) * 0x9e3779b97f4a7c15, 31);
    };
    unsigned modes = 0;
    Character character;
    Input input;
    for (int frame = 0; frame < 24000; ++frame) {
        // Braces, since the order in which arguments are worked out differs between compilers.
        if (frame % 400 == 0) character = spawn(context, Vec3{draw(12) - 6, 0, draw(5) + 2}, kForward);
        if (frame % 25 == 0)
            input = {yawed(kForward, draw(160) - 80),
                     draw(3) - 1,
                     draw(3) - 0.8,
                     {},
                     false,
                     draw(3) == 0,
                     draw(12) == 0,
                     draw(4) == 0,
                     draw(6) == 0};
        yard.seconds += 1.0 / 60;
        step(context, character, input, 1.0 / 60);
        input.jump = input.drop = input.grab = input.dash = false;
        const Status status = statusOf(context, character);
        const Pose pose = poseOf(context, character);
        modes |= 1U << unsigned(status.mode);
        for (const Vec3 v : {status.pose.position, status.facing, pose.hands[0].position, pose.feet[1].position})
            add({v.x, v.y, v.z});
        animator.update(context, character, 1.0 / 60);
        for (const auto& joint : animator.locals()) add({joint.rotation.x, joint.rotation.y, joint.rotation.z});
    }
    std::printf("%016llx over %d modes\n", static_cast<unsigned long long>(hash), std::popcount(modes));
    return std::popcount(modes) == 8 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
