//! Reads `MACROMCP_*` settings from the environment, then `--env-file`, then `.env` in the home.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf, absolute};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use tracing::level_filters::LevelFilter;

const PREFIX: &str = "MACROMCP_";
const KEYS: [&str; 13] = [
    "TABLES_URL",
    "BACKUPS",
    "CONTACT",
    "OIDC_ISSUER",
    "OIDC_AUDIENCE",
    "OFF_URL",
    "USERNAME",
    "DATABASE_URL",
    "HOME",
    "PG_BIN",
    "TOOLSETS",
    "LOG",
    "IDLE_SECONDS",
];
pub const TOOLSETS: [&str; 6] = ["diary", "foods", "body", "training", "kitchen", "data"];

/// Values by their key, less the prefix.
pub type Values = BTreeMap<String, String>;

#[derive(Clone)]
pub struct Settings {
    pub username: Option<String>,
    pub database_url: Option<String>,
    pub home: PathBuf,
    pub pg_bin: Option<PathBuf>,
    /// Where automatic backups go, in place of the home's own folder.
    pub backups: Option<PathBuf>,
    pub toolsets: Vec<String>,
    pub log: LevelFilter,
    pub idle: Duration,
    /// Where to look barcodes up, unless that is turned off.
    pub off_url: Option<String>,
    /// How that service can reach whoever runs this.
    pub contact: Option<String>,
    /// A mirror of the published food tables.
    pub tables_url: Option<String>,
    pub outside_issuer: Option<Issuer>,
    pub env_file: Option<PathBuf>,
    /// What a desktop client has to be told, since it won't pass the shell's environment on.
    pub from_environment: Values,
    pub warnings: Vec<String>,
}

#[derive(Clone)]
pub struct Issuer {
    pub url: String,
    pub audience: String,
}

impl Settings {
    pub fn load(env_file: Option<&Path>) -> Result<Self> {
        let environment =
            std::env::vars_os().filter_map(|(key, value)| Some((key.into_string().ok()?, value.into_string().ok()?)));
        Self::from_values(ours(environment), env_file)
    }

    pub fn has_toolset(&self, name: &str) -> bool {
        self.toolsets.iter().any(|wanted| wanted == name)
    }

    pub fn from_values(from_environment: Values, env_file: Option<&Path>) -> Result<Self> {
        let mut warnings = Vec::new();
        let mut values = env_file.map(|path| read_file(path, &mut warnings)).transpose()?.unwrap_or_default();
        values.extend(from_environment.clone());
        let home = match values.get("HOME") {
            Some(home) => full_path(home)?,
            None => crate::places::default_home().context("This account has no data folder. Set MACROMCP_HOME.")?,
        };
        if home.join(".env").exists() {
            for (key, value) in read_file(&home.join(".env"), &mut warnings)? {
                values.entry(key).or_insert(value);
            }
        }

        // A lingering child process blocks Claude Desktop's updates on Windows.
        let usual_idle = if cfg!(windows) { 10 } else { 300 };
        Ok(Self {
            toolsets: toolsets(values.get("TOOLSETS"))?,
            log: parsed(&values, "LOG", "off, error, warn, info, debug or trace")?.unwrap_or(LevelFilter::WARN),
            idle: Duration::from_secs(
                parsed(&values, "IDLE_SECONDS", "a whole number of seconds")?.unwrap_or(usual_idle),
            ),
            pg_bin: values.get("PG_BIN").map(|path| full_path(path)).transpose()?,
            backups: values.get("BACKUPS").map(|path| full_path(path)).transpose()?,
            contact: contact(values.get("CONTACT"))?,
            off_url: off_url(values.get("OFF_URL"))?,
            outside_issuer: outside_issuer(&values)?,
            tables_url: values.remove("TABLES_URL"),
            username: values.remove("USERNAME"),
            database_url: values.remove("DATABASE_URL"),
            env_file: env_file.map(absolute).transpose()?,
            from_environment: from_environment.into_iter().filter(|(key, _)| KEYS.contains(&key.as_str())).collect(),
            home,
            warnings,
        })
    }
}

/// Extension hosts leave an unset option as a literal `${user_config.x}`.
fn ours(pairs: impl Iterator<Item = (String, String)>) -> Values {
    pairs
        .filter(|(_, value)| !value.trim().is_empty() && !value.starts_with("${user_config."))
        .filter_map(|(key, value)| Some((key.strip_prefix(PREFIX)?.to_owned(), value.trim().to_owned())))
        .collect()
}

/// Only our own lines are parsed, so that another program's syntax in a shared file does no harm.
fn read_file(path: &Path, warnings: &mut Vec<String>) -> Result<Values> {
    let bytes = std::fs::read(path).with_context(|| format!("Cannot read the settings file {}", path.display()))?;
    let text = crate::text::decoded(&bytes).replace("\r\n", "\n");
    ensure!(!text.contains('\0'), "{} is not text. Save it as UTF-8.", path.display());
    let is_ours = |line: &str| line.trim_start_matches("export ").trim_start().to_uppercase().starts_with(PREFIX);
    let lines = text.split(['\n', '\r']).map(str::trim).zip(1..).filter(|(line, _)| is_ours(line));
    let (own_text, numbers): (String, Vec<usize>) = lines.map(|(line, number)| (literal(line) + "\n", number)).unzip();

    let mut pairs = Vec::new();
    for (pair, number) in dotenvy::from_read_iter(own_text.as_bytes()).zip(numbers) {
        let place = format!("{}, line {number}", path.display());
        // The parser's own error quotes the line, which may hold a password.
        let pair = pair.ok().filter(|(_, value)| !value.contains(&format!("\n{PREFIX}")));
        let (key, value) = pair.with_context(|| format!("{place} is not KEY=value. Check its quotes."))?;
        if !key.strip_prefix(PREFIX).is_some_and(|key| KEYS.contains(&key)) {
            warnings.push(format!("{place}: {key} is not a setting, so it does nothing."));
        }
        pairs.push((key, value));
    }
    Ok(ours(pairs.into_iter()))
}

/// Quotes a bare value, so that a path keeps its spaces and backslashes and a password its `$`.
fn literal(line: &str) -> String {
    let Some((key, value)) = line.split_once('=') else { return line.into() };
    match value.split(" #").next().unwrap_or_default().trim() {
        bare if bare.starts_with(['\'', '"', '$']) => line.into(),
        bare => format!("{key}='{}'", bare.replace('\'', r#"'"'"'"#)),
    }
}

/// No shell expands a `~` that comes from a client's configuration.
pub fn full_path(path: &str) -> Result<PathBuf> {
    match (Path::new(path).strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => Ok(home.join(rest)),
        _ => Ok(absolute(path)?),
    }
}

fn parsed<T: std::str::FromStr>(values: &Values, key: &str, wanted: &str) -> Result<Option<T>> {
    let parse = |text: &String| text.parse().map_err(|_| anyhow!("{PREFIX}{key} is {text:?}; it must be {wanted}."));
    values.get(key).map(parse).transpose()
}

fn off_url(setting: Option<&String>) -> Result<Option<String>> {
    match setting.map_or("https://world.openfoodfacts.org", String::as_str) {
        off if off.eq_ignore_ascii_case("off") => Ok(None),
        url if url::Url::parse(url).is_ok_and(|url| ["http", "https"].contains(&url.scheme())) => {
            Ok(Some(url.trim_end_matches('/').into()))
        }
        _ => bail!("{PREFIX}OFF_URL must be an http or https address, or off."),
    }
}

fn contact(setting: Option<&String>) -> Result<Option<String>> {
    match setting {
        Some(text) if !text.bytes().all(|byte| byte.is_ascii_graphic()) => {
            bail!("{PREFIX}CONTACT must be an email or web address, in ASCII and without spaces.")
        }
        _ => Ok(setting.cloned()),
    }
}

fn outside_issuer(values: &Values) -> Result<Option<Issuer>> {
    match (values.get("OIDC_ISSUER"), values.get("OIDC_AUDIENCE")) {
        (None, None) => Ok(None),
        (Some(url), Some(audience)) if url.parse().is_ok_and(|url| crate::net::address::is_https_or_loopback(&url)) => {
            Ok(Some(Issuer { url: url.clone(), audience: audience.clone() }))
        }
        (Some(_), Some(_)) => bail!("{PREFIX}OIDC_ISSUER must be an https address."),
        _ => bail!("{PREFIX}OIDC_ISSUER and {PREFIX}OIDC_AUDIENCE go together. Set both, or neither."),
    }
}

fn toolsets(list: Option<&String>) -> Result<Vec<String>> {
    let Some(list) = list else { return Ok(TOOLSETS.map(String::from).into()) };
    let names: Vec<String> = list.split([',', ' ']).filter(|name| !name.is_empty()).map(str::to_lowercase).collect();
    match names.iter().find(|name| !TOOLSETS.contains(&name.as_str())) {
        Some(name) => bail!("{PREFIX}TOOLSETS names {name:?}; the toolsets are {}.", TOOLSETS.join(", ")),
        None => Ok(names),
    }
}
