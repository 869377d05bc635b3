#include "base/formatting.hpp"
#include "debugger/profile/tuning/advice.hpp"
#include "debugger/ui/panels/panels.hpp"
#include "debugger/ui/views/list_panel.hpp"

namespace armillary::ui {

namespace {

/// The changes that would help the worst frame most.
class AdvicePanel : public ListPanel {
public:
    using ListPanel::ListPanel;

    void draw() override {
        update();
        if (!advice_.suggestions.empty()) {
            paragraph(colour::dim, fmt::format("For the {} of {}. RAM free: {}.", counted(advice_.clocks, "clock"),
                                               advice_.calls_name, counted(advice_.free_ram, "byte")));
            if (advice_.top > 0)
                paragraph(!advice_.enough()   ? colour::text
                          : *advice_.enough() ? colour::good
                                              : colour::warning,
                          advice_.outcome() + " " + advice_.rest);
        }
        ListPanel::draw();
    }

private:
    /// Advice takes a dozen frames to work out, so it is kept until another frame is the worst. In a running game that
    /// can happen in every frame, and it then waits a while.
    void update() {
        constexpr double seconds_between_updates = 2;
        const bool new_build = generation_.changed(session.generation());
        if (!new_build && !bench.stopped() && ImGui::GetTime() - updated_at_ < seconds_between_updates)
            return;
        const auto& worst = bench.costs.verdict().worst;
        const profile::Profiler* profiler = session.profiler();
        if (!subject_.changed({profiler != nullptr, worst ? worst->number : -1, worst ? worst->arm_clocks : 0}) &&
            !new_build)
            return;
        updated_at_ = ImGui::GetTime();
        advice_ = profiler ? profile::advise(*profiler) : profile::Advice{.why_none = "Profiling is off."};
        refresh();
    }

    std::vector<Column> headings(float room) override {
        return {
            {"Saves", 8, true}, {"RAM", 6, true}, {"Line", widest(2, 6, room / 3)}, {"Change", 0, false, false, true}};
    }

    std::vector<ListRow> rows() override {
        std::vector<ListRow> list;
        for (const profile::Suggestion& suggestion : advice_.suggestions) {
            const bool top = list.size() < advice_.top;
            ListRow row = code_list_row(suggestion.location, 0);
            if (!suggestion.location)
                row.open = nullptr;
            row.heat = static_cast<float>(suggestion.clocks) / static_cast<float>(advice_.clocks);
            row.cells = {number_cell(suggestion.clocks, suggestion.fits ? colour::text : colour::dim),
                         {suggestion.ram_bytes > 0 ? grouped(suggestion.ram_bytes) : "",
                          suggestion.fits ? colour::dim : colour::bad, suggestion.ram_bytes},
                         line_cell(suggestion.location),
                         {(top ? fmt::format("{}. ", list.size() + 1) : "") + suggestion.change,
                          suggestion.fits ? colour::text : colour::dim}};
            row.explain = [suggestion, source = source_cell(suggestion.location).text] {
                label(colour::text, source);
                if (!suggestion.detail.empty())
                    label(colour::warning, suggestion.detail);
                if (!suggestion.what_if.empty())
                    label(colour::dim, "For a whole run: armillary profile --what-if " + suggestion.what_if);
            };
            list.push_back(std::move(row));
        }
        return list;
    }

    std::string why_empty() override { return advice_.why_none; }

    profile::Advice advice_;
    Seen<std::uint64_t> generation_;
    Seen<std::tuple<bool, std::int64_t, std::int64_t>> subject_;
    double updated_at_ = 0;
};

} // namespace

std::unique_ptr<Panel> make_advice_panel(Workbench& bench) {
    return std::make_unique<AdvicePanel>(bench);
}

} // namespace armillary::ui
