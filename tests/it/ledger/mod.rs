//! The diary's entries: storing, reading and removing them.

mod days_and_search;
mod drafts;
mod duplicates;
mod removal;
