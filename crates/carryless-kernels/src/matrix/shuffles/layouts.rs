//! How the product in each kind of field is one of maps and bytes.

use core::ops::Range;

use bytemuck::cast_slice;

use crate::matrix::block::Product;
use crate::simd::{Cpu, MAX_LANES, Vector};

/// The inputs that are taken in one pass.
pub(super) const DEPTH: usize = 64;
/// The outputs whose maps are made together.
pub(super) const BAND: usize = 32;

/// The vector in which maps are made, one for each of its bytes. A band has too few maps for four lanes.
pub(super) type MapVector<C> = <<C as Cpu>::UpToTwoLanes as Cpu>::Wide;

/// Inputs and outputs are rows of vectors. Every method must be `#[inline(always)]`.
pub(super) trait Layout: Copy {
    /// Calls `store` with k, j and vector j of input k, for each j below `vectors`.
    fn read_inputs<V: Vector>(
        self,
        cpu: V::Token,
        product: &Product,
        inputs: Range<usize>,
        vectors: usize,
        store: impl FnMut(usize, usize, V),
    );

    /// Writes the maps of one band of outputs and one pass of inputs.
    fn write_maps<V: Vector>(
        self,
        cpu: V::Token,
        product: &Product,
        outputs: Range<usize>,
        inputs: Range<usize>,
        maps: &mut [u64],
    );

    /// Where that puts a map, given its place in the band and in the pass.
    fn map_index(output: usize, input: usize) -> usize;

    /// Adds to C the outputs, which have `vectors` vectors each.
    fn add_outputs<V: Vector>(
        self,
        cpu: V::Token,
        product: &mut Product,
        outputs: &[V],
        vectors: usize,
    );
}

/// GF(2^m) for m from 2 to 8. The maps are the entries of A, and the inputs and outputs are the rows of B
/// and C.
#[derive(Clone, Copy)]
pub(super) struct Bytes {
    pub degree: u32,
    pub tail: u16,
}

/// GF(2^m) for m from 9 to 16. A row is two inputs or outputs, its low bytes and its high bytes, and an
/// entry of A is four maps.
#[derive(Clone, Copy)]
pub(super) struct PairsOfBytes {
    pub degree: u32,
    pub tail: u16,
}

/// GF(2), where the roles are transposed. A map is 8 rows and 8 columns of B, and an input or an output is
/// one byte of every row of A or C. A look-up is then a step of the Method of Four Russians (Arlazarov, Dinic,
/// Kronrod and Faradžev, 1970).
#[derive(Clone, Copy)]
pub(super) struct Bits;

/// Vector `index` of a row, with zeros past its end.
#[inline(always)]
fn vector_at<V: Vector>(cpu: V::Token, row: &[u64], index: usize) -> V {
    V::load_up_to(cpu, row.get(index * V::WORDS..).unwrap_or(&[]))
}

#[inline(always)]
fn add_at<V: Vector>(cpu: V::Token, row: &mut [u64], index: usize, term: V) {
    if let Some(rest @ [_, ..]) = row.get_mut(index * V::WORDS..) {
        (V::load_up_to(cpu, rest) ^ term).store_up_to(rest);
    }
}

/// In each lane, the transpose of N rows of 16 bytes: the result holds byte 0 of every row, then byte 1 of
/// every row, and so on. Each round interleaves the first half of the rows with the second.
#[inline(always)]
fn transpose<V: Vector, const N: usize>(mut rows: [V; N]) -> [V; N] {
    for _ in 0..N.ilog2() {
        let earlier = rows;
        for i in 0..N / 2 {
            [rows[2 * i], rows[2 * i + 1]] = earlier[i].interleave_bytes(earlier[i + N / 2]);
        }
    }
    rows
}

/// Writes a map for each byte of a vector, where `images[b]` holds the images of bit b.
#[inline(always)]
fn store_maps<V: Vector>(images: [V; 8], maps: &mut [u64]) {
    let maps = &mut maps[..16 * V::LANES];
    for (i, pairs) in transpose(images).into_iter().enumerate() {
        for lane in 0..V::LANES {
            pairs.lane(lane).store(&mut maps[16 * lane + 2 * i..]);
        }
    }
}

/// The same for a whole row of maps, from rows of bytes.
#[inline(always)]
fn store_row_of_maps<V: Vector, const N: usize>(
    cpu: V::Token,
    images: &[[u8; N]; 8],
    count: usize,
    maps: &mut [u64],
) {
    for start in (0..count).step_by(8 * V::WORDS) {
        let mut vectors = [V::zero(cpu); 8];
        for (vector, images) in vectors.iter_mut().zip(images) {
            *vector = V::load_bytes(cpu, &images[start..]);
        }
        store_maps(vectors, &mut maps[start..]);
    }
}

/// The N entries of a row from `start` on, with zeros past its end.
#[inline(always)]
fn entries<T: bytemuck::Pod, const N: usize>(row: &[u64], start: usize) -> [T; N] {
    let (rest, mut entries) = (&cast_slice(row)[start..], [T::zeroed(); N]);
    match rest.first_chunk() {
        Some(all) => entries = *all,
        None => entries[..rest.len()].copy_from_slice(rest),
    }
    entries
}

impl Layout for Bytes {
    #[inline(always)]
    fn read_inputs<V: Vector>(
        self,
        cpu: V::Token,
        product: &Product,
        inputs: Range<usize>,
        vectors: usize,
        mut store: impl FnMut(usize, usize, V),
    ) {
        for k in inputs {
            let row = product.b.row(k);
            for j in 0..vectors {
                store(k, j, vector_at(cpu, row, j));
            }
        }
    }

    #[inline(always)]
    fn write_maps<V: Vector>(
        self,
        cpu: V::Token,
        product: &Product,
        outputs: Range<usize>,
        inputs: Range<usize>,
        maps: &mut [u64],
    ) {
        let (top, modulus) = (1 << (self.degree - 1), (self.tail | 1 << self.degree) as u8);
        for (i, maps) in outputs.zip(maps.chunks_exact_mut(DEPTH)) {
            // The image of bit b is the entry times x^b.
            let (mut multiples, mut images) =
                (entries::<u8, DEPTH>(product.a.row(i), inputs.start), [[0; DEPTH]; 8]);
            for images in &mut images {
                *images = multiples;
                for a in &mut multiples {
                    *a = *a << 1 ^ modulus & u8::from(*a & top != 0).wrapping_neg();
                }
            }
            store_row_of_maps::<V, _>(cpu, &images, inputs.len(), maps);
        }
    }

    #[inline(always)]
    fn map_index(output: usize, input: usize) -> usize {
        output * DEPTH + input
    }

    #[inline(always)]
    fn add_outputs<V: Vector>(
        self,
        _: V::Token,
        product: &mut Product,
        outputs: &[V],
        vectors: usize,
    ) {
        for (row, output) in product.c.iter_mut().zip(outputs.chunks_exact(vectors)) {
            crate::words::add(row, V::as_words(output));
        }
    }
}

impl Layout for PairsOfBytes {
    #[inline(always)]
    fn read_inputs<V: Vector>(
        self,
        cpu: V::Token,
        product: &Product,
        inputs: Range<usize>,
        vectors: usize,
        mut store: impl FnMut(usize, usize, V),
    ) {
        let evens_first = V::splat(cpu, 0x0e0c_0a08_0604_0200, 0x0f0d_0b09_0705_0301);
        for k in inputs.step_by(2) {
            let row = product.b.row(k / 2);
            for j in 0..vectors {
                let first = vector_at::<V>(cpu, row, 2 * j).shuffle_bytes(evens_first);
                let second = vector_at::<V>(cpu, row, 2 * j + 1).shuffle_bytes(evens_first);
                store(k, j, first.lows(second));
                store(k + 1, j, first.highs(second));
            }
        }
    }

    #[inline(always)]
    fn write_maps<V: Vector>(
        self,
        cpu: V::Token,
        product: &Product,
        outputs: Range<usize>,
        inputs: Range<usize>,
        maps: &mut [u64],
    ) {
        const ENTRIES: usize = DEPTH / 2;
        let (top, modulus) = (1 << (self.degree - 1), self.tail | (1u32 << self.degree) as u16);
        for (i, maps) in outputs.step_by(2).zip(maps.chunks_exact_mut(2 * DEPTH)) {
            let mut multiples = entries::<u16, ENTRIES>(product.a.row(i / 2), inputs.start / 2);
            for input_byte in 0..2 {
                let [mut low, mut high] = [[[0; ENTRIES]; 8]; 2];
                for (low, high) in low.iter_mut().zip(&mut high) {
                    for (j, a) in multiples.iter_mut().enumerate() {
                        (low[j], high[j]) = (*a as u8, (*a >> 8) as u8);
                        *a = *a << 1 ^ modulus & u16::from(*a & top != 0).wrapping_neg();
                    }
                }
                for (output_byte, images) in [&low, &high].into_iter().enumerate() {
                    let maps = &mut maps[Self::map_index(output_byte, input_byte)..];
                    store_row_of_maps::<V, _>(cpu, images, inputs.len() / 2, maps);
                }
            }
        }
    }

    #[inline(always)]
    fn map_index(output: usize, input: usize) -> usize {
        output * DEPTH + input % 2 * (DEPTH / 2) + input / 2
    }

    #[inline(always)]
    fn add_outputs<V: Vector>(
        self,
        cpu: V::Token,
        product: &mut Product,
        outputs: &[V],
        vectors: usize,
    ) {
        for (row, both) in product.c.iter_mut().zip(outputs.chunks_exact(2 * vectors)) {
            for (j, (low, &high)) in both.iter().zip(&both[vectors..]).enumerate() {
                let [first, second] = low.interleave_bytes(high);
                add_at(cpu, row, 2 * j, first);
                add_at(cpu, row, 2 * j + 1, second);
            }
        }
    }
}

impl Layout for Bits {
    #[inline(always)]
    fn read_inputs<V: Vector>(
        self,
        cpu: V::Token,
        product: &Product,
        inputs: Range<usize>,
        vectors: usize,
        mut store: impl FnMut(usize, usize, V),
    ) {
        for j in 0..vectors {
            for start in inputs.clone().step_by(16) {
                let mut rows = [V::zero(cpu); 16];
                for (i, vector) in rows.iter_mut().enumerate() {
                    let mut lanes = [V::Lane::zero(cpu.into()); MAX_LANES];
                    for (lane, bytes) in lanes[..V::LANES].iter_mut().enumerate() {
                        let row = product.a.row_or_empty(16 * (V::LANES * j + lane) + i);
                        *bytes = vector_at(cpu.into(), row, start / 16);
                    }
                    *vector = V::from_lanes(cpu, &lanes);
                }
                for (k, column) in (start..inputs.end).zip(transpose(rows)) {
                    store(k, j, column);
                }
            }
        }
    }

    #[inline(always)]
    fn write_maps<V: Vector>(
        self,
        cpu: V::Token,
        product: &Product,
        outputs: Range<usize>,
        inputs: Range<usize>,
        maps: &mut [u64],
    ) {
        for (k, maps) in inputs.zip(maps.chunks_exact_mut(BAND)) {
            for start in outputs.clone().step_by(8 * V::WORDS) {
                let mut images = [V::zero(cpu); 8];
                for (bit, images) in images.iter_mut().enumerate() {
                    *images =
                        vector_at(cpu, product.b.row_or_empty(8 * k + bit), start / (8 * V::WORDS));
                }
                store_maps(images, &mut maps[start - outputs.start..]);
            }
        }
    }

    #[inline(always)]
    fn map_index(output: usize, input: usize) -> usize {
        input * BAND + output
    }

    #[inline(always)]
    fn add_outputs<V: Vector>(
        self,
        cpu: V::Token,
        product: &mut Product,
        outputs: &[V],
        vectors: usize,
    ) {
        for (j, rows) in product.c.chunks_mut(16 * V::LANES).enumerate() {
            for (index, outputs) in outputs.chunks(16 * vectors).enumerate() {
                let mut columns = [V::zero(cpu); 16];
                for (column, output) in columns.iter_mut().zip(outputs.chunks_exact(vectors)) {
                    *column = output[j];
                }
                for (i, vector) in transpose(columns).into_iter().enumerate() {
                    for lane in 0..V::LANES {
                        if let Some(row) = rows.get_mut(16 * lane + i) {
                            add_at(cpu.into(), row, index, vector.lane(lane));
                        }
                    }
                }
            }
        }
    }
}
