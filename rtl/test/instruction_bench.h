// Tests the small core's instructions. GMP is the reference in GF(p).
#pragma once

#include <set>

#include "core_bench.h"

class InstructionBench : public CoreBench {
 public:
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

  // Nor does a wipe leave a carry, or the length of a result.
  void wipes_after_instructions() {
    const mpz_class p = (mpz_class(1) << 128) - 159;
    for (carryless_hw_op op : {CARRYLESS_HW_OP_ADD, CARRYLESS_HW_OP_PRIME_ADD, CARRYLESS_HW_OP_PRIME_SUB, CARRYLESS_HW_OP_PRIME_MUL}) {
      std::set<std::string> states;
      for (const mpz_class &a : Row{0, 1, p / 2, p - 1}) {
        EXPECT(!(op == CARRYLESS_HW_OP_ADD ? carryless_hw_set_binary_field(&hw, 128, bytes(0x87, 16).data())
                                           : carryless_hw_set_prime(&hw, bytes(p, 16).data(), 16)));
        store(8, a), store(9, p - 1), execute(op, 10, 8, 9);
        EXPECT(!carryless_hw_wipe(&hw));
        states.insert(state());
      }
      EXPECT(states.size() == 1);
    }
  }

 private:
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
};
