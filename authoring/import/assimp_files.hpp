// The files that Assimp reads, served by us: so we know which they are, and can hand it plainer ones.
#pragma once
#include "formats/system.hpp"

#include <assimp/IOSystem.hpp>

#include <map>
#include <set>

namespace piton {

class AssimpFiles : public Assimp::IOSystem {
public:
    explicit AssimpFiles(const Path& level);

    /// The bytes of the level, or of a file that it names. Throws for one that cannot be opened or is plainly no level.
    std::string read(const Path& path);
    /// The same for a file that a glTF names by URI.
    std::string readBeside(const std::string& uri);
    /// From now on, Assimp gets these bytes under this name.
    void provide(const std::string& name, std::string bytes) { m_contents[name] = std::move(bytes); }

    bool Exists(const char* file) const override;
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* mode) override;
    void Close(Assimp::IOStream* stream) override;

    /// The real files that were read.
    std::vector<std::string> opened() const { return {m_opened.begin(), m_opened.end()}; }
    /// Why a file beside the level could not be served, or empty.
    const std::string& trouble() const { return m_trouble; }

private:
    Path m_folder;
    std::set<std::string> m_opened;
    std::map<std::string, std::string> m_contents;
    std::string m_trouble;
};

} // namespace piton
