// Small levels for tests. By habit the wall's face is z = 0, and the character comes from +z with +x on its right.
#pragma once
#include "authoring/simulate/simulate.hpp"
#include "tests/support/catch.hpp"

namespace piton::test {

class TestLevel {
public:
    TestLevel& withFloor(double half = 20);
    TestLevel& withWall(double height, double depth = 3, double halfWidth = 3, const std::string& name = "Wall");
    TestLevel& withBox(Vec3 low, Vec3 high, const std::string& name = "Box");
    /// A convex ring of points, swept by a vector.
    TestLevel& withPrism(std::vector<Vec3> ring, Vec3 along, const std::string& name = "Prism");
    TestLevel& withTower(Vec3 centre, double radius, double height, int sides = 32, const std::string& name = "Tower");
    /// A round rod between two points.
    TestLevel& withRod(Vec3 from, Vec3 to, double radius, int sides = 12, const std::string& name = "Rod");
    TestLevel& withTriangles(std::span<const Triangle> triangles, const std::string& name = "Mesh");
    /// Of the solid added last, without the "piton_".
    TestLevel& withProperty(const std::string& key, const std::string& value);
    TestLevel& withBody(const std::string& glob);
    /// Both take JSON text.
    TestLevel& withProfile(const std::string& json);
    TestLevel& withEdits(const std::string& json);

    Model& model() { return m_model; }
    std::string obj() const;
    Tile bake() const;

private:
    Model m_model{.nodes = {{}}};
    ImportSettings m_settings;
    std::string m_profile = "{}", m_edits = "{}";
};

/// The anchors that pass a point and face about that way.
std::vector<const AnchorDoc*> anchorsAt(const GraphDoc& graph, Vec3 point, Vec3 normal = {0, 0, 1},
                                        double within = 0.06);
Actions actionsAt(const GraphDoc& graph, Vec3 point, Vec3 normal = {0, 0, 1});

/// A baked level on Bullet, with one character on it.
struct Rig {
    explicit Rig(const TestLevel& level, std::span<const BodyMotion> motion = {}, std::span<const Prop> props = {});
    explicit Rig(Tile baked, std::span<const BodyMotion> motion = {}, std::span<const Prop> props = {});

    Context context() const {
        Context all = stage.context(profile);
        all.scene = &scene;
        all.shared = &shared;
        if (moves) all.moves = moves;
        return all;
    }
    Status status() const { return statusOf(context(), character); }
    Vec3 feet() const { return status().pose.position; }

    void spawnAt(Vec3 feet, Vec3 facing = kForward) { character = spawn(context(), feet, facing); }
    void attachAt(Vec3 hands) { character = startCharacter(context(), {.position = hands, .attached = true}); }
    /// Presses last one step. It notes the events, and each mode that it enters.
    void play(Input input, double duration);
    /// False where that takes more than `patience` seconds.
    bool playUntil(Mode mode, Input input, double patience = 10);
    std::size_t count(EventKind kind) const;

    Tile tile;
    World world;
    Stage stage;
    Scene scene;
    Shared shared;
    Profile profile;
    const MoveSet* moves = nullptr; ///< In place of the world's.
    Character character;
    double rate = 60, seconds = 0;
    std::vector<Event> events;
    std::vector<Mode> modes;
};

/// A folder that goes when the test ends.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    Path operator/(const std::string& name) const { return m_folder / name; }
    Path write(const std::string& name, std::string_view bytes) const;

private:
    Path m_folder;
};

inline Path sourcePath(const std::string& relative) {
    return Path(PITON_SOURCE_DIR) / relative;
}
/// The sample level with its edits, baked once.
const Tile& courtyard();

struct Outcome {
    int status = 0;
    std::string out, err;
};
/// On Windows, a path does not convert to a narrow string by itself.
struct Word : std::string {
    using std::string::string;
    Word(const std::string& text) : std::string(text) {}
    Word(const Path& path) : std::string(path.string()) {}
};
/// Runs the command line in this process.
Outcome piton(const std::vector<std::string>& words);
inline Outcome piton(std::initializer_list<Word> words) {
    return piton(std::vector<std::string>(words.begin(), words.end()));
}

} // namespace piton::test
