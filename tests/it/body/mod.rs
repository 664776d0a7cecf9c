//! Measurements, training, targets and what is worked out from them.

mod carbs;
mod everyday_questions;
mod exercise;
mod goals;
mod insight;
mod maintenance;
mod measurements;
mod notes;
mod nutrient_limits;
mod own_units;
mod targets;
mod training;
mod watching;
