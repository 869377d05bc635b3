#pragma once

#include "debugger/control/target/debuggee.hpp"

namespace armillary::control {

/// The 6507's next instruction, or a call that has not returned.
struct CpuFrame {
    std::uint16_t pc = 0; ///< of the JSR or BRK, or of the jump before which the code pushed an address to return to
    std::optional<std::uint32_t> rom_offset;
    std::optional<symbols::SourceLocation> location;
    core::Moment moment;  ///< of the call, unless it is guessed
    bool guessed = false; ///< the call is older than the replay, and was found from the bytes on the stack
};

/// Innermost first, and never empty. The stack's bytes do not tell a call's bank, nor a return address from data, so
/// this replays the last few frames to see who pushed them.
std::vector<CpuFrame> find_cpu_stack(Debuggee& debuggee);

} // namespace armillary::control
