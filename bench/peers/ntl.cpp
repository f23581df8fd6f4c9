#include "peer.h"

#include <NTL/GF2X.h>
#include <NTL/ZZ.h>
#include <NTL/ZZ_pX.h>
#include <NTL/lzz_pX.h>

namespace {

NTL::GF2X polynomial(Bytes bytes) { return NTL::GF2XFromBytes(bytes.data, bytes.length); }

template <class Polynomial> class NtlField : public FieldPeer {
protected:
  typename Polynomial::modulus_type modulus;
  Polynomial a, b;
  NTL::ZZ exponent;

  NtlField(const FieldProblem &p, Polynomial (*read)(Bytes))
      : FieldPeer(p),
        modulus(read(p.modulus)), a(read(p.a)), b(read(p.b)),
        exponent(NTL::ZZFromBytes(p.exponent.data, p.exponent.length)) {}

public:
  void product(uint64_t count) override {
    while (count--) NTL::MulMod(a, a, b, modulus);
  }

  void inverse(uint64_t count) override {
    while (count--) {
      NTL::InvMod(a, a, modulus.val());
      a += b;
    }
  }

  void power(uint64_t count) override {
    while (count--) NTL::PowerMod(a, a, exponent, modulus);
  }
};

class Ntl final : public NtlField<NTL::GF2X> {
public:
  explicit Ntl(const FieldProblem &p) : NtlField(p, polynomial) {}

  void result(uint8_t *out, size_t length) override { NTL::BytesFromGF2X(out, a, length); }
};

// The characteristic has been set.
template <class Polynomial> class OddNtl final : public NtlField<Polynomial> {
  using NtlField<Polynomial>::a;

  static Polynomial read(Bytes bytes) {
    Polynomial result;
    for (size_t i = 0; i < bytes.words(); i++) NTL::SetCoeff(result, i, long(bytes.word(i)));
    return result;
  }

public:
  explicit OddNtl(const FieldProblem &p) : NtlField<Polynomial>(p, read) {}

  void result(uint8_t *out, size_t) override {
    for (long i = 0; i <= NTL::deg(a); i++) set_word(out, i, NTL::conv<long>(NTL::rep(a[i])));
  }
};

} // namespace

Peer *open_ntl(const FieldProblem *problem) {
  long p = problem->characteristic;
  if (p == 2) return new Ntl(*problem);
  if (p < NTL_SP_BOUND) {
    NTL::zz_p::init(p);
    return new OddNtl<NTL::zz_pX>(*problem);
  }
  NTL::ZZ_p::init(NTL::ZZ(p));
  return new OddNtl<NTL::ZZ_pX>(*problem);
}
