// A way's profile: height upwards, and the difficulty of each step as a bar to the right.
#pragma once
#include "authoring/routes/rating.hpp"

#include <QWidget>

namespace piton {

QColor colourOfDifficulty(double difficulty);

class RouteChart : public QWidget {
public:
    void present(std::vector<WayStep> steps, Rating rating);
    /// Marks one step, or with -1 none.
    void mark(int step);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<WayStep> m_steps;
    Rating m_rating;
    int m_marked = -1;
};

} // namespace piton
