#include "authoring/characters/cast.hpp"
#include "authoring/render/picture.hpp"
#include "cli/commands/commands.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

constexpr double kLatestSeconds = 1e6; // Later than any trace ends.

struct RenderCall : Call {
    std::string graph, output, view = "corner", trace, character;
    std::optional<double> yaw, pitch, radius, below, from, until, figures, hands, width, height;
    std::optional<Vec3> at, eye;
    bool backFaces = false, links = false, onFoot = false, strip = false;

    void declare(CLI::App& parser) {
        addText(parser, "GRAPH", "", graph, kGraphHelp)->required();
        addText(parser, "-o,--output", "FILE", output, "The PNG to write.")->required();
        addText(parser, "--view", "corner|top|front|back|left|right", view, "From which side.");
        addNumber(parser, "--yaw", "DEGREES", yaw, -360, 360, "Turns the view; 0 looks along -Z.");
        addNumber(parser, "--pitch", "DEGREES", pitch, -90, 90, "Tilts the view; -90 looks straight down.");
        addPoint(parser, "--at", at, "Look at this place.");
        addNumber(parser, "--radius", "M", radius, 0.1, 1e5, "How much to show around --at; 5 by default.");
        addPoint(parser, "--eye", eye, "Look from this place.");
        addNumber(parser, "--below", "Y", below, -kFarthestPlace, kFarthestPlace, "Cut away all above this height.");
        parser.add_flag("--back-faces", backFaces, "Draw the backs of faces too.");
        parser.add_flag("--links", links, "Draw the links between anchors.");
        addText(parser, "--trace", "FILE", trace, "Draw this trace's path, and frame it.");
        addNumber(parser, "--from", "SECONDS", from, 0, kLatestSeconds, "Leave out the trace before this.");
        addNumber(parser, "--until", "SECONDS", until, 0, kLatestSeconds, "Leave out the trace after this.");
        addNumber(parser, "--figures", "N", figures, 0, 64, "Draw this many posed characters along the trace.");
        parser.add_flag("--on-foot", onFoot, "Also pose them where the trace is on foot or in the air.");
        addText(parser, "--character", "FILE", character, "Who they are; by default the trace's own character.");
        addBones(parser);
        parser.add_flag("--strip", strip, "Give each figure a panel of its own.");
        addNumber(parser, "--hands", "M", hands, 0.05, 10, "In a strip, show only this much round the hands.");
        addNumber(parser, "--width", "PIXELS", width, 64, 6000, "1600 by default.");
        addNumber(parser, "--height", "PIXELS", height, 64, 6000, "1000 by default.");
        addLevel(parser);
    }
};

Camera cameraOf(const RenderCall& call, const Box& subject) {
    // Yaw and pitch in degrees. The side views are turned a little, so that depth can be seen.
    const std::map<std::string, std::pair<double, double>> views{{"corner", {35, -35}}, {"top", {0, -89.9}},
                                                                 {"front", {8, -12}},   {"back", {188, -12}},
                                                                 {"left", {-82, -12}},  {"right", {82, -12}}};
    const auto [yaw, pitch] = views.at(call.view);
    const bool isStrip = call.strip;
    Camera camera{.yaw = call.yaw.value_or(yaw), .pitch = call.pitch.value_or(pitch), .fieldOfView = 35};
    camera.width = std::floor(call.width.value_or(1600));
    camera.height = std::floor(call.height.value_or(isStrip ? 360 : 1000));
    const auto at = call.at;
    const auto eye = call.eye;
    camera.frame(at ? Box::around(*at, call.radius.value_or(5)) : subject);
    if (eye) {
        camera.lookFrom(*eye, at.value_or(camera.target));
        camera.fieldOfView = 60;
    }
    return camera;
}

int runRender(const RenderCall& call) {
    const Tile tile = loadTile(call.graph, call.level);
    const Level& level = tile.terrain->level;
    PictureOptions options{.backFaces = call.backFaces, .links = call.links};
    options.ceiling = call.below.value_or(options.ceiling);
    options.figures = int(call.figures.value_or(call.strip ? 6 : 0));
    if (!call.trace.empty())
        options.trace = readTrace(call.trace);
    else if (options.figures > 0)
        throw std::invalid_argument("--figures and --strip need a --trace, from `piton simulate`.");
    const std::string named = options.trace.empty() ? "" : options.trace.front().character;
    const Path traced = named.empty() ? Path(kMannequinName) : resolvedFrom(call.trace, named);
    const Path character = orElse(call.character, traced.string());
    const Avatar avatar =
        scaledTo(loadCharacter(options.figures > 0 ? character : "", {}, call.bones), tile.doc.profile.body.height);
    options.avatar = &avatar;
    options.isAsTraced = character.filename() == traced.filename();
    options.posesAll = call.onFoot;
    options.closeUp = call.hands;
    const double from = call.from.value_or(0);
    const double until = call.until.value_or(kLatestSeconds);
    std::erase_if(options.trace, [&](const TracedStep& step) { return step.seconds < from || step.seconds > until; });
    Box subject;
    for (const TracedStep& step : options.trace) subject.add(Box::around(step.position + up(1), 2));
    options.camera = cameraOf(call, subject.empty() ? interestingPart(level, tile.doc) : subject);
    const Path output = outputOf(call.output, "--output", inputsOf(tile, call.trace));
    if (output.has_extension() && lowerCase(output.extension().string()) != ".png")
        throw std::invalid_argument(output.string() + ": pictures are PNG. End the name in .png.");
    const Image image = call.strip ? drawStrip(level, tile.doc, options) : drawPicture(level, tile.doc, options);
    writeFile(output, image.png());
    return kFine;
}

} // namespace

Command renderCommand() {
    return commandOf("render", "Draw a graph on its level as a PNG, with no display.", runRender);
}

} // namespace piton
