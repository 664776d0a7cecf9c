//! History in and out: import, export, the report and food tables. No row passes through a model.

pub mod export;
pub mod import;
pub mod report;
pub mod tables;
