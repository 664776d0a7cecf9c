//! The one error that a tool call ends in.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    InvalidArgument,
    TooLarge,
    NotFound,
    GateRejected,
    Conflict,
    Expired,
    Unavailable,
    UnknownUser,
    UpgradeRequired,
    Internal,
}

impl Code {
    fn usual_next(self) -> &'static str {
        match self {
            Self::InvalidArgument | Self::TooLarge => {
                "Correct the call, or ask the user if the fault is in what they gave."
            }
            Self::NotFound | Self::Conflict | Self::Expired => "Read how things stand now before you call again.",
            Self::GateRejected => "Fix each problem and call again.",
            Self::Unavailable => "Tell the user, and call again later.",
            Self::UnknownUser | Self::UpgradeRequired | Self::Internal => "Tell the user. Calling again will not help.",
        }
    }
}

#[derive(Debug, Deserialize, thiserror::Error)]
#[error("{message}{}", next.as_ref().map(|next| format!(" {next}")).unwrap_or_default())]
pub struct Error {
    pub code: Code,
    /// For a person. Where one argument is at fault, it starts with that argument's path and a colon.
    pub message: String,
    /// What the model should do, where the code does not say enough.
    pub next: Option<String>,
    #[serde(default)]
    pub problems: Vec<Value>,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), next: None, problems: Vec::new() }
    }

    pub fn with_next(self, next: impl Into<String>) -> Self {
        Self { next: Some(next.into()).filter(|next| !next.is_empty()), ..self }
    }

    fn field(&self) -> Option<&str> {
        let is_path =
            |path: &&str| path.chars().all(|sign| sign.is_ascii_lowercase() || "0123456789_.[]".contains(sign));
        self.message.split_once(": ").map(|(path, _)| path).filter(is_path)
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(Code::InvalidArgument, message)
    }

    pub fn unavailable(message: impl Into<String>) -> Self {
        Self::new(Code::Unavailable, message)
    }

    pub fn internal(cause: impl std::fmt::Display) -> Self {
        Self::new(Code::Internal, format!("MacroMCP has a fault, and nothing was changed. Please report it: {cause}"))
    }

    pub fn to_json(&self) -> Value {
        json!({"error": {
            "code": self.code,
            "message": self.message,
            "next": self.next.as_deref().unwrap_or(self.code.usual_next()),
            "field": self.field(),
            "retryable": self.code == Code::Unavailable,
            "problems": self.problems,
        }})
    }
}
