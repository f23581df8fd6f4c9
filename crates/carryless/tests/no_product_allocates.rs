//! Products modulo a prime take no memory from the heap, at any size.

use carryless::{BigUint, PrimeField, Slices};

#[test]
fn no_product_allocates() {
    for words in [1usize, 8, 9, 32, 160, 161, 256] {
        let p = (BigUint::from(1u8) << (64 * words)) - 1u8;
        let ring = <PrimeField>::untested(&p.to_u64_digits()).unwrap();
        let (mut a, b, slices) = (-ring.one(), ring.element(3).unwrap(), Slices::unpacked(&ring));
        let mut run = b.as_words().repeat(3);
        let counts = allocation_counter::measure(|| {
            a *= &b;
            a += &b;
            slices.scale(&mut run, &b);
            slices.square_times(&mut run, 1);
        });
        assert_eq!(counts.count_total, 0, "{words} words");
        assert_eq!((a, slices.get(&run, 2)), (ring.zero(), ring.element(81).unwrap()));
    }
}
