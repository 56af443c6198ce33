// A game that animates a cooked character: it runs at a wall, jumps to the lip, hangs, and climbs up. Each frame ends
// with skinned vertices, which a real game would draw. Make the argument with `piton cook hero.glb -o hero.avatar`.
#include <piton/animation.hpp>
#include <piton/bullet.hpp>

#include <btBulletCollisionCommon.h>

#include <cstdio>
#include <fstream>

namespace {

constexpr double kWallHeight = 2.8;

struct Yard {
    btBoxShape floorShape{{30, 1, 30}}, wallShape{{3, kWallHeight / 2, 2}};
    btCollisionObject floor, wall;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};

    Yard() {
        add(floor, floorShape, {0, -1, 0});
        add(wall, wallShape, {0, kWallHeight / 2, -2});
    }
    void add(btCollisionObject& object, btCollisionShape& shape, const btVector3& centre) {
        object.setCollisionShape(&shape);
        object.getWorldTransform().setOrigin(centre);
        world.addCollisionObject(&object);
    }
};

std::optional<piton::Avatar> loadAvatar(const char* path) {
    std::ifstream file(path, std::ios::binary);
    std::vector<std::byte> bytes;
    for (char byte = 0; file.get(byte);) bytes.push_back(std::byte(byte));
    std::string error;
    auto avatar = piton::openAvatar(bytes, &error);
    if (!avatar) std::fprintf(stderr, "%s: %s\n", path, error.c_str());
    return avatar;
}

/// The buffers are sized once, so that a frame allocates nothing.
struct Model {
    explicit Model(const piton::Avatar& source) : avatar(source), joints(source.skeleton.joints().size()) {
        for (const piton::SkinPart& part : avatar.skin) vertices.emplace_back(part.vertices.size());
    }
    void pose(const piton::Animator& animator, const piton::Transform& place) {
        piton::placeJoints(avatar.skeleton, animator.locals(), place, joints);
        for (std::size_t i = 0; i < vertices.size(); ++i)
            piton::skinVertices(avatar.skeleton, avatar.skin[i], joints, vertices[i]);
    }
    piton::Vec3 at(piton::Bone bone) const { return joints[avatar.skeleton.bones()[bone].value_or(0)].position; }

    const piton::Avatar& avatar;
    std::vector<piton::Transform> joints;
    std::vector<std::vector<piton::Vec3>> vertices;
};

} // namespace

int main(int argc, char** argv) {
    const auto loaded = loadAvatar(argc > 1 ? argv[1] : "hero.avatar");
    if (!loaded) return 2;
    piton::Profile profile;
    profile.detect.hang = piton::LiveHang::Everywhere; // This yard has no graph.
    const piton::Avatar avatar = piton::scaledTo(*loaded, profile.body.height);
    piton::Animator animator(avatar.skeleton, avatar.animations, profile);
    Model model(avatar);

    const Yard yard;
    const piton::BulletBodies bodies;
    const piton::BulletCollision collision(yard.world, bodies);
    const piton::Context context{collision, profile};
    piton::Character hero = piton::spawn(context, {0, 0, 4}, {0, 0, -1});

    constexpr double kStep = 1.0 / 60;
    double wristBelowLip = 1;
    for (int frame = 0; frame < 360; ++frame) {
        const piton::Input input{.move = {0, 0, frame < 90 ? -1.0 : 0.0},
                                 .climbUp = frame > 200 ? 1.0 : 0.0,
                                 .jump = frame == 80,
                                 .grab = frame == 100};
        piton::step(context, hero, input, kStep);
        animator.update(context, hero, kStep);
        model.pose(animator, piton::statusOf(context, hero).pose);
        if (frame == 200) wristBelowLip = kWallHeight - model.at(piton::Bone::LeftHand).y;
    }
    const double ankle = model.at(piton::Bone::LeftFoot).y;
    std::printf("hung with the wrist %.2f m below the lip, and stands with the ankle at %.2f m\n", wristBelowLip,
                ankle);
    return std::abs(wristBelowLip) < 0.15 && ankle > kWallHeight ? 0 : 1;
}
