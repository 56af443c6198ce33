#include "authoring/render/canvas.hpp"

#include "authoring/import/png.hpp"

#include <stb_easy_font.h>

namespace piton {
namespace {

/// Anti-aliasing: the samples in a pixel, along each axis.
constexpr int kSupersampling = 2;
/// Metres from the eye. Geometry that is closer is clipped, as the projection divides by depth.
constexpr double kNearPlane = 0.05;

/// The brightness of a face. The weights are chosen by eye, so that the sides of a box all differ and none is black.
double brightnessOfFace(Vec3 normal, Vec3 viewDirection) {
    constexpr double kAmbientLight = 0.5;
    constexpr double kSkyLight = 0.1;
    constexpr double kSunLight = 0.34;
    constexpr double kCameraLight = 0.16;
    constexpr Vec3 kTowardsSun{0.5, 0.8, 0.25};
    return kAmbientLight + kSkyLight * normal.y + kSunLight * std::max(0.0, dot(normal, unit(kTowardsSun))) +
           kCameraLight * std::abs(dot(normal, viewDirection));
}

/// The part of a polygon where `inside` is positive.
template <class Inside>
std::vector<Vec3> clipped(const std::vector<Vec3>& polygon, const Inside& inside) {
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 a = polygon[i];
        const Vec3 b = polygon[(i + 1) % polygon.size()];
        if (inside(a) >= 0) kept.push_back(a);
        if ((inside(a) >= 0) != (inside(b) >= 0)) kept.push_back(mix(a, b, inside(a) / (inside(a) - inside(b))));
    }
    return kept;
}

int pixelWithin(double value, int count) {
    return int(std::clamp(value, 0.0, count - 1.0));
}

/// The image repeats.
Colour texelAt(const SkinImage& image, double u, double v) {
    const auto within = [](double share, std::uint32_t count) {
        return std::isfinite(share) ? std::size_t(pixelWithin((share - std::floor(share)) * count, int(count))) : 0;
    };
    const std::uint8_t* rgb = &image.pixels[4 * (within(v, image.height) * image.width + within(u, image.width))];
    return Colour{double(rgb[0]), double(rgb[1]), double(rgb[2])} / 255;
}

} // namespace

std::string Image::png() const {
    return pngOf(width, height, rgb);
}

void Image::append(const Image& other) {
    Image both{width + other.width, other.height, {}};
    for (std::ptrdiff_t row = 0; row < other.height; ++row)
        for (const Image* part : {static_cast<const Image*>(this), &other})
            both.rgb.insert(both.rgb.end(), part->rgb.begin() + 3 * row * part->width,
                            part->rgb.begin() + 3 * (row + 1) * part->width);
    *this = std::move(both);
}

Canvas::Canvas(const Camera& camera)
    : m_axes(camera.axes()), m_width(kSupersampling * int(camera.width)),
      m_height(kSupersampling * int(camera.height)) {
    m_axes.focalLength *= kSupersampling;
    m_axes.width = m_width;
    m_axes.height = m_height;
    m_samples.assign(std::size_t(m_width) * std::size_t(m_height), {0, narrowed(kSkyColour), {}});
}

template <class SampleAt>
void Canvas::rasterise(Vec3 a, Vec3 b, Vec3 c, const SampleAt& sampleAt) {
    const double area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if (area == 0) return;
    const Box box = Triangle{a, b, c}.bounds();
    for (int y = pixelWithin(box.low.y, m_height); y <= pixelWithin(box.high.y, m_height); ++y)
        for (int x = pixelWithin(box.low.x, m_width); x <= pixelWithin(box.high.x, m_width); ++x) {
            const double px = x + 0.5;
            const double py = y + 0.5;
            const double u = ((b.x - px) * (c.y - py) - (c.x - px) * (b.y - py)) / area;
            const double v = ((c.x - px) * (a.y - py) - (a.x - px) * (c.y - py)) / area;
            if (u < 0 || v < 0 || u + v > 1) continue;
            const auto nearness = float(u / a.z + v / b.z + (1 - u - v) / c.z);
            if (nearness <= at(x, y).nearness) continue;
            at(x, y) = sampleAt(Vec3{u / a.z, v / b.z, (1 - u - v) / c.z} / nearness);
            at(x, y).nearness = nearness;
        }
}

void Canvas::drawFace(const Triangle& triangle, Colour colour, double ceiling) {
    Vec3 normal = unit(triangle.areaNormal());
    if (dot(normal, m_axes.eye - triangle.a) < 0) normal = -normal;
    const double light = brightnessOfFace(normal, m_axes.forward);
    std::vector<Vec3> polygon = clipped({triangle.a, triangle.b, triangle.c}, [&](Vec3 p) { return ceiling - p.y; });
    for (Vec3& point : polygon) point = m_axes.toView(point);
    polygon = clipped(polygon, [](Vec3 p) { return p.z - kNearPlane; });
    for (std::size_t i = 2; i < polygon.size(); ++i)
        rasterise(m_axes.toScreen(polygon[0]), m_axes.toScreen(polygon[i - 1]), m_axes.toScreen(polygon[i]),
                  [&](const Vec3&) {
                      return Sample{0, narrowed(colour * light), narrowed(normal)};
                  });
}

void Canvas::drawFace(const FigureFace& face) {
    const std::array corners{m_axes.toView(face.triangle.a), m_axes.toView(face.triangle.b),
                             m_axes.toView(face.triangle.c)};
    if (!face.finish || std::min({corners[0].z, corners[1].z, corners[2].z}) < kNearPlane)
        return drawFace(face.triangle, face.colour, Box::kHuge);
    const FaceFinish& finish = *face.finish;
    rasterise(
        m_axes.toScreen(corners[0]), m_axes.toScreen(corners[1]), m_axes.toScreen(corners[2]), [&](const Vec3& share) {
            const Vec3 normal =
                unit(finish.normals[0] * share.x + finish.normals[1] * share.y + finish.normals[2] * share.z, kUp);
            const auto along = [&](std::size_t axis) {
                return dot(share, {finish.uvs[0][axis], finish.uvs[1][axis], finish.uvs[2][axis]});
            };
            const Colour texel = finish.image ? texelAt(*finish.image, along(0), along(1)) : Colour{1, 1, 1};
            const Colour colour{face.colour.x * texel.x, face.colour.y * texel.y, face.colour.z * texel.z};
            return Sample{0, narrowed(colour * brightnessOfFace(normal, m_axes.forward)), narrowed(normal)};
        });
}

void Canvas::shade() {
    constexpr double kSmoothCosine = 0.88; // Faces that meet at more than about 28° get a line.
    constexpr double kOutlineDent = 0.004; // Above the rounding of the depths on a flat face.
    constexpr double kOutlineBrightness = 0.55;
    constexpr double kOccluderDent = 0.1;      // A neighbour that is nearer than this is a separate object.
    constexpr double kOcclusionPerTap = 0.06;  // The four taps together darken by about a quarter at most.
    constexpr double kFullOcclusionDepth = 14; // In samples: about as deep as the taps are far.
    // On a plane, a sample's nearness is the mean of two opposite neighbours'. The dent is the relative difference,
    // which is not zero at a crease or a silhouette.
    const auto dent = [&](int x, int y, int dx, int dy) {
        const auto nearness = [&](int way) {
            return double(at(pixelWithin(x + way * dx, m_width), pixelWithin(y + way * dy, m_height)).nearness);
        };
        return (nearness(1) + nearness(-1)) / (2 * nearness(0)) - 1;
    };
    for (int y = 1; y + 1 < m_height; ++y)
        for (int x = 1; x + 1 < m_width; ++x) {
            Sample& sample = at(x, y);
            if (sample.nearness == 0) continue;
            const auto bends = [&](const Sample& other) {
                return dot(widened(sample.normal), widened(other.normal)) < kSmoothCosine;
            };
            const bool isOutline = bends(at(x + 1, y)) || bends(at(x, y + 1)) ||
                                   std::abs(dent(x, y, 1, 0)) + std::abs(dent(x, y, 0, 1)) > kOutlineDent;
            double light = isOutline ? kOutlineBrightness : 1;
            // The taps go in uneven directions, so that they leave no pattern.
            for (const auto& [dx, dy] : {std::pair{6, 2}, {-3, 9}, {12, -11}, {14, 17}})
                if (const double depth = dent(x, y, dx, dy); depth < kOccluderDent)
                    light -= kOcclusionPerTap * saturate(depth * m_axes.focalLength / kFullOcclusionDepth);
            sample.colour = narrowed(widened(sample.colour) * light);
        }
}

void Canvas::drawStroke(const Stroke& stroke, double lift) {
    Vec3 a = m_axes.toView(stroke.a);
    Vec3 b = m_axes.toView(stroke.b);
    if (a.z < b.z) std::swap(a, b);
    if (a.z <= kNearPlane) return;
    if (b.z < kNearPlane) b = mix(a, b, (a.z - kNearPlane) / (a.z - b.z));
    a = m_axes.toScreen(a);
    b = m_axes.toScreen(b);
    const double radius = stroke.width * kSupersampling / 2;
    const Box box = Box::between(a, b).grown(radius + 1);
    for (int y = pixelWithin(box.low.y, m_height); y <= pixelWithin(box.high.y, m_height); ++y) {
        // Only the part of this row that the stroke can touch.
        const auto xAt = [&](double row) {
            return a.y == b.y ? (row < a.y ? a.x : b.x) : mix(a.x, b.x, saturate((row - a.y) / (b.y - a.y)));
        };
        const double first = xAt(y - radius - 1);
        const double last = xAt(y + radius + 1);
        for (int x = pixelWithin(std::min(first, last) - radius - 1, m_width);
             x <= pixelWithin(std::max(first, last) + radius + 1, m_width); ++x) {
            const Vec3 pixel{x + 0.5, y + 0.5, 0};
            const double fraction = nearestFraction({a.x, a.y, 0}, {b.x, b.y, 0}, pixel);
            const double depth = 1 / mix(1 / a.z, 1 / b.z, fraction);
            if (squared(pixel.x - mix(a.x, b.x, fraction)) + squared(pixel.y - mix(a.y, b.y, fraction)) >
                squared(radius))
                continue;
            const auto nearness =
                float(1 / std::max(kNearPlane, depth - lift - 2 * radius * depth / m_axes.focalLength));
            if (nearness >= at(x, y).nearness) at(x, y) = {nearness, narrowed(stroke.colour), {}};
        }
    }
}

void Canvas::fill(double x, double y, double width, double height, Colour colour) {
    for (int row = pixelWithin(y * kSupersampling, m_height + 1);
         row < pixelWithin((y + height) * kSupersampling, m_height + 1); ++row)
        for (int column = pixelWithin(x * kSupersampling, m_width + 1);
             column < pixelWithin((x + width) * kSupersampling, m_width + 1); ++column)
            at(column, row).colour = narrowed(colour);
}

double Canvas::write(double x, double y, const std::string& text, Colour colour, double size) {
    std::string ascii = text;
    std::replace_if(
        ascii.begin(), ascii.end(), [](char letter) { return std::uint8_t(letter) < 32 || std::uint8_t(letter) > 126; },
        '?');
    // The font gives rectangles, as four corners of four floats each.
    std::vector<std::array<float, 16>> rectangles(16 * ascii.size() + 1);
    rectangles.resize(std::size_t(stb_easy_font_print(0, 0, ascii.data(), nullptr, rectangles.data(),
                                                      int(rectangles.size() * sizeof rectangles[0]))));
    for (const auto& r : rectangles)
        fill(x + r[0] * size, y + r[1] * size, (r[8] - r[0]) * size, (r[9] - r[1]) * size, colour);
    return stb_easy_font_width(ascii.data()) * size;
}

Image Canvas::image() const {
    Image image{m_width / kSupersampling, m_height / kSupersampling, {}};
    for (int y = 0; y < m_height; y += kSupersampling)
        for (int x = 0; x < m_width; x += kSupersampling) {
            Vec3 sum;
            for (int i = 0; i < kSupersampling * kSupersampling; ++i)
                sum += widened(m_samples[std::size_t(y + i / kSupersampling) * std::size_t(m_width) +
                                         std::size_t(x + i % kSupersampling)]
                                   .colour);
            for (const double part : {sum.x, sum.y, sum.z})
                image.rgb.push_back(
                    std::uint8_t(std::lround(255 * saturate(part / (kSupersampling * kSupersampling)))));
        }
    return image;
}

} // namespace piton
