//! Keeping a diary with no terminal: importing, exporting, backing up and restoring, from the chat or the dashboard.

pub mod job;
pub mod manage_data;
pub mod restoring;
pub mod tasks;
