//! Integer arithmetic on words, with its carries, in constant time.
//!
//! On a CPU of fewer than 64 bits, the compiler finds the carry out of a word by comparing two
//! words, and on some it compares with a branch. So on those CPUs each word is cut into halves of
//! 32 bits, whose sums fit in a word, and the carry is read from the upper half.

/// Whether a word fits in one of the CPU's registers.
const IS_NATIVE: bool = cfg!(target_pointer_width = "64");

/// The low and the high half of a word.
#[inline(always)]
const fn halves(word: u64) -> (u64, u64) {
    (word as u32 as u64, word >> 32)
}

/// The integer product of two 16-bit values.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn mul16(a: u16, b: u16) -> u32 {
    cfg_select! {
        // The compiler would call a helper that makes three such products.
        target_arch = "m68k" => {
            let product;
            // SAFETY: this is `mulu.w %d1, %d0`, which touches no memory.
            unsafe {
                core::arch::asm!(
                    ".short 0xc0c1",
                    inout("d0") u32::from(a) => product,
                    in("d1") b,
                    options(pure, nomem, nostack),
                );
            }
            product
        }
        _ => { u32::from(a) * u32::from(b) }
    }
}

/// a + b + `carry`, and the carry out. Each carry is 0 or 1.
#[inline(always)]
pub const fn add(a: u64, b: u64, carry: u64) -> (u64, u64) {
    if IS_NATIVE {
        let sum = (a as u128).wrapping_add(b as u128).wrapping_add(carry as u128);
        return (sum as u64, (sum >> 64) as u64);
    }
    let ((a_low, a_high), (b_low, b_high)) = (halves(a), halves(b));
    let (low, carry) = halves(a_low.wrapping_add(b_low).wrapping_add(carry));
    let (high, carry) = halves(a_high.wrapping_add(b_high).wrapping_add(carry));
    (high << 32 | low, carry)
}

/// [`add`] with carries as flags, which the compiler joins into one chain of instructions.
#[inline(always)]
pub fn add_with_flag(a: u64, b: u64, carry: bool) -> (u64, bool) {
    cfg_select! {
        // From portable code, the compiler breaks some chains into comparisons and double shifts.
        target_arch = "x86_64" => {
            let mut sum = 0;
            let carry = core::arch::x86_64::_addcarry_u64(carry.into(), a, b, &mut sum);
            (sum, carry != 0)
        }
        target_pointer_width = "64" => { a.carrying_add(b, carry) }
        _ => {
            let (sum, carry) = add(a, b, carry.into());
            (sum, carry & 1 == 1)
        }
    }
}

/// a − b − `borrow`, and the borrow out.
#[inline(always)]
pub fn sub_with_flag(a: u64, b: u64, borrow: bool) -> (u64, bool) {
    if IS_NATIVE {
        return a.borrowing_sub(b, borrow);
    }
    let (difference, carry) = add_with_flag(a, !b, !borrow);
    (difference, !carry)
}

/// The low and the high word of a·b + c + d, which cannot overflow.
#[inline(always)]
pub fn mul_add_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    if IS_NATIVE {
        return a.carrying_mul_add(b, c, d);
    }
    let (low, high) = mul_add(a, b, c);
    let (low, carry) = add(low, d, 0);
    (low, add(high, carry, 0).0)
}

/// `sum` + a·b, which must fit in two words. Both sums are a low and a high word.
#[inline(always)]
pub(crate) fn add_product(sum: (u64, u64), a: u64, b: u64) -> (u64, u64) {
    if IS_NATIVE {
        let sum = u128::from(sum.1) << 64 | u128::from(sum.0);
        let sum = sum.wrapping_add(u128::from(a).wrapping_mul(b.into()));
        return (sum as u64, (sum >> 64) as u64);
    }
    let (low, high) = mul_add(a, b, sum.0);
    (low, add(high, sum.1, 0).0)
}

/// The low and the high word of a·b + c.
#[inline(always)]
pub const fn mul_add(a: u64, b: u64, c: u64) -> (u64, u64) {
    if IS_NATIVE {
        let sum = (a as u128).wrapping_mul(b as u128).wrapping_add(c as u128);
        return (sum as u64, (sum >> 64) as u64);
    }
    mul_add_by_halves(a, b, c)
}

/// [`mul_add`] by schoolbook multiplication in base 2^32.
const fn mul_add_by_halves(a: u64, b: u64, c: u64) -> (u64, u64) {
    // Four values below 2^32 give a·b + c + d ≤ (2^32 − 1)² + 2·(2^32 − 1) = 2^64 − 1.
    #[inline(always)]
    const fn step(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
        halves(a.wrapping_mul(b).wrapping_add(c).wrapping_add(d))
    }
    let ((a0, a1), (b0, b1), (c0, c1)) = (halves(a), halves(b), halves(c));
    let (r0, carry) = step(a0, b0, c0, 0);
    let (middle, upper) = step(a0, b1, c1, carry);
    let (r1, carry) = step(a1, b0, middle, 0);
    let (r2, r3) = step(a1, b1, upper, carry);
    (r1 << 32 | r0, r3 << 32 | r2)
}
