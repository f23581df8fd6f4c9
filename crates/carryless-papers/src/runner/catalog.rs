//! The algorithms that make a product or a power, by name.

macro_rules! algorithms {
    ($($Variant:ident $name:literal $description:literal,)*) => {
        /// A way to multiply and to raise to a power. Where a paper has only a product, the power is the
        /// binary method on it. Where it has only a power, the product is the one that the power runs on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Algorithm {
            $(#[doc = $description] $Variant,)*
        }

        impl Algorithm {
            /// Every algorithm.
            pub const ALL: &[Self] = &[$(Self::$Variant),*];

            /// Its name, such as `lopez-dahab-comb`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$Variant => $name,)* }
            }

            /// What it is, in one line.
            pub fn description(self) -> &'static str {
                match self { $(Self::$Variant => $description,)* }
            }
        }
    };
}

algorithms! {
    KocAcarBit "koc-acar-bit" "The bit-level Montgomery product",
    KocAcarWord "koc-acar-word" "The word-level Montgomery product, square and exponentiation",
    KocAcarStandard "koc-acar-standard" "The standard product, square and exponentiation",
    LopezDahabShiftAdd "lopez-dahab-shift-add" "Algorithm 1: shift and add",
    LopezDahabLimLee "lopez-dahab-lim-lee" "Algorithm 3: Lim and Lee's power, on Algorithm 1",
    LopezDahabComb "lopez-dahab-comb" "Algorithm 4: the comb",
    LopezDahabWindow "lopez-dahab-window" "Algorithm 5: the comb on windows of 4 bits",
    LopezDahabOneTable "lopez-dahab-one-table" "The comb on 8 bits, with 256 multiples of a fixed operand",
    LopezDahabTwoTables "lopez-dahab-two-tables" "The comb on 8 bits, with 32 multiples of a fixed operand",
    HamburgSchoolbook "hamburg-schoolbook" "Algorithms 6 and 13, in GF(p^m)",
    HamburgIterative "hamburg-iterative" "Algorithms 7 and 13: iterative Karatsuba, in GF(p^m)",
    HamburgRecursive "hamburg-recursive" "Algorithms 8 and 13: recursive Karatsuba, in GF(p^m)",
    HamburgMontgomery "hamburg-montgomery" "Algorithms 15 and 16: Montgomery's method, in GF(p^m)",
    HamburgBabyGiant "hamburg-baby-giant" "Algorithm 17: baby and giant windows, modulo x^m - ω",
    HamburgSlidingWindow "hamburg-sliding-window" "Section 5.2: sliding windows on the comb, in GF(2^k)",
    KrikunLevinaPeasant "krikun-levina-peasant" "The peasant's product, and the left-to-right power",
    KrikunLevinaMontgomery "krikun-levina-montgomery" "The right-to-left power on bit-level Montgomery products",
    KrikunLevinaParallel "krikun-levina-parallel" "That power with the shared product and square",
    KrikunLevinaWord "krikun-levina-word" "The same a word at a time",
    ShenJinYouUnbalanced "shen-jin-you-unbalanced" "Algorithm 2: the product with unbalanced reduction",
    ShenJinYouBarrett "shen-jin-you-barrett" "The product with Barrett's reduction",
    ShenJinYouMontgomery "shen-jin-you-montgomery" "The Montgomery product",
}

impl Algorithm {
    /// The algorithm of this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|algorithm| algorithm.name().eq_ignore_ascii_case(name))
    }

    /// Whether it is for GF(p^m) with an odd p. All the others are for characteristic 2.
    pub fn is_for_odd_fields(self) -> bool {
        self.name().starts_with("hamburg") && self != Self::HamburgSlidingWindow
    }
}
