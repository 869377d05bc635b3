#pragma once

#include "debugger/commands/arguments.hpp"
#include "debugger/control/session.hpp"

/// Locations and breakpoints as they are typed and shown. The parsers throw control::RequestError.
namespace armillary::commands {

/// "main.c:16", a function, a label, "$F000", "$F000 bank 2", "rom $1234", "*0x1234" or "arm 0x1234". A bare line
/// number is in the file `here`.
control::CodeLocation parse_code_location(Arguments args, const std::string& here = "");
/// A variable, a register's name, an address or "FIRST to LAST", with "arm" or "6507" in front to say whose.
control::MemoryLocation parse_memory_location(Arguments args);
/// `kind` is as trigger_kind() gives it, and `args` as trigger_text() does.
control::BreakRequest parse_trigger(std::string_view kind, Arguments args, const symbols::ExpressionContext& context);
/// All that follows "break", as typed at the session's present stop. `kind` is given by commands that imply one.
control::BreakRequest parse_breakpoint(control::Session& session, Arguments args, std::string_view kind = "");

std::string location_text(const control::CodeLocation& location);
/// "Kernel to Overscan".
std::string timer_places(const control::CycleTimer& timer);
/// "code", "beam", "change", "read", "write", "access", "length", "overrun" or "hazard". Saved sessions hold these.
std::string_view trigger_kind(const control::BreakRequest& request);
std::string trigger_text(const control::BreakRequest& request);
/// The command that would set it: "break main.c:16 if x > 3".
std::string breakpoint_text(const control::BreakRequest& request);

} // namespace armillary::commands
