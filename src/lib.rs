//! MacroMCP's internals, shared with its tests and benchmark. The stable interface is the binary's; this is not.

pub mod app;
pub mod body;
pub mod cards;
pub mod cli;
pub mod db;
pub mod decimal;
pub mod diary;
pub mod error;
mod food_tables;
pub mod foods;
pub mod http;
pub mod keeping;
pub mod kitchen;
pub mod mcp;
pub mod net;
pub mod places;
pub mod random;
pub mod settings;
pub mod shapes;
pub mod text;
pub mod tool;
pub mod training;
pub mod transfer;
