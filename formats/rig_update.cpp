#include "formats/rig_update.hpp"

#include "formats/json/patch.hpp"
#include "formats/json/reader.hpp"
#include "formats/json/writer.hpp"
#include "formats/text.hpp"

namespace piton {

void updateRigFile(const Path& file, const std::string& section, const std::string& key, const std::string& value,
                   const std::function<bool()>& keeps) {
    std::error_code ignored;
    const bool existed = std::filesystem::exists(file, ignored);
    const std::string before = existed ? readFile(file) : fileHeader("rig").text() + "\n";
    std::string text = withoutByteOrderMark(before, file.string());
    if (!JsonFile(text, file.string()).rootAs("rig", false).find(section))
        text = withJsonValue(text, {}, section, "{}");
    writeFile(file, withJsonValue(text, {section}, key, value), Durability::HandWork);
    const auto putBack = [&] {
        if (existed)
            writeFile(file, before, Durability::HandWork);
        else
            std::filesystem::remove(file, ignored);
    };
    try {
        if (!keeps()) putBack();
    } catch (...) {
        putBack();
        throw;
    }
}

} // namespace piton
