#include "authoring/bake/fit.hpp"
#include "tests/editor/test_editor.hpp"

#include <random>

namespace piton::test {
namespace {

struct OpenYard {
    explicit OpenYard(const std::string& edits = {}) {
        QObject::connect(&document, &Document::failed,
                         [this](const QString& text) { failures.push_back(text.toStdString()); });
        if (!edits.empty()) folder.write("yard.edits.json", edits);
        open(folder.write("yard.obj", editorYard().obj()));
    }
    void open(const Path& path) {
        document.open(path);
        settle(document);
        REQUIRE(document.isOpen());
    }
    void edit(const std::function<void(EditBuilder&)>& change) {
        EditBuilder builder = document.builder();
        change(builder);
        document.commit("Edit", builder);
        settle(document);
    }
    void erase(Vec3 point) {
        edit([&](EditBuilder& b) { b.erase({itemPassing(document, point)}); });
    }
    const GraphDoc& graph() const { return document.tile()->doc; }

    Scratch folder;
    std::vector<std::string> failures;
    Document document{folder / "recovery"};
};

Curve facingFront(std::vector<Vec3> points) {
    std::vector<Vec3> normals(points.size(), Vec3{0, 0, 1});
    return {std::move(points), std::move(normals)};
}

void editAtRandom(EditBuilder& b, const Tile& tile, std::mt19937& random) {
    const auto fraction = [&] { return double(random() % 1000) / 1000; };
    const auto onTower = [&] { return Vec3{3.6 + 2.8 * fraction(), 1 + 4.5 * fraction(), 0}; };
    const auto anyAnchor = [&]() -> const AnchorDoc& { return tile.doc.anchors[random() % tile.doc.anchors.size()]; };
    const auto middleOf = [&](const AnchorDoc& anchor) {
        const Line line = Line::of(curveInLevel(tile.doc, anchor));
        return line.at(line.length() / 2).point;
    };
    const AnchorDoc& one = anyAnchor();
    const AnchorDoc& other = anyAnchor();
    const Selection both{{Item::Anchor, one.id}, {Item::Anchor, other.id}};
    const Vec3 here = onTower();
    const Vec3 there = onTower();
    const bool heads = random() % 2 == 0;
    switch (random() % 17) {
    case 0: b.addAnchor(facingFront({here}), "hold", {}); break;
    case 1: b.addAnchor(facingFront({here, here + Vec3{0.5, 0.1, 0}, here + Vec3{1, 0, 0}}), "ledge", kHang); break;
    case 2: b.erase({{Item::Anchor, one.id}}); break;
    case 3: b.erase({{Item::Removal, {}, 0}}); break;
    case 4: b.move(both, up(fraction())); break;
    case 5: b.duplicate(both, up(0.5)); break;
    case 6: b.flip(both); break;
    case 7: b.split(one.id, middleOf(one)); break;
    case 8: b.join(both); break;
    case 9: b.change(one.id, {.tags = std::vector<std::string>{"wet"}}); break;
    case 10: b.change(one.id, {.id = "named-" + std::to_string(random() % 4)}); break;
    case 11: one.id != other.id ? b.link(one.id, middleOf(one), other.id, middleOf(other), heads) : void(); break;
    case 12: b.addVolume(Box::around(here, 0.4)); break;
    case 13:
        b.addStart(here, kForward);
        b.addRoute(here, there, heads);
        break;
    case 14: b.setRole("Fence", heads ? Role::Block : Role::Anchors); break;
    case 15: b.setBody("Fence", heads); break;
    default: b.setImport({.scale = heads ? 1.1 : 1.0, .bodies = b.edits.import.bodies});
    }
}

} // namespace

TEST_CASE("Any run of commands saves what `piton bake` gives, and undone gives the starting bytes") {
    const unsigned seed = GENERATE(range(1U, 12U));
    CAPTURE(seed);
    std::mt19937 random(seed);
    OpenYard yard;
    const auto bytes = [&] { return writeEdits(yard.document.edits()) + writeGraph(yard.graph()); };
    std::vector<std::string> history{bytes()};
    QUndoStack& undo = yard.document.undoStack();
    while (undo.count() < 20) {
        yard.edit([&](EditBuilder& b) { editAtRandom(b, *yard.document.tile(), random); });
        if (std::size_t(undo.count()) == history.size()) history.push_back(bytes());
    }

    yard.document.save();
    settle(yard.document);
    const std::string saved = readFile(yard.folder / "yard.piton.json");
    std::filesystem::remove(yard.folder / "yard.piton.json");
    const Outcome baked = piton({"bake", (yard.folder / "yard.obj").string()});
    REQUIRE(baked.status == 0);
    CHECK((readFile(yard.folder / "yard.piton.json") == saved));

    while (undo.canUndo()) {
        undo.undo();
        settle(yard.document);
        CAPTURE(undo.index());
        REQUIRE((bytes() == history[std::size_t(undo.index())]));
    }
    undo.setIndex(undo.count());
    settle(yard.document);
    CHECK((bytes() == history.back()));
    CHECK(yard.failures == std::vector<std::string>{});
}

TEST_CASE("Keys of an edits file that the editor does not know are kept") {
    OpenYard yard(R"({"studio": {"owner": "ana"}, "add": [{"id": "sill", "ticket": "LD-7",
        "points": [[4, 2, 0], [6, 2, 0]], "normals": [[0, 0, 1], [0, 0, 1]]}]})");
    yard.edit([](EditBuilder& b) { b.move({{Item::Anchor, "sill"}}, up(0.25)); });
    yard.document.save();
    CHECK(hasAnchorAt(yard.document, {5, 2.25, 0}));
    CHECK_THAT(readFile(yard.folder / "yard.edits.json"), Mentions("\"ana\"") && Mentions("\"LD-7\""));
}

TEST_CASE("A level that changes on disk is read again, and keeps its unsaved edits") {
    OpenYard yard;
    yard.erase(kOnWall);
    for (const double z : {4.0, 6.0}) {
        writeFile(yard.folder / "yard.obj", editorYard().withBox({-1, 0, z - 1}, {1, 2, z}, "Shed").obj());
        REQUIRE(eventually([&] { return hasAnchorAt(yard.document, {0, 2, z}); }));
    }
    CHECK_FALSE(hasAnchorAt(yard.document, kOnWall));
    yard.document.undoStack().undo();
    settle(yard.document);
    CHECK(hasAnchorAt(yard.document, kOnWall));
}

TEST_CASE("Edits stay on their walls when the scale or the up axis changes") {
    OpenYard yard(R"({"add": [{"id": "loose", "points": [[4, 3, 0], [6, 3, 0]], "normals": [[0, 0, 1], [0, 0, 1]]}]})");
    yard.edit([](EditBuilder& b) { b.addAnchor(facingFront({{4, 2, 0}, {6, 2, 0}}), "ledge", {}); });
    yard.erase(kOnWall);

    yard.edit([](EditBuilder& b) { b.setImport({.scale = 1.5}); });
    CHECK(hasAnchorAt(yard.document, Vec3{5, 2, 0} * 1.5));
    CHECK(hasAnchorAt(yard.document, Vec3{5, 3, 0} * 1.5));
    CHECK(hasAnchorAt(yard.document, kOnFence * 1.5));
    CHECK_FALSE(hasAnchorAt(yard.document, kOnWall * 1.5));
    CHECK(yard.graph().orphans.empty());

    yard.edit([](EditBuilder& b) { b.setImport({.up = UpAxis::Z}); });
    // Their wall now lies flat, so they face upwards and are kept as orphans.
    REQUIRE(yard.graph().orphans.size() >= 2);
    for (const Orphan& orphan : yard.graph().orphans)
        if (orphan.list == "add") CHECK(orphan.at == Vec3{4, 0, orphan.index == 0 ? -3.0 : -2.0});
    yard.edit([](EditBuilder& b) { b.setImport({}); });
    CHECK(hasAnchorAt(yard.document, {5, 2, 0}));
    CHECK(hasAnchorAt(yard.document, {5, 3, 0}));
    CHECK(yard.failures == std::vector<std::string>{});
}

TEST_CASE("An edit can be made on every instance of a mesh") {
    OpenYard yard;
    yard.open(yard.folder.write("court.glb", readFile(sourcePath("samples/courtyard/courtyard.glb"))));
    const Vec3 near{5.5, 1.2, -5.8};
    const Vec3 far{14, 1.2, 10.6};
    const Vec3 down{0, -0.5, 0};
    const Vec3 side{0.4, 0, 0};
    yard.document.everyInstance = GENERATE(false, true);

    yard.erase(near);
    CHECK_FALSE(hasAnchorAt(yard.document, near));
    CHECK(hasAnchorAt(yard.document, far) != yard.document.everyInstance);

    yard.edit([&](EditBuilder& b) { b.addAnchor(facingFront({near + down - side, near + down + side}), "ledge", {}); });
    CHECK(yard.document.selection() == Selection{itemPassing(yard.document, near + down)});
    CHECK(hasAnchorAt(yard.document, far + down) == yard.document.everyInstance);
}

TEST_CASE("A deleted anchor is restored under its old name") {
    OpenYard yard;
    const Item before = itemPassing(yard.document, kOnWall);
    yard.erase(kOnWall);
    REQUIRE_FALSE(hasAnchorAt(yard.document, kOnWall));
    yard.edit([](EditBuilder& b) { b.erase({{Item::Removal, {}, 0}}); });
    CHECK(itemPassing(yard.document, kOnWall).id == before.id);
    CHECK_FALSE(yard.document.isModified());
}

TEST_CASE("A flipped anchor faces the other way, and a duplicate keeps the tags") {
    OpenYard yard;
    const Item ledge = itemPassing(yard.document, kOnWall);
    yard.edit([&](EditBuilder& b) { b.change(ledge.id, {.tags = std::vector<std::string>{"wet"}}); });
    yard.edit([&](EditBuilder& b) { b.duplicate({ledge}, up(-0.5)); });
    CHECK(anchorPassing(yard.document, kOnWall - up(0.5)).tags == std::vector<std::string>{"wet"});
    yard.edit([&](EditBuilder& b) { b.flip({ledge}); });
    CHECK_FALSE(hasAnchorAt(yard.document, kOnWall));
    CHECK(anchorsAt(yard.graph(), kOnWall, {0, 0, -1}).size() == 1);
    CHECK(yard.graph().orphans.empty());
}

TEST_CASE("Joined anchors are one, and keep the links that were drawn to either") {
    OpenYard yard;
    const Vec3 left{-1, 2.4, 0};
    const Vec3 right{1, 2.4, 0};
    const auto idAt = [&](Vec3 point) { return anchorPassing(yard.document, point).id; };
    yard.edit([&](EditBuilder& b) { b.split(idAt(kOnWall), {0, 2.4, 0}); });
    REQUIRE(idAt(left) != idAt(right));
    yard.edit([&](EditBuilder& b) {
        b.link(idAt(left), left, idAt(right), right, true);
        b.link(idAt(right), right, idAt(kOnTower), kOnTower, true);
    });
    yard.edit([&](EditBuilder& b) { b.join({{Item::Anchor, idAt(left)}, {Item::Anchor, idAt(right)}}); });
    CHECK(idAt(left) == idAt(right));
    REQUIRE(yard.document.edits().links.size() == 1);
    CHECK(yard.document.edits().links[0].from.id == idAt(right));
    CHECK(yard.graph().orphans.empty());
}

TEST_CASE("A broken file gives a message, and leaves the open document alone") {
    OpenYard yard;
    yard.erase(kOnWall);
    const auto before = yard.document.tile();
    yard.folder.write("other.edits.json", "{\"add\": [");
    for (const Path& path :
         {yard.folder.write("broken.glb", "glTF, it is not"), yard.folder / "missing.obj",
          yard.folder.write("broken.piton.json", "[]"), yard.folder.write("other.obj", editorYard().obj())}) {
        yard.failures.clear();
        yard.open(path);
        REQUIRE(yard.failures.size() == 1);
        CHECK_THAT(yard.failures[0], Mentions(path.stem().string()));
        CHECK(yard.document.tile() == before);
        CHECK(yard.document.undoStack().canUndo());
    }
}

TEST_CASE("A cancelled bake changes nothing, and saving catches up with it") {
    OpenYard yard;
    const auto before = yard.document.tile();
    EditBuilder builder = yard.document.builder();
    builder.setRole("Wall", Role::Block);
    yard.document.commit("Change role", builder);
    REQUIRE(yard.document.baking().isBusy());
    yard.document.baking().cancel();
    settle(yard.document);
    CHECK(yard.document.tile() == before);

    yard.document.save();
    settle(yard.document);
    CHECK(anchorsAt(loadGraphDoc(yard.folder / "yard.piton.json"), kOnWall).empty());
    CHECK(yard.failures == std::vector<std::string>{});
}

TEST_CASE("Saving asks before it overwrites an edits file that cannot be merged") {
    Desk desk;
    desk.openYard();
    desk.document().select({itemPassing(desk.document(), kOnWall)});
    desk.the<QAction>("Delete").trigger();
    const Path file = desk.folder.write("yard.edits.json", R"({"theirs": )");

    desk.the<QAction>("Save").trigger();
    REQUIRE(desk.questions.size() == 1);
    CHECK_THAT(desk.questions[0], Mentions("yard.edits.json"));
    CHECK(readFile(file) == R"({"theirs": )");

    desk.answer = QMessageBox::Yes;
    desk.the<QAction>("Save").trigger();
    desk.the<QAction>("Save").trigger();
    CHECK(desk.questions.size() == 2);
    CHECK(readFile(file) == writeEdits(desk.document().edits()));
}

TEST_CASE("Saving on the way out writes the graph too, though its bake was still running") {
    Desk desk;
    desk.openYard();
    EditBuilder builder = desk.document().builder();
    builder.setRole("Wall", Role::Block);
    desk.document().commit("Change role", builder);
    desk.answer = QMessageBox::Save;
    REQUIRE(desk.window.close());
    CHECK(anchorsAt(loadGraphDoc(desk.folder / "yard.piton.json"), kOnWall).empty());
}

TEST_CASE("With no OpenGL the window says so, and the tools do no harm") {
    REQUIRE(QGuiApplication::platformName() == "offscreen");
    Desk desk;
    desk.openYard();
    CHECK(desk.the<QLabel>("noOpenGl").isVisible());
    CHECK_THAT(desk.the<QLabel>("noOpenGl").text().toStdString(), Mentions("no OpenGL"));
    for (const char* name : {"Spline", "Play here", "Frame all", "X-ray", "Watch the bot"})
        desk.the<QAction>(name).trigger();
    CHECK_FALSE(desk.document().isModified());
}

} // namespace piton::test
