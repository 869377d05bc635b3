#include "debugger/profile/profiler.hpp"
#include "tests/debugger/control/debugger_test.hpp"

namespace armillary::control {
namespace {

using testing::HasSubstr;
using WorstFrameSearch = DebuggerTest;

TEST_F(WorstFrameSearch, GoesFromThePresentMomentToWhatItFindsByANewFuture) {
    open("search-vault");
    session->set_profiling(true);
    run("goto 60; goto 30 100");
    EXPECT_THAT(run("search frames 400"), HasSubstr("Frame 31 is late in vertical blank"));
    EXPECT_THAT(session->project().sources.describe(session->search_status().blamed.value()), HasSubstr("player.h:20"));
    EXPECT_EQ(session->console().frame_number(), 31);
    EXPECT_EQ(session->latest_frame(), 32);
    EXPECT_EQ(session->input_log().text(), "version 1\n31 +reset\n32 -reset\n");
    EXPECT_TRUE(session->profiler()->frame(31)->late());
    run("break build_level; continue");
    EXPECT_EQ(session->console().frame_number(), 31);
}

TEST_F(WorstFrameSearch, CanBeGivenUpOrEndedEarly) {
    open("search-vault");
    run("goto 40; goto 20");
    session->find_worst_frame({.seconds = 1000});
    EXPECT_TRUE(session->search_status().running);
    session->interrupt();
    EXPECT_FALSE(session->search_status().running);
    EXPECT_EQ(session->console().frame_number(), 20);
    EXPECT_EQ(session->latest_frame(), 40);

    session->find_worst_frame({.seconds = 1000});
    while (session->search_status().progress.overruns == 0)
        session->advance({});
    session->wrap_up_search();
    wait();
    EXPECT_THAT(commands::stop_reason_text(*session), HasSubstr("is late"));
    EXPECT_THAT(refusal("search 0"), HasSubstr("a number of seconds"));
}

} // namespace
} // namespace armillary::control
