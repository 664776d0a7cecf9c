use macromcp::db::install::REVISION;

use crate::support::*;

/// Each release's revision, and the hash of its SQL and data.
const RELEASED: [(i32, &str); 3] = [
    (1, "91de8437365d5c6a2378c799bd10aae537bf2cbd6dc2fc8d0170a157f67d7475"),
    (2, "b8ed212779216fe0ff067fc0120d7a6de1c3ce8452ea05419df88f61c0ab6a3a"),
    (3, "e5b2eaecd689892f5880edcdc1c5b46dcef131e321037dd38cb5fede3aa554d2"),
];

#[test]
fn sql_that_differs_from_a_releases_has_a_higher_revision() {
    for (revision, hash) in RELEASED {
        assert!(REVISION > revision || (REVISION == revision && RELEASE.hash == hash), "raise REVISION");
    }
}

#[test]
fn racing_first_starts_install_once() {
    let world = World::created("");
    let members = [(); 4].map(|()| world.connect("me"));
    assert_eq!(race(&members, |member| member.kcal(DAY)), vec![json!(0); 4]);
    assert_eq!(world.sql("select count(*) from pg_class where relnamespace = 'public'::regnamespace"), "0");
}

#[test]
fn an_upgrade_replaces_the_code_under_a_running_process_and_keeps_the_diary() {
    let (world, me) = diary();
    me.eat(200, "lecso", NOON);
    world.sql("update installation set revision = 0, code_hash = 'old'; create function macromcp_logic.retired() returns int return 1");
    assert_eq!(me.kcal(DAY), 400);
    assert_eq!(world.sql("select to_regproc('retired') is null and revision > 0 from installation"), "t");
    assert!(run_sql(&world.url, "delete from meal_logs").unwrap_err().contains("append-only"));
}

#[test]
fn a_newer_database_is_left_alone() {
    let (world, me) = diary();
    assert_eq!(me.kcal(DAY), 0);
    world.sql("update installation set revision = revision + 1, code_hash = 'new'");
    me.refused("upgrade_required", "get_day", json!({}));
    world.connect("").refused("upgrade_required", "log_food", meal(&[weighed(10, "lecso")]));
    assert_eq!(world.sql("select code_hash from installation"), "new");
}

#[test]
fn a_failed_upgrade_changes_nothing_and_holds_no_lock() {
    let (world, me) = diary();
    for (damage, repair, cause) in [
        ("create view public.mine as select * from eaten", "drop view public.mine", "depend"),
        (
            "update migrations set checksum = checksum || '\\x00'::bytea",
            "update migrations set checksum = substr(checksum, 1, 48)",
            "modified",
        ),
    ] {
        world.sql(&format!("update installation set code_hash = 'old'; {damage}"));
        assert!(me.refused("unavailable", "get_day", json!({})).contains(cause));
        assert_eq!(world.sql("select code_hash || (select count(*) from eaten) from installation"), "old0");
        world.sql(repair);
        assert_eq!(me.kcal(DAY), 0);
    }
}

#[test]
fn a_database_that_cannot_fold_case_is_refused_with_the_cure() {
    let world = World::created("template template0 locale_provider libc lc_ctype 'C'");
    assert!(world.connect("me").refused("unavailable", "get_day", json!({})).contains("C.UTF-8"));
}

#[test]
fn a_plain_owner_is_told_what_to_ask_for_and_then_works() {
    let owner = unique("owner");
    World::admin(&format!("create role {owner} login"));
    {
        let world = World::created(&format!("owner {owner}"));
        // As on Supabase, only the owner may use the extension's schema.
        world.sql(&format!("create schema extensions; grant usage on schema extensions to {owner}"));
        world.sql("create extension fuzzystrmatch schema extensions");
        let mut command = world.command("me");
        command.env("MACROMCP_DATABASE_URL", format!("{}&user={owner}", world.url));
        let me = Member::start(command);
        let cure = format!("GRANT macromcp_member TO {owner};");
        assert!(me.refused("unavailable", "get_day", json!({})).contains(&cure));
        world.sql(&cure);
        me.eat(200, "lecso", NOON);
        assert_eq!(me.call("search_log", json!({"query": "lesco"}))["meals"].list().len(), 1);
        assert!(
            me.call("search_foods", json!({"query": "brocolli"}))["foods"][0]["name"].text().starts_with("Broccoli")
        );
    }
    World::admin(&format!("drop role {owner}"));
}

/// The tests' template leaves such a file beside the binary.
#[test]
fn data_that_was_shaped_beforehand_is_the_same_as_what_the_installer_shapes() {
    let (shaped, copied) = (World::new(), World::created(""));
    let log = copied.command("me").env("MACROMCP_LOG", "info").args(["user", "list"]).output().unwrap().stderr;
    let log = String::from_utf8(log).unwrap();
    assert!(log.contains("installing") && !log.contains("loading"), "{log}");
    for table in macromcp::db::shaped::TABLES {
        let digest = format!("select md5(string_agg(t::text, '' order by t::text)) from {table} t");
        assert_eq!(copied.sql(&digest), shaped.sql(&digest), "{table}");
    }
}
