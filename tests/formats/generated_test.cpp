// What is committed but made from the code must not fall behind it.
#include "authoring/validate/finding.hpp"
#include "cli/command.hpp"
#include "formats/key_help.hpp"
#include "formats/schemas.hpp"
#include "runtime/rules/env.hpp"
#include "tests/support/test_level.hpp"

namespace piton::test {

TEST_CASE("The committed schemas are what `piton schema` prints") {
    for (const std::string_view name : kSchemaNames)
        CHECK(readFile(sourcePath("formats/schemas/" + std::string(name) + ".schema.json")) == schemaOf(name));
}

TEST_CASE("The manual has every profile key with its default, unit, range and meaning") {
    const std::string page = readFile(sourcePath("docs/profile.md"));
    for (const ProfileKey& key : profileKeys()) {
        const double value = key.get(Tuning{});
        const std::string fallback = key.kind == KeyKind::Flag     ? (value != 0 ? "true" : "false")
                                     : key.kind == KeyKind::Choice ? std::string(key.choices[std::size_t(value)])
                                                                   : formatNumber(value);
        const std::string range = key.kind == KeyKind::Number || key.kind == KeyKind::Count
                                      ? formatNumber(key.low) + " to " + formatNumber(key.high)
                                      : "";
        const std::size_t row =
            page.find("| `" + std::string(key.name) + "` | " + fallback + (helpOf(key).unit.empty() ? "" : " ") +
                      std::string(helpOf(key).unit) + " | " + range);
        CAPTURE(key.name);
        REQUIRE(row != std::string::npos);
        CHECK_THAT(page.substr(row, page.find('\n', row) - row), Mentions(std::string(helpOf(key).meaning)));
    }
}

TEST_CASE("The manual has every finding with its cure, every rule, and every command with its flags") {
    const auto lacks = [](const std::string& page, std::string_view text) {
        return readFile(sourcePath("docs/" + page)).find(text) == std::string::npos;
    };
    std::vector<std::string> missing;
    for (const CodeInfo& info : findingCatalogue())
        if (lacks("findings.md", "`" + std::string(info.name) + "`") || lacks("findings.md", info.cure))
            missing.emplace_back(info.name);
    for (int rule = 0; rule < int(kRuleCount); ++rule)
        if (lacks("rules.md", "`" + std::string(nameOf(Rule(rule))) + "`")) missing.emplace_back(nameOf(Rule(rule)));
    for (const Command& command : allCommands())
        for (const Option& option : optionsOf(command))
            if (lacks("commands.md", "piton " + command.name) || lacks("commands.md", option.name))
                missing.push_back(command.name + " " + option.name);
    CAPTURE(missing);
    CHECK(missing.empty());
}

} // namespace piton::test
