//! Import and export.

mod app_exports;
mod apple_health;
mod devices;
mod export;
mod file_forms;
mod overlaps;
mod own_sheets;
mod yazio;
