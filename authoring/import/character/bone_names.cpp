// Bones by their names: those of Mixamo, Unreal, Unity, Rigify, VRoid, Biped, Character Creator, Daz and SMPL.
#include "authoring/import/character/bone_map.hpp"
#include "runtime/animation/bones.hpp"
#include "runtime/animation/words.hpp"
#include "runtime/profile/names.hpp"

namespace piton {
namespace {

constexpr auto kHelperWords =
    wordList("twist", "roll", "ik", "fk", "pole", "target", "ctrl", "control", "mch", "org", "vis", "tweak", "end",
             "nub", "tip", "helper", "share", "socket", "attach", "dummy", "palm", "carpal");
constexpr auto kSchemeWords =
    wordList("def", "bip", "biped", "valve", "mixamorig", "cc", "base", "j", "c", "m", "b", "f", "bn", "jnt", "joint",
             "bone", "bind", "rig", "sk", "character", "armature", "skeleton");

template <class Words>
bool isIn(const Words& words, std::string_view word) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

struct BoneName {
    std::optional<std::size_t> side;
    std::string stem; ///< Without the side, numbers and a scheme's prefixes: "lowerarm".
};

BoneName takeApart(std::string_view name) {
    BoneName parts;
    for (std::string word : wordsOf(name.substr(name.find_last_of(":|") + 1))) {
        for (const std::size_t side : kSides) {
            const std::string_view whole = side == 0 ? "left" : "right";
            if (word != whole.substr(0, 1) && !word.starts_with(whole)) continue;
            parts.side = side;
            word.erase(0, whole.size());
        }
        if (!isNumber(word) && !isIn(kSchemeWords, word)) parts.stem += word;
    }
    return parts;
}

class NameMapper {
public:
    NameMapper(const Armature& armature, BoneMap& map) : m_armature(armature), m_map(map) {
        for (const Joint& joint : armature.joints)
            m_names.push_back(isHelperJoint(joint) ? BoneName{} : takeApart(joint.name));
    }

    void run() {
        take(Bone::Head, {}, {"head"});
        take(Bone::Jaw, {}, {"jaw", "jawroot", "lowerjaw"});
        for (const std::size_t side : kSides) {
            takeArm(side);
            takeLeg(side);
            take(Bone::LeftEye + side, side, {"eye", "faceeye", "adjfaceeye"});
            takeFingers(side);
        }
        // Of a hip and a pelvis below it, the upper carries the spine too.
        for (std::size_t i = 0; i < m_names.size(); ++i)
            if (!m_names[i].side && isIn(wordList("hips", "hip", "pelvis"), m_names[i].stem))
                offer(m_map, Bone::Hips, i);
    }

private:
    /// The stems are in order of preference. Of joints with one stem, the first that has skin is taken.
    void take(Bone bone, std::optional<std::size_t> side, std::initializer_list<std::string_view> stems) {
        for (const std::string_view stem : stems)
            for (const bool needsFlesh : {true, false})
                for (std::size_t i = 0; i < m_names.size(); ++i)
                    if (m_names[i].stem == stem && m_names[i].side == side && (!needsFlesh || m_armature.flesh[i] > 0))
                        offer(m_map, bone, i);
    }

    void takeArm(std::size_t side) {
        const Limb arm = armOn(side);
        take(arm.end(), side, {"hand", "wrist"});
        take(arm.lower(), side, {"forearm", "lowerarm", "armlower", "loarm", "lowarm", "forearmbend", "elbow"});
        take(arm.upper, side, {"upperarm", "armupper", "uparm", "arm", "shldrbend", "shldr", "bicep", "shoulder"});
        take(shoulderBone(side), side, {"clavicle", "collar", "collarbone", "shoulder"});
    }

    void takeLeg(std::size_t side) {
        const Limb leg = legOn(side);
        take(leg.lower(), side, {"shin", "calf", "lowerleg", "leglower", "loleg", "lowleg", "knee", "leg"});
        take(leg.upper, side, {"thigh", "upperleg", "legupper", "upleg", "thighbend", "leg", "hip"});
        take(leg.end(), side, {"ankle", "foot"});
        take(leg.end() + 1, side, {"toebase", "toes", "toe", "ball", "foot"});
    }

    void takeFingers(std::size_t side) {
        const std::array<std::vector<std::string_view>, kFingers> words{
            {{"thumb"}, {"index"}, {"middle", "mid"}, {"ring"}, {"little", "pinky", "pinkie"}}};
        for (std::size_t finger = 0; finger < kFingers; ++finger) {
            std::size_t phalanx = 0;
            for (std::size_t i = 0; i < m_names.size() && phalanx < kPhalanges; ++i) {
                const std::string& stem = m_names[i].stem;
                const auto isInStem = [&](std::string_view word) { return stem.find(word) != std::string::npos; };
                if (m_names[i].side != side || std::none_of(words[finger].begin(), words[finger].end(), isInStem))
                    continue;
                if (isInStem("toe") || isInStem("spring") || (finger > 0 && isInStem("metacarpal")) ||
                    !isOnHand(i, side))
                    continue;
                offer(m_map, fingerBone(side, finger, phalanx++), i);
            }
        }
    }

    /// Not an earring, or the middle of a skirt.
    bool isOnHand(std::size_t joint, std::size_t side) const {
        const auto hand = m_map[armOn(side).end()];
        const auto elbow = m_map[armOn(side).lower()];
        const std::vector<Vec3>& at = m_armature.places;
        return hand && elbow &&
               (m_armature.isBelow(joint, *hand) || distance(at[joint], at[*hand]) < distance(at[*hand], at[*elbow]));
    }

    const Armature& m_armature;
    BoneMap& m_map;
    std::vector<BoneName> m_names;
};

} // namespace

bool isHelperJoint(const Joint& joint) {
    const std::vector<std::string> words = wordsOf(joint.name);
    return std::any_of(words.begin(), words.end(), [](const std::string& word) { return isIn(kHelperWords, word); });
}

void mapByNames(const Armature& armature, BoneMap& map) {
    NameMapper(armature, map).run();
}

} // namespace piton
