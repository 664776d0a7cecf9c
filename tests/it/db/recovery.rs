//! Going back to a backup, and backups that must not be trusted.

use std::fs;

use crate::support::*;

fn path_in(home: &Home, name: &str) -> String {
    home.scratch.path().join(name).display().to_string()
}

fn empty_table(home: &Home, table: &str) {
    let file = run_sql(home.run(&["db", "url"]).trim(), &format!("select pg_relation_filepath('macromcp.{table}')"));
    home.run(&["db", "stop"]);
    fs::write(home.layout().data().join(file.unwrap().trim()), b"").unwrap();
}

#[test]
fn replacing_names_who_loses_keeps_a_copy_and_lets_nobody_back_in() {
    let home = Home::new().used();
    let (file, name) = (path_in(&home, "earlier.backup"), home.run(&["user", "list"]));
    let name = name.split('\t').next().unwrap();
    let [revoked, kept] = ["phone", "laptop"].map(|label| home.run(&["token", "create", name, "--label", label]));
    home.run(&["backup", &file]);
    home.run(&["token", "revoke", revoked.trim()]);
    home.member().eat(100, "ugali", "2025-06-11");

    let advice = fails(home.command().args(["restore", &file]));
    assert!(advice.contains("--replace") && !advice.contains("delete"), "{advice}");
    fails(home.command().args(["restore", &file, "--replace"]));
    let copies = || home.backups().into_iter().filter(|path| path.to_string_lossy().contains("before-restore"));
    assert_eq!((home.member().kcal("2025-06-11"), copies().count()), (json!(200), 0));

    let printed = home.run(&["restore", &file, "--replace", "--yes"]);
    assert!(printed.contains(&format!("{name} loses 1 entry.")), "{printed}");
    assert_eq!([home.member().kcal(DAY), home.member().kcal("2025-06-11")], [400, 0]);
    assert!(!home.run(&["token", "list"]).contains("phone"));
    home.run(&["token", "revoke", kept.trim()]);
    let world = World::new();
    world.run(&["restore", copies().next().unwrap().to_str().unwrap()]);
    assert_eq!(world.connect("").kcal("2025-06-11"), 200);
}

#[test]
fn an_emptied_table_fails_doctor_is_not_backed_up_and_is_set_aside() {
    for table in ["item_ingredients", "measurements"] {
        let home = Home::new().used();
        home.member().call("log_measurement", json!({"kind": "weight", "value": 70, "unit": "kg", "at": DAY}));
        empty_table(&home, table);
        let whole = home.backups();
        let verdict = fails(home.command().arg("doctor"));
        assert!(verdict.contains("damaged") && verdict.contains("--replace"), "{verdict}");
        assert!(fails(home.command().args(["backup", &path_in(&home, "mine.backup")])).contains("damaged"));
        home.run(&["db", "stop"]);
        assert_eq!(home.backups(), whole);
        home.run(&["restore", whole[0].to_str().unwrap(), "--replace", "--yes"]);
        assert_eq!((home.member().kcal(DAY), readings(&home.member(), DAY).len()), (json!(400), 1));
        assert_eq!(home.layout().kept_clusters().len(), 1);
    }
}

#[test]
fn a_backup_that_was_made_of_damaged_tables_is_not_restored() {
    use std::io::Write;

    use sha2::Digest;

    let (world, me) = diary();
    me.eat(200, "lecso", NOON);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("diary.backup").display().to_string();
    world.run(&["backup", &file]);
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(fs::File::open(&file).unwrap())).unwrap();
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    lines.remove(lines.iter().position(|line| line.contains("\"item_ingredients\"")).unwrap() + 1);
    let body = lines[..lines.len() - 1].concat();
    let mut gzip = flate2::write::GzEncoder::new(fs::File::create(&file).unwrap(), flate2::Compression::fast());
    writeln!(gzip, "{body}{{\"sha256\":\"{}\"}}", hex::encode(sha2::Sha256::digest(&body))).unwrap();
    gzip.finish().unwrap();
    assert!(fails(World::new().command("").args(["restore", &file])).contains("damaged database"));
}

#[test]
fn a_backup_from_a_clock_that_was_ahead_is_not_the_newest_for_long() {
    let home = Home::new().used();
    home.run(&["db", "stop"]);
    let first = home.backups().pop().unwrap();
    let name = first.file_name().unwrap().to_string_lossy().replacen("diary-20", "diary-21", 1);
    fs::rename(&first, first.with_file_name(&name)).unwrap();
    home.member().eat(100, "ugali", NOON);
    home.run(&["db", "stop"]);
    let verdict = home.run(&["doctor"]);
    assert!(verdict.contains("The newest backup is") && !verdict.contains(&name), "{verdict}");
}

#[test]
fn the_chosen_folder_holds_whoever_starts_the_database_and_a_running_client_hears_of_a_failure() {
    let home = Home::new().used();
    let (drive, me) = (home.scratch.path().join("drive"), home.member());
    fs::create_dir(&drive).unwrap();
    succeeds(home.command().env("MACROMCP_BACKUPS", drive.join("synced")).args(["user", "list"]));
    home.run(&["db", "stop"]);
    assert_eq!((backups_in(&drive.join("synced")).len(), &me.day(DAY)["notice"]), (1, &Value::Null));

    fs::remove_dir_all(&drive).unwrap();
    // As on a full disk, the record of the failure cannot be written either.
    fs::remove_file(home.layout().file("backups.json")).unwrap();
    fs::create_dir(home.layout().file("backups.json")).unwrap();
    home.run(&["db", "stop"]);
    assert!(me.day(DAY)["notice"].text().contains("backup failed"));
    assert_eq!(me.day(DAY)["notice"], Value::Null);
}
