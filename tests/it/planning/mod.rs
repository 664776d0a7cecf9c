//! Plans, carts and what they cost.

mod built_in;
mod costing;
mod dishes;
mod guests;
mod limits;
mod plan_properties;
mod receipts;
mod scores;
mod shopping;
mod single_meals;
mod weeks;
