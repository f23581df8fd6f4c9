#include "peer.h"

#include <NTL/GF2X.h>
#include <NTL/ZZ.h>

namespace {

NTL::GF2X polynomial(Bytes bytes) { return NTL::GF2XFromBytes(bytes.data, bytes.length); }

class Ntl final : public FieldPeer {
  NTL::GF2XModulus modulus;
  NTL::GF2X a, b;
  NTL::ZZ exponent;

public:
  explicit Ntl(const FieldProblem &p)
      : FieldPeer(p),
        modulus(polynomial(p.modulus)), a(polynomial(p.a)), b(polynomial(p.b)),
        exponent(NTL::ZZFromBytes(p.exponent.data, p.exponent.length)) {}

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

  void result(uint8_t *out, size_t length) override { NTL::BytesFromGF2X(out, a, length); }
};

} // namespace

Peer *open_ntl(const FieldProblem *problem) { return new Ntl(*problem); }
