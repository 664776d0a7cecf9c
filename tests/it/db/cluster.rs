//! The private cluster's life: starting, sharing, crashing and stopping.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::support::*;

fn is_free(home: &Home, lock: &str) -> bool {
    home.layout().try_lock(lock).unwrap().is_some()
}

fn impatient(home: &Home) -> Member {
    let mut command = home.command();
    command.env("MACROMCP_IDLE_SECONDS", "0").process_group(0);
    Member::start(command)
}

#[test]
fn racing_starters_share_one_durable_server_that_stops_after_the_last() {
    let home = Home::named("a home, with \"odd\" letters é");
    let mut members: Vec<Member> = (0..4).map(|_| impatient(&home)).collect();
    race(&members, |member| member.eat(200, &format!("lecso {}", member.process_id), NOON));
    let (server, last) = (home.postmaster().unwrap(), members.pop().unwrap());
    let url = home.run(&["db", "url"]);
    assert_eq!(
        run_sql(url.trim(), "select current_setting('fsync') || current_setting('listen_addresses')").unwrap(),
        "on"
    );

    kill(&format!("-{}", members[0].process_id));
    drop(members);
    assert_eq!((last.kcal(DAY), home.postmaster().unwrap()), (json!(1600), server));
    drop(last);
    wait_until("the idle server stops", || home.postmaster().is_none() && is_free(&home, "keeper"));
    for _ in 0..4 {
        assert_eq!(impatient(&home).kcal(DAY), 1600, "a client that arrives during a shutdown");
    }
}

#[test]
fn the_next_call_recovers_from_a_stop_a_kill_and_a_stale_pid_file() {
    let home = Home::named(&"long".repeat(30));
    let me = home.member();
    me.eat(200, "lecso", NOON);
    assert!(home.run(&["db", "stop"]).contains("Stopped"));
    assert!(home.run(&["db", "stop"]).contains("not running"));
    assert_eq!(me.kcal(DAY), 400);

    me.refused("invalid_argument", "get_day", json!({"date": "secret ugali"}));
    me.eat(100, "ugali", NOON);
    kill(&home.postmaster().unwrap());
    wait_until("every server process has gone", || is_free(&home, "server"));
    fs::write(home.layout().data().join("postmaster.pid"), "").unwrap();
    assert_eq!(me.kcal(DAY), 600);
    assert!(!fs::read_to_string(home.layout().log()).unwrap().contains("ugali"));
}

#[test]
fn a_server_that_lost_its_keeper_is_adopted_and_still_stops() {
    let home = Home::new();
    let first = impatient(&home);
    first.kcal(DAY);
    let server = home.postmaster().unwrap();
    kill(succeeds(Command::new("ps").args(["-o", "ppid=", "-p", &server])).trim());
    wait_until("the keeper has gone", || is_free(&home, "keeper"));
    let second = impatient(&home);
    assert_eq!((second.kcal(DAY), home.postmaster().unwrap()), (json!(0), server));
    drop((first, second));
    wait_until("the adopted server stops", || home.postmaster().is_none());
}

#[test]
fn a_client_whose_program_was_replaced_by_one_with_another_keeper_is_told_to_restart() {
    let home = Home::new();
    let program = home.path.with_file_name("macromcp");
    fs::hard_link(env!("CARGO_BIN_EXE_macromcp"), &program)
        .or_else(|_| fs::copy(env!("CARGO_BIN_EXE_macromcp"), &program).map(drop))
        .unwrap();
    let mut command = command_of(&program);
    command.env("MACROMCP_HOME", &home.path);
    let me = Member::start(command);
    me.eat(200, "lecso", NOON);
    home.run(&["db", "stop"]);

    fs::remove_file(&program).unwrap();
    fs::write(&program, format!("#!/bin/sh\nexec '{}' \"$@\" --gone", env!("CARGO_BIN_EXE_macromcp"))).unwrap();
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    assert!(me.refused("unavailable", "get_day", json!({})).contains("Restart the client"));
    assert_eq!(home.member().kcal(DAY), 400);
}

#[test]
fn data_that_cannot_be_opened_is_reported_and_never_replaced() {
    let home = Home::new();
    let me = home.member();
    me.eat(200, "lecso", NOON);
    home.run(&["db", "stop"]);
    for (file, damage, cause) in
        [("PG_VERSION", "14\n", "Postgres 14"), ("postgresql.auto.conf", "nonsense here", "postgresql.auto.conf")]
    {
        let path = home.layout().data().join(file);
        let whole = fs::read(&path).unwrap();
        fs::write(&path, damage).unwrap();
        assert!(me.refused("unavailable", "get_day", json!({})).contains(cause));
        assert!(fails(home.command().arg("doctor")).contains(cause));
        fs::write(&path, whole).unwrap();
    }
    assert_eq!(me.kcal(DAY), 400);
}

/// Under root this is the case of a home that the server's account cannot enter.
#[test]
fn a_closed_home_stays_closed() {
    let home = Home::new();
    fs::set_permissions(home.scratch.path(), fs::Permissions::from_mode(0o700)).unwrap();
    assert_eq!(home.member().kcal(DAY), 0);
    for folder in [home.scratch.path().into(), home.layout().server_folder()] {
        assert_eq!(fs::metadata(folder).unwrap().permissions().mode() & 0o777, 0o700);
    }
}

/// The way that Windows runs it: on loopback, with a password, through pg_ctl.
#[test]
fn a_cluster_on_loopback_needs_its_password() {
    let home = Home::new();
    home.layout().create().unwrap();
    fs::write(home.layout().file("password"), "sesame").unwrap();
    let me = home.member();
    me.eat(200, "lecso", NOON);
    let url = home.run(&["db", "url"]);
    assert!(run_sql(&url.trim().replace("sesame", "guess"), "select 1").unwrap_err().contains("password"));
    assert!(home.run(&["db", "stop"]).contains("Stopped"));
    assert_eq!(me.kcal(DAY), 400);
}

#[test]
fn missing_binaries_are_named() {
    let home = Home::new();
    assert!(
        fails(home.command().env("MACROMCP_PG_BIN", home.scratch.path()).args(["call", "get_day"]))
            .contains("MACROMCP_PG_BIN")
    );
}
