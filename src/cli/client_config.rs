//! The entry that makes a client start this server, and merging it into the client's file.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::settings::Settings;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Client {
    ClaudeDesktop,
    ClaudeCode,
}

impl Client {
    pub fn config_file(self) -> Result<PathBuf> {
        Ok(match self {
            Self::ClaudeDesktop => dirs::config_dir()
                .context("This account has no configuration folder")?
                .join("Claude")
                .join("claude_desktop_config.json"),
            Self::ClaudeCode => std::env::current_dir()?.join(".mcp.json"),
        })
    }
}

/// Everything is absolute and explicit: a desktop client has no working folder and almost no environment.
#[derive(Serialize)]
pub struct Entry {
    command: PathBuf,
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
}

impl Entry {
    pub fn new(settings: &Settings, member: &str) -> Result<Self> {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let mut values = settings.from_environment.clone();
        values.insert("USERNAME".into(), member.into());
        values.insert("HOME".into(), text(&settings.home));
        values.extend(settings.pg_bin.as_deref().map(|folder| ("PG_BIN".into(), text(folder))));
        Ok(Self {
            command: std::env::current_exe()?,
            args: settings.env_file.iter().flat_map(|file| ["--env-file".into(), text(file)]).collect(),
            env: values.into_iter().map(|(key, value)| (format!("MACROMCP_{key}"), value)).collect(),
        })
    }

    pub fn to_config(&self) -> Value {
        json!({"mcpServers": {"macromcp": self}})
    }

    /// Keeps everything else in the file, another member's entry included. Returns the backup, if one was needed.
    pub fn merge_into(&self, path: &Path, member: &str) -> Result<Option<PathBuf>> {
        let path = path.canonicalize().unwrap_or(path.into());
        let untouched = || format!("{} is not a client's configuration in JSON, so it was left alone", path.display());
        let old_bytes = if path.exists() { fs::read(&path)? } else { Vec::new() };
        let (old_text, _, is_garbled) = encoding_rs::UTF_8.decode(&old_bytes);
        anyhow::ensure!(!is_garbled, "{}: save it as UTF-8", untouched());
        let old: Map<String, Value> = if old_text.trim().is_empty() {
            Map::new()
        } else {
            serde_json::from_str(&old_text).with_context(untouched)?
        };

        let mut new = old.clone();
        let servers = new.entry("mcpServers").or_insert(json!({})).as_object_mut().with_context(untouched)?;
        let owner = servers.get("macromcp").and_then(|entry| entry["env"]["MACROMCP_USERNAME"].as_str());
        let key = match owner.filter(|owner| owner.to_lowercase() != member.to_lowercase()) {
            Some(_) => format!("macromcp-{}", member.replace(|c: char| !c.is_alphanumeric(), "-")),
            None => "macromcp".into(),
        };
        servers.insert(key, json!(self));
        if new == old {
            return Ok(None);
        }

        let backup = path.exists().then(|| back_up(&path)).transpose()?;
        let folder = path.parent().context("The configuration file has no folder")?;
        fs::create_dir_all(folder)?;
        let mut replacement = tempfile::NamedTempFile::new_in(folder)?;
        writeln!(replacement, "{:#}", Value::from(new))?;
        replacement.persist(&path)?;
        Ok(backup)
    }
}

fn back_up(path: &Path) -> Result<PathBuf> {
    let numbered = (1..1000).map(|number| path.with_added_extension(format!("{number}.bak")));
    let mut names = std::iter::once(path.with_added_extension("bak")).chain(numbered);
    let backup = names.find(|name| !name.exists()).context("There are too many backups of the configuration file")?;
    fs::copy(path, &backup)?;
    Ok(backup)
}
