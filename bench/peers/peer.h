// What the benchmark asks of each library that it times.
#pragma once

#include <cstddef>
#include <cstdint>

// An integer, or a polynomial over GF(2), as bytes with the least significant first.
struct Bytes {
  const uint8_t *data;
  size_t length;

  bool bit(size_t i) const { return data[i / 8] >> (i % 8) & 1; }
  size_t bits() const { return 8 * length; }
};

struct Problem {
  Bytes modulus, a, b, exponent;
  bool inverts;
};

// Each operation replaces a by its result, so that every call depends on the last.
class Peer {
public:
  virtual ~Peer() = default;
  // a = a * b
  virtual void product(uint64_t count) = 0;
  // a = 1/a + b. Without the sum, the branch predictor would learn the two values of a by heart.
  virtual void inverse(uint64_t count) = 0;
  // a = a^exponent
  virtual void power(uint64_t count) = 0;
  // Writes a into `length` bytes, which are zero.
  virtual void result(uint8_t *out, size_t length) = 0;
};

// Each returns null if its library cannot work in that field. One of a kind lives at a time.
extern "C" {
Peer *open_ntl(const Problem *problem);
Peer *open_openssl(const Problem *problem);
Peer *open_flint(const Problem *problem);
Peer *open_pari(const Problem *problem);
}
