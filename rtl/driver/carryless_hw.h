/* A driver for the carryless accelerator, in C99 with no library. docs/hardware.md describes the core.
 *
 * It drives either core. The wide one takes the curves over its one field, and no instructions.
 *
 * Numbers are big-endian bytes. Each function waits by polling, and returns CARRYLESS_HW_OK or an error. After
 * CARRYLESS_HW_TIMEOUT the core's state is not known, so reset it. Only carryless_hw_ecdh tests that a point is in
 * the subgroup of prime order. */
#ifndef CARRYLESS_HW_H
#define CARRYLESS_HW_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Byte offsets. */
enum {
  CARRYLESS_HW_IDENTITY = 0x000,
  CARRYLESS_HW_STATUS = 0x004,
  CARRYLESS_HW_INTERRUPT = 0x008,
  CARRYLESS_HW_SIZE = 0x00c,
  CARRYLESS_HW_COMMAND = 0x010,
  CARRYLESS_HW_SCALAR = 0x100,
  CARRYLESS_HW_SLOTS = 0x800
};

/* Bits of STATUS, and values of COMMAND. */
enum { CARRYLESS_HW_STATUS_BUSY = 1, CARRYLESS_HW_STATUS_DONE = 2, CARRYLESS_HW_STATUS_REFUSED = 4, CARRYLESS_HW_STATUS_INFINITY = 8 };
enum { CARRYLESS_HW_COMMAND_MULTIPLY = 1, CARRYLESS_HW_COMMAND_CHECK = 2, CARRYLESS_HW_COMMAND_WIPE = 3 };

/* The slots that commands use. Instructions may use any of the 16. */
enum {
  CARRYLESS_HW_SLOT_MODULUS = 0,
  CARRYLESS_HW_SLOT_CURVE_A = 1,
  CARRYLESS_HW_SLOT_CURVE_B = 2,
  CARRYLESS_HW_SLOT_POINT_X = 4,
  CARRYLESS_HW_SLOT_POINT_Y = 5,
  CARRYLESS_HW_SLOT_RESULT_X = 6,
  CARRYLESS_HW_SLOT_RESULT_Y = 7
};

typedef enum {
  CARRYLESS_HW_OP_ADD = 0,
  CARRYLESS_HW_OP_MUL = 1,
  CARRYLESS_HW_OP_SQUARE = 2,
  CARRYLESS_HW_OP_COPY = 3,
  CARRYLESS_HW_OP_PRIME_ADD = 8,
  CARRYLESS_HW_OP_PRIME_SUB = 9,
  CARRYLESS_HW_OP_PRIME_MUL = 10
} carryless_hw_op;

typedef enum {
  CARRYLESS_HW_OK = 0,
  /* From the core. */
  CARRYLESS_HW_BAD_COMMAND = 1,
  CARRYLESS_HW_BAD_SIZE = 2,
  CARRYLESS_HW_BAD_MODULUS = 3,
  CARRYLESS_HW_SINGULAR_CURVE = 4,
  CARRYLESS_HW_NOT_ON_CURVE = 5,
  /* From the driver. */
  CARRYLESS_HW_INFINITY = 8,
  CARRYLESS_HW_OUT_OF_RANGE = 9,
  CARRYLESS_HW_TIMEOUT = 10,
  CARRYLESS_HW_WAS_RESET = 11,
  CARRYLESS_HW_NOT_IN_SUBGROUP = 12,
  CARRYLESS_HW_UNKNOWN_CORE = 13
} carryless_hw_status;

/* How to reach the core's registers, each of 32 bits. `write32` may return before its write lands, and reads may
 * overtake it, but writes must land in order. Each function below waits for its own writes to take effect. */
typedef struct {
  uint32_t (*read32)(void *context, uint32_t offset);
  void (*write32)(void *context, uint32_t offset, uint32_t value);
  void *context;
} carryless_hw;

/* The small core has lanes, and takes any field. The wide one has a field GF(2^m). The other member is 0. */
typedef struct {
  uint32_t lanes, m;
} carryless_hw_core;

/* Reads IDENTITY. Anything but a core that this driver knows is CARRYLESS_HW_UNKNOWN_CORE, and writes no output. */
carryless_hw_status carryless_hw_identify(const carryless_hw *hw, carryless_hw_core *core);

/* With the interrupt on, it rises at the end of each command, until it is acknowledged. A handler should do
 * that and wake the task that calls carryless_hw_finish_multiply. */
carryless_hw_status carryless_hw_set_interrupt(const carryless_hw *hw, int is_on);
carryless_hw_status carryless_hw_acknowledge(const carryless_hw *hw);

/* y^2 + xy = x^3 + ax^2 + b modulo x^m + tail, and the prime order n of its subgroup. Each has (m + 7)/8 bytes. */
typedef struct {
  uint32_t m;
  const uint8_t *tail, *a, *b, *n;
} carryless_hw_curve;

/* Loads the curve, checks that the peer's point (x, y) is on it and has order n, and writes the x of k times that
 * point to `secret`. k has up to m bits, and x, y and the secret have `len` bytes, which must be (m + 7)/8.
 *
 * However it ends, short of CARRYLESS_HW_TIMEOUT, all of the core's memory is wiped: the scalar, the product, the
 * curve and every other slot. After an error `secret` is zeros. */
carryless_hw_status carryless_hw_ecdh(const carryless_hw *hw, const carryless_hw_curve *curve, const uint8_t *k,
                                      size_t k_len, const uint8_t *x, const uint8_t *y, uint8_t *secret, size_t len);

/* y^2 + xy = x^3 + ax^2 + b modulo x^m + tail. Here and for points, each value has (m + 7)/8 bytes. */
carryless_hw_status carryless_hw_set_curve(const carryless_hw *hw, uint32_t m, const uint8_t *tail,
                                           const uint8_t *a, const uint8_t *b);

/* The field alone, for instructions. */
carryless_hw_status carryless_hw_set_binary_field(const carryless_hw *hw, uint32_t m, const uint8_t *tail);

/* An odd modulus of up to 72 bytes, for instructions. R is 2^64 to the (len + 7)/8. */
carryless_hw_status carryless_hw_set_prime(const carryless_hw *hw, const uint8_t *p, size_t len);

/* Starts to multiply a point by k, which has up to m bits, and returns. */
carryless_hw_status carryless_hw_start_multiply(const carryless_hw *hw, const uint8_t *k, size_t k_len,
                                                const uint8_t *x, const uint8_t *y);

/* Waits for that product, whose coordinates must have the `len` of the curve. Infinity is the error
 * CARRYLESS_HW_INFINITY. An error writes no output. */
carryless_hw_status carryless_hw_finish_multiply(const carryless_hw *hw, uint8_t *x, uint8_t *y, size_t len);

carryless_hw_status carryless_hw_check_point(const carryless_hw *hw, const uint8_t *x, const uint8_t *y);

/* Moves a value of up to 72 bytes to or from a slot. Bytes above those of the field mean nothing. */
carryless_hw_status carryless_hw_store(const carryless_hw *hw, unsigned slot, const uint8_t *value, size_t len);
carryless_hw_status carryless_hw_load(const carryless_hw *hw, unsigned slot, uint8_t *value, size_t len);

/* One instruction, from slots a and b to slot d. The wide core answers CARRYLESS_HW_BAD_COMMAND. */
carryless_hw_status carryless_hw_execute(const carryless_hw *hw, carryless_hw_op op, unsigned d, unsigned a,
                                         unsigned b);

/* Clears all memory. The last product, which may be a shared secret, stays there until then. */
carryless_hw_status carryless_hw_wipe(const carryless_hw *hw);

#ifdef __cplusplus
}
#endif
#endif
