// Tests the driver over a bus that posts its writes.
#pragma once

#include "board.h"
#include "posted_bus.h"
#include "reference_curve.h"
#include "vectors.h"

// A call must give that status, have no access refused, and leave no write on its way.
#define EXPECT_STATUS(call, status) (EXPECT((call) == (status)), EXPECT(bus.refusals == 0), EXPECT(bus.is_drained()))
#define EXPECT_OK(call) EXPECT_STATUS(call, CARRYLESS_HW_OK)

class DriverBench {
 public:
  DriverBench() { carryless_hw_set_interrupt(&board.hw, 0); }

  // Each call follows one with another outcome, so that a read that overtakes a write gets a wrong answer.
  void posted_writes(const Vectors &first, const Vectors &second) {
    for (bool has_handler : {false, true}) {
      bus.has_handler = has_handler;
      EXPECT_OK(carryless_hw_set_interrupt(hw, has_handler));
      for (bool only_commands_lag : {true, false})
        for (unsigned most_lag : {100, 2}) {
          bus.only_commands_lag = only_commands_lag, bus.most_lag = most_lag, bus.stalls = most_lag == 2;
          points(first);
          IS_WIDE ? refused_instruction() : binary_instruction(first);
          points(second);
          IS_WIDE ? refused_instruction() : prime_instruction();
          EXPECT_OK(carryless_hw_wipe(hw));
          EXPECT(board.is_wiped(0) && board.read(CARRYLESS_HW_INTERRUPT) == has_handler && !board.interrupt());
        }
    }
    bus.stalls = false;
    wakes_by_interrupt(first);
  }

  // With no core behind it, writes never land and reads give 0.
  void dead_bus(const Vectors &curve) {
    const carryless_hw dead = {[](void *, uint32_t) { return 0u; }, [](void *, uint32_t, uint32_t) {}, nullptr};
    Exchange exchange(curve);
    EXPECT(carryless_hw_identify(&dead, nullptr) == CARRYLESS_HW_UNKNOWN_CORE);
    EXPECT(carryless_hw_set_interrupt(&dead, 1) == CARRYLESS_HW_TIMEOUT);
    EXPECT(carryless_hw_store(&dead, 8, exchange.k.data(), exchange.k.size()) == CARRYLESS_HW_TIMEOUT);
    EXPECT(carryless_hw_wipe(&dead) == CARRYLESS_HW_TIMEOUT);
    EXPECT(exchange.run(&dead) == CARRYLESS_HW_TIMEOUT && number(exchange.secret) == 0);
    exchange.m = 64;
    EXPECT(exchange.run(&dead) == CARRYLESS_HW_TIMEOUT);
  }

  void ecdh(const Vectors &curve) {
    const ReferenceCurve reference(curve);
    const Row &row = curve.cases.back();
    const ReferenceCurve::Affine peer = {row[1], row[2]};
    Exchange exchange(curve);
    EXPECT_OK(exchange.run(hw));
    EXPECT(number(exchange.secret) == reference.multiple(row[0], peer)->x && board.is_wiped(0));

    // Larger curves add time, and no other kind of point.
    if (curve.m() > 233) return;
    for (const ReferenceCurve::Affine &small : reference.small_points())
      for (const ReferenceCurve::Affine &outside : {small, *reference.sum(peer, small)}) {
        EXPECT(reference.contains(outside) && reference.multiple(curve.parameters[4], outside));
        exchange.x = curve.element(outside.x), exchange.y = curve.element(outside.y);
        expect_failure(exchange, CARRYLESS_HW_NOT_IN_SUBGROUP);
      }
  }

  void ecdh_faults(const Vectors &curve) {
    const mpz_class &n = curve.parameters[4], too_large = mpz_class(1) << curve.m();
    const auto fails = [&](carryless_hw_status status, auto spoil) {
      Exchange exchange(curve);
      spoil(exchange), expect_failure(exchange, status);
    };
    fails(CARRYLESS_HW_NOT_ON_CURVE, [&](Exchange &e) { e.y.back() ^= 1; });
    fails(CARRYLESS_HW_NOT_ON_CURVE, [&](Exchange &e) { e.x = e.y = curve.element(0); });
    fails(CARRYLESS_HW_OUT_OF_RANGE, [&](Exchange &e) { e.x = curve.element(too_large); });
    fails(CARRYLESS_HW_OUT_OF_RANGE, [&](Exchange &e) { e.k = curve.element(too_large); });
    fails(CARRYLESS_HW_INFINITY, [&](Exchange &e) { e.k = curve.element(0); });
    fails(CARRYLESS_HW_INFINITY, [&](Exchange &e) { e.k = curve.element(n); });
    fails(CARRYLESS_HW_OUT_OF_RANGE, [&](Exchange &e) { e.n = curve.element(0); });
    fails(CARRYLESS_HW_OUT_OF_RANGE, [&](Exchange &e) { e.n = curve.element(n + 1); });
    fails(CARRYLESS_HW_OUT_OF_RANGE, [&](Exchange &e) { e.secret.pop_back(); });
    fails(CARRYLESS_HW_SINGULAR_CURVE, [&](Exchange &e) { e.b = curve.element(0); });
    fails(CARRYLESS_HW_BAD_SIZE, [&](Exchange &e) { e.m = 64; });

    // A reset when only the first word of the secret has been read.
    bus.before_read = [&](uint32_t offset) {
      if (offset == CARRYLESS_HW_SLOTS + 128 * CARRYLESS_HW_SLOT_RESULT_X + 4) board.reset(), board.tick(600);
    };
    fails(CARRYLESS_HW_WAS_RESET, [](Exchange &) {});
    bus.before_read = [](uint32_t) {};
  }

 private:
  // The arguments of ECDH, which start as those of a curve's last case.
  struct Exchange {
    uint32_t m;
    Bytes tail, a, b, n, k, x, y, secret;

    explicit Exchange(const Vectors &curve) : m(curve.m()), secret(curve.element(0)) {
      const Row &given = curve.parameters, &row = curve.cases.back();
      tail = curve.element(given[1]), a = curve.element(given[2]), b = curve.element(given[3]), n = curve.element(given[4]);
      k = curve.element(row[0]), x = curve.element(row[1]), y = curve.element(row[2]);
    }

    carryless_hw_status run(const carryless_hw *hw) {
      const carryless_hw_curve curve = {m, tail.data(), a.data(), b.data(), n.data()};
      secret.assign(secret.size(), 0xa5);
      return carryless_hw_ecdh(hw, &curve, k.data(), k.size(), x.data(), y.data(), secret.data(), secret.size());
    }
  };

  // A scalar and a product are left in the core first, so that even the earliest failure has something to wipe.
  void expect_failure(Exchange &exchange, carryless_hw_status status) {
    EXPECT(board.try_write(CARRYLESS_HW_SCALAR, 5));
    EXPECT(board.try_write(CARRYLESS_HW_SLOTS + 128 * CARRYLESS_HW_SLOT_RESULT_X, 5));
    EXPECT_STATUS(exchange.run(hw), status);
    EXPECT(number(exchange.secret) == 0 && board.is_wiped(0));
  }

  carryless_hw_status start(const Vectors &curve, const Row &row) {
    const Bytes k = curve.element(row[0]), x = curve.element(row[1]), y = curve.element(row[2]);
    return carryless_hw_start_multiply(hw, k.data(), k.size(), x.data(), y.data());
  }

  void finish(const Vectors &curve, const Row &row, carryless_hw_status status) {
    Bytes x = curve.element(0), y = x;
    EXPECT_STATUS(carryless_hw_finish_multiply(hw, x.data(), y.data(), x.size()), status);
    EXPECT(number(x) == row[3] && number(y) == row[4]);
  }

  void set_curve(const Vectors &curve) {
    const Exchange given(curve);
    EXPECT_OK(carryless_hw_set_curve(hw, given.m, given.tail.data(), given.a.data(), given.b.data()));
  }

  void points(const Vectors &curve) {
    const Row &good = curve.cases.back(), off_curve = {good[0], good[1], good[2] ^ 1, 0, 0};
    const std::pair<Row, carryless_hw_status> products[] = {{good, CARRYLESS_HW_OK},
                                                            {off_curve, CARRYLESS_HW_NOT_ON_CURVE},
                                                            {curve.cases[0], CARRYLESS_HW_INFINITY},
                                                            {curve.cases[4], CARRYLESS_HW_OK}};
    set_curve(curve);
    for (const auto &[row, status] : products) {
      EXPECT_OK(start(curve, row));
      finish(curve, row, status);
    }
    const Bytes x = curve.element(good[1]), y = curve.element(good[2]), wrong = curve.element(off_curve[2]);
    EXPECT_STATUS(carryless_hw_check_point(hw, x.data(), wrong.data()), CARRYLESS_HW_NOT_ON_CURVE);
    EXPECT_OK(carryless_hw_check_point(hw, x.data(), y.data()));
  }

  void wakes_by_interrupt(const Vectors &curve) {
    set_curve(curve);
    const unsigned handled = bus.handled;
    EXPECT_OK(start(curve, curve.cases.back()));
    board.await_interrupt(), bus.take_interrupt();
    EXPECT(bus.handled == handled + 1 && bus.is_drained() && !board.interrupt());
    finish(curve, curve.cases.back(), CARRYLESS_HW_OK);
  }

  // x^(m - 1) * x is the modulus's tail.
  void binary_instruction(const Vectors &field) {
    const mpz_class top = mpz_class(1) << field.m(), tail = field.parameters[1] % top;
    EXPECT_OK(carryless_hw_set_binary_field(hw, field.m(), field.element(tail).data()));
    EXPECT(instruction(CARRYLESS_HW_OP_MUL, top / 2, 2, (field.m() + 7) / 8) == tail);
  }

  void prime_instruction() {
    const mpz_class p = (mpz_class(1) << 127) - 1, a = random.get_z_range(p), b = random.get_z_range(p);
    EXPECT_OK(carryless_hw_set_prime(hw, bytes(p, 16).data(), 16));
    EXPECT((instruction(CARRYLESS_HW_OP_PRIME_MUL, a, b, 16) << 128) % p == a * b % p);
    EXPECT_STATUS(carryless_hw_execute(hw, carryless_hw_op(4), 10, 8, 9), CARRYLESS_HW_BAD_COMMAND);
  }

  void refused_instruction() {
    EXPECT_STATUS(carryless_hw_execute(hw, CARRYLESS_HW_OP_MUL, 10, 8, 9), CARRYLESS_HW_BAD_COMMAND);
  }

  mpz_class instruction(carryless_hw_op op, const mpz_class &a, const mpz_class &b, size_t len) {
    store(8, a, len), store(9, b, len);
    EXPECT(load(9, len) == b);
    EXPECT_OK(carryless_hw_execute(hw, op, 10, 8, 9));
    return load(10, len);
  }

  void store(unsigned slot, const mpz_class &value, size_t len) {
    EXPECT_OK(carryless_hw_store(hw, slot, bytes(value, len).data(), len));
  }

  mpz_class load(unsigned slot, size_t len) {
    Bytes value(len);
    EXPECT_OK(carryless_hw_load(hw, slot, value.data(), len));
    return number(value);
  }

  Board board;
  PostedBus bus{board};
  const carryless_hw *const hw = &bus.hw;
  gmp_randclass random{gmp_randinit_mt};
};
