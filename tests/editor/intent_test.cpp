// Saying what the climb should be, in the real window.
#include "authoring/editor/model/play_session.hpp"
#include "authoring/import/volumes.hpp"
#include "tests/editor/test_editor.hpp"

namespace piton::test {
namespace {

std::string routeTextOf(Desk& desk) {
    settle(desk.document());
    REQUIRE(eventually([&] { return !desk.the<QLabel>("routeText").text().startsWith("Searching"); }));
    return desk.the<QLabel>("routeText").text().toStdString();
}

void setRouteAs(Desk& desk, const char* grade) {
    desk.the<QComboBox>("grade").setCurrentText(grade);
    desk.the<QAbstractButton>("setRoute").click();
    REQUIRE(eventually([&] { return desk.the<QAbstractButton>("setRoute").text() == "Set the route"; }));
    QCoreApplication::processEvents();
}

} // namespace

TEST_CASE("Anchors are selected by what they are like, and only those are kept", "[window]") {
    Desk desk;
    desk.openYard();
    const std::size_t all = desk.document().tile()->doc.anchors.size();
    desk.the<QAction>("Select by").trigger();
    desk.the<QDoubleSpinBox>("Lowest").setValue(2);
    desk.the<QLineEdit>("On node").setText("Wal*");
    desk.the<QAbstractButton>("selectThese").click();
    desk.the<QDialog>("selectBy").close();
    REQUIRE(desk.document().selection().size() == 4);
    desk.the<QAction>("Invert the selection").trigger();
    desk.the<QAction>("Keep only the selection").trigger();
    CHECK(desk.document().tile()->doc.anchors.size() == all - 4);
    CHECK_FALSE(hasAnchorAt(desk.document(), kOnWall));
    desk.the<QAction>("Keep everything again").trigger();
    CHECK(desk.document().tile()->doc.anchors.size() == all);
}

TEST_CASE("A route is set, listed step by step, pinned, given a via point, and kept alone", "[window]") {
    Desk desk;
    desk.openYard();
    desk.view().camera.lookFrom({0, 14, 14}, {0, 2, 0});
    desk.key(Qt::Key_0);
    desk.click({5, 0, 4});
    desk.click({5, 6, -1});
    CHECK_THAT(routeTextOf(desk), Mentions("No route"));
    setRouteAs(desk, "Medium");
    CHECK_THAT(routeTextOf(desk), Mentions("Reachable, medium"));
    CHECK(desk.the<QTreeWidget>("routeSteps").findItems("leap (crux)", Qt::MatchExactly).size() == 1);

    const std::string first = desk.document().edits().add.at(0).id;
    desk.document().select({{Item::Anchor, first}});
    desk.the<QCheckBox>("Pinned").click();
    setRouteAs(desk, "Easy");
    CHECK_THAT(routeTextOf(desk), Mentions("Reachable, easy"));
    CHECK(desk.document().edits().add.at(0).isPinned);

    desk.the<QAction>("Via point").trigger();
    desk.click({2, 0, 5});
    CHECK(desk.document().edits().routes.at(0).via.size() == 1);
    desk.the<QCheckBox>("previewDressing").click();
    routeTextOf(desk);
    CHECK_FALSE(desk.view().notes.reach.dressing.empty());
    desk.the<QAbstractButton>("keepOnlyRoute").click();
    CHECK_THAT(routeTextOf(desk), Mentions("Reachable, easy"));
    CHECK_FALSE(hasAnchorAt(desk.document(), kOnFence));
    CHECK(desk.messages.empty());
}

TEST_CASE("Bounds and walls are drawn, also from empty space", "[window]") {
    Desk desk;
    desk.openYard();
    desk.view().camera.lookFrom({0, 40, 14}, {0, 0, 0});
    desk.the<QAction>("In bounds").trigger();
    for (const Vec3 corner : {Vec3{-8, 0, 8}, Vec3{8, 0, 8}, Vec3{0, 0, -13}}) desk.click(corner);
    desk.key(Qt::Key_Return);
    desk.the<QAction>("Out of bounds").trigger();
    desk.drag({12, -1, 0}, {9, 0, 5});
    desk.the<QAction>("Invisible wall").trigger();
    desk.drag({-3, 0, 4}, {3, 0, 6});
    settle(desk.document());
    const std::vector<VolumeEdit>& volumes = desk.document().edits().volumes;
    REQUIRE(volumes.size() == 3);
    CHECK(volumeOf(volumes[0]).holds({0, 1, -11}));
    CHECK(volumeOf(volumes[1]).holds({11, 1, 2}));
    CHECK(desk.document().tile()->terrain->worlds[0].raycast({0, 3, 8}, {0, 3, 4}, Probe::Body));
}

TEST_CASE("A player who falls off the level, or into a kill volume, comes back") {
    const bool kills = GENERATE(false, true);
    const std::string pit = R"({"volumes": [{"kind": "kill", "centre": [0, -3, 0], "size": [99, 2, 99]}]})";
    const Tile tile = TestLevel().withFloor(4).withEdits(kills ? pit : "{}").bake();
    PlaySession session({tile}, {}, Performer().at(1.8));
    double lowest = 0;
    for (int i = 0; i < 400; ++i) {
        session.advance(1.0 / 60, {.move = i < 80 ? kForward : Vec3{}});
        lowest = std::min(lowest, session.status().pose.position.y);
    }
    CHECK(lowest < (kills ? -1 : -10));
    CHECK((lowest > -4) == kills);
    CHECK(session.status().mode == Mode::Ground);
    CHECK(session.status().pose.position.z == Approx(-3).margin(0.9));
}

TEST_CASE("The scale of a huge level is questioned before it is baked") {
    Desk desk;
    desk.answer = QMessageBox::Yes;
    desk.openYard({}, TestLevel().withFloor(1000).withWall(240, 200, 200));
    CHECK_THAT(desk.questions.at(0), Mentions("centimetres"));
    CHECK(desk.document().edits().import.scale == 0.01);
    CHECK(hasAnchorAt(desk.document(), kOnWall));
}

TEST_CASE("Nothing snaps to a lip that is inside a wall", "[window]") {
    Desk desk;
    desk.openYard({}, editorYard().withBox({4, 0, -1}, {6, 3, -0.05}, "Hidden"));
    const Vec3 seen = desk.view().camera.axes().project({5, 3, 0});
    CHECK(snapPointer(*desk.document().tile(), desk.window.bench().view, {desk.view().camera, seen.x, seen.y})
              .value()
              .point.z == Approx(0).margin(1e-3));
}

} // namespace piton::test
