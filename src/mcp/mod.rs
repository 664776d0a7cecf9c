//! The MCP server, and the client with which commands try it.

pub mod client;
mod confirmation;
mod instructions;
mod member_needs;
mod prompts;
mod server;
pub mod stdio;

pub use self::server::Server;
