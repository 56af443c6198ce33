// The files that Assimp reads, served by us: so we know which they are, and can mend what it would misread.
#pragma once
#include "formats/system.hpp"

#include <assimp/IOSystem.hpp>

#include <map>

namespace piton {

class AssimpFiles : public Assimp::IOSystem {
public:
    /// Throws for a level that cannot be opened, or that we can tell Assimp will not read.
    explicit AssimpFiles(const Path& level);

    bool Exists(const char* file) const override;
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* mode) override;
    void Close(Assimp::IOStream* stream) override;

    std::vector<std::string> opened() const;
    /// Why a file beside the level could not be served, or empty.
    const std::string& trouble() const { return m_trouble; }

private:
    /// The file that is meant, or empty. A glTF names its buffers by URI, and Assimp leaves the escapes in.
    std::string find(const std::string& name) const;

    std::string m_folder;
    std::map<std::string, std::string> m_contents;
    std::string m_trouble;
};

} // namespace piton
