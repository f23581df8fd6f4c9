// A binary curve by the textbook's affine formulas, which share nothing with the core's ladder or the library.
#pragma once

#include <optional>
#include <utility>

#include "vectors.h"

class ReferenceCurve {
 public:
  struct Affine {
    mpz_class x, y;
  };
  // Infinity has no coordinates.
  using Point = std::optional<Affine>;

  explicit ReferenceCurve(const Vectors &curve)
      : m(curve.m()), modulus(curve.parameters[1] | mpz_class(1) << m), a(curve.parameters[2]), b(curve.parameters[3]) {}

  // The b that puts a point on the curve.
  mpz_class b_through(const Affine &p) const { return product(p.y, p.y ^ p.x) ^ product(square(p.x), p.x ^ a); }

  bool contains(const Affine &p) const { return b_through(p) == b; }

  Point sum(const Point &p, const Point &q) const {
    if (!p || !q) return p ? p : q;
    if (p->x == q->x && q->y == (p->x ^ p->y)) return {};
    const mpz_class slope = p->x == q->x ? p->x ^ quotient(p->y, p->x) : quotient(p->y ^ q->y, p->x ^ q->x);
    const mpz_class x = square(slope) ^ slope ^ p->x ^ q->x ^ a;
    return Affine{x, product(slope, p->x ^ x) ^ x ^ p->y};
  }

  Point multiple(const mpz_class &k, const Point &p) const {
    if (k == 0) return {};
    const Point half = multiple(k / 2, p), even = sum(half, half);
    return k % 2 == 0 ? even : sum(even, p);
  }

  // The points whose order divides the cofactor, on a SEC curve: (0, sqrt b), and two of order 4 if a is 0 and b is 1.
  std::vector<Affine> small_points() const {
    if (a == 0 && b == 1) return {{0, 1}, {1, 0}, {1, 1}};
    mpz_class root = b;
    for (uint32_t i = 1; i < m; i++) root = square(root);
    return {{0, root}};
  }

 private:
  static long degree(const mpz_class &u) { return mpz_sizeinbase(u.get_mpz_t(), 2) - 1; }

  mpz_class product(const mpz_class &u, const mpz_class &v) const {
    mpz_class result;
    for (long i = degree(v); i >= 0; i--) {
      result <<= 1;
      if (degree(result) == m) result ^= modulus;
      if (mpz_tstbit(v.get_mpz_t(), i)) result ^= u;
    }
    return result;
  }

  mpz_class square(const mpz_class &u) const { return product(u, u); }

  // By Euclid's algorithm, which keeps s * divisor = u and t * divisor = v in the field.
  mpz_class quotient(const mpz_class &dividend, const mpz_class &divisor) const {
    mpz_class u = divisor, v = modulus, s = 1, t = 0;
    while (u != 1) {
      if (degree(u) < degree(v)) std::swap(u, v), std::swap(s, t);
      const long shift = degree(u) - degree(v);
      u ^= v << shift, s ^= t << shift;
    }
    return product(dividend, s);
  }

  const uint32_t m;
  const mpz_class modulus, a, b;
};
