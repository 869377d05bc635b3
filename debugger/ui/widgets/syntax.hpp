#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace armillary::ui {

enum class Syntax { c, assembly, basic };
enum class TokenKind { plain, keyword, number, string, comment, label };

struct Token {
    std::string text;
    TokenKind kind = TokenKind::plain;

    bool operator==(const Token&) const = default;
};

using ColouredLine = std::vector<Token>;

/// Cuts each line of a file into runs of one colour, with its tabs turned into spaces.
std::vector<ColouredLine> highlight(const std::vector<std::string>& lines, Syntax syntax);

std::string plain_text(const ColouredLine& line);
void paint_tokens(float x, float y, const ColouredLine& line, bool dimmed = false);

/// The name at a column of a line, with the structures that lead to it: "view->planet". Empty if there is none.
std::string expression_at(std::string_view line, std::size_t column);

/// Whether the text holds these letters, in any case.
bool mentions(std::string_view text, std::string_view letters);

} // namespace armillary::ui
