#include "tests/editor/test_editor.hpp"

#include <QAbstractButton>
#include <QComboBox>
#include <QDockWidget>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QListView>
#include <QSettings>
#include <QSlider>
#include <QTreeWidget>

namespace piton::test {
namespace {

bool standsAbove(const Status& status, double height) {
    return status.mode == Mode::Ground && status.pose.position.y > height;
}

} // namespace

TEST_CASE("A designer opens the sample, edits it, saves, reopens, and climbs the new anchor", "[window]") {
    Desk desk;
    Document& document = desk.document();
    desk.openSample();
    const Vec3 eye{-11, 3.6, 1};
    const Vec3 sill{-10.5, 2.3, -6};
    const Vec3 cornice{-13.2, 3.4, -5.9};
    desk.view().camera.lookFrom(eye, sill);

    desk.key(Qt::Key_4);
    desk.click({-11.5, 2.2, -6});
    desk.click(sill);
    desk.click({-9, 2.3, -6});
    desk.key(Qt::Key_Return);
    const AnchorDoc drawn = anchorPassing(document, sill);
    CHECK(drawn.curve.shape() == Shape::Spline);

    desk.key(Qt::Key_1);
    desk.click(cornice);
    desk.key(Qt::Key_Delete);
    CHECK_FALSE(hasAnchorAt(document, cornice));
    desk.key(Qt::Key_Z, Qt::ControlModifier);
    CHECK(hasAnchorAt(document, cornice));
    desk.key(Qt::Key_Y, Qt::ControlModifier);
    CHECK(desk.window.isWindowModified());
    desk.key(Qt::Key_S, Qt::ControlModifier);
    CHECK_FALSE(desk.window.isWindowModified());

    desk.the<QAction>("Open the sample").trigger();
    settle(document);
    CHECK_FALSE(document.undoStack().canUndo());
    CHECK_FALSE(hasAnchorAt(document, cornice));

    desk.view().camera.lookFrom(eye, sill);
    desk.hover(sill);
    desk.key(Qt::Key_P);
    REQUIRE(desk.view().session());
    CHECK(desk.holdUntil(Qt::Key_D, [](const Status& s) { return s.pose.position.x > -9.7; }));
    CHECK(desk.view().session()->status().mode == Mode::Anchor);
    CHECK_THAT(desk.the<QLabel>("hud").text().toStdString(), Mentions(drawn.id));
    desk.key(Qt::Key_Escape);
    CHECK_FALSE(desk.view().session());
    CHECK(distance(desk.view().camera.eye(), eye) < 1e-3);
    CHECK(desk.messages.size() + desk.questions.size() == 0);
}

TEST_CASE("Pointing at an edge gives the refusal with its measurement and limit", "[window]") {
    Desk desk;
    desk.openYard();
    desk.hover(kOnWall);
    CHECK(desk.the<QLabel>("tip").isVisible());
    CHECK_THAT(desk.the<QLabel>("tip").text().toStdString(),
               Mentions("hang: yes") && Mentions("vault: no") && Mentions("2.4 m") && Mentions("1.25"));
    desk.hover({0, 0, 4});
    CHECK_FALSE(desk.the<QLabel>("tip").isVisible());
}

TEST_CASE("A box selects what is in it, and deleting that brings no deleted anchor back", "[window]") {
    Desk desk;
    desk.openYard(kTwoSills);
    desk.drag({3.8, 4.5, 0}, {6.2, 1.5, 0});
    CHECK(desk.document().selection() == Selection{{Item::Anchor, "high"}, {Item::Anchor, "low"}});
    desk.click(kOnFence, Qt::ShiftModifier);
    CHECK(desk.document().selection().size() == 3);

    desk.click(kOnWall);
    desk.key(Qt::Key_Delete);
    desk.drag({-1.5, 3, 0}, {6.2, 1.5, 0});
    desk.key(Qt::Key_Delete);
    CHECK_FALSE(desk.document().tile()->doc.find("low"));
    CHECK_FALSE(hasAnchorAt(desk.document(), kOnWall));
    desk.click(kOnWall);
    desk.key(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
    CHECK(hasAnchorAt(desk.document(), kOnWall));
}

TEST_CASE("A drag of the gizmo or of a control point is one step of undo, and Escape takes it back", "[window]") {
    Desk desk;
    desk.openYard();
    Document& document = desk.document();
    desk.click(kOnWall);
    const Vec3 centre{0, 2.4, 0};
    const Vec3 handle = centre + up(Pointer{desk.view().camera}.metres(50, centre));

    desk.grab(handle, handle - up(0.6));
    CHECK(document.isModified());
    desk.key(Qt::Key_Escape);
    desk.letGo(handle - up(0.6));
    CHECK_FALSE(document.isModified());

    desk.drag(handle, handle - up(0.6));
    CHECK(hasAnchorAt(document, kOnWall - up(0.6)));
    CHECK_FALSE(hasAnchorAt(document, kOnWall));
    CHECK(document.undoStack().index() == 1);

    const Vec3 end = anchorPassing(document, kOnWall - up(0.6)).curve.points.front();
    desk.drag(end, {end.x / 2, 1.2, 0});
    CHECK(hasAnchorAt(document, {end.x / 2, 1.2, 0}));
    CHECK(document.undoStack().index() == 2);
}

TEST_CASE("Control points are inserted and deleted, and a picked one is forgotten with its anchor", "[window]") {
    Desk desk;
    desk.openYard(kTwoSills);
    const auto pointsOf = [&](const char* id) {
        const AnchorDoc* anchor = desk.document().tile()->doc.find(id);
        return anchor ? anchor->curve.points.size() : 0;
    };
    desk.doubleClick({4.5, 4, 0});
    CHECK(pointsOf("high") == 3);
    desk.click({4.5, 4, 0});
    desk.key(Qt::Key_Delete);
    CHECK(pointsOf("high") == 2);

    desk.click({4, 4, 0});
    desk.document().select({{Item::Anchor, "low"}});
    desk.key(Qt::Key_Delete);
    CHECK(pointsOf("low") == 0);
}

TEST_CASE("Each tool makes its edit with a click or two", "[window]") {
    Desk desk;
    desk.openYard(kTwoSills);
    Document& document = desk.document();
    const Edits& edits = document.edits();

    desk.click(kOnWall);
    desk.key(Qt::Key_Delete);
    desk.key(Qt::Key_5);
    desk.click(kOnWall);
    CHECK(flatten(anchorPassing(document, kOnWall).curve).back().along == Approx(4).margin(0.01));
    CHECK(anchorPassing(document, kOnWall).placed);

    desk.key(Qt::Key_K);
    desk.click(kOnWall);
    CHECK(anchorPassing(document, {-1, 2.4, 0}).id != anchorPassing(document, {1.5, 2.4, 0}).id);

    desk.key(Qt::Key_2);
    desk.click({5, 5, 0});
    CHECK(anchorPassing(document, {5, 5, 0}).type == "hold");

    const auto isLinked = [&] {
        const auto& links = document.tile()->doc.links;
        return std::any_of(links.begin(), links.end(),
                           [](const LinkDoc& link) { return link.from == "low" && link.to == "high"; });
    };
    REQUIRE_FALSE(isLinked());
    desk.key(Qt::Key_8);
    desk.click({5, 2, 0});
    desk.click({5, 4, 0});
    CHECK(isLinked());
    desk.key(Qt::Key_L, Qt::ShiftModifier);
    desk.click({5, 2, 0});
    desk.click({5, 4, 0});
    CHECK_FALSE(isLinked());
    CHECK(document.tile()->doc.forbidden.size() == 1);

    desk.key(Qt::Key_9);
    desk.click({-5.9, 0.2, 0});
    desk.click({-3.6, 0.9, 0});
    CHECK_FALSE(hasAnchorAt(document, kOnFence));

    desk.key(Qt::Key_T);
    desk.doubleClick({1, 0, 3});
    REQUIRE(edits.starts.size() == 1);
    CHECK(distance(edits.starts[0].position, {1, 0, 3}) < 0.1);
    CHECK(desk.messages == std::vector<std::string>{});
}

TEST_CASE("Saving takes in a field that is still being typed in", "[window]") {
    Desk desk;
    desk.openYard(kTwoSills);
    desk.click(kOnWall);
    desk.type(desk.the<QLineEdit>("Name"), "parapet");
    desk.key(Qt::Key_S, Qt::ControlModifier);
    CHECK_THAT(readFile(desk.folder / "yard.edits.json"), Mentions("parapet"));
}

TEST_CASE("Changing a value of the profile bakes again", "[window]") {
    Desk desk;
    desk.openYard();
    REQUIRE(anchorPassing(desk.document(), kOnFence).actions & kVault);
    desk.the<QDockWidget>("Profile").raise();
    desk.type(desk.the<QDoubleSpinBox>("vault.maxHeight"), "0.9");
    desk.key(Qt::Key_Return);
    settle(desk.document());
    CHECK_FALSE(actionsAt(desk.document().tile()->doc, kOnFence) & kVault);
    desk.document().undoStack().undo();
    settle(desk.document());
    CHECK(desk.the<QDoubleSpinBox>("vault.maxHeight").value() == Approx(1.25));
    CHECK(actionsAt(desk.document().tile()->doc, kOnFence) & kVault);
}

TEST_CASE("A click on a finding flies to it, and the quick fix is for the finding that is marked", "[window]") {
    Desk desk;
    desk.openYard(R"({"remove": [{"at": [0, 9, 5]}], "add": [
        {"id": "sill", "points": [[4, 3, 0], [6, 3, 0]], "normals": [[0, 0, 1], [0, 0, 1]], "actions": ["hang", "vault"]}]})");
    Document& document = desk.document();
    REQUIRE(document.findings().size() == 2);
    auto& list = desk.the<QTreeWidget>("findings");
    clickRow(list, 0);
    CHECK(document.selection() == Selection{{Item::Anchor, "sill"}});
    CHECK(distance(desk.view().camera.target, {5, 3, 0}) < 2);

    QTest::keyClick(&list, Qt::Key_Down);
    desk.the<QAbstractButton>("fix").click();
    CHECK(document.edits().remove.empty());
    clickRow(list, 0);
    desk.the<QAbstractButton>("fix").click();
    CHECK(anchorPassing(document, {5, 3, 0}).actions == kHang);
    REQUIRE(document.findings().size() == 1);
    CHECK(document.findings()[0].code == Code::UnseenAnchor);
}

TEST_CASE("A route is shown, played by the bot, coloured by reach and kept", "[window]") {
    Desk desk;
    desk.openYard();
    const auto answer = [&] {
        REQUIRE(eventually([&] { return !desk.the<QLabel>("routeText").text().startsWith("Searching"); }));
        return desk.the<QLabel>("routeText").text().toStdString();
    };
    desk.key(Qt::Key_0);
    desk.click({0, 0, 3});
    desk.click({0, 2.4, -1});
    CHECK_THAT(answer(), Mentions("Reachable"));
    desk.the<QAction>("Watch the bot").trigger();
    CHECK(desk.playUntil([](const Status& s) { return standsAbove(s, 2.3); }, 30));
    desk.key(Qt::Key_Escape);

    desk.the<QAction>("Paint the reach").trigger();
    answer();
    const Paint& paint = desk.view().notes.reach;
    CHECK(paint.anchors.at(anchorPassing(desk.document(), kOnWall).id) == paint.legend.front().colour);
    CHECK(paint.anchors.at(anchorPassing(desk.document(), kOnTower).id) == paint.legend.back().colour);
    CHECK_FALSE(paint.floors.empty());
    CHECK(desk.the<QWidget>("marks").isVisible());
    desk.view().camera.lookFrom({0, 14, 14}, {0, 2, 0});
    desk.click({0, 0, 3});
    desk.click({5, 6, -1});
    CHECK_THAT(answer(), Mentions("No route"));
    desk.the<QAction>("Keep the route").trigger();
    REQUIRE(desk.document().edits().routes.size() == 1);
    CHECK_FALSE(desk.document().edits().routes[0].reachable);
}

TEST_CASE("The timeline moves the bodies, and a click in the view puts them back at rest", "[window]") {
    Desk desk;
    desk.openSample();
    desk.view().camera.lookFrom({-3, 5, 19}, {0, 2, 9});
    auto& slider = desk.the<QSlider>("timeline");
    const QImage atRest = desk.view().grabFramebuffer();
    slider.setValue(5000);
    CHECK((desk.view().grabFramebuffer() != atRest));
    desk.click({-2, 0, 11});
    CHECK(slider.value() == 0);
}

TEST_CASE("A recorded run replays to the same place", "[window]") {
    Desk desk;
    desk.openYard();
    desk.hover({0, 0, 3});
    desk.key(Qt::Key_P);
    REQUIRE(desk.holdUntil(Qt::Key_W, [](const Status& s) { return s.pose.position.z < 0.6; }));
    desk.key(Qt::Key_Space);
    REQUIRE(desk.holdUntil(Qt::Key_W, [](const Status& s) { return s.mode == Mode::Anchor; }));
    desk.key(Qt::Key_Space);
    REQUIRE(desk.playUntil([](const Status& s) { return standsAbove(s, 2.3); }));
    for (int i = 0; i < 120; ++i) desk.view().advance(1.0 / 60);
    const Vec3 played = desk.view().session()->status().pose.position;
    desk.key(Qt::Key_Escape);

    REQUIRE(desk.view().lastRun());
    const Scenario run = readScenario(JsonFile(writeScenario(desk.view().lastRun().value_or(Scenario{})), "run"));
    Vec3 replayed;
    simulate(World({desk.document().tile().get(), 1}), run,
             [&](const Moment& moment) { replayed = moment.status.pose.position; });
    CHECK(distance(replayed, played) < 1e-6);
}

TEST_CASE("Closing with unsaved changes asks first", "[window]") {
    Desk desk;
    desk.openYard();
    desk.click(kOnWall);
    desk.key(Qt::Key_Delete);
    desk.answer = GENERATE(QMessageBox::Cancel, QMessageBox::Discard, QMessageBox::Save);
    desk.key(Qt::Key_Q, Qt::ControlModifier);
    CHECK(desk.questions.size() == 1);
    CHECK(desk.window.isVisible() == (desk.answer == QMessageBox::Cancel));
    CHECK(std::filesystem::exists(desk.folder / "yard.edits.json") == (desk.answer == QMessageBox::Save));
}

TEST_CASE("Autosaved edits are offered when their level is next opened", "[window]") {
    Desk desk(true);
    desk.openYard();
    desk.click(kOnWall);
    desk.key(Qt::Key_Delete);
    desk.document().autosave();
    desk.answer = QMessageBox::Yes;
    desk.openYard();
    CHECK(desk.questions.size() == 1);
    CHECK_FALSE(hasAnchorAt(desk.document(), kOnWall));
    CHECK(desk.window.isWindowModified());
}

TEST_CASE("The inspector sets a mesh's role, and resizes a volume with the arrow keys", "[window]") {
    Desk desk;
    desk.openYard();
    desk.click({0, 1.2, 0});
    desk.the<QComboBox>("Role").setFocus();
    desk.key(Qt::Key_Down);
    settle(desk.document());
    CHECK_FALSE(hasAnchorAt(desk.document(), kOnWall));

    desk.view().setFocus();
    desk.key(Qt::Key_9);
    desk.click({4, 2, 0});
    desk.click({6, 3, 0});
    const double width = desk.document().edits().volumes.at(0).box.size.x;
    desk.the<QDoubleSpinBox>("Width").setFocus();
    desk.key(Qt::Key_Up);
    desk.key(Qt::Key_Up);
    CHECK(desk.document().edits().volumes.at(0).box.size.x == Approx(width + 0.2).margin(0.01));
}

TEST_CASE("No name typed into the inspector makes an edits file that cannot be read", "[window]") {
    Desk desk;
    desk.openYard();
    desk.key(Qt::Key_9);
    desk.click({4, 2, 0});
    desk.click({6, 3, 0});
    desk.click({4, 4, 0});
    desk.click({6, 5, 0});
    const QString name = GENERATE(as<QString>{}, " ", "no-climb-1");
    desk.type(desk.the<QLineEdit>("Name"), name);
    desk.key(Qt::Key_Return);
    desk.key(Qt::Key_S, Qt::ControlModifier);
    CHECK(piton({"bake", (desk.folder / "yard.obj").string()}).status == 0);
    CHECK_NOTHROW(loadGraphDoc(desk.folder / "yard.piton.json"));
}

TEST_CASE("A hand anchor on every instance of a mesh is renamed and split on all of them", "[window]") {
    Desk desk;
    desk.openSample();
    Document& document = desk.document();
    const Vec3 left{13.6, 0.7, 10.6};
    const Vec3 right{14.4, 0.7, 10.6};
    const Vec3 toOther{-8.5, 0, -16.4};
    desk.view().camera.lookFrom({14, 1.5, 13}, {14, 0.7, 10.6});
    desk.the<QAction>("Apply to every instance of a mesh").trigger();
    desk.key(Qt::Key_3);
    desk.click(left - Vec3{0.1, 0, 0});
    desk.click(right + Vec3{0.1, 0, 0});
    desk.the<QAction>("Apply to every instance of a mesh").trigger();

    desk.type(desk.the<QLineEdit>("Name"), "slat@Crate4");
    desk.key(Qt::Key_Return);
    CHECK(anchorPassing(document, left + toOther).id == "slat@Crate5");
    CHECK(document.selection() == Selection{{Item::Anchor, "slat@Crate4"}});

    desk.view().setFocus();
    desk.key(Qt::Key_K);
    desk.click(mix(left, right, 0.5));
    CHECK(anchorPassing(document, left + toOther).id != anchorPassing(document, right + toOther).id);
}

TEST_CASE("The layout is remembered, and can be reset", "[window]") {
    QSettings().clear();
    {
        Desk first(true);
        first.the<QDockWidget>("Outliner").close();
        first.window.close();
    }
    Desk second(true);
    CHECK_FALSE(second.the<QDockWidget>("Outliner").isVisible());
    second.the<QAction>("Reset the layout").trigger();
    CHECK(second.the<QDockWidget>("Outliner").isVisible());
}

} // namespace piton::test
