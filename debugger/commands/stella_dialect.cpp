#include "debugger/commands/stella_dialect.hpp"

#include "base/text.hpp"
#include "debugger/symbols/disassembly.hpp"

#include <fmt/format.h>

namespace armillary::commands {
namespace {

// clang-format off
constexpr auto stella_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"a", "@a"}, {"x", "@x"}, {"y", "@y"}, {"s", "@s"}, {"sp", "@s"}, {"pc", "@cpu_pc"},
    {"n", "@flag_n"}, {"v", "@flag_v"}, {"d", "@flag_d"}, {"i", "@flag_i"}, {"z", "@flag_z"}, {"c", "@flag_c"},
    {"_scan", "@scanline"}, {"_cclocks", "@clock"}, {"_scycles", "@cycle"}, {"_fcount", "@frame"}, {"_bank", "@bank"},
    {"_fcycles", "(@scanline*76+@cycle)"}, {"_cycleslo", "(@cycles&$FFFFFFFF)"}, {"_cycleshi", "(@cycles>>32)"},
    {"_intim", "@intim"}, {"_timint", "@timint"}, {"_vblank", "(@vblank>>1&1)"}, {"_vsync", "(@vsync>>1&1)"},
    {"_joy0left", "!(*$280&$40)"}, {"_joy0right", "!(*$280&$80)"}, {"_joy0up", "!(*$280&$10)"},
    {"_joy0down", "!(*$280&$20)"}, {"_joy0fire", "!(*$0C&$80)"},
    {"_joy1left", "!(*$280&4)"}, {"_joy1right", "!(*$280&8)"}, {"_joy1up", "!(*$280&1)"},
    {"_joy1down", "!(*$280&2)"}, {"_joy1fire", "!(*$0D&$80)"},
    {"_select", "!(*$282&2)"}, {"_reset", "!(*$282&1)"}, {"_color", "(*$282&8)"}, {"_bw", "!(*$282&8)"},
    {"_diff0a", "(*$282&$40)"}, {"_diff0b", "!(*$282&$40)"}, {"_diff1a", "(*$282&$80)"}, {"_diff1b", "!(*$282&$80)"},
});
// clang-format on

} // namespace

/// Only operands need rewriting: the operators between them are C's in both languages.
class StellaDialect::Translation {
public:
    Translation(const StellaDialect& dialect, const Argument& text, const symbols::DasmProgram& dasm, bool has_banks)
        : dialect_(dialect), dasm_(dasm), has_banks_(has_banks), whole_(text), rest_(text.text) {}

    std::string whole() {
        std::string text = expression();
        if (!rest_.empty())
            throw error(fmt::format("unexpected '{}'", rest_.front()));
        return text;
    }

private:
    static constexpr std::size_t longest = 4096;
    static constexpr int deepest = 100;

    [[nodiscard]] CommandError error(const std::string& message) const {
        return CommandError(message, whole_.column + static_cast<int>(whole_.text.size() - rest_.size()));
    }

    bool accept(std::string_view symbol) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
        const bool found = rest_.starts_with(symbol);
        rest_.remove_prefix(found ? symbol.size() : 0);
        return found;
    }

    std::string expression() {
        constexpr std::array operators{"<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+",
                                       "-",  "*",  "/",  "%",  "&",  "|",  "^",  "<",  ">"};
        for (std::string text = operand();;) {
            if (text.size() > longest)
                throw error("the expression is too long");
            const auto next = std::ranges::find_if(operators, [this](const char* symbol) { return accept(symbol); });
            if (next == operators.end())
                return text;
            text += fmt::format(" {} {}", *next, operand());
        }
    }

    std::string closed_by(std::string_view bracket) {
        std::string text = expression();
        if (!accept(bracket))
            throw error(fmt::format("expected '{}'", bracket));
        return text;
    }

    std::string operand() {
        if (++depth_ > deepest)
            throw error("the expression is nested too deeply");
        std::string text = prefixed();
        while (text.size() <= longest && accept("["))
            text = fmt::format("*({} + ({}))", text, closed_by("]"));
        if (text.size() > longest)
            throw error("the expression is too long");
        --depth_;
        return text;
    }

    std::string prefixed() {
        if (accept("("))
            return '(' + closed_by(")") + ')';
        if (accept("{"))
            return '(' + closed_by("}") + ')';
        if (accept("@"))
            return fmt::format("(*{0} | *({0} + 1) << 8)", operand());
        for (const char* symbol : {"*", "!", "~", "-", "<", ">"}) {
            if (!accept(symbol))
                continue;
            const std::string inner = operand();
            const bool is_variable = *symbol == '*' && inner.starts_with("(int)&");
            return is_variable ? inner.substr(inner.find('&') + 1) : symbol + inner;
        }
        return word();
    }

    std::string word() {
        const int prefix = accept("$") ? 16 : accept("#") ? 10 : accept("\\") ? 2 : 0;
        const auto end =
            std::ranges::find_if(rest_, [](char letter) { return !is_name_character(letter) && letter != '.'; });
        const std::string_view name = rest_.substr(0, end - rest_.begin());
        if (name.empty())
            throw error("expected a value");
        std::optional<std::string> text = prefix == 0 ? named(name) : std::nullopt;
        const int base = prefix == 0 ? dialect_.base_ : prefix;
        if (const auto number = parse_digits(name, base); !text && number)
            text = base == 10 || *number < 10 ? std::to_string(*number) : fmt::format("${:X}", *number);
        if (!text)
            throw error(prefix == 0 ? fmt::format("unknown name '{}'", name)
                                    : fmt::format("'{}' is not a number", name));
        rest_.remove_prefix(name.size());
        return *text;
    }

    /// As in Stella, the program's names hide the registers': batari Basic has variables `a` and `x`.
    [[nodiscard]] std::optional<std::string> named(std::string_view name) const {
        const std::string lower = lower_case(name);
        if (const auto defined = dialect_.names_.find(lower); defined != dialect_.names_.end())
            return '(' + defined->second + ')';
        if (const symbols::DasmSymbol* symbol = dasm_.find(name)) {
            if (symbol->kind == symbols::DasmSymbol::Kind::variable)
                return "(int)&::" + symbol->name;
            return symbol->kind == symbols::DasmSymbol::Kind::label ? symbol->name : "::" + symbol->name;
        }
        if (lower == "_bank" && !has_banks_)
            return "0";
        for (const auto& [theirs, ours] : stella_names)
            if (lower == theirs)
                return std::string(ours);
        const auto chip_register = symbols::find_register(name);
        return chip_register ? std::optional(fmt::format("${:02X}", chip_register->address)) : std::nullopt;
    }

    const StellaDialect& dialect_;
    const symbols::DasmProgram& dasm_;
    bool has_banks_;
    Argument whole_;
    std::string_view rest_;
    int depth_ = 0;
};

std::string StellaDialect::translate(const Argument& expression, const symbols::DasmProgram& dasm,
                                     bool has_banks) const {
    return Translation(*this, expression, dasm, has_banks).whole();
}

void StellaDialect::define(std::string_view name, std::string expression) {
    names_[lower_case(name)] = std::move(expression);
}

void StellaDialect::undefine(std::string_view name) {
    names_.erase(lower_case(name));
}

} // namespace armillary::commands
