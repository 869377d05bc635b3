#include "debugger/profile/tuning/candidates.hpp"

#include "base/formatting.hpp"
#include "debugger/profile/tuning/what_if.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace armillary::profile {
namespace {

constexpr std::size_t most_of_a_kind = 5;
/// An inlined function is timed in place. It is offered only if it waits so long in each call that the cost of really
/// calling it, some 40 clocks, is small beside the saving.
constexpr std::int64_t least_wait_if_inlined = 400;

using AddressCosts = std::map<std::uint32_t, FrameTrials::Spent>;

AddressCosts by_address(const FrameTrials::Outcome& outcome) {
    AddressCosts sums;
    for (const FrameTrials::CallCosts& call : outcome.calls) {
        for (const auto& [site, spent] : call) {
            sums[site.address].executed += spent.executed;
            sums[site.address].cost += spent.cost;
        }
    }
    return sums;
}

class CandidateFinder {
public:
    CandidateFinder(FrameTrials& trials, const symbols::Project& project, std::int64_t least_clocks,
                    std::int64_t free_ram)
        : trials_(trials), project_(project), program_(project.arm), least_clocks_(least_clocks), free_ram_(free_ram),
          costs_(by_address(trials.actual())) {}

    void add_tables() {
        std::map<const symbols::DataSymbol*, std::int64_t> waits;
        for (const arm::FlashReads& reads : trials_.actual().flash_reads)
            if (const symbols::DataSymbol* table = program_.data_at(reads.address))
                waits[table] += reads.wait;
        add_relocations(waits, [this](const symbols::DataSymbol* table) { return relocate_table(program_, *table); });
    }

    void add_functions() {
        std::map<symbols::FunctionId, std::int64_t> waits;
        for (const auto& [address, spent] : costs_)
            for (auto scope = program_.scope_at(address); scope && trials_.memory().flash.contains(address);
                 scope = program_.scopes()[*scope].parent)
                waits[program_.scopes()[*scope].function] += spent.cost.code_wait;
        for (const arm::FlashReads& reads : trials_.actual().flash_reads)
            if (const auto scope = program_.real_scope_at(reads.address); scope && !program_.data_at(reads.address))
                waits[program_.scopes()[*scope].function] += reads.wait;

        std::map<symbols::FunctionId, std::int64_t> inlined_calls;
        for (const symbols::Scope& scope : program_.scopes())
            if (scope.inlined())
                inlined_calls[scope.function] += runs_of(scope);
        std::erase_if(waits, [&](const auto& item) {
            return program_.functions()[item.first].library ||
                   item.second < least_wait_if_inlined * inlined_calls[item.first];
        });
        add_relocations(
            waits, [this](symbols::FunctionId id) { return relocate_function(program_, id, trials_.memory().flash); });
    }

    /// A line's divisions share one cure, wherever it is inlined, unless they are by different constants.
    void add_divisions() {
        std::map<std::pair<Location, std::uint32_t>, std::pair<std::vector<std::uint32_t>, DivisionOperands>> groups;
        for (const auto& [site, operands] : trials_.divisions()) {
            const bool constant =
                operands.least_divisor == operands.most_divisor && has_constant_divisor(program_, site);
            auto& [sites, all] = groups[{program_.line_at(site), constant ? operands.most_divisor : 0}];
            sites.push_back(site);
            all.add(operands);
        }
        for (const auto& [key, group] : groups) {
            const auto& [location, constant] = key;
            const auto kind = constant != 0 ? Suggestion::Kind::constant_division : Suggestion::Kind::division;
            if (const auto cure = find_cure(group.second, constant != 0))
                found.push_back({.suggestion = {kind, cure->change, cure->detail, location},
                                 .divisions = group.first,
                                 .cure = *cure});
        }
    }

    /// One run with every slow multiply swapped shows which of them gain by it.
    void add_multiplies(arm::Retiming retiming) {
        std::map<Location, std::int64_t> at_most;
        for (const auto& [address, spent] : costs_)
            if (spent.cost.multiply > spent.executed)
                at_most[program_.line_at(address)] += spent.cost.multiply - spent.executed;
        for (const auto& [address, spent] : costs_)
            if (spent.cost.multiply > spent.executed && at_most[program_.line_at(address)] >= least_clocks_ &&
                !is_in_library(address))
                retiming.swapped_multiplies.push_back(address);
        if (retiming.swapped_multiplies.empty())
            return;
        AddressCosts swapped = by_address(trials_.run(retiming));
        std::map<Location, std::int64_t> gains;
        std::map<Location, std::vector<std::uint32_t>> gainers;
        for (const std::uint32_t address : retiming.swapped_multiplies) {
            const FrameTrials::Spent& before = costs_.at(address);
            const FrameTrials::Spent& after = swapped[address];
            const std::int64_t gain =
                after.executed > 0 ? before.cost.multiply - after.cost.multiply * before.executed / after.executed : 0;
            if (gain > 0) {
                gains[program_.line_at(address)] += gain;
                gainers[program_.line_at(address)].push_back(address);
            }
        }
        std::size_t added = 0;
        for (const Location& location : costliest(gains))
            if (++added <= most_of_a_kind)
                found.push_back(
                    {.suggestion = {Suggestion::Kind::multiply, "Swap the multiply's operands",
                                    "a Thumb multiply is quickest with the smaller number in its destination",
                                    location},
                     .multiplies = gainers[location]});
    }

    std::vector<Candidate> found;

private:
    template <class Key>
    [[nodiscard]] std::vector<Key> costliest(const std::map<Key, std::int64_t>& clocks) const {
        std::vector<Key> keys;
        for (const auto& [key, count] : clocks)
            if (count >= least_clocks_)
                keys.push_back(key);
        std::ranges::stable_sort(keys, std::greater{}, [&clocks](const Key& key) { return clocks.at(key); });
        return keys;
    }

    template <class Key, class Relocate>
    void add_relocations(const std::map<Key, std::int64_t>& waits, Relocate relocate) {
        std::vector<std::pair<Relocation, std::int64_t>> all;
        for (const Key& key : costliest(waits))
            if (Relocation relocation = relocate(key); !relocation.ranges.empty())
                all.emplace_back(std::move(relocation), waits.at(key));
        std::array<std::size_t, 2> added{};
        for (const auto& item : all) {
            const bool fits = item.first.bytes <= free_ram_;
            const double enough = fits ? 0.95 : 0.75;
            // A function whose waits are nearly all in one that is inlined into it would only take more RAM.
            const auto does_as_well = [&item, enough](const auto& inner) {
                return inner.first.bytes < item.first.bytes && item.first.holds(inner.first) &&
                       static_cast<double>(inner.second) >= enough * static_cast<double>(item.second);
            };
            if (std::ranges::none_of(all, does_as_well) && ++added.at(fits) <= most_of_a_kind)
                found.push_back({suggest(item.first, fits), item.first, item.second});
        }
    }

    [[nodiscard]] Suggestion suggest(const Relocation& relocation, bool fits) const {
        Suggestion suggestion{.kind = relocation.is_function ? Suggestion::Kind::function : Suggestion::Kind::table,
                              .change = relocation.is_function ? fmt::format("Run {} from RAM", relocation.name)
                                                               : fmt::format("Move {} to RAM", relocation.name),
                              .location = relocation.defined,
                              .ram_bytes = relocation.bytes,
                              .fits = fits,
                              .what_if = what_if_change(relocation, project_, trials_.memory().flash)};
        if (relocation.bytes > trials_.memory().ram.size())
            suggestion.detail = "it is larger than all the RAM, so only a part can move";
        else if (!fits)
            suggestion.detail =
                fmt::format("it needs {} more than are free", counted(relocation.bytes - free_ram_, "byte"));
        else if (relocation.inlined)
            suggestion.detail = "it is inlined, and the cost of calling it is left out";
        return suggestion;
    }

    /// The runs of the first of its instructions that ran, which stands for its calls.
    [[nodiscard]] std::int64_t runs_of(const symbols::Scope& scope) const {
        if (const auto entry = costs_.find(scope.entry); entry != costs_.end())
            return entry->second.executed;
        for (const symbols::AddressRange& range : scope.ranges)
            if (const auto first = costs_.lower_bound(range.begin); first != costs_.end() && first->first < range.end)
                return first->second.executed;
        return 0;
    }

    [[nodiscard]] bool is_in_library(std::uint32_t address) const {
        const auto scope = program_.real_scope_at(address);
        return !scope || program_.functions()[program_.scopes()[*scope].function].library;
    }

    FrameTrials& trials_;
    const symbols::Project& project_;
    const symbols::ArmProgram& program_;
    std::int64_t least_clocks_;
    std::int64_t free_ram_;
    AddressCosts costs_;
};

} // namespace

void Candidate::add_to(arm::Retiming& retiming) const {
    if (relocation)
        relocation->add_to(retiming);
    retiming.swapped_multiplies.insert(retiming.swapped_multiplies.end(), multiplies.begin(), multiplies.end());
}

bool Candidate::conflicts_with(const Candidate& other) const {
    return relocation && other.relocation &&
           (relocation->holds_part_of(*other.relocation) || other.relocation->holds_part_of(*relocation));
}

std::vector<Candidate> find_candidates(FrameTrials& trials, const FrameOrigin& origin, const symbols::Project& project,
                                       std::int64_t least_clocks, std::int64_t free_ram) {
    CandidateFinder finder(trials, project, least_clocks, free_ram);
    finder.add_divisions();
    finder.add_functions();
    finder.add_tables();
    finder.add_multiplies(origin.options.arm.retiming);
    return std::move(finder.found);
}

} // namespace armillary::profile
