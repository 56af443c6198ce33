#include "cli/commands/commands.hpp"
#include "formats/schemas.hpp"

namespace piton {
namespace {

int runSchema(const Call& call) {
    call.out << schemaOf(call.text("FORMAT"));
    return kFine;
}

} // namespace

Command schemaCommand() {
    std::string names;
    for (const std::string_view name : kSchemaNames) {
        if (!names.empty()) names += '|';
        names += name;
    }
    return {"schema", "Print the JSON Schema of a file format.", {{"FORMAT", names, "Which one.", true}}, runSchema};
}

} // namespace piton
