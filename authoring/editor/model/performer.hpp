// The character that the editor plays with, and shows as a ghost and for scale.
#pragma once
#include "authoring/characters/cast.hpp"

namespace piton {

class Performer {
public:
    /// An empty path gives the mannequin. The animations of `clips` come before its own. If it throws a FileError, the
    /// last character stays.
    void choose(const Path& character, const std::vector<Path>& clips = {});

    const Path& path() const { return m_path; }
    const std::vector<Path>& clips() const { return m_clips; }
    /// Scaled to this many metres.
    std::shared_ptr<const Avatar> at(double height) const;

private:
    Path m_path;
    std::vector<Path> m_clips;
    Avatar m_avatar = loadCharacter({});
    mutable std::shared_ptr<const Avatar> m_scaled;
    mutable double m_scaledHeight = 0;
};

} // namespace piton
