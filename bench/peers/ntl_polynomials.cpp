// Polynomials by NTL: over GF(2), GF(2^m) and GF(p).
#include "peer.h"

#include <NTL/GF2EXFactoring.h>
#include <NTL/GF2XFactoring.h>
#include <NTL/ZZ_pXFactoring.h>
#include <NTL/lzz_pXFactoring.h>

namespace {

class NtlBits final : public PolynomialPeer {
  NTL::GF2X a, b, c;
  NTL::vec_pair_GF2X_long factors;

  void compute() override {
    switch (operation) {
    case PolynomialOperation::product: return NTL::mul(c, a, b);
    case PolynomialOperation::gcd: return NTL::GCD(c, a, b);
    default: return NTL::CanZass(factors, a);
    }
  }

  void write(const NTL::GF2X &f, long multiplicity) {
    NTL::BytesFromGF2X(append(NTL::NumBytes(f), multiplicity), f, NTL::NumBytes(f));
  }

  void list() override {
    if (operation != PolynomialOperation::factor) write(c, 1);
    for (const auto &factor : factors) write(factor.a, factor.b);
  }

public:
  explicit NtlBits(const PolynomialProblem &p)
      : PolynomialPeer(p), a(NTL::GF2XFromBytes(p.a.data, p.a.length)), b(NTL::GF2XFromBytes(p.b.data, p.b.length)) {}
};

void read(NTL::GF2E &to, Bytes from) { NTL::conv(to, NTL::GF2XFromBytes(from.data, from.length)); }
template <class Residue> void read(Residue &to, Bytes from) { NTL::conv(to, NTL::ZZFromBytes(from.data, from.length)); }

void write(uint8_t *out, size_t length, const NTL::GF2E &c) { NTL::BytesFromGF2X(out, NTL::rep(c), length); }

template <class Residue> void write(uint8_t *out, size_t length, const Residue &c) {
  NTL::BytesFromZZ(out, NTL::conv<NTL::ZZ>(NTL::rep(c)), length);
}

// y^q modulo f.
NTL::GF2EX frobenius(const NTL::GF2EXModulus &f) { return NTL::FrobeniusMap(f); }
NTL::zz_pX frobenius(const NTL::zz_pXModulus &f) { return NTL::PowerXMod(NTL::zz_p::modulus(), f); }
NTL::ZZ_pX frobenius(const NTL::ZZ_pXModulus &f) { return NTL::PowerXMod(NTL::ZZ_p::modulus(), f); }

// The field has been set.
template <class Polynomial> class NtlPolynomials final : public PolynomialPeer {
  using Vector = NTL::Vec<typename Polynomial::coeff_type>;

  Vector points, values, roots;
  Polynomial a, b, c;
  NTL::Vec<NTL::Pair<Polynomial, long>> factors;

  Vector elements(Bytes bytes) const {
    Vector vector(NTL::INIT_SIZE, bytes.length / coefficient_bytes);
    for (long i = 0; i < vector.length(); i++) read(vector[i], {bytes.data + i * coefficient_bytes, coefficient_bytes});
    return vector;
  }

  // FindRoots needs a product of distinct linear factors, which the gcd with y^q - y is.
  void find_roots() {
    Polynomial y(NTL::INIT_MONO, 1);
    NTL::FindRoots(roots, NTL::GCD(a, frobenius(typename Polynomial::modulus_type(a)) - y));
  }

  void compute() override {
    switch (operation) {
    case PolynomialOperation::product: return NTL::mul(c, a, b);
    case PolynomialOperation::gcd: return NTL::GCD(c, a, b);
    case PolynomialOperation::factor: return NTL::CanZass(factors, a);
    case PolynomialOperation::roots: return find_roots();
    case PolynomialOperation::interpolate: return NTL::interpolate(c, points, values);
    }
  }

  void list_one(const Polynomial &f, long multiplicity) {
    uint8_t *out = append(f.rep.length() * coefficient_bytes, multiplicity);
    for (long i = 0; i < f.rep.length(); i++) write(out + i * coefficient_bytes, coefficient_bytes, f.rep[i]);
  }

  void list() override {
    if (operation != PolynomialOperation::factor && operation != PolynomialOperation::roots) list_one(c, 1);
    for (const auto &factor : factors) list_one(factor.a, factor.b);
    for (const auto &root : roots) list_one(NTL::conv<Polynomial>(root), 1);
  }

public:
  explicit NtlPolynomials(const PolynomialProblem &p)
      : PolynomialPeer(p), points(elements(p.a)), values(elements(p.b)),
        a(NTL::conv<Polynomial>(points)), b(NTL::conv<Polynomial>(values)) {}
};

} // namespace

Peer *open_ntl_polynomials(const PolynomialProblem *p) {
  if (p->is_binary() && p->degree == 1) return p->operation <= PolynomialOperation::factor ? new NtlBits(*p) : nullptr;
  if (p->is_binary()) {
    NTL::GF2E::init(NTL::GF2XFromBytes(p->modulus.data, p->modulus.length));
    return new NtlPolynomials<NTL::GF2EX>(*p);
  }
  if (p->degree > 1) return nullptr;
  if (uint64_t prime = p->small_characteristic(); prime && prime < NTL_SP_BOUND) {
    NTL::zz_p::init(prime);
    return new NtlPolynomials<NTL::zz_pX>(*p);
  }
  NTL::ZZ_p::init(NTL::ZZFromBytes(p->characteristic.data, p->characteristic.length));
  return new NtlPolynomials<NTL::ZZ_pX>(*p);
}
