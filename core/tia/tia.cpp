#include "core/tia/tia.hpp"

#include "core/tia/chip.hpp"

namespace armillary::core {

Tia::Tia() : chip_(std::make_unique<Chip>()) {}

Tia::Tia(const Tia& other) : chip_(std::make_unique<Chip>(*other.chip_)) {}

Tia& Tia::operator=(const Tia& other) {
    if (this != &other)
        *chip_ = *other.chip_;
    return *this;
}

Tia::~Tia() = default;

void Tia::run_until(ColourClock time) {
    chip_->catch_up(time);
    chip_->catch_up_sound();
}

void Tia::write(CpuCycle cycle, std::uint8_t reg, std::uint8_t value) {
    if (reg < tia::write_register_count)
        chip_->write(to_colour_clock(cycle + 1), reg, value);
}

void Tia::write_brief_vsync(std::uint8_t value) {
    chip_->set_vsync(value);
}

/// A write in the line's last cycle is absorbed, and halts nothing (`wsync-line-end`).
CpuCycle Tia::wsync_release(CpuCycle write_cycle) const {
    return to_cpu_cycle(chip_->line_start_from(to_colour_clock(write_cycle + 1)));
}

std::uint8_t Tia::read_collisions(CpuCycle cycle, std::uint8_t reg) {
    chip_->catch_up(to_colour_clock(cycle + 1));
    return peek_collisions(reg);
}

std::uint8_t Tia::peek_collisions(std::uint8_t reg) const {
    return chip_->collisions().read(reg % tia::collision_register_count);
}

Beam Tia::beam_at(ColourClock time) const {
    return chip_->beam_at(time);
}

std::int64_t Tia::frame_number() const {
    return chip_->frames().number();
}

ColourClock Tia::frame_limit() const {
    return chip_->frame_limit();
}

const Frame& Tia::last_frame() const {
    return chip_->frames().last();
}

const Frame& Tia::current_frame() const {
    return chip_->current_frame();
}

bool Tia::vblank() const {
    return (chip_->last_written(tia::vblank) & 2) != 0;
}

bool Tia::vsync() const {
    return (chip_->last_written(tia::vsync) & 2) != 0;
}

void Tia::fields(StateIo& io) {
    chip_->fields(io);
}

void Tia::randomise(std::uint64_t seed) {
    chip_->randomise(seed);
}

void Tia::set_plain(bool plain) {
    chip_->set_plain(plain);
}

void Tia::set_unwatched(bool unwatched) {
    chip_->set_unwatched(unwatched);
}

void Tia::set_record_objects(bool record) {
    chip_->set_record_objects(record);
}

void Tia::set_hidden_objects(std::uint8_t objects) {
    chip_->set_hidden_objects(objects);
}

TiaView Tia::view() const {
    return chip_->view();
}

void Tia::poke(std::uint8_t reg, std::uint8_t value) {
    if (reg < tia::write_register_count)
        chip_->poke(reg, value);
}

void Tia::set_position(TiaObject object, int x) {
    if (static_cast<int>(object) < moving_object_count)
        chip_->set_position(static_cast<int>(object), std::clamp(x, 0, Frame::width - 1));
}

} // namespace armillary::core
