//! The MCP clients whose configuration `setup` can write.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::places::claude_desktop_config;

#[derive(Clone, Copy)]
pub enum Host {
    ClaudeDesktop,
    ClaudeCode,
    Codex,
    Cursor,
    VsCode,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Format {
    #[default]
    Json,
    /// Has another key, and wants each entry's type.
    VsCodeJson,
    Toml,
}

const NAMES: [(&str, Host); 5] = [
    ("claude-desktop", Host::ClaudeDesktop),
    ("claude-code", Host::ClaudeCode),
    ("codex", Host::Codex),
    ("cursor", Host::Cursor),
    ("vscode", Host::VsCode),
];

impl Host {
    pub fn named(name: &str) -> Option<Self> {
        let letters = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        NAMES.iter().find(|(known, _)| letters(known) == letters(name)).map(|(_, host)| *host)
    }

    pub fn names() -> String {
        NAMES.map(|(name, _)| name).join(", ")
    }

    pub fn format(self) -> Format {
        match self {
            Self::Codex => Format::Toml,
            Self::VsCode => Format::VsCodeJson,
            Self::ClaudeDesktop | Self::ClaudeCode | Self::Cursor => Format::Json,
        }
    }

    /// The one that serves every folder, or with `is_here` that of the present folder alone.
    pub fn config_file(self, is_here: bool) -> Result<PathBuf> {
        if is_here {
            ensure!(matches!(self, Self::ClaudeCode), "--here goes only with --client claude-code.");
            return Ok(std::env::current_dir()?.join(".mcp.json"));
        }
        let moved = |variable| std::env::var_os(variable).filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let in_home = |folder: &str| Some(dirs::home_dir()?.join(folder));
        match self {
            Self::ClaudeDesktop => claude_desktop_config(),
            Self::ClaudeCode => {
                moved("CLAUDE_CONFIG_DIR").or_else(dirs::home_dir).map(|folder| folder.join(".claude.json"))
            }
            Self::Codex => moved("CODEX_HOME").or_else(|| in_home(".codex")).map(|folder| folder.join("config.toml")),
            Self::Cursor => in_home(".cursor").map(|folder| folder.join("mcp.json")),
            Self::VsCode => dirs::config_dir().map(|folder| folder.join("Code").join("User").join("mcp.json")),
        }
        .context("This account has no configuration folder")
    }
}

impl Format {
    /// The key under which servers are listed.
    pub fn key(self) -> &'static str {
        match self {
            Self::Json => "mcpServers",
            Self::VsCodeJson => "servers",
            Self::Toml => "mcp_servers",
        }
    }
}
