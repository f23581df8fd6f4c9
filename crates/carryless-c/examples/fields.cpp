// Wraps a field in a class, and computes in one of each kind.
#include <carryless.h>

#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

using Element = std::vector<uint64_t>;

class Field {
 public:
  explicit Field(const char *order, const char *modulus = nullptr) {
    check(carryless_field_init_text(&field_, order, modulus));
  }
  Field(const Field &) = delete;
  Field &operator=(const Field &) = delete;
  ~Field() { carryless_field_clear(&field_); }

  Element parse(const char *text) const {
    Element a(carryless_field_words(&field_));
    check(carryless_element_from_text(&field_, a.data(), a.size(), text));
    return a;
  }

  Element mul(Element a, const Element &b) const {
    check(carryless_element_mul(&field_, a.data(), a.data(), b.data(), b.size()));
    return a;
  }

  Element pow(Element a, uint64_t exponent) const {
    check(carryless_element_pow(&field_, a.data(), a.data(), a.size(), &exponent, 1));
    return a;
  }

  std::string text(const Element &a) const {
    // A call with no room asks for the length.
    size_t length = 0;
    carryless_element_to_text(&field_, a.data(), a.size(), nullptr, &length);
    std::vector<char> text(length);
    check(carryless_element_to_text(&field_, a.data(), a.size(), text.data(), &length));
    return text.data();
  }

 private:
  static void check(carryless_status status) {
    if (status != CARRYLESS_OK) throw std::runtime_error(carryless_last_error());
  }

  carryless_field field_{};
};

int main() {
  const Field aes("aes"), oef("65437^64", "x^64 - 2");
  const std::string product = aes.text(aes.mul(aes.parse("0x57"), aes.parse("0x83")));
  const std::string power = oef.text(oef.pow(oef.parse("x"), 65437));
  std::cout << product << '\n' << power << '\n';
  return product == "0xc1" && power == "41648*x^29" ? 0 : 1;
}
