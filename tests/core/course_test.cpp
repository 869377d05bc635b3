// However a run is sliced, watched or restored, it takes the same course.

#include "arm/watcher.hpp"
#include "base/state_io.hpp"
#include "core/cpu_tally.hpp"
#include "core/tia/tia.hpp"
#include "core/tv/frame.hpp"
#include "tests/core/images.hpp"

#include <gtest/gtest.h>
#include <map>
#include <numeric>
#include <random>

namespace armillary::core::test {
namespace {

/// Random instructions, mostly on the TIA, the RIOT and the cartridge's registers, with timer waits among them.
Code random_code(std::mt19937& random) {
    Code code;
    while (code.bytes.size() < 600) {
        const auto [operation, addressing] = opcodes[random() % 256];
        const unsigned near[] = {0x00, 0x02, 0x10, 0x80, swcha, tim1t, dswrite};
        if (random() % 40 == 0) {
            const bool flag = random() % 2 == 0;
            code.set(tim1t + random() % 3, random() % 12);
            const unsigned loop = code.here();
            code.at(std::array{Operation::lda, Operation::ldx, Operation::bit}[random() % 3], flag ? timint : intim);
            code.add(flag || random() % 4 == 0 ? Operation::bpl : Operation::bne, Addressing::rel, loop);
        } else if (addressing == Addressing::rel) {
            code.add(operation, addressing, code.here() + 2);
        } else if (kind_of(operation) != Kind::flow) {
            code.add(operation, addressing, near[random() % 7] + random() % 4);
        }
    }
    return code.set(callfn, 254 + random() % 2).set(tim64t, 9).vsync().jump(code.origin);
}

struct Subject {
    Bytes image;
    ConsoleOptions options = fixed_options();

    explicit Subject(std::mt19937& random) {
        const Code code = random_code(random);
        image = random() % 3 == 0 ? plain_image(code) : cdfj_image(code, thumb_delay(12 + random() % 9000));
        options.arm.instant = random() % 4 == 0;
    }

    [[nodiscard]] Console console() const { return Console(image, options); }
};

void run_to_moment(Console& console, Moment moment) {
    while (console.now() < moment)
        console.run_to(moment);
}

/// Stops before one instruction in so many, on either processor.
struct Stopper : CpuWatcher, arm::Watcher {
    std::mt19937 random{7};
    bool before_instruction(std::uint16_t /*pc*/) override { return random() % 150 == 0; }
    bool before_instruction(std::uint32_t /*address*/) override { return random() % 900 == 0; }
    using CpuWatcher::accessed;
    using Watcher::accessed;
};

/// The two paths may divide an instruction differently between the parts that it straddles.
std::map<CodeOffset, std::array<std::uint32_t, 4>> totals_of(CpuTally& tally) {
    std::map<CodeOffset, std::array<std::uint32_t, 4>> totals;
    tally.end_part({});
    for (const auto& [offset, counts] : tally.rows) {
        auto& [executions, cycles, halted, waiting] = totals[offset];
        executions += counts.executions;
        cycles += counts.cycles;
        halted += counts.halted;
        waiting += counts.waiting;
    }
    return totals;
}

TEST(Course, TheFastPathEqualsThePlainOneTallyAndAll) {
    for (int seed = 0; seed < 40; ++seed) {
        std::mt19937 random(seed);
        const Subject subject(random);
        Console fast = subject.console(), tallied = subject.console(), plain = subject.console();
        CpuTally fast_tally, plain_tally;
        tallied.set_tally(&fast_tally);
        plain.set_tally(&plain_tally);
        plain.set_plain(true);
        for (Console* console : {&fast, &tallied, &plain})
            run_cycles(*console, 12'000);
        ASSERT_EQ(fast.snapshot(), plain.snapshot()) << seed;
        ASSERT_EQ(tallied.snapshot(), plain.snapshot()) << seed;
        ASSERT_EQ(fast.last_frame().pixels, plain.last_frame().pixels) << seed;

        std::uint64_t cycles = 0;
        ASSERT_EQ(totals_of(fast_tally), totals_of(plain_tally)) << seed;
        ASSERT_TRUE(fast_tally.polls == plain_tally.polls) << seed;
        for (const CpuTally::Row& row : fast_tally.rows)
            cycles += row.counts.cycles;
        for (const CpuTally::Line& line : fast_tally.lines)
            cycles += line.in_call;
        if (!fast.cpu().jammed) {
            ASSERT_EQ(cycles, 12'000) << seed;
        }
    }
}

TEST(Course, AGameCannotTellThatItIsUnwatched) {
    for (int seed = 0; seed < 20; ++seed) {
        std::mt19937 random(seed);
        const Subject subject(random);
        Console watched = subject.console(), unwatched = subject.console();
        unwatched.tia().set_unwatched(true);
        for (Console* console : {&watched, &unwatched})
            run_cycles(*console, 12'000);
        unwatched.restore(unwatched.snapshot());
        for (std::uint16_t address = 0; address < 0x100; ++address) // the collisions and the RAM
            ASSERT_EQ(unwatched.peek(address), watched.peek(address)) << seed;
        ASSERT_EQ(unwatched.cpu().pc, watched.cpu().pc) << seed;
    }
}

TEST(Course, ARunRestoredAtAnyClockHasTheSameFuture) {
    for (int seed = 0; seed < 20; ++seed) {
        std::mt19937 random(seed);
        const Subject subject(random);
        Console straight = subject.console(), sliced = subject.console(), spare = subject.console();
        constexpr ColourClock end{20'000};
        while (sliced.now().clock < end) {
            sliced.run_until(std::min(end, sliced.now().clock + 1 + random() % (random() % 2 ? 8 : 600)));
            spare.restore(sliced.snapshot());
            std::swap(sliced, spare);
        }
        while (straight.now().clock < end)
            straight.run_until(end);
        ASSERT_EQ(sliced.snapshot(), straight.snapshot()) << seed;
    }
}

TEST(Course, EveryMomentAtWhichAWatcherStoppedCanBeReachedAgain) {
    int inside_calls = 0;
    for (int seed = 0; seed < 20; ++seed) {
        std::mt19937 random(seed);
        const Subject subject(random);
        Console watched = subject.console(), replayed = subject.console();
        Stopper stopper;
        watched.set_watcher(&stopper);
        if (watched.arm())
            watched.arm()->set_watcher(&stopper);
        for (int stop = 0; stop < 25; ++stop) {
            watched.run_frame();
            inside_calls += watched.in_arm_call() ? 1 : 0;
            run_to_moment(replayed, watched.now());
            ASSERT_EQ(replayed.now(), watched.now()) << seed;
            ASSERT_EQ(replayed.snapshot(), watched.snapshot()) << seed;
        }
    }
    EXPECT_GT(inside_calls, 20);
}

TEST(Course, ADamagedSnapshotIsRefusedOrRunsSafely) {
    std::mt19937 random(3);
    Console console(cdfj_image(random_code(random), thumb_delay(3000)), fixed_options());
    int refused = 0;
    for (int round = 0; round < 300; ++round) {
        run_cycles(console, random() % 300);
        const Snapshot sound = console.snapshot();
        Snapshot damaged = sound;
        // Counters lie near the two ends, and memory in the middle.
        const std::size_t depth = random() % 200;
        damaged[round % 2 ? depth : damaged.size() - 1 - depth] ^= 1 << random() % 8;
        try {
            console.restore(damaged);
            run_cycles(console, 500);
            console.restore(sound);
        } catch (const StateError&) {
            ++refused;
        }
        ASSERT_EQ(console.snapshot(), sound);
    }
    EXPECT_GT(refused, 30);
}

} // namespace
} // namespace armillary::core::test
