#pragma once

#include "arm/counts/cost_recorder.hpp"
#include "debugger/profile/cpu_profile.hpp"
#include "debugger/profile/verdict/frame_summary.hpp"

#include <string>

namespace armillary::profile {

using arm::Cost;

/// Which frames to add up, and which of their ARM calls.
struct Selection {
    enum class Frames : std::uint8_t {
        all,
        steady, ///< Those after start-up or, if there are none yet, all. Divide by `frames` for the mean.
        last,
        worst,
        range, ///< `first` to `last` inclusive, as far as their detail is still held.
    };

    Frames frames = Frames::steady;
    std::int64_t first = 0;
    std::int64_t last = 0;
    std::optional<Phase> phase;
    std::optional<int> call; ///< Only this call of each frame, from 1. The last number stands for later calls too.
    int further_calls = 0;   ///< And so many after it.
    std::optional<DeadlineKey> cpu_deadline; ///< Of the 6507's cycles, only the work against this one.

    static constexpr int max_call = 8;
    static Selection frame(std::int64_t number) { return {Frames::range, number, number}; }
    bool operator==(const Selection&) const = default;
};

/// An index into Breakdown::functions.
using FunctionIndex = std::size_t;

struct InstructionRow {
    std::uint32_t address = 0;
    FunctionIndex function = 0; ///< The innermost, if inlined.
    Location location;          ///< Its own line, even in a library.
    int scope = -1;             ///< The symbols::ScopeId of that copy of the function.
    std::int64_t executed = 0;
    std::int64_t hits = 0; ///< `executed` if it is its line's most-run instruction in this copy, and otherwise 0.
    Cost cost;
};

struct LineRow {
    Location location;
    FunctionIndex function = 0;
    /// Its own instructions, and those of the compiler's library that it calls.
    Cost cost;
    Cost library;                     ///< The part of `cost` spent in the library,
    std::int64_t division_clocks = 0; ///< and the part of that spent dividing.
    std::int64_t total_clocks = 0;    ///< With all that it calls or has inlined.
    /// The runs of its most-run instruction, summed over the places where it is inlined.
    std::int64_t hits = 0;
};

struct FunctionRow {
    std::string name; ///< "sub_00001a40" if it has none.
    Location declared;
    std::uint32_t address = 0; ///< The entry of one copy.
    bool inlined = false;      ///< No copy that ran is a real function.
    bool library = false;
    std::int64_t calls = 0; ///< For an inlined copy, the runs of its first instruction.
    Cost self;
    std::int64_t total_clocks = 0; ///< With its callees; recursion counts once.
};

struct FileRow {
    std::optional<symbols::FileId> file;
    Cost cost;
};

/// A function as reached through one chain of callers.
struct TreeNode {
    FunctionIndex function = 0;
    std::optional<std::size_t> parent;
    std::vector<std::size_t> children; ///< Costliest first.
    Location call_site;                ///< The costliest, if the parent has several.
    bool inlined = false;
    std::int64_t calls = 0;
    std::int64_t self_clocks = 0;
    std::int64_t total_clocks = 0;
};

/// The calls that one line makes to one function, inlined or not.
struct CallSiteRow {
    FunctionIndex caller = 0;
    FunctionIndex callee = 0;
    Location location;
    std::int64_t calls = 0;
    Cost total; ///< Recursive calls add nothing, as the outermost holds their cost.
};

/// Data that is read from flash.
struct TableRow {
    std::string name;
    std::uint32_t address = 0;
    std::uint32_t size = 0;
    bool named = false; ///< A variable of the program, which its author can move to RAM.
    std::int64_t reads = 0;
    std::int64_t wait_clocks = 0;
};

/// Where the time of some ARM calls went, as sums over `frames` frames. The instructions, lines, functions' `self`,
/// files and the tree's `self_clocks` each add up to `total`. It does not refer to the profiler that made it.
struct Breakdown {
    std::int64_t frames = 0; ///< 0 if none of the selected frames is held.
    std::int64_t calls = 0;
    Cost total;
    std::vector<InstructionRow> instructions; ///< By address.
    std::vector<LineRow> lines;               ///< By location. See hottest_lines().
    std::vector<FunctionRow> functions;       ///< The most self clocks first.
    std::vector<FileRow> files;               ///< Costliest first.
    std::vector<TreeNode> tree;               ///< A parent comes before its children.
    std::vector<std::size_t> roots;
    std::vector<CallSiteRow> call_sites;
    std::vector<TableRow> tables; ///< The most waits first.
    /// The 6507's side of the same frames, whatever the phase and call. Start-up counts only in a range.
    CpuProfile cpu;

    /// A sum as the mean of a frame, to the nearest whole number.
    [[nodiscard]] std::int64_t per_frame(std::int64_t sum) const { return frames ? (sum + frames / 2) / frames : 0; }
    /// The same for a count, as text in which a rare event keeps its fraction: "0.25".
    [[nodiscard]] std::string count_text(std::int64_t sum) const { return mean_text(sum, frames); }
    /// Clocks as a fraction of the total.
    [[nodiscard]] double share(std::int64_t clocks) const;
    [[nodiscard]] bool has_source() const { return !lines.empty() && lines.back().location; }
    [[nodiscard]] const LineRow* line(const Location& location) const;
    [[nodiscard]] const InstructionRow* instruction(std::uint32_t address) const;
    /// The row for the same function as one of another breakdown of this build.
    [[nodiscard]] const FunctionRow* function(const FunctionRow& other) const;
    /// The lines with a cost of their own, costliest first.
    [[nodiscard]] std::vector<const LineRow*> hottest_lines() const;
};

/// The largest cause of a line's cost besides plain execution, such as "division 71%"; empty if none matters.
std::string why_slow(const LineRow& line);

/// A line that costs more in one frame than it usually does.
struct ExcessLine {
    Location location;
    std::string function;    ///< Or the 6507's label.
    std::int64_t clocks = 0; ///< Or the 6507's cycles of work.
    std::int64_t typical_clocks = 0;
};

/// The lines that cost more in `frame` than on average in the other frames of `steady`, which should include it.
/// The largest excess comes first. If no code has a source, there is a row for each function.
std::vector<ExcessLine> excess_lines(const Breakdown& frame, const Breakdown& steady);
/// The same for the 6507, with a row for each label if there is no listing.
std::vector<ExcessLine> excess_lines(const CpuProfile& frame, const CpuProfile& steady);

/// One bar of a flame graph.
struct FlameBox {
    std::size_t node = 0; ///< In Breakdown::tree.
    int depth = 0;
    double left = 0; ///< As fractions of the graph's width.
    double width = 0;
};

/// Lays out the whole tree, or the part under `zoom`. Bars narrower than `min_width` are left out.
std::vector<FlameBox> flame_graph(const Breakdown& breakdown, std::optional<std::size_t> zoom = {},
                                  double min_width = 0.001);

} // namespace armillary::profile
