/* An authority gives two devices their Zigbee certificates, and the devices agree on a link key. */
#include <carryless.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SUITE 2

static void check(carryless_status status) {
  if (status == CARRYLESS_OK) return;
  fprintf(stderr, "error: %s\n", carryless_status_message(status));
  exit(1);
}

/* A certificate is the longest value here. */
struct value {
  uint8_t bytes[CARRYLESS_ZIGBEE_MAX_CERTIFICATE_LEN];
  size_t len;
};
#define IN(v) (v).bytes, (v).len
#define OUT(v) (v).bytes, ((v).len = sizeof(v).bytes, &(v).len)

/* On a device, give a function for random bytes in the place of the first NULL. */
static void generate(struct value *key, struct value *point) {
  const carryless_curve *curve = SUITE == 1 ? carryless_sect163k1() : carryless_sect283k1();
  check(carryless_key_generate(curve, NULL, NULL, 0, OUT(*key)));
  check(carryless_key_public(curve, IN(*key), CARRYLESS_FLAG_COMPRESSED, OUT(*point)));
}

int main(void) {
  struct value authority_key, authority, certificate[2], key[2], point[2], tag[2], link_key[2];
  generate(&authority_key, &authority);

  /* In the factory: each device makes a request, and works out its key from the answer. */
  for (int i = 0; i < 2; i++) {
    const carryless_zigbee_identity identity = {.suite = SUITE, .subject = 0x0011223344556600 + i, .issuer = 7,
                                                .profile_attributes = {0x01, 0x09}, .serial = 1 + i,
                                                .valid_for = CARRYLESS_ZIGBEE_FOR_EVER,
                                                .key_usage = CARRYLESS_ZIGBEE_KEY_AGREEMENT};
    struct value request_key, request, contribution;
    generate(&request_key, &request);
    check(carryless_zigbee_issue(&identity, IN(authority_key), IN(request), NULL, 0, OUT(certificate[i]), OUT(contribution)));
    check(carryless_zigbee_private_key(IN(certificate[i]), IN(contribution), IN(request_key), IN(authority), OUT(key[i])));
  }

  /* In the field: they swap certificates, then points, and then tags. */
  carryless_zigbee_exchange exchange[2];
  for (int i = 0; i < 2; i++) check(carryless_zigbee_begin(&exchange[i], SUITE, NULL, NULL, OUT(point[i])));
  for (int i = 0; i < 2; i++) {
    const carryless_zigbee_device device = {IN(certificate[i]), IN(key[i]), IN(authority)};
    const uint32_t role = i == 0 ? CARRYLESS_ZIGBEE_INITIATOR : CARRYLESS_ZIGBEE_RESPONDER;
    check(carryless_zigbee_establish(&exchange[i], role, &device, IN(certificate[1 - i]), IN(point[1 - i]), OUT(tag[i])));
  }
  check(carryless_zigbee_confirm(&exchange[1], IN(tag[0]), OUT(link_key[1])));
  check(carryless_zigbee_confirm(&exchange[0], IN(tag[1]), OUT(link_key[0])));

  carryless_zigbee_identity peer;
  check(carryless_zigbee_certificate_read(IN(certificate[1]), &peer));
  printf("a link key with %016llx\n", (unsigned long long)peer.subject);
  return memcmp(link_key[0].bytes, link_key[1].bytes, CARRYLESS_ZIGBEE_KEY_LEN) != 0;
}
