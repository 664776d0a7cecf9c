//! Measurements, training, targets and what is worked out from them.

mod goals;
mod insight;
mod maintenance;
mod measurements;
mod notes;
mod nutrient_limits;
mod targets;
mod training;
