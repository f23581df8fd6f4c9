//! What the fields' own tests cannot reach. Unit tests would compile every kernel a second time.

use carryless_kernels::{Backend, Reduction, binary, ntt, odd};

/// The carry-less product of two words, which is their product modulo x^128.
fn product(backend: Backend, a: u64, b: u64) -> u128 {
    let (mut tail, mut reciprocal, mut value) = ([0; 2], [0; 2], [a, 0]);
    let shape = binary::Shape::derive(128, &mut tail, &mut reciprocal);
    let modulus = binary::Modulus { shape: &shape, tail: &tail, reciprocal: &reciprocal };
    modulus.square_mul(backend, &mut value, 0, &[b, 0], &mut [0; 2 * binary::SCRATCH_ELEMENTS]);
    u128::from(value[1]) << 64 | u128::from(value[0])
}

#[test]
fn word_products_match_shift_and_add() {
    // Dense words fill every hole to the brim.
    let dense = (0..64).flat_map(|i| [u64::MAX << i, u64::MAX >> i, !(1 << i), 1 << i]);
    for a in dense.clone() {
        for b in dense.clone() {
            let bits = (0..64).filter(|i| b >> i & 1 == 1);
            let expected = bits.fold(0, |sum, i| sum ^ u128::from(a) << i);
            for backend in Backend::available() {
                assert_eq!(product(backend, a, b), expected, "{backend}");
            }
        }
    }
}

#[test]
fn known_word_products() {
    for backend in Backend::available() {
        assert_eq!(product(backend, 0xd, 0xa), 0x72);
        assert_eq!(product(backend, 0xffff, 0x1234), 0xe13f1ec);
    }
}

#[test]
fn binary_scratch_stays_within_its_bound() {
    use binary::{Modulus, SCRATCH_ELEMENTS, Shape};
    for words in 1..=2048 {
        let (mut tail, mut reciprocal) = ([0; 2048], [0; 2048]);
        let (tail, reciprocal) = (&mut tail[..words], &mut reciprocal[..words]);
        // A term in the top 32 bits forces Barrett reduction, which needs the most. Fields in registers need one
        // at the very top, whose reciprocal is slow to derive.
        tail[words - 1] = if words <= 9 { 1 << 63 | 1 } else { 1 << 33 | 1 };
        let shape = Shape::derive(64 * words as u32, tail, reciprocal);
        let modulus = Modulus { shape: &shape, tail, reciprocal };
        for backend in Backend::available() {
            assert_eq!(modulus.reduction(backend), Reduction::Barrett);
            let (bound, wanted) = (
                SCRATCH_ELEMENTS * words,
                shape.product_scratch(backend).max(shape.dot_scratch(backend)),
            );
            assert!(modulus.gcd_scratch() <= bound, "{words} words");
            // Only a field that is large enough for a transform may ask for more, and it must work without.
            assert!(
                wanted <= bound
                    || words + 3 >= binary::additive::least_words(backend.has_vectors()),
                "{words} words on {backend}"
            );
            if wanted > bound && words % 255 == 3 {
                let a: Vec<_> =
                    (1..=words as u64).map(|k| k.wrapping_mul(0x9e37_79b9_7f4a_7c15)).collect();
                let [clipped, whole] = [bound, wanted].map(|room| {
                    let (mut product, mut sum, mut scratch) = (a.clone(), a.clone(), vec![0; room]);
                    modulus.square_mul(backend, &mut product, 1, &a, &mut scratch);
                    modulus.dot(backend, &mut sum, &a, &product, &mut scratch);
                    sum
                });
                assert!(clipped == whole, "{words} words on {backend}");
            }
        }
    }
}

#[test]
fn odd_scratch_stays_within_its_bound() {
    use odd::{Modulus, Prime, SCRATCH_ELEMENTS, Shape};
    for prime in [3, 65521, (1 << 31) - 1, (1 << 61) - 1].map(Prime::new) {
        // Modulo x^m − x, and modulo a binomial.
        for (degree, term) in
            (1..=1024).flat_map(|degree| [(degree, degree.min(2) - 1), (degree, 0)])
        {
            let mut tail = vec![0; Shape::words_for(&prime, degree)];
            prime.set_coefficient(&mut tail, term as usize, 1);
            let shape = Shape::derive(prime, degree, &tail, &mut tail.clone());
            let modulus = Modulus { shape: &shape, tail: &tail, reciprocal: &tail };
            let most = Backend::available()
                .map(|backend| shape.product_scratch(backend).max(shape.dot_scratch(backend)))
                .max();
            let most = most.unwrap().max(modulus.gcd_scratch());
            assert!(most <= SCRATCH_ELEMENTS * shape.words(), "{}^{degree}", prime.get());
        }
    }
}

#[test]
fn there_are_enough_primes_for_transforms_over_the_largest_field() {
    let mut primes: Vec<_> = ntt::NttPrime::sequence().map(|prime| prime.get()).collect();
    for &q in &primes {
        assert!(q >> 29 == 1 && (q - 1) % (1 << 15) == 0, "{q}");
        assert!((3..1 << 15).step_by(2).all(|divisor| q % divisor != 0), "{q}");
    }
    primes.sort_unstable();
    assert!(primes.is_sorted_by(|a, b| a < b));
    assert!((1500..2048).contains(&primes.len()));
}

/// Fields choose only some of these shapes.
#[test]
fn transforms_of_every_truncation_and_leaf_multiply() {
    const Q: u64 = 998_244_353;
    let prime = ntt::NttPrime::new(Q).unwrap();
    let shapes = [1, 2, 4]
        .into_iter()
        .flat_map(|leaf| (4..=32).step_by(4).map(move |kept| ntt::Shape { whole: 32, leaf, kept }));
    for shape in shapes {
        let length = shape.kept * ntt::LANES;
        let powers = std::iter::successors(Some(Q - 1), |power| Some(power * 12_345 % Q));
        let coefficients: Vec<_> = powers.take(length + 1).collect();
        let (a, b) = coefficients.split_at(length / 5);
        let mut expected = vec![0; length];
        for (i, a) in a.iter().enumerate() {
            expected[i..].iter_mut().zip(b).for_each(|(sum, b)| *sum = (*sum + a * b) % Q);
        }
        for backend in Backend::available() {
            let kernel = ntt::Kernel { backend, prime };
            let mut roots = vec![ntt::Factor::default(); shape.roots()];
            ntt::fill_roots(&kernel, &mut roots);
            let tree = ntt::Tree { kernel, shape, roots: &roots, checkpoint: || () };
            // What the memory holds at first must not matter.
            let memory = |vectors| vec![[u32::MAX; ntt::LANES]; vectors];
            let [a, b] = [a, b].map(|operand| {
                let (mut data, filled) = (memory(shape.whole), operand.len().div_ceil(ntt::LANES));
                kernel.load(&mut data[..filled], operand, Q, None);
                tree.forward(&mut data, filled);
                data
            });
            let mut product = memory(shape.whole);
            tree.multiply(&mut product, [&a, &b], false, &mut memory(shape.product_scratch()));
            tree.inverse(&mut product);
            let halvings = prime.inverse_power_of_two(shape.levels());
            kernel.scale(&mut product, prime.factor((0..3).fold(halvings, |f, _| prime.scaled(f))));
            let found = product.as_flattened()[..length].iter().map(|&c| u64::from(c));
            assert!(found.eq(expected.iter().copied()), "{backend} {} {}", shape.leaf, shape.kept);
        }
    }
}

#[test]
fn a_sliced_table_gives_the_entries_of_the_plain_one() {
    use carryless_kernels::sliced::{self, BATCH, Indices, MAX_WIDTH};
    let mixed = |k: usize| (k as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let sizes = [1, 2, 3, 4, 5, 8, 11]
        .into_iter()
        .flat_map(|words| [4, 5, 8, 9, MAX_WIDTH].map(|width| (words, width)));
    for (words, width) in sizes {
        let table: Vec<u64> = (0..words << width).map(mixed).collect();
        for backend in Backend::available() {
            let Some(entry) = sliced::entry_words(backend, words) else { continue };
            let mut slices = vec![0; entry << width];
            sliced::slice(backend, &mut slices, &table, words);
            for count in [1, 16, 17, 64, 83] {
                let last = (1 << width) - 1;
                let indices: Vec<u32> =
                    (1..count).map(|k| (mixed(k) >> 40) as u32 & last).chain([last]).collect();
                let batches: Vec<_> = indices
                    .chunks(BATCH)
                    .map(|batch| Indices::take(batch.iter().copied()))
                    .collect();
                // The word between two entries must stay as it is.
                let mut found = vec![7; count * (words + 1)];
                sliced::select(backend, (&mut found, words + 1), (&slices, words), &batches);
                let entry = |&index: &u32| {
                    table[index as usize * words..][..words].iter().chain(&[7]).copied()
                };
                assert!(
                    found.into_iter().eq(indices.iter().flat_map(entry)),
                    "{count} of {words} words, width {width}, on {backend}"
                );
            }
        }
    }
}
