// Which builds of the libraries are linked.
#include "peer.h"

#include <NTL/ALL_FEATURES.h>
#include <NTL/version.h>
#include <flint/flint.h>
#include <isa-l.h>
#include <openssl/crypto.h>
#include <pari/pari.h>

#include <string>

bool ntl_has_carryless_multiply() {
#ifdef NTL_HAVE_PCLMUL
  return true;
#else
  return false;
#endif
}

unsigned flint_major_version() { return __FLINT_VERSION; }

const char *peer_versions() {
  static const std::string versions =
      std::string("NTL " NTL_VERSION ", gf2x, FLINT ") + flint_version + ", M4RI, M4RIE, ISA-L " +
      std::to_string(ISAL_MAJOR_VERSION) + "." + std::to_string(ISAL_MINOR_VERSION) + ", OpenSSL " +
      OpenSSL_version(OPENSSL_VERSION_STRING) + " and PARI " + std::to_string(paricfg_version_code >> 16) + "." +
      std::to_string(paricfg_version_code >> 8 & 255);
  return versions.c_str();
}
