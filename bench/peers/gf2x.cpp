// Products over GF(2) by gf2x, which is linked only among the tuned peers.
#include "peer.h"

#ifdef WITH_GF2X
#include <gf2x.h>

#include <vector>

namespace {

using Words = std::vector<unsigned long>;

Words words(Bytes bytes) {
  Words result((bytes.length + 7) / 8);
  std::memcpy(result.data(), bytes.data, bytes.length);
  return result;
}

class Gf2x final : public PolynomialPeer {
  Words a, b, c;
  // Scratch memory, which is kept between products.
  gf2x_mul_pool_t pool;

  void compute() override { gf2x_mul_r(c.data(), a.data(), a.size(), b.data(), b.size(), pool); }
  void list() override { std::memcpy(append(8 * c.size(), 1), c.data(), 8 * c.size()); }

public:
  explicit Gf2x(const PolynomialProblem &p) : PolynomialPeer(p), a(words(p.a)), b(words(p.b)), c(a.size() + b.size()) {
    gf2x_mul_pool_init(pool);
  }

  ~Gf2x() override { gf2x_mul_pool_clear(pool); }
};

} // namespace

Peer *open_gf2x(const PolynomialProblem *p) {
  return p->is_binary() && p->degree == 1 && p->operation == PolynomialOperation::product ? new Gf2x(*p) : nullptr;
}
#else
Peer *open_gf2x(const PolynomialProblem *) { return nullptr; }
#endif
