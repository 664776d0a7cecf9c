//! Checks of the whole product.

mod exact_model;
mod guide;
mod structure;
