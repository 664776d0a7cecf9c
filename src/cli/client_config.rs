//! The entry that makes a client start this server, and merging it into the client's file.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};
use toml_edit::{DocumentMut, Item, Table};
use url::Url;

use super::clients::Format;
use crate::settings::Settings;

/// Everything is absolute and explicit: a desktop client has no working folder and almost no environment.
pub struct Entry {
    pub command: String,
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
}

fn url_has_password(text: &str) -> bool {
    Url::parse(text).is_ok_and(|url| url.password().is_some() || url.query_pairs().any(|(key, _)| key == "password"))
}

/// A file in the home that only this account can read, with the URL and whatever `--env-file` holds.
fn private_settings(settings: &Settings, url: &str) -> Result<PathBuf> {
    let others = settings.env_file.as_ref().map(fs::read).transpose()?.unwrap_or_default();
    let text = format!("{}\nMACROMCP_DATABASE_URL='{}'\n", crate::text::decoded(&others), url.replace('\'', "%27"));
    let path = settings.home.join(format!("database-{}.env", &hex::encode(Sha256::digest(url))[..4]));
    fs::create_dir_all(&settings.home)?;
    let mut file = tempfile::NamedTempFile::new_in(&settings.home)?;
    file.write_all(text.as_bytes())?;
    file.persist(&path).with_context(|| format!("Cannot write {}", path.display()))?;
    Ok(path)
}

impl Entry {
    pub fn new(settings: &Settings, member: &str) -> Result<Self> {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let mut values = settings.from_environment.clone();
        values.insert("USERNAME".into(), member.into());
        values.insert("HOME".into(), text(&settings.home));
        values.extend(settings.pg_bin.as_deref().map(|folder| ("PG_BIN".into(), text(folder))));
        if let (Some(given), Some(folder)) = (values.get_mut("BACKUPS"), &settings.backups) {
            *given = text(folder);
        }
        // A client's file is often shared, or kept in a repository.
        let mut env_file = settings.env_file.clone();
        if let Some(url) = values.get("DATABASE_URL").filter(|url| url_has_password(url)) {
            env_file = Some(private_settings(settings, url)?);
            values.remove("DATABASE_URL");
        }
        Ok(Self {
            command: text(&std::env::current_exe()?),
            args: env_file.iter().flat_map(|file| ["--env-file".into(), text(file)]).collect(),
            env: values.into_iter().map(|(key, value)| (format!("MACROMCP_{key}"), value)).collect(),
        })
    }

    /// As a file that holds nothing else.
    pub fn printed(&self, format: Format) -> String {
        self.merged("", format, "").ok().flatten().unwrap_or_default()
    }

    /// None if the text has this entry already.
    fn merged(&self, old: &str, format: Format, member: &str) -> Result<Option<String>> {
        let misshapen = || format!("its {} is not a table of servers", format.key());
        if format == Format::Toml {
            let mut document: DocumentMut = old.parse()?;
            let mut no_servers = Table::new();
            no_servers.set_implicit(true);
            let servers = document.entry(format.key()).or_insert(Item::Table(no_servers));
            let owner = servers.get("macromcp").and_then(|entry| entry.get("env")?.get("MACROMCP_USERNAME")?.as_str());
            let name = entry_name(owner, member);
            servers.as_table_like_mut().with_context(misshapen)?.entry(&name).or_insert(toml_edit::table());
            servers[&name].as_table_like().with_context(misshapen)?;
            servers[&name]["command"] = toml_edit::value(&self.command);
            servers[&name]["args"] = toml_edit::value(toml_edit::Array::from_iter(&self.args));
            servers[&name]["env"] = toml_edit::value(toml_edit::InlineTable::from_iter(&self.env));
            return Ok(Some(document.to_string()).filter(|new| new != old));
        }
        let old: Map<String, Value> = if old.trim().is_empty() { Map::new() } else { serde_json::from_str(old)? };
        let mut new = old.clone();
        let servers = new.entry(format.key()).or_insert(json!({})).as_object_mut().with_context(misshapen)?;
        let owner = servers.get("macromcp").and_then(|entry| entry["env"]["MACROMCP_USERNAME"].as_str());
        let mut entry = json!({"command": self.command, "args": self.args, "env": self.env});
        if format == Format::VsCodeJson {
            entry["type"] = "stdio".into();
        }
        servers.insert(entry_name(owner, member), entry);
        Ok((new != old).then(|| format!("{:#}\n", Value::from(new))))
    }

    /// Keeps everything else in the file, another member's entry included. Returns the backup, if one was needed.
    pub fn merge_into(&self, path: &Path, format: Format, member: &str) -> Result<Option<PathBuf>> {
        let path = path.canonicalize().unwrap_or(path.into());
        let untouched =
            || format!("{} cannot be read, so it was left alone. Add the entry above by hand", path.display());
        let old_bytes = if path.exists() { fs::read(&path)? } else { Vec::new() };
        let (old, _, is_garbled) = encoding_rs::UTF_8.decode(&old_bytes);
        anyhow::ensure!(!is_garbled, "{}, or save it as UTF-8", untouched());
        let Some(new) = self.merged(&old, format, member).with_context(untouched)? else { return Ok(None) };

        let backup = path.exists().then(|| back_up(&path)).transpose()?;
        let folder = path.parent().context("The configuration file has no folder")?;
        fs::create_dir_all(folder)?;
        let mut replacement = tempfile::NamedTempFile::new_in(folder)?;
        replacement.write_all(new.as_bytes())?;
        replacement.persist(&path)?;
        Ok(backup)
    }
}

/// `owner` is the member whose entry has the plain name.
fn entry_name(owner: Option<&str>, member: &str) -> String {
    match owner.filter(|owner| owner.to_lowercase() != member.to_lowercase()) {
        Some(_) => format!("macromcp-{}", member.replace(|c: char| !c.is_alphanumeric(), "-")),
        None => "macromcp".into(),
    }
}

pub fn back_up(path: &Path) -> Result<PathBuf> {
    let numbered = (1..1000).map(|number| path.with_added_extension(format!("{number}.bak")));
    let mut names = std::iter::once(path.with_added_extension("bak")).chain(numbered);
    let backup = names.find(|name| !name.exists()).context("There are too many backups of the configuration file")?;
    fs::copy(path, &backup)?;
    Ok(backup)
}
