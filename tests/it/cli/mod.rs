//! The commands and their settings.

mod commands;
mod settings;
