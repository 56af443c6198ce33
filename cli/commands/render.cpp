#include "authoring/characters/cast.hpp"
#include "authoring/render/picture.hpp"
#include "cli/commands/commands.hpp"
#include "formats/text.hpp"

namespace piton {
namespace {

Camera cameraOf(const Call& call, const Box& subject) {
    // Yaw and pitch in degrees. The side views are turned a little, so that depth can be seen.
    const std::map<std::string, std::pair<double, double>> views{{"corner", {35, -35}}, {"top", {0, -89.9}},
                                                                 {"front", {8, -12}},   {"back", {188, -12}},
                                                                 {"left", {-82, -12}},  {"right", {82, -12}}};
    const auto [yaw, pitch] = views.at(call.text("--view", "corner"));
    const bool isStrip = call.has("--strip");
    Camera camera{.yaw = call.number("--yaw", -360, 360).value_or(yaw),
                  .pitch = call.number("--pitch", -90, 90).value_or(pitch),
                  .fieldOfView = 35};
    camera.width = std::floor(call.number("--width", 64, 6000).value_or(1600));
    camera.height = std::floor(call.number("--height", 64, 6000).value_or(isStrip ? 360 : 1000));
    const auto at = call.point("--at");
    const auto eye = call.point("--eye");
    camera.frame(at ? Box::around(*at, call.number("--radius", 0.1, 1e5).value_or(5)) : subject);
    if (eye) {
        camera.lookFrom(*eye, at.value_or(camera.target));
        camera.fieldOfView = 60;
    }
    return camera;
}

int runRender(const Call& call) {
    const Tile tile = loadTile(call.text("GRAPH"), call.text("--level"));
    const Level& level = tile.terrain->level;
    PictureOptions options{.backFaces = call.has("--back-faces"), .links = call.has("--links")};
    options.ceiling = call.number("--below", -kFarthestPlace, kFarthestPlace).value_or(options.ceiling);
    options.figures = int(call.number("--figures", 0, 64).value_or(call.has("--strip") ? 6 : 0));
    if (call.has("--trace"))
        options.trace = readTrace(call.text("--trace"));
    else if (options.figures > 0)
        throw std::invalid_argument("--figures and --strip need a --trace, from `piton simulate`.");
    const std::string named = options.trace.empty() ? "" : options.trace.front().character;
    const Path traced = named.empty() ? Path(kMannequinName) : resolvedFrom(call.text("--trace"), named);
    const Path character = call.text("--character", traced.string());
    const Avatar avatar = scaledTo(loadCharacter(options.figures > 0 ? character : "", {}, call.text("--bones")),
                                   tile.doc.profile.body.height);
    options.avatar = &avatar;
    options.isAsTraced = character.filename() == traced.filename();
    options.posesAll = call.has("--on-foot");
    options.closeUp = call.number("--hands", 0.05, 10);
    constexpr double kLatestSeconds = 1e6; // Later than any trace ends.
    const double from = call.number("--from", 0, kLatestSeconds).value_or(0);
    const double until = call.number("--until", 0, kLatestSeconds).value_or(kLatestSeconds);
    std::erase_if(options.trace, [&](const TracedStep& step) { return step.seconds < from || step.seconds > until; });
    Box subject;
    for (const TracedStep& step : options.trace) subject.add(Box::around(step.position + up(1), 2));
    options.camera = cameraOf(call, subject.empty() ? interestingPart(level, tile.doc) : subject);
    const Path output = outputOf(call, "--output", inputsOf(tile, call.text("--trace")));
    if (output.has_extension() && lowerCase(output.extension().string()) != ".png")
        throw std::invalid_argument(output.string() + ": pictures are PNG. End the name in .png.");
    const Image image =
        call.has("--strip") ? drawStrip(level, tile.doc, options) : drawPicture(level, tile.doc, options);
    writeFile(output, image.png());
    return kFine;
}

} // namespace

Command renderCommand() {
    return {"render",
            "Draw a graph on its level as a PNG, with no display.",
            {graphOption(),
             {"-o,--output", "FILE", "The PNG to write.", true},
             {"--view", "corner|top|front|back|left|right", "From which side."},
             {"--yaw", "DEGREES", "Turns the view; 0 looks along -Z."},
             {"--pitch", "DEGREES", "Tilts the view; -90 looks straight down."},
             {"--at", "X,Y,Z", "Look at this place."},
             {"--radius", "M", "How much to show around --at; 5 by default."},
             {"--eye", "X,Y,Z", "Look from this place."},
             {"--below", "Y", "Cut away all above this height."},
             {"--back-faces", "", "Draw the backs of faces too."},
             {"--links", "", "Draw the links between anchors."},
             {"--trace", "FILE", "Draw this trace's path, and frame it."},
             {"--from", "SECONDS", "Leave out the trace before this."},
             {"--until", "SECONDS", "Leave out the trace after this."},
             {"--figures", "N", "Draw this many posed characters along the trace."},
             {"--on-foot", "", "Also pose them where the trace is on foot or in the air."},
             {"--character", "FILE", "Who they are; by default the trace's own character."},
             bonesOption(),
             {"--strip", "", "Give each figure a panel of its own."},
             {"--hands", "M", "In a strip, show only this much round the hands."},
             {"--width", "PIXELS", "1600 by default."},
             {"--height", "PIXELS", "1000 by default."},
             levelOption()},
            runRender};
}

} // namespace piton
