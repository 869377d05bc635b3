#include "debugger/search/explore/explorer.hpp"

#include <algorithm>

namespace armillary::search {
namespace {

constexpr int a_minute = 3600;

} // namespace

Explorer::Explorer(Expedition& expedition, Probe& probe, std::uint64_t seed, std::function<bool()> may_play)
    : expedition_(expedition), probe_(probe), random_(seed), may_play_(std::move(may_play)) {
    Controls first = expedition.controls;
    first.controllers.resize(std::min<std::size_t>(first.controllers.size(), 1));
    std::ranges::copy_if(first.all(), std::back_inserter(buttons_), is_button);
}

void Explorer::explore() {
    // The game is first left alone, so that its own faults come with no input to cut down. Then each button is tried on
    // the title screen.
    const int opening_frames = std::max(60, expedition_.startup_frames + 30);
    constexpr int title_frames = 12;
    const core::Input& rest = expedition_.start_input;
    if (!run_from(expedition_.archive.start(), {Tactic::wait(rest), opening_frames}))
        return;
    for (const core::Control button : buttons_)
        if (!run_from(expedition_.archive.start(), {Tactic::press(button, rest, title_frames), 2 * title_frames}))
            return;
    for (;;) {
        std::unique_lock lock(expedition_.mutex);
        const Archive::Choice choice = expedition_.archive.choose(random_);
        lock.unlock();
        if (!run_from(choice, plan(choice)))
            return;
    }
}

void Explorer::play_at_random() {
    for (;;) {
        begin_at(expedition_.start, {});
        const int length = expedition_.startup_frames + a_minute;
        Tactic tactic = Tactic::fumble(expedition_.controls, expedition_.start_input, length, random_);
        for (int frames = 0; frames < length; ++frames) {
            if (!may_play_())
                return;
            const Observation& frame = play(tactic.next());
            const std::scoped_lock lock(expedition_.mutex);
            note_leads(frame);
        }
    }
}

Explorer::Plan Explorer::plan(const Archive::Choice& choice) {
    const Waypoint& from = *choice.waypoint;
    const core::Input now = from.path.frames() > 0 ? from.path.last(1).front() : expedition_.start_input;
    if (choice.approach == Approach::wander)
        return plan_wandering(from, now);

    const bool ends_on_straying = random_.chance(0.75);
    const Waypoint* model = choice.approach == Approach::borrow ? choice.example.get() : &from;
    if (choice.approach <= Approach::borrow && model != nullptr && model->stride > 0) {
        const int frames = random_.chance(0.75) ? model->stride : random_.scale(2, 64);
        return {Tactic::repeat(model->path.last(frames), now), frames + 2, ends_on_straying};
    }
    if (choice.approach == Approach::press && !buttons_.empty()) {
        constexpr int shortest_press = 9;
        const std::size_t round = std::min<std::size_t>(choice.presses / buttons_.size(), 8);
        const core::Control button = buttons_[(scrambled(choice.key) / 2 + choice.presses) % buttons_.size()];
        return {Tactic::press(button, now), shortest_press * static_cast<int>(1 + round), true};
    }
    // Runs grow longer as a cell goes on giving nothing.
    const int patience = random_.scale(4, 24 + std::min(choice.tries, 240));
    return {Tactic::invent(expedition_.controls, now, patience, random_), patience, ends_on_straying};
}

/// A long run finds what shows no progress until it is done, such as a wait or a long hold.
Explorer::Plan Explorer::plan_wandering(const Waypoint& from, const core::Input& now) {
    const int frames = random_.scale(64, static_cast<int>(std::clamp<std::int64_t>(played_ / 16, 512, a_minute)));
    if (!buttons_.empty() && random_.chance(0.3))
        return {Tactic::press(random_.one_of(buttons_), now), frames};
    if (from.path.frames() > 0 && random_.chance(0.2))
        return {Tactic::repeat(from.path.last(random_.scale(1, 64)), now), frames};
    return {random_.chance(0.15) ? Tactic::wait(now) : Tactic::invent(expedition_.controls, now, frames, random_),
            frames};
}

/// Returns false if the search is over.
bool Explorer::run_from(Archive::Choice choice, Plan run) {
    // Each finding must be replayed, many times over to cut it down, so paths are kept to a part of all that is played.
    const std::int64_t deepest =
        expedition_.startup_frames + std::min<std::int64_t>(a_minute / 2 + played_ / 4, 20 * a_minute);
    const int longest = choice.approach == Approach::wander ? run.patience : run.patience + 256;
    begin_at(choice.waypoint->snapshot, choice.waypoint->path);

    int stride = 0;
    const std::function<WaypointPointer()> keep = [&] {
        return std::make_shared<const Waypoint>(probe_.console().snapshot(), path(), stride,
                                                expedition_.archive.bytes());
    };
    for (int frames = 0; frames < longest && stride < run.patience; ++frames) {
        if (!may_play_())
            return false;
        const Observation& frame = play(run.tactic.next());
        ++stride;
        const std::scoped_lock lock(expedition_.mutex);
        note_leads(frame);
        const Archive::News news = expedition_.archive.offer(frame, depth(), choice, keep);
        if (depth() >= deepest || (news.strayed && run.ends_on_straying && !news.progress))
            break;
        stride = news.progress ? 0 : stride;
    }
    return true;
}

const Observation& Explorer::play(const core::Input& input) {
    ++played_;
    unlisted_.push_back(input);
    return probe_.play(input);
}

void Explorer::note_leads(const Observation& frame) {
    expedition_.leads.add(frame.sightings, depth(), [this] { return path(); });
}

void Explorer::begin_at(const core::Snapshot& snapshot, const Path& path) {
    probe_.restore(snapshot);
    path_ = path;
    unlisted_.clear();
}

const Path& Explorer::path() {
    path_ = path_.then(unlisted_, expedition_.archive.bytes());
    unlisted_.clear();
    return path_;
}

} // namespace armillary::search
