//! Names and secrets that nobody can guess.

use crate::error::{Error, Result};

pub fn random_hex<const BYTES: usize>() -> Result<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(Error::internal)?;
    Ok(hex::encode(bytes))
}

pub fn random_secret() -> Result<String> {
    random_hex::<32>()
}
