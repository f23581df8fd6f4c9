/* A write may land long after `write32` returns, and a read may overtake it. Writes do keep their order. So each
 * run of writes ends with one whose effect can be told from what was there before, and the driver polls for that
 * effect before it reads anything else or returns. Only when a handler and a task both acknowledge can a write be
 * left on its way, and that one lands before the next command and changes nothing. */
#include "carryless_hw.h"

#define MOST_BYTES 72u
#define SLOT(slot) (CARRYLESS_HW_SLOTS + 128u * (slot))
/* Word 14 of the modulus's slot, which neither a value nor the core uses. */
#define MARKER (SLOT(CARRYLESS_HW_SLOT_MODULUS) + 112u)
/* A poll takes six cycles, and no command takes a million. */
#define MOST_POLLS 1000000ul

#define TRY(call)                                 \
  do {                                            \
    const carryless_hw_status status_ = (call);   \
    if (status_ != CARRYLESS_HW_OK) return status_; \
  } while (0)

static uint32_t get(const carryless_hw *hw, uint32_t offset) { return hw->read32(hw->context, offset); }
static void put(const carryless_hw *hw, uint32_t offset, uint32_t value) { hw->write32(hw->context, offset, value); }

/* Polls until the bits of `mask` in a register have that value. */
static carryless_hw_status await_bits(const carryless_hw *hw, uint32_t offset, uint32_t mask, uint32_t value) {
  for (unsigned long polls = 0; polls < MOST_POLLS; polls++)
    if ((get(hw, offset) & mask) == value) return CARRYLESS_HW_OK;
  return CARRYLESS_HW_TIMEOUT;
}

static carryless_hw_status await_idle(const carryless_hw *hw) {
  return await_bits(hw, CARRYLESS_HW_STATUS, CARRYLESS_HW_STATUS_BUSY, 0);
}

static carryless_hw_status await_busy_or_done(const carryless_hw *hw) {
  for (unsigned long polls = 0; polls < MOST_POLLS; polls++)
    if (get(hw, CARRYLESS_HW_STATUS) & (CARRYLESS_HW_STATUS_BUSY | CARRYLESS_HW_STATUS_DONE)) return CARRYLESS_HW_OK;
  return CARRYLESS_HW_TIMEOUT;
}

/* Waits until all writes so far have landed in an idle core. Reading the last one back would not show that: the
 * word may have held the same value before. */
static carryless_hw_status await_writes(const carryless_hw *hw) {
  const uint32_t changed = ~get(hw, MARKER);
  put(hw, MARKER, changed);
  return await_bits(hw, MARKER, UINT32_MAX, changed);
}

carryless_hw_status carryless_hw_identify(const carryless_hw *hw, carryless_hw_core *core) {
  static const uint16_t fields[] = {163, 233, 283, 409, 571};
  const uint32_t identity = get(hw, CARRYLESS_HW_IDENTITY), low = identity & 0xff;
  carryless_hw_core found = {low <= 3 ? low : 0, 0};
  for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
    if (low == 128u + (fields[i] + 7u) / 8) found.m = fields[i];
  if (identity >> 8 != 0xc1e501 || (found.lanes | found.m) == 0) return CARRYLESS_HW_UNKNOWN_CORE;
  *core = found;
  return CARRYLESS_HW_OK;
}

carryless_hw_status carryless_hw_set_interrupt(const carryless_hw *hw, int is_on) {
  const uint32_t bit = is_on != 0;
  if (get(hw, CARRYLESS_HW_INTERRUPT) == bit) return CARRYLESS_HW_OK;
  put(hw, CARRYLESS_HW_INTERRUPT, bit);
  return await_bits(hw, CARRYLESS_HW_INTERRUPT, 1, bit);
}

carryless_hw_status carryless_hw_acknowledge(const carryless_hw *hw) {
  if (!(get(hw, CARRYLESS_HW_STATUS) & CARRYLESS_HW_STATUS_DONE)) return CARRYLESS_HW_OK;
  put(hw, CARRYLESS_HW_STATUS, CARRYLESS_HW_STATUS_DONE);
  return await_bits(hw, CARRYLESS_HW_STATUS, CARRYLESS_HW_STATUS_DONE, 0);
}

/* Returns once the core has taken the command, so that STATUS no longer tells of the one before. */
static carryless_hw_status start(const carryless_hw *hw, uint32_t command) {
  TRY(await_idle(hw));
  TRY(carryless_hw_acknowledge(hw));
  if (!get(hw, CARRYLESS_HW_INTERRUPT)) {
    put(hw, CARRYLESS_HW_COMMAND, command);
    return await_busy_or_done(hw);
  }
  /* A handler could clear the done bit between two polls, and a busy core refuses the marker. So the write that
   * is awaited is the one that turns the interrupt back on. */
  TRY(carryless_hw_set_interrupt(hw, 0));
  put(hw, CARRYLESS_HW_COMMAND, command);
  return carryless_hw_set_interrupt(hw, 1);
}

/* The outcome of the last command, whether or not a handler has acknowledged it. */
static carryless_hw_status await_outcome(const carryless_hw *hw) {
  TRY(await_idle(hw));
  TRY(carryless_hw_acknowledge(hw));
  const uint32_t status = get(hw, CARRYLESS_HW_STATUS);
  TRY((carryless_hw_status)(status >> 8 & 7));
  /* No arithmetic succeeds with a size of 0, which is what a reset leaves. */
  if (get(hw, CARRYLESS_HW_SIZE) == 0) return CARRYLESS_HW_WAS_RESET;
  return status & CARRYLESS_HW_STATUS_INFINITY ? CARRYLESS_HW_INFINITY : CARRYLESS_HW_OK;
}

static carryless_hw_status run(const carryless_hw *hw, uint32_t command) {
  TRY(start(hw, command));
  return await_outcome(hw);
}

static uint32_t limb(const uint8_t *value, size_t len, size_t index) {
  uint32_t result = 0;
  for (size_t i = 4 * index; i < len && i < 4 * index + 4; i++) result |= (uint32_t)value[len - 1 - i] << 8 * (i % 4);
  return result;
}

/* In a time that does not depend on the value. */
static carryless_hw_status put_value(const carryless_hw *hw, uint32_t offset, const uint8_t *value, size_t len,
                                     uint32_t bits) {
  unsigned excess = 0;
  for (size_t i = bits / 8; i < len; i++) excess |= (unsigned)value[len - 1 - i] >> (i == bits / 8 ? bits % 8 : 0);
  if (excess) return CARRYLESS_HW_OUT_OF_RANGE;
  TRY(await_idle(hw));
  for (uint32_t i = 0; i < MOST_BYTES / 4; i++) put(hw, offset + 4 * i, limb(value, len, i));
  return await_writes(hw);
}

static int is_degree(uint32_t m) { return m > 64 && m <= 8 * MOST_BYTES; }

static carryless_hw_status put_element(const carryless_hw *hw, unsigned slot, const uint8_t *value) {
  const uint32_t m = get(hw, CARRYLESS_HW_SIZE);
  return is_degree(m) ? put_value(hw, SLOT(slot), value, (m + 7) / 8, m) : CARRYLESS_HW_BAD_SIZE;
}

carryless_hw_status carryless_hw_store(const carryless_hw *hw, unsigned slot, const uint8_t *value, size_t len) {
  if (slot > 15 || len > MOST_BYTES) return CARRYLESS_HW_OUT_OF_RANGE;
  return put_value(hw, SLOT(slot), value, len, 8 * MOST_BYTES);
}

carryless_hw_status carryless_hw_load(const carryless_hw *hw, unsigned slot, uint8_t *value, size_t len) {
  if (slot > 15 || len > MOST_BYTES) return CARRYLESS_HW_OUT_OF_RANGE;
  TRY(await_idle(hw));
  for (uint32_t i = 0, word = 0; i < len; i++, word >>= 8) {
    if (i % 4 == 0) word = get(hw, SLOT(slot) + i);
    value[len - 1 - i] = (uint8_t)word;
  }
  return CARRYLESS_HW_OK;
}

carryless_hw_status carryless_hw_set_binary_field(const carryless_hw *hw, uint32_t m, const uint8_t *tail) {
  if (!is_degree(m)) return CARRYLESS_HW_BAD_SIZE;
  TRY(put_value(hw, SLOT(CARRYLESS_HW_SLOT_MODULUS), tail, (m + 7) / 8, m + 1));
  put(hw, CARRYLESS_HW_SIZE, m);
  return await_writes(hw);
}

carryless_hw_status carryless_hw_set_curve(const carryless_hw *hw, uint32_t m, const uint8_t *tail,
                                           const uint8_t *a, const uint8_t *b) {
  TRY(carryless_hw_set_binary_field(hw, m, tail));
  TRY(put_element(hw, CARRYLESS_HW_SLOT_CURVE_A, a));
  return put_element(hw, CARRYLESS_HW_SLOT_CURVE_B, b);
}

carryless_hw_status carryless_hw_set_prime(const carryless_hw *hw, const uint8_t *p, size_t len) {
  if (len == 0 || len > MOST_BYTES) return CARRYLESS_HW_BAD_SIZE;
  if (p[len - 1] % 2 == 0) return CARRYLESS_HW_BAD_MODULUS;
  /* Each of Newton's steps doubles the bits that are right, and p is its own inverse modulo 8. */
  const uint64_t low = (uint64_t)limb(p, len, 1) << 32 | limb(p, len, 0);
  uint64_t inverse = low;
  for (int step = 0; step < 5; step++) inverse *= 2 - low * inverse;
  TRY(carryless_hw_store(hw, CARRYLESS_HW_SLOT_MODULUS, p, len));
  put(hw, SLOT(CARRYLESS_HW_SLOT_MODULUS) + 120, (uint32_t)-inverse);
  put(hw, SLOT(CARRYLESS_HW_SLOT_MODULUS) + 124, (uint32_t)(-inverse >> 32));
  put(hw, CARRYLESS_HW_SIZE, 8 * (uint32_t)len);
  return await_writes(hw);
}

static carryless_hw_status put_point(const carryless_hw *hw, const uint8_t *x, const uint8_t *y) {
  TRY(put_element(hw, CARRYLESS_HW_SLOT_POINT_X, x));
  return put_element(hw, CARRYLESS_HW_SLOT_POINT_Y, y);
}

carryless_hw_status carryless_hw_check_point(const carryless_hw *hw, const uint8_t *x, const uint8_t *y) {
  TRY(put_point(hw, x, y));
  return run(hw, CARRYLESS_HW_COMMAND_CHECK);
}

carryless_hw_status carryless_hw_start_multiply(const carryless_hw *hw, const uint8_t *k, size_t k_len,
                                                const uint8_t *x, const uint8_t *y) {
  TRY(put_point(hw, x, y));
  TRY(put_value(hw, CARRYLESS_HW_SCALAR, k, k_len, get(hw, CARRYLESS_HW_SIZE)));
  return start(hw, CARRYLESS_HW_COMMAND_MULTIPLY);
}

carryless_hw_status carryless_hw_finish_multiply(const carryless_hw *hw, uint8_t *x, uint8_t *y, size_t len) {
  TRY(await_outcome(hw));
  if (len != (get(hw, CARRYLESS_HW_SIZE) + 7) / 8) return CARRYLESS_HW_OUT_OF_RANGE;
  TRY(carryless_hw_load(hw, CARRYLESS_HW_SLOT_RESULT_X, x, len));
  return carryless_hw_load(hw, CARRYLESS_HW_SLOT_RESULT_Y, y, len);
}

carryless_hw_status carryless_hw_execute(const carryless_hw *hw, carryless_hw_op op, unsigned d, unsigned a,
                                         unsigned b) {
  if ((d | a | b | (unsigned)op) > 15) return CARRYLESS_HW_OUT_OF_RANGE;
  return run(hw, (uint32_t)op << 16 | (uint32_t)d << 12 | a << 8 | b << 4);
}

carryless_hw_status carryless_hw_wipe(const carryless_hw *hw) {
  const carryless_hw_status status = run(hw, CARRYLESS_HW_COMMAND_WIPE);
  return status == CARRYLESS_HW_WAS_RESET ? CARRYLESS_HW_OK : status;
}

/* ECDH, but for the wipe. */
static carryless_hw_status agree(const carryless_hw *hw, const carryless_hw_curve *curve, const uint8_t *k,
                                 size_t k_len, const uint8_t *x, const uint8_t *y, uint8_t *secret, size_t len) {
  TRY(carryless_hw_set_curve(hw, curve->m, curve->tail, curve->a, curve->b));
  /* An even n, such as 0 or the number of all points, would let the point of order 2 through. */
  if (len != (curve->m + 7) / 8 || curve->n[len - 1] % 2 == 0) return CARRYLESS_HW_OUT_OF_RANGE;

  TRY(carryless_hw_start_multiply(hw, curve->n, len, x, y));
  const carryless_hw_status times_n = await_outcome(hw);
  if (times_n != CARRYLESS_HW_INFINITY) return times_n == CARRYLESS_HW_OK ? CARRYLESS_HW_NOT_IN_SUBGROUP : times_n;

  TRY(carryless_hw_start_multiply(hw, k, k_len, x, y));
  TRY(await_outcome(hw));
  return carryless_hw_load(hw, CARRYLESS_HW_SLOT_RESULT_X, secret, len);
}

carryless_hw_status carryless_hw_ecdh(const carryless_hw *hw, const carryless_hw_curve *curve, const uint8_t *k,
                                      size_t k_len, const uint8_t *x, const uint8_t *y, uint8_t *secret, size_t len) {
  const carryless_hw_status agreed = agree(hw, curve, k, k_len, x, y, secret, len);
  /* This also tells of a reset while the secret was read, which would have turned part of it to zeros. */
  const carryless_hw_status wiped = run(hw, CARRYLESS_HW_COMMAND_WIPE);
  /* A wipe that may not have happened matters more than any other error. */
  const carryless_hw_status status = agreed == CARRYLESS_HW_OK || wiped == CARRYLESS_HW_TIMEOUT ? wiped : agreed;
  if (status != CARRYLESS_HW_OK)
    for (size_t i = 0; i < len; i++) ((volatile uint8_t *)secret)[i] = 0;
  return status;
}
