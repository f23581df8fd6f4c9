// Products by ISA-L's erasure coder, whose only field is GF(2^8) modulo 0x11d.
#include "peer.h"

#include <isa-l/erasure_code.h>

#include <vector>

namespace {

class Isal final : public MatrixPeer {
  std::vector<uint8_t> tables, b, c;
  std::vector<uint8_t *> data, parity;

  void compute() override {
    ec_encode_data(columns, data.size(), parity.size(), tables.data(), data.data(), parity.data());
  }

  void entry(uint8_t *out, size_t i, size_t j) override { *out = parity[i][j]; }

  // The rows of a matrix in `memory`, from its first cache line on.
  std::vector<uint8_t *> aligned_rows(std::vector<uint8_t> &memory, size_t count) {
    memory.resize(count * columns + 64);
    std::vector<uint8_t *> starts(count, memory.data() + -uintptr_t(memory.data()) % 64);
    for (size_t i = 0; i < count; i++) starts[i] += i * columns;
    return starts;
  }

public:
  explicit Isal(const MatrixProblem &p)
      : MatrixPeer(p), tables(32 * p.a.bytes.length), data(aligned_rows(b, p.b.rows)), parity(aligned_rows(c, rows)) {
    std::vector<uint8_t> a(p.a.bytes.data, p.a.bytes.data + p.a.bytes.length);
    ec_init_tables(p.a.columns, rows, a.data(), tables.data());
    std::memcpy(data[0], p.b.bytes.data, p.b.bytes.length);
  }
};

} // namespace

Peer *open_isal(const MatrixProblem *p) {
  bool is_its_field = p->characteristic == 2 && p->degree == 8 && p->modulus.word(0) == 0x11d;
  return is_its_field && p->operation == MatrixOperation::product ? new Isal(*p) : nullptr;
}
