#include "base/formatting.hpp"
#include "debugger/ui/panels/panels.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace armillary::ui {

namespace {

/// Whether the frames fit, and each deadline's budget in the frame in which it was tightest.
class VerdictPanel : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        draw_search_button();
        const profile::Verdict& verdict = bench.costs.verdict();
        if (verdict.frames == 0)
            return placeholder(session.profiler() ? "Run the game (F5) past its start-up frames for a verdict."
                                                  : "Profiling is off.");
        paragraph(!verdict.fits()                                                 ? colour::bad
                  : verdict.in_doubt() || verdict.fault() != profile::Fault::none ? colour::warning
                                                                                  : colour::good,
                  verdict.headline());
        constexpr std::size_t most_shown = 3;
        for (std::size_t index = 0; index < std::min(most_shown, verdict.budgets.size()); ++index) {
            const IdScope scope(index);
            draw_budget(verdict.budgets[index], {verdict.budgets[index].deadline, verdict.assumed});
        }
        paragraph(colour::dim, fmt::format("{}", fmt::join(verdict.details(), "\n")));
    }

private:
    void draw_search_button() {
        const bool searching = session.search_status().running;
        if (ImGui::SmallButton(searching ? "Go to the worst so far" : "Find worst frame")) {
            if (searching) {
                bench.request(&control::Session::wrap_up_search);
            } else {
                bench.request(&control::Session::interrupt);
                bench.request(&control::Session::find_worst_frame, control::SearchLimit{});
            }
        }
        if (searching || session.search_status().finding.empty()) // or it would cover what was found
            hint(searching ? "Stop (F5) gives the search up"
                           : "Let the machine play from here for 20 seconds, and go to the worst frame that it finds");
    }

    void draw_budget(const profile::Budget& budget, const profile::BudgetFigures& figures) {
        const Rect space = free_space();
        const Rect row{space.x, space.y, space.width, em(1.35F)};
        if (click_area("budget", row))
            bench.go_to_frame(budget.frame);
        if (ImGui::IsItemHovered())
            tooltip([&] { explain(budget); });
        const float y = row.y + em(0.17F);
        paint_text(row.x, y, colour::text, budget.deadline.name());
        const Rect bar{row.x + columns(15), row.y, row.width - columns(15), row.height};
        const double used = static_cast<double>(figures.compulsory()) /
                            static_cast<double>(std::max<std::int64_t>(1, figures.budget()));
        paint_against_deadline(bar, figures, used, budget.deadline.has_arm_work() ? profile::model_doubt : 0);

        // The words keep to the side of the deadline that has more room.
        const std::string words = fmt::format("{} of {} {}s, {:.0f}%", grouped(figures.compulsory()),
                                              grouped(std::max<std::int64_t>(0, figures.budget())), figures.unit,
                                              std::min(used, 99.99) * 100);
        const std::string shown = shorten(words, bar.width - em(0.6F));
        paint_text(used > 2 ? bar.x + bar.width - em(0.4F) - text_width(shown) : bar.x + em(0.4F), y, rgb(0xF4F6F8),
                   shown);
    }

    /// The bar's width is the budget or, if it was exceeded, the time taken. Optional work is a strip along its foot.
    static void paint_against_deadline(Rect bar, const profile::BudgetFigures& figures, double used, double doubt) {
        const auto part = [&](double fraction) {
            return bar.width * static_cast<float>(std::min(1.0, fraction / std::max(1.0, used)));
        };
        const Colour ink = used * (1 + doubt) <= 1 ? colour::good : colour::warning;
        paint_box(bar, colour::well, em(0.15F));
        paint_box({bar.x, bar.y, part(used), bar.height}, blend(colour::panel, used > 1 ? colour::bad : ink, 0.42F),
                  em(0.15F));
        if (used > 1)
            paint_box({bar.x + part(1), bar.y, part(used) - part(1), bar.height},
                      blend(colour::panel, colour::bad, 0.75F));
        const double optional =
            static_cast<double>(figures.optional) / static_cast<double>(std::max<std::int64_t>(1, figures.budget()));
        paint_box({bar.x + part(used), bar.y + bar.height - em(0.2F), part(used + optional) - part(used), em(0.2F)},
                  colour::accent);
        for (const float y : {bar.y, bar.y + bar.height - em(0.2F)})
            paint_box({bar.x + part(1) - em(0.12F), y, em(0.12F), em(0.2F)}, colour::text);
    }

    static void explain(const profile::Budget& budget) {
        label(colour::text, fmt::format("Tightest in frame {}, scanlines {} to {}.\nClick to go there.", budget.frame,
                                        budget.deadline.start_scanline, budget.deadline.due_scanline));
        constexpr std::size_t most_shown = 12;
        for (const profile::Expense& expense :
             std::span(budget.expenses).first(std::min(most_shown, budget.expenses.size()))) {
            std::string text = fmt::format("{:10}{:>8} {}", expense.name(), grouped(expense.compulsory),
                                           expense.processor == profile::Culprit::arm ? "clocks" : "cycles");
            if (expense.typical)
                text += fmt::format(", usually {}", grouped(*expense.typical));
            if (expense.optional > 0)
                text += fmt::format("\n{:>18} more are optional", grouped(expense.optional));
            label(budget.grew && &expense == &budget.blame() ? colour::warning : colour::dim, text);
        }
    }
};

} // namespace

std::unique_ptr<Panel> make_verdict_panel(Workbench& bench) {
    return std::make_unique<VerdictPanel>(bench);
}

} // namespace armillary::ui
