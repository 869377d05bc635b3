#pragma once

#include "debugger/profile/verdict/frame_summary.hpp"

#include <map>

namespace armillary::core {
struct Frame;
}

namespace armillary::profile {

/// Some of the 6507's cycles, by what they went on.
struct CpuCost {
    std::int64_t instructions = 0;
    std::int64_t cycles = 0;       ///< In all.
    std::int64_t wsync_cycles = 0; ///< The part spent halted,
    std::int64_t wait_cycles = 0;  ///< and the part spent in loops that wait for the timer.

    [[nodiscard]] std::int64_t work_cycles() const { return cycles - wsync_cycles - wait_cycles; }
    CpuCost& operator+=(const CpuCost& other);
};

/// How one scanline's 76 cycles went, summed over the frames that have that line.
struct ScanlineRow {
    std::int64_t frames = 0;
    std::int64_t wsync_cycles = 0;
    std::int64_t arm_cycles = 0;  ///< NOPs while the ARM ran.
    std::int64_t wait_cycles = 0; ///< Waiting for the timer.

    [[nodiscard]] std::int64_t used_cycles() const {
        return frames * core::cycles_per_line - wsync_cycles - arm_cycles - wait_cycles;
    }
};

/// What the 6507 did in one frame, in little space.
struct CpuDetail {
    struct Line {
        std::uint8_t halted;
        std::uint8_t in_call;
        std::uint8_t waiting;
    };

    /// So many rows in turn, and the deadline that they were spent against.
    struct Part {
        std::size_t row_count = 0;
        std::optional<DeadlineKey> deadline;
    };

    CpuDetail() = default;
    CpuDetail(const core::CpuTally& tally, const core::Frame& frame, const FrameSummary& summary);

    std::vector<core::CpuTally::Row> rows;
    std::vector<Part> parts;
    std::vector<Line> lines;
    core::CodeOffset end = 0; ///< Past the highest offset.

    [[nodiscard]] std::size_t bytes() const;
};

/// Sums of frames, by offset and not yet by name. Each list grows as needed.
struct CpuCounts {
    std::int64_t frames = 0;
    std::vector<CpuCost> instructions; ///< By core::CodeOffset.
    /// The cycles of work among those that were spent against each deadline.
    std::map<DeadlineKey, std::vector<std::int64_t>> deadline_work;
    std::vector<ScanlineRow> scanlines;

    /// A `sign` of -1 takes the frame out again.
    void add(const CpuDetail& frame, std::int64_t sign = 1);
    /// Only the work against one deadline, with no counts of instructions or scanlines.
    [[nodiscard]] CpuCounts against(DeadlineKey deadline) const;

private:
    template <std::int64_t sign>
    void apply(const CpuDetail& frame);
};

} // namespace armillary::profile
