// Matrices over GF(2) by M4RI, and over GF(2^m) up to m = 16 by M4RIE.
#include "peer.h"

#include <m4ri/m4ri.h>
#include <m4rie/m4rie.h>

#include <initializer_list>

namespace {

class M4ri final : public MatrixPeer {
  mzd_t *a, *b, *c;

  static mzd_t *read(MatrixBytes from) {
    mzd_t *matrix = mzd_init(from.rows, from.columns);
    for (size_t i = 0; i < from.rows; i++)
      for (size_t j = 0; j < from.columns; j++) mzd_write_bit(matrix, i, j, *from.entry(i, j));
    return matrix;
  }

  void compute() override {
    if (operation == MatrixOperation::product) mzd_mul(c, a, b, 0);
    else mzd_echelonize(mzd_copy(c, a), true);
  }

  void entry(uint8_t *out, size_t i, size_t j) override { *out = mzd_read_bit(c, i, j); }

public:
  explicit M4ri(const MatrixProblem &p) : MatrixPeer(p), a(read(p.a)), b(read(p.b)), c(mzd_init(rows, columns)) {}

  ~M4ri() override {
    for (mzd_t *matrix : {a, b, c}) mzd_free(matrix);
  }
};

class M4rie final : public MatrixPeer {
  gf2e *field;
  mzed_t *a, *b, *c;

  mzed_t *read(MatrixBytes from) {
    mzed_t *matrix = mzed_init(field, from.rows, from.columns);
    for (size_t i = 0; i < from.rows; i++)
      for (size_t j = 0; j < from.columns; j++) mzed_write_elem(matrix, i, j, from.integer(i, j));
    return matrix;
  }

  void compute() override {
    if (operation == MatrixOperation::product) mzed_mul(c, a, b);
    else mzed_echelonize(mzed_copy(c, a), true);
  }

  void entry(uint8_t *out, size_t i, size_t j) override { write(out, mzed_read_elem(c, i, j)); }

public:
  explicit M4rie(const MatrixProblem &p)
      : MatrixPeer(p), field(gf2e_init(p.modulus.word(0))), a(read(p.a)), b(read(p.b)),
        c(mzed_init(field, rows, columns)) {}

  ~M4rie() override {
    for (mzed_t *matrix : {a, b, c}) mzed_free(matrix);
    gf2e_free(field);
  }
};

bool is_binary_and_no_inverse(const MatrixProblem &p) {
  return p.characteristic == 2 && p.operation != MatrixOperation::inverse;
}

} // namespace

Peer *open_m4ri(const MatrixProblem *p) {
  return is_binary_and_no_inverse(*p) && p->degree == 1 ? new M4ri(*p) : nullptr;
}

Peer *open_m4rie(const MatrixProblem *p) {
  return is_binary_and_no_inverse(*p) && p->degree > 1 && p->degree <= 16 ? new M4rie(*p) : nullptr;
}
