#include "peer.h"

#include <openssl/bn.h>
#include <utility>

namespace {

// Constant-time powers, with the constants of the modulus made beforehand. A failed call shows as a
// wrong answer, which the benchmark checks for.
class OpenSslPower final : public Peer {
  BN_CTX *context = BN_CTX_new();
  BN_MONT_CTX *montgomery = BN_MONT_CTX_new();
  BIGNUM *prime, *a, *exponent, *next = BN_new();

  static BIGNUM *number(Bytes bytes) { return BN_lebin2bn(bytes.data, bytes.length, nullptr); }

public:
  explicit OpenSslPower(const PrimeProblem &p)
      : prime(number(p.prime)), a(number(p.a)), exponent(number(p.exponent)) {
    BN_MONT_CTX_set(montgomery, prime, context);
  }

  ~OpenSslPower() override {
    for (BIGNUM *n : {prime, a, exponent, next}) BN_free(n);
    BN_MONT_CTX_free(montgomery);
    BN_CTX_free(context);
  }

  void run(uint64_t count) override {
    while (count--) {
      BN_mod_exp_mont_consttime(next, a, exponent, prime, context, montgomery);
      std::swap(a, next);
    }
  }

  void result(uint8_t *out, size_t length) override { BN_bn2lebinpad(a, out, length); }
};

} // namespace

Peer *open_openssl_prime(const PrimeProblem *problem) { return new OpenSslPower(*problem); }
