//! A server that has had no call yet rehearses a log, which nobody must be able to tell.

use macromcp::db::{Caller, Database};
use macromcp::diary::log_food::rehearsal;
use sqlx::{Connection, Executor, PgConnection};

use crate::support::*;

fn warm_up(database: &Database) -> anyhow::Result<()> {
    block_on(database.warm_up(&Caller { username: None, is_app: false }, "rehearse_logs", &rehearsal()))
}

#[test]
fn the_first_call_gets_a_connection_that_took_no_lock_and_no_id() {
    let world = World::new();
    let name = world.add("UTC", None);
    world.connect(&name).eat(200, "ugali", NOON);
    let last_ids = || world.sql("select sum(last_value) from pg_sequences");
    let backends = |condition: &str| {
        world.sql(&format!(
            "select string_agg(pid::text, ' ') from pg_stat_activity where datname = current_database() and {condition}"
        ))
    };
    let before = last_ids();
    let mut writer = block_on(PgConnection::connect(&world.url)).unwrap();
    let write = "begin; select pg_advisory_xact_lock(hashtext('macromcp household'), household_id) from macromcp.users";
    block_on(writer.execute(write)).unwrap();

    let me = world.connect(&name);
    let rehearsed = || backends("state = 'idle' and query = 'rollback'");
    wait_until("a connection has rehearsed", || !rehearsed().is_empty());
    let warm = rehearsed();
    block_on(writer.close()).unwrap();
    assert_eq!((last_ids(), world.sql("select count(*) from drafts")), (before, "0".into()));
    assert_eq!(me.eat(100, "lecso", NOON)["log_id"], "log_2");
    assert_eq!(backends(&format!("pid = {warm} and query = 'commit'")), warm);
}

#[test]
fn it_installs_nothing_and_makes_no_member() {
    let home = Home::new();
    let database_of = |world: &World| {
        let mut settings = settings_for(&home.path);
        settings.database_url = Some(world.login_url.clone());
        Database::new(&settings)
    };
    let (bare, empty) = (World::created(""), World::new());
    warm_up(&database_of(&bare)).unwrap();
    assert_eq!(bare.sql("select to_regnamespace('macromcp') is null"), "t");
    assert!(warm_up(&database_of(&empty)).unwrap_err().to_string().contains("read-only"));
    assert_eq!(empty.sql("select count(*) from users"), "0");
}

#[test]
fn it_joins_a_private_database_that_is_running_and_starts_none() {
    let home = Home::new();
    let warmed = || {
        let database = Database::new(&settings_for(&home.path));
        warm_up(&database).unwrap();
        database
    };
    warmed();
    assert!(!home.path.exists());

    home.member().eat(200, "lecso", NOON);
    let has_clients = || home.layout().try_lock("clients").unwrap().is_none();
    wait_until("the client has gone", || !has_clients());
    let joined = warmed();
    assert!(has_clients());
    drop(joined);

    home.run(&["db", "stop"]);
    let _kept_out = warmed();
    assert!(home.postmaster().is_none() && !has_clients());
}

#[test]
fn the_rehearsed_logs_are_ones_that_commit() {
    let (_world, me) = diary();
    for arguments in rehearsal().list() {
        assert_eq!(me.log(arguments.clone())["status"], "committed");
    }
}
