// A file's nodes and meshes as it stores them, before they are posed as a level or read as a character.
#pragma once
#include "authoring/import/skin.hpp"

namespace piton {

struct RawScene {
    Model model;             ///< Its nodes have no motion yet, and its skinned meshes are as they were bound.
    std::vector<Skin> skins; ///< One for each of the model's meshes.
    std::vector<Take> takes;
};

/// Gives each node its animation, and puts each skinned mesh where its bones stand.
Model posedLevel(RawScene scene);

} // namespace piton
