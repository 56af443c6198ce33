// What the editor's tests share: a level on disk, and a window to drive with the mouse and the keys.
#pragma once
#include "authoring/editor/views/main_window.hpp"
#include "authoring/edits/edited_bake.hpp"
#include "tests/support/test_level.hpp"

#include <QTest>
#include <QtWidgets>

namespace piton::test {

/// The limit only keeps a failing test from hanging.
inline bool eventually(const std::function<bool()>& holds) {
    return QTest::qWaitFor(holds, 120'000);
}

inline void settle(Document& document) {
    REQUIRE(eventually([&] { return !document.baking().isBusy(); }));
    QCoreApplication::processEvents();
}

/// A wall to hang from, with a tower too tall for that on its right and a fence on its left.
inline TestLevel editorYard() {
    return TestLevel{}
        .withFloor(10)
        .withWall(2.4, 2, 2)
        .withBox({3.5, 0, -2}, {6.5, 6, 0}, "Tower")
        .withBox({-6, 0, -0.2}, {-3.5, 1, 0}, "Fence");
}
inline constexpr Vec3 kOnWall{0.5, 2.4, 0}, kOnFence{-4.5, 1, 0}, kOnTower{5, 6, 0};

inline constexpr const char* kTwoSills = R"({"add": [
    {"id": "low", "points": [[4, 2, 0], [5, 2, 0], [6, 2, 0]], "normals": [[0, 0, 1], [0, 0, 1], [0, 0, 1]]},
    {"id": "high", "points": [[4, 4, 0], [6, 4, 0]], "normals": [[0, 0, 1], [0, 0, 1]]}]})";

inline void clickIndex(QAbstractItemView& list, const QModelIndex& index) {
    list.scrollTo(index);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(index).center());
}

inline void clickRow(QAbstractItemView& list, int row) {
    clickIndex(list, list.model()->index(row, 0));
}

/// The first row, at any depth, whose text has this in it.
inline QModelIndex rowWith(QAbstractItemView& list, const QString& text) {
    const QModelIndexList found = list.model()->match(list.model()->index(0, 0), Qt::DisplayRole, text, 1,
                                                      Qt::MatchContains | Qt::MatchRecursive);
    REQUIRE_FALSE(found.isEmpty());
    return found.first();
}

inline bool hasAnchorAt(const Document& document, Vec3 point) {
    return !anchorsAt(document.tile()->doc, point).empty();
}

inline AnchorDoc anchorPassing(const Document& document, Vec3 point) {
    const auto found = anchorsAt(document.tile()->doc, point);
    REQUIRE(found.size() == 1);
    return *found.front();
}

inline Item itemPassing(const Document& document, Vec3 point) {
    return {Item::Anchor, anchorPassing(document, point).id};
}

/// The real window. Events go in where the window system's do, so shortcuts and focus work as they do for a user.
struct Desk {
    explicit Desk(bool remembers = false) : window(folder / "data", remembers) {
        window.onMessage = [this](const QString& text) { messages.push_back(text.toStdString()); };
        window.onQuestion = [this](const QString& text, QMessageBox::StandardButtons) {
            questions.push_back(text.toStdString());
            return answer;
        };
        window.onAskFile = [this](const QString&, const QString&, bool) { return file; };
        window.show();
        window.activateWindow();
        REQUIRE(eventually([&] { return window.isActiveWindow(); }));
    }

    Document& document() { return window.document(); }
    Viewport& view() { return *window.viewport(); }
    template <class Widget>
    Widget& the(const char* name) {
        Widget* found = window.findChild<Widget*>(name);
        REQUIRE(found);
        return *found;
    }

    void openYard(const std::string& edits = {}, const TestLevel& level = editorYard()) {
        if (!edits.empty()) folder.write("yard.edits.json", edits);
        document().open(folder.write("yard.obj", level.obj()));
        settle(document());
        REQUIRE(document().isOpen());
        if (window.viewport()) view().camera.lookFrom({0, 7, 14}, {0, 2, 0});
    }
    void openSample() {
        QTest::mouseClick(&the<QWidget>("openSample"), Qt::LeftButton);
        settle(document());
        REQUIRE(document().isOpen());
    }

    QPoint pixelOf(Vec3 point) {
        const Vec3 seen = view().camera.axes().project(point);
        const QPoint pixel = QPointF(seen.x, seen.y).toPoint();
        REQUIRE(view().rect().contains(pixel));
        return view().mapTo(&window, pixel);
    }
    void hover(Vec3 point) { QTest::mouseMove(window.windowHandle(), pixelOf(point)); }
    void click(Vec3 point, Qt::KeyboardModifiers held = {}) {
        hover(point);
        QTest::mouseClick(window.windowHandle(), Qt::LeftButton, held, pixelOf(point));
    }
    void doubleClick(Vec3 point) {
        hover(point);
        QTest::mouseDClick(window.windowHandle(), Qt::LeftButton, {}, pixelOf(point));
    }
    void grab(Vec3 from, Vec3 to) {
        hover(from);
        QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, pixelOf(from));
        for (const double fraction : {0.4, 0.7, 1.0}) hover(mix(from, to, fraction));
    }
    void letGo(Vec3 at) { QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, pixelOf(at)); }
    void drag(Vec3 from, Vec3 to) {
        grab(from, to);
        letGo(to);
    }
    void key(Qt::Key code, Qt::KeyboardModifiers held = {}) { QTest::keyClick(window.windowHandle(), code, held); }
    /// Over what the field held, and without Enter.
    void type(QWidget& field, const QString& text) {
        field.setFocus();
        key(Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&field, text);
    }
    void enter(const char* name, const QString& text) {
        type(the<QWidget>(name), text);
        key(Qt::Key_Return);
        settle(document());
    }

    /// Waits until the search for leaks and broken routes has ended.
    QTreeWidget& findings() {
        auto& list = the<QTreeWidget>("findings");
        REQUIRE(eventually([&] { return !list.property("isSearching").toBool(); }));
        return list;
    }

    /// By the game's clock rather than the wall's. False where ten seconds of play do not get there.
    bool holdUntil(Qt::Key code, const std::function<bool(const Status&)>& isThere) {
        QTest::keyPress(window.windowHandle(), code);
        const bool arrived = playUntil(isThere);
        QTest::keyRelease(window.windowHandle(), code);
        return arrived;
    }
    bool playUntil(const std::function<bool(const Status&)>& isThere, int seconds = 10) {
        REQUIRE(view().session());
        for (int i = 0; i < 60 * seconds && !isThere(view().session()->status()); ++i) view().advance(1.0 / 60);
        return isThere(view().session()->status());
    }

    Scratch folder;
    Path file; ///< What any file dialog gives.
    std::vector<std::string> messages, questions;
    QMessageBox::StandardButton answer = QMessageBox::Cancel;
    MainWindow window;
};

} // namespace piton::test
