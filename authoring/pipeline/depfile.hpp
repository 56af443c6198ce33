// The list of a bake's inputs, in the part of Make's syntax that Ninja reads too.
#pragma once
#include "formats/system.hpp"

#include <span>
#include <vector>

namespace piton {

class Depfile {
public:
    explicit Depfile(Path path) : m_path(std::move(path)) {}

    void addRule(const Path& target, std::span<const Path> inputs);
    /// Make and Ninja have no common way to spell some characters, such as `;` and `&`. An input that has one is listed
    /// under a symbolic link, in the folder DEPFILE.inputs.
    void write() const;

private:
    std::string spell(const Path& input) const;

    Path m_path;
    std::vector<std::pair<Path, std::vector<Path>>> m_rules;
};

} // namespace piton
