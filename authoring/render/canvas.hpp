// A small software rasteriser, so that pictures need no display and no graphics driver.
#pragma once
#include "authoring/render/camera.hpp"
#include "authoring/render/sketch.hpp"

namespace piton {

struct Image {
    int width = 0, height = 0;
    std::vector<std::uint8_t> rgb;

    std::string png() const;
    /// Puts another beside this one; they must be equally high.
    void append(const Image& other);
};

class Canvas {
public:
    explicit Canvas(const Camera& camera);

    /// Lit, and without its part above `ceiling`.
    void drawFace(const Triangle& triangle, Colour colour, double ceiling);
    /// Darkens the creases and outlines of the faces so far, and the corners that they hide from the sky.
    void shade();
    /// Hidden by what is in front of it. `lift` is how far towards the eye it counts as being, in metres.
    void drawStroke(const Stroke& stroke, double lift);

    /// These go by the picture's pixels, and over everything.
    void fill(double x, double y, double width, double height, Colour colour);
    /// Gives the width of the text, which may be in ASCII only.
    double write(double x, double y, const std::string& text, Colour colour, double size);

    Image image() const;

private:
    struct Sample {
        float nearness = 0; ///< One over the depth, which is linear across the screen.
        Float3 colour, normal;
    };
    void rasterise(Vec3 a, Vec3 b, Vec3 c, const Sample& sample);
    Sample& at(int x, int y) { return m_samples[std::size_t(y) * std::size_t(m_width) + std::size_t(x)]; }

    Camera::Axes m_axes;
    int m_width, m_height;
    std::vector<Sample> m_samples;
};

} // namespace piton
