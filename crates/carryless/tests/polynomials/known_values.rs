//! Values from PARI/GP.
