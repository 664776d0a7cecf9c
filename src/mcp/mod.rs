//! The MCP side: the catalogue, the shape of arguments and replies, and the server.

mod arguments;
pub mod client;
mod confirmation;
mod number;
mod reply;
mod schema;
mod server;
mod tool;

pub use self::server::Server;
pub use self::tool::{Call, Effect, Tool, catalogue};
