//! Plans, carts and what they cost.

mod costing;
mod dishes;
mod limits;
mod plan_properties;
mod scores;
mod shopping;
mod single_meals;
mod weeks;
