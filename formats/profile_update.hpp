// Adding to a profile file, which keeps all else that is in it, comments too.
#pragma once
#include "formats/profile_file.hpp"

namespace piton {

class ProfileUpdate {
public:
    /// A file that does not exist is begun. One that is not a sound profile throws a FileError.
    explicit ProfileUpdate(Path path);

    /// As it is with the changes so far. Throws if they have made it unsound.
    Profile profile() const;
    /// Whether the file nests the key or spells it with a dot.
    void set(const std::string& group, const std::string& name, double value);
    /// In place of the row of the same name and move, if there is one.
    void add(const Clip& row);
    void save() const;

private:
    Path m_path;
    std::string m_text;
};

} // namespace piton
