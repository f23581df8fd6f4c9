// The simulated core, with an AXI4-Lite manager for the driver to call.
#pragma once

#include <algorithm>
#include <random>
#include <string>

#include "Vcarryless_axi.h"
#include "Vcarryless_axi___024root.h"
#include "carryless_hw.h"
#include "expect.h"

// CORE_LANES, CORE_FIELD and CORE_PASSES are the core's parameters.
constexpr bool IS_WIDE = CORE_FIELD != 0;

// A signal in the engine, by its name in the flattened model.
#define INSIDE(name) top.rootp->carryless_axi__DOT__engine__DOT__##name

class Board {
 public:
  const carryless_hw hw = {[](void *board, uint32_t offset) { return static_cast<Board *>(board)->read(offset); },
                           [](void *board, uint32_t offset, uint32_t value) {
                             EXPECT(static_cast<Board *>(board)->try_write(offset, value));
                           },
                           this};
  // Whether the manager pauses at random, as a busy bus would.
  bool dawdles = false;
  // The most cycles in a row in which the wide core's multiplier has had two operands that are not zero.
  uint64_t longest_streak = 0;

  Board() { reset(); }

  void tick(unsigned cycles = 1) {
    while (cycles--) {
      for (int level : {0, 1}) top.aclk = level, top.eval();
      now++;
      streak = has_operands() ? streak + 1 : 0;
      longest_streak = std::max(longest_streak, streak);
    }
  }

  // Leaves the interrupt on.
  void reset() {
    top.s_axi_awvalid = top.s_axi_wvalid = top.s_axi_arvalid = top.s_axi_bready = top.s_axi_rready = 0;
    top.aresetn = 0, tick(), top.aresetn = 1;
    carryless_hw_set_interrupt(&hw, 1);
  }

  bool try_write(uint32_t offset, uint32_t value, unsigned strobes = 15) {
    top.s_axi_awaddr = offset, top.s_axi_awvalid = 1, pause();
    top.s_axi_wdata = value, top.s_axi_wstrb = strobes, top.s_axi_wvalid = 1;
    await(top.s_axi_awready);
    EXPECT(top.s_axi_wready);
    tick(), top.s_axi_awvalid = top.s_axi_wvalid = 0, top.s_axi_wdata = noise();
    const uint64_t accepted = now;
    await(top.s_axi_bvalid), pause();
    const bool is_okay = top.s_axi_bresp == 0;
    EXPECT(top.s_axi_bvalid);
    if (is_okay && offset == CARRYLESS_HW_COMMAND) started = accepted;
    top.s_axi_bready = 1, tick(), top.s_axi_bready = 0;
    return is_okay;
  }

  bool try_read(uint32_t offset, uint32_t &value) {
    top.s_axi_araddr = offset, top.s_axi_arvalid = 1;
    await(top.s_axi_arready);
    tick(), top.s_axi_arvalid = 0, top.s_axi_araddr = noise() % 4096;
    await(top.s_axi_rvalid), pause();
    const bool is_okay = top.s_axi_rresp == 0;
    EXPECT(top.s_axi_rvalid);
    value = top.s_axi_rdata;
    top.s_axi_rready = 1, tick(), top.s_axi_rready = 0;
    return is_okay;
  }

  uint32_t read(uint32_t offset) {
    uint32_t value;
    EXPECT(try_read(offset, value));
    return value;
  }

  bool interrupt() const { return top.irq; }

  // From the write of the last command to its interrupt.
  uint64_t await_interrupt() {
    await(top.irq);
    return now - started;
  }

  // Whether the scalar, the core's own RAM and the slots from `slot` up are all zero.
  bool is_wiped(unsigned slot) const {
    uint64_t any = 0;
    for (unsigned i = 0; i < 32; i++) any |= INSIDE(scalar__DOT__words)[i];
    for (unsigned i = 16 * slot; i < 512; i++)
      any |= INSIDE(slots__DOT__memory__DOT__half__BRA__0__KET____DOT__words)[i] |
             INSIDE(slots__DOT__memory__DOT__half__BRA__1__KET____DOT__words)[i];
    for (unsigned i = 0; i < 16; i++)
#if CORE_FIELD
      any |= is_set(INSIDE(core__DOT__wide_core__DOT__datapath__DOT__file)[i]);
#else
      any |= INSIDE(core__DOT__small_core__DOT__processor__DOT__binary_unit__DOT__overflow)[i];
#endif
    return !any;
  }

  // The bytes of every register and RAM in the model.
  std::string state() {
    top.s_axi_wdata = top.s_axi_araddr = 0, tick(10);
    return {reinterpret_cast<const char *>(top.rootp), sizeof *top.rootp};
  }

 private:
#if CORE_FIELD
  static bool is_set(const VlWide<(CORE_FIELD + 31) / 32> &value) {
    return std::any_of(value.data(), value.data() + (CORE_FIELD + 31) / 32, [](uint32_t word) { return word != 0; });
  }
  bool has_operands() const {
    return is_set(INSIDE(core__DOT__wide_core__DOT__datapath__DOT__a)) &&
           is_set(INSIDE(core__DOT__wide_core__DOT__datapath__DOT__b));
  }
#else
  bool has_operands() const { return false; }
#endif

  void pause() { tick(dawdles ? noise() % 4 : 0); }

  void await(const CData &signal) {
    for (const uint64_t limit = now + 1000000; !signal; tick()) EXPECT(now < limit);
  }

  Vcarryless_axi top;
  std::mt19937 noise{1};
  uint64_t now = 0, started = 0, streak = 0;
};
