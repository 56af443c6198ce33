// What all searches of one world share: the playgrounds, and what is known of the level and of the character.
#pragma once
#include "runtime/explore/repertoire.hpp"
#include "runtime/explore/survey.hpp"

#include <mutex>

namespace piton::explore {

class Field {
public:
    explicit Field(ExploreSetup given);

    /// Calls `work` for each index, on all threads, each with a playground that nothing else uses.
    void forEach(std::size_t count, const std::function<void(std::size_t, Playground&)>& work);
    /// For the calling thread.
    Playground& own() const { return *m_own; }
    Context still() const { return m_own->stillContext(); }
    const Profile& profile() const { return still().profile; }

    /// Surveys those that are not yet.
    void survey(std::vector<Column> columns);
    /// Null until it has been surveyed.
    const Patch* patchOf(Column column) const;
    const Patch& patchOf(const Track& track) const {
        return m_bodyPatches[std::size_t(&track - bodies.tracks().data())];
    }
    /// The name of the plain that these feet are on.
    std::optional<Key> plainAt(const Vec3& feet) const;

    const ExploreSetup setup;

private:
    std::unique_ptr<Playground> m_own;

public:
    const Bodies bodies;
    const Pad pad;
    const Repertoire repertoire;
    Box bounds;             ///< Of the level, the bodies and the anchors.
    double bottom = 0;      ///< A fall below this height can come to nothing more.
    double longestLink = 0; ///< Between two anchors of any graph.

private:
    void measure();

    std::mutex m_mutex;
    std::vector<std::unique_ptr<Playground>> m_idle;
    std::unordered_map<Key, Patch> m_columns;
    std::vector<Patch> m_bodyPatches;
};

} // namespace piton::explore
