#include "peer.h"

#include <cstdlib>
#include <memory>
#include <string>

#include <openssl/evp.h>

namespace {

using Key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
using Context = std::unique_ptr<EVP_PKEY_CTX, decltype(&EVP_PKEY_CTX_free)>;

void require(bool succeeded) {
  if (!succeeded) std::abort();
}

Context context_of(const Key &key) { return {EVP_PKEY_CTX_new(key.get(), nullptr), EVP_PKEY_CTX_free}; }

std::string text(Bytes bytes) { return {reinterpret_cast<const char *>(bytes.data), bytes.length}; }

std::string public_value(const Key &key) {
  unsigned char *bytes = nullptr;
  size_t length = EVP_PKEY_get1_encoded_public_key(key.get(), &bytes);
  std::string value = text({bytes, length});
  OPENSSL_free(bytes);
  return value;
}

// A peer's value gets OpenSSL's quick check, which is all that these groups need. Its default is slower.
std::string derive(const Key &key, const std::string &value) {
  Key peer{EVP_PKEY_new(), EVP_PKEY_free};
  require(EVP_PKEY_copy_parameters(peer.get(), key.get()) == 1);
  auto *bytes = reinterpret_cast<const unsigned char *>(value.data());
  require(EVP_PKEY_set1_encoded_public_key(peer.get(), bytes, value.size()) == 1);
  require(EVP_PKEY_public_check_quick(context_of(peer).get()) == 1);
  Context context = context_of(key);
  unsigned char secret[1024];
  size_t length = sizeof secret;
  require(EVP_PKEY_derive_init(context.get()) == 1);
  require(EVP_PKEY_derive_set_peer_ex(context.get(), peer.get(), 0) == 1);
  require(EVP_PKEY_derive(context.get(), secret, &length) == 1);
  return text({secret, length});
}

class OpenSslGroup final : public Peer {
  bool whole_exchange;
  std::string our_value;
  Context generator;
  Key latest{nullptr, EVP_PKEY_free};

  Key generate() {
    EVP_PKEY *key = nullptr;
    require(EVP_PKEY_generate(generator.get(), &key) == 1);
    return {key, EVP_PKEY_free};
  }

public:
  explicit OpenSslGroup(const GroupProblem &p)
      : whole_exchange(p.whole_exchange), our_value(text(p.peer)),
        generator(EVP_PKEY_CTX_new_from_name(nullptr, text(p.algorithm).c_str(), nullptr), EVP_PKEY_CTX_free) {
    require(EVP_PKEY_keygen_init(generator.get()) == 1);
    require(EVP_PKEY_CTX_set_group_name(generator.get(), text(p.name).c_str()) == 1);
  }

  void run(uint64_t count) override {
    while (count--) {
      latest = generate();
      if (!whole_exchange) continue;
      Key other = generate();
      require(derive(latest, public_value(other)) == derive(other, public_value(latest)));
    }
  }

  // Its keys are random, so this is its public value and then its secret with ours, at the far end.
  void result(uint8_t *out, size_t length) override {
    std::string value = public_value(latest), secret = derive(latest, our_value);
    std::memcpy(out, value.data(), value.size());
    std::memcpy(out + length - secret.size(), secret.data(), secret.size());
  }
};

} // namespace

Peer *open_openssl_group(const GroupProblem *problem) { return new OpenSslGroup(*problem); }
