// Tests point multiplication.
#pragma once

#include <set>

#include "core_bench.h"

class PointBench : public CoreBench {
 public:
  void curve(const Vectors &curve) {
    set_curve(curve);
    std::set<uint64_t> cycles;
    for (const Row &row : curve.cases) cycles.insert(expect_product(curve, row));

    // With a random scalar, all but the first rounds of the ladder have operands that are not zero.
    if (IS_WIDE) {
      const mpz_class k = random.get_z_bits(curve.m()) | mpz_class(1) << (curve.m() - 1);
      const Row &row = curve.cases.back();
      longest_streak = 0;
      cycles.insert(expect_multiple(curve, k, {row[1], row[2]}));
      EXPECT(longest_streak >= (curve.parameters[3] == 1 ? 5 : 6) * (curve.m() - 2) * CORE_PASSES);
      cycles.insert(expect_multiple(curve, (mpz_class(1) << curve.m()) - 1, {row[1], row[2]}));
    }

    // On points of order 2 and 4 the ladder passes through infinity, and the recovery of y divides by zero.
    if (IS_WIDE || curve.m() < 200)
      for (const ReferenceCurve::Affine &small : ReferenceCurve(curve).small_points())
        for (int k = IS_WIDE ? 0 : 6; k < 8; k++) cycles.insert(expect_multiple(curve, k, small));
    EXPECT(cycles.size() == 1);
    std::printf("%s %lu\n", curve.name.c_str(), *cycles.begin());
  }

  // The scalars k and k + n give one product, so whatever differs afterwards is a trace of the scalar.
  void leaves_no_trace(const Vectors &curve) {
    Row row = curve.cases.back(), other = curve.cases[4];
    const mpz_class &n = curve.parameters[4];
    const auto state_after = [&](const Row &row, bool wipes) {
      set_curve(curve), expect_product(curve, row);
      EXPECT(!wipes || !carryless_hw_wipe(&hw));
      return state();
    };
    state_after(row, true);
    EXPECT(state_after(row, true) == state_after(other, true));

    row[0] %= (mpz_class(1) << curve.m()) - n;
    const ReferenceCurve::Affine product = *ReferenceCurve(curve).multiple(row[0], {{row[1], row[2]}});
    row[3] = product.x, row[4] = product.y;
    // The driver's marker changes with each call, and is back as it was after two.
    const std::string first = state_after(row, false);
    EXPECT(state_after(other, false) != first);
    row[0] += n;
    EXPECT(state_after(row, false) == first);
  }

  // Any words stand for an element, so these are the same curve and point. So is a modulus without its term x^m.
  void unreduced_values(const Vectors &curve) {
    const Row &row = curve.cases.back();
    const mpz_class &modulus = curve.parameters[1];
    const unsigned room = -curve.m() % 64 - 1;
    const auto disguised = [&](const mpz_class &value) -> mpz_class { return value ^ modulus << room ^ modulus; };
    set_curve(curve);
    const uint64_t cycles = expect_product(curve, row);
    store(CARRYLESS_HW_SLOT_MODULUS, modulus ^ mpz_class(1) << curve.m());
    store(CARRYLESS_HW_SLOT_CURVE_A, disguised(curve.parameters[2]));
    store(CARRYLESS_HW_SLOT_CURVE_B, disguised(curve.parameters[3]));
    store(CARRYLESS_HW_SLOT_POINT_X, disguised(row[1]));
    store(CARRYLESS_HW_SLOT_POINT_Y, disguised(row[2]));
    const mpz_class k = row[0] | mpz_class(-1) << curve.m();
    for (uint32_t i = 0; i < 18; i++)
      EXPECT(try_write(CARRYLESS_HW_SCALAR + 4 * i, mpz_class(k >> 32 * i & UINT32_MAX).get_ui()));
    EXPECT(try_write(CARRYLESS_HW_COMMAND, CARRYLESS_HW_COMMAND_MULTIPLY));
    EXPECT(finish(curve, row) == cycles);
  }

  // A curve through a random point, with a random a, and the b that this gives.
  void random_curve(Vectors curve) {
    const ReferenceCurve::Affine point = {random.get_z_bits(curve.m()), random.get_z_bits(curve.m())};
    curve.parameters[2] = random.get_z_bits(curve.m());
    curve.parameters[3] = ReferenceCurve(curve).b_through(point);
    set_curve(curve), expect_multiple(curve, random.get_z_bits(curve.m()), point);
  }

 private:
  uint64_t expect_multiple(const Vectors &curve, const mpz_class &k, const ReferenceCurve::Affine &point) {
    const ReferenceCurve::Affine product = ReferenceCurve(curve).multiple(k, point).value_or(ReferenceCurve::Affine{});
    return expect_product(curve, {k, point.x, point.y, product.x, product.y});
  }
};
