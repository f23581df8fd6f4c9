// Polynomials over GF(p) by FLINT, for an odd p.
#include "peer.h"

#include <gmp.h>

#include <flint/fmpz.h>
#include <flint/fmpz_mod.h>
#include <flint/fmpz_mod_poly.h>
#include <flint/nmod_poly.h>
#include <flint/nmod_poly_factor.h>

#include <vector>

namespace {

class FlintWords final : public PolynomialPeer {
  nmod_poly_t a, b, c;
  nmod_poly_factor_t factors;

  void read(nmod_poly_t f, Bytes from, uint64_t p) {
    nmod_poly_init(f, p);
    for (size_t i = 0; i < from.length / coefficient_bytes; i++) {
      uint64_t coefficient = 0;
      std::memcpy(&coefficient, from.data + i * coefficient_bytes, coefficient_bytes);
      nmod_poly_set_coeff_ui(f, i, coefficient);
    }
  }

  void compute() override {
    factors->num = 0;
    switch (operation) {
    case PolynomialOperation::product: nmod_poly_mul(c, a, b); break;
    case PolynomialOperation::gcd: nmod_poly_gcd(c, a, b); break;
    case PolynomialOperation::factor: nmod_poly_factor(factors, a); break;
    default: nmod_poly_roots(factors, a, 0);
    }
  }

  void write(const ulong *coefficients, size_t count, uint64_t multiplicity) {
    uint8_t *out = append(count * coefficient_bytes, multiplicity);
    for (size_t i = 0; i < count; i++) std::memcpy(out + i * coefficient_bytes, coefficients + i, coefficient_bytes);
  }

  void list() override {
    if (operation <= PolynomialOperation::gcd) write(c->coeffs, c->length, 1);
    for (slong i = 0; i < factors->num; i++) {
      const nmod_poly_struct &factor = factors->p[i];
      ulong root = (a->mod.n - factor.coeffs[0]) % a->mod.n;
      if (operation == PolynomialOperation::roots) write(&root, 1, 1);
      else write(factor.coeffs, factor.length, factors->exp[i]);
    }
  }

public:
  explicit FlintWords(const PolynomialProblem &p) : PolynomialPeer(p) {
    read(a, p.a, p.small_characteristic());
    read(b, p.b, p.small_characteristic());
    nmod_poly_init(c, p.small_characteristic());
    nmod_poly_factor_init(factors);
  }

  ~FlintWords() override {
    for (auto f : {a, b, c}) nmod_poly_clear(f);
    nmod_poly_factor_clear(factors);
  }
};

// A product modulo a prime of several words.
class FlintIntegers final : public PolynomialPeer {
  fmpz_mod_ctx_t field;
  fmpz_mod_poly_t a, b, c;
  fmpz_t integer;

  // Sets `integer`.
  void read_integer(Bytes from) {
    std::vector<ulong> words((from.length + 7) / 8);
    std::memcpy(words.data(), from.data, from.length);
    fmpz_set_ui_array(integer, words.data(), words.size());
  }

  void read(fmpz_mod_poly_t f, Bytes from) {
    fmpz_mod_poly_init(f, field);
    for (size_t i = 0; i < from.length / coefficient_bytes; i++) {
      read_integer({from.data + i * coefficient_bytes, coefficient_bytes});
      fmpz_mod_poly_set_coeff_fmpz(f, i, integer, field);
    }
  }

  void compute() override { fmpz_mod_poly_mul(c, a, b, field); }

  void list() override {
    uint8_t *out = append(c->length * coefficient_bytes, 1);
    std::vector<ulong> words((coefficient_bytes + 7) / 8);
    for (slong i = 0; i < c->length; i++) {
      fmpz_get_ui_array(words.data(), words.size(), c->coeffs + i);
      std::memcpy(out + i * coefficient_bytes, words.data(), coefficient_bytes);
    }
  }

public:
  explicit FlintIntegers(const PolynomialProblem &p) : PolynomialPeer(p) {
    fmpz_init(integer);
    read_integer(p.characteristic);
    fmpz_mod_ctx_init(field, integer);
    read(a, p.a);
    read(b, p.b);
    fmpz_mod_poly_init(c, field);
  }

  ~FlintIntegers() override {
    for (auto f : {a, b, c}) fmpz_mod_poly_clear(f, field);
    fmpz_mod_ctx_clear(field);
    fmpz_clear(integer);
  }
};

} // namespace

Peer *open_flint_polynomials(const PolynomialProblem *p) {
  if (p->is_binary() || p->degree > 1 || p->operation == PolynomialOperation::interpolate) return nullptr;
  if (p->small_characteristic()) return new FlintWords(*p);
  return p->operation == PolynomialOperation::product ? new FlintIntegers(*p) : nullptr;
}
