//! The ways between a polynomial and the other forms of many elements.

use alloc::vec::Vec;
use core::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::{Dense, Engine};
use crate::arithmetic::Arithmetic;
use crate::element::out_of_range;
use crate::polynomial::words::Words;
use crate::{AnyField, ByteOrder, Element, Error, Ring, Slices};

/// The coefficients that are converted at a time. It is a multiple of 64.
const PIECE: usize = 4096;

/// Sets a run to the coefficients in a range.
type Fill<'a> = &'a mut dyn FnMut(&mut [u64], Range<usize>) -> Result<(), Error>;

fn pieces(len: usize) -> impl Iterator<Item = Range<usize>> {
    (0..len).step_by(PIECE).map(move |start| {
        crate::checkpoint();
        start..len.min(start + PIECE)
    })
}

impl Engine {
    /// The polynomial whose coefficients have these words. Unlike a run, they are not packed over GF(2).
    pub fn pack(&self, elements: &[u64]) -> Dense {
        if !self.is_packed {
            return Dense { words: elements.into(), len: elements.len() / self.width };
        }
        let word = |bits: &[u64]| bits.iter().rev().fold(0, |word, bit| word << 1 | bit);
        let words: Vec<_> = elements.chunks(64).map(word).collect();
        Dense { words: words.into(), len: elements.len() }
    }

    /// The reverse of [`Engine::pack`], for the coefficients in `range`.
    pub fn unpack(&self, a: &Dense, range: Range<usize>) -> Words {
        let part = self.slice(a, range);
        if !self.is_packed {
            return part.words;
        }
        (0..part.len).map(|k| part.words[k / 64] >> (k % 64) & 1).collect::<Vec<_>>().into()
    }

    /// The polynomial of `len` coefficients that `fill` gives piece by piece, as the items of a run of `slices`.
    pub fn read_pieces(
        &self,
        slices: &Slices<AnyField>,
        len: usize,
        fill: Fill,
    ) -> Result<Dense, Error> {
        let mut a = self.zeros(self.check_length(len as u64)?);
        let mut items = Words::zeroed(slices.words(PIECE.min(len)));
        for piece in pieces(len) {
            fill(&mut items, piece.clone())?;
            let mut elements = Words::zeroed(piece.len() * self.width);
            if !slices.is_packed() {
                elements.copy_from_slice(&items[..piece.len() * self.width]);
            } else if self.has_integer_words() {
                slices.write_integers(&items, &mut elements);
            } else {
                for (index, words) in elements.chunks_mut(self.width).enumerate() {
                    words.copy_from_slice(slices.get(&items, index).as_words());
                }
            }
            let part = self.pack(&elements).words;
            a.words[self.words_for(piece.start)..][..part.len()].copy_from_slice(&part);
        }
        Ok(a)
    }

    /// Gives `take` the coefficients in `range` piece by piece, as the items of a run of `slices`, with their places
    /// within the range.
    pub fn write_pieces(
        &self,
        slices: &Slices<AnyField>,
        a: &Dense,
        range: Range<usize>,
        take: &mut dyn FnMut(&[u64], Range<usize>),
    ) {
        let mut items = Words::zeroed(slices.words(PIECE.min(range.len())));
        for piece in pieces(range.len()) {
            let elements = self.unpack(a, range.start + piece.start..range.start + piece.end);
            if !slices.is_packed() {
                items[..elements.len()].copy_from_slice(&elements);
            } else if self.has_integer_words() {
                slices.set_integers(&mut items, &elements);
            } else {
                for (index, words) in elements.chunks(self.width).enumerate() {
                    slices.set(&mut items, index, &Element::from_canonical(self.field(), words));
                }
            }
            take(&items, piece);
        }
    }

    /// Whether, in a field that [`Slices`] packs, the one word of an element is its integer form.
    fn has_integer_words(&self) -> bool {
        self.has_characteristic_two() || Ring::degree(self.field()) == 1
    }

    /// From the bytes of the items of [`Slices`].
    pub fn read_items(&self, items: &[u8]) -> Result<Dense, Error> {
        let slices = Slices::new(self.field());
        let size = slices.item_bytes();
        Error::check_length(items.len().next_multiple_of(size), items.len())?;
        self.read_pieces(&slices, items.len() / size, &mut |run, piece| {
            let bytes = &items[piece.start * size..piece.end * size];
            cast_slice_mut(run)[..bytes.len()].copy_from_slice(bytes);
            let in_range = slices.are_in_range(run, piece.len());
            if in_range { Ok(()) } else { Err(out_of_range(self.field())) }
        })
    }

    /// Fills `items` with the first coefficients, as the bytes of the items of [`Slices`].
    pub fn write_items(&self, a: &Dense, items: &mut [u8]) -> Result<(), Error> {
        let slices = Slices::new(self.field());
        let size = slices.item_bytes();
        Error::check_length(items.len().next_multiple_of(size), items.len())?;
        self.write_pieces(&slices, a, 0..items.len() / size, &mut |run, piece| {
            let bytes = &mut items[piece.start * size..piece.end * size];
            bytes.copy_from_slice(&cast_slice(run)[..bytes.len()]);
        });
        Ok(())
    }

    /// From the integer forms of the coefficients.
    pub fn read_integers(&self, integers: &[u64]) -> Result<Dense, Error> {
        let slices = Slices::new(self.field());
        let mut fill = |run: &mut [u64], piece| slices.read_integers(run, &integers[piece]);
        self.read_pieces(&slices, integers.len(), &mut fill)
    }

    /// From the encodings of the coefficients.
    pub fn read_bytes(&self, bytes: &[u8], order: ByteOrder) -> Result<Dense, Error> {
        let (slices, size) = (Slices::new(self.field()), self.field.byte_len());
        Error::check_length(bytes.len().next_multiple_of(size), bytes.len())?;
        self.read_pieces(&slices, bytes.len() / size, &mut |run, piece| {
            slices.read_all(run, &bytes[piece.start * size..piece.end * size], order)
        })
    }

    /// The encodings of the first `len` coefficients.
    pub fn to_bytes(&self, a: &Dense, len: usize, order: ByteOrder) -> Vec<u8> {
        let (slices, size) = (Slices::new(self.field()), self.field.byte_len());
        let mut bytes = alloc::vec![0; len * size];
        self.write_pieces(&slices, a, 0..len, &mut |run, piece| {
            slices.write_all(run, &mut bytes[piece.start * size..piece.end * size], order);
        });
        bytes
    }

    /// From the words of the coefficients, which are checked.
    pub fn read_words(&self, elements: &[u64]) -> Result<Dense, Error> {
        Error::check_length(elements.len().next_multiple_of(self.width), elements.len())?;
        self.check_length((elements.len() / self.width) as u64)?;
        match self.field.are_canonical(elements) {
            true => Ok(self.pack(elements)),
            false => Err(out_of_range(self.field())),
        }
    }

    /// A key by which trimmed polynomials sort by degree, and then by their coefficients as integers, from the top.
    pub fn sort_key(&self, a: &Dense) -> (usize, Vec<u8>) {
        if self.is_packed {
            return (a.len, a.words.iter().rev().flat_map(|word| word.to_be_bytes()).collect());
        }
        let bytes = (0..a.len).rev().flat_map(|k| self.get(a, k).to_bytes(ByteOrder::BigEndian));
        (a.len, bytes.collect())
    }
}
