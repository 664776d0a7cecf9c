//! Time, units and the arguments of a call.

mod arguments;
mod name_keys;
mod time;
mod units;
