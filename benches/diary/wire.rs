//! The least that an MCP client can be, so that the figures are the server's and not a client library's.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub struct Wire {
    pub server: Child,
    replies: RefCell<BufReader<ChildStdout>>,
}

impl Wire {
    pub fn start(mut command: Command) -> Self {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let wire = Self { replies: BufReader::new(server.stdout.take().unwrap()).into(), server };
        let client = json!({"name": "benchmark", "version": "1"});
        wire.ask("initialize", json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client}));
        wire.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        wire
    }

    fn send(&self, message: Value) {
        self.server.stdin.as_ref().unwrap().write_all(format!("{message}\n").as_bytes()).unwrap();
    }

    /// The reply's line, unparsed.
    pub fn ask(&self, method: &str, params: Value) -> String {
        self.send(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        let mut line = String::new();
        self.replies.borrow_mut().read_line(&mut line).unwrap();
        line
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        // Waiting closes its input, which is its signal to exit.
        let _ = self.server.wait();
    }
}
