//! PokAR.
