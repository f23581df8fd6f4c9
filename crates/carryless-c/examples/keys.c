/* Makes two keys, agrees on a secret, signs a message, and prints the public key as PEM. */
#include <carryless.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(carryless_status status) {
  if (status == CARRYLESS_OK) return;
  fprintf(stderr, "error: %s\n", carryless_last_error());
  exit(1);
}

struct pair {
  uint8_t key[CARRYLESS_MAX_SCALAR_LEN], point[CARRYLESS_MAX_POINT_LEN];
  size_t key_len, point_len;
};

static struct pair generate(const carryless_curve *curve) {
  struct pair pair = {.key_len = sizeof pair.key, .point_len = sizeof pair.point};
  check(carryless_key_generate(curve, NULL, NULL, 0, pair.key, &pair.key_len));
  check(carryless_key_public(curve, pair.key, pair.key_len, 0, pair.point, &pair.point_len));
  return pair;
}

int main(void) {
  const carryless_curve *curve = carryless_sect283k1();
  const struct pair alice = generate(curve), bob = generate(curve);

  uint8_t hers[CARRYLESS_MAX_SCALAR_LEN], his[CARRYLESS_MAX_SCALAR_LEN];
  size_t hers_len = sizeof hers, his_len = sizeof his;
  check(carryless_ecdh(curve, alice.key, alice.key_len, bob.point, bob.point_len, 0, hers, &hers_len));
  check(carryless_ecdh(curve, bob.key, bob.key_len, alice.point, alice.point_len, 0, his, &his_len));
  if (memcmp(hers, his, his_len) != 0) return 1;

  uint8_t digest[CARRYLESS_MAX_DIGEST_LEN], signature[CARRYLESS_MAX_SIGNATURE_LEN];
  size_t digest_len = sizeof digest, signature_len = sizeof signature;
  check(carryless_digest(CARRYLESS_SHA256, (const uint8_t *)"hello", 5, digest, &digest_len));
  check(carryless_ecdsa_sign(curve, alice.key, alice.key_len, CARRYLESS_SHA256, digest, digest_len, NULL,
                             0, signature, &signature_len));
  check(carryless_ecdsa_verify(curve, alice.point, alice.point_len, CARRYLESS_SHA256, digest, digest_len,
                               signature, signature_len));

  uint8_t pem[512];
  size_t pem_len = sizeof pem;
  check(carryless_public_key_write(curve, alice.point, alice.point_len, 0, pem, &pem_len));
  fwrite(pem, 1, pem_len, stdout);
  return 0;
}
