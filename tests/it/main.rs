//! Drives the built binary through a real MCP client, against real Postgres.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod allergies;
mod argument_names;
mod arguments;
mod automatic_backups;
mod backups;
mod barcodes;
mod cards;
mod catalogue;
mod chatter;
#[cfg(unix)]
mod cluster;
mod commands;
mod corpus;
mod corrections;
mod costing;
mod countries;
mod coverage;
#[cfg(unix)]
mod crashes;
mod data_sets;
mod dishes;
mod drafts;
mod duplicates;
mod estimates;
mod export;
#[cfg(unix)]
mod external;
mod food_search;
mod food_tables;
mod frying;
mod gaps;
mod goals;
mod guide;
mod habits;
mod hostile_arguments;
mod household;
mod household_foods;
mod import;
mod import_apple_health;
mod import_devices;
mod import_files;
mod import_overlaps;
mod import_sheets;
mod insight;
mod installer;
mod isolation;
mod limits;
#[cfg(unix)]
mod lost_homes;
mod maintenance;
mod measurements;
mod micronutrients;
mod misreadings;
mod model;
mod notes;
mod nutrition;
mod oauth;
mod outside_issuer;
mod pantry;
mod plan_properties;
mod plans;
#[cfg(unix)]
mod pooler;
#[cfg(unix)]
mod postgres_versions;
mod properties;
mod protocol;
mod read_back;
mod reading;
mod receipts;
mod recorded;
mod recovery;
mod reference;
mod releases;
mod remote;
mod removal;
mod rule_removal;
mod same_as;
mod settings;
mod shopping;
mod sizes;
mod strangers;
mod structure;
#[cfg_attr(windows, expect(dead_code, reason = "some of it serves only the tests for Unix"))]
mod support;
mod targets;
mod time;
mod training;
mod units;
mod weeks;
