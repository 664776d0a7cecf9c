//! Plans, carts and what they cost.

mod costing;
mod dishes;
mod plan_properties;
mod scores;
mod shopping;
mod single_meals;
mod weeks;
