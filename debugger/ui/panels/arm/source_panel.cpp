#include "base/formatting.hpp"
#include "debugger/ui/panels/panels.hpp"
#include "debugger/ui/views/cost_bars.hpp"
#include "debugger/ui/views/listing.hpp"
#include "debugger/ui/widgets/syntax.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <set>

namespace armillary::ui {

namespace {

/// The text of a source file, with what each line costs in the gutter.
class SourcePanel : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        if (!bench.cursor)
            choose_first_file();
        if (!bench.cursor)
            return placeholder(no_source_reason());
        draw_tools();
        file_ = bench.cursor->file;
        if (loaded_.changed({session.generation(), file_}))
            load();
        if (const auto goal = std::exchange(bench.goals.source, {}))
            listing_.scroll_to(std::max(1, goal->line) - 1);
        if (lines_.empty())
            return placeholder(sources().name(file_) + " was not found. Say where the sources are with --source-dir.");
        if (covered_.changed({bench.costs.revision(), file_}))
            never_ran_ = session.profiler() ? session.profiler()->lines_never_run(file_) : std::set<int>{};
        measure_gutter();
        listing_.draw(lines_.size(), em(2) + columns(gutter_.text + longest_),
                      [&](std::size_t row, Rect rect) { draw_line(static_cast<int>(row) + 1, rect); });
    }

private:
    /// Where each part begins, in characters from the margin.
    struct Gutter {
        float number_end = 0;
        float cost_end = 0;
        float bar = 0;
        float bar_end = 0;
        float hits_end = 0;
        float each_end = 0;
        float change_end = 0;
        float text = 0;
    };

    [[nodiscard]] const symbols::SourceFiles& sources() const { return session.project().sources; }
    [[nodiscard]] bool is_c() const { return sources().language(file_) == symbols::Language::c; }

    [[nodiscard]] std::string no_source_reason() const {
        std::string reason = "No source was found for this cartridge.";
        for (const std::string& note : session.project().notes)
            reason += "\n\n" + note;
        return reason;
    }

    void choose_first_file() {
        for (const symbols::Function& function : session.project().arm.functions())
            if (function.name == "main" && function.declared)
                return bench.select_line(*function.declared);
        if (sources().size() > 0)
            bench.select_line({0, 1});
    }

    void load() {
        const Syntax for_6507 = file_ == session.project().dasm.basic_file() ? Syntax::basic : Syntax::assembly;
        lines_ = highlight(sources().lines(file_), is_c() ? Syntax::c : for_6507);
        longest_ = 0;
        for (const ColouredLine& line : lines_)
            longest_ = std::max(longest_, static_cast<float>(plain_text(line).size()));
        const std::vector<int> c_lines = session.project().arm.lines_with_code(file_);
        code_lines_ = {c_lines.begin(), c_lines.end()};
        for (const symbols::DasmLine& line : session.project().dasm.lines())
            if (line.instruction && line.location.file == file_)
                code_lines_.insert(line.location.line);
    }

    void draw_tools() {
        drop_down("file", sources().name(bench.cursor->file) + " ▾", [&] { draw_file_menu(); });
        if (is_c_cursor())
            toggle("With callees", with_callees_, "Charge each line with all that it calls or has inlined");
        continue_line(columns(12));
        if (const auto wanted = entry("Find, or line", search_, std::min(columns(22), free_space().width))) {
            find(search_ = *wanted);
            ImGui::SetKeyboardFocusHere(-1);
        }
        if (sources().is_newer_than_build(bench.cursor->file)) {
            continue_line(columns(22));
            label(colour::warning, "Edited since the build");
        }
    }

    [[nodiscard]] bool is_c_cursor() const { return sources().language(bench.cursor->file) == symbols::Language::c; }

    void draw_file_menu() {
        std::vector<symbols::FileId> files(sources().size());
        std::iota(files.begin(), files.end(), 0);
        std::erase_if(files, [&](int file) { return sources().path(file).empty() && sources().lines(file).empty(); });
        std::ranges::sort(files, {},
                          [&](int file) { return std::pair(sources().language(file), sources().name(file)); });
        const profile::Breakdown& breakdown = bench.costs.breakdown();
        for (const symbols::FileId file : files) {
            const auto row = std::ranges::find(breakdown.files, file, &profile::FileRow::file);
            const std::string share = row == breakdown.files.end() ? "" : percent(breakdown.share(row->cost.clocks()));
            const IdScope scope(static_cast<std::size_t>(file));
            if (menu_item(sources().name(file), false, share))
                bench.select_line({file, 1});
        }
    }

    void find(const std::string& wanted) {
        const std::vector<std::string>& text = sources().lines(bench.cursor->file);
        const int count = static_cast<int>(text.size());
        int number = 0;
        if (std::from_chars(wanted.data(), wanted.data() + wanted.size(), number).ptr == wanted.data() + wanted.size())
            return bench.select_line({bench.cursor->file, std::clamp(number, 1, std::max(1, count))});
        for (int step = 0; step < count; ++step)
            if (const int index = (bench.cursor->line + step) % count; mentions(text[index], wanted))
                return bench.select_line({bench.cursor->file, index + 1});
        bench.complain(fmt::format("\"{}\" is not in this file.", wanted));
    }

    [[nodiscard]] std::int64_t clocks_of(const profile::LineRow& line) const {
        return with_callees_ ? line.total_clocks : line.cost.clocks();
    }

    /// Finds the hottest line, by which the bars are scaled, and marks this file's hot lines on the scroll bar.
    void measure_gutter() {
        hottest_ = 0;
        if (is_c()) {
            for (const profile::LineRow& line : bench.costs.breakdown().lines)
                hottest_ = std::max(hottest_, clocks_of(line));
            for (const profile::LineRow& line : bench.costs.breakdown().lines)
                if (line.location && line.location->file == file_ && clocks_of(line) * 50 > hottest_)
                    listing_.mark(line.location->line - 1, heat(part_of_hottest(clocks_of(line))));
        } else {
            for (const profile::CpuRow& line : bench.costs.cpu().lines)
                hottest_ = std::max(hottest_, line.cycles);
        }
        gutter_.number_end = static_cast<float>(std::to_string(lines_.size()).size());
        gutter_.cost_end = gutter_.number_end + (hottest_ > 0 ? 8 : 0);
        // Where the text needs the room, the bar goes behind the figure.
        const bool roomy = hottest_ > 0 && free_space().width > columns(128);
        gutter_.bar = (roomy ? gutter_.cost_end : gutter_.number_end) + 0.7F;
        gutter_.bar_end = gutter_.cost_end + (roomy ? 10 : 0.3F);
        gutter_.hits_end = gutter_.bar_end + (hottest_ > 0 && free_space().width > columns(64) ? 7.5F : 0);
        const bool room_for_each = free_space().width > columns(gutter_.hits_end + 10 + std::min(longest_, 80.0F));
        gutter_.each_end = gutter_.hits_end + (gutter_.hits_end > gutter_.bar_end && room_for_each ? 6 : 0);
        gutter_.change_end =
            gutter_.each_end + (session.comparison() && is_c() == session.comparison()->after.on_arm ? 9 : 0);
        gutter_.text = gutter_.change_end + 1.2F;
    }

    [[nodiscard]] float part_of_hottest(std::int64_t clocks) const {
        return static_cast<float>(clocks) / static_cast<float>(hottest_);
    }

    [[nodiscard]] profile::Location line_of(const control::CodeSite& site) const {
        return site.location || site.processor != control::Processor::arm ? site.location
                                                                          : session.project().arm.line_at(site.address);
    }

    void draw_line(int number, Rect rect) {
        const symbols::SourceLocation here{file_, number};
        const bool has_code = code_lines_.contains(number);
        const CodeRowResult row = code_row(
            bench, rect,
            {.place = has_code ? std::optional(control::line_location(sources(), here)) : std::nullopt,
             .breakpoint = breakpoint_at(session, [&](const control::CodeSite& site) { return line_of(site) == here; }),
             .current = bench.current_line == here,
             .selected = bench.cursor == here,
             .linked = bench.pointed.line == here});
        paint_text_right(row.x + columns(gutter_.number_end), row.y, has_code ? colour::dim : colour::faint,
                         std::to_string(number));
        const float text_x = std::round(row.x + columns(gutter_.text));
        const bool on_gutter = row.hovered && ImGui::GetMousePos().x < text_x;
        if (const control::BuildComparison* changes = session.comparison(); changes && changes->lines.contains(here)) {
            const std::int64_t change = changes->lines.at(here).clocks();
            paint_text_right(row.x + columns(gutter_.change_end), row.y, change_colour(change), signed_grouped(change));
        }
        if (is_c())
            draw_arm_cost(here, row, on_gutter);
        else
            draw_cpu_cost(here, row, on_gutter);
        paint_tokens(text_x, row.y, lines_[number - 1], never_ran_.contains(number));
        if (on_gutter && never_ran_.contains(number))
            hint("This line has not run since profiling began");

        if (row.hovered)
            bench.pointing.line = here;
        if (row.hovered && !on_gutter && bench.stopped())
            show_value(expression_at(plain_text(lines_[number - 1]), (ImGui::GetMousePos().x - text_x) / columns(1)));
        if (row.clicked) {
            bench.select_line(here);
            bench.goals.source.reset();
        }
    }

    [[nodiscard]] Rect bar_rect(const CodeRowResult& row) const {
        return {row.x + columns(gutter_.bar), row.y, columns(gutter_.bar_end - gutter_.bar), em()};
    }

    void paint_figure(const CodeRowResult& row, float part, std::int64_t figure) const {
        paint_text_right(row.x + columns(gutter_.cost_end), row.y,
                         blend(colour::dim, rgb(0xFFFFFF), std::min(1.0F, 3 * std::sqrt(part))),
                         figure == 0 ? "<1" : brief_number(figure));
    }

    void paint_hits(const CodeRowResult& row, std::int64_t hits, std::int64_t cost, std::int64_t frames) const {
        if (hits == 0 || gutter_.hits_end <= gutter_.bar_end)
            return;
        paint_text_right(row.x + columns(gutter_.hits_end), row.y, colour::dim, profile::mean_text(hits, frames) + "×");
        if (gutter_.each_end > gutter_.hits_end)
            paint_text_right(row.x + columns(gutter_.each_end), row.y, colour::dim,
                             cost < 1000 * hits ? profile::per_hit_text(cost, hits)
                                                : fmt::format("{}K", (cost / hits + 500) / 1000));
    }

    void draw_arm_cost(symbols::SourceLocation here, const CodeRowResult& row, bool explain) {
        const profile::Breakdown& breakdown = bench.costs.breakdown();
        const profile::LineRow* line = breakdown.line(here);
        if (!line || clocks_of(*line) == 0)
            return;
        const float part = part_of_hottest(clocks_of(*line));

        const Rect bar = bar_rect(row);
        paint_box({bar.x, bar.y, bar.width * part, bar.height}, colour::hovered);
        paint_cost_bar(bar, part_of_hottest(line->cost.clocks()), line->cost);
        paint_figure(row, part, breakdown.per_frame(clocks_of(*line)));
        paint_hits(row, line->hits, clocks_of(*line), breakdown.frames);
        if (explain)
            tooltip([&] { explain_line(breakdown, *line); });
    }

    void draw_cpu_cost(symbols::SourceLocation here, const CodeRowResult& row, bool explain) {
        const profile::CpuProfile& cpu = bench.costs.cpu();
        const profile::CpuRow* line = cpu.line(here);
        if (!line || line->cycles == 0)
            return;

        const Rect bar = bar_rect(row);
        paint_box({bar.x, bar.y, bar.width * part_of_hottest(line->cycles), bar.height}, colour::hovered);
        paint_box({bar.x, bar.y, bar.width * part_of_hottest(line->work_cycles()), bar.height}, colour::execution);
        paint_figure(row, part_of_hottest(line->cycles), cpu.per_frame(line->cycles));
        paint_hits(row, line->hits, line->cycles, cpu.frames);
        if (explain)
            hint(fmt::format("{} a frame: {} of work, {} halted by WSYNC, {} waiting for the timer",
                             counted(cpu.per_frame(line->cycles), "cycle"), grouped(cpu.per_frame(line->work_cycles())),
                             grouped(cpu.per_frame(line->wsync_cycles)), grouped(cpu.per_frame(line->wait_cycles))));
    }

    void show_value(const std::string& expression) {
        try {
            if (!expression.empty())
                hint(expression + " = " +
                     symbols::Expression(expression).evaluate(session.context()).text(session.target()));
        } catch (const symbols::ExpressionError&) {
            return; // Most words of a source file are not variables.
        }
    }

    Seen<std::pair<std::uint64_t, symbols::FileId>> loaded_;
    symbols::FileId file_ = 0;
    std::vector<ColouredLine> lines_;
    std::set<int> code_lines_;
    Seen<std::pair<std::uint64_t, symbols::FileId>> covered_;
    std::set<int> never_ran_;
    float longest_ = 0;
    std::int64_t hottest_ = 0;
    Gutter gutter_;
    Listing listing_;
    std::string search_;
    bool with_callees_ = false;
};

} // namespace

std::unique_ptr<Panel> make_source_panel(Workbench& bench) {
    return std::make_unique<SourcePanel>(bench);
}

} // namespace armillary::ui
