//! The backups that the private database makes unasked.

use std::fs;
use std::path::Path;

use macromcp::db::install::SCHEMA_VERSION;

use crate::support::*;

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/releases/0.1.0");

fn text_of(gzipped: &Path) -> String {
    std::io::read_to_string(flate2::read::GzDecoder::new(fs::File::open(gzipped).unwrap())).unwrap()
}

fn holds(backups: &[std::path::PathBuf], food: &str) -> bool {
    backups.iter().any(|backup| text_of(backup).contains(food))
}

#[test]
fn a_stop_backs_up_what_has_changed_and_that_restores() {
    let home = Home::new();
    let visit = |work: &dyn Fn(Member)| {
        let mut command = home.command();
        command.env("MACROMCP_IDLE_SECONDS", "0");
        work(Member::start(command));
        wait_until("the idle server stops", || home.layout().try_lock("keeper").unwrap().is_some());
        home.backups()
    };
    assert!(visit(&|me| drop(me.kcal(DAY))).is_empty());
    let first = visit(&|me| drop(me.eat(200, "lecso", NOON)));
    assert_eq!((first.len(), visit(&|me| drop(me.kcal(DAY)))), (1, first.clone()));
    assert!(home.run(&["doctor"]).contains(first[0].to_str().unwrap()));

    home.member().eat(100, "ugali", NOON);
    home.run(&["db", "stop"]);
    let world = World::new();
    world.run(&["restore", home.backups().last().unwrap().to_str().unwrap()]);
    assert_eq!(world.connect("").kcal(DAY), 600);
}

#[test]
fn a_server_that_never_stops_is_backed_up_when_that_is_due() {
    let home = Home::new().used();
    home.run(&["db", "stop"]);
    let record = home.layout().file("backups.json");
    let mut aged: Value = serde_json::from_slice(&fs::read(&record).unwrap()).unwrap();
    aged["current_at"]["secs_since_epoch"] = 0.into();
    fs::write(record, aged.to_string()).unwrap();
    fs::remove_dir_all(home.path.join("backups")).unwrap();
    let me = home.member();
    me.kcal(DAY);
    let server = home.postmaster();
    wait_until("there is a backup", || holds(&home.backups(), "lecso"));
    assert_eq!(home.postmaster(), server);
}

#[test]
fn a_named_folder_is_thinned_of_this_diarys_own_and_its_absence_is_told() {
    let home = Home::new();
    let (drive, away) = (home.scratch.path().join("drive"), home.scratch.path().join("away"));
    let folder = drive.join("synced");
    for made in [&drive, &home.path] {
        fs::create_dir(made).unwrap();
    }
    fs::write(home.path.join(".env"), format!("MACROMCP_BACKUPS={}", folder.display())).unwrap();
    let home = home.used();
    home.run(&["db", "stop"]);
    let (own, tag) = (backups_in(&folder).pop().unwrap(), home.layout().tag().unwrap());
    let old = |hour: u32, tag: &str| folder.join(format!("diary-2020-01-01T{hour:02}0000Z-{tag}.backup"));
    for copy in (10..15).map(|hour| old(hour, &tag)).chain([old(1, "another"), folder.join("mine.backup")]) {
        fs::copy(&own, copy).unwrap();
    }
    // Names go by the second, so the next backup could otherwise take this one's.
    fs::rename(&own, old(15, &tag)).unwrap();
    fs::copy(Path::new(RELEASED).join("diary.backup"), old(2, &tag)).unwrap();
    home.member().eat(100, "ugali", NOON);
    home.run(&["db", "stop"]);
    let left = backups_in(&folder);
    assert_eq!(left[..4], [old(1, "another"), old(2, &tag), old(14, &tag), old(15, &tag)]);
    assert!(left.contains(&folder.join("mine.backup")) && holds(&left, "ugali") && home.backups().is_empty());

    fs::rename(&drive, away).unwrap();
    home.member().eat(100, "glorp", NOON);
    home.run(&["db", "stop"]);
    assert!(!drive.exists() && holds(&home.backups(), "glorp"));
    assert!(home.member().day(DAY)["notice"].text().contains("synced"));
}

#[test]
fn an_earlier_releases_database_is_backed_up_as_it_was_before_it_is_migrated() {
    let home = Home::new();
    let url = home.run(&["db", "url"]);
    run_sql(url.trim(), "drop schema macromcp, macromcp_logic, macromcp_api cascade").unwrap();
    run_sql(url.trim(), &text_of(&Path::new(RELEASED).join("dump.sql.gz"))).unwrap();
    let schema = || run_sql(url.trim(), "select max(version) from migrations").unwrap();

    fs::write(home.path.join("backups"), "in the way").unwrap();
    assert!(fails(home.command().args(["user", "list"])).contains("not upgraded without a backup"));
    assert_eq!(schema(), "9");
    fs::remove_file(home.path.join("backups")).unwrap();
    let members = home.run(&["user", "list"]);
    assert_eq!(schema(), SCHEMA_VERSION.to_string());
    let before = home.backups().into_iter().find(|path| path.to_str().unwrap().contains("before-upgrade")).unwrap();
    assert!(text_of(&before) == text_of(&Path::new(RELEASED).join("diary.backup")));
    assert!(!members.is_empty());
}

#[test]
fn erasing_a_member_removes_the_backups_that_hold_them_only_if_that_is_agreed() {
    let home = Home::new();
    for (name, food) in [("a", "lecso"), ("b", "ugali"), ("c", "glorp")] {
        home.run(&["user", "add", name]);
        let mut command = home.command();
        command.env("MACROMCP_USERNAME", name);
        Member::start(command).eat(100, food, NOON);
    }
    home.run(&["db", "stop"]);
    // A backup of the same second would take its place.
    let first = home.backups().pop().unwrap();
    fs::copy(&first, first.with_file_name("diary-2020-01-01T000000Z-earlier.backup")).unwrap();
    assert!(type_into(home.command().args(["user", "delete", "a"]), "a"));
    assert!(holds(&home.backups(), "lecso"));
    assert!(type_into(home.command().args(["user", "delete", "b", "--with-backups"]), "b"));
    assert!(!holds(&home.backups(), "ugali") && holds(&home.backups(), "glorp"));
}
