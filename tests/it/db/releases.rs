//! What each release stored still opens. A folder under `releases/` is never changed once that release is out.

use std::path::Path;

use crate::db::backups::use_everything;
use crate::support::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/releases");
/// Wording, and what the clock changes: food ages, and a draft lapses after a day.
const PASSING: [&str; 5] = ["say", "next", "now", "days_left", "pending"];

/// Every field that the release gave is still there, with its value.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().all(|(name, field)| PASSING.contains(&name.as_str()) || holds(&now[name], field))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

fn opens_whole(world: &World, release: &Path) {
    let expected: Value = serde_json::from_slice(&std::fs::read(release.join("replies.json")).unwrap()).unwrap();
    let me = world.connect(expected["member"].text());
    for call in expected["calls"].list() {
        let reply = me.call(call["tool"].text(), call["arguments"].clone());
        assert!(holds(&reply, &call["reply"]), "{reply}\nwas {}", call["reply"]);
    }
    assert_eq!(me.eat(100, "glorp", "2025-06-20")["day"]["totals"]["kcal"], 200);
    let remote = Remote::start(world.command(""), &[]);
    assert!(remote.connect_app(expected["member"].text()).1["access_token"].is_string());
}

#[test]
fn every_releases_backup_and_database_open() {
    let releases: Vec<_> = std::fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(releases.iter().any(|release| release.ends_with(env!("CARGO_PKG_VERSION"))), "see `record_this_release`");
    for release in releases {
        let restored = World::created("");
        restored.run(&["restore", release.join("diary.backup").to_str().unwrap()]);
        opens_whole(&restored, &release);

        let upgraded = World::created("");
        let dump = std::io::read_to_string(flate2::read::GzDecoder::new(
            std::fs::File::open(release.join("dump.sql.gz")).unwrap(),
        ))
        .unwrap();
        run_sql(&upgraded.login_url, &dump).unwrap();
        // The dump has no reference, which the installer reloads in any later release.
        upgraded.sql("update installation set code_hash = ''");
        opens_whole(&upgraded, &release);
    }
}

/// The backup was written by 0.1.0, after answers about rice, pasta, chicken and ugali, with four foods in stock.
#[test]
fn what_a_member_answered_and_stocked_under_the_first_release_still_works() {
    let world = World::created("");
    world.run(&["restore", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/upgrades/remembered-0.1.0.backup")]);
    let me = world.connect("me");
    assert_eq!(me.call("get_profile", json!({}))["settings"]["materiality_kcal"], 50);
    for (item, kcal) in [
        (plain("90 g rice", "rice", 90, "g"), 328.5),
        (plain("a bowl of pasta", "pasta, cooked", 1, "bowl").sized(200), 505.6),
        (plain("400 g chicken", "chicken", 400, "g"), 928.0),
        (item("a plate of ugali", "ugali", 1, "plate").sized(300), 600.0),
        (plain("30 g red leicester", "red leicester", 30, "g"), 121.2),
        (plain("200 g milk", "milk", 200, "g"), 68.0),
        (plain("150 g cooked lentils", "lentils", 150, "g"), 174.0),
    ] {
        let entry = me.log(meal(std::slice::from_ref(&item)).with(at("now")));
        assert_eq!((entry["status"].text(), entry["totals"]["kcal"].as_f64()), ("committed", Some(kcal)), "{item}");
    }
    me.stock(&[("cheddar", 50)]);
    assert_eq!(me.pantry(), json!({"cheddar": 250, "lentils, dry": 450.6, "milk, skimmed": 800, "red leicester": 120}));
}

#[test]
fn every_reading_of_the_first_release_has_the_id_that_the_migration_gives_it() {
    let ids = World::new().sql("select string_agg(id, ' ') from readings");
    let ids: std::collections::HashSet<&str> = ids.split(' ').collect();
    let slug = |text: &str| {
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join("_").to_lowercase()
    };
    let mut first_keys = csv::Reader::from_reader(&include_bytes!("../../../data/foods/first_keys.csv")[..]);
    // A row with no name is a food that 0.1.0 knew only by its id.
    for row in first_keys.records().map(Result::unwrap).filter(|row| !row[1].is_empty()) {
        let id = format!("{}.{}", slug(&row[1]), slug(&row[2]));
        assert!(id.trim_end_matches('.') == &row[0] && ids.contains(&row[0]), "{row:?}");
    }
}

/// `cargo test record_this_release -- --ignored`, with the oldest supported pg_dump on the path.
#[test]
#[ignore = "writes this version's fixtures"]
fn record_this_release() {
    let (world, release) = (World::new(), Path::new(FOLDER).join(env!("CARGO_PKG_VERSION")));
    std::fs::create_dir(&release).expect("this version has been recorded already");
    let me = world.mover();
    use_everything(&me);
    let june = json!({"from": "2025-06-01", "to": "2025-06-30"});
    let calls = [
        ("get_day", json!({"date": DAY})),
        ("get_trends", june.with(json!({"by": "week"}))),
        ("get_training", june),
        ("search_log", json!({"query": "pear"})),
        ("search_foods", json!({"food_id": "batch_1"})),
        ("get_trends", json!({"from": DAY, "to": DAY, "include": ["micronutrients", "top_foods", "quality"]})),
        ("get_pantry", json!({})),
        ("shop", json!({"action": "list", "cart_id": "cart_1"})),
    ];
    let calls = calls.map(
        |(tool, arguments)| json!({"tool": tool, "reply": me.call(tool, arguments.clone()), "arguments": arguments}),
    );
    let replies = json!({"member": me.name, "calls": calls});
    std::fs::write(release.join("replies.json"), format!("{replies:#}\n")).unwrap();
    world.run(&["backup", release.join("diary.backup").to_str().unwrap()]);

    let reloaded = macromcp::db::backup::LEFT_OUT
        .iter()
        .chain(&macromcp::db::shaped::TABLES)
        .filter(|table| !["installation", "migrations", "signing_key"].contains(table));
    let mut pg_dump = std::process::Command::new("pg_dump");
    pg_dump
        .args(["--inserts", "--no-owner", &world.url])
        .args(reloaded.map(|table| format!("--exclude-table-data=macromcp.{table}")));
    // psql's own commands are no SQL.
    let dump = succeeds(&mut pg_dump);
    let dump: String = dump
        .split_inclusive('\n')
        .filter(|line| !line.starts_with("\\restrict") && !line.starts_with("\\unrestrict"))
        .collect();
    let mut file = flate2::write::GzEncoder::new(
        std::fs::File::create(release.join("dump.sql.gz")).unwrap(),
        flate2::Compression::best(),
    );
    std::io::Write::write_all(&mut file, dump.as_bytes()).unwrap();
    file.finish().unwrap();
    opens_whole(&world, &release);
}
