// What the view draws, and its cameras.
#include "authoring/characters/mannequin.hpp"
#include "authoring/editor/views/theme.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/runtime/play.hpp"

namespace piton::test {
namespace {

QColor colourAt(Desk& desk, Vec3 point) {
    desk.view().allowsDrafts = false;
    return desk.view().grabFramebuffer().pixelColor(desk.view().mapFrom(&desk.window, desk.pixelOf(point)));
}

/// A wall whose material has the picture "brick.png".
Path writeTexturedWall(const Scratch& folder) {
    folder.write("wall.mtl", "newmtl Brick\nKd 0.5 0.5 0.5\nmap_Kd C:\\art\\brick.png\n");
    return folder.write("wall.obj", "mtllib wall.mtl\nusemtl Brick\nv -3 0 0\nv 3 0 0\nv 3 4 0\nv -3 4 0\n"
                                    "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
}

} // namespace

TEST_CASE("A texture is drawn the right way up, but not in clay; a missing or damaged one is no error", "[window]") {
    Desk desk;
    const auto open = [&] {
        desk.document().open(writeTexturedWall(desk.folder));
        settle(desk.document());
        desk.window.bench().view.mannequin = false;
        desk.view().camera.lookFrom({0, 2, 9}, {0, 2, 0});
    };
    const Vec3 high{0.5, 3.4, 0};
    open();
    CHECK(colourAt(desk, high).hsvSaturation() < 40);
    desk.folder.write("brick.png", "\x89PNG but no picture");
    open();
    QImage picture(16, 16, QImage::Format_RGB32);
    picture.fill(Qt::green);
    QPainter(&picture).fillRect(0, 0, 16, 8, Qt::red);
    REQUIRE(picture.save(qt((desk.folder / "brick.png").string())));
    open();
    CHECK(colourAt(desk, high).red() > 3 * colourAt(desk, high).green() + 100);
    CHECK(colourAt(desk, {0.5, 0.6, 0}).green() > 150);
    desk.key(Qt::Key_6, Qt::AltModifier);
    CHECK(colourAt(desk, high).hsvSaturation() < 40);
    CHECK(desk.messages.empty());
}

TEST_CASE("The sun casts shadows, and what is out of view is not drawn", "[window]") {
    Desk desk;
    desk.openYard();
    desk.view().camera.lookFrom({0, 20, -4}, {0, 0, -3});
    const Vec3 behindTower{2.5, 0, -3.5};
    const int shaded = colourAt(desk, behindTower).lightness();
    const std::size_t all = desk.view().trianglesDrawn();
    desk.the<QAction>("Shadows").trigger();
    CHECK(colourAt(desk, behindTower).lightness() > shaded + 20);
    desk.view().camera.lookFrom({0, 3, 5}, {0, 0, 9});
    desk.view().grabFramebuffer();
    CHECK(desk.view().trianglesDrawn() < all);
}

TEST_CASE("In play, a rope is drawn from its upper end through the hands as it swings") {
    const Tile tile = TestLevel().withFloor().withEdits(editsAdding("rope", "swingRope", {0, 7, 0}, {0, 1, 0})).bake();
    ScenarioStart start{.position = {0, 3, 0}};
    start.attached = true;
    start.anchor = "rope";
    PlaySession session({tile}, {.start = start}, std::make_shared<const Avatar>(mannequin()));
    for (int tenth = 0; tenth < 10; ++tenth) session.advance(0.1, {.move = kForward});
    const Sketch rope = session.rope();
    REQUIRE(rope.size() == 1);
    CHECK(distance(rope[0].a, {0, 7, 0}) < 0.001);
    CHECK(rope[0].b.z < -0.2);
}

TEST_CASE("The sample's textures are read, and a mesh that many nodes use is held once") {
    const Model ruin = readModel(sourcePath("samples/ruin/ruin.glb"), Detail::Looks);
    REQUIRE_FALSE(ruin.textures.empty());
    CHECK(ruin.textures[0].width > 0);
    CHECK(readModel(sourcePath("samples/ruin/ruin.glb")).textures.empty());
    const RenderScene scene = sceneOfLooks(courtyard().terrain->level);
    CHECK(std::ranges::any_of(scene.meshes, [](const RenderScene::Mesh& mesh) { return mesh.instances.size() > 3; }));
}

TEST_CASE("In the orthographic views, sizes do not change with depth, and clicks still pick", "[window]") {
    Desk desk;
    desk.openYard();
    auto& cube = desk.the<QWidget>("viewCube");
    desk.hover({0, 0, 3});
    QTest::mouseClick(&cube, Qt::LeftButton, {}, cube.rect().center() + QPoint(0, 10));
    REQUIRE(desk.view().camera.isOrthographic());
    CHECK(desk.pixelOf({5, 3, 0}) == desk.pixelOf({5, 3, -9}));
    desk.click(kOnFence);
    CHECK(desk.document().selection() == Selection{itemPassing(desk.document(), kOnFence)});
    desk.key(Qt::Key_1, Qt::AltModifier);
    desk.click({5, 6, -1});
    CHECK(desk.document().selection() == Selection{{Item::Node, "Tower"}});
    QTest::mousePress(desk.window.windowHandle(), Qt::RightButton, {}, desk.pixelOf({}));
    desk.hover({1, 0, 1});
    QTest::mouseRelease(desk.window.windowHandle(), Qt::RightButton, {}, desk.pixelOf({}));
    CHECK_FALSE(desk.view().camera.isOrthographic());
}

TEST_CASE("A handle of the section box cuts what is drawn and what is picked", "[window]") {
    Desk desk;
    desk.openYard();
    const QColor tower = colourAt(desk, {5, 5, 0});
    desk.key(Qt::Key_C);
    const Box bounds = desk.window.bench().worldBounds().grown(0.1);
    desk.drag({0, bounds.high.y, 0}, {0, 3, 0});
    desk.key(Qt::Key_1);
    CHECK(desk.window.bench().view.section.value_or(Box{}).high.y == Approx(3).margin(0.1));
    CHECK((colourAt(desk, {5, 5, 0}) != tower));
    desk.click(kOnTower);
    CHECK_FALSE(desk.document().selection().contains(itemPassing(desk.document(), kOnTower)));
}

TEST_CASE("The camera and its bookmarks are kept with the level", "[window]") {
    Desk desk(true);
    desk.openYard();
    desk.key(Qt::Key_2, Qt::ControlModifier | Qt::AltModifier);
    desk.view().camera.lookFrom({3, 2, 5}, {0, 1, 0});
    desk.window.close();
    Desk next(true);
    next.document().open(desk.folder / "yard.obj");
    settle(next.document());
    CHECK(distance(next.view().camera.eye(), {3, 2, 5}) < 1e-6);
    next.key(Qt::Key_2, Qt::ControlModifier);
    CHECK(distance(next.view().camera.eye(), {0, 7, 14}) < 1e-6);
}

TEST_CASE("An anchor with no action, and one with an error, look it", "[window]") {
    Desk desk;
    desk.openYard(
        R"({"add": [{"id": "idle", "points": [[4, 2, 0], [6, 2, 0]], "normals": [[0, 0, 1], [0, 0, 1]], "actions": []},
                              {"id": "adrift", "points": [[0, 5, 3], [1, 5, 3]], "normals": [[0, 0, 1], [0, 0, 1]]}]})");
    const GraphDoc& graph = desk.document().tile()->doc;
    CHECK(anchorStyles()[styleOf(*graph.find("idle"), graph.profile)].label == "no action");
    const Sketch sketch = sketchStill(desk.window.bench(), {});
    CHECK(std::ranges::any_of(sketch, [](const Stroke& s) { return s.colour == kFaultColour && s.a.y == 5; }));
    CHECK(std::ranges::any_of(legendOf(desk.window.bench(), {}),
                              [](const LegendEntry& e) { return e.label.ends_with("error"); }));
}

TEST_CASE("The tour's third step works as it is written", "[window]") {
    Desk desk;
    desk.openSample();
    const Vec3 beforeLadder{-3, 0, -5};
    desk.hover(beforeLadder);
    const auto ground = desk.window.bench().surfaceAt(desk.view().cursor().value_or(Pointer{}));
    REQUIRE(distance(ground.value_or(SurfacePick{}).point, beforeLadder) < 0.3);
    desk.key(Qt::Key_P);
    REQUIRE(desk.holdUntil(Qt::Key_W, [](const Status& s) { return s.pose.position.z < -6.4; }));
    desk.key(Qt::Key_E);
    CHECK(desk.holdUntil(Qt::Key_W, [](const Status& s) { return s.mode == Mode::Ground && s.pose.position.y > 3; }));
}

} // namespace piton::test
