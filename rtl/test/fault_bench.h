// Tests errors, refused accesses and resets.
#pragma once

#include <set>

#include "core_bench.h"

class FaultBench : public CoreBench {
 public:
  void faults(const Vectors &curve) {
    const Row &row = curve.cases.back();
    const Bytes x = curve.element(row[1]), y = curve.element(row[2]), wrong = curve.element(row[2] ^ 1);
    const auto multiply = [&] { return command(CARRYLESS_HW_COMMAND_MULTIPLY); };
    carryless_hw_core core;
    EXPECT(read(CARRYLESS_HW_IDENTITY) == 0xc1e50100 + (IS_WIDE ? 128 + x.size() : CORE_LANES));
    EXPECT(!carryless_hw_identify(&hw, &core) && core.m == CORE_FIELD && core.lanes == (IS_WIDE ? 0 : CORE_LANES));

    set_curve(curve), expect_product(curve, row);
    EXPECT(!carryless_hw_check_point(&hw, x.data(), y.data()));
    EXPECT(carryless_hw_check_point(&hw, x.data(), wrong.data()) == CARRYLESS_HW_NOT_ON_CURVE);
    EXPECT(multiply() == CARRYLESS_HW_NOT_ON_CURVE);
    store(CARRYLESS_HW_SLOT_CURVE_B, curve.parameters[1]);
    EXPECT(multiply() == CARRYLESS_HW_SINGULAR_CURVE);
    for (const mpz_class &tail : Row{0, (mpz_class(1) << (curve.m() - 64)) + 1}) {
      store(CARRYLESS_HW_SLOT_MODULUS, tail);
      EXPECT(multiply() == CARRYLESS_HW_BAD_MODULUS);
    }
    if (IS_WIDE) only_its_own_field(curve);
    const uint32_t of_instruction = IS_WIDE ? CARRYLESS_HW_BAD_COMMAND : CARRYLESS_HW_BAD_SIZE;
    for (uint32_t size : {0u, 64u, 577u, 1023u, 1024 + curve.m()}) {
      EXPECT(try_write(CARRYLESS_HW_SIZE, size));
      EXPECT(multiply() == CARRYLESS_HW_BAD_SIZE && command(CARRYLESS_HW_OP_MUL << 16) == of_instruction);
    }
    EXPECT(command(CARRYLESS_HW_OP_PRIME_MUL << 16) == of_instruction);
    for (uint32_t unknown : {4u, 0x11u, 0x40000u, 0xb0000u, 0x100000u, ~0u})
      EXPECT(command(unknown) == CARRYLESS_HW_BAD_COMMAND);
    EXPECT(load(CARRYLESS_HW_SLOT_RESULT_X, x.size()) == row[3]);

    set_curve(curve);
    const Bytes too_long = bytes(mpz_class(1) << curve.m(), 80);
    EXPECT(carryless_hw_start_multiply(&hw, too_long.data(), 80, x.data(), y.data()) == CARRYLESS_HW_OUT_OF_RANGE);
    EXPECT(!carryless_hw_wipe(&hw) && is_wiped(0));
  }

  void refusals(const Vectors &curve) {
    const Row &row = curve.cases.back();
    set_curve(curve);
    const uint64_t cycles = expect_product(curve, row);
    uint32_t value;
    EXPECT(try_write(CARRYLESS_HW_SCALAR, 5) && !try_read(CARRYLESS_HW_SCALAR, value) && value == 0);
    EXPECT(!try_write(CARRYLESS_HW_SIZE, 1, 3) && !try_write(CARRYLESS_HW_SIZE + 1, 1) && !try_read(0x14, value));
    EXPECT(read(CARRYLESS_HW_STATUS) == CARRYLESS_HW_STATUS_REFUSED && try_write(CARRYLESS_HW_STATUS, CARRYLESS_HW_STATUS_REFUSED));

    start(curve, row), tick(500);
    EXPECT(read(CARRYLESS_HW_STATUS) == CARRYLESS_HW_STATUS_BUSY && !is_wiped(16));
    for (uint32_t offset : {CARRYLESS_HW_COMMAND, CARRYLESS_HW_SIZE, CARRYLESS_HW_SCALAR, CARRYLESS_HW_SLOTS})
      EXPECT(!try_write(offset, CARRYLESS_HW_COMMAND_WIPE));
    EXPECT(!try_read(CARRYLESS_HW_SLOTS, value) && value == 0);
    EXPECT(read(CARRYLESS_HW_STATUS) == (CARRYLESS_HW_STATUS_BUSY | CARRYLESS_HW_STATUS_REFUSED));
    EXPECT(finish(curve, row) == cycles);

    EXPECT(try_write(CARRYLESS_HW_INTERRUPT, 0) && try_write(CARRYLESS_HW_COMMAND, CARRYLESS_HW_COMMAND_CHECK));
    tick(2000);
    EXPECT(!interrupt() && read(CARRYLESS_HW_STATUS) & CARRYLESS_HW_STATUS_DONE);

    for (int round = 0; round < 60; round++) {
      set_curve(curve), start(curve, row);
      const uint64_t early = mpz_class(random.get_z_range(round % 3 ? 150 * CORE_PASSES : cycles)).get_ui();
      tick(round % 3 == 1 ? cycles - early : early);
      reset();
      EXPECT(read(CARRYLESS_HW_STATUS) == CARRYLESS_HW_STATUS_BUSY && !try_read(CARRYLESS_HW_SLOTS, value));
      tick(512);
      EXPECT(read(CARRYLESS_HW_STATUS) == CARRYLESS_HW_STATUS_REFUSED && read(CARRYLESS_HW_SIZE) == 0);
      EXPECT(is_wiped(0) && !interrupt());
      EXPECT(carryless_hw_finish_multiply(&hw, nullptr, nullptr, 0) == CARRYLESS_HW_WAS_RESET);
    }
    set_curve(curve);
    EXPECT(expect_product(curve, row) == cycles);
  }

  // Two scalars are stopped in the same cycle, so whatever differs afterwards is a trace of one.
  void reset_leaves_no_trace(const Vectors &curve) {
    Row row = curve.cases.back();
    set_curve(curve);
    const uint64_t cycles = expect_product(curve, row);
    for (uint64_t stop = 0; stop < cycles; stop += cycles / 23) {
      std::set<std::string> states;
      for (int round = 0; round < 3; round++) {
        row[0] = random.get_z_bits(curve.m());
        set_curve(curve), start(curve, row), tick(stop), reset(), tick(512);
        // The first round only brings all that is public to the same state.
        if (round > 0) states.insert(state());
      }
      EXPECT(states.size() == 1);
    }
  }

  void scalar_outlasts_other_commands(const Vectors &curve) {
    const Row &row = curve.cases.back();
    set_curve(curve);
    for (uint32_t i = 0; i < 18; i++)
      EXPECT(try_write(CARRYLESS_HW_SCALAR + 4 * i, mpz_class(row[0] >> 32 * i & UINT32_MAX).get_ui()));
    store(CARRYLESS_HW_SLOT_POINT_X, row[1]), store(CARRYLESS_HW_SLOT_POINT_Y, row[2] ^ 1);
    EXPECT(command(CARRYLESS_HW_COMMAND_CHECK) == CARRYLESS_HW_NOT_ON_CURVE && command(4) == CARRYLESS_HW_BAD_COMMAND);
    store(CARRYLESS_HW_SLOT_POINT_Y, row[2]);
    EXPECT(command(CARRYLESS_HW_COMMAND_CHECK) == CARRYLESS_HW_OK);
    EXPECT(try_write(CARRYLESS_HW_COMMAND, CARRYLESS_HW_COMMAND_MULTIPLY));
    tick(2), finish(curve, row);
  }

 private:
  void only_its_own_field(const Vectors &curve) {
    for (uint32_t bit = 0; bit < curve.m(); bit++) {
      store(CARRYLESS_HW_SLOT_MODULUS, curve.parameters[1] ^ mpz_class(1) << bit);
      EXPECT(command(CARRYLESS_HW_COMMAND_MULTIPLY) == CARRYLESS_HW_BAD_MODULUS);
    }
    set_curve(curve);
    EXPECT(command(CARRYLESS_HW_OP_MUL << 16) == CARRYLESS_HW_BAD_COMMAND);
    for (uint32_t size : {curve.m() - 1, curve.m() + 1, curve.m() == 163 ? 233u : 163u})
      EXPECT(try_write(CARRYLESS_HW_SIZE, size) && command(CARRYLESS_HW_COMMAND_MULTIPLY) == CARRYLESS_HW_BAD_SIZE);
  }

  // The error of a command. A multiplication must wipe the scalar even so.
  uint32_t command(uint32_t command) {
    const bool multiplies = command == CARRYLESS_HW_COMMAND_MULTIPLY;
    EXPECT((!multiplies || try_write(CARRYLESS_HW_SCALAR, 5)) && try_write(CARRYLESS_HW_COMMAND, command));
    tick(2), await_interrupt();
    EXPECT(!multiplies || is_wiped(16));
    const uint32_t status = read(CARRYLESS_HW_STATUS);
    EXPECT((status & 0xff & ~CARRYLESS_HW_STATUS_REFUSED) == CARRYLESS_HW_STATUS_DONE);
    return status >> 8;
  }
};
