#include "debugger/ui/widgets/syntax.hpp"
#include "debugger/ui/widgets/widgets.hpp"

#include <gtest/gtest.h>

namespace armillary::ui {
namespace {

using enum TokenKind;

TEST(Syntax, CHasKeywordsNumbersStringsAndCommentsOverSeveralLines) {
    const auto lines = highlight({"\tint x = 0x1F; /* a", "b */ f(\"//\\\"\"); // c"}, Syntax::c);
    EXPECT_EQ(
        lines.at(0),
        (ColouredLine{
            {"    ", plain}, {"int", keyword}, {" x = ", plain}, {"0x1F", number}, {"; ", plain}, {"/* a", comment}}));
    EXPECT_EQ(
        lines.at(1),
        (ColouredLine{{"b */", comment}, {" f(", plain}, {"\"//\\\"\"", string}, {"); ", plain}, {"// c", comment}}));
}

TEST(Syntax, DasmHasLabelsInTheFirstColumn) {
    EXPECT_EQ(highlight({"Loop\tlda #$10 ; ten"}, Syntax::assembly).at(0), (ColouredLine{{"Loop", label},
                                                                                         {"    ", plain},
                                                                                         {"lda", keyword},
                                                                                         {" #", plain},
                                                                                         {"$10", number},
                                                                                         {" ", plain},
                                                                                         {"; ten", comment}}));
}

TEST(Syntax, BasicHasKeywordsAnywhereRemarksAndBlocksOfAssembly) {
    const auto lines =
        highlight({"main", " x = 1 : goto main : rem if", " asm", " lda x", "end", " x = y"}, Syntax::basic);
    EXPECT_EQ(lines.at(0), (ColouredLine{{"main", label}}));
    EXPECT_EQ(lines.at(1), (ColouredLine{{" x = ", plain},
                                         {"1", number},
                                         {" : ", plain},
                                         {"goto", keyword},
                                         {" main : ", plain},
                                         {"rem if", comment}}));
    EXPECT_EQ(lines.at(3), (ColouredLine{{" ", plain}, {"lda", keyword}, {" x", plain}}));
    EXPECT_EQ(lines.at(4), (ColouredLine{{"end", keyword}}));
    EXPECT_EQ(lines.at(5), (ColouredLine{{" x = y", plain}}));
}

TEST(Syntax, TheExpressionUnderTheMouseEndsWithTheNameThere) {
    const std::string_view line = "n = 12 > view->planet.rows[y];";
    EXPECT_EQ(expression_at(line, 0), "n");
    EXPECT_EQ(expression_at(line, line.find("12")), "");
    EXPECT_EQ(expression_at(line, line.find("iew")), "view");
    EXPECT_EQ(expression_at(line, line.find("ows")), "view->planet.rows");
    EXPECT_EQ(expression_at(line, line.find('y')), "y");
    EXPECT_EQ(expression_at(line, 99), "");
}

TEST(Paragraphs, BreakOnlyAtSpaces) {
    EXPECT_EQ(break_at_spaces("lose 84.9% of 391,819 clocks", 9), "lose\n84.9% of\n391,819\nclocks");
    EXPECT_EQ(break_at_spaces("a\nb c unbreakable d", 4), "a\nb c\nunbreakable\nd");
}

} // namespace
} // namespace armillary::ui
