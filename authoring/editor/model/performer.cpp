#include "authoring/editor/model/performer.hpp"

namespace piton {

void Performer::choose(const Path& character, const std::vector<Path>& clips) {
    m_avatar = loadCharacter(character, clips);
    m_path = character;
    m_clips = clips;
    m_scaled.reset();
}

std::shared_ptr<const Avatar> Performer::at(double height) const {
    if (!m_scaled || height != m_scaledHeight) m_scaled = std::make_shared<const Avatar>(scaledTo(m_avatar, height));
    m_scaledHeight = height;
    return m_scaled;
}

} // namespace piton
