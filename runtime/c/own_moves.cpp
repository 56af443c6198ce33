// A game's own moves, written in C or loaded from a library.
#include "runtime/c/handles.hpp"
#include "runtime/character/actor.hpp"
#include "runtime/profile/keys.hpp"

using namespace piton;
using namespace piton::c;

struct PitonMover {
    Mover& mover;
};

namespace {

/// It changes with the formats' versions, and with the size of each thing that a move's copy of the runtime reads.
std::uint64_t layoutOfThisBuild() {
    const std::array<std::uint64_t, 8> sizes{cooked::kVersion, sizeof(State),       sizeof(Actor), sizeof(Profile),
                                             sizeof(Context),  sizeof(GraphTables), sizeof(Clip),  sizeof(PitonMoves)};
    return cooked::checksum(std::as_bytes(std::span(sizes)));
}

bool isOfThisBuild(PitonMoves& moves) {
    const bool isSame = moves.layout == layoutOfThisBuild();
    if (!isSame) moves.fault = "it was built with another version of Piton";
    return isSame;
}

/// Its name must be there before the traits that view it.
struct MoveName {
    std::string text;
};

class CallbackMove final : MoveName, public OwnMove {
public:
    explicit CallbackMove(const PitonOwnMove& game)
        : MoveName{game.name ? game.name : ""},
          OwnMove({text, Buttons(game.buttons), game.uses_look != 0, game.memory_size}), m_game(game) {}

    bool starts(Mover& mover) const override {
        PitonMover handle{mover};
        return m_game.starts(m_game.user, &handle);
    }
    void step(Mover& mover, double seconds) const override {
        PitonMover handle{mover};
        m_game.step(m_game.user, &handle, seconds);
    }
    void show(const Mover& mover, Pose& pose) const override {
        if (!m_game.show) return;
        const PitonMover handle{const_cast<Mover&>(mover)};
        PitonLimbs limbs = toC(pose);
        limbs.size = sizeof limbs;
        m_game.show(m_game.user, &handle, &limbs);
        pose = {.hips = fromC(limbs.hips), .lean = limbs.lean, .braced = limbs.braced != 0};
        for (std::size_t i = 0; i < 4; ++i)
            (i < 2 ? pose.hands : pose.feet)[i % 2] = {fromC(limbs.positions[i]), fromC(limbs.normals[i]),
                                                       limbs.weights[i]};
    }

private:
    PitonOwnMove m_game;
};

int writeHit(PitonHit* out, const std::optional<Hit>& hit) {
    if (hit && out) *out = toC(*hit);
    return hit.has_value();
}

uint32_t writeTravel(PitonHit* wall, const Travel& travel) {
    return (writeHit(wall, travel.wall) ? PITON_MET_WALL : 0) | (travel.isOnGround ? PITON_MET_GROUND : 0);
}

} // namespace

PitonMoves::PitonMoves() : layout(layoutOfThisBuild()) {}

bool piton::addMove(PitonMoves* moves, const OwnMove& move) {
    if (!moves || !isOfThisBuild(*moves)) return false;
    const std::string_view fault = moves->set.add(move);
    if (!fault.empty()) moves->fault = fault.data(); // It views a whole literal.
    return fault.empty();
}

PitonMoves* piton_world_moves(PitonWorld* world) {
    return world ? &world->moves : nullptr;
}

int piton_moves_add(PitonMoves* moves, const PitonOwnMove* move) {
    if (!moves || !isOfThisBuild(*moves)) return 0;
    const PitonOwnMove game = readSized(move);
    if (!game.starts || !game.step) {
        moves->fault = "it needs its `size`, and the callbacks `starts` and `step`";
        return 0;
    }
    auto own = std::make_unique<const CallbackMove>(game);
    if (!addMove(moves, *own)) return 0;
    moves->owned.push_back(std::move(own));
    return 1;
}

int piton_moves_fault(const PitonMoves* moves, PitonMessage* fault) {
    if (moves) writeMessage(fault, moves->fault ? moves->fault : "");
    return moves && fault;
}

int piton_mover_state(const PitonMover* mover, PitonMoverState* state) {
    if (!mover) return 0;
    const Mover& m = mover->mover;
    return writeSized(state, {0, int(m.mode()), m.isAloft(), m.canJump(),
                              m.playing() ? toC(m.playing()->traits.name) : PitonText{}, toC(m.feet()), toC(m.facing()),
                              toC(m.velocity()), toC(m.frame())});
}

int piton_mover_input(const PitonMover* mover, PitonInput* input) {
    return mover && writeSized(input, toC(mover->mover.input()));
}

double piton_mover_figure(const PitonMover* mover, const char* key) {
    const ProfileKey* known = mover && key ? findKey(key) : nullptr;
    return known ? known->get(mover->mover.context().profile) : 0;
}

void piton_mover_recall(const PitonMover* mover, void* bytes, size_t length) {
    if (mover && bytes)
        std::memcpy(bytes, mover->mover.memory().data(), std::min(length, mover->mover.memory().size()));
}

void piton_mover_remember(PitonMover* mover, const void* bytes, size_t length) {
    if (mover && bytes) mover->mover.setMemory({static_cast<const std::byte*>(bytes), length});
}

void piton_mover_spend(PitonMover* mover, uint32_t presses) {
    if (mover) mover->mover.spend(Buttons(presses));
}

int piton_mover_raycast(const PitonMover* mover, const PitonVec3* from, const PitonVec3* to, PitonHit* hit) {
    return mover && from && to && writeHit(hit, Env(mover->mover.context()).ray(fromC(*from), fromC(*to)));
}

int piton_mover_sweep(const PitonMover* mover, const PitonVec3* motion, PitonHit* hit) {
    return mover && writeHit(hit, mover->mover.sweep(orZero(motion)));
}

int piton_mover_fits(const PitonMover* mover, double height) {
    return mover && mover->mover.fits(height);
}

int piton_mover_find_ledge(const PitonMover* mover, const PitonVec3* feet, const PitonVec3* facing, PitonVec3* point,
                           PitonVec3* normal) {
    const auto ledge =
        mover && feet && point ? findLedge(mover->mover.context(), fromC(*feet), orZero(facing)) : Refusal{};
    if (!ledge) return 0;
    *point = toC(ledge->point);
    if (normal) *normal = toC(ledge->normal);
    return 1;
}

void piton_mover_set_facing(PitonMover* mover, const PitonVec3* facing) {
    if (mover) mover->mover.setFacing(orZero(facing));
}

void piton_mover_set_height(PitonMover* mover, double height) {
    if (mover) mover->mover.setHeight(height);
}

void piton_mover_set_resting(PitonMover* mover, int rests) {
    if (mover) mover->mover.setResting(rests != 0);
}

uint32_t piton_mover_travel(PitonMover* mover, const PitonVec3* velocity, double seconds, uint32_t body,
                            PitonHit* wall) {
    return mover ? writeTravel(wall, mover->mover.travel(orZero(velocity), seconds, body)) : 0;
}

uint32_t piton_mover_walk(PitonMover* mover, const PitonVec3* velocity, double seconds, PitonHit* wall) {
    return mover ? writeTravel(wall, mover->mover.walk(orZero(velocity), seconds)) : 0;
}

void piton_mover_fly(PitonMover* mover, const PitonVec3* velocity) {
    if (mover) mover->mover.fly(orZero(velocity));
}

void piton_mover_jump(PitonMover* mover, const PitonVec3* velocity) {
    if (mover) mover->mover.jump(orZero(velocity));
}

int piton_mover_stand(PitonMover* mover) {
    return mover && mover->mover.stand();
}

int piton_mover_catch_hold(PitonMover* mover, const PitonVec3* towards) {
    return mover && mover->mover.catchHold(orZero(towards));
}

int piton_mover_grab(PitonMover* mover) {
    return mover && mover->mover.grab();
}

int piton_mover_cross(PitonMover* mover) {
    if (!mover) return 0;
    Mover& m = mover->mover;
    const auto move = detectMove(m.context(), m.feet(), m.facing(), m.input().look);
    return move && m.cross(*move);
}
