// Tests the core through its bus and its driver, and prints the cycles that it takes.
//
//   bench VECTORS...
//
// The files are from `carryless vectors`. For the small core, the first and the third curve differ in size.
// GMP is the reference in GF(p).
#include <gmpxx.h>

#include <memory>
#include <set>

#include "board.h"
#include "driver_bench.h"
#include "reference_curve.h"
#include "vectors.h"

class Bench : public Board {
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

  void binary_field(const Vectors &field) {
    EXPECT(!carryless_hw_set_binary_field(&hw, field.m(), field.element(field.parameters[2]).data()));
    const size_t len = (field.m() + 63) / 64 * 8;
    for (const Row &row : field.cases) {
      store(14, row[0]), store(15, row[1]);
      execute(CARRYLESS_HW_OP_ADD, 1, 14, 15), execute(CARRYLESS_HW_OP_COPY, 2, 15, 0);
      execute(CARRYLESS_HW_OP_MUL, 15, 14, 15), execute(CARRYLESS_HW_OP_SQUARE, 14, 14, 15);
      EXPECT((Row{load(2, len), load(1, len), load(15, len), load(14, len)} == Row{row[1], row[2], row[4], row[5]}));
    }
  }

  void prime_field(unsigned bits, bool is_largest) {
    mpz_class p = mpz_class(1) << bits;
    if (!is_largest) p = p / 2 + random.get_z_bits(bits - 1) + 1;
    do p--;
    while (p % 2 == 0 || !mpz_probab_prime_p(p.get_mpz_t(), 10));
    const size_t len = (bits + 63) / 64 * 8;
    const mpz_class r = mpz_class(1) << 8 * len;
    EXPECT(!carryless_hw_set_prime(&hw, bytes(p, len).data(), len));

    const Row values = {0, 1, p - 1, p / 2, p / 2 + 1, random.get_z_range(p), random.get_z_range(p)};
    std::set<uint64_t> sum_cycles, product_cycles;
    for (const mpz_class &a : values)
      for (const mpz_class &b : values) {
        store(8, a), store(9, b);
        sum_cycles.insert(execute(CARRYLESS_HW_OP_PRIME_ADD, 10, 8, 9));
        sum_cycles.insert(execute(CARRYLESS_HW_OP_PRIME_SUB, 11, 8, 9));
        product_cycles.insert(execute(CARRYLESS_HW_OP_PRIME_MUL, 9, 8, 9));
        const mpz_class product = load(9, len);
        EXPECT(load(10, len) == (a + b) % p && load(11, len) == (p + a - b) % p);
        EXPECT(product < p && product * r % p == a * b % p);
      }
    EXPECT(sum_cycles.size() == 1 && product_cycles.size() == 1);
    if (is_largest) std::printf("add-%u %lu\nmul-%u %lu\n", bits, *sum_cycles.begin(), bits, *product_cycles.begin());
    else prime_power(p, r, bits, len);
  }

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

  uint64_t expect_multiple(const Vectors &curve, const mpz_class &k, const ReferenceCurve::Affine &point) {
    const ReferenceCurve::Affine product = ReferenceCurve(curve).multiple(k, point).value_or(ReferenceCurve::Affine{});
    return expect_product(curve, {k, point.x, point.y, product.x, product.y});
  }

  // The error of a command. A multiplication must wipe the scalar even so.
  uint32_t command(uint32_t command) {
    const bool multiplies = command == CARRYLESS_HW_COMMAND_MULTIPLY;
    EXPECT((!multiplies || try_write(CARRYLESS_HW_SCALAR, 5)) && try_write(CARRYLESS_HW_COMMAND, command));
    tick(2), await_interrupt();
    EXPECT(!multiplies || is_wiped(16));
    return read(CARRYLESS_HW_STATUS) >> 8;
  }

  uint64_t execute(carryless_hw_op op, unsigned d, unsigned a, unsigned b) {
    EXPECT(try_write(CARRYLESS_HW_COMMAND, op << 16 | d << 12 | a << 8 | b << 4));
    tick(2);
    const uint64_t cycles = await_interrupt();
    EXPECT(read(CARRYLESS_HW_STATUS) >> 8 == 0);
    return cycles;
  }

  // As firmware would do it, through the driver.
  void prime_power(const mpz_class &p, const mpz_class &r, unsigned bits, size_t len) {
    const mpz_class base = random.get_z_range(p), e = random.get_z_bits(bits);
    const auto mul = [&](unsigned d, unsigned b) { EXPECT(!carryless_hw_execute(&hw, CARRYLESS_HW_OP_PRIME_MUL, d, d, b)); };
    store(8, base), store(9, r * r % p), store(10, 1), store(11, 1);
    mul(8, 9), mul(10, 9);
    for (unsigned i = bits; i--;) {
      mul(10, 10);
      if (mpz_tstbit(e.get_mpz_t(), i)) mul(10, 8);
    }
    mul(10, 11);
    mpz_class expected;
    mpz_powm(expected.get_mpz_t(), base.get_mpz_t(), e.get_mpz_t(), p.get_mpz_t());
    EXPECT(load(10, len) == expected);
  }

  void store(unsigned slot, const mpz_class &value) { EXPECT(!carryless_hw_store(&hw, slot, bytes(value, 72).data(), 72)); }

  mpz_class load(unsigned slot, size_t len) {
    Bytes value(len);
    EXPECT(!carryless_hw_load(&hw, slot, value.data(), len));
    return number(value);
  }

  gmp_randclass random{gmp_randinit_mt};
};

int main(int argc, char **argv) {
  // Registers and memory start as noise.
  Verilated::randReset(2), Verilated::randSeed(1);
  std::vector<Vectors> curves, fields;
  for (int i = 1; i < argc; i++) {
    const Vectors vectors(argv[i]);
    (vectors.is_curve() ? curves : fields).push_back(vectors);
  }
  EXPECT(curves.size() > 2 - IS_WIDE && fields.empty() == IS_WIDE);
  const Vectors &first = curves[0], &other = curves[IS_WIDE ? 1 : 2];

  const auto bench = std::make_unique<Bench>();
  for (const Vectors &curve : curves) bench->curve(curve);
  for (const Vectors &curve : {first, other}) {
    bench->leaves_no_trace(curve), bench->unreduced_values(curve);
    for (int round = 0; round < 3; round++) bench->random_curve(curve);
  }
  if (!IS_WIDE) {
    for (const Vectors &field : fields) bench->binary_field(field);
    for (unsigned bits : {2, 64, 128, 256, 521, 576}) bench->prime_field(bits, true);
    for (unsigned bits : {61, 192, 576}) bench->prime_field(bits, false);
  }
  bench->dawdles = true;
  bench->faults(first);
  bench->refusals(first);

  const auto driver = std::make_unique<DriverBench>();
  driver->posted_writes(first, other);
  driver->dead_bus(first);
  driver->ecdh_faults(first);
  for (const Vectors &curve : curves) driver->ecdh(curve);
}
