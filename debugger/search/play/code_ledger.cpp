#include "debugger/search/play/code_ledger.hpp"

#include <algorithm>

namespace armillary::search {

inline CodeLedger::Account& CodeLedger::account_of(CodePlace place) {
    const int shift = place.on_arm ? 1 : 0;
    if (const CodePlace page{place.on_arm, place.address & ~(page_size - 1)}; page != recent_page_) [[unlikely]] {
        recent_accounts_ = pages_.try_emplace(page, page_size >> shift).first->second.data();
        recent_page_ = page;
    }
    return recent_accounts_[place.address % page_size >> shift];
}

/// `visit` is also given the instruction's account, and what it usually costs against the same deadline.
template <class Visit>
void CodeLedger::each_spending(const FrameCode& frame, Visit visit) {
    const auto with_account = [&](const Spending& spending) {
        Account& account = account_of(spending.place);
        const auto slot = spending.deadline ? static_cast<std::size_t>(*spending.deadline) : profile::all_phases.size();
        visit(spending, account, account.usual[slot]);
    };
    for (const core::CpuTally::Part& part : frame.cpu.parts) {
        const auto deadline = frame.summary.spent_against(part.from, part.until);
        for (const auto& [offset, counts] : frame.cpu.rows_of(part))
            with_account({{false, offset}, counts.executions, counts.work(), arm::no_context, deadline});
    }
    for (const CallCosts& call : frame.calls) {
        const auto deadline = frame.summary.spent_against(call.start, call.start + 1);
        for (const arm::InstructionCost& row : call.costs.instructions)
            with_account({{true, row.address}, row.executed, row.cost.clocks(), row.context, deadline});
    }
}

void CodeLedger::add(const FrameCode& frame, bool typical, std::vector<RunRecord>& records) {
    each_spending(frame, [&](const Spending& spending, Account& account, Usual& usual) {
        account.runs += spending.runs;
        if (spending.runs > account.most_runs) [[unlikely]] {
            account.most_runs = spending.runs;
            records.push_back({spending.place, spending.runs});
        }
        if (typical) {
            usual.cost += spending.cost;
            ++usual.times;
        }
    });
}

void CodeLedger::blame(const FrameCode& frame, std::optional<profile::Phase> deadline, double clocks_to_a_cycle,
                       Sighting& sighting) {
    // Long enough for a loop, and too short for two functions of any weight.
    constexpr std::uint32_t stretch_size = 64;
    struct Growth {
        double cycles = 0;
        double largest = 0;
        CodePlace place;
        arm::ContextId context = arm::no_context;
    };
    std::map<CodePlace, Growth> stretches;
    each_spending(frame, [&](const Spending& spending, const Account& /*account*/, const Usual& usual) {
        const CodePlace place = spending.place;
        if ((deadline && spending.deadline != deadline) || (place.on_arm && clocks_to_a_cycle <= 0))
            return;
        const std::int64_t excess = spending.cost - usual.cost / std::max<std::int64_t>(usual.times, 1);
        if (excess <= 0)
            return;
        const double cycles = static_cast<double>(excess) / (place.on_arm ? clocks_to_a_cycle : 1);
        Growth& growth = stretches[{place.on_arm, place.address & ~(stretch_size - 1)}];
        growth.cycles += cycles;
        if (cycles > growth.largest)
            growth = {growth.cycles, cycles, place, spending.context};
    });

    const auto most = std::ranges::max_element(stretches, {}, [](const auto& entry) { return entry.second.cycles; });
    if (most == stretches.end())
        return;
    sighting.cause.stretch = most->first;
    sighting.blamed = most->second.place;
    if (const arm::ContextId context = most->second.context; context < frame.contexts.size()) {
        const arm::Context& call = frame.contexts[context];
        sighting.cause.call_site = call.call_site;
        sighting.function = call.callee;
        sighting.caller = call.parent < frame.contexts.size() ? frame.contexts[call.parent].callee : 0;
    }
}

void CodeLedger::add_runs_to(profile::CodeRuns& runs) const {
    for (const auto& [page, accounts] : pages_)
        for (std::uint32_t index = 0; index < accounts.size(); ++index)
            if (accounts[index].runs > 0)
                (page.on_arm ? runs.arm[page.address + 2 * index] : runs.cpu[page.address + index]) +=
                    accounts[index].runs;
}

} // namespace armillary::search
