// A small software rasteriser, so that pictures need no display and no graphics driver.
#pragma once
#include "authoring/render/camera.hpp"
#include "authoring/render/figure.hpp"

namespace piton {

struct Image {
    int width = 0, height = 0;
    std::vector<std::uint8_t> rgb; ///< Three bytes for each pixel, row by row from the top.

    /// The bytes of a PNG file.
    std::string png() const;
    /// Adds `other` on the right. Both must have the same height.
    void append(const Image& other);
};

class Canvas {
public:
    explicit Canvas(const Camera& camera);

    /// Draws a lit triangle, cut off above the height `ceiling`.
    void drawFace(const Triangle& triangle, Colour colour, double ceiling);
    /// The same with its normals and its image, and with no ceiling.
    void drawFace(const FigureFace& face);
    /// Adds outlines and ambient occlusion to the faces drawn so far.
    void shade();
    /// Draws a depth-tested line. `lift` is a depth bias towards the eye, in metres.
    void drawStroke(const Stroke& stroke, double lift);

    /// `fill` and `write` take positions in pixels, and draw on top of everything.
    void fill(double x, double y, double width, double height, Colour colour);
    /// Returns the text's width in pixels. Characters outside ASCII are drawn as '?'.
    double write(double x, double y, const std::string& text, Colour colour, double size);

    Image image() const;

private:
    struct Sample {
        float nearness = 0; ///< One over the depth, which is linear across the screen.
        Float3 colour, normal;
    };
    /// `sampleAt` takes the shares of the three corners.
    template <class SampleAt>
    void rasterise(Vec3 a, Vec3 b, Vec3 c, const SampleAt& sampleAt);
    Sample& at(int x, int y) { return m_samples[std::size_t(y) * std::size_t(m_width) + std::size_t(x)]; }

    Camera::Axes m_axes;
    int m_width, m_height;
    std::vector<Sample> m_samples;
};

} // namespace piton
