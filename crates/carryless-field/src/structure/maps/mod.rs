//! Maps between fields of one characteristic p. Each is linear over GF(p), and so is a matrix.
//!
//! | Module | Holds |
//! |---|---|
//! | `linear` | such a matrix, and its action on many elements |
//! | `embedding` | isomorphisms, and embeddings of subfields |
//! | `root` | the root of a modulus that an embedding needs |
//! | `basis` | coordinates over a subfield: towers and normal bases |
//! | `normal` | the test and the search for normal elements |

mod basis;
mod embedding;
mod linear;
mod normal;
mod root;

pub use basis::Basis;
pub use embedding::Embedding;
pub(crate) use normal::least_normal_element;
