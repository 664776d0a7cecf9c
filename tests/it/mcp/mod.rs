//! The server as a client meets it.

mod argument_names;
mod cards;
mod hostile_arguments;
mod protocol;
pub mod tool_list;
