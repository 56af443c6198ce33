#include "authoring/simulate/simulate.hpp"

#include "authoring/simulate/rebakes.hpp"
#include "formats/text.hpp"
#include "runtime/character/presses.hpp"
#include "runtime/profile/names.hpp"

#include <deque>

namespace piton {
namespace {

std::vector<ScriptedInput> withClipsFound(std::vector<ScriptedInput> entries, const Profile& profile) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (entries[i].clip.empty()) continue;
        entries[i].input.clip = findClip(profile, entries[i].clip);
        if (!entries[i].input.clip)
            throw FileError("the scenario's input[" + std::to_string(i) + "] names the clip '" + entries[i].clip +
                            "', which the profile lacks. Use the name of one of its rows.");
    }
    return entries;
}

bool isSameWord(std::string_view a, std::string_view b) {
    return a.size() == b.size() && lowerCase(std::string(a)) == lowerCase(std::string(b));
}

void requireKnownStates(std::span<const ScriptedInput> entries, const MoveSet& moves) {
    std::vector<std::string_view> names(kModeNames.begin(), kModeNames.end());
    for (const OwnMove* move : moves.all()) names.push_back(move->traits.name);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const auto isAwaited = [&](std::string_view name) { return isSameWord(name, entries[i].when); };
        if (!entries[i].when.empty() && std::ranges::none_of(names, isAwaited))
            throw FileError("the scenario's input[" + std::to_string(i) + "] waits for '" + entries[i].when +
                            "', which is no state. Use " + listed(names) +
                            "; or pass --moves for a move of the game's.");
    }
}

} // namespace

Input InputScript::next(double seconds, const Status& status) {
    // A press lasts for one step.
    clearPresses(m_held);
    m_held.airVelocity.reset();
    if (m_entries.empty()) return m_held;
    const ScriptedInput& entry = m_entries.front();
    if (!entry.when.empty() && !m_waitIsOver) {
        if (!isSameWord(entry.when, stateNameOf(status)) && !isSameWord(entry.when, nameOf(status.mode))) return m_held;
        m_waitIsOver = true;
        m_since = seconds;
    }
    if (!hasCome(entry.after, seconds - m_since)) return m_held;
    m_entries = m_entries.subspan(1);
    m_waitIsOver = false;
    m_since = seconds;
    m_held = entry.input;
    return m_held;
}

Recorder::Recorder(Scenario opening) : m_scenario(std::move(opening)) {
    m_scenario.input.clear();
}

void Recorder::add(const Input& input) {
    const Input* held = m_scenario.input.empty() ? nullptr : &m_scenario.input.back().input;
    const bool isSame = held && buttonsOf(input) == (buttonsOf(*held) & ~kPresses) && held->move == input.move &&
                        held->look == input.look && held->climbRight == input.climbRight &&
                        held->climbUp == input.climbUp && held->freeHand == input.freeHand;
    if (!isSame) {
        m_scenario.input.push_back({.after = double(m_steps - m_lastEntry) / m_scenario.rate, .input = input});
        m_lastEntry = m_steps;
    }
    ++m_steps;
}

Scenario Recorder::scenario() const {
    constexpr double kIdleSeconds = 0.5; // Long enough to see how the last move ends.
    Scenario scenario = m_scenario;
    scenario.seconds = double(m_steps) / scenario.rate + kIdleSeconds;
    scenario.input.push_back({.after = double(m_steps - m_lastEntry) / scenario.rate});
    return scenario;
}

Character startCharacter(const Context& context, const ScenarioStart& start) {
    if (!start.attached) return spawn(context, start.position, start.facing);
    AnchorRef named;
    for (const Scene::Entry& entry : context.scene->entries())
        if (!named) named = context.scene->find(start.anchor, entry.key);
    if (!start.anchor.empty() && !named)
        throw FileError("the scenario starts on '" + start.anchor +
                        "', which is no anchor of the graph. Leave \"anchor\" out to take the nearest.");
    const auto character = spawnAttached(context, start.position, start.facing, named);
    if (character) return *character;
    const Refusal& refusal = character.refusal();
    throw FileError("the scenario cannot attach near " + spelled(start.position) + ": " +
                    (refusal.rule == Rule::NothingAhead ? "the graph has no anchor to hang from"
                                                        : describe(refusal) + " at " + spelled(refusal.at)) +
                    ". Choose another start.");
}

Profile profileOf(const World& world, const Scenario& scenario) {
    Profile profile = patched(world.profile(), scenario.profile);
    requireSound(profile, "the scenario's profile");
    return profile;
}

void simulate(const World& world, const Scenario& scenario, const std::function<void(const Moment&)>& onStep,
              std::size_t rollback, const Avatar* avatar) {
    const Profile profile = profileOf(world, scenario);
    std::optional<Animator> animator;
    if (avatar) animator.emplace(avatar->skeleton, avatar->animations, profile);
    std::vector<BodyMotion> motion = scenario.motion;
    if (scenario.alone && !scenario.alone->empty()) motion.push_back({*scenario.alone});
    Stage stage(world, motion, scenario.props);
    if (scenario.alone) stage.isolate(scenario.alone->empty() ? kStillBody : bodyId(*scenario.alone));
    Context context = stage.context(profile);
    SceneHistory scenes(world, scenario.rebakes);
    const double dt = 1 / scenario.rate;
    const auto timeOf = [&](std::size_t steps) { return double(steps) / scenario.rate; };
    const auto goTo = [&](std::size_t steps) {
        stage.setTime(scenario.clock + timeOf(steps), dt);
        context.scene = &scenes.at(scenario.clock + timeOf(steps), stage);
    };
    goTo(0);
    Character character = startCharacter(context, scenario.start);
    Status status = statusOf(context, character);
    requireKnownStates(scenario.input, world.moves());

    const std::vector<ScriptedInput> entries = withClipsFound(scenario.input, profile);
    InputScript script(entries);
    std::deque<std::pair<Character, Input>> history;
    for (std::size_t done = 0; done < std::size_t(std::llround(scenario.seconds * scenario.rate)); ++done) {
        history.emplace_back(character, script.next(timeOf(done), status));
        if (history.size() > rollback + 1) history.pop_front();
        Moment moment{timeOf(done + 1)};
        character = history.front().first;
        for (std::size_t i = 0; i < history.size(); ++i) {
            goTo(done + 2 + i - history.size());
            moment.events = step(context, character, history[i].second, dt);
        }
        moment.scene = context.scene;
        moment.status = statusOf(context, character);
        moment.pose = poseOf(context, character);
        moment.collision = &context.collision;
        moment.bending = context.bending;
        moment.avatar = avatar;
        moment.animator = animator ? &*animator : nullptr;
        if (animator) animator->update(context, character, dt);
        status = moment.status;
        onStep(moment);
    }
}

} // namespace piton
