// Whatever the editor saves must open again, and give the same graph, on nodes that are turned, scaled, mirrored and
// nested.
#include "authoring/bake/fit.hpp"
#include "runtime/rules/zones.hpp"
#include "tests/editor/test_editor.hpp"
#include "tests/support/gltf_builder.hpp"

#include <random>

namespace piton::test {
namespace {

class Dice {
public:
    explicit Dice(unsigned seed) : m_random(seed) {}
    std::size_t below(std::size_t count) { return m_random() % count; }
    double between(double low, double high) { return mix(low, high, double(below(1000)) / 1000); }
    bool heads() { return below(2) == 0; }

    /// A right angle, as an exporter gives, or any turn; a scale from tiny to huge, which may be uneven or mirrored.
    Affine transform() {
        const Vec3 axis = heads() ? Vec3{1, 0, 0} : unit({between(-1, 1), between(-1, 1), between(0.1, 1)});
        const double degrees = heads() ? -90 : between(0, 360);
        const double size = std::pow(10, double(below(6)) - 3);
        const Vec3 scale = Vec3{heads() ? 1.0 : -1.0, heads() ? 1 : between(0.5, 2), 1} * size;
        return Affine::from(Vec3{between(-3, 3), between(-3, 3), between(-3, 3)} * std::min(size, 1.0),
                            rotationAbout(axis, degrees), scale);
    }

private:
    std::mt19937 m_random;
};

std::string matrixOf(const Affine& m) {
    std::string text = "\"matrix\": ";
    appendJson(text, std::vector<double>{m.x.x, m.x.y, m.x.z, 0, m.y.x, m.y.y, m.y.z, 0, m.z.x, m.z.y, m.z.z, 0,
                                         m.origin.x, m.origin.y, m.origin.z, 1});
    return text;
}

/// The editor's yard, with each mesh under two random transforms that its vertices undo.
Path writeTwistedYard(const Scratch& folder, Dice& dice) {
    GltfBuilder gltf;
    TestLevel yard = editorYard();
    for (ModelMesh& mesh : yard.model().meshes) {
        const Affine outer = dice.transform();
        Affine inner = dice.transform();
        inner.origin = {};
        const Affine toNode = (outer * inner).inverted();
        for (Float3& vertex : mesh.vertices) vertex = narrowed(toNode.point(widened(vertex)));
        if (toNode.determinant() < 0) std::reverse(mesh.triangles.begin(), mesh.triangles.end());
        const std::string positions =
            gltf.accessor(mesh.vertices, R"("componentType": 5126, "type": "VEC3", "count": 8)");
        const std::string indices =
            gltf.accessor(mesh.triangles, R"("componentType": 5125, "type": "SCALAR", "count": 36)");
        const std::string shape =
            gltf.addMesh(R"("attributes": {"POSITION": )" + positions + R"(}, "indices": )" + indices);
        const std::string node =
            gltf.add("nodes", matrixOf(inner) + R"(, "name": ")" + mesh.name + R"(", "mesh": )" + shape);
        gltf.add("nodes", matrixOf(outer) + ", \"children\": [" + node + "]");
    }
    return gltf.write(folder);
}

void openIn(Document& document, const Path& level) {
    document.open(level);
    settle(document);
    REQUIRE(document.isOpen());
}

void apply(Document& document, const std::function<void(EditBuilder&)>& change) {
    EditBuilder builder = document.builder();
    change(builder);
    document.commit("Edit", builder);
    settle(document);
}

constexpr std::size_t kOperations = 22;

void operate(std::size_t operation, EditBuilder& b, const Tile& tile, Dice& dice) {
    const auto middleOf = [&](const AnchorDoc& anchor) {
        const Line line = Line::of(curveInLevel(tile.doc, anchor));
        return line.at(line.length() / 2).point;
    };
    const AnchorDoc& one = tile.doc.anchors[dice.below(tile.doc.anchors.size())];
    const AnchorDoc& other = tile.doc.anchors[dice.below(tile.doc.anchors.size())];
    const Selection both{{Item::Anchor, one.id}, {Item::Anchor, other.id}};
    const Vec3 here{dice.between(3.6, 5.4), dice.between(1, 4), 0};
    const Vec3 front{0, 0, 1};
    switch (operation) {
    case 0: return b.addAnchor({{here}, {front}}, "hold", {});
    case 1: return b.addAnchor({{here, here + up(1.5)}, {front, front}}, "pipe", {});
    case 2:
        return b.addAnchor({{here, here + Vec3{0.5, 0.1, 0}, here + Vec3{1, 0, 0}}, {front, front, front}}, "ledge",
                           kHang);
    case 3: return b.erase({{Item::Anchor, one.id}});
    case 4: return b.erase({{Item::Removal, {}, 0}});
    case 5: return b.move(both, up(dice.between(0, 0.2)));
    case 6: return b.duplicate(both, up(0.3));
    case 7: return b.flip(both);
    case 8: return void(b.split(one.id, middleOf(one)));
    case 9: return void(b.join(both));
    case 10: return b.reshape(one.id, withPointAt(curveInLevel(tile.doc, one), middleOf(one)));
    case 11: return b.reshape(one.id, withoutPoint(curveInLevel(tile.doc, one), 0));
    case 12:
        return void(b.change(
            one.id,
            {.type = "hold", .data = "{\"a\":1}", .actions = kHang, .overrides = Overrides{{"climb.speed", 2}}}));
    case 13:
        return void(b.change(
            one.id, {.id = "named-" + std::to_string(dice.below(3)), .tags = std::vector<std::string>{"wet"}}));
    case 14: return b.link(one.id, middleOf(one), other.id, middleOf(other), dice.heads());
    case 15: return b.addVolume(Box::around(middleOf(one), 0.3));
    case 16: return b.addStart(atHeight(here + front, 0), kForward);
    case 17: return b.addRoute(atHeight(here + front, 0), kOnWall, dice.heads());
    case 18: return b.move({{Item::Volume, {}, 0}, {Item::Start, {}, 0}}, {0.1, 0, 0});
    case 19: return b.setRole("Fence", dice.heads() ? Role::Block : Role::Climbable);
    case 20: return b.setBody(dice.heads() ? "Tower" : "Wall", true);
    default: return b.setImport({.scale = dice.between(0.85, 1.1), .bodies = b.edits.import.bodies});
    }
}

} // namespace

TEST_CASE("Every operation on twisted nodes is saved, and reopens as the same graph") {
    const unsigned seed = GENERATE(range(1U, 17U));
    CAPTURE(seed);
    Dice dice(seed);
    const Scratch folder;
    const Path level = writeTwistedYard(folder, dice);
    Document document(folder / "recovery");
    openIn(document, level);
    const std::size_t first = dice.below(kOperations);
    for (std::size_t i = 0; i < kOperations; ++i) {
        document.everyInstance = dice.below(4) == 0;
        // 7 has no factor in common with their number, so each comes once.
        apply(document, [&](EditBuilder& b) { operate((first + 7 * i) % kOperations, b, *document.tile(), dice); });
    }
    document.save();
    settle(document);

    Document reopened(folder / "recovery");
    openIn(reopened, level);
    for (const InvalidEdit& invalid : invalidEdits(reopened.edits())) FAIL(invalid.message);
    CHECK(writeEdits(reopened.edits()) == writeEdits(document.edits()));
    CHECK((writeGraph(reopened.tile()->doc) == writeGraph(document.tile()->doc)));
    CHECK(piton({"bake", level.string(), "--check"}).status == 0);
}

TEST_CASE("On twisted nodes and bodies, what is drawn lies where it was drawn") {
    const unsigned seed = GENERATE(range(1U, 17U));
    CAPTURE(seed);
    Dice dice(seed);
    const Scratch folder;
    Document document(folder / "recovery");
    openIn(document, writeTwistedYard(folder, dice));
    apply(document, [&](EditBuilder& b) { b.setBody("Tower", seed % 2 == 0); });
    const Vec3 front{0, 0, 1};
    apply(document, [&](EditBuilder& b) { b.addAnchor({{{5, 0.5, 0}, {5, 5, 0}}, {front, front}}, "pipe", {}); });
    const GraphDoc& graph = document.tile()->doc;
    REQUIRE(graph.find("pipe-1"));
    const Curve pipe = curveInLevel(graph, *graph.find("pipe-1"));
    CHECK(distance(pipe.points[1], {5, 5, 0}) < 1e-3);
    CHECK(distance(pipe.normals[0], front) < 1e-3);

    apply(document, [&](EditBuilder& b) { b.addVolume({{3.6, 5.8, -0.2}, {6.4, 6.2, 0.2}}); });
    const NoClimbBox& box = document.tile()->doc.volumes.at(0);
    for (const double x : {3.7, 6.3})
        CHECK(contains(box.zone(), document.tile()->doc.restOf(box.body).toLocal({x, 6, 0})));
}

TEST_CASE("A wrong entry is a finding in the editor, and is still in the file after a save") {
    const Scratch folder;
    folder.write("yard.edits.json", R"({"add": [{"id": "sill", "points": "soon"}]})");
    Document document(folder / "recovery");
    openIn(document, folder.write("yard.obj", editorYard().obj()));
    CHECK(document.findings().at(0).code == Code::InvalidEdit);
    apply(document, [&](EditBuilder& b) { b.erase({itemPassing(document, kOnWall)}); });
    document.save();
    CHECK_THAT(readFile(folder / "yard.edits.json"), Mentions("\"soon\"") && Mentions("\"remove\""));
    apply(document, [](EditBuilder& b) { b.eraseEntry("setAside", 0); });
    CHECK(document.findings().empty());
}

} // namespace piton::test
