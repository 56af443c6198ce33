#include "authoring/import/edit_frames.hpp"

namespace piton {
namespace {

/// The smallest and the largest scale of a transform's three axes.
std::pair<double, double> stretchOf(const Affine& transform) {
    return std::minmax({length(transform.x), length(transform.y), length(transform.z)});
}

/// The smallest power of ten that is at least this, and at least 1.
double powerOfTenAbove(double value) {
    constexpr double kLargest = 1e8; // Beyond that, a double has no digits remaining to round away.
    double power = 1;
    while (power < value && power < kLargest) power *= 10;
    return power;
}

std::vector<Vec3*> pointersTo(std::vector<Vec3>& values) {
    std::vector<Vec3*> pointers;
    pointers.reserve(values.size());
    for (Vec3& value : values) pointers.push_back(&value);
    return pointers;
}

Framed framedPartOf(Selector& selector) {
    Framed part{&selector.frame, pointersTo(selector.span)};
    if (selector.at) part.points.push_back(&*selector.at);
    if (selector.normal) part.normals.push_back(&*selector.normal);
    return part;
}

} // namespace

std::vector<Framed> framedPartsOf(RoleEdit& /*entry*/) {
    return {};
}
std::vector<Framed> framedPartsOf(AddEdit& entry) {
    return {{&entry.frame, pointersTo(entry.curve.points), pointersTo(entry.curve.normals)}};
}
std::vector<Framed> framedPartsOf(RemoveEdit& entry) {
    return {framedPartOf(entry.target)};
}
std::vector<Framed> framedPartsOf(ChangeEdit& entry) {
    return {framedPartOf(entry.target)};
}
std::vector<Framed> framedPartsOf(LinkEdit& entry) {
    return {framedPartOf(entry.from), framedPartOf(entry.to)};
}
std::vector<Framed> framedPartsOf(VolumeEdit& entry) {
    return {{.frame = &entry.frame,
             .points = pointersTo(entry.outline),
             .box = entry.outline.empty() ? &entry.box : nullptr}};
}
std::vector<Framed> framedPartsOf(StartEdit& entry) {
    return {{&entry.frame, {&entry.position}, {&entry.facing}}};
}
std::vector<Framed> framedPartsOf(RouteEdit& entry) {
    Framed part{&entry.frame, pointersTo(entry.via)};
    part.points.insert(part.points.end(), {&entry.from, &entry.to});
    return {part};
}

void forEachFramed(Edits& edits, const std::function<void(const Framed&)>& visit) {
    forEachList([&](std::string_view /*key*/, auto list) {
        for (auto& entry : edits.*list)
            for (const Framed& part : framedPartsOf(entry))
                if (!part.frame->isLevel()) visit(part);
    });
}

void forEachNodeName(Edits& edits, const std::function<void(std::string&)>& visit) {
    const auto offer = [&](std::string& text) {
        const std::size_t start = text.starts_with('!');
        std::string name = text.substr(start);
        if (name.empty() || name.find_first_of("*?") != std::string::npos) return;
        visit(name);
        text.replace(start, std::string::npos, name);
    };
    for (RoleEdit& role : edits.roles) offer(role.node);
    for (AddEdit& add : edits.add) offer(add.body);
    for (VolumeEdit& volume : edits.volumes) offer(volume.box.body);
    for (auto* names : {&edits.import.bodies, &edits.import.include, &edits.import.exclude})
        for (std::string& name : *names) offer(name);
}

Vec3 storedPoint(Vec3 inLevel, const Affine& fromLevel) {
    // It keeps more decimals where one unit of the node is over ten metres.
    constexpr double kSixDecimals = 1e6;
    const double metresPerUnit = stretchOf(fromLevel.inverted()).second;
    return rounded(fromLevel.point(inLevel), kSixDecimals * powerOfTenAbove(metresPerUnit / 10));
}

// A non-uniform scale magnifies the rounding error, so it keeps more decimals to make up for that.
Vec3 storedNormal(Vec3 inLevel, const Affine& fromLevel) {
    constexpr double kFourDecimals = 1e4;
    const auto [least, most] = stretchOf(fromLevel.inverted());
    return rounded(fromLevel.normal(inLevel), kFourDecimals * powerOfTenAbove(most / least / 2));
}

Affine storedTransform(const Affine& toLevel) {
    constexpr double kSevenDecimals = 1e7;
    const auto stored = [](Vec3 axis) { return rounded(axis, kSevenDecimals * powerOfTenAbove(0.5 / length(axis))); };
    return {stored(toLevel.x), stored(toLevel.y), stored(toLevel.z), rounded(toLevel.origin, kSevenDecimals / 10)};
}

} // namespace piton
