// It is modelled in a T-pose, in metres, as tubes through rings. The tables give its right side; the left is mirrored.
#include "authoring/characters/mannequin.hpp"

#include "authoring/bake/geometry.hpp"
#include "runtime/animation/bones.hpp"

namespace piton {
namespace {

enum Cloth : std::uint8_t { kShirt, kBareSkin, kTrousers, kLeather };
constexpr std::array<Float3, 4> kClothColours{
    {{0.95F, 0.24F, 0.04F}, {0.92F, 0.62F, 0.42F}, {0.08F, 0.16F, 0.48F}, {0.045F, 0.04F, 0.045F}}};

/// An ellipse round a tube's axis. It goes with `bone`, and by `share` with that bone's parent.
struct Ring {
    Vec3 centre;
    double width = 0, depth = 0; ///< Its half sizes.
    Bone bone = Bone::Hips;
    float share = 0;
};

constexpr Vec3 kShoulder{0.19, 1.45, 0.01}, kElbow{0.48, 1.45, 0.01}, kWrist{0.74, 1.45, 0.01};
constexpr Vec3 kHip{0.092, 0.93, 0}, kKnee{0.092, 0.505, 0}, kAnkle{0.092, 0.08, 0};

class MannequinMaker {
public:
    Avatar make() {
        addTrunkBones();
        for (m_side = 0; m_side < 2; ++m_side) addLimbBones();
        for (const Float3& colour : kClothColours) m_skin.push_back({.colour = colour});
        m_side = 1;
        addTrunk();
        addHead();
        for (m_side = 0; m_side < 2; ++m_side) {
            addArm();
            addHand();
            addLeg();
        }
        std::string fault;
        const auto skeleton = Skeleton::make(m_joints, m_bones, m_skin, &fault);
        if (!skeleton) throw std::logic_error(fault);
        return {*skeleton, m_skin};
    }

private:
    Vec3 mirrored(const Vec3& v) const { return {v.x * signOf(m_side), v.y, v.z}; }

    void addBone(Bone bone, const Vec3& place) {
        m_places[bone] = mirrored(place);
        const Bone parent = parentBone(bone);
        m_bones[bone] = std::uint16_t(m_joints.size());
        if (bone == Bone::Hips)
            m_joints.push_back({"hips", -1, {place}});
        else
            m_joints.push_back(
                {std::string(nameOf(bone)), m_bones[parent].value_or(0), {m_places[bone] - m_places[parent]}});
    }

    void addTrunkBones() {
        addBone(Bone::Hips, {0, 0.97, 0});
        addBone(Bone::Spine, {0, 1.06, 0.005});
        addBone(Bone::Chest, {0, 1.19, 0.01});
        addBone(Bone::UpperChest, {0, 1.32, 0.015});
        addBone(Bone::Neck, {0, 1.5, 0.02});
        addBone(Bone::Head, {0, 1.6, 0.005});
    }

    static Vec3 knuckleOf(std::size_t finger, std::size_t phalanx) {
        constexpr std::array<double, kFingers> kPhalanxLengths{0.03, 0.03, 0.033, 0.03, 0.024};
        if (finger == 0)
            return kWrist + Vec3{0.02, -0.008, -0.024} +
                   Vec3{0.75, -0.2, -0.63} * (kPhalanxLengths[0] * double(phalanx));
        return kWrist + Vec3{0.092 + kPhalanxLengths[finger] * double(phalanx), 0, 0.021 * (double(finger) - 2.5)};
    }

    void addLimbBones() {
        addBone(shoulderBone(m_side), {0.035, 1.44, 0});
        for (std::size_t i = 0; i < 3; ++i) {
            addBone(armOn(m_side).upper + i, std::array{kShoulder, kElbow, kWrist}[i]);
            addBone(legOn(m_side).upper + i, std::array{kHip, kKnee, kAnkle}[i]);
        }
        addBone(legOn(m_side).end() + 1, {kAnkle.x, 0.02, -0.135});
        for (std::size_t finger = 0; finger < kFingers; ++finger)
            for (std::size_t i = 0; i < kPhalanges; ++i) addBone(fingerBone(m_side, finger, i), knuckleOf(finger, i));
    }

    void addVertex(SkinPart& part, const Ring& ring, const Vec3& offset) const {
        const std::uint16_t parent = ring.share > 0 ? m_bones[parentBone(ring.bone)].value_or(0) : 0;
        part.vertices.push_back({narrowed(mirrored(ring.centre + offset)),
                                 {m_bones[ring.bone].value_or(0), parent},
                                 {1 - ring.share, ring.share}});
    }

    /// `across` is the direction of the rings' width. Both ends are closed.
    void addTube(Cloth cloth, const Vec3& across, std::initializer_list<Ring> list, std::uint32_t sides = 16) {
        SkinPart& part = m_skin[cloth];
        const std::vector<Ring> rings(list);
        const Vec3 third = unit(cross(rings.back().centre - rings.front().centre, across));
        const auto first = std::uint32_t(part.vertices.size());
        for (const Ring& ring : rings)
            for (std::uint32_t i = 0; i < sides; ++i) {
                const double angle = 360.0 * i / sides;
                addVertex(part, ring,
                          across * (ring.width * cosDegrees(angle)) + third * (ring.depth * sinDegrees(angle)));
            }
        const auto cap = std::uint32_t(part.vertices.size());
        addVertex(part, rings.front(), {});
        addVertex(part, rings.back(), {});
        const auto face = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
            part.indices.insert(part.indices.end(), {a, m_side == 0 ? c : b, m_side == 0 ? b : c});
        };
        for (std::uint32_t i = 0; i < sides; ++i) {
            const std::uint32_t next = (i + 1) % sides;
            for (std::uint32_t row = first; row + sides < cap; row += sides) {
                face(row + i, row + next, row + sides + next);
                face(row + i, row + sides + next, row + sides + i);
            }
            face(cap, first + next, first + i);
            face(cap + 1, cap - sides + i, cap - sides + next);
        }
    }

    void addTrunk() {
        addTube(kTrousers, kRight,
                {{{0, 0.85, 0.01}, 0.06, 0.05},
                 {{0, 0.88, 0.01}, 0.14, 0.095},
                 {{0, 0.95, 0.012}, 0.168, 0.115},
                 {{0, 1.03, 0.003}, 0.15, 0.1}});
        addTube(kLeather, kRight, {{{0, 1.0, 0.005}, 0.162, 0.112}, {{0, 1.04, 0.002}, 0.154, 0.106}});
        addTube(kShirt, kRight,
                {{{0, 1.02, 0}, 0.148, 0.1},
                 {{0, 1.08, 0}, 0.142, 0.098, Bone::Spine, 0.35F},
                 {{0, 1.19, 0}, 0.146, 0.104, Bone::Chest, 0.5F},
                 {{0, 1.31, 0}, 0.165, 0.118, Bone::UpperChest, 0.45F},
                 {{0, 1.4, 0.005}, 0.175, 0.11, Bone::UpperChest},
                 {{0, 1.47, 0.012}, 0.15, 0.082, Bone::UpperChest},
                 {{0, 1.51, 0.018}, 0.07, 0.058, Bone::UpperChest}});
    }

    void addHead() {
        const Bone head = Bone::Head;
        addTube(kBareSkin, kRight,
                {{{0, 1.49, 0.018}, 0.052, 0.052, Bone::Neck, 0.6F},
                 {{0, 1.55, 0.012}, 0.046, 0.048, Bone::Neck},
                 {{0, 1.62, 0.008}, 0.048, 0.05, head, 0.3F}});
        addTube(kBareSkin, kRight,
                {{{0, 1.565, -0.045}, 0.025, 0.025, head},
                 {{0, 1.585, -0.026}, 0.055, 0.06, head},
                 {{0, 1.63, -0.01}, 0.072, 0.086, head},
                 {{0, 1.69, -0.005}, 0.079, 0.095, head},
                 {{0, 1.74, -0.003}, 0.074, 0.09, head}});
        addTube(kBareSkin, kRight, {{{0, 1.64, -0.1}, 0.016, 0.018, head}, {{0, 1.69, -0.094}, 0.007, 0.008, head}}, 6);
        // A helmet, whose peak shows where it looks.
        addTube(kShirt, kRight,
                {{{0, 1.712, -0.012}, 0.09, 0.122, head},
                 {{0, 1.73, 0}, 0.088, 0.106, head},
                 {{0, 1.765, 0}, 0.074, 0.09, head},
                 {{0, 1.79, 0}, 0.048, 0.06, head},
                 {{0, 1.8, 0}, 0.018, 0.022, head}});
        for (const double x : {-0.032, 0.032})
            addTube(kLeather, kRight,
                    {{{x, 1.686, -0.08}, 0.011, 0.008, head}, {{x, 1.686, -0.097}, 0.009, 0.007, head}}, 8);
    }

    void addArm() {
        const Limb arm = armOn(m_side);
        addTube(kShirt, kUp,
                {{kShoulder - kRight * 0.1, 0.045, 0.06, shoulderBone(m_side), 0.4F},
                 {kShoulder - kRight * 0.03, 0.058, 0.062, arm.upper, 0.7F},
                 {kShoulder + kRight * 0.03, 0.06, 0.06, arm.upper, 0.2F},
                 {kShoulder + kRight * 0.16, 0.052, 0.052, arm.upper}});
        addTube(kBareSkin, kUp,
                {{kShoulder + kRight * 0.14, 0.046, 0.047, arm.upper},
                 {kElbow - kRight * 0.04, 0.04, 0.041, arm.lower(), 0.9F},
                 {kElbow, 0.039, 0.042, arm.lower(), 0.5F},
                 {kElbow + kRight * 0.05, 0.041, 0.043, arm.lower(), 0.05F},
                 {kWrist - kRight * 0.04, 0.024, 0.03, arm.lower()},
                 {kWrist, 0.02, 0.028, arm.end(), 0.5F},
                 {kWrist + kRight * 0.035, 0.018, 0.042, arm.end()},
                 {kWrist + kRight * 0.097, 0.013, 0.044, arm.end()}});
    }

    void addHand() {
        for (std::size_t finger = 0; finger < kFingers; ++finger) {
            const double size = finger == 0 ? 0.0125 : 0.01;
            const auto ring = [&](std::size_t i) {
                return Ring{knuckleOf(finger, i), size, size, fingerBone(m_side, finger, i), 0.5F};
            };
            const Bone tip = fingerBone(m_side, finger, 2);
            const Vec3 last = knuckleOf(finger, 2);
            const Vec3 beyond = knuckleOf(finger, 3);
            addTube(kBareSkin, kUp,
                    {ring(0),
                     ring(1),
                     ring(2),
                     {mix(last, beyond, 0.6), 0.9 * size, 0.9 * size, tip},
                     {mix(last, beyond, 0.8), size / 2, size / 2, tip}},
                    8);
        }
    }

    void addLeg() {
        const Limb leg = legOn(m_side);
        addTube(kTrousers, kRight,
                {{kAnkle + up(0.06), 0.042, 0.046, leg.lower()},
                 {kKnee - up(0.12), 0.056, 0.062, leg.lower()},
                 {kKnee - up(0.05), 0.054, 0.058, leg.lower(), 0.1F},
                 {kKnee, 0.056, 0.062, leg.lower(), 0.5F},
                 {kKnee + up(0.06), 0.06, 0.064, leg.lower(), 0.92F},
                 {kHip - up(0.14), 0.08, 0.088, leg.upper},
                 {kHip - up(0.03), 0.082, 0.096, leg.upper, 0.25F},
                 {kHip + up(0.05), 0.06, 0.08, leg.upper, 0.7F}});
        addTube(kLeather, kRight,
                {{kAnkle - up(0.02), 0.036, 0.042, leg.end()}, {kAnkle + up(0.07), 0.036, 0.04, leg.end(), 0.9F}});
        const auto shoe = [&](double z, double width, double half, Bone bone, float share) {
            return Ring{{kAnkle.x, half, z}, width, half, bone, share};
        };
        addTube(kLeather, kRight,
                {shoe(0.06, 0.026, 0.032, leg.end(), 0), shoe(0.03, 0.04, 0.046, leg.end(), 0),
                 shoe(-0.05, 0.044, 0.044, leg.end(), 0), shoe(-0.135, 0.049, 0.028, leg.end() + 1, 0.5F),
                 shoe(-0.185, 0.038, 0.021, leg.end() + 1, 0), shoe(-0.205, 0.02, 0.014, leg.end() + 1, 0)});
    }

    std::size_t m_side = 1;
    std::vector<Joint> m_joints;
    BoneMap m_bones;
    PerBone<Vec3> m_places;
    std::vector<SkinPart> m_skin;
};

} // namespace

const Avatar& mannequin() {
    static const Avatar made = MannequinMaker().make();
    return made;
}

} // namespace piton
