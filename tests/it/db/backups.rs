//! Backing up, restoring, and erasing a member.

use std::io::{Read, Write};

use macromcp::db::backup::{LEFT_OUT, TABLES};

use crate::support::*;

/// Writes to every table that a backup holds.
pub fn use_everything(me: &Mover) {
    me.call("update_pantry", json!({"changes": [change("add", "banana", 500).with(json!({"price": 1.2}))]}));
    me.call(
        "shop",
        json!({"action": "propose", "plan_id": me.call("plan_meal", json!({"protein_g": {"min": 40}}))["plan_id"]}),
    );
    me.call("update_profile", json!({"allergies": ["milk"], "display_name": "Tab\tand \\. and 🍚"}));
    let entry = me.commit(
        meal(&[weighed(200, "lecso"), plain("100 g banana", "banana", 100, "g")]).with(json!({"note": "a\n\\.\nb"})),
    );
    me.call("remove_entry", json!({"id": entry["log_id"]}));
    me.call("remove_entry", json!({"id": entry["log_id"], "restore": true}));
    me.confirm(&me.call("supersede_log", json!({"log_id": entry["log_id"], "utterance": "at one", "at": "13:00"})));
    me.log(meal(&[weighed(10, "ugali")]).with(json!({"utterance": "10 g ugali and rice", "request_id": "x"})));
    me.call("save_recipe", json!({"name": "stew", "ingredients": [part("lecso", 100, "g")], "batch": true}));
    me.change_stock(&[json!({"action": "discard", "food": "stew", "amount": 0.1, "unit": "whole"})]);
    me.call("update_pantry", json!({"changes": [change("add", "rice", 90).with(json!({"price": 2}))], "total": 4}));
    me.call("update_profile", json!({"guests": [{"name": "Mia", "servings": 0.5}]}));
    me.call("plan_meal", json!({"keep": me.call("plan_meal", json!({"from": "tomorrow"}))["plan_id"]}));
    me.call("set_targets", json!({"kcal": 2000, "limits": [{"nutrient": "salt", "max": 6}]}));
    me.world.sql(
        "insert into goals select id, current_date, -0.5 from users on conflict do nothing;
         insert into check_ins select id, current_date from users on conflict do nothing",
    );
    me.call("mark_day", json!({"date": DAY, "status": "complete"}));
    me.call("save_note", json!({"key": "knee", "text": "sore"}));
    for name in ["hevy_workouts", "hevy_measurements", "loseit_food"] {
        me.import(sample(name));
    }
    me.world.sql(
        "insert into added_sources values ('mine', 'Mine', 'none', null, null, 'en', 'with_fibre') on conflict do nothing;
         insert into added_foods values ('mine', '1', 'mine_1', 'Zorb', null, null, '{\"kcal\": 1}') on conflict do nothing",
    );
    assert!(me.world.set_password(&me.name, PASSWORD));
    me.world.run(&["token", "create", &me.name]);
    me.world.run(&["user", "link", &me.name, &me.name]);
    me.world.sql("insert into oauth_clients values ('app', 'App', '{}') on conflict do nothing");
    me.world.sql("insert into barcode_products values ('4000000000006', 'test', '{}') on conflict do nothing");
}

pub fn contents_at(url: &str) -> Vec<String> {
    let rows =
        |table| run_sql(url, &format!("select string_agg(t::text, ' ' order by t::text) from {table} t")).unwrap();
    TABLES.iter().map(rows).collect()
}

fn contents(world: &World) -> Vec<String> {
    contents_at(&world.url)
}

fn restore(world: &World, path: &std::path::Path) -> std::process::Command {
    let mut command = world.command("");
    command.arg("restore").arg(path);
    command
}

fn rewritten(backup: &[u8], change: impl Fn(String) -> String) -> Vec<u8> {
    let mut text = String::new();
    flate2::read::GzDecoder::new(backup).read_to_string(&mut text).unwrap();
    let mut out = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    out.write_all(change(text).as_bytes()).unwrap();
    out.finish().unwrap()
}

/// With a checksum that fits.
fn forged(backup: &[u8], change: impl Fn(&str) -> String) -> Vec<u8> {
    rewritten(backup, |text| {
        let body = change(&text[..text.rfind("{\"sha256").unwrap()]);
        format!("{body}{{\"sha256\":\"{}\"}}\n", hex::encode(<sha2::Sha256 as sha2::Digest>::digest(&body)))
    })
}

fn backup_of(me: &Mover) -> Vec<u8> {
    succeeds(me.command("backup").arg("diary.backup"));
    std::fs::read(me.folder.path().join("diary.backup")).unwrap()
}

#[test]
fn every_table_is_backed_up_or_listed_as_left_out() {
    let mut listed = [TABLES, LEFT_OUT, &macromcp::db::shaped::TABLES].concat();
    listed.sort_unstable();
    let tables = "select string_agg(tablename, ' ' order by tablename) from pg_tables where schemaname = 'macromcp'";
    assert_eq!(World::new().sql(tables), listed.join(" "));
}

#[test]
fn a_restored_database_has_every_row_and_column_and_carries_on() {
    let (world, elsewhere) = (World::new(), World::created(""));
    let me = world.mover();
    use_everything(&me);
    use_everything(&world.mover());
    let stored = contents(&world);
    let unused: Vec<_> = TABLES.iter().zip(&stored).filter(|(_, rows)| rows.is_empty()).collect();
    assert!(unused.is_empty(), "use_everything has to write to {unused:?}");

    let backup = backup_of(&me);
    assert!(succeeds(&mut restore(&elsewhere, &me.file("copy", &backup))).contains("2 members"));
    assert_eq!(contents(&elsewhere), stored);
    succeeds(elsewhere.command("").arg("backup").arg(me.folder.path().join("again")));
    assert!(std::fs::read(me.folder.path().join("again")).unwrap() == backup);
    let restored = elsewhere.connect(&me.name);
    assert_eq!(restored.day(DAY)["meals"], me.day(DAY)["meals"]);
    assert_eq!(restored.eat(100, "glorp", "2025-06-20")["day"]["totals"]["kcal"], 200);
    assert!(run_sql(&elsewhere.url, "delete from meal_logs").unwrap_err().contains("append-only"));
    assert!(fails(&mut restore(&elsewhere, &me.file("copy", &backup))).contains("already has members"));
}

#[test]
fn a_damaged_backup_is_refused_with_nothing_written() {
    let (world, elsewhere) = (World::new(), World::new());
    let me = world.mover();
    me.eat(200, "lecso", NOON);
    let backup = backup_of(&me);
    let flipped = |at: usize| backup.iter().enumerate().map(|(index, byte)| byte ^ u8::from(index == at)).collect();
    let cases: [(Vec<u8>, &str); 10] = [
        (backup[..backup.len() - 1].into(), "cut short"),
        (backup[..backup.len() / 2].into(), "cut short"),
        (flipped(backup.len() - 6), "altered"),
        (flipped(0), "damaged"),
        ([&backup[..], b"more"].concat(), "altered"),
        (rewritten(&backup, |text| text.replace("\t200\t", "\t100\t")), "altered"),
        (rewritten(&backup, |text| text[..text.rfind("{\"sha256").unwrap()].into()), "cut short"),
        (b"Date,Weight\n".into(), "not a MacroMCP backup"),
        (forged(&backup, |body| body.replacen("\"schema\":", "\"schema\":99", 1)), "newer MacroMCP"),
        (forged(&backup, |body| body.replace("llm_knowledge", "hearsay")), "Nothing was restored"),
    ];
    for (content, reason) in cases {
        let message = fails(&mut restore(&elsewhere, &me.file("damaged", content)));
        assert!(message.contains(reason), "{message}");
        assert_eq!(elsewhere.sql("select count(*) || ' ' || (to_regproc('member') is not null) from users"), "0 true");
    }
    succeeds(&mut restore(&elsewhere, &me.file("whole", &backup)));
}

#[test]
fn a_backup_of_an_earlier_schema_goes_through_the_migrations() {
    let (world, elsewhere) = (World::new(), World::new());
    let me = world.mover();
    let first_schema = "{\"format\":\"macromcp-backup\",\"version\":1,\"schema\":1}\n{\"table\":\"households\",\"columns\":[\"id\"]}\n7\n\\.\n\
        {\"table\":\"users\",\"columns\":[\"id\",\"username\",\"household_id\",\"timezone\"]}\n3\tearly\t7\tAsia/Tokyo\n\\.\n";
    succeeds(&mut restore(&elsewhere, &me.file("old", forged(&backup_of(&me), |_| first_schema.into()))));
    assert!(elsewhere.connect("early").eat(100, "lecso", NOON)["now"].text().ends_with("Asia/Tokyo"));
}

#[test]
fn a_backup_overwrites_only_a_backup_and_never_with_nothing() {
    let (world, empty) = (World::new(), World::new());
    let me = world.mover();
    let notes = me.file("notes.txt", "keep me");
    assert!(fails(me.command("backup").arg(&notes)).contains("not a backup"));
    let backup = backup_of(&me);
    assert!(fails(empty.command("").arg("backup").arg(me.folder.path().join("diary.backup"))).contains("no members"));
    assert!(
        std::fs::read(notes).unwrap() == b"keep me"
            && std::fs::read(me.folder.path().join("diary.backup")).unwrap() == backup
    );
    assert!(backup_of(&me) == backup);
}

#[test]
fn a_backup_never_replaces_another_diarys_whichever_release_wrote_it() {
    let (world, restored) = (World::new(), World::new());
    let me = world.mover();
    let released = include_bytes!("../releases/0.1.0/diary.backup");
    let file = me.file("nightly.backup", released);
    me.eat(200, "lecso", NOON);
    assert!(fails(me.command("backup").arg(&file)).contains("another diary"));
    assert!(std::fs::read(&file).unwrap() == released);

    succeeds(&mut restore(&restored, &file));
    succeeds(restored.command("").arg("backup").arg(&file));
    assert!(std::fs::read(&file).unwrap() != released);
}

#[test]
fn a_restore_replaces_members_only_if_they_have_stored_nothing() {
    let (world, elsewhere) = (World::new(), World::new());
    let me = world.mover();
    let file = me.file("copy", backup_of(&me));
    let newcomer = elsewhere.connect("newcomer");
    assert!(newcomer.day(DAY)["notice"].text().contains("MACROMCP_DATABASE_URL"));
    newcomer.preview(meal(&[weighed(10, "lecso")]));
    succeeds(&mut restore(&elsewhere, &file));
    elsewhere.connect(&me.name).call("update_profile", json!({"allergies": ["milk"]}));
    assert!(fails(&mut restore(&elsewhere, &file)).contains("stored something"));
}

fn delete(me: &Mover, typed: &str) -> bool {
    type_into(me.command("user").args(["delete", &me.name]), typed)
}

#[test]
fn erasing_a_member_needs_their_name_and_leaves_only_the_others() {
    let world = World::new();
    let other = world.mover();
    use_everything(&other);
    let theirs = contents(&world);
    let me = world.mover();
    use_everything(&me);
    assert!(!delete(&me, "yes") && !delete(&me, "") && me.kcal(DAY) != 0);
    assert!(delete(&me, &me.name));
    assert_eq!(contents(&world), theirs);
    me.refused("unknown_user", "get_day", json!({}));
    assert!(fails(me.command("user").args(["delete", "nobody"])).contains("no member named"));
}

#[test]
fn a_household_keeps_its_foods_when_one_member_goes() {
    let world = World::new();
    let (me, housemate) = (world.mover(), world.mover());
    world.sql("update users set household_id = 1");
    use_everything(&me);
    assert!(delete(&me, &me.name));
    assert_eq!(housemate.call("search_foods", json!({"query": "stew"}))["foods"][0]["name"], "stew");
}

#[test]
fn a_restored_diary_does_not_reuse_the_id_of_an_erased_log_that_drew_on_stock() {
    let (world, empty) = (World::new(), World::new());
    let (me, housemate) = (world.mover(), world.mover());
    world.sql("update users set household_id = 1");
    me.stock(&[("cheddar", 300)]);
    let erased = me.eat_now(50, "cheddar", json!({}));
    assert!(delete(&me, &me.name));
    succeeds(&mut restore(&empty, &housemate.file("diary.backup", backup_of(&housemate))));
    assert_ne!(empty.connect(&housemate.name).eat(100, "lecso", NOON)["log_id"], erased["log_id"]);
}
