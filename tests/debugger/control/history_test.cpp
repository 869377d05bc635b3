#include "arm/lpc2103/lpc2103.hpp"
#include "core/tv/frame.hpp"
#include "debugger/history/checkpoints.hpp"
#include "debugger/profile/profiler.hpp"
#include "tests/debugger/control/debugger_test.hpp"

#include <fmt/format.h>

#include <random>

namespace armillary::control {
namespace {

using Rewind = DebuggerTest;

/// A console that knows nothing of the debugger, run straight to a moment.
core::Snapshot straight_run(Session& session, core::Moment moment) {
    core::Console console(session.console().image(), session.console().options());
    console.set_input(session.input_log().at(0));
    while (console.now() < moment)
        if (console.run_to(moment) == core::Stop::frame)
            console.set_input(session.input_log().at(console.frame_number()));
    return console.snapshot();
}

std::string random_move(std::mt19937& random) {
    constexpr std::array steps{"clock", "cycle", "scanline", "frame", "stepi", "nexti", "step6507", "step", "next"};
    const char* const direction = random() % 5 < 2 ? "reverse-" : "";
    switch (random() % 12) {
    case 0: return fmt::format("{}continue", direction);
    case 1: return fmt::format("goto {} {} {}", random() % 8, random() % 8, random() % 228);
    case 2: return fmt::format("input {}fire", random() % 2 == 0 ? '+' : '-');
    case 3: return "strip";
    default: {
        const char* const step = steps.at(random() % steps.size());
        return fmt::format("{}{} {}", direction, step, 1 + random() % 3);
    }
    }
}

struct Walk {
    const char* cartridge;
    const char* breakpoints;
    bool instant;

    /// Names the test, which would otherwise be named by the bytes of these pointers.
    friend std::ostream& operator<<(std::ostream& out, const Walk& walk) {
        return out << walk.cartridge << (walk.instant ? "-instant" : "");
    }
};

class AnyWalk : public DebuggerTest, public testing::WithParamInterface<Walk> {};

TEST_P(AnyWalk, LandsOnTheStateOfAStraightRun) {
    SessionOptions options;
    options.console.arm.instant = GetParam().instant;
    options.console.seed = 7;
    open(GetParam().cartridge, true, options);
    session->set_profiling(true);
    run(GetParam().breakpoints);
    std::mt19937 random(2600);
    std::string walk;
    for (int move = 0; move < 120; ++move) {
        const std::string command = random_move(random);
        walk += command + "; ";
        run(command);
        if (move % 4 == 0) {
            ASSERT_TRUE(session->console().snapshot() == straight_run(*session, now())) << walk;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Cartridges, AnyWalk,
                         testing::Values(Walk{"stepping-6507", "break Inner; watch Visits", false},
                                         Walk{"stepping-O0", "break weigh; break write calls", false},
                                         Walk{"stepping-O2", "break sum_down; break beam 4 150", false},
                                         Walk{"stepping-O2", "break doubled; watch total", true}));

// Stella's fault 635: rewind left out part of some schemes' state.
TEST_F(Rewind, RestoresEverythingOnEveryScheme) {
    int schemes = 0;
    for (const auto& entry : std::filesystem::directory_iterator(TESTBINS_DIR)) {
        const std::string name = entry.path().stem();
        if (!name.starts_with("scheme-") || entry.path().extension() != ".bin")
            continue;
        ++schemes;
        open(name, false);
        run("clock 1000");
        const core::Snapshot early = session->console().snapshot();
        run("frame 3");
        const core::Snapshot late = session->console().snapshot();
        run("reverse-frame 3; clock 1000");
        EXPECT_TRUE(session->console().snapshot() == early) << name;
        run("goto 3");
        EXPECT_TRUE(session->console().snapshot() == late) << name;
    }
    EXPECT_GT(schemes, 30);
}

TEST_F(Rewind, ContinueReplaysTheOldInputAndPlayForgetsIt) {
    open("stepping-O0");
    core::Input firing;
    firing[core::stick(0, core::StickPart::fire)] = 1;
    session->play();
    for (int frame = 1; frame <= 10; ++frame)
        session->advance(frame > 5 ? firing : core::Input{});
    EXPECT_EQ(value("presses"), 4);

    EXPECT_TRUE(session->seek_frames(-7));
    run("break beam 0 if @frame == 10; continue; delete");
    EXPECT_EQ(value("presses"), 4);

    session->seek_frames(-7);
    session->play();
    EXPECT_EQ(session->latest_frame(), 3);
    for (int frame = 0; frame < 7; ++frame)
        session->advance({});
    EXPECT_EQ(value("presses"), 0);
    EXPECT_TRUE(session->seek_frames(-100));
    EXPECT_FALSE(session->seek_frames(-1));
}

TEST_F(Rewind, AnEditIsPartOfHistory) {
    open("stepping-O0");
    run("frame 5; goto 2; until " + at("total = 0") + "; set calls = 100");
    EXPECT_EQ(session->latest_frame(), 2);
    run("frame 2");
    const core::Snapshot later = session->console().snapshot();
    run("reverse-until " + at("total = 0") + "; reverse-until " + at("total = 0"));
    EXPECT_EQ(value("calls"), 100);
    run("reverse-stepi");
    EXPECT_LE(value("calls"), 2);
    run("reverse-frame 2; frame 3");
    EXPECT_TRUE(session->console().snapshot() == later);
}

TEST_F(Rewind, AChangeToRomBeginsHistoryAfresh) {
    open("stepping-6507");
    run("frame 3; scanline 9; poke SetSky-1 $44; frame 2; reverse-frame 9");
    EXPECT_EQ(value("frame * 100 + scanline"), 309);
    run("goto 4 60");
    EXPECT_EQ(value("@colubk"), 0x44);
}

TEST_F(Rewind, CountsNoFrameTwiceInTheProfile) {
    const auto total = [this] { return session->profiler()->breakdown({profile::Selection::Frames::all}).total; };
    open("stepping-O0");
    session->set_profiling(true);
    run("frame 15");
    const profile::Cost straight = total();
    open("stepping-O0");
    session->set_profiling(true);
    run("frame 6; until weigh; reverse-step 3; strip; frame 4; goto 3; until sum_down; set n = n; profile frame 1; "
        "goto 15");
    EXPECT_EQ(total(), straight);
    EXPECT_EQ(session->profiler()->frames().size(), 15);
}

/// Fills a history from a cartridge whose RAM is all new at every frame, the worst that can happen to it.
class FullHistory : public testing::Test {
protected:
    void fill(history::CheckpointStore& history, int frames) {
        std::mt19937 random(1);
        for (history.add(console); console.frame_number() < frames; history.add(console)) {
            console.run_frame();
            for (std::uint8_t& byte : console.arm()->ram().subspan(0x900, 0xE00))
                byte = random();
            states[console.frame_number()] = console.snapshot();
        }
    }

    static constexpr std::int64_t clocks_a_frame = 262 * core::clocks_per_line;
    core::Console console{test_build("stepping-O2", false).image};
    std::map<std::int64_t, core::Snapshot> states;
};

TEST_F(FullHistory, DropsTheOldestFirst) {
    history::CheckpointStore history({.bytes = 500'000, .promised_clocks = 100 * clocks_a_frame});
    fill(history, 400);
    EXPECT_LE(history.bytes(), 500'000);
    EXPECT_GT(history.first().frame, 200);
    for (std::int64_t frame = 300; frame <= 400; ++frame)
        ASSERT_TRUE(history.at_or_before(frame).snapshot() == states[frame]) << frame;
}

TEST_F(FullHistory, ThinsOutToKeepThePromisedSpan) {
    history::CheckpointStore history({.bytes = 700'000, .promised_clocks = 500 * clocks_a_frame});
    fill(history, 600);
    EXPECT_LE(history.bytes(), 700'000);
    EXPECT_LE(history.first().frame, 100);
    for (std::int64_t frame = 100; frame <= 600; ++frame) {
        const auto& checkpoint = history.at_or_before(frame);
        ASSERT_LT(frame - checkpoint.frame, frame > 550 ? 1 : 8) << frame;
        ASSERT_TRUE(checkpoint.frame == 0 || checkpoint.snapshot() == states[checkpoint.frame]) << frame;
    }
}

} // namespace
} // namespace armillary::control
