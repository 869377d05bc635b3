#include "debugger/ui/widgets/syntax.hpp"

#include "base/text.hpp"
#include "debugger/ui/widgets/widgets.hpp"

#include <algorithm>
#include <cctype>
#include <string_view>
#include <utility>

namespace armillary::ui {

namespace {

constexpr std::size_t c_tab_width = 4;
constexpr std::size_t dasm_tab_width = 8;
constexpr std::size_t longest_line_shown = 2000;

constexpr std::string_view c_keywords =
    " asm auto bool break case char const continue default do double else enum extern false float for goto if inline"
    " int long register restrict return short signed sizeof static struct switch true typedef union unsigned void"
    " volatile while ";
constexpr std::string_view basic_keywords =
    " asm bank const data dec def dim drawscreen else end for function gosub goto if include includesfile inline let"
    " macro next on otherbank pop reboot return sdata set step then thisbank to vblank ";

bool is_among(std::string_view keywords, std::string_view word) {
    return keywords.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

std::string expand_tabs(std::string_view line, std::size_t width) {
    std::string text;
    for (const char c : line.substr(0, longest_line_shown))
        text.append(c == '\t' ? width - text.size() % width : 1, c == '\t' ? ' ' : c);
    return text;
}

bool is_word_character(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '.';
}

/// Takes one token at a time from the front of a line.
class Highlighter {
public:
    explicit Highlighter(Syntax syntax) : c_(syntax == Syntax::c), basic_(syntax == Syntax::basic) {}

    ColouredLine line(std::string_view raw) {
        const std::string text = expand_tabs(raw, c_ ? c_tab_width : dasm_tab_width);
        ColouredLine tokens;
        seen_mnemonic_ = false;
        for (std::string_view rest = text; !rest.empty();) {
            const auto [length, kind] = next(rest, tokens.empty());
            if (tokens.empty() || tokens.back().kind != kind)
                tokens.push_back({{}, kind});
            tokens.back().text += rest.substr(0, length);
            rest.remove_prefix(length);
        }
        return tokens;
    }

private:
    using Next = std::pair<std::size_t, TokenKind>;

    Next next(std::string_view rest, bool first_column) {
        if (in_comment_ || rest.starts_with("/*"))
            return block_comment(rest);
        if (rest.starts_with(c_ ? "//" : ";"))
            return {rest.size(), TokenKind::comment};
        const char first = rest.front();
        if (first == '"' || (first == '\'' && c_))
            return {quoted_length(rest), TokenKind::string};
        const std::size_t length = word_length(rest);
        if (std::isdigit(static_cast<unsigned char>(first)) != 0 || (!c_ && (first == '$' || first == '%')))
            return {length, TokenKind::number};
        if (basic_ && rest.substr(0, length) == "rem")
            return {rest.size(), TokenKind::comment};
        if (basic_ && is_word_character(first))
            return {length, basic_word(rest.substr(0, length), first_column)};
        if (!c_ && is_word_character(first))
            return {length, dasm_word(first_column)};
        if (c_ && first == '#')
            return {length, TokenKind::label};
        if (is_word_character(first))
            return {length, c_word(rest.substr(0, length))};
        return {1, TokenKind::plain};
    }

    Next block_comment(std::string_view rest) {
        const std::size_t end = rest.find("*/", in_comment_ ? 0 : 2);
        in_comment_ = end == std::string_view::npos;
        return {in_comment_ ? rest.size() : end + 2, TokenKind::comment};
    }

    TokenKind dasm_word(bool first_column) {
        if (first_column)
            return TokenKind::label;
        return std::exchange(seen_mnemonic_, true) ? TokenKind::plain : TokenKind::keyword;
    }

    static TokenKind c_word(std::string_view word) {
        return is_among(c_keywords, word) || word.ends_with("_t") ? TokenKind::keyword : TokenKind::plain;
    }

    TokenKind basic_word(std::string_view word, bool first_column) {
        in_asm_ = word == "asm" || (in_asm_ && word != "end");
        if (in_asm_ && word != "asm")
            return dasm_word(first_column);
        return is_among(basic_keywords, word) ? TokenKind::keyword : first_column ? TokenKind::label : TokenKind::plain;
    }

    static std::size_t word_length(std::string_view rest) {
        return std::find_if_not(rest.begin() + 1, rest.end(), is_word_character) - rest.begin();
    }

    static std::size_t quoted_length(std::string_view rest) {
        std::size_t end = 1;
        while (end < rest.size() && rest[end] != rest.front())
            end += rest[end] == '\\' ? 2 : 1;
        return std::min(end + 1, rest.size());
    }

    bool c_;
    bool basic_;
    bool in_asm_ = false; ///< between a Basic program's `asm` and `end`
    bool in_comment_ = false;
    bool seen_mnemonic_ = false;
};

} // namespace

std::vector<ColouredLine> highlight(const std::vector<std::string>& lines, Syntax syntax) {
    Highlighter highlighter(syntax);
    std::vector<ColouredLine> coloured;
    coloured.reserve(lines.size());
    for (const std::string& line : lines)
        coloured.push_back(highlighter.line(line));
    return coloured;
}

std::string plain_text(const ColouredLine& line) {
    std::string text;
    for (const Token& token : line)
        text += token.text;
    return text;
}

void paint_tokens(float x, float y, const ColouredLine& line, bool dimmed) {
    constexpr std::array inks{colour::text,   colour::keyword, colour::number,
                              colour::string, colour::comment, colour::label};
    for (const Token& token : line) {
        const Colour ink = inks.at(static_cast<std::size_t>(token.kind));
        paint_text(x, y, dimmed ? with_alpha(ink, 0x60) : ink, token.text);
        x += ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, token.text.c_str()).x; // not rounded
    }
}

std::string expression_at(std::string_view line, std::size_t column) {
    const auto in_name = [&](std::size_t at) { return is_word_character(line[at]) && line[at] != '.'; };
    if (column >= line.size() || !in_name(column))
        return {};
    std::size_t end = column;
    while (end < line.size() && in_name(end))
        ++end;
    std::size_t begin = column;
    while (begin > 0 && (is_word_character(line[begin - 1]) || line.substr(0, begin).ends_with("->")))
        begin -= line[begin - 1] == '>' ? 2 : 1;
    const bool is_name = std::isalpha(static_cast<unsigned char>(line[begin])) != 0 || line[begin] == '_';
    return is_name ? std::string(line.substr(begin, end - begin)) : std::string();
}

bool mentions(std::string_view text, std::string_view letters) {
    for (; text.size() >= letters.size(); text.remove_prefix(1))
        if (same_name(text.substr(0, letters.size()), letters))
            return true;
    return false;
}

} // namespace armillary::ui
