#include "debugger/search/play/code_ledger.hpp"

#include <algorithm>

namespace armillary::search {

CodeLedger::Pages::value_type& CodeLedger::page_of(PageKey key) {
    // Code that runs wild is called from any number of places.
    constexpr std::size_t most_pages = 16384;
    if (pages_.size() >= most_pages && !pages_.contains(key))
        key.call_site = 0;
    return *pages_.try_emplace(key, key.first.on_arm ? page_size / 2 : page_size).first;
}

inline void CodeLedger::post(Account& account, const Entry& spent) {
    if (account.entry == 0) {
        entries_.push_back(spent);
        account.entry = entries_.size();
    } else {
        entries_[account.entry - 1].runs += spent.runs;
        entries_[account.entry - 1].cost += spent.cost;
    }
}

void CodeLedger::open(const FrameCode& frame) {
    constexpr std::uint32_t page_mask = ~(page_size - 1);
    for (const core::CpuTally::Part& part : frame.cpu.parts) {
        const auto deadline = frame.summary.spent_against(part.from, part.until);
        Pages::value_type* page = nullptr;
        for (const auto& [offset, counts] : frame.cpu.rows_of(part)) {
            if (page == nullptr || page->first.first.address != (offset & page_mask))
                page = &page_of({{false, offset & page_mask}, 0, deadline});
            Account& account = page->second[offset % page_size];
            post(account, {&account, &page->first, offset, arm::no_context, counts.executions, counts.work()});
        }
    }
    for (const CallCosts& call : frame.calls) {
        const auto deadline = frame.summary.spent_against(call.start, call.start + 1);
        Pages::value_type* page = nullptr;
        for (const arm::InstructionCost& row : call.costs.instructions) {
            const std::uint32_t site = row.context < frame.contexts.size() ? frame.contexts[row.context].call_site : 0;
            if (page == nullptr || page->first.first.address != (row.address & page_mask) ||
                page->first.call_site != site)
                page = &page_of({{true, row.address & page_mask}, site, deadline});
            Account& account = page->second[row.address % page_size / 2];
            post(account, {&account, &page->first, row.address, row.context, row.executed, row.cost.clocks()});
        }
    }
}

void CodeLedger::close(bool typical, std::vector<RunRecord>& records) {
    for (const Entry& entry : entries_) {
        Account& account = *entry.account;
        account.entry = 0;
        account.runs += entry.runs;
        if (entry.runs > account.most_runs) [[unlikely]] {
            account.most_runs = entry.runs;
            records.push_back({entry.place(), entry.runs});
        }
        if (typical) {
            account.typical_cost += entry.cost;
            ++account.typical_frames;
        }
    }
    entries_.clear();
}

void CodeLedger::blame(std::span<const arm::Context> contexts, double clocks_to_a_cycle, Sighting& sighting) const {
    struct Growth {
        double cycles = 0;
        double largest = 0;
        const Entry* entry = nullptr;
    };
    std::map<CodePlace, Growth> stretches;
    for (const Entry& entry : entries_) {
        const CodePlace place = entry.place();
        if ((sighting.deadline && entry.page->deadline != sighting.deadline) ||
            (place.on_arm && clocks_to_a_cycle <= 0))
            continue;
        const Account& account = *entry.account;
        const std::int64_t excess =
            entry.cost - account.typical_cost / std::max<std::int64_t>(account.typical_frames, 1);
        if (excess <= 0)
            continue;
        const double cycles = static_cast<double>(excess) / (place.on_arm ? clocks_to_a_cycle : 1);
        Growth& growth = stretches[entry.page->first];
        growth.cycles += cycles;
        if (cycles > growth.largest)
            growth = {growth.cycles, cycles, &entry};
    }

    const auto most = std::ranges::max_element(stretches, {}, [](const auto& entry) { return entry.second.cycles; });
    if (most == stretches.end())
        return;
    sighting.cause.stretch = most->first;
    sighting.blamed = most->second.entry->place();
    if (const arm::ContextId context = most->second.entry->context; context < contexts.size()) {
        const arm::Context& call = contexts[context];
        sighting.cause.call_site = call.call_site;
        sighting.function = call.callee;
        sighting.caller = call.parent < contexts.size() ? contexts[call.parent].callee : 0;
    }
}

void CodeLedger::add_runs_to(profile::CodeRuns& runs) const {
    for (const auto& [page, accounts] : pages_) {
        const auto [on_arm, first] = page.first;
        for (std::uint32_t index = 0; index < accounts.size(); ++index)
            if (accounts[index].runs > 0)
                (on_arm ? runs.arm[first + 2 * index] : runs.cpu[first + index]) += accounts[index].runs;
    }
}

} // namespace armillary::search
