// The methods of a Peer, for Rust to call.
#include "peer.h"

extern "C" {
void peer_run(Peer *peer, uint64_t count) { peer->run(count); }
void peer_result(Peer *peer, uint8_t *out, size_t length) { peer->result(out, length); }
void peer_close(Peer *peer) { delete peer; }
}
