//! The Postgres that comes with the program, and moving from one major version to another.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use macromcp::db::cluster::binaries::{self, Binaries, cluster_major};

use crate::db::backups::{contents_at, use_everything};
use crate::support::*;

fn usual(home: &Home) -> Binaries {
    binaries::preferred(settings_for(&home.path).pg_bin.as_deref(), &home.layout()).unwrap()
}

fn newer() -> Binaries {
    Binaries::at(std::env::var_os("TEST_NEWER_PG_BIN").expect("set TEST_NEWER_PG_BIN").into()).unwrap()
}

/// A copy of the program, beside an archive of scripts that run `postgres`.
fn bundle(home: &Home, postgres: &Binaries, before_initdb: &str) -> PathBuf {
    let program = home.scratch.path().join("macromcp");
    // Not written from this process, whose other threads' children would hold it open.
    succeeds(Command::new("cp").arg(BINARY).arg(&program));
    let archive = fs::File::create(program.with_file_name(format!("postgres-{}.zip", postgres.major))).unwrap();
    let mut archive = zip::ZipWriter::new(archive);
    for (name, before) in [("postgres", ""), ("pg_ctl", ""), ("initdb", before_initdb)] {
        archive.start_file(format!("bin/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        write!(archive, "#!/bin/sh\n{before}\nexec '{}' \"$@\"", postgres.folder.join(name).display()).unwrap();
    }
    archive.finish().unwrap();
    fs::set_permissions(home.scratch.path(), std::os::unix::fs::PermissionsExt::from_mode(0o711)).unwrap();
    program
}

fn started(program: &PathBuf, home: &Home) -> Member {
    let mut command = Command::new(program);
    command.env_clear().env("MACROMCP_HOME", &home.path);
    Member::start(command)
}

#[test]
fn a_bundled_postgres_is_unpacked_once_and_outlives_its_archive() {
    let home = Home::new();
    let postgres = usual(&home);
    let program = bundle(&home, &postgres, "");
    race(&[started(&program, &home), started(&program, &home)], |member| member.kcal(DAY));
    let unpacked = home.path.join(format!("programs/{}/bin", postgres.major));
    assert_eq!(fs::read_to_string(home.layout().file("binaries")).unwrap(), unpacked.to_str().unwrap());
    started(&program, &home).eat(200, "lecso", NOON);

    home.run(&["db", "stop"]);
    fs::write(program.with_file_name(format!("postgres-{}.zip", postgres.major)), "not read again").unwrap();
    succeeds(Command::new("chmod").arg("-x").arg(unpacked.join("postgres")));
    assert_eq!(started(&program, &home).kcal(DAY), 400);
}

#[test]
fn without_its_programs_a_diary_offers_the_newest_backup_and_says_what_that_lacks() {
    let home = Home::new().used();
    home.run(&["db", "stop"]);
    fs::write(home.layout().data().join("PG_VERSION"), "12\n").unwrap();
    let (me, backup) = (home.member(), home.backups().pop().unwrap());
    let offer = || me.refused("unavailable", "get_day", json!({}));
    assert!(
        offer().contains(&format!("restore {}", backup.display())) && offer().contains("lack nothing"),
        "{}",
        offer()
    );
    let changes = fs::File::create(home.layout().data().join("pg_wal/0F")).unwrap();
    changes.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(4_000_000_000)).unwrap();
    assert!(offer().contains("to 2096-10-02 07:06 UTC"), "{}", offer());

    assert!(home.run(&["restore", backup.to_str().unwrap()]).contains("is kept"));
    assert_eq!((me.kcal(DAY), home.layout().kept_clusters().len()), (json!(400), 1));
}

#[test]
fn a_switch_that_was_cut_short_is_finished() {
    let home = Home::new().used();
    home.run(&["db", "stop"]);
    fs::rename(home.layout().data(), home.layout().successor()).unwrap();
    assert_eq!(home.member().kcal(DAY), 400);
}

#[test]
#[ignore = "needs a later Postgres in TEST_NEWER_PG_BIN"]
fn a_diary_moves_whole_to_a_newer_postgres_and_the_old_one_is_kept() {
    let (world, home, newer) = (World::new(), Home::new(), newer());
    let mover = world.mover();
    use_everything(&mover);
    succeeds(mover.command("backup").arg("file"));
    home.run(&["restore", mover.folder.path().join("file").to_str().unwrap()]);
    let before = contents_at(home.run(&["db", "url"]).trim());
    home.run(&["db", "stop"]);
    assert!(cluster_major(&home.layout()) < Some(newer.major));

    let on_newer = || {
        let mut command = home.command();
        command.env("MACROMCP_PG_BIN", &newer.folder);
        command
    };
    let clients = [Member::start(on_newer()), Member::start(on_newer())];
    assert_eq!(race(&clients, |me| me.kcal(DAY)), [mover.kcal(DAY), mover.kcal(DAY)]);
    assert_eq!(contents_at(succeeds(on_newer().args(["db", "url"])).trim()), before);
    assert_eq!((cluster_major(&home.layout()), home.layout().kept_clusters().len()), (Some(newer.major), 1));
    assert_eq!(clients[0].eat(100, "Ölbrot", "2025-06-20")["day"]["totals"]["kcal"], 200);
}

#[test]
#[ignore = "needs a later Postgres in TEST_NEWER_PG_BIN"]
fn a_move_that_fails_leaves_the_diary_working_where_it_was() {
    let home = Home::new();
    let program = bundle(&home, &newer(), "exit 3");
    let home = home.used();
    home.run(&["db", "stop"]);
    let major = cluster_major(&home.layout());
    assert_eq!((started(&program, &home).kcal(DAY), cluster_major(&home.layout())), (json!(400), major));
    assert!(home.run(&["doctor"]).contains("initdb failed"));
}
