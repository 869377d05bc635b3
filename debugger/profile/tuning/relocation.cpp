#include "debugger/profile/tuning/relocation.hpp"

#include "base/bytes.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace armillary::profile {
namespace {

/// What the linker adds for each function in flash that code in RAM calls.
constexpr std::uint32_t veneer_bytes = 16;

std::uint32_t whole_words(std::uint32_t bytes) {
    return (bytes + 3) & ~3U;
}

/// The address of the constant, if the instruction loads one from a literal pool.
std::optional<std::uint32_t> literal_of(const arm::Instruction& instruction) {
    const std::uint32_t code = instruction.arm_encoding;
    if (instruction.form != arm::Form::single_transfer || instruction.loads == 0 || arm::bit(code, 25) ||
        arm::bits(code, 19, 16) != arm::Registers::pc)
        return std::nullopt;
    const std::uint32_t offset = arm::bits(code, 11, 0);
    return (instruction.pc_operand & ~3U) + (arm::bit(code, 23) ? offset : -offset);
}

/// The linker's veneers begin with `bx pc`, and GCC's for a call through a register with `bx rN`.
bool is_veneer(const symbols::ArmProgram& program, std::uint32_t address) {
    const auto first = instruction_at(program, address);
    return first && first->form == arm::Form::branch_exchange && first->flow != arm::Flow::via_link;
}

/// Adds one copy's code and constants, and returns their size. Notes what it calls outside itself.
std::uint32_t add_copy(const symbols::ArmProgram& program, const symbols::Scope& scope, Relocation& relocation,
                       std::set<std::uint32_t>& callees) {
    const auto inside = [&scope](std::uint32_t address) {
        return std::ranges::any_of(scope.ranges, [address](const auto& range) { return range.contains(address); });
    };
    std::uint32_t bytes = 0;
    std::set<std::uint32_t> literals;
    for (const symbols::AddressRange& range : scope.ranges) {
        relocation.ranges.push_back({range.begin, range.end});
        bytes += range.size();
        for (std::uint32_t address = range.begin; address < range.end;) {
            const auto instruction = instruction_at(program, address);
            address += instruction ? instruction->size : 2;
            if (!instruction)
                continue;
            if (const auto literal = literal_of(*instruction); literal && !inside(*literal))
                literals.insert(*literal);
            if (instruction->flow == arm::Flow::call && !inside(instruction->pc_operand & ~1U))
                callees.insert(instruction->pc_operand & ~1U);
        }
    }
    for (const std::uint32_t literal : literals) {
        if (relocation.ranges.back().end == literal)
            relocation.ranges.back().end += 4;
        else
            relocation.ranges.push_back({literal, literal + 4});
        bytes += 4;
    }
    return whole_words(bytes);
}

bool begins_within(arm::Range part, const std::vector<arm::Range>& ranges) {
    return std::ranges::any_of(ranges, [part](const arm::Range& range) { return range.contains(part.begin); });
}

} // namespace

void Relocation::add_to(arm::Retiming& retiming) const {
    retiming.in_ram.insert(retiming.in_ram.end(), ranges.begin(), ranges.end());
    retiming.veneers.insert(retiming.veneers.end(), veneers.begin(), veneers.end());
}

bool Relocation::holds_part_of(const Relocation& other) const {
    return std::ranges::any_of(other.ranges, [this](arm::Range part) { return begins_within(part, ranges); });
}

bool Relocation::holds(const Relocation& other) const {
    return std::ranges::all_of(other.ranges, [this](arm::Range part) { return begins_within(part, ranges); });
}

Relocation relocate_table(const symbols::ArmProgram& program, const symbols::DataSymbol& table) {
    return {.name = table.name,
            .defined = program.definition_at(table.range.begin),
            .bytes = whole_words(table.range.size()),
            .ranges = {{table.range.begin, table.range.end}}};
}

Relocation relocate_function(const symbols::ArmProgram& program, symbols::FunctionId function, arm::Range flash) {
    const symbols::Function& source = program.functions().at(function);
    Relocation relocation{.name = source.name, .defined = source.declared, .is_function = true};
    std::set<std::uint32_t> callees;
    std::uint32_t largest_inlined = 0;
    for (const symbols::Scope& scope : program.scopes()) {
        if (scope.function != function || !flash.contains(scope.entry))
            continue;
        const std::uint32_t bytes = add_copy(program, scope, relocation, callees);
        relocation.inlined |= scope.inlined();
        if (scope.inlined())
            largest_inlined = std::max(largest_inlined, bytes);
        else
            relocation.bytes += bytes;
    }
    relocation.bytes = std::max(relocation.bytes, largest_inlined); // In RAM, one copy serves every caller.
    for (const std::uint32_t callee : callees) {
        relocation.bytes += veneer_bytes;
        if (is_veneer(program, callee))
            relocation.veneers.push_back(callee);
    }
    return relocation;
}

std::optional<arm::Instruction> instruction_at(const symbols::ArmProgram& program, std::uint32_t address) {
    const std::span<const std::uint8_t> bytes = program.bytes_at(address);
    const symbols::CodeKind kind = program.kind_at(address);
    if (bytes.size() < 2 || kind == symbols::CodeKind::data)
        return std::nullopt;
    std::array<std::uint8_t, 4> code{};
    std::copy_n(bytes.begin(), std::min(bytes.size(), code.size()), code.begin());
    return arm::decode(address, word_at(code, 0), kind != symbols::CodeKind::arm);
}

} // namespace armillary::profile
