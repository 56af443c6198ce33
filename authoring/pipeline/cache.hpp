// A cache of bakes, keyed by a hash of their inputs. An entry is one file that is renamed into place, so any number of
// runs may share a folder, and anything in it may be deleted at any time.
#pragma once
#include "authoring/import/recipe.hpp"
#include "authoring/pipeline/bake_job.hpp"

namespace piton {

class CacheEntry {
public:
    CacheEntry(const Path& folder, const BakeJob& job, const Recipe& recipe, const Profile& profile, bool proven);

    /// Nothing where there is no entry, it is damaged, or a file that the level refers to has changed.
    std::optional<BakeOutcome> load() const;
    /// A cache that cannot be written is no reason to fail a bake; it adds a warning.
    void store(BakeOutcome& outcome) const;

private:
    Path m_level;
    Path m_file;
    std::string m_levelHash;
};

} // namespace piton
