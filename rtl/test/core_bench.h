// The steps that the tests of a core share.
#pragma once

#include "board.h"
#include "reference_curve.h"
#include "vectors.h"

class CoreBench : public Board {
 protected:
  void set_curve(const Vectors &curve) {
    const Row &given = curve.parameters;
    EXPECT(!carryless_hw_set_curve(&hw, curve.m(), curve.element(given[1]).data(), curve.element(given[2]).data(),
                                   curve.element(given[3]).data()));
  }

  void start(const Vectors &curve, const Row &row) {
    const Bytes k = curve.element(row[0]), x = curve.element(row[1]), y = curve.element(row[2]);
    EXPECT(!carryless_hw_start_multiply(&hw, k.data(), k.size(), x.data(), y.data()));
  }

  uint64_t finish(const Vectors &curve, const Row &row) {
    const uint64_t cycles = await_interrupt();
    Bytes x = curve.element(0), y = x;
    if (dawdles) carryless_hw_acknowledge(&hw);
    const bool is_infinity = row[3] == 0 && row[4] == 0;
    EXPECT(carryless_hw_finish_multiply(&hw, x.data(), y.data(), x.size()) == (is_infinity ? CARRYLESS_HW_INFINITY : 0));
    EXPECT(number(x) == row[3] && number(y) == row[4] && load(CARRYLESS_HW_SLOT_RESULT_Y, y.size()) == row[4]);
    EXPECT(is_wiped(16) && !interrupt());
    return cycles;
  }

  uint64_t expect_product(const Vectors &curve, const Row &row) { return start(curve, row), finish(curve, row); }

  void store(unsigned slot, const mpz_class &value) { EXPECT(!carryless_hw_store(&hw, slot, bytes(value, 72).data(), 72)); }

  mpz_class load(unsigned slot, size_t len) {
    Bytes value(len);
    EXPECT(!carryless_hw_load(&hw, slot, value.data(), len));
    return number(value);
  }

  gmp_randclass random{gmp_randinit_mt};
};
