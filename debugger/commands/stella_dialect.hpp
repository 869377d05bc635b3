#pragma once

#include "debugger/commands/arguments.hpp"
#include "debugger/symbols/dasm/dasm_program.hpp"

#include <map>

namespace armillary::commands {

/// Turns the expressions of Stella's prompt into ours. There a bare number is hex, `#10` is decimal and `\10` binary, a
/// variable's name is its address, `@` reads a word, and `_scan` and the like name the machine's state.
class StellaDialect {
public:
    /// Throws CommandError.
    [[nodiscard]] std::string translate(const Argument& expression, const symbols::DasmProgram& dasm,
                                        bool has_banks) const;
    /// Makes a name stand for an expression of ours, as Stella's `function` and `define` do.
    void define(std::string_view name, std::string expression);
    void undefine(std::string_view name);
    void set_base(int base) { base_ = base; }

private:
    class Translation;

    std::map<std::string, std::string> names_; ///< in lower case
    int base_ = 16;
};

} // namespace armillary::commands
