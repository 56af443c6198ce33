// Placing, measuring and describing things, with real events.
#include "tests/editor/test_editor.hpp"

namespace piton::test {

TEST_CASE("Tags are added to and taken from many anchors, each of which keeps its own", "[window]") {
    Desk desk;
    desk.openYard();
    desk.click(kOnWall);
    desk.enter("Add tags", "mossy");
    desk.click(kOnFence, Qt::ShiftModifier);
    desk.enter("Add tags", "wet, old");
    CHECK(anchorPassing(desk.document(), kOnWall).tags == std::vector<std::string>{"mossy", "wet", "old"});
    CHECK(desk.the<QCheckBox>("mossy").checkState() == Qt::PartiallyChecked);
    desk.the<QCheckBox>("wet").click();
    CHECK(anchorPassing(desk.document(), kOnFence).tags == std::vector<std::string>{"old"});
    CHECK(desk.document().undoStack().count() == 3);
}

TEST_CASE("Data and overrides are forms", "[window]") {
    Desk desk;
    desk.openYard();
    desk.click(kOnWall);
    desk.enter("Add field", "sound");
    desk.enter("sound", "wet wood");
    desk.enter("Add field", "noise");
    desk.enter("noise", "0.5");
    CHECK(JsonFile(anchorPassing(desk.document(), kOnWall).data, "").root()["noise"].number() == 0.5);
    desk.the<QAbstractButton>("Remove noise").click();
    CHECK_THAT(anchorPassing(desk.document(), kOnWall).data, Mentions("\"wet wood\"") && !Mentions("noise"));
    auto& settings = desk.the<QComboBox>("Override");
    Q_EMIT settings.activated(settings.findText("Climbing: Speed"));
    desk.enter("Own climb.speed", "0.4");
    CHECK(anchorPassing(desk.document(), kOnWall).overrides == Overrides{{"climb.speed", 0.4}});
    CHECK(desk.messages.empty());
}

TEST_CASE("Typing goes on from field to field, whenever the bake ends", "[window]") {
    Desk desk;
    desk.openYard(kTwoSills);
    desk.click({5, 4, 0});
    const auto typeOn = [](const QString& text) { QTest::keyClicks(QApplication::focusWidget(), text); };
    desk.type(desk.the<QWidget>("Position X"), "5.25");
    desk.key(Qt::Key_Tab);
    typeOn("4.");
    settle(desk.document());
    typeOn("5");
    desk.key(Qt::Key_Return);
    settle(desk.document());
    desk.enter("Add field", "sound");
    typeOn("creak");
    desk.key(Qt::Key_Return);
    settle(desk.document());
    const AnchorDoc sill = anchorPassing(desk.document(), {5.25, 4.5, 0});
    CHECK(sill.curve.points[0].x == Approx(4.25));
    CHECK(JsonFile(sill.data, "").root()["sound"].text() == "creak");
}

TEST_CASE("Bounds are dragged out, and two leaks are cured in one step", "[window]") {
    Desk desk;
    desk.openYard(R"({"starts": [{"position": [0, 0, 4]}]})", editorYard().withBox({-2, 0, 6}, {2, 2.4, 8}, "Shed"));
    desk.view().camera.lookFrom({0, 22, 6}, {0, 2, 3});
    for (const double z : {-1.4, 6.7}) {
        desk.key(Qt::Key_O);
        desk.drag({-1, 2.4, z}, {1, 2.4, z + 0.6});
        settle(desk.document());
    }
    REQUIRE(desk.findings().findItems("out-of-bounds", Qt::MatchExactly).size() == 2);
    desk.the<QAbstractButton>("cureAll").click();
    settle(desk.document());
    CHECK(desk.findings().findItems("out-of-bounds", Qt::MatchExactly).isEmpty());
    CHECK(desk.document().undoStack().count() == 3);
}

TEST_CASE("Positions are typed, and a start is named and turned", "[window]") {
    Desk desk;
    desk.openYard(kTwoSills);
    desk.click({5, 4, 0});
    desk.enter("Position Y", "4.5");
    desk.enter("Point 1 X", "3.75");
    CHECK(distance(anchorPassing(desk.document(), {5, 4.5, 0}).curve.points[0], {3.75, 4.5, 0}) < 1e-3);
    desk.hover({1, 0, 3});
    desk.key(Qt::Key_T);
    desk.click({1, 0, 3});
    desk.enter("Name", "gate");
    desk.enter("Position X", "-2");
    desk.enter("Facing", "90");
    const StartEdit start = desk.document().edits().starts.at(0);
    CHECK(start.id == "gate");
    CHECK(start.position.x == Approx(-2));
    CHECK(distance(start.facing, {-1, 0, 0}) < 1e-3);
}

TEST_CASE("The ruler names the move that crosses a gap, and drawing shows the length", "[window]") {
    Desk desk;
    desk.openYard(kTwoSills);
    const auto tip = [&] { return desk.the<QLabel>("tip").text().toStdString(); };
    desk.key(Qt::Key_M);
    desk.click({5, 2, 0});
    desk.hover({5, 3.3, 0});
    CHECK_THAT(tip(), Mentions("a leap crosses it"));
    desk.click({5, 4, 0});
    CHECK_THAT(tip(), Mentions("2 m up") && Mentions("climb.leapUp"));
    desk.key(Qt::Key_3);
    desk.click({-1, 1.2, 0});
    desk.hover({1, 1.2, 0});
    CHECK_THAT(tip(), Mentions("length: 2") || Mentions("length: 1.9"));
}

TEST_CASE("A copy is pasted at the cursor, turned to the wall there", "[window]") {
    Desk desk;
    desk.openYard(kTwoSills);
    desk.click({5, 4, 0});
    desk.key(Qt::Key_C, Qt::ControlModifier);
    desk.view().camera.lookFrom({16, 4, -1}, {6.5, 3, -1});
    desk.hover({6.5, 3, -1});
    desk.key(Qt::Key_V, Qt::ControlModifier);
    CHECK(anchorsAt(desk.document().tile()->doc, {6.5, 3, -0.3}, {1, 0, 0}).size() == 1);
    QGuiApplication::clipboard()->setText("a shopping list");
    desk.key(Qt::Key_V, Qt::ControlModifier);
    CHECK(desk.document().undoStack().count() == 1);
}

TEST_CASE("A box drawn on a floor removes what stands there, and its handles resize and turn it", "[window]") {
    Desk desk;
    desk.openYard();
    const auto box = [&] { return desk.document().edits().volumes.at(0).box; };
    desk.view().camera.lookFrom({-4, 12, 9}, {-4, 0, 0});
    desk.key(Qt::Key_9);
    desk.click({-7, 0, 1});
    desk.click({-3, 0, -2});
    CHECK_FALSE(hasAnchorAt(desk.document(), kOnFence));
    desk.key(Qt::Key_1);
    const NoClimbBox before = box();
    const Vec3 face = before.centre - Vec3{before.size.x / 2, 0, 0};
    desk.drag(face, face - Vec3{1, 0, 0});
    CHECK(box().size.x == Approx(before.size.x + 1).margin(0.05));
    CHECK(box().centre.x == Approx(before.centre.x - 0.5).margin(0.05));
    const Vec3 spoke = unit({-1, 0, 1}) * Pointer{desk.view().camera}.metres(52, box().centre);
    desk.drag(box().centre + spoke, box().centre + yawed(spoke, 40));
    CHECK(box().yaw == Approx(40).margin(3));
    desk.key(Qt::Key_BracketRight);
    CHECK(box().yaw == Approx(25).margin(3));
    CHECK(desk.document().undoStack().count() == 4);
}

TEST_CASE("A leak is found as soon as the bounds are drawn, and its cure is one undo step", "[window]") {
    Desk desk;
    desk.openYard(R"({"starts": [{"position": [0, 0, 4]}]})");
    desk.view().camera.lookFrom({0, 12, 6}, {0, 2, -1});
    desk.key(Qt::Key_O);
    desk.click({-1, 2.4, -0.8});
    desk.click({1, 2.4, -1.4});
    clickRow(desk.findings(), 0);
    CHECK_THAT(desk.findings().topLevelItem(0)->text(1).toStdString(),
               Mentions("out of bounds") && Mentions("Fix: remove"));
    CHECK_FALSE(desk.view().notes.finding.empty());
    desk.the<QAbstractButton>("watchFinding").click();
    CHECK(desk.playUntil([](const Status& s) { return s.pose.position.y > 2; }, 30));
    desk.key(Qt::Key_Escape);
    desk.the<QAbstractButton>("fix").click();
    CHECK(desk.findings().findItems("out-of-bounds", Qt::MatchExactly).isEmpty());
    desk.key(Qt::Key_Z, Qt::ControlModifier);
    CHECK(desk.findings().findItems("out-of-bounds", Qt::MatchExactly).size() == 1);
}

TEST_CASE("An edit whose mesh was renamed is moved to the likely one", "[window]") {
    Desk desk;
    desk.openYard(
        R"({"add": [{"id": "sill", "node": "Tower_old", "points": [[4, 3, 0], [6, 3, 0]], "normals": [[0, 0, 1], [0, 0, 1]]}]})");
    clickRow(desk.findings(), 0);
    CHECK(desk.the<QAbstractButton>("fix").text() == "Move the edits to Tower");
    desk.the<QAbstractButton>("fix").click();
    CHECK(hasAnchorAt(desk.document(), {5, 3, 0}));
}

TEST_CASE("A level that lies on its side is stood up by the fix of its warning", "[window]") {
    TestLevel level = editorYard();
    for (ModelMesh& mesh : level.model().meshes)
        for (Float3& vertex : mesh.vertices) vertex = {vertex[0], -vertex[2], vertex[1]};
    Desk desk;
    desk.openYard({}, level);
    clickIndex(desk.findings(), rowWith(desk.findings(), "level-warning"));
    CHECK(desk.the<QAbstractButton>("fix").text() == "Make Z up");
    desk.the<QAbstractButton>("fix").click();
    settle(desk.document());
    CHECK(hasAnchorAt(desk.document(), kOnWall));
}

TEST_CASE("Restore applies right after Delete, and comments outlive a save", "[window]") {
    Desk desk;
    desk.openYard("// Ask Art before moving the fence.\n{}");
    desk.click(kOnWall);
    desk.key(Qt::Key_Delete);
    desk.key(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
    CHECK(hasAnchorAt(desk.document(), kOnWall));
    desk.key(Qt::Key_Delete);
    desk.key(Qt::Key_S, Qt::ControlModifier);
    CHECK_THAT(readFile(desk.folder / "yard.edits.json"), Mentions("// Ask Art") && Mentions("remove"));
}

TEST_CASE("An edit does not cancel an open", "[window]") {
    Desk desk;
    desk.openYard();
    desk.click(kOnWall);
    desk.document().open(desk.folder.write("other.obj", editorYard().obj()));
    desk.the<QAction>("Delete").trigger();
    settle(desk.document());
    CHECK(desk.document().recipe().level.filename() == "other.obj");
    CHECK_FALSE(desk.document().isModified());
}

TEST_CASE("A moving body is unticked, whatever made it one, and play starts at the timeline's time", "[window]") {
    Desk desk;
    desk.openSample();
    desk.view().camera.lookFrom({-3, 5, 19}, {0, 2, 9});
    desk.the<QSlider>("timeline").setValue(2000);
    desk.hover({-2, 0, 11});
    desk.key(Qt::Key_P);
    REQUIRE(desk.view().session());
    CHECK(desk.view().session()->clock() >= 2);
    desk.key(Qt::Key_Escape);
    const std::string body = desk.document().tile()->doc.bodies.at(0).id;
    desk.document().select({{Item::Node, body}});
    for (const bool isBody : {false, true}) {
        desk.the<QCheckBox>("Moving body").click();
        settle(desk.document());
        CHECK((desk.document().tile()->terrain->level.findGroup(body) != nullptr) == isBody);
    }
}

} // namespace piton::test
