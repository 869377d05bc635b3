#include "debugger/control/kernel/cpu_stack.hpp"

#include "core/cart/cartridge.hpp"
#include "debugger/flow/cpu_step.hpp"

#include <utility>

namespace armillary::control {
namespace {

constexpr int lowest_stack_slot = 0x80;
constexpr int highest_stack_slot = 0xFF;
constexpr unsigned within_bank = core::bank_size - 1;

/// Follows what is pushed into each byte of RAM, until it is pulled or overwritten.
class StackFollower final : public history::RunObserver {
public:
    StackFollower(const core::Console& console, core::Moment end) : console_(console), end_(end) {
        interest_.cpu = true;
        for (Slot& slot : slots_)
            slot.unseen = console.now() != core::Moment{};
    }

    bool before_6507(std::uint16_t /*pc*/) override {
        finish_step();
        step_began_ = console_.now();
        if (console_.now() < end_)
            steps_.begin(console_);
        return false;
    }

    void bus_access(const core::BusAccess& access) override { steps_.add(access); }

    void finish_step() {
        if (const flow::CpuStep* step = steps_.take())
            follow(*step);
        // Kernels point the stack at the TIA for a while, and then put it back.
        if (console_.cpu().sp >= lowest_stack_slot - 1)
            top_ = console_.cpu().sp;
    }

    [[nodiscard]] std::vector<CpuFrame> callers(const symbols::DasmProgram& dasm) const {
        std::vector<CpuFrame> frames;
        for (int low = top_ + 1; low < highest_stack_slot; ++low) {
            const bool unseen = slots_[low].unseen && slots_[low + 1].unseen;
            if (const auto call = unseen ? guess_call(word_at(low), dasm) : slots_[low].call) {
                frames.push_back(*call);
                ++low;
            }
        }
        return frames;
    }

private:
    struct Slot {
        bool unseen = false;          ///< it has not been written or pulled since the replay began
        bool pushed = false;          ///< by PHA
        bool constant = false;        ///< straight after LDA #
        std::optional<CpuFrame> call; ///< whose return address has its low byte here
    };

    [[nodiscard]] std::uint16_t word_at(int low) const { return console_.peek(low) | console_.peek(low + 1) << 8; }

    [[nodiscard]] bool is_pushed_word(int low) const {
        return low < highest_stack_slot && slots_[low].pushed && slots_[low + 1].pushed;
    }

    /// An RTS to an address from a table is a jump. It is a call if the code has pushed, beneath that, a constant
    /// address just past the RTS and its table.
    [[nodiscard]] bool calls_by_returning(std::uint16_t pc) const {
        constexpr unsigned longest_table = 512;
        const int low = top_ + 3;
        return is_pushed_word(low - 2) && !slots_[low - 2].call && is_pushed_word(low) && slots_[low].constant &&
               slots_[low + 1].constant && static_cast<std::uint16_t>(word_at(low) - pc) <= longest_table;
    }

    void follow(const flow::CpuStep& step) {
        using enum core::Operation;
        const core::Operation operation = step.opcode().operation;
        const CpuFrame here{.pc = step.registers.pc, .rom_offset = step.rom_offset, .moment = step_began_};
        if (operation == rts && calls_by_returning(here.pc))
            slots_[top_ + 3].call = slots_[top_ + 3].call.value_or(here);
        const bool pulls = operation == rts || operation == rti || operation == pla || operation == plp;
        // A subroutine that has its arguments after the JSR steps its return address over them.
        const bool replaces = operation != inc && operation != dec;
        const bool after_constant =
            std::exchange(loaded_constant_, operation == lda && step.opcode().addressing == core::Addressing::imm);
        for (const flow::CpuAccess& access : step.accesses().subspan(1))
            if (((access.is_write && replaces) || pulls) && flow::device_at(access.address) == flow::Device::ram)
                slots_[access.address & 0xFF] = {.pushed = operation == pha, .constant = after_constant};
        if (operation == jsr || operation == brk)
            slots_[(step.registers.sp - 1) & 0xFF].call = here;
        // A call to another bank is often a JMP, with the address of its own last byte pushed for an RTS to find.
        for (int low = std::max(top_ + 1, lowest_stack_slot); operation == jmp && low < highest_stack_slot; ++low)
            if (is_pushed_word(low) && ((word_at(low) ^ (here.pc + 2)) & within_bank) == 0)
                slots_[low].call = slots_[low].call.value_or(here);
    }

    /// Looks for a JSR that would have pushed this word: in the bank that is mapped, and then in the others.
    [[nodiscard]] std::optional<CpuFrame> guess_call(std::uint16_t pushed, const symbols::DasmProgram& dasm) const {
        const auto pc = static_cast<std::uint16_t>(pushed - 2);
        const auto mapped = rom_offset_of(console_, pc);
        if (!mapped)
            return std::nullopt;
        const std::span rom = console_.cartridge().rom();
        std::vector<std::uint32_t> offsets{*mapped};
        for (std::uint32_t offset = *mapped % core::bank_size; offset < rom.size(); offset += core::bank_size)
            offsets.push_back(offset);
        for (const std::uint32_t offset : offsets) {
            const symbols::DasmLine* line = dasm.line_at(offset);
            if (core::opcodes[rom[offset]].operation == core::Operation::jsr &&
                (!line || (line->instruction && line->rom_offset == offset)))
                return CpuFrame{.pc = pc, .rom_offset = offset, .guessed = true};
        }
        return std::nullopt;
    }

    const core::Console& console_;
    core::Moment end_;
    core::Moment step_began_;
    bool loaded_constant_ = false;
    flow::CpuStepBuilder steps_;
    std::array<Slot, highest_stack_slot + 1> slots_{};
    int top_ = highest_stack_slot;
};

} // namespace

std::vector<CpuFrame> find_cpu_stack(Debuggee& debuggee) {
    constexpr std::int64_t frames_replayed = 3;
    const core::Console& console = debuggee.console();
    const symbols::DasmProgram& dasm = debuggee.project().dasm;
    std::vector<CpuFrame> frames{{.pc = console.cpu().pc, .rom_offset = rom_offset_of(console, console.cpu().pc)}};
    if (console.cpu().sp != highest_stack_slot) {
        const core::Moment here = debuggee.now();
        debuggee.seek_frame(std::max(debuggee.first_frame(), debuggee.frame() - frames_replayed));
        StackFollower follower(console, here);
        const std::array<history::RunObserver*, 1> observers{&follower};
        debuggee.run_on_to(here, observers);
        if (console.between_instructions() || console.in_arm_call())
            follower.finish_step();
        const std::vector<CpuFrame> callers = follower.callers(dasm);
        frames.insert(frames.end(), callers.begin(), callers.end());
        debuggee.redraw_last_frame();
    }
    for (CpuFrame& frame : frames)
        if (const symbols::DasmLine* line = frame.rom_offset ? dasm.line_at(*frame.rom_offset) : nullptr)
            frame.location = line->location;
    return frames;
}

} // namespace armillary::control
