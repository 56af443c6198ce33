#include "authoring/editor/views/window_parts.hpp"
#include "formats/hash.hpp"

#include <QSettings>

namespace piton {
namespace {

QString bookmarkKey(const Path& level, int number) {
    return QString("cameras/%1/%2").arg(QString::fromStdString(Hash().add(level.string()).hex())).arg(number);
}

std::array<double*, 7> storedFieldsOf(Camera& camera) {
    return {&camera.target.x, &camera.target.y, &camera.target.z,         &camera.yaw,
            &camera.pitch,    &camera.distance, &camera.orthographicDepth};
}

} // namespace

void storeBookmark(const Path& level, int number, const Camera& camera) {
    Camera copy = camera;
    QVariantList values;
    for (const double* field : storedFieldsOf(copy)) values << *field;
    QSettings().setValue(bookmarkKey(level, number), values);
}

void storeCharacter(const Performer& performer) {
    QStringList files{QString::fromStdString(performer.path().string())};
    for (const Path& clips : performer.clips()) files << QString::fromStdString(clips.string());
    QSettings().setValue("character", files);
}

void recallCharacter(Performer& performer) try {
    std::vector<Path> files;
    for (const QString& file : QSettings().value("character").toStringList()) files.emplace_back(file.toStdString());
    if (!files.empty()) performer.choose(files.front(), {files.begin() + 1, files.end()});
} catch (const FileError&) {
    // Its files have moved or broken since, and the mannequin stands in.
    QSettings().remove("character");
}

std::optional<Camera> storedBookmark(const Path& level, int number) {
    QVariantList values = QSettings().value(bookmarkKey(level, number)).toList();
    Camera camera;
    if (values.size() != qsizetype(storedFieldsOf(camera).size())) return {};
    for (double* field : storedFieldsOf(camera)) *field = values.takeFirst().toDouble();
    return isFinite(camera.eye()) && camera.distance > 0 ? std::optional(camera) : std::nullopt;
}

} // namespace piton
