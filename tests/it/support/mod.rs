mod corpus;
mod every_tool;
mod faults;
mod home;
mod kitchen;
mod meals;
mod member;
mod page;
mod random;
mod remote;
mod transfer;
mod world;

use std::sync::{Barrier, LazyLock};

pub use serde_json::{Value, json};

pub use self::corpus::*;
pub use self::every_tool::*;
pub use self::faults::*;
pub use self::home::*;
pub use self::kitchen::*;
pub use self::meals::*;
pub use self::member::*;
pub use self::page::*;
pub use self::random::*;
pub use self::remote::*;
pub use self::transfer::*;
pub use self::world::*;

pub const BINARY: &str = env!("CARGO_BIN_EXE_macromcp");

pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    static RUNTIME: LazyLock<tokio::runtime::Runtime> =
        LazyLock::new(|| tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap());
    RUNTIME.block_on(future)
}

/// Runs `work` for each of `inputs` at the same moment.
pub fn race<I: Sync, T: Send>(inputs: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let start = Barrier::new(inputs.len());
    let run = |input| {
        start.wait();
        work(input)
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = inputs.iter().map(|input| scope.spawn(|| run(input))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// The binary, with none of the developer's own settings.
pub fn command() -> std::process::Command {
    command_of(BINARY)
}

pub fn command_of(binary: impl AsRef<std::ffi::OsStr>) -> std::process::Command {
    let mut command = std::process::Command::new(binary);
    for (key, _) in std::env::vars().filter(|(key, _)| key.starts_with("MACROMCP_") && key != "MACROMCP_PG_BIN") {
        command.env_remove(key);
    }
    command
        .env("MACROMCP_OFF_URL", "off")
        .env("MACROMCP_TABLES_URL", "off")
        .env("NO_PROXY", "*")
        .stdin(std::process::Stdio::null());
    command
}

pub trait Json {
    /// A copy with these fields set.
    fn with(&self, fields: Value) -> Value;
    fn text(&self) -> &str;
    fn list(&self) -> &[Value];
    /// One field of each member of a list.
    fn each(&self, pointer: &str) -> Value;
}

impl Json for Value {
    fn with(&self, fields: Value) -> Value {
        let mut copy = self.clone();
        copy.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        copy
    }

    fn text(&self) -> &str {
        self.as_str().unwrap_or_else(|| panic!("not text: {self}"))
    }

    fn list(&self) -> &[Value] {
        self.as_array().unwrap_or_else(|| panic!("not a list: {self}"))
    }

    fn each(&self, pointer: &str) -> Value {
        self.list().iter().map(|member| member.pointer(pointer).cloned().unwrap_or_default()).collect()
    }
}

pub trait Pick {
    /// These fields, named with spaces between, as a list.
    fn pick(&self, names: &str) -> Value;
}

impl Pick for Value {
    fn pick(&self, names: &str) -> Value {
        names.split(' ').map(|name| self[name].clone()).collect()
    }
}
