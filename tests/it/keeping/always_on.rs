//! These need `systemd-analyze` and `caddy`, so they run only with `--ignored`.

use std::fs;
use std::io::Write;
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};

use crate::support::*;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// Its last line.
fn doctor(mut command: Command, url: &str, typed: &str) -> String {
    let mut child =
        command.args(["doctor", "--url", url]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let _ = child.stdin.take().unwrap().write_all(typed.as_bytes());
    let ended = child.wait_with_output().unwrap();
    let last = String::from_utf8(ended.stdout).unwrap().lines().last().unwrap().to_owned();
    assert_eq!(ended.status.success(), !last.starts_with("FAIL"));
    last
}

#[test]
#[ignore = "needs systemd-analyze"]
fn setup_writes_a_unit_that_systemd_accepts_whatever_the_homes_name() {
    let (world, scratch) = (World::new(), tempfile::tempdir().unwrap());
    let setup = |url: &str| {
        let mut command = world.command("sam");
        command.env("XDG_CONFIG_HOME", scratch.path()).env("MACROMCP_HOME", scratch.path().join("100% \"my\" $HOME"));
        command.args(["setup", "--service", url, "--port", "9000"]);
        command
    };
    assert!(fails(&mut setup("http://diary.example.com")).contains("https"));
    assert!(succeeds(&mut setup("https://diary.example.com/")).contains("loginctl enable-linger"));
    let unit = fs::read_to_string(scratch.path().join("systemd/user/macromcp.service")).unwrap();
    assert!(unit.contains(r#""serve" "--http" "127.0.0.1:9000" "--public-url" "https://diary.example.com""#), "{unit}");
    assert!(unit.contains(r#"/100%% \"my\" $HOME""#) && !unit.contains("USERNAME"), "{unit}");
}

#[test]
#[ignore = "needs caddy"]
fn behind_caddy_doctor_signs_in_or_names_the_step_that_fails() {
    let (world, scratch, port) = (World::new(), tempfile::tempdir().unwrap(), free_port());
    let (name, site) = (world.add("UTC", None), format!("https://localhost:{port}"));
    assert!(world.set_password(&name, PASSWORD));
    let root = scratch.path().join("caddy/pki/authorities/local/root.crt");
    let check = |typed: &str| {
        let mut command = command();
        command.env("SSL_CERT_FILE", &root);
        doctor(command, &site, typed)
    };
    let proxy_to = |address: &str, more: &str| {
        let options = "admin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1";
        let config = format!("{{\n{options}\n}}\n{site} {{\nreverse_proxy {address} {{\n{more}\n}}\n}}\n");
        fs::write(scratch.path().join("Caddyfile"), config).unwrap();
        let mut caddy = Command::new("caddy");
        caddy.arg("run").current_dir(&scratch).stdout(Stdio::null()).stderr(Stdio::null());
        let running =
            Running(caddy.envs(["XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|key| (key, scratch.path()))).spawn().unwrap());
        wait_until("Caddy has a certificate", || root.exists() && !check("").contains("no answer came"));
        running
    };
    let (right, wrong) =
        (Remote::start(world.command(""), &["--public-url", &site]), Remote::start(world.command(""), &[]));
    let signing_in = format!("{name}\n{PASSWORD}\n");
    for (server, more, typed, wanted) in [
        (&right, "", signing_in.as_str(), "ok    This trial's sign-in is ended"),
        (&right, "", "", "signing in was not tried"),
        (&right, "", "nobody\nwrong\n", "“The name and password are accepted”: the answer was 403 Forbidden"),
        (&right, "header_down -Set-Cookie", "", "“The sign-in page opens”: the set-cookie header is missing"),
        (&right, "header_up -Authorization", &signing_in, "“The token lists the tools”: the proxy must pass"),
        (&wrong, "", "", "--public-url"),
    ] {
        let _caddy = proxy_to(&server.url, more);
        let last = check(typed);
        assert!(last.contains(wanted), "{last}");
    }
    assert_eq!(world.run(&["token", "list"]), "");
}
