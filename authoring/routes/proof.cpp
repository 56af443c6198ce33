#include "authoring/routes/proof.hpp"

#include "authoring/bake/measures.hpp"
#include "formats/cook.hpp"
#include "runtime/ai/offers.hpp"
#include "runtime/character/actor.hpp"
#include "runtime/profile/traits.hpp"

namespace piton {
namespace {

/// Each parallel job has to set up its own Bullet world, so it is given several anchors.
constexpr std::size_t kAnchorsInBatch = 16;

class Prover {
public:
    Prover(const World& world, GraphKey key)
        : m_world(world), m_key(key), m_doc(world.tiles()[key].doc), m_stage(world), m_bot(m_stage, world),
          m_context(m_stage.context(world.profile())) {}

    void proveAnchor(std::uint32_t index, std::span<const std::size_t> links) {
        const AnchorInfo info = m_world.scene().anchor(m_world.scene().at(index, m_key));
        m_stage.isolate(info.body.empty() ? kStillBody : bodyId(info.body, m_key));
        const auto anchor = place(Env(m_context), m_key, index);
        if (!anchor) return;
        m_id = info.id;
        if (info.actions & kHang) proveHang(*anchor);
        for (const Actions action : kCrossings)
            if (info.actions & action) proveAction(*anchor, action);
        for (const std::size_t link : links) proveLink(link);
    }

    Proof proof;

private:
    void note(bool passed, FailedPlay failure, bool hasPlayed = true) {
        ++proof.played.moves;
        proof.played.seconds += hasPlayed ? m_bot.secondsPlayed() : 0;
        if (passed) return;
        ++proof.played.failed;
        failure.anchor = m_id;
        if (hasPlayed) {
            failure.message += m_bot.trouble();
            failure.scenario = m_bot.scenario();
        }
        if (failure.scenario)
            failure.scenario->alone = std::string(m_world.scene().anchor(m_world.scene().find(m_id, m_key)).body);
        proof.failures.push_back(std::move(failure));
    }

    bool play(const Offer& offer) {
        const auto landing = m_bot.start(offer.from, false) ? m_bot.perform(offer.manoeuvre) : std::nullopt;
        return landing && fulfils(*landing, offer, m_world.profile());
    }

    /// Shimmies from end to end. A pipe's foot may be in the ground, and a designer may draw a ledge into a wall, so
    /// on those the bot goes only as far as a body fits.
    void proveHang(const Placed& anchor) {
        const Overridden settings = settingsOn(Env(m_context), anchor);
        const Env env = settings.env();
        const AnchorDoc* doc = m_doc.find(m_id);
        const auto fits = [&](double along) {
            const HangPose hangPose = hangPoseAt(env, {anchor, along});
            return !checkPosition(env, {anchor, along}, hangPose) && !isBehindShell(env, hangPose.feet);
        };
        double first = insetOf(anchor);
        double last = anchor.length() - first;
        if (isFixedClimb(*anchor.type) || (doc && doc->placed)) {
            while (first < last && !fits(first)) first = std::min(last, first + env.tuning.bake.spacing);
            while (first < last && !fits(last)) last = std::max(first, last - env.tuning.bake.spacing);
        }
        if (runsDownhill(*anchor.type)) return proveZip(env, anchor, first, last);
        bool passed = m_bot.start(placeOn(env, {anchor, first}), false);
        // In thirds, because on a ring the bot takes the shorter way round.
        for (const double fraction : {1.0 / 3, 2.0 / 3, 1.0})
            passed = passed && m_bot.shimmy(mix(first, last, fraction));
        note(passed,
             {.action = kHang, .message = "the bot could not move along '" + m_id + "': ", .at = m_bot.place().point});
    }

    /// Rides from the top. It may be stopped by what the line is tied to, but not before.
    void proveZip(const Env& env, const Placed& line, double first, double last) {
        PlacedPosition top = positionFacing(line, first, line.at(first).tangent);
        if (top.reversed) top.along = last;
        const Vec3 end = line.at(top.reversed ? first : last).point;
        const bool starts = m_bot.start(placeOn(env, top), false);
        const auto landing = starts ? m_bot.perform(unlistedWaysOff(env, top).front()) : std::nullopt;
        const bool isStopped = m_bot.lastRefusal() && distance(m_bot.lastRefusal()->at, end) >
                                                          env.tuning.body.handHeight + env.tuning.climb.reach;
        // A line may end over a void, where there is nothing to land on.
        const bool hasLeft = landing || m_bot.place().mode == Mode::Air;
        note(starts && hasLeft && !isStopped, {.action = kHang,
                                               .message = "the bot could not ride '" + m_id + "' to its end: ",
                                               .at = isStopped ? m_bot.lastRefusal()->at : end});
    }

    /// Plays the action once, as near to the anchor's middle as the rules allow.
    void proveAction(const Placed& anchor, Actions action) {
        const int perSide = int(anchor.length() / (3 * m_world.profile().bake.spacing));
        const std::string what = "the bot could not " + std::string(actionNames(action)[0]) + " '" + m_id + "': ";
        std::optional<Refusal> refusal;
        for (int i = 0; i <= 2 * perSide; ++i) {
            // From the middle outwards, on alternate sides.
            const int place = perSide + (i % 2 ? (i + 1) / 2 : -i / 2);
            const auto offer =
                offerOfAction(Env(m_context), anchor, action, anchor.length() * (place + 0.5) / (2 * perSide + 1),
                              action == kVault || !anchor.holdsBody());
            if (offer) {
                note(play(*offer), {.action = action, .message = what, .at = offer->from.point});
                return;
            }
            if (!refusal) refusal = offer.refusal();
        }
        note(false,
             {.action = action,
              .message = what + describe(refusal.value_or(Refusal{})),
              .at = anchor.at(anchor.length() / 2).point},
             false);
    }

    void proveLink(std::size_t index) {
        const LinkDoc& doc = m_doc.links[index];
        const auto indexOf = [&](const std::string& id) {
            return id.empty() ? kGround : m_world.scene().find(id, m_key).index;
        };
        const cooked::Link link = cookLink(doc, indexOf(doc.from), indexOf(doc.to));
        const bool dangles = (link.from == kGround) != doc.from.empty() || (link.to == kGround) != doc.to.empty();
        const auto offer = dangles ? std::nullopt : offerOfLink(Env(m_context), m_key, link, doc.at);
        const std::string what = "the bot could not take the " + doc.label() + ": ";
        if (offer)
            note(play(*offer), {.link = index, .message = what, .at = offer->from.point});
        else
            note(false, {.link = index, .message = what + "its ends are not two anchors of one body"}, false);
    }

    const World& m_world;
    GraphKey m_key;
    const GraphDoc& m_doc;
    Stage m_stage;
    Bot m_bot;
    Context m_context;
    std::string m_id;
};

} // namespace

Proof proveTile(const World& world, GraphKey key, const Progress& progress) {
    const Tile& tile = world.tiles()[key];
    std::vector<std::vector<std::size_t>> linksOf(tile.graph.anchorCount());
    for (std::size_t i = 0; i < tile.doc.links.size(); ++i)
        if (const auto anchor = tile.graph.find(tile.doc.links[i].anchor())) linksOf[*anchor].push_back(i);
    const auto batch = [&](std::size_t number) {
        Prover prover(world, key);
        for (std::size_t i = number * kAnchorsInBatch; i < std::min(linksOf.size(), (number + 1) * kAnchorsInBatch);
             ++i)
            prover.proveAnchor(std::uint32_t(i), linksOf[i]);
        return std::vector{std::move(prover.proof)};
    };
    Proof all;
    for (Proof& part : onAllCores(progress).gather<Proof>((linksOf.size() + kAnchorsInBatch - 1) / kAnchorsInBatch,
                                                          batch, "playing")) {
        all.played.moves += part.played.moves;
        all.played.failed += part.played.failed;
        all.played.seconds += part.played.seconds;
        std::move(part.failures.begin(), part.failures.end(), std::back_inserter(all.failures));
    }
    return all;
}

std::vector<std::string> dropUnproven(GraphDoc& graph, const std::shared_ptr<const Terrain>& terrain,
                                      const Progress& progress) {
    // Once an anchor or link is gone, the same input may pick a different one, so play again until nothing fails.
    std::vector<std::string> notes;
    for (;;) {
        const Tile tile = tileOf(graph, terrain);
        const Proof proof = proveTile(World({&tile, 1}), 0, progress);
        if (proof.failures.empty()) return notes;
        for (const FailedPlay& failure : proof.failures) {
            notes.push_back(failure.message + ". It is left out.");
            if (failure.link) {
                // A link with no ends is erased below. Erasing it now would shift the other failures' indices.
                graph.links[*failure.link].from.clear();
                graph.links[*failure.link].to.clear();
            }
            for (AnchorDoc& anchor : graph.anchors)
                if (failure.action && anchor.id == failure.anchor) {
                    anchor.actions &= Actions(~failure.action);
                    anchor.locked = true;
                }
        }
        const auto isGone = [&](const std::string& id) { return !id.empty() && !(graph.find(id)->actions & kHang); };
        std::erase_if(graph.links, [&](const LinkDoc& link) {
            return link.anchor().empty() || isGone(link.from) || isGone(link.to);
        });
        std::erase_if(graph.anchors, [](const AnchorDoc& anchor) { return anchor.actions == 0; });
    }
}

} // namespace piton
