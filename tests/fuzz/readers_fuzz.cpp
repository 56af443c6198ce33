// One libFuzzer target for all our own readers: the first byte picks which. A reader may refuse, but must not crash,
// and what it accepts must be safe to use.

#include "formats/cook.hpp"
#include "formats/edits_file.hpp"
#include "formats/project_file.hpp"
#include "formats/scenario_file.hpp"
#include "piton/pose.hpp"

#include <cstring>

namespace piton {
namespace {

class OpenAir final : public CollisionWorld {
    std::optional<Hit> raycast(const Vec3& /*from*/, const Vec3& /*to*/, Probe /*probe*/) const override { return {}; }
    std::optional<Hit> sweep(const Capsule& /*capsule*/, const Vec3& /*motion*/) const override { return {}; }
    std::optional<Contact> overlap(const Capsule& /*capsule*/) const override { return {}; }
    std::optional<BodyState> body(BodyId /*id*/) const override { return BodyState{}; }
};

void stepAbout(const Context& context, Character character) {
    for (int i = 0; i < 12; ++i) {
        step(context, character,
             {.move = kForward, .climbRight = i % 3 - 1.0, .climbUp = i % 4 - 1.0, .jump = i % 5 == 4, .dash = i == 6},
             0.05);
        statusOf(context, character);
        poseOf(context, character);
        quantise(character);
    }
}

void climbAbout(const Graph& graph) {
    const OpenAir air;
    Scene scene;
    scene.add(graph);
    const Context context{air, graph.profile(), &scene};
    for (std::uint32_t i = 0; i < std::min(graph.anchorCount(), 4U); ++i) {
        graph.find(graph.anchor(i).id);
        graph.tag(i, 0);
        graph.link(i);
        const Vec3 grip = graph.pointOn(i, 0).point;
        static_cast<void>(detectMove(context, grip - up(1) - kForward * 0.5, kForward));
        if (const auto character = spawnAttached(context, grip, {}, context.scene->at(i)))
            stepAbout(context, *character);
    }
}

/// With the size and checksum put right, or the fuzzer would never get past them.
void readCooked(std::string_view text) {
    std::vector<std::byte> bytes(text.size());
    if (!text.empty()) std::memcpy(bytes.data(), text.data(), text.size());
    if (cooked::Header header; bytes.size() >= sizeof header) {
        std::memcpy(&header, bytes.data(), sizeof header);
        header.size = bytes.size();
        header.checksum = cooked::checksum(std::span(bytes).subspan(cooked::kChecksumFrom));
        std::memcpy(bytes.data(), &header, sizeof header);
    }
    if (const auto graph = Graph::open(bytes)) climbAbout(*graph);
}

void readPacked(std::string_view text) {
    static const Profile profile;
    const OpenAir air;
    if (Character character; unpack(std::as_bytes(std::span(text)), character)) stepAbout({air, profile}, character);
}

void readAny(char reader, std::string_view text) {
    if (reader == 'c') return readCooked(text);
    if (reader == 'k') return readPacked(text);
    const JsonFile file(std::string(text), "fuzz");
    if (reader == 'g') climbAbout(toRuntime(readGraph(file)));
    if (reader == 'e') writeEdits(readEdits(file));
    if (reader == 's') writeScenario(readScenario(file));
    if (reader == 'p') findFault(patched({}, readProfilePatch(file.root())));
    if (reader == 'j') readProject(file).settingsFor("level.glb");
}

} // namespace
} // namespace piton

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
    if (size > 0) piton::readAny(data[0], {data + 1, size - 1});
    return 0;
} catch (const piton::FileError&) {
    return 0;
}
