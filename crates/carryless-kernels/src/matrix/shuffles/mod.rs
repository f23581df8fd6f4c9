//! Products by byte shuffles, which look up a table of 16 bytes in constant time.
//!
//! Multiplying by a constant is linear over GF(2). So each of these products is a matrix of *maps*, linear
//! functions from a byte to a byte, applied to rows of bytes:
//!
//! ```text
//! output[i][j] = Σ over k of map[i][k](input[k][j])
//! ```
//!
//! A map is given as a word, whose byte b is the image of bit b. It becomes two tables, for the low and the
//! high four bits of its argument (Plank, Greenan and Miller, "Screaming fast Galois field arithmetic using
//! Intel SIMD instructions", 2013). `layouts` says what the maps, inputs and outputs are in each field.
//! On the back end `avx512`, GFNI applies a map in one instruction.

mod layouts;
mod streaming;
mod tables;

use self::layouts::{BAND, Bits, Bytes, DEPTH, Layout, MapVector, PairsOfBytes};
use self::tables::{OUTPUTS, TABLE_WORDS, VECTORS, add_look_ups, nibbles_of, tabulate};
use super::block::Product;
use crate::inlining::inlined_into;
use crate::simd::{Cpu, MAX_LANES, Vector};

/// The outputs, inputs, and bytes in each of those, for a product in GF(2^`degree`).
fn sizes(degree: u32, rows: usize, depth: usize, words: usize) -> [usize; 3] {
    match degree {
        1 => [8 * words, depth.div_ceil(8), rows],
        2..=8 => [rows, depth, 8 * words],
        _ => [2 * rows, 2 * depth, 4 * words],
    }
}

/// Whether a product of these dimensions is left to [`streaming`].
pub(super) fn streams(degree: u32, rows: usize, depth: usize) -> bool {
    (2..=8).contains(&degree) && (rows <= 12 || depth <= 24)
}

/// The words of scratch for a product of these dimensions.
pub(super) fn scratch(degree: u32, rows: usize, depth: usize, words: usize) -> usize {
    if streams(degree, rows, depth) {
        return streaming::scratch(depth);
    }
    let [outputs, inputs, bytes] = sizes(degree, rows, depth, words);
    let (width, inputs) = (bytes.next_multiple_of(16 * MAX_LANES * VECTORS) / 8, inputs.min(DEPTH));
    let maps = if degree == 1 {
        inputs * BAND
    } else {
        outputs.next_multiple_of(OUTPUTS).min(BAND) * DEPTH
    };
    width * (outputs.next_multiple_of(OUTPUTS) + 2 * inputs)
        + OUTPUTS * inputs * TABLE_WORDS
        + maps
        + 2 * MAX_LANES
}

/// The product modulo x^`degree` + `tail`.
pub(super) fn add_product<C: Cpu>(
    cpu: C,
    degree: u32,
    tail: u16,
    product: Product,
    scratch: &mut [u64],
) {
    let sizes = sizes(degree, product.c.len(), product.b.rows, product.b.width);
    match degree {
        1 => inlined_into!(cpu.enter, run(cpu, Bits, sizes, product, scratch)),
        _ if streams(degree, product.c.len(), product.b.rows) => inlined_into!(
            cpu.enter,
            streaming::add_product(cpu, Bytes { degree, tail }, product, scratch)
        ),
        2..=8 => {
            inlined_into!(cpu.enter, run(cpu, Bytes { degree, tail }, sizes, product, scratch))
        }
        _ => inlined_into!(
            cpu.enter,
            run(cpu, PairsOfBytes { degree, tail }, sizes, product, scratch)
        ),
    }
}

#[inline(always)]
fn run<C: Cpu<Wide = V>, V: Vector<Token = C>, L: Layout>(
    cpu: C,
    layout: L,
    [outputs, inputs, bytes]: [usize; 3],
    mut product: Product,
    scratch: &mut [u64],
) {
    let vectors = bytes.div_ceil(8 * V::WORDS).next_multiple_of(VECTORS);
    let (sums, rest) =
        V::within(cpu, scratch).split_at_mut(outputs.next_multiple_of(OUTPUTS) * vectors);
    let (nibbles, rest) = rest.split_at_mut(2 * inputs.min(DEPTH) * vectors);
    let (tables, maps) =
        V::as_words_mut(rest).split_at_mut(OUTPUTS * inputs.min(DEPTH) * TABLE_WORDS);
    let tables = tables.as_chunks_mut::<TABLE_WORDS>().0.as_chunks_mut::<OUTPUTS>().0;
    let nibbles = nibbles.as_chunks_mut::<VECTORS>().0.as_chunks_mut::<2>().0;

    for first in (0..inputs).step_by(DEPTH) {
        let depth = DEPTH.min(inputs - first);
        // The inputs that one sum in registers needs lie together.
        layout.read_inputs(
            cpu,
            &product,
            first..first + depth,
            vectors,
            #[inline(always)]
            |k, j, input: V| {
                let [low, high] = &mut nibbles[j / VECTORS * depth + k - first];
                [low[j % VECTORS], high[j % VECTORS]] = nibbles_of(cpu, input);
            },
        );
        for (group, sums) in sums.chunks_exact_mut(OUTPUTS * vectors).enumerate() {
            let output = OUTPUTS * group;
            if output.is_multiple_of(BAND) {
                layout.write_maps::<MapVector<C>>(
                    C::UpToTwoLanes::from(cpu),
                    &product,
                    output..outputs.min(output + BAND),
                    first..first + depth,
                    maps,
                );
            }
            for (k, tables) in tables[..depth].iter_mut().enumerate() {
                for (i, table) in tables.iter_mut().enumerate() {
                    tabulate::<V>(cpu, maps[L::map_index(output % BAND + i, k)], table);
                }
            }
            for (pair, nibbles) in nibbles.chunks_exact(depth).take(vectors / VECTORS).enumerate() {
                for (i, terms) in look_up(cpu, &tables[..depth], nibbles).into_iter().enumerate() {
                    for (sum, term) in
                        sums[i * vectors + VECTORS * pair..][..VECTORS].iter_mut().zip(terms)
                    {
                        *sum = if first == 0 { term } else { *sum ^ term };
                    }
                }
            }
        }
    }
    layout.add_outputs(cpu, &mut product, sums, vectors);
}

/// For each output and vector, the sum over all inputs of their nibbles looked up in their tables.
#[inline(always)]
fn look_up<V: Vector>(
    cpu: V::Token,
    tables: &[[[u64; TABLE_WORDS]; OUTPUTS]],
    nibbles: &[[[V; VECTORS]; 2]],
) -> [[V; VECTORS]; OUTPUTS] {
    let (mut sums, nibbles) = ([[V::zero(cpu); VECTORS]; OUTPUTS], &nibbles[..tables.len()]);
    for k in 0..tables.len() {
        add_look_ups(cpu, &mut sums, &tables[k], &nibbles[k]);
    }
    sums
}
