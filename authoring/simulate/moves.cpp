#include "authoring/simulate/moves.hpp"

#include "piton/abilities.hpp"
#include "runtime/c/handles.hpp"

#include <utility>

namespace piton {
namespace {

void loadLibrary(PitonMoves& moves, const Path& library) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(library, ignored))
        throw FileError(library.string() + ": is no file. Give --moves the shared library that has the game's moves.");
    const auto registerMoves = reinterpret_cast<decltype(&piton_register_moves)>(
        loadFunction(std::filesystem::absolute(library), "piton_register_moves"));
    const std::size_t before = moves.set.all().size();
    registerMoves(&moves);
    if (moves.fault)
        throw FileError(library.string() + ": has a move that cannot be added: " + moves.fault +
                        ". Mend it, and build it again with this Piton.");
    if (moves.set.all().size() == before)
        throw FileError(library.string() + ": adds no move. Add each in its piton_register_moves.");
}

std::shared_ptr<const PitonMoves> loadAll(std::span<const Path> libraries) {
    const auto loaded = std::make_shared<PitonMoves>();
    for (const Path& library : libraries) loadLibrary(*loaded, library);
    // A library may have added the abilities itself, or a move of its own in place of one.
    for (const OwnMove* ability : abilities()) {
        const auto isNamedAlike = [&](const OwnMove* move) { return move->traits.name == ability->traits.name; };
        if (std::ranges::none_of(loaded->set.all(), isNamedAlike) && !addMove(loaded.get(), *ability))
            throw FileError(libraries.back().string() + ": leaves no room for the abilities: " + loaded->fault + ".");
    }
    return loaded;
}

std::shared_ptr<const PitonMoves>& loadedMoves() {
    static std::shared_ptr<const PitonMoves> inUse = loadAll({});
    return inUse;
}

} // namespace

std::shared_ptr<void> useMoves(std::span<const Path> libraries) {
    const auto before = std::exchange(loadedMoves(), loadAll(libraries));
    return {nullptr, [before](void*) { loadedMoves() = before; }};
}

std::shared_ptr<const MoveSet> movesInUse() {
    return {loadedMoves(), &loadedMoves()->set};
}

} // namespace piton
