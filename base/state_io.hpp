#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace armillary {

/// The layout of saved state that this program writes. docs/formats.md lists what older versions lack.
inline constexpr std::uint32_t state_version = 2;

/// Saved state that is cut short, damaged, too new, or from another cartridge.
struct StateError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Walks one list of fields to save or to load them, little-endian.
///
/// A type takes part with a member `fields(io)`, which calls `io(a, b, c)` for values that are safe whatever they
/// hold, and `io.within(d, low, high)` for anything used as an index, a shift, a divisor or a loop bound.
///
/// Fields are found by position, so a `fields` function that changes must still read every older layout:
///
///     if (io.version() >= 2)
///         io(added_);
///     else
///         added_ = what_version_1_implied;
class StateIo {
public:
    using Fields = std::function<void(StateIo&)>;

    static std::vector<std::uint8_t> save(const Fields& fields);
    /// Throws StateError unless the fields take up exactly these bytes.
    static void load(std::span<const std::uint8_t> bytes, const Fields& fields, std::uint32_t version = state_version);

    [[nodiscard]] bool loading() const { return loading_; }
    /// The layout being read or written. Saving always writes `state_version`.
    [[nodiscard]] std::uint32_t version() const { return version_; }
    /// A run of bytes whose length both sides know.
    void bytes(std::span<std::uint8_t> run);

    template <class... Field>
    void operator()(Field&... list) {
        (field(list), ...);
    }

    template <class T>
    void within(T& value, std::type_identity_t<T> low, std::type_identity_t<T> high) {
        field(value);
        require(low <= value && value <= high);
    }

    /// Refuses the state being loaded unless a condition between its fields holds.
    void require(bool holds) const {
        if (!holds && loading())
            throw StateError("it holds a value that is out of range");
    }

private:
    StateIo() = default;
    /// Saves or loads the low `size` bytes of a number, and returns it.
    std::uint64_t number(std::uint64_t value, std::size_t size);

    template <class T>
    void field(T& value) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
            value = static_cast<T>(number(static_cast<std::uint64_t>(value), sizeof(T)));
        else
            value.fields(*this);
    }

    template <class T, std::size_t N>
    void field(std::array<T, N>& values) {
        if constexpr (std::is_same_v<T, std::uint8_t>)
            bytes(values);
        else
            for (T& value : values)
                field(value);
    }

    bool loading_ = false;
    std::uint32_t version_ = state_version;
    std::vector<std::uint8_t> written_;
    std::span<const std::uint8_t> unread_;
};

} // namespace armillary
