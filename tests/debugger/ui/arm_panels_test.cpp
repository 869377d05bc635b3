#include "tests/debugger/ui/desk.hpp"

#include <gmock/gmock.h>

namespace armillary::ui {
namespace {

using testing::HasSubstr;

class ArmPanels : public testing::Test {
protected:
    ArmPanels() {
        desk.run("tbreak angle_at");
        desk.run("continue");
    }

    Desk desk{"globe-naive"};
};

TEST_F(ArmPanels, StoppingInTheArmBringsUpItsSource) {
    EXPECT_TRUE(desk.shows("draw_naive.c"));
    EXPECT_TRUE(desk.shows("const unsigned sine"));
}

TEST_F(ArmPanels, TheLineStaysInViewInASmallerTile) {
    desk.press("Ctrl+2");
    desk.run("until draw_naive.c:27");
    desk.run("until draw_naive.c:11");
    desk.run("until draw_naive.c:22");
    desk.press("Ctrl+3");
    EXPECT_TRUE(desk.shows("static unsigned angle_at"));
}

TEST_F(ArmPanels, ACallerOnTheStackShowsItsOwnLineAndLocals) {
    desk.press("Ctrl+2");
    EXPECT_TRUE(desk.shows("distance"));
    desk.click(ImVec2{1100, desk.place_of("Call stack").y + 38});
    EXPECT_EQ(desk.session.selected_frame(), 1);
    EXPECT_TRUE(desk.shows("ARM in draw_line"));
    EXPECT_TRUE(desk.shows("north"));
}

TEST_F(ArmPanels, AStructureOpensAndItsMembersCanBeEdited) {
    desk.show_only("Globals");
    desk.click("view");
    EXPECT_EQ(desk.line_of("first_plane "), desk.line_of("view"));
    const ImVec2 row{desk.place_of("{planet").x - 21, desk.place_of("view").y + 30};
    EXPECT_THAT(desk.line_at(row.y), HasSubstr("radius 84 unsigned int"));
    desk.edit(row, "50");
    EXPECT_EQ(desk.value("view.radius"), 50);
}

TEST_F(ArmPanels, AWatchThatMeansNothingHereSaysWhy) {
    desk.run("up");
    desk.run("display north * 2");
    desk.show_only("Watches");
    EXPECT_THAT(desk.line_of("north * 2"), HasSubstr("north * 2 2"));
    desk.run("goto 1");
    EXPECT_THAT(desk.line_of("north * 2"), testing::ContainsRegex("north . 2 .*north"));
    desk.click("north * 2", ImGuiMouseButton_Right);
    desk.click("Remove");
    EXPECT_TRUE(desk.session.watches().empty());
}

TEST_F(ArmPanels, TheSourceRunsToALineAndShowsValuesUnderTheMouse) {
    desk.show_only("Source");
    desk.point(desk.place_of("SINE_ONE"));
    EXPECT_TRUE(desk.shows("SINE_ONE = 256"));
    desk.click("return plane[", ImGuiMouseButton_Right);
    desk.click("Run to here");
    EXPECT_TRUE(desk.shows("ARM in texel"));
}

TEST_F(ArmPanels, MemoryGoesToAVariable) {
    desk.show_only("Memory");
    desk.edit(desk.place_of("Go to"), "arcsine");
    EXPECT_TRUE(desk.shows("ARM flash"));
    EXPECT_TRUE(desk.shows("arcsine"));
}

TEST_F(ArmPanels, ThePromptCompletesAndRecalls) {
    desk.press("Ctrl+P");
    desk.type("print draw_gl");
    desk.press(ImGuiKey_Tab);
    EXPECT_TRUE(desk.shows("print draw_globe"));
    desk.press(ImGuiKey_Escape);
    desk.press("Ctrl+P");
    desk.type("print 6 * 7");
    desk.press(ImGuiKey_Enter);
    EXPECT_TRUE(desk.shows("6 * 7 = 42"));
    desk.press(ImGuiKey_UpArrow);
    desk.type("0");
    desk.press(ImGuiKey_Enter);
    EXPECT_TRUE(desk.shows("6 * 70 = 420"));
}

} // namespace
} // namespace armillary::ui
