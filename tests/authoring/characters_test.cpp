#include "authoring/characters/clip_row.hpp"
#include "authoring/import/character/read_avatar.hpp"
#include "authoring/render/canvas.hpp"
#include "authoring/render/ghost.hpp"
#include "tests/support/actor.hpp"

namespace piton::test {
namespace {

RigFile mannequinFile() {
    return readGltfRig(Recording(mannequin()).glb(), "hero.glb", {});
}

std::size_t nodeNamed(const RigFile& file, std::string_view name) {
    const auto isIt = [&](const RigNode& node) { return node.name == name; };
    const auto found = std::find_if(file.nodes.begin(), file.nodes.end(), isIt);
    REQUIRE(found != file.nodes.end());
    return std::size_t(found - file.nodes.begin());
}

std::string jointOf(const Avatar& avatar, Bone bone) {
    const auto joint = avatar.skeleton.bones()[bone];
    return joint ? avatar.skeleton.joints()[*joint].name : "none";
}

/// Puts a node half way between another and its parent.
void insertAbove(RigFile& file, std::size_t node, const std::string& name) {
    const Affine half = Affine::from({file.nodes[node].local.point({}) / 2});
    file.nodes[node].local = half.inverted() * file.nodes[node].local;
    const RigNode added{name, file.nodes[node].parent, half};
    for (RigNode& other : file.nodes) other.parent += other.parent >= int(node);
    file.nodes[node].parent = int(node);
    file.nodes.insert(file.nodes.begin() + long(node), added);
    for (RigMesh& mesh : file.meshes) {
        mesh.node += mesh.node >= node;
        for (Bind& bind : mesh.binds) bind.node += bind.node >= node;
    }
}

} // namespace

TEST_CASE("Bones are found by the usual names") {
    const auto [upper, lower, hand] = GENERATE(table<std::string, std::string, std::string>(
        {{"mixamorig:LeftArm", "mixamorig:LeftForeArm", "mixamorig:LeftHand"},
         {"upperarm_l", "lowerarm_l", "hand_l"},
         {"DEF-upper_arm.L", "DEF-forearm.L", "DEF-hand.L"},
         {"Bip01 L UpperArm", "Bip01 L Forearm", "Bip01 L Hand"},
         {"J_Bip_L_UpperArm", "J_Bip_L_LowerArm", "J_Bip_L_Hand"}}));
    RigFile file = mannequinFile();
    file.nodes[nodeNamed(file, "leftUpperArm")].name = upper;
    file.nodes[nodeNamed(file, "leftLowerArm")].name = lower;
    file.nodes[nodeNamed(file, "leftHand")].name = hand;
    insertAbove(file, nodeNamed(file, hand), "lowerarm_twist_01_l");
    const Avatar avatar = avatarOf(file, "hero.glb");
    CHECK(jointOf(avatar, Bone::LeftUpperArm) == upper);
    CHECK(jointOf(avatar, Bone::LeftLowerArm) == lower);
    CHECK(jointOf(avatar, Bone::LeftHand) == hand);
}

TEST_CASE("Bones with no telling names are found by their shape, in any facing, up axis and unit") {
    const Quat turn = GENERATE(Quat{}, rotationAbout(kUp, 130), rotationAbout(kRight, 90));
    RigFile file = mannequinFile();
    const RigFile named = file;
    for (std::size_t i = 0; i < file.nodes.size(); ++i) {
        file.nodes[i].name = "Bone." + std::to_string(i);
        if (file.nodes[i].parent < 0)
            file.nodes[i].local = Affine::from({3, 0, 1}, turn, {100, 100, 100}) * file.nodes[i].local;
    }
    const Avatar avatar = scaledTo(avatarOf(file, "hero.glb"), 1.8);
    for (std::size_t i = 0; i < kBoneCount; ++i)
        if (isRequired(Bone(i))) CHECK(jointOf(avatar, Bone(i)) == file.nodes[nodeNamed(named, nameOf(Bone(i)))].name);
    AnimatedRig rig(TestLevel().withFloor().withWall(4), avatar);
    rig.attachAt({0, 4, 0});
    rig.act({}, 1);
    CHECK_THAT(rig.at(Bone::LeftHand), IsWithin(0.16, {-0.22, 4, 0}));
}

TEST_CASE("A neck that is named as a twist bone is still the neck") {
    RigFile file = mannequinFile();
    file.nodes[nodeNamed(file, "neck")].name = "CC_Base_NeckTwist01";
    CHECK(jointOf(avatarOf(file, "hero.glb"), Bone::Neck) == "CC_Base_NeckTwist01");
}

TEST_CASE("A forearm stays straight at its twist bone") {
    RigFile file = mannequinFile();
    insertAbove(file, nodeNamed(file, "leftHand"), "leftForearmTwist");
    AnimatedRig rig(TestLevel().withFloor().withWall(4), avatarOf(file, "hero.glb"));
    rig.attachAt({0, 4, 0});
    rig.act({}, 1);
    const std::vector<Transform> placed = placedJoints(rig.avatar.skeleton, rig.animator.pose(), rig.status().pose);
    const Joint& hand = rig.avatar.skeleton.joints()[rig.avatar.skeleton.bones()[Bone::LeftHand].value_or(0)];
    CHECK_THAT(placed[std::size_t(hand.parent)].position,
               IsWithin(0.002, mix(rig.at(Bone::LeftLowerArm), rig.at(Bone::LeftHand), 0.5)));
}

TEST_CASE("A rig file overrides the map, and its mistakes are named with their cure") {
    const Scratch folder;
    const Path hero = folder.write("hero.glb", Recording(mannequin()).glb());
    folder.write("hero.rig.json", R"({"bones": {"upperChest": ""}})");
    CHECK(jointOf(readAvatar(hero), Bone::UpperChest) == "none");
    folder.write("hero.rig.json", R"({"bones": {"leftHand": "leftHnd"}})");
    CHECK_THROWS_WITH(readAvatar(hero), Mentions("hero.rig.json") && Mentions("Did you mean 'leftHand'"));
}

TEST_CASE("A broken or boneless file is refused by name") {
    const Scratch folder;
    const std::string whole = Recording(mannequin()).glb();
    const Outcome cut = piton({"rig", folder.write("cut.glb", whole.substr(0, whole.size() / 2))});
    CHECK(cut.status == 2);
    CHECK_THAT(cut.err, Mentions("cut.glb"));
    CHECK_THAT(piton({"rig", sourcePath("samples/courtyard/courtyard.glb")}).err, Mentions("no skeleton"));
}

TEST_CASE("A recorded mantle becomes a row of the profile, which is then played and warped") {
    const Scratch folder;
    AnimatedRig source(TestLevel().withFloor().withWall(1));
    source.spawnAt({0, 0, 0.6});
    source.act({}, 0.2);
    const Path hero = folder.write("hero.glb", recorded(source, {.jump = true}, 0.9, "Hop"));
    const Path profile = folder.write("hero.json", "{\n  // Ours.\n  \"gravity\": 19\n}\n");
    const Outcome taken = piton({"clips", hero, "--clip", "Hop", "--move", "shortMantle", "-o", profile});
    CAPTURE(taken.err);
    CHECK_THAT(taken.out, Mentions("covers heights") && Mentions("is planted"));
    CHECK_THAT(readFile(profile), Mentions("// Ours."));

    AnimatedRig rig(TestLevel().withFloor().withWall(1.15).withProfile(readFile(profile)), readAvatar(hero));
    rig.spawnAt({0, 0, 0.6});
    rig.act({.jump = true}, 0.3);
    REQUIRE(rig.animator.playing());
    CHECK(rig.animator.playing()->name == "Hop");
    rig.act({}, 1.5);
    CHECK(rig.at(Bone::LeftFoot).y == Approx(1.15 + rig.avatar.skeleton.measures().ankle).margin(0.03));

    const Path level = folder.write("level.obj", TestLevel().withFloor().withWall(1.9).obj());
    REQUIRE(piton({"bake", level, "--profile", profile}).status == 0);
    CHECK_THAT(piton({"info", folder / "level.piton.json"}).out, Mentions("mantle, 1.75 to 2 m high"));
}

TEST_CASE("A foot that is planted for one frame of a clip has a contact that lasts for a frame") {
    Animation run{.name = "Run", .duration = 1, .frames = std::vector<Animation::Frame>(11)};
    run.frames[0].contacts[2] = 1;
    run.frames[5].contacts[3] = 1;
    const std::vector<ContactSpan> spans =
        takeClip(mannequin().skeleton, run, {}, {.move = MoveKind::Reach}).row.contacts;
    REQUIRE(spans.size() == 2);
    CHECK(std::pair(spans[0].begin, spans[0].end) == std::pair(0.0, 0.05));
    CHECK(std::pair(spans[1].begin, spans[1].end) == std::pair(0.45, 0.55));
}

TEST_CASE("`piton rig` writes the body's measures, and a cooked character is read like its source") {
    const Scratch folder;
    REQUIRE(piton({"rig", "mannequin", "--height", "1.2", "-o", folder / "child.json"}).status == 0);
    CHECK_THAT(readFile(folder / "child.json"), Mentions("height\": 1.2"));
    REQUIRE(piton({"cook", "mannequin", "-o", folder / "hero.avatar"}).status == 0);
    CHECK(piton({"rig", folder / "hero.avatar"}).out == piton({"rig", "mannequin"}).out);
}

TEST_CASE("A ghost hangs with its fingers on the lip") {
    const Rig rig(TestLevel().withFloor().withWall(4));
    Box box;
    for (const auto& [triangle, colour, finish] :
         hangingFigure(mannequin(), rig.context(), rig.profile.types[0], {{1, 4, 0}, kBack, kRight}))
        box.add(triangle.a);
    CHECK(box.high.y == Approx(4).margin(0.06));
    CHECK(box.centre().x == Approx(1).margin(0.05));
    CHECK(box.size().y > 1.4);
}

TEST_CASE("A character under a node that is moved, turned or mirrored stands and faces as without it") {
    const Affine above = GENERATE(Affine::from(Transform{{2, -0.9, 0}}), Affine::from({{}, rotationAbout(kUp, 30)}),
                                  Affine::from({}, {}, {-1, 1, 1}));
    AnimatedRig source(TestLevel().withFloor());
    source.spawnAt({});
    RigFile file = readGltfRig(recorded(source, {}, 1, "Idle"), "hero.glb", {});
    for (RigNode& node : file.nodes)
        if (node.parent < 0) node.local = above * node.local;

    std::erase_if(file.takes[0].motions, [&](const auto& entry) { return file.nodes[entry.first].parent < 0; });
    AnimatedRig rig(TestLevel().withFloor(), avatarOf(file, "hero.glb"));
    rig.spawnAt({});
    rig.act({}, 0.5);
    REQUIRE(rig.animator.playing());
    for (const Bone bone : {Bone::Hips, Bone::LeftHand, Bone::RightToes})
        CHECK_THAT(rig.at(bone), IsWithin(0.06, source.at(bone)));
}

TEST_CASE("A hand with no telling name is where the fingers fan out, even on a short forearm") {
    RigFile file = mannequinFile();
    for (const char* name : {"leftHand", "rightHand"}) {
        Vec3& offset = file.nodes[nodeNamed(file, name)].local.origin;
        offset = offset * 0.6;
    }
    const std::vector<Affine> worlds = file.worlds();
    for (RigMesh& mesh : file.meshes)
        for (Bind& bind : mesh.binds) bind.unbind = worlds[bind.node].inverted();
    const std::size_t hand = nodeNamed(file, "leftHand");
    for (std::size_t i = 0; i < file.nodes.size(); ++i) file.nodes[i].name = "Bone." + std::to_string(i);
    CHECK(jointOf(avatarOf(file, "hero.glb"), Bone::LeftHand) == file.nodes[hand].name);
}

TEST_CASE("A hat makes nobody taller") {
    RigFile file = mannequinFile();
    const double height = avatarOf(file, "hero.glb").skeleton.measures().height;
    file.nodes.push_back({"Hat", int(nodeNamed(file, "head"))});
    file.meshes.push_back({{},
                           {.vertices = {{-0.2F, 0.2F, 0}, {0.2F, 0.2F, 0}, {0, 0.7F, 0}}, .triangles = {0, 1, 2}},
                           file.nodes.size() - 1});
    CHECK(avatarOf(file, "hero.glb").skeleton.measures().height == Approx(height));
}

TEST_CASE("A motion capture is read, and a range of it is cut out and turned to face the wall") {
    const YardFolder folder;
    // It stands for a second, turned to one side, and then goes a metre forwards and half a metre up.
    std::string bvh =
        "HIERARCHY\nROOT Hips { OFFSET 0 0 0 CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n";
    std::string still;
    const auto chain = [&](std::initializer_list<std::pair<std::string, std::string>> joints, const std::string& end) {
        for (const auto& [name, offset] : joints) {
            bvh += "JOINT " + name + " { OFFSET " + offset + " CHANNELS 3 Zrotation Xrotation Yrotation\n";
            still += " 0 0 0";
        }
        if (end.empty()) return;
        bvh += "End Site { OFFSET " + end + " }\n";
        for (std::size_t i = 0; i < joints.size(); ++i) bvh += "}\n";
    };
    const std::pair<std::string, std::string> sides[] = {{"Left", ""}, {"Right", "-"}};
    for (const auto& [side, x] : sides)
        chain({{side + "UpLeg", x + "10 0 0"}, {side + "Leg", "0 -43 0"}, {side + "Foot", "0 -43 0"}}, "0 -8 14");
    chain({{"Spine", "0 10 0"}, {"Chest", "0 25 0"}}, "");
    for (const auto& [side, x] : sides)
        chain({{side + "Arm", x + "18 15 0"}, {side + "ForeArm", x + "28 0 0"}, {side + "Hand", x + "26 0 0"}},
              x + "9 0 0");
    chain({{"Neck", "0 20 0"}, {"Head", "0 10 0"}}, "0 18 0");
    bvh += "}\n}\n}\nMOTION\nFrames: 21\nFrame Time: 0.1\n";
    for (int frame = 0; frame <= 20; ++frame) {
        const int gone = std::max(0, frame - 10);
        bvh += std::to_string(300 + 10 * gone) + " " + std::to_string(94 + 5 * gone) + " 70 0 0 90" + still + "\n";
    }
    const Path take = folder.write("take.bvh", bvh);
    CHECK_THAT(piton({"rig", take}).out, Mentions("LeftForeArm") && Mentions("1.8 m"));

    const auto cut = [&](const std::string& range) {
        return piton({"clips", take, "--clip", "take", "--range", range, "--name", "Hop", "--move", "reach", "-o",
                      folder / "hero.json"});
    };
    CHECK_THAT(cut("1,9").err, Mentions("lasts only 2 s"));
    CHECK_THAT(cut("1,1.01").err, Mentions("from 0.05 to 15"));
    CHECK_FALSE(std::filesystem::exists(folder / "take.rig.json"));
    REQUIRE(cut("1,2").status == 0);
    const Avatar avatar = loadCharacter(take, {}, {});
    const Animation* hop = findAnimation(avatar.animations, "Hop");
    REQUIRE(hop);
    CHECK(hop->duration == Approx(1));
    CHECK_THAT(widened(hop->frames.back().root), IsWithin(0.02, Vec3{0, 50, -100} / 86));
}

TEST_CASE("A character keeps its texture, normals and UVs through a recording, a cooked file and a picture") {
    const YardFolder folder;
    Avatar source = mannequin();
    const auto image = std::make_shared<const SkinImage>(SkinImage{2, 1, {255, 0, 0, 255, 0, 0, 255, 255}});
    for (SkinPart& part : source.skin) {
        part.colour = {1, 1, 1};
        part.normals.assign(part.vertices.size(), {0, 1, 0});
        part.uvs.assign(part.vertices.size(), {0.75F, 0.5F});
        part.image = image;
    }
    const Avatar read = loadCharacter(folder.write("hero.glb", Recording(source).glb()), {}, {});
    const Avatar avatar = openAvatar(cookAvatar(scaledTo(read, 1.8))).value_or(mannequin());
    const SkinPart& part = avatar.skin.front();
    REQUIRE(part.image);
    CHECK(part.image->pixels == image->pixels);
    CHECK(part.image == avatar.skin.back().image);
    CHECK(part.uvs.at(0)[0] == 0.75F);
    CHECK_THAT(widened(part.normals.at(0)), IsWithin(0.001, kUp));

    Camera camera;
    camera.width = camera.height = 64;
    camera.lookFrom({0, 1.2, -1}, {0, 1.2, 0});
    Canvas canvas(camera);
    for (const FigureFace& face : standingFigure(avatar, {}, {}, kForward)) canvas.drawFace(face);
    const std::vector<std::uint8_t> rgb = canvas.image().rgb;
    constexpr std::size_t kMiddle = std::size_t(3) * (32 * 64 + 32);
    CHECK(rgb[kMiddle] == 0);
    CHECK(rgb[kMiddle + 2] > 150);
}

} // namespace piton::test
