//! The papers' tables: each published figure beside ours, which is counted, timed or computed on every run.
//!
//! ```
//! use carryless_papers::tables::{Figure, Options, Paper};
//!
//! let tables = Paper::LopezDahab.reproduce(&Options::default())?;
//! let row = tables[0].rows.iter().find(|row| row.label == "Algorithm 5, SHIFT").unwrap();
//! assert_eq!((&row.published, &row.ours), (&Some(Figure::Number(17.0)), &Figure::Number(17.0)));
//! # Ok::<(), carryless_papers::Error>(())
//! ```

mod cycle_model;
mod hamburg;
mod koc_acar;
mod krikun_levina;
mod lab;
mod lopez_dahab;
mod shen_jin_you;
mod table;

use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow;

use carryless::{Backend, Monitor};

pub use self::cycle_model::Cycles;
pub use self::table::{Figure, Method, Row, Table};
use crate::Error;

/// One of the five papers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Paper {
    KocAcar,
    LopezDahab,
    Hamburg,
    KrikunLevina,
    ShenJinYou,
}

/// How much time is spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Length {
    /// A few seconds: one try of each row, on short exponents, which gives rough figures.
    Brief,
    /// About a minute. The slowest rows time a short exponent, and are scaled.
    Normal,
    /// Every row whole, which takes many minutes.
    Full,
}

/// How tables are made.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Options<'a> {
    /// How much time is spent.
    pub length: Length,
    /// The costs in Hamburg's model.
    pub cycles: Cycles,
    /// The back end of the tuned engine.
    pub backend: Backend,
    /// Is told how many measurements have been made, and may stop the work.
    pub monitor: Monitor<'a>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        let monitor = &|_| ControlFlow::Continue(());
        Self {
            length: Length::Normal,
            cycles: Cycles::default(),
            backend: Backend::fastest(),
            monitor,
        }
    }
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("length", &self.length)
            .field("cycles", &self.cycles)
            .field("backend", &self.backend)
            .finish_non_exhaustive()
    }
}

impl Paper {
    /// All five.
    pub const ALL: [Self; 5] =
        [Self::KocAcar, Self::LopezDahab, Self::Hamburg, Self::KrikunLevina, Self::ShenJinYou];

    /// Its name, such as `koc-acar`.
    pub fn name(self) -> &'static str {
        ["koc-acar", "lopez-dahab", "hamburg", "krikun-levina", "shen-jin-you"][self as usize]
    }

    /// The paper of this name, or of any one of its authors, in any case and with or without accents.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace('ç', "c").replace('ó', "o").replace(['_', ' '], "-");
        Self::ALL.into_iter().find(|paper| {
            paper.name() == name || paper.name().split('-').any(|author| author == name)
        })
    }

    /// Its authors and title.
    pub fn citation(self) -> &'static str {
        match self {
            Self::KocAcar => "Koç and Acar, Fast Software Exponentiation in GF(2^k)",
            Self::LopezDahab => "López and Dahab, High-Speed Software Multiplication in F_2^m",
            Self::Hamburg => "Hamburg, Implementing Public Key Algorithms on Embedded Systems",
            Self::KrikunLevina => {
                "Krikun and Levina, Parallelized Montgomery Exponentiation in GF(2^k)"
            }
            Self::ShenJinYou => {
                "Shen, Jin and You, Unbalanced Exponent Modular Reduction over Binary Field"
            }
        }
    }

    /// Makes its tables. Whatever is timed is also checked against the tuned engine.
    ///
    /// # Errors
    ///
    /// [`Error::Interrupted`] if the monitor breaks.
    pub fn reproduce(self, options: &Options) -> Result<Vec<Table>, Error> {
        let lab = &lab::Lab::new(options);
        match self {
            Self::KocAcar => koc_acar::tables(lab),
            Self::LopezDahab => lopez_dahab::tables(lab),
            Self::Hamburg => hamburg::tables(lab),
            Self::KrikunLevina => krikun_levina::tables(lab),
            Self::ShenJinYou => shen_jin_you::tables(lab),
        }
    }
}
