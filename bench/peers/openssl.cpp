#include "peer.h"

#include <openssl/bn.h>
#include <utility>
#include <vector>

namespace {

BIGNUM *number(Bytes bytes) { return BN_lebin2bn(bytes.data, bytes.length, nullptr); }

// A failed call shows as a wrong answer, which the benchmark checks for.
class OpenSsl final : public FieldPeer {
  BN_CTX *context = BN_CTX_new();
  BIGNUM *modulus, *a, *b, *exponent, *next = BN_new();
  std::vector<int> exponents;

public:
  explicit OpenSsl(const FieldProblem &p)
      : FieldPeer(p),
        modulus(number(p.modulus)), a(number(p.a)), b(number(p.b)), exponent(number(p.exponent)) {
    for (size_t i = p.modulus.bits(); i-- > 0;)
      if (p.modulus.bit(i)) exponents.push_back(i);
    exponents.push_back(-1);
  }

  ~OpenSsl() override {
    for (BIGNUM *n : {modulus, a, b, exponent, next}) BN_free(n);
    BN_CTX_free(context);
  }

  void product(uint64_t count) override {
    while (count--) BN_GF2m_mod_mul_arr(a, a, b, exponents.data(), context);
  }

  void inverse(uint64_t count) override {
    while (count--) {
      BN_GF2m_mod_inv(next, a, modulus, context);
      BN_GF2m_add(a, next, b);
    }
  }

  void power(uint64_t count) override {
    while (count--) {
      BN_GF2m_mod_exp_arr(next, a, exponent, exponents.data(), context);
      std::swap(a, next);
    }
  }

  void result(uint8_t *out, size_t length) override { BN_bn2lebinpad(a, out, length); }

  // OpenSSL inverts only modulo what it would take for a curve: five terms, and degree 661 at most.
  bool can_invert() { return BN_GF2m_mod_inv(next, a, modulus, context) == 1; }
};

} // namespace

Peer *open_openssl(const FieldProblem *problem) {
  if (problem->characteristic != 2) return nullptr;
  auto *peer = new OpenSsl(*problem);
  if (problem->operation != FieldOperation::inverse || peer->can_invert()) return peer;
  delete peer;
  return nullptr;
}
