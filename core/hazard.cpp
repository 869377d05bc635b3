#include "core/hazard.hpp"

#include <array>
#include <fmt/format.h>

namespace armillary::core {
namespace {

struct Wording {
    std::string_view name;
    std::string_view text; ///< {0} is the instruction's address, {1} the other one, and {2} the use
};

/// By arm::HazardKind.
constexpr std::array<std::string_view, 7> arm_hazard_names{"null-access", "unmapped-access", "unaligned-access",
                                                           "flash-write", "driver-write",    "missing-instruction",
                                                           "wild-jump"};

/// By ConsoleHazard.
constexpr std::array<Wording, 15> console_wordings{{
    {"jam", "the 6507 jammed on the opcode at ${0:04X}"},
    {"call-leaves-bank", "the ARM call that returns to ${0:04X} is so long that the 6507's NOPs run past $1FFF"},
    {"fetch-replaces-opcode", "a fast fetch replaced the opcode at ${0:04X}, because the byte before it is $A9"},
    {"plp-before-amplitude", "the PLP at ${0:04X}, just before LDA #AMPLITUDE, crashes a real Harmony"},
    {"stream-outside-ram", "the stream access at ${0:04X} reaches 0x{1:08x}, past the end of RAM"},
    {"endless-call", "an ARM call has not returned for over 1,000 scanlines; it is at 0x{0:08x}"},
    {"register-read", "the 6507 read ${0:04X}, which a real Harmony takes for a write to that register"},
    {"missed-bus", "the bus call at 0x{0:08x} came {1} clocks after the 6507 needed it, which crashes a real console"},
    {"bus-stall", "the bus call at 0x{0:08x} waits for the 6507 to come to ${1:04X}, which it never does"},
    {"main-returned", "the game returned to the cartridge's menu, after the bus call at 0x{0:08x}"},
    {"write-port-read", "the instruction at ${0:04X} reads ${1:04X}, a write port, which changes that byte of RAM"},
    {"rom-write", "the instruction at ${0:04X} writes to ${1:04X}, which is ROM and no hotspot"},
    {"missing-immediate",
     "the instruction at ${0:04X} uses bits of ${1:02X} that the TIA does not drive, as if a # were missing"},
    {"uninitialised-read", "{2} at 0x{0:08x} depends on RAM at 0x{1:08x}, which nothing had written"},
    {"uninitialised-read", "{2} at ${0:04X} depends on RAM at 0x{1:08x}, which nothing had written"},
}};

} // namespace

bool Hazard::on_arm() const {
    return std::holds_alternative<arm::HazardKind>(kind) || is(ConsoleHazard::endless_call) ||
           is(ConsoleHazard::missed_bus) || is(ConsoleHazard::bus_stall) || is(ConsoleHazard::main_returned) ||
           is(ConsoleHazard::uninitialised_on_arm);
}

bool Hazard::ends_call() const {
    const auto* on_arm = std::get_if<arm::HazardKind>(&kind);
    return on_arm != nullptr && arm::ends_call(*on_arm);
}

bool Hazard::is_excused(std::int64_t last_startup_frame) const {
    return frame <= last_startup_frame && (is(ConsoleHazard::call_leaves_bank) || is(ConsoleHazard::endless_call));
}

bool Hazard::needs_attention(std::int64_t last_startup_frame) const {
    return !is_excused(last_startup_frame) || is(ConsoleHazard::endless_call);
}

bool Hazard::repeats(const Hazard& other) const {
    return kind == other.kind && (has_no_place() || (pc == other.pc && rom_offset == other.rom_offset));
}

std::string Hazard::name() const {
    if (const auto* console = std::get_if<ConsoleHazard>(&kind))
        return std::string(console_wordings.at(static_cast<std::size_t>(*console)).name);
    return std::string(arm_hazard_names.at(static_cast<std::size_t>(std::get<arm::HazardKind>(kind))));
}

std::string Hazard::text() const {
    if (reads_console_ram())
        return fmt::format("{} at {} depends on the console's RAM at ${:02X}, which nothing had written", use,
                           on_arm() ? fmt::format("{:#010x}", pc) : fmt::format("${:04X}", pc), address);
    if (const auto* console = std::get_if<ConsoleHazard>(&kind))
        return fmt::format(fmt::runtime(console_wordings.at(static_cast<std::size_t>(*console)).text), pc, address,
                           use);
    return fmt::format("{}, by the ARM instruction at 0x{:08x}",
                       arm::describe({std::get<arm::HazardKind>(kind), pc, address}), pc);
}

std::vector<std::string> hazard_names() {
    std::vector<std::string> names(arm_hazard_names.begin(), arm_hazard_names.end());
    for (const Wording& wording : console_wordings)
        if (names.back() != wording.name)
            names.emplace_back(wording.name);
    return names;
}

} // namespace armillary::core
