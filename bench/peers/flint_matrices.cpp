// Matrices over GF(p) by FLINT.
#include "peer.h"

#include <flint/nmod_mat.h>

namespace {

class FlintMatrices final : public MatrixPeer {
  nmod_mat_t a, b, c;

  static void read(nmod_mat_t matrix, MatrixBytes from, uint64_t p) {
    nmod_mat_init(matrix, from.rows, from.columns, p);
    for (size_t i = 0; i < from.rows; i++)
      for (size_t j = 0; j < from.columns; j++) nmod_mat_entry(matrix, i, j) = from.integer(i, j);
  }

  void compute() override {
    switch (operation) {
    case MatrixOperation::product: nmod_mat_mul(c, a, b); break;
    case MatrixOperation::reduce: nmod_mat_set(c, a), nmod_mat_rref(c); break;
    case MatrixOperation::inverse: nmod_mat_inv(c, a); break;
    }
  }

  void entry(uint8_t *out, size_t i, size_t j) override { write(out, nmod_mat_entry(c, i, j)); }

public:
  explicit FlintMatrices(const MatrixProblem &p) : MatrixPeer(p) {
    read(a, p.a, p.characteristic);
    read(b, p.b, p.characteristic);
    nmod_mat_init(c, rows, columns, p.characteristic);
  }

  ~FlintMatrices() override {
    nmod_mat_clear(a);
    nmod_mat_clear(b);
    nmod_mat_clear(c);
  }
};

} // namespace

Peer *open_flint_matrices(const MatrixProblem *p) {
  return p->characteristic > 2 && p->degree == 1 ? new FlintMatrices(*p) : nullptr;
}
