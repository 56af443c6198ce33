// The outliner, the profile, the character and the window itself, with real events.
#include "authoring/characters/recording.hpp"
#include "authoring/editor/views/theme.hpp"
#include "tests/editor/test_editor.hpp"

namespace piton::test {

TEST_CASE("The outliner has readable anchors under their nodes, and Ctrl+A takes only what was found", "[window]") {
    Desk desk;
    desk.openYard(kTwoSills);
    auto& tree = desk.the<QTreeView>("outliner");
    CHECK(rowWith(tree, "ledge, 4 m, hang and mantle").parent().data() == "Wall");
    const std::size_t all = desk.document().tile()->doc.anchors.size();
    desk.type(desk.the<QLineEdit>("search"), "HIGH");
    clickIndex(tree, rowWith(tree, "high: ledge"));
    CHECK(desk.document().selection() == Selection{{Item::Anchor, "high"}});
    desk.key(Qt::Key_A, Qt::ControlModifier);
    desk.key(Qt::Key_Delete);
    CHECK(desk.document().tile()->doc.anchors.size() == all - 1);
}

TEST_CASE("What is hidden is neither drawn nor picked, and what is locked is not picked", "[window]") {
    Desk desk;
    desk.openYard();
    auto& tree = desk.the<QTreeView>("outliner");
    const auto picks = [&](Vec3 point) {
        desk.click(point);
        return desk.document().selection().contains(itemPassing(desk.document(), point));
    };
    const QImage whole = desk.view().grabFramebuffer();
    clickIndex(tree, rowWith(tree, "Wall").siblingAtColumn(1));
    CHECK((desk.view().grabFramebuffer() != whole));
    CHECK_FALSE(picks(kOnWall));
    desk.key(Qt::Key_H, Qt::ControlModifier | Qt::ShiftModifier);
    CHECK(picks(kOnWall));
    desk.key(Qt::Key_I);
    CHECK_FALSE(picks(kOnFence));
    CHECK(picks(kOnWall));
    desk.key(Qt::Key_L, Qt::ControlModifier);
    CHECK_FALSE(picks(kOnWall));
    CHECK(desk.the<QMenu>("context").actions().contains(&desk.the<QAction>("Unlock all")));
}

TEST_CASE("Pointing at the view takes the keys from a field, but not in the middle of typing", "[window]") {
    Desk desk;
    desk.openYard();
    auto& scale = desk.the<QDoubleSpinBox>("scale");
    scale.setFocus();
    desk.key(Qt::Key_A, Qt::ControlModifier);
    desk.key(Qt::Key_1);
    desk.hover({0, 0, 2});
    CHECK(scale.hasFocus());
    desk.key(Qt::Key_Return);
    desk.hover({0, 0, 3});
    desk.key(Qt::Key_3);
    desk.key(Qt::Key_Return);
    CHECK(scale.value() == 1);
    CHECK(desk.the<QAction>("Segment").isChecked());
}

TEST_CASE("The palette finds and runs a command, and the window fits the screen", "[window]") {
    Desk desk;
    CHECK(desk.window.screen()->availableGeometry().size().expandedTo(desk.window.size()) ==
          desk.window.screen()->availableSize());
    REQUIRE(isThemeDark());
    desk.key(Qt::Key_K, Qt::ControlModifier);
    QTest::keyClicks(&desk.the<QLineEdit>("command"), "theme li");
    desk.key(Qt::Key_Return);
    CHECK_FALSE(isThemeDark());
}

TEST_CASE("The profile is searched, explained, saved, switched and compared", "[window]") {
    Desk desk;
    desk.openYard(R"({"starts": [{"position": [0, 0, 4]}]})");
    desk.the<QDockWidget>("Profile").raise();
    desk.type(desk.the<QLineEdit>("settingSearch"), "jump height");
    CHECK_FALSE(desk.the<QWidget>("vault.maxHeight").isVisible());
    const QImage before = desk.the<QWidget>("measure").grab().toImage();
    desk.enter("ground.jumpHeight", "4.5");
    CHECK_THAT(desk.the<QLabel>("settingHelp").text().toStdString(), Mentions("feet rise"));
    CHECK((desk.the<QWidget>("measure").grab().toImage() != before));
    desk.file = desk.folder / "frog.json";
    desk.the<QAction>("Save the profile as").trigger();
    settle(desk.document());
    CHECK(loadProfile(desk.file).ground.jumpHeight == 4.5);
    CHECK(desk.document().edits().profile.settings.empty());
    desk.the<QComboBox>("profileFile").setFocus();
    desk.key(Qt::Key_Up);
    settle(desk.document());
    CHECK(desk.document().tile()->doc.profile.ground.jumpHeight == 1);
    desk.the<QAction>("Compare with a profile").trigger();
    REQUIRE(eventually([&] { return desk.the<QLabel>("comparison").text() != "Comparing…"; }));
    CHECK_THAT(desk.the<QLabel>("comparison").text().toStdString(), Mentions("this profile reaches 0 m²"));
    REQUIRE_FALSE(desk.view().notes.difference.floors.empty());
    for (const FigureFace& face : desk.view().notes.difference.floors) CHECK(face.triangle.a.y > 5);
    desk.file = desk.folder.write("broken.json", "{");
    desk.the<QAction>("Open a profile").trigger();
    settle(desk.document());
    CHECK(desk.messages.size() == 1);
}

TEST_CASE("The character panel picks a character, and sets its bones and clips", "[window]") {
    Desk desk;
    desk.openYard();
    desk.file = desk.folder.write("hero.glb", Recording(loadCharacter({})).glb());
    desk.the<QAction>("Choose a character").trigger();
    CHECK_THAT(desk.the<QLabel>("characterName").text().toStdString(), Mentions("hero.glb"));
    Q_EMIT desk.the<QComboBox>("bone leftToes").activated(0);
    CHECK_FALSE(loadCharacter(desk.file).skeleton.bones()[Bone::LeftToes]);
    Q_EMIT desk.the<QComboBox>("bone leftHand").activated(0);
    settle(desk.document());
    CHECK(desk.messages.size() == 1);
    CHECK(loadCharacter(desk.file).skeleton.bones()[Bone::LeftHand]);
    desk.the<QComboBox>("clip walk").setFocus();
    desk.key(Qt::Key_Down);
    settle(desk.document());
    CHECK(desk.document().tile()->doc.profile.animations[std::size_t(Cycle::Walk)] == "none");
}

TEST_CASE("The levels of a world open together, with the links between them", "[window]") {
    Desk desk;
    const Path west = desk.folder.write(
        "west.obj", TestLevel{}.withBox({-8, -1, -4}, {0, 0, 6}).withBox({-4, 0, -2}, {-0.5, 2.6, 0}).obj());
    const Path east = desk.folder.write(
        "east.obj", TestLevel{}.withBox({0, -1, -4}, {8, 0, 6}).withBox({0.5, 0, -2}, {4, 2.6, 0}).obj());
    desk.document().open(west, {}, {east});
    settle(desk.document());
    REQUIRE(eventually([&] { return !desk.document().linksAcross().empty(); }));
    desk.view().camera.lookFrom({0, 7, 14}, {0, 2, 0});
    desk.key(Qt::Key_0);
    desk.click({-3, 0, 3});
    desk.click({2, 2.6, -1});
    REQUIRE(eventually([&] { return desk.the<QLabel>("routeText").text().startsWith("Reachable"); }));
    auto& tree = desk.the<QTreeView>("outliner");
    clickIndex(tree, rowWith(tree, "east.obj"));
    QTest::keyClick(&tree, Qt::Key_Return);
    settle(desk.document());
    CHECK(desk.document().recipe().level.filename() == "east.obj");
    CHECK(desk.document().groundwork()->neighbours.size() == 1);
    CHECK(distance(desk.view().camera.eye(), {0, 7, 14}) < 1e-6);
}

} // namespace piton::test
