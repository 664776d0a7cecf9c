//! What each release stored still opens. A folder under `releases/` is never changed once that release is out.

use std::path::Path;

use crate::db::backups::use_everything;
use crate::support::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/releases");

fn assert_diary(me: &Member) {
    let day = me.day(DAY);
    let totals = ["kcal", "protein_g", "carbs_g", "fat_g"].map(|figure| day["totals"][figure].clone());
    // The member is in Berlin, so the banana's 2.6 g of fibre comes off the 173.8 g of carbs that were stored.
    assert_eq!(json!([day["status"], totals]), json!(["complete", [1569, 85.1, 171.2, 60.3]]));
    let corrected = &day["meals"][1]["logs"][0];
    assert_eq!(
        json!([corrected["id"], corrected["eaten_at"], corrected["note"]]),
        json!(["log_2", "2025-06-10T13:00:00+02:00", "a\n\\.\nb"])
    );
    let eaten = |log: &Value| {
        let fact = |item: &Value| {
            let part = &item["ingredients"][0];
            json!([item["name"], part["amount"], part["unit"], part["food_id"], part["source"], item["totals"]["kcal"]])
        };
        log["items"].list().iter().map(fact).collect::<Value>()
    };
    assert_eq!(
        eaten(corrected),
        json!([
            ["lecso", 200, "g", "past_2", "llm_knowledge", 400],
            ["banana", 100, "g", "usda_09040", "reference", 89]
        ])
    );
    assert_eq!(eaten(&day["meals"][0]["logs"][0]), json!([["Lecso, spicy", 1.5, "Cups", "past_4", "imported", 1080]]));

    let june = me.call("get_trends", json!({"from": "2025-06-01", "to": "2025-06-30", "include": ["micronutrients"]}));
    assert_eq!(json!([june["days_logged"], june["totals"]["kcal"]]), json!([2, 1771]));
    let potassium = june["micronutrients"].list().iter().find(|line| line["nutrient"] == "potassium").unwrap();
    assert_eq!(potassium["average"], 358 / 2);
    let pears = me.call("search_log", json!({"query": "pear"}));
    assert_eq!(pears["meals"][0]["logs"].each("/id"), json!(["log_4", "log_5"]));
}

fn assert_body(me: &Member) {
    let day = me.day(DAY);
    assert_eq!(
        json!([day["measurements"].each("/kind"), day["measurements"].each("/value"), day["notes"].each("/text")]),
        json!([["body_fat", "weight"], [24.5, 76.3], ["sore"]])
    );
    let training = me.call("get_training", json!({"from": "2025-06-01", "to": "2025-06-30"}));
    let (run, lifts) = (&training["workouts"][0]["sets"][0], &training["workouts"][1]["sets"]);
    assert_eq!(json!([run["exercise"], run["seconds"], run["distance_m"]]), json!(["Running", 1500, 4023.36]));
    assert_eq!(
        json!([lifts.each("/exercise"), lifts.each("/reps"), lifts[0]["weight"], lifts[0]["warmup"], lifts[1]["rpe"]]),
        json!([["Deadlift (Barbell)", "Dip"], [5, 11], 62.5, true, 7.5])
    );
    assert!(me.call("get_profile", json!({})).to_string().contains(r"Tab\tand \\. and 🍚"));
}

fn assert_kitchen(me: &Member, release: &Path) {
    // Receipts with a total, and guests, came with 0.3.0.
    if release.ends_with("0.1.0") || release.ends_with("0.2.0") {
        assert_eq!(me.pantry(), json!({"banana": 400}));
    } else {
        assert_eq!(me.pantry(), json!({"banana": 400, "rice, dry": 90}));
        assert!(me.call("get_profile", json!({})).to_string().contains("Mia"));
    }
    let stew = &me.call("search_foods", json!({"food_id": "batch_1"}))["foods"][0];
    // The first release could not throw part of a batch out.
    let left = if release.ends_with("0.1.0") { 100 } else { 90 };
    assert_eq!(
        json!([stew["name"], stew["nutrition"]["kcal"], stew["ingredients"].each("/grams"), stew["left"]["pct"]]),
        json!(["stew", 200, [100], left])
    );
    let cart = me.call("shop", json!({"action": "list", "cart_id": "cart_1"}));
    assert_eq!(
        json!([cart["status"], cart["items"].each("/food_id"), cart["items"].each("/grams")]),
        json!(["proposed", ["usda_05062"], [190]])
    );
    assert_eq!(me.eat_planned(&json!("plan_1"))["items"][0]["ingredients"][0]["food_id"], "usda_09040");
}

/// Each release stored what `use_everything` does.
fn opens_whole(world: &World, release: &Path) {
    world.run(&["user", "list"]);
    let name = world.sql("select username from users");
    let me = world.connect(&name);
    assert_diary(&me);
    assert_body(&me);
    assert_kitchen(&me, release);
    assert_eq!(me.eat(100, "glorp", "2025-06-20")["day"]["totals"]["kcal"], 200);
    let remote = Remote::start(world.command(""), &[]);
    assert!(remote.connect_app(&name).1["access_token"].is_string());
}

/// A release's database, which the next call upgrades.
fn dumped_by(release: &Path) -> World {
    let world = World::created("");
    let dump = flate2::read::GzDecoder::new(std::fs::File::open(release.join("dump.sql.gz")).unwrap());
    run_sql(&world.login_url, &std::io::read_to_string(dump).unwrap()).unwrap();
    // The dump has no reference, which the installer reloads in any later release.
    world.sql("update installation set code_hash = ''");
    world
}

#[test]
fn every_releases_backup_and_database_open() {
    let releases: Vec<_> = std::fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(releases.iter().any(|release| release.ends_with(env!("CARGO_PKG_VERSION"))), "see `record_this_release`");
    for release in releases {
        let restored = World::created("");
        restored.run(&["restore", release.join("diary.backup").to_str().unwrap()]);
        opens_whole(&restored, &release);
        opens_whole(&dumped_by(&release), &release);
    }
}

/// 0.1.0 recorded neither who made a plan nor which version of a food went into a recipe.
#[test]
fn the_first_releases_plans_stay_the_households_and_its_recipes_follow_a_label_whose_version_is_known() {
    let world = dumped_by(&Path::new(FOLDER).join("0.1.0"));
    world.sql(include_str!("first_recipes.sql"));
    let housemate = world.connect("housemate");
    assert_eq!(housemate.eat_planned(&json!("plan_1"))["items"][0]["ingredients"][0]["grams"], 238);
    let plate = housemate.call("save_recipe", json!({"name": "plate", "plan_id": "plan_1"}));
    let kcal =
        |id: &str| housemate.call("search_foods", json!({"food_id": id}))["foods"][0]["nutrition"]["kcal"].clone();
    assert_eq!(kcal(plate["food_id"].text()), 211.8);
    world.member_in("UTC").refused("not_found", "shop", json!({"action": "propose", "plan_id": "plan_1"}));

    let correct = |name: &str, id: &str, kcal: u32| {
        let label = json!({"kcal": kcal, "per": "100g", "source": "user_stated"});
        housemate.call("save_food", json!({"name": name, "food_id": id, "nutrition": label}))
    };
    for corrected in [300, 400] {
        correct("glorp", "food_11", corrected);
        assert_eq!(kcal("recipe_13"), corrected + 100);
    }
    assert!(correct("zorb", "food_12", 500)["next"].text().contains("keeps the old figures"));
    assert_eq!(kcal("recipe_13"), 500);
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
    use_everything(&world.mover());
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
