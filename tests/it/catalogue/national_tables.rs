//! How a member comes by their country's table, and what it changes. The codes are real, and the figures made up.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::time::Duration;

use super::food_tables::workbook;
use crate::support::*;

fn code_of(reading: &str, table: &str) -> String {
    let mut listed = csv::Reader::from_reader(&include_bytes!("../../../data/foods/table_rows.csv")[..]);
    let mut rows = listed.deserialize::<std::collections::HashMap<String, String>>().map(Result::unwrap);
    rows.find(|row| row["reading"] == reading).unwrap()[table].clone()
}

fn cofid() -> Vec<u8> {
    let row = |reading: &str, rest: &str| format!("{}|{rest}", code_of(reading, "cofid"));
    workbook(&[&[
        "Food Code|Food Name|Group|Protein (g)|Fat (g)|Carbohydrate (g)|Energy (kcal) (kcal)|AOAC fibre (g)|Sodium (mg)",
        &row("baked_beans", "Beans, baked, canned in tomato sauce|DB|5|0.5|14|80|5|260"),
        &row("banana", "Lard, under a code that was another food's|OA|0|99|0|891|0|2"),
    ]])
}

fn beans(me: &Member) -> Value {
    me.preview(meal(&[plain("200 g baked beans", "baked beans", 200, "g")]))
}

fn mirror_of(file: Vec<u8>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).for_each(drop);
            write!(stream, "HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {}\r\n\r\n", file.len()).unwrap();
            stream.write_all(&file).unwrap();
        }
    });
    address
}

#[test]
fn a_chat_asks_for_the_table_and_everyday_names_then_mean_its_rows() {
    let world = World::new();
    let name = world.add("Europe/London", None);
    let ask = |member: &Member| member.call("update_profile", json!({"food_table": true}))["next"].text().to_owned();
    assert!(ask(&world.connect(&name)).contains("Downloads are turned off"));
    assert!(ask(&world.member_in("Asia/Tokyo")).contains("no food table"));

    let mut command = world.command(&name);
    command.env("MACROMCP_TABLES_URL", mirror_of(cofid()));
    let me = Member::start(command);
    assert_eq!(findings(&beans(&me)), "unresolved_food");
    while !ask(&me).contains("loaded already") {
        std::thread::sleep(Duration::from_millis(200));
    }
    assert_eq!((findings(&beans(&me)).as_str(), &beans(&me)["totals"]["carbs_g"]), ("", &json!(28)));
    assert_eq!(kcal_of(&me.preview(meal(&[plain("100 g banana", "banana", 100, "g")]))), 89.0);
    let abroad = beans(&world.member_in("America/Chicago"));
    assert!(!abroad["items"][0]["ingredients"][0]["food_id"].text().starts_with("cofid"), "{abroad}");
}

#[test]
fn setup_downloads_it_when_agreed_and_goes_on_without_it() {
    let world = World::new();
    let name = world.add("Europe/London", None);
    let printed = world.run(&["setup", &name, "--yes"]);
    assert!(printed.contains("was not added") && printed.contains("Add this to the client's"), "{printed}");
    let printed =
        succeeds(world.command("").env("MACROMCP_TABLES_URL", mirror_of(cofid())).args(["setup", &name, "--yes"]));
    assert!(printed.contains("cofid now has 2 foods") && !printed.contains("foods add"), "{printed}");
}

#[test]
fn a_bundled_table_loads_by_itself_once_and_is_no_obstacle_to_a_restore() {
    let (world, folder) = (World::new(), tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let program = folder.path().join(format!("macromcp{}", std::env::consts::EXE_SUFFIX));
    std::fs::hard_link(BINARY, &program).unwrap();
    for table in ["cofid", "ciqual"] {
        std::fs::create_dir_all(folder.path().join("tables").join(table)).unwrap();
        std::fs::write(folder.path().join("tables").join(table).join("table.xlsx"), cofid()).unwrap();
    }
    let (name, backup) = (world.add("Europe/London", None), folder.path().join("backup"));
    let (usual, mut command) = (world.command(&name), std::process::Command::new(program));
    command.envs(usual.get_envs().filter_map(|(key, value)| Some((key, value?))));
    let me = Member::start(command);
    for _ in (0..600).take_while(|_| kcal_of(&beans(&me)) != 160.0) {
        std::thread::sleep(Duration::from_millis(200));
    }
    assert_eq!(
        (kcal_of(&beans(&me)), world.sql("select string_agg(id, ' ') from added_sources")),
        (160.0, "cofid".into())
    );

    world.run(&["foods", "remove", "cofid"]);
    assert_eq!(world.sql(r#"select macromcp_api.wanted_sources('[{"id": "cofid", "country": "GB"}]')"#), "[]");
    succeeds(world.command("").arg("backup").arg(&backup));
    let fresh = World::new();
    succeeds(fresh.command("").args(["foods", "add"]).arg(folder.path().join("tables/cofid")));
    succeeds(fresh.command("").arg("restore").arg(&backup));
}

#[test]
fn the_surveys_portions_size_the_same_food_where_it_has_none() {
    let world = World::new();
    let (me, code) = (world.mover(), code_of("banana", "fndds"));
    let header = "Food code|Main food description|WWEIA Category description";
    let values = workbook(&[&[&format!("{header}|Energy (kcal)"), &format!("{code}|Banana, raw|Bananas|97")]]);
    let portion = |text: &str| format!("{code}|Banana, raw|Bananas|{text}");
    let portions = workbook(&[&[
        &format!("{header}|Portion description|Portion weight (g)"),
        &portion("1 wedge|15"),
        &portion("1 medium|130"),
    ]]);
    let grams = |unit: &str| {
        me.preview(meal(&[plain(&format!("2 {unit} banana"), "banana", 2, unit)]))["items"][0]["grams"].clone()
    };
    assert_eq!(grams("wedge"), Value::Null);
    succeeds(me.command("foods").arg("add").args([me.file("a.xlsx", values), me.file("b.xlsx", portions)]));
    assert_eq!([grams("wedge"), grams("medium")], [30, 236]);
}

#[test]
fn a_made_food_of_another_countrys_table_is_not_the_members_once_they_have_their_own() {
    let world = World::new();
    let (me, london) = (world.mover(), world.member_in("Europe/London"));
    let header = "Food code|Main food description|WWEIA Category description|Energy (kcal)";
    succeeds(
        me.command("foods").arg("add").arg(me.file("a.xlsx", workbook(&[&[header, "1|Zorb sauce|Mayonnaise|500"]]))),
    );
    let sauce = || findings(&london.preview(meal(&[plain("100 g zorb sauce", "zorb sauce", 100, "g")])));
    assert_eq!(sauce(), "");
    succeeds(me.command("foods").arg("add").arg(me.file("b.xlsx", cofid())));
    assert_eq!(sauce(), "unresolved_food");
}

#[test]
fn every_listed_row_is_of_a_reading() {
    let readings = World::new().sql("select string_agg(id, ' ') from readings");
    let known: std::collections::HashSet<&str> = readings.split(' ').collect();
    let listed =
        include_str!("../../../data/foods/table_rows.csv").lines().skip(1).filter_map(|line| line.split(',').next());
    assert_eq!(listed.filter(|reading| !known.contains(reading)).collect::<Vec<_>>(), [""; 0]);
}
