#pragma once

#include "arm/isa/instruction.hpp"
#include "arm/retiming.hpp"
#include "debugger/profile/cpu_profile.hpp"
#include "debugger/symbols/arm_program.hpp"

namespace armillary::profile {

/// A table or a function in flash, and what moving it to RAM would involve.
struct Relocation {
    std::string name;
    Location defined;
    bool is_function = false;
    /// Some copy is part of another function. It is timed in place, so the cost of calling it is left out.
    bool inlined = false;
    std::uint32_t bytes = 0;            ///< Of RAM, with a function's constants and veneers.
    std::vector<arm::Range> ranges;     ///< In flash.
    std::vector<std::uint32_t> veneers; ///< The existing ones that it calls.

    void add_to(arm::Retiming& retiming) const;
    /// Whether some copy of the other is the same, or is inlined into it.
    [[nodiscard]] bool holds_part_of(const Relocation& other) const;
    /// Whether every copy is.
    [[nodiscard]] bool holds(const Relocation& other) const;
};

Relocation relocate_table(const symbols::ArmProgram& program, const symbols::DataSymbol& table);
/// Every copy of the function that is in `flash`. With none, it has no ranges.
Relocation relocate_function(const symbols::ArmProgram& program, symbols::FunctionId function, arm::Range flash);

/// The instruction at an address of the program; nothing where the ELF has data, or nothing at all.
std::optional<arm::Instruction> instruction_at(const symbols::ArmProgram& program, std::uint32_t address);

} // namespace armillary::profile
