//! Sources, search, barcodes and the household's own foods.

mod allergies;
mod barcodes;
mod data_sets;
mod food_search;
mod food_tables;
mod household_foods;
mod micronutrients;
mod national_tables;
mod pots;
mod warnings_and_sharing;
