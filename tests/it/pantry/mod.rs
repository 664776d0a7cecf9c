//! Stock, receipts and money.

mod receipts;
mod stock;
