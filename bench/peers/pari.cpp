#include "peer.h"

#include <pari/pari.h>

namespace {

GEN polynomial(Bytes bytes) {
  GEN result = zero_zv(nbits2nlong(bytes.bits()) + 1);
  for (size_t i = 0; i < bytes.bits(); i++)
    if (bytes.bit(i)) F2x_set(result, i);
  return F2x_renormalize(result, lg(result));
}

GEN integer(Bytes bytes) {
  GEN digits = cgetg(bytes.length + 1, t_VECSMALL);
  for (size_t i = 0; i < bytes.length; i++) digits[i + 1] = bytes.data[i];
  return fromdigitsu(digits, utoi(256));
}

// Values live on PARI's stack: the constants above `work`, and a just below it.
class Pari final : public FieldPeer {
  pari_sp start = avma, work;
  GEN modulus, b, exponent, a;

public:
  explicit Pari(const FieldProblem &p)
      : FieldPeer(p),
        modulus(polynomial(p.modulus)), b(polynomial(p.b)), exponent(integer(p.exponent)) {
    work = avma;
    a = polynomial(p.a);
  }

  ~Pari() override { set_avma(start); }

  void product(uint64_t count) override {
    while (count--) a = gerepileuptoleaf(work, F2xq_mul(a, b, modulus));
  }

  void inverse(uint64_t count) override {
    while (count--) a = gerepileuptoleaf(work, F2x_add(F2xq_inv(a, modulus), b));
  }

  void power(uint64_t count) override {
    while (count--) a = gerepileuptoleaf(work, F2xq_pow(a, exponent, modulus));
  }

  void result(uint8_t *out, size_t) override {
    for (long i = 0; i <= F2x_degree(a); i++) out[i / 8] |= F2x_coeff(a, i) << (i % 8);
  }
};

GEN odd_polynomial(Bytes bytes) {
  GEN result = zero_zv(bytes.words() + 1);
  for (size_t i = 0; i < bytes.words(); i++) result[i + 2] = bytes.word(i);
  return Flx_renormalize(result, lg(result));
}

class OddPari final : public FieldPeer {
  pari_sp start = avma, work;
  ulong p;
  GEN modulus, b, exponent, a;

public:
  explicit OddPari(const FieldProblem &problem)
      : FieldPeer(problem), p(problem.characteristic),
        modulus(Flx_get_red(odd_polynomial(problem.modulus), p)), b(odd_polynomial(problem.b)),
        exponent(integer(problem.exponent)) {
    work = avma;
    a = odd_polynomial(problem.a);
  }

  ~OddPari() override { set_avma(start); }

  void product(uint64_t count) override {
    ulong reciprocal = SMALL_ULONG(p) ? 0 : get_Fl_red(p);
    while (count--) a = gerepileuptoleaf(work, Flxq_mul_pre(a, b, modulus, p, reciprocal));
  }

  void inverse(uint64_t count) override {
    while (count--) a = gerepileuptoleaf(work, Flx_add(Flxq_inv(a, modulus, p), b, p));
  }

  void power(uint64_t count) override {
    while (count--) a = gerepileuptoleaf(work, Flxq_pow(a, exponent, modulus, p));
  }

  void result(uint8_t *out, size_t) override {
    for (long i = 0; i <= degpol(a); i++) set_word(out, i, a[i + 2]);
  }
};

// These are the functions behind `fflog`. The order of the base is factored beforehand.
class PariLogarithm final : public Peer {
  pari_sp start = avma, work;
  ulong p;
  GEN modulus, a, base, order, logarithm = gen_0;

public:
  explicit PariLogarithm(const LogarithmProblem &problem) : p(problem.characteristic) {
    auto read = p == 2 ? polynomial : odd_polynomial;
    modulus = read(problem.modulus), a = read(problem.a), base = read(problem.base);
    GEN units = subiu(powuu(p, p == 2 ? F2x_degree(modulus) : degpol(modulus)), 1);
    order = mkvec2(units, Z_factor(units));
    work = avma;
  }

  ~PariLogarithm() override { set_avma(start); }

  void run(uint64_t count) override {
    while (count--) {
      set_avma(work);
      logarithm = p == 2 ? F2xq_log(a, base, order, modulus) : Flxq_log(a, base, order, modulus, p);
    }
  }

  void result(uint8_t *out, size_t length) override {
    for (size_t i = 0; i < 8 * length; i++) out[i / 8] |= bittest(logarithm, i) << (i % 8);
  }
};

void start_pari() {
  // Without INIT_noINTGMPm, PARI would take over the allocator of GMP, which NTL and FLINT share.
  [[maybe_unused]] static bool started =
      (pari_init_opts(1 << 28, 0, INIT_DFTm | INIT_noIMTm | INIT_noINTGMPm), true);
}

} // namespace

Peer *open_pari_logarithm(const LogarithmProblem *problem) {
  start_pari();
  return new PariLogarithm(*problem);
}

Peer *open_pari(const FieldProblem *problem) {
  start_pari();
  if (problem->characteristic != 2) return new OddPari(*problem);
  return new Pari(*problem);
}
