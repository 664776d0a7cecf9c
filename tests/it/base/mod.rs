//! Time, units and the arguments of a call.

mod arguments;
mod time;
mod units;
