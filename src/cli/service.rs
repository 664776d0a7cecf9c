//! A systemd unit that keeps the HTTP server running for this account.

use std::fs;
use std::io::Write;
use std::net::Ipv4Addr;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::client_config::{Entry, back_up};
use super::say;
use crate::http;
use crate::places::own_command;

const NAME: &str = "macromcp.service";

fn quoted(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\"").replace('%', "%%").replace('\n', "\\n"))
}

fn unit(entry: &Entry, origin: &str, port: u16) -> String {
    let serving = ["serve", "--http", &format!("127.0.0.1:{port}"), "--public-url", origin].map(String::from);
    let arguments: Vec<String> =
        entry.args.iter().chain(&serving).map(|word| quoted(word).replace('$', "$$")).collect();
    let settings = entry.env.iter().filter(|(key, _)| *key != "MACROMCP_USERNAME");
    let environment: String =
        settings.map(|(key, value)| format!("Environment={}\n", quoted(&format!("{key}={value}")))).collect();
    format!(
        "[Unit]\nDescription=MacroMCP, a food diary, over HTTP\nStartLimitIntervalSec=0\n\n\
         [Service]\nExecStart={} {}\n{environment}Restart=always\nRestartSec=5\n\
         # Other clients may be using the private database, which backs itself up and stops once nobody is.\n\
         KillMode=process\n\n\
         [Install]\nWantedBy=default.target\n",
        quoted(&entry.command),
        arguments.join(" ")
    )
}

pub fn write_unit(entry: &Entry, public_url: &str, port: u16, member: &str) -> Result<()> {
    let checker = which::which("systemd-analyze").context("--service needs a Linux machine with systemd")?;
    let origin = http::public_url(Some(public_url), (Ipv4Addr::LOCALHOST, port).into())?.origin().ascii_serialization();
    let text = unit(entry, &origin, port);

    // Checked apart, so that a faulty unit never takes a working one's place.
    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join(NAME), &text)?;
    let checked = Command::new(checker).arg("verify").arg(scratch.path().join(NAME)).output()?;
    ensure!(checked.status.success(), "systemd refuses the unit: {}", String::from_utf8_lossy(&checked.stderr).trim());

    let folder = dirs::config_dir().context("This account has no configuration folder")?.join("systemd/user");
    let path = folder.join(NAME);
    if fs::read_to_string(&path).is_ok_and(|old| old != text) {
        say(format!("The old unit is kept as {}.", back_up(&path)?.display()));
    }
    fs::create_dir_all(&folder)?;
    let mut file = tempfile::NamedTempFile::new_in(&folder)?;
    file.write_all(text.as_bytes())?;
    file.persist(&path)?;
    let own = own_command();
    say(format!("{} is written, and systemd-analyze accepts it. Now run:", path.display()));
    say(format!("  {own} user password {member}"));
    say("  systemctl --user daemon-reload && systemctl --user enable macromcp && systemctl --user restart macromcp");
    say("  loginctl enable-linger");
    say(format!(
        "Point your proxy or tunnel at 127.0.0.1:{port}, and check it all with `{own} doctor --url {origin}`."
    ));
    Ok(())
}
