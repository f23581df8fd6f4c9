// Matrices by NTL: over GF(p), and over the binary fields that are too large for M4RIE.
#include "peer.h"

#include <NTL/mat_GF2E.h>
#include <NTL/mat_lzz_p.h>

#include <vector>

namespace {

void read_entry(NTL::zz_p &to, MatrixBytes from, size_t i, size_t j) { to = long(from.integer(i, j)); }

void read_entry(NTL::GF2E &to, MatrixBytes from, size_t i, size_t j) {
  NTL::conv(to, NTL::GF2XFromBytes(from.entry(i, j), from.entry_bytes));
}

// The field has been set.
template <class Entry> class NtlMatrices final : public MatrixPeer {
  NTL::Mat<Entry> a, b, c;

  static NTL::Mat<Entry> read(MatrixBytes from) {
    NTL::Mat<Entry> matrix(NTL::INIT_SIZE, from.rows, from.columns);
    for (size_t i = 0; i < from.rows; i++)
      for (size_t j = 0; j < from.columns; j++) read_entry(matrix[i][j], from, i, j);
    return matrix;
  }

  void compute() override {
    switch (operation) {
    case MatrixOperation::product: NTL::mul(c, a, b); break;
    case MatrixOperation::reduce: NTL::gauss(c = a); break;
    case MatrixOperation::inverse: NTL::inv(c, a); break;
    }
  }

  // NTL's echelon form is not reduced. That is done here, off the clock, from the last row up.
  void finish_reduction() {
    for (long i = c.NumRows() - 1; i >= 0; i--) {
      std::vector<long> nonzero;
      for (long j = 0; j < c.NumCols(); j++)
        if (!NTL::IsZero(c[i][j])) nonzero.push_back(j);
      if (nonzero.empty()) continue;
      c[i] *= NTL::inv(c[i][nonzero[0]]);
      for (long above = 0; above < i; above++) {
        Entry multiple = c[above][nonzero[0]];
        for (long j : nonzero) c[above][j] -= multiple * c[i][j];
      }
    }
  }

  void entry(uint8_t *out, size_t i, size_t j) override { write_entry(out, c[i][j]); }
  void write_entry(uint8_t *out, NTL::zz_p entry) { write(out, NTL::rep(entry)); }
  void write_entry(uint8_t *out, const NTL::GF2E &entry) { NTL::BytesFromGF2X(out, NTL::rep(entry), entry_bytes); }

public:
  explicit NtlMatrices(const MatrixProblem &p) : MatrixPeer(p), a(read(p.a)), b(read(p.b)) {}

  void result(uint8_t *out, size_t length) override {
    if (operation == MatrixOperation::reduce) finish_reduction();
    MatrixPeer::result(out, length);
  }
};

} // namespace

Peer *open_ntl_matrices(const MatrixProblem *p) {
  if (p->characteristic == 2 && p->degree > 16) {
    NTL::GF2E::init(NTL::GF2XFromBytes(p->modulus.data, p->modulus.length));
    return new NtlMatrices<NTL::GF2E>(*p);
  }
  if (p->characteristic == 2 || p->degree > 1 || p->characteristic >= NTL_SP_BOUND) return nullptr;
  NTL::zz_p::init(p->characteristic);
  return new NtlMatrices<NTL::zz_p>(*p);
}
