// The methods of a Peer, for Rust to call.
#include "peer.h"

extern "C" {
void peer_product(Peer *peer, uint64_t count) { peer->product(count); }
void peer_inverse(Peer *peer, uint64_t count) { peer->inverse(count); }
void peer_power(Peer *peer, uint64_t count) { peer->power(count); }
void peer_result(Peer *peer, uint8_t *out, size_t length) { peer->result(out, length); }
void peer_close(Peer *peer) { delete peer; }
}
