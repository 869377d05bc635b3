#include "core/save_state.hpp"
#include "debugger/commands/saved_session.hpp"
#include "debugger/symbols/user_file.hpp"
#include "tests/debugger/control/debugger_test.hpp"

namespace armillary::control {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Rebuilds = DebuggerTest;

TEST_F(Rebuilds, ReplayTheInputAndKeepBreakpointsOnTheirLines) {
    open("stepping-O0");
    run("frame 5; input +fire; frame 3; input -fire; frame 12; break " + at("total += n"));
    const std::uint64_t generation = session->generation();
    session->rebuild(test_build("stepping-edited"));
    wait();
    EXPECT_GT(session->generation(), generation);
    EXPECT_EQ(value("@frame"), 20);
    EXPECT_EQ(value("presses"), 3);
    EXPECT_EQ(commands::trigger_text(session->breakpoints().at(0).request), at("total += n"));
    run("continue");
    EXPECT_EQ(line(), "total += n;");
}

TEST_F(Rebuilds, ShowEachLinesChangeInCost) {
    open("stepping-O0");
    run("frame 20");
    session->rebuild(test_build("stepping-edited"));
    EXPECT_EQ(session->comparison(), nullptr);
    wait();
    const BuildComparison& changes = *session->comparison();
    EXPECT_EQ(std::pair(changes.first_frame, changes.last_frame), (std::pair<std::int64_t, std::int64_t>(11, 19)));
    std::map<std::string, double> growth;
    for (const auto& [location, change] : changes.lines)
        growth[std::string(session->project().sources.text(location))] =
            static_cast<double>(change.after->clocks) / static_cast<double>(change.before->clocks);
    EXPECT_NEAR(growth["    ball.x += value;"], 2, 0.01);
    EXPECT_FALSE(growth.contains("    total += n;"));
    EXPECT_THAT(commands::rebuild_text(*session), HasSubstr("replayed to frame 20. ARM clocks a frame: "));
    EXPECT_THAT(run("changes"), HasSubstr("total += weigh(row);"));
    EXPECT_THAT(run("changes"), HasSubstr("The picture is the same in all 9 frames"));
}

TEST_F(Rebuilds, SayWhereThePictureChanged) {
    open("profile-output");
    run("frame 14");
    Build edited = test_build("profile-output");
    edited.image.at(2) = 0x44; // the colour of the last line
    session->rebuild(edited);
    wait();
    EXPECT_THAT(commands::rebuild_text(*session), HasSubstr("The PICTURE DIFFERS. 6507 cycles a frame"));
    EXPECT_THAT(run("changes"), HasSubstr("$1E became $44"));
}

TEST_F(Rebuilds, ReturnToTheSameScanline) {
    open("stepping-O0");
    run("goto 14 120 30");
    const core::Beam beam = beam_of(session->console());
    session->rebuild(test_build("stepping-edited"));
    wait();
    EXPECT_EQ(value("@frame"), 14);
    EXPECT_EQ(beam_of(session->console()), beam);
}

TEST_F(Rebuilds, ReturnToTheSameTurnOfTheSameLine) {
    open("stepping-O0");
    run("frame 14; break " + at("total += n") + "; continue; continue; delete");
    ASSERT_EQ(value("n"), 2);
    session->rebuild(test_build("stepping-edited")); // The line has moved, and is reached later.
    wait();
    EXPECT_EQ(line(), "total += n;");
    EXPECT_EQ(value("n"), 2);
    EXPECT_EQ(value("@frame"), 14);
}

TEST_F(Rebuilds, ReplayFromWhatTheSaveKeyHeldAtPowerOn) {
    // The cartridge counts, in its SaveKey, the times that it has been switched on.
    open("controller-savekey");
    run("frame 5");
    run("restart");
    run("frame 5");
    ASSERT_EQ(session->console().peek(0x81), 1);
    session->rebuild(test_build("controller-savekey"));
    wait();
    EXPECT_EQ(session->console().peek(0x81), 1);
}

TEST_F(Rebuilds, CarryOnPlayingEvenIfAnotherOvertakesTheReplay) {
    open("stepping-O0");
    run("frame 20");
    session->play();
    session->rebuild(test_build("stepping-O2"));
    session->advance({});
    session->rebuild(test_build("stepping-O0"));
    while (session->activity() == Activity::working)
        session->advance({});
    EXPECT_EQ(session->activity(), Activity::running);
    EXPECT_EQ(value("@frame"), 20);
    EXPECT_TRUE(session->comparison()->lines.empty());
}

TEST_F(Rebuilds, KeepABreakpointThatMeansNothingUntilItDoesAgain) {
    open("stepping-O0");
    run("break weigh");
    session->rebuild(test_build("example"));
    wait();
    EXPECT_THAT(notices(), HasSubstr("Breakpoint 1 is waiting: there is no function or label 'weigh'"));
    session->rebuild(test_build("stepping-O2"));
    wait();
    EXPECT_THAT(run("continue"), HasSubstr("Breakpoint 1, weigh"));
}

TEST_F(Rebuilds, ThatAreNoCartridgeChangeNothing) {
    open("stepping-O0");
    run("frame 3");
    EXPECT_THROW(session->rebuild({}), core::CartridgeError);
    run("reverse-frame; until weigh");
    EXPECT_EQ(value("calls"), 2);
}

TEST_F(Rebuilds, HistoryBeginsAgainAtASaveState) {
    open("stepping-O0");
    session->set_profiling(true);
    run("frame 4; until weigh");
    const core::Moment saved_at = now();
    const std::vector<std::uint8_t> state = core::encode_save_state(session->console());
    run("frame 9");
    core::load_save_state(session->console(), state);
    session->console_replaced();
    run("frame 2; strip 5; reverse-frame 5");
    EXPECT_EQ(now(), saved_at);
    EXPECT_THAT(functions(), HasSubstr("weigh main _start"));
}

class SavedSessions : public DebuggerTest {
protected:
    std::vector<std::string> breakpoint_texts() {
        std::vector<std::string> texts;
        for (const Breakpoint& breakpoint : session->breakpoints())
            texts.push_back(commands::breakpoint_text(breakpoint.request) + (breakpoint.active() ? "" : " (off)"));
        return texts;
    }
};

TEST_F(SavedSessions, TheSampleOfFormat1Opens) {
    open("stepping-O0");
    const auto bytes = symbols::read_bytes(SOURCE_DIR "/tests/debugger/control/session-1.json", symbols::mebibyte);
    commands::restore_session(*prompt, std::string(bytes.begin(), bytes.end()));
    EXPECT_THAT(breakpoint_texts(),
                ElementsAre("break weigh if row == 2", "break gone.c:7 (off)", "break beam 100 0 (off)",
                            "watch row (off)", "break read trouble", "break write COLUBK", "break access $80 to $8F",
                            "break length 262", "break overrun", "break hazard null-access"));
    EXPECT_EQ(session->layout(), "the panels' own text");
    EXPECT_EQ(session->watches().at(0).text(), "ball.x");
    EXPECT_THAT(prompt->history(), ElementsAre("frame 3", "print calls"));
}

TEST_F(SavedSessions, ComeBackAsTheyWere) {
    open("stepping-O0");
    run("until weigh; break; watch row if row > 1; disable 1; display total");
    prompt->execute_typed("print \xFF");
    const std::vector<std::string> before = breakpoint_texts();
    const std::string saved = commands::save_session(*prompt);
    open("stepping-O0");
    commands::restore_session(*prompt, saved);
    EXPECT_EQ(breakpoint_texts(), before);
    EXPECT_EQ(commands::save_session(*prompt), saved);
}

TEST_F(SavedSessions, KeepTimersThoughTheBuildLacksTheirPlaces) {
    open("stepping-O0");
    run("timer weigh to WaitForTimer; timer $F000 bank 0 to rom $1000");
    const std::string saved = commands::save_session(*prompt);
    commands::restore_session(*prompt, saved);
    EXPECT_EQ(session->timers().size(), 2U);
    open("stepping-6507");
    commands::restore_session(*prompt, saved);
    EXPECT_THAT(run("timers"), HasSubstr("weigh to WaitForTimer: waiting"));
    EXPECT_EQ(commands::save_session(*prompt), saved);
}

TEST_F(SavedSessions, ThatAreDamagedOrNewerChangeNothing) {
    open("stepping-6507");
    const std::string untouched = commands::save_session(*prompt);
    for (const std::string& text :
         {std::string(), std::string("[]"), std::string(R"({"version": 2})"), std::string(100'000, '['),
          std::string(R"({"version": 1, "layout": "x", "breakpoints": [{"kind": 3}]})"),
          std::string(R"({"version": 1, "layout": "x", "timers": [{"from": "a"}]})"),
          std::string(R"({"version": 1, "layout": "x", "watches": ["1 +"]})")})
        EXPECT_THROW(commands::restore_session(*prompt, text), commands::SavedSessionError) << text.substr(0, 80);
    EXPECT_EQ(commands::save_session(*prompt), untouched);
}

} // namespace
} // namespace armillary::control
