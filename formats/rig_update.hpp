// Adding to a rig file, which keeps all else that is in it, comments too.
#pragma once
#include "formats/system.hpp"

#include <functional>

namespace piton {

/// Sets the member `key` of a section, such as "bones", to the JSON text `value`. A file that does not exist is begun.
/// `keeps` is called with the file saved. If it returns false or throws, the file is put back as it was.
void updateRigFile(const Path& file, const std::string& section, const std::string& key, const std::string& value,
                   const std::function<bool()>& keeps);

} // namespace piton
