#include "cli/commands/commands.hpp"
#include "formats/schemas.hpp"

namespace piton {
namespace {

struct SchemaCall : Call {
    void declare(CLI::App& parser) {
        addText(parser, "FORMAT", CLI::detail::join(kSchemaNames, "|"), format, "The kind of file.")->required();
    }
};

int runSchema(const SchemaCall& call) {
    call.out << schemaOf(call.format);
    return kFine;
}

} // namespace

Command schemaCommand() {
    return commandOf("schema", "Print the JSON Schema of a file format.", runSchema);
}

} // namespace piton
