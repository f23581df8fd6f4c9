// The low-level calls are deprecated, but they are OpenSSL's fastest way to do this work.
#define OPENSSL_SUPPRESS_DEPRECATED

#include "peer.h"

#include <openssl/ec.h>
#include <openssl/objects.h>

#include <algorithm>
#include <string>
#include <vector>

namespace {

std::vector<uint8_t> copy(Bytes bytes) { return {bytes.data, bytes.data + bytes.length}; }

// A failed call shows as a wrong answer, which the benchmark checks for.
class OpenSslCurve final : public Peer {
  CurveOperation operation;
  EC_KEY *key;
  EC_POINT *peer;
  std::vector<uint8_t> digest, signature, output = std::vector<uint8_t>(256);

public:
  OpenSslCurve(const CurveProblem &p, EC_KEY *key)
      : operation(p.operation), key(key), digest(copy(p.digest)), signature(copy(p.signature)) {
    const EC_GROUP *group = EC_KEY_get0_group(key);
    BIGNUM *scalar = BN_bin2bn(p.scalar.data, p.scalar.length, nullptr);
    peer = EC_POINT_new(group);
    EC_POINT_mul(group, peer, scalar, nullptr, nullptr, nullptr);
    EC_KEY_set_private_key(key, scalar);
    EC_KEY_set_public_key(key, peer);
    EC_POINT_oct2point(group, peer, p.peer.data, p.peer.length, nullptr);
    BN_free(scalar);
  }

  ~OpenSslCurve() override {
    EC_POINT_free(peer);
    EC_KEY_free(key);
  }

  void run(uint64_t count) override {
    unsigned length;
    while (count--) {
      if (operation == CurveOperation::ecdh)
        ECDH_compute_key(output.data(), output.size(), peer, key, nullptr);
      else if (operation == CurveOperation::sign)
        ECDSA_sign(0, digest.data(), digest.size(), output.data(), &length, key);
      else
        output[0] = ECDSA_verify(0, digest.data(), digest.size(), signature.data(), signature.size(), key);
    }
  }

  void result(uint8_t *out, size_t length) override {
    std::copy_n(output.begin(), std::min(length, output.size()), out);
  }
};

} // namespace

Peer *open_openssl_curve(const CurveProblem *problem) {
  std::string name(problem->name.data, problem->name.data + problem->name.length);
  EC_KEY *key = EC_KEY_new_by_curve_name(OBJ_sn2nid(name.c_str()));
  return key ? new OpenSslCurve(*problem, key) : nullptr;
}
