#pragma once

#include "core/bus_stretch.hpp"
#include "core/time.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace armillary::core {

/// An instruction's offset in the image. Code that runs outside the image is at the image's size + (pc & $1FFF).
using CodeOffset = std::uint32_t;

/// Where the 6507's cycles went since the last clear(), and how both processors used their timers. The console only
/// adds to it. The counts are narrow, so clear it as each frame ends.
class CpuTally {
public:
    struct Instruction {
        std::uint32_t executions = 0;
        std::uint32_t cycles = 0;  ///< in all
        std::uint32_t halted = 0;  ///< the part of `cycles` spent halted by WSYNC
        std::uint32_t waiting = 0; ///< the part spent running a loop that waits for the timer

        [[nodiscard]] std::int64_t work() const { return std::int64_t{cycles} - halted - waiting; }
    };

    struct Row {
        CodeOffset offset = 0;
        Instruction counts;
    };

    /// The time from one mark or poll to the next. It has a row for each instruction that ran in it.
    struct Part {
        CpuCycle from{};
        CpuCycle until{};
        std::size_t first_row = 0;
        std::size_t row_count = 0;
    };

    struct Line {
        std::uint16_t halted = 0;  ///< cycles lost to WSYNC
        std::uint16_t in_call = 0; ///< cycles spent on NOPs while the ARM ran
    };

    /// A write to WSYNC.
    struct Halt {
        CpuCycle at{};
        int length = 0; ///< the cycles halted, which is also how much later the write could come to the same effect
    };

    /// Reads of the RIOT timer with next to no work between them: a glance, or a waiting loop.
    struct Poll {
        CpuCycle first{};
        CpuCycle last{};
        CodeOffset offset = 0; ///< of the instruction that made the first
        int turn = 0;          ///< the cycles between the last two reads by one instruction; 0 if none read twice

        [[nodiscard]] bool looped() const { return turn > 0; }
        bool operator==(const Poll&) const = default;
    };

    /// The reads that one ARM instruction made of a running timer during one call, in clocks since the call began.
    struct ArmPoll {
        CpuCycle call_start{};
        std::uint32_t pc = 0;
        std::int64_t first = 0;
        std::int64_t last = 0;
    };

    /// The timer was set, or the picture began after the timer had been read. Later polls serve another deadline.
    struct TimerMark {
        CpuCycle at{};
        CpuCycle wraps_at{};
        std::optional<CodeOffset> set_by;
    };

    std::vector<Part> parts;
    std::vector<Row> rows;   ///< of the parts that have ended
    std::vector<Line> lines; ///< by scanline
    std::vector<Halt> halts;
    std::vector<Poll> polls;
    std::vector<ArmPoll> arm_polls;
    std::vector<TimerMark> marks;
    std::vector<BusStretch> stretches; ///< of an ELF cartridge, as each falls due

    /// Call it before reading the rows.
    void end_part(CpuCycle now);
    [[nodiscard]] std::span<const Row> rows_of(const Part& part) const {
        return std::span(rows).subspan(part.first_row, part.row_count);
    }
    /// Takes time in proportion to what was counted.
    void clear();

    // For the console

    void resize(std::size_t code_size);
    /// An instruction begins. The caller adds its execution and its cycles to what this returns.
    Instruction& enter(CodeOffset offset, CpuCycle now) {
        recent_[++entered_ % recent_.size()] = {offset, now};
        return listed(offset);
    }
    /// The instruction last entered goes on after a stop.
    Instruction& resume() { return listed(current()); }
    void halted(CpuCycle write, CpuCycle from, CpuCycle until, int scanline);
    void timer_set(CpuCycle now, CpuCycle wraps_at);
    void timer_read(CpuCycle now);
    void picture_began(CpuCycle now, CpuCycle wraps_at);
    /// Reads of the timer on either side of an ARM call are not one poll.
    void end_poll() { poll_readers_.clear(); }

private:
    struct Entry {
        CodeOffset offset = 0;
        CpuCycle start{};
    };

    /// The most cycles of work between two reads of one poll. A subroutine call, a test and a branch fit in it.
    static constexpr int longest_turn = 48;

    Instruction& listed(CodeOffset offset) {
        Instruction& instruction = open_[offset];
        if (instruction.cycles == 0) [[unlikely]]
            executed_[executed_count_++] = offset;
        return instruction;
    }
    [[nodiscard]] CodeOffset current() const { return recent_[entered_ % recent_.size()].offset; }
    [[nodiscard]] std::int64_t halted_between(CpuCycle from, CpuCycle until) const;
    void count_turn_as_waiting();
    void begin_part(CpuCycle now);

    std::vector<Instruction> open_;    ///< the counts of the part under way, by CodeOffset
    std::vector<CodeOffset> executed_; ///< those of them that have any cycles
    std::size_t executed_count_ = 0;
    /// The latest instructions: enough for the longest turn.
    std::array<Entry, 32> recent_{};
    std::size_t entered_ = 0;
    std::size_t entered_at_last_read_ = 0;
    /// The instructions that have read the timer in the last poll, and when, while that poll may go on.
    std::vector<Entry> poll_readers_;
};

} // namespace armillary::core
