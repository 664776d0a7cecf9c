//! Two replicas on one database, behind PgBouncer in transaction mode.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use crate::support::*;

struct Pooler {
    process: Child,
    folder: tempfile::TempDir,
}

impl Pooler {
    /// With one server connection, so that every client's transactions follow each other on it.
    fn start(program: &std::path::Path, world: &World) -> Self {
        let folder = tempfile::tempdir_in(scratch_root()).unwrap();
        let socket = world.sql("select btrim(current_setting('unix_socket_directories'), '\"')");
        let server = format!("host='{socket}' user={}", run_sql(&world.login_url, "select current_user").unwrap());
        let settings = format!(
            "[databases]\ndiary = {server} dbname={}\n[pgbouncer]\nunix_socket_dir = {}\nlisten_addr =\nlisten_port = 5432\nauth_type = any\n\
             pool_mode = transaction\ndefault_pool_size = 1\n",
            world.name,
            folder.path().display()
        );
        std::fs::write(folder.path().join("pgbouncer.ini"), settings).unwrap();
        let mut command = Command::new(program);
        // It will not run as root, and has to reach the server's socket.
        if macromcp::db::cluster::is_root() {
            let account =
                ["postgres", "nobody"].iter().find_map(|name| nix::unistd::User::from_name(name).unwrap()).unwrap();
            std::os::unix::fs::chown(&folder, Some(account.uid.as_raw()), None).unwrap();
            command.uid(account.uid.as_raw());
        }
        let process = command.arg(folder.path().join("pgbouncer.ini")).stderr(Stdio::null()).spawn().unwrap();
        wait_until("PgBouncer listens", || folder.path().join(".s.PGSQL.5432").exists());
        Self { process, folder }
    }

    fn command(&self, world: &World) -> Command {
        let mut command = world.command("");
        command.env(
            "MACROMCP_DATABASE_URL",
            format!("postgres://anyone@localhost/diary?host={}", self.folder.path().display()),
        );
        command
    }
}

impl Drop for Pooler {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[test]
#[ignore = "needs PgBouncer; .ci/run installs it and runs this"]
fn two_replicas_serve_one_clients_alternating_calls() {
    let program = which::which("pgbouncer").or_else(|_| which::which("/usr/sbin/pgbouncer")).unwrap();
    let world = World::created("");
    let pooler = Pooler::start(&program, &world);
    // Installed twice over the one server connection, as an upgrade would be.
    succeeds(pooler.command(&world).args(["user", "add", "me"]));
    world.sql("update installation set code_hash = 'old'");
    assert!(type_into(pooler.command(&world).args(["user", "password", "me"]), PASSWORD));
    let other = world.run(&["token", "create", &world.add("UTC", None)]);
    let replicas = [(); 2].map(|()| Remote::start(pooler.command(&world), &["--public-url", "https://diary.example"]));
    let [one, two] = &replicas;

    let client_id = one.register("App");
    let path = authorize_path(&client_id, json!({}));
    let code = one.submit(&path, &send(two.get(&path)), "me", PASSWORD).returned("code").unwrap();
    let tokens = one.refresh(&client_id, &two.exchange(&client_id, &code, json!({})));
    let token = tokens["access_token"].text();
    for (round, (drafting, committing)) in [(one, two), (two, one)].into_iter().cycle().take(6).enumerate() {
        let draft = drafting.call(
            token,
            "log_food",
            meal(&[weighed(100 + round as u32, "lecso")]).with(json!({"preview": true})),
        );
        committing.call(token, "commit_log", json!({"staging_id": draft["staging_id"]}));
        let seen = race(&[(one, token), (two, other.as_str())], |(replica, token)| {
            replica.call(token, "get_day", json!({"date": DAY}))["meals"].list().len()
        });
        assert_eq!(seen, [round + 1, 0]);
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("food.csv"), sample("loseit_food")).unwrap();
    for words in [&["import", "food.csv"][..], &["export"], &["backup", "copy"]] {
        succeeds(pooler.command(&world).env("MACROMCP_USERNAME", "me").current_dir(&folder).args(words));
    }
}
