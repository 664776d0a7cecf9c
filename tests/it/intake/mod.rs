//! From words to an entry.

mod anchoring;
mod callers_figures;
mod corpus;
mod corrections;
mod countries;
mod estimates;
mod everyday_foods;
mod frying;
mod habits;
mod loose_words;
mod misreadings;
mod named_foods;
mod properties;
mod questions;
mod read_back;
mod rule_removal;
mod same_as;
mod sizes;
mod spoken_amounts;
mod word_cases;
