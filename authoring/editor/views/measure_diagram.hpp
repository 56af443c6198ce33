// The character from the side, with one setting of the profile drawn to its scale.
#pragma once

#include "authoring/editor/tools/workbench.hpp"
#include "runtime/profile/keys.hpp"

#include <QWidget>

namespace piton {

class MeasureDiagram : public QWidget {
public:
    explicit MeasureDiagram(const Workbench& bench);
    void showKey(const ProfileKey& key);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Workbench& m_bench;
    const ProfileKey* m_key = findKey("body.height");
};

} // namespace piton
