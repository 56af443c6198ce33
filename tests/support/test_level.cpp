#include "tests/support/test_level.hpp"

#include "authoring/bake/fit.hpp"
#include "authoring/edits/edited_bake.hpp"
#include "cli/command.hpp"
#include "runtime/character/presses.hpp"

#include <random>
#include <sstream>

namespace piton::test {

TestLevel& TestLevel::withFloor(double half) {
    return withBox({-half, -1, -half}, {half, 0, half}, "Floor");
}

TestLevel& TestLevel::withWall(double height, double depth, double halfWidth, const std::string& name) {
    return withBox({-halfWidth, 0, -depth}, {halfWidth, height, 0}, name);
}

TestLevel& TestLevel::withBox(Vec3 low, Vec3 high, const std::string& name) {
    return withPrism({low, {low.x, low.y, high.z}, {high.x, low.y, high.z}, {high.x, low.y, low.z}}, up(high.y - low.y),
                     name);
}

TestLevel& TestLevel::withPrism(std::vector<Vec3> ring, Vec3 along, const std::string& name) {
    if (dot(cross(ring[1] - ring[0], ring[2] - ring[1]), along) < 0) std::reverse(ring.begin(), ring.end());
    ModelMesh mesh{.name = name};
    for (const Vec3 shift : {Vec3{}, along})
        for (const Vec3 point : ring) mesh.vertices.push_back(narrowed(point + shift));
    const auto count = std::uint32_t(ring.size());
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t next = (i + 1) % count;
        mesh.triangles.insert(mesh.triangles.end(), {i, next, count + next, i, count + next, count + i});
        if (i >= 2) mesh.triangles.insert(mesh.triangles.end(), {0, i, i - 1, count, count + i - 1, count + i});
    }
    m_model.nodes.push_back({.name = name, .parent = 0, .meshes = {std::uint32_t(m_model.meshes.size())}});
    m_model.meshes.push_back(std::move(mesh));
    return *this;
}

TestLevel& TestLevel::withTower(Vec3 centre, double radius, double height, int sides, const std::string& name) {
    std::vector<Vec3> ring;
    ring.reserve(std::size_t(sides));
    for (int i = 0; i < sides; ++i) ring.push_back(centre + yawed({0, 0, radius}, 360.0 * i / sides));
    return withPrism(ring, up(height), name);
}

TestLevel& TestLevel::withRod(Vec3 from, Vec3 to, double radius, int sides, const std::string& name) {
    const Vec3 axis = unit(to - from);
    const Vec3 spoke = unit(cross(axis, std::abs(axis.z) < 0.9 ? kForward : kUp)) * radius;
    std::vector<Vec3> ring;
    ring.reserve(std::size_t(sides));
    for (int i = 0; i < sides; ++i) ring.push_back(from + rotate(rotationAbout(axis, 360.0 * i / sides), spoke));
    return withPrism(ring, to - from, name);
}

TestLevel& TestLevel::withTriangles(std::span<const Triangle> triangles, const std::string& name) {
    ModelMesh mesh{.name = name};
    for (const Triangle& triangle : triangles)
        for (const Vec3& corner : {triangle.a, triangle.b, triangle.c}) {
            mesh.triangles.push_back(std::uint32_t(mesh.vertices.size()));
            mesh.vertices.push_back(narrowed(corner));
        }
    m_model.nodes.push_back({.name = name, .parent = 0, .meshes = {std::uint32_t(m_model.meshes.size())}});
    m_model.meshes.push_back(std::move(mesh));
    return *this;
}

TestLevel& TestLevel::withProperty(const std::string& key, const std::string& value) {
    m_model.nodes.back().properties.emplace_back(key, value);
    return *this;
}
TestLevel& TestLevel::withBody(const std::string& glob) {
    m_settings.bodies.push_back(glob);
    return *this;
}
TestLevel& TestLevel::withProfile(const std::string& json) {
    m_profile = json;
    return *this;
}
TestLevel& TestLevel::withEdits(const std::string& json) {
    m_edits = json;
    return *this;
}

std::string TestLevel::obj() const {
    std::ostringstream text;
    text.precision(9);
    std::size_t first = 1;
    for (const ModelMesh& mesh : m_model.meshes) {
        text << "o " << mesh.name << "\n";
        for (const Float3& v : mesh.vertices) text << "v " << v[0] << ' ' << v[1] << ' ' << v[2] << "\n";
        for (std::size_t i = 0; i < mesh.triangles.size(); i += 3)
            text << "f " << first + mesh.triangles[i] << ' ' << first + mesh.triangles[i + 1] << ' '
                 << first + mesh.triangles[i + 2] << "\n";
        first += mesh.vertices.size();
    }
    return text.str();
}

Tile TestLevel::bake() const {
    Recipe recipe{.level = "level.obj",
                  .editsPath = "level.edits.json",
                  .edits = readEdits(JsonFile(m_edits, "level.edits.json")),
                  .flags = m_settings};
    if (m_profile != "{}") recipe.edits.profile = readProfilePatch(JsonFile(m_profile, "profile.json").root());
    const Profile profile = recipe.loadProfile();
    const auto terrain = std::make_shared<const Terrain>(loadLevel(recipe, profile, std::make_shared<Model>(m_model)));
    return tileOf(bakeGraph(*terrain, profile, recipe.edits), terrain, recipe, "level.piton.json");
}

std::vector<const AnchorDoc*> anchorsAt(const GraphDoc& graph, Vec3 point, Vec3 normal, double within) {
    std::vector<const AnchorDoc*> found;
    for (const AnchorDoc& anchor : graph.anchors) {
        const Line line = Line::of(curveInLevel(graph, anchor));
        const AnchorPoint at = line.at(line.nearest(point));
        if (distance(at.point, point) <= within && dot(at.normal, normal) > 0.7) found.push_back(&anchor);
    }
    return found;
}

Actions actionsAt(const GraphDoc& graph, Vec3 point, Vec3 normal) {
    Actions actions = 0;
    for (const AnchorDoc* anchor : anchorsAt(graph, point, normal)) actions |= anchor->actions;
    return actions;
}

Rig::Rig(const TestLevel& level, std::span<const BodyMotion> motion, std::span<const Prop> props)
    : Rig(level.bake(), motion, props) {}
Rig::Rig(Tile baked, std::span<const BodyMotion> motion, std::span<const Prop> props)
    : tile(std::move(baked)), world({&tile, 1}), stage(world, motion, props), scene(world.scene()),
      profile(tile.doc.profile) {}

void Rig::play(Input input, double duration) {
    for (long steps = std::max(1L, std::lround(duration * rate)); steps > 0; --steps) {
        stage.setTime(seconds += 1 / rate, 1 / rate);
        for (const Event& event : step(context(), character, input, 1 / rate)) events.push_back(event);
        if (const Mode mode = status().mode; modes.empty() || modes.back() != mode) modes.push_back(mode);
        clearPresses(input);
    }
}

bool Rig::playUntil(Mode mode, Input input, double patience) {
    for (const double end = seconds + patience; seconds < end;) {
        play(input, 0);
        if (modes.back() == mode) return true;
        clearPresses(input);
    }
    return false;
}

std::size_t Rig::count(EventKind kind) const {
    return std::size_t(
        std::count_if(events.begin(), events.end(), [&](const Event& event) { return event.kind == kind; }));
}

Scratch::Scratch()
    : m_folder(std::filesystem::temp_directory_path() / ("piton-test-" + std::to_string(std::random_device()()))) {
    std::filesystem::create_directories(m_folder);
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(m_folder, ignored);
}

Path Scratch::write(const std::string& name, std::string_view bytes) const {
    writeFile(m_folder / name, bytes);
    return m_folder / name;
}

const Tile& courtyard() {
    static const Tile tile = [] {
        Recipe recipe = loadRecipe(sourcePath("samples/courtyard/courtyard.glb"));
        const Profile profile = recipe.loadProfile();
        const auto terrain = std::make_shared<const Terrain>(loadLevel(recipe, profile));
        return tileOf(bakeGraph(*terrain, profile, recipe.edits), terrain, recipe, "courtyard.piton.json");
    }();
    return tile;
}

Outcome piton(const std::vector<std::string>& words) {
    std::ostringstream out;
    std::ostringstream err;
    const int status = runPiton(words, out, err);
    return {status, out.str(), err.str()};
}

} // namespace piton::test
