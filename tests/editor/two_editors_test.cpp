// Two documents on one level, as when an editor has crashed, or a colleague has saved.
#include "tests/editor/test_editor.hpp"

namespace piton::test {
namespace {

struct SharedYard {
    SharedYard() { folder.write("yard.obj", editorYard().obj()); }

    std::unique_ptr<Document> open() const {
        auto document = std::make_unique<Document>(folder / "recovery");
        document->open(folder / "yard.obj");
        settle(*document);
        REQUIRE(document->isOpen());
        return document;
    }
    /// Leaves unsaved work behind, as a crash does.
    void crashAfterErasing(Vec3 point) const {
        const auto doomed = open();
        erase(*doomed, point);
        doomed->autosave();
    }
    static void erase(Document& document, Vec3 point) {
        EditBuilder builder = document.builder();
        builder.erase({itemPassing(document, point)});
        document.commit("Erase", builder);
        settle(document);
    }

    Scratch folder;
};

} // namespace

TEST_CASE("Unsaved edits are autosaved, and recovered after a crash until they are saved") {
    const SharedYard yard;
    {
        const auto doomed = yard.open();
        SharedYard::erase(*doomed, kOnWall);
        REQUIRE(eventually([&] { return !QDir(yard.folder / "recovery").entryList({"*.json"}).isEmpty(); }));
    }
    const auto next = yard.open();
    const auto work = next->recoverable();
    REQUIRE(work);
    CHECK_FALSE(work->isOutdated);
    next->recover(*work);
    CHECK_FALSE(hasAnchorAt(*next, kOnWall));
    CHECK_FALSE(next->changedOnDisk());
    next->save();
    CHECK(std::filesystem::is_empty(yard.folder / "recovery"));
}

TEST_CASE("Recovered edits do not overwrite, unasked, what somebody has saved since") {
    const SharedYard yard;
    const auto colleague = yard.open();
    yard.crashAfterErasing(kOnWall);
    SharedYard::erase(*colleague, kOnFence);
    colleague->save();

    const auto next = yard.open();
    const auto work = next->recoverable();
    REQUIRE(work);
    CHECK(work->isOutdated);
    next->recover(*work);
    CHECK(next->changedOnDisk());
}

TEST_CASE("A second editor leaves the first one's recovery copy alone") {
    const SharedYard yard;
    auto first = yard.open();
    SharedYard::erase(*first, kOnWall);
    first->autosave();
    const auto second = yard.open();
    CHECK_FALSE(second->recoverable());
    SharedYard::erase(*second, kOnFence);
    second->autosave();
    second->discardAutosave();

    const std::string work = writeEdits(first->edits());
    first.reset();
    CHECK(writeEdits(yard.open()->recoverable().value_or(Document::Recoverable{}).edits) == work);
}

TEST_CASE("An editor with no unsaved work takes in what another saves, and one with some merges the two") {
    const SharedYard yard;
    const auto writer = yard.open();
    const auto idle = yard.open();
    const auto busy = yard.open();
    SharedYard::erase(*busy, kOnTower);
    bool isBusyTold = false;
    QObject::connect(busy.get(), &Document::noticed, [&] { isBusyTold = true; });
    for (const Vec3 point : {kOnWall, kOnFence}) {
        SharedYard::erase(*writer, point);
        writer->save();
        REQUIRE(eventually([&] { return !hasAnchorAt(*idle, point); }));
        CHECK_FALSE(idle->isModified());
        CHECK_FALSE(idle->changedOnDisk());
    }
    REQUIRE(eventually([&] { return isBusyTold; }));
    REQUIRE(eventually([&] { return !busy->changedOnDisk(); }));
    CHECK(busy->isModified());
    busy->save();
    REQUIRE(eventually([&] { return !hasAnchorAt(*writer, kOnTower); }));
    for (const Vec3 point : {kOnWall, kOnFence, kOnTower}) CHECK_FALSE(hasAnchorAt(*busy, point));
}

TEST_CASE("The editor's edits follow nodes that an export renames") {
    const SharedYard yard;
    const auto document = yard.open();
    SharedYard::erase(*document, kOnWall);
    TestLevel renamed = editorYard();
    for (ModelMesh& mesh : renamed.model().meshes) mesh.name = "SM_" + mesh.name;
    yard.folder.write("yard.obj", renamed.obj());
    REQUIRE(eventually([&] { return document->edits().remove.at(0).target.frame.node == "SM_Wall"; }));
    CHECK_FALSE(hasAnchorAt(*document, kOnWall));
    CHECK(document->findings().empty());
}

} // namespace piton::test
