//! Food tables that the user adds. The sheets have their publishers' layouts, and figures that are made up.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::{Command, Output, Stdio};

use sqlx::{Connection, Executor, PgConnection};

use crate::support::*;

/// Cells are separated by `|`.
pub fn workbook(sheets: &[&[&str]]) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    for rows in sheets {
        let sheet = book.add_worksheet();
        for (row, cells) in (0..).zip(*rows) {
            sheet.write_row(row, 0, cells.split('|')).unwrap();
        }
    }
    book.save_to_buffer().unwrap()
}

fn ciqual() -> Vec<u8> {
    workbook(&[&[
        "alim_ssgrp_code|alim_code|alim_nom_fr|Energie,\nRèglement\nUE N°\n1169\n2011 (kJ\n100 g)|Energie,\nRèglement\nUE N°\n1169\n2011 (kcal\n100 g)|Protéines,\nN x 6.25\n(g\n100 g)|Glucides\n(g\n100 g)|Lipides\n(g\n100 g)|Fibres\nalimentaires\n(g\n100 g)|Sucres\n(g\n100 g)|Fer (mg\n100 g)|Iode\n(µg\n100 g)",
        "0103|1|Zorbiflette|600|144|6,5|9|8,6|2,5|traces|< 0,5|-",
        "0705|2|Croissant|1760|420|8|45|22|2|7|1,2|12",
        "0103|3|Sans énergie|-|-|1|1|1|-|-|-|-",
    ]])
}

fn cofid() -> Vec<u8> {
    let foods = ["13-669|Zorbleaf, raw|DG", "13-669|Glorpcress, raw|DG", "17-1|Zorb spirit|QK"];
    let sheet = |titles: &str, figures: [&str; 3]| -> Vec<String> {
        let rows = foods.iter().zip(figures).map(|(food, figures)| format!("{food}|{figures}"));
        [titles.into(), "|||CODE".into(), "|||Its description".into()].into_iter().chain(rows).collect()
    };
    let sheets = [
        sheet("Food Code|Food Name|Group|Specific gravity", ["", "", "0.8"]),
        sheet(
            "Food Code|Food Name|Group|Protein (g)|Fat (g)|Carbohydrate (g)|Energy (kcal) (kcal)|NSP (g)|AOAC fibre (g)|Alcohol (g)",
            ["3|Tr|2|20|1|N|", "2|1|1|21|1|3|", "0|0|Tr|224|0|0|32"],
        ),
        sheet("|Food Name|Group|Sodium (mg)", ["(15)", "N", "Tr"]),
    ];
    let sheets: Vec<Vec<&str>> = sheets.iter().map(|rows| rows.iter().map(String::as_str).collect()).collect();
    workbook(&sheets.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

fn bls() -> Vec<u8> {
    let others = "|".repeat(344);
    workbook(&[&[
        &format!(
            "BLS Code|Lebensmittelbezeichnung|Food name|ENERCC Energie (Kilokalorien) [kcal/100g]|ENERCC Datenherkunft|PROT625 Protein [g/100g]|FAT Fett [g/100g]|CHO Kohlenhydrate [g/100g]|FIBT Ballaststoffe [g/100g]|NA Natrium [mg/100g]|CU Kupfer [µg/100g]{others}CHORL Cholesterin [mg/100g]"
        ),
        &format!("X100000|Zorbtaschen gekocht|Zorb pockets|180|Analyse|9|7|20|<LOD|TR|120{others}45"),
    ]])
}

fn fndds() -> [Vec<u8>; 2] {
    let header = "Food code|Main food description|WWEIA Category description";
    let values = format!("{header}|Energy (kcal)|Protein (g)|Carbohydrate (g)|Total Fat (g)|Caffeine (mg)");
    let portions = format!("{header}|Portion description|Portion weight\n(g)");
    let portion = |text: &str| format!("2|Zorb pie, NFS|Cakes and pies|{text}");
    let rows = [
        "1 cup, diced|150",
        "1 cup|200",
        "1 small or thin slice|60",
        "1 medium or regular slice|90",
        "1 cubic inch|17",
        "1 espresso cup|50",
        "1 bite size pie|9",
        "1 oz yields|20",
        "Quantity not specified|110",
    ]
    .map(portion);
    let rows: Vec<&str> = ["Portions", &portions].into_iter().chain(rows.iter().map(String::as_str)).collect();
    [
        workbook(&[&[
            "Values",
            &values,
            "1|Oat milk|Plant-based milk|46|1|5|2.4|0",
            "2|Zorb pie, NFS|Cakes and pies|300|4|44|12|3",
        ]]),
        workbook(&[&rows]),
    ]
}

fn found(me: &Member, query: &str) -> Value {
    let id = me.call("search_foods", json!({"query": query}))["foods"][0]["food_id"].clone();
    if id.is_null() { id } else { me.call("search_foods", json!({"food_id": id}))["foods"][0].clone() }
}

#[test]
fn each_published_table_is_read_by_its_own_conventions_and_ranks_first_at_home() {
    let world = World::new();
    let me = world.mover();
    let [values, portions] = fndds();
    let files =
        [("a.xlsx", ciqual()), ("b.xlsx", cofid()), ("c.xlsx", bls()), ("d.xlsx", portions), ("e.xlsx", values)];
    let printed = succeeds(me.command("foods").arg("add").args(files.map(|(name, bytes)| me.file(name, bytes))));
    assert!(printed.contains("ciqual now has 2 foods") && printed.contains("1 rows have no energy"), "{printed}");
    assert!(world.run(&["foods", "list"]).contains("Max Rubner-Institut, CC BY 4.0"));

    me.call("update_profile", json!({"carbs": "with_fiber"}));
    let figures = |query: &str| {
        let food = found(&me, query);
        json!([food["nutrition"], food["micronutrients"].each("/amount")])
    };
    assert_eq!(
        figures("zorbiflette"),
        json!([{"kcal": 144, "protein_g": 6.5, "carbs_g": 11.5, "fat_g": 8.6, "fiber_g": 2.5, "sugar_g": 0}, [0, 0]])
    );
    assert_eq!(
        figures("zorbleaf"),
        json!([{"kcal": 20, "protein_g": 3, "carbs_g": 3, "fat_g": 0, "fiber_g": 1}, [15, 0]])
    );
    assert_eq!(figures("glorpcress")[0]["fiber_g"], 3);
    assert_eq!(figures("zorb pockets")[1], json!([45, 0, 0.12]));
    let spirit = meal(&[plain("50 ml zorb spirit", "zorb spirit", 50, "ml")]);
    assert_eq!(world.member_in("Europe/London").preview(spirit.clone())["totals"]["kcal"], 112);
    assert_eq!(me.preview(spirit)["status"], "blocked", "in Germany a British row is only similar");
    assert_eq!(
        found(&me, "zorb pie")["portions"],
        json!([{"unit": "slice", "grams": 90}, {"unit": "serving", "grams": 110}, {"unit": "cup", "grams": 200}])
    );
    assert_eq!(
        json!([found(&me, "oat milk")["food_id"], figures("oat milk")[0]["kcal"]]),
        json!(["fndds_oat_milk", 46])
    );

    let croissant = |country: &str| {
        me.call("update_profile", json!({"country": country}));
        let draft = me.preview(meal(&[plain("a croissant", "croissant", 1, "whole")]));
        assert_eq!(draft["items"][0]["ingredients"][0]["food_id"], found(&me, "croissant")["food_id"]);
        draft["items"][0]["ingredients"][0]["food_id"].text()[..4].to_owned()
    };
    assert_eq!([croissant("FR"), croissant("US")], ["ciqu", "usda"]);
}

#[test]
fn removing_a_table_loses_no_day_recipe_or_stock_and_neither_does_a_backup() {
    let (world, elsewhere) = (World::new(), World::new());
    let me = world.mover();
    let text = "\u{feff}Name;kcal;Protein_g;carbs_g;fat_g\r\nZorb;200;12;20;8\r\nGlorp;100,5;6;10;4\r\nBlorp;50;3;5;2\r\nUnused;1;0;0;0";
    succeeds(me.command("foods").arg("add").arg(me.file("My Own.csv", text)));
    me.commit(meal(&[plain("100 g zorb", "zorb", 100, "g")]));
    let parts = json!([{"food_id": "myown_glorp", "amount": 200, "unit": "g"}]);
    me.call("save_recipe", json!({"name": "pot", "servings": 1, "ingredients": parts}));
    me.stock(&[("blorp", 500)]);
    assert!(fails(me.command("foods").args(["remove", "usda"])).contains("built in"));
    succeeds(me.command("foods").args(["remove", "MyOwn"]));
    assert!(!world.run(&["foods", "list"]).contains("myown"));

    succeeds(me.command("backup").arg("file"));
    elsewhere.run(&["restore", me.folder.path().join("file").to_str().unwrap()]);
    let there = elsewhere.connect(&me.name);
    assert_eq!((there.kcal(DAY), there.pantry()), (json!(200), json!({"blorp": 500})));
    there.call("save_recipe", json!({"name": "second pot", "ingredients": parts}));
    let is_there = |id: &str| there.try_call("search_foods", json!({"food_id": id})).is_ok();
    assert_eq!(["myown_zorb", "myown_blorp", "myown_unused"].map(is_there), [true, true, false]);
    assert_ne!(found(&there, "glorp")["food_id"], "myown_glorp");
}

/// Runs the command as far as its last table, does `meanwhile`, and lets it end.
fn held_near_its_end(world: &World, command: &mut Command, meanwhile: impl FnOnce()) -> Output {
    let mut holder = block_on(PgConnection::connect(&world.url)).unwrap();
    // The loader ends by analysing this table. The lock lets anyone else read and write it.
    block_on(holder.execute("begin; lock macromcp.yields in share update exclusive mode")).unwrap();
    let child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let waiting = "select count(*) from pg_locks join pg_stat_activity using (pid)
                   where not granted and datname = current_database() and backend_type = 'client backend'";
    wait_until("the command waits", || world.sql(waiting) == "1");
    meanwhile();
    block_on(holder.close()).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn members_go_on_logging_while_a_table_changes_and_no_food_goes_from_under_them() {
    let world = World::new();
    let (me, other) = (world.mover(), world.member_in("UTC"));
    let file = me.file("own.csv", "name,kcal,protein_g,carbs_g,fat_g\nZorb,200,12,20,8");
    let added = held_near_its_end(&world, me.command("foods").arg("add").arg(file), || {
        assert_eq!(other.commit(meal(&[plain("100 g banana", "banana", 100, "g")]))["items"][0]["grams"], 100);
        other.refused("not_found", "search_foods", json!({"food_id": "own_zorb"}));
    });
    assert!(added.status.success());

    let removed = held_near_its_end(&world, me.command("foods").args(["remove", "own"]), || {
        other.stock(&[("zorb", 500)]);
    });
    assert!(String::from_utf8_lossy(&removed.stderr).contains("Run it again") && !removed.status.success());
    assert_eq!(found(&other, "zorb")["food_id"], "own_zorb");
}

#[test]
fn a_wrong_or_cut_file_adds_nothing() {
    let world = World::new();
    let me = world.mover();
    let (good, [_, portions]) = (me.file("good.xlsx", bls()), fndds());
    let cases: [(Vec<u8>, &str); 13] = [
        (ciqual()[..2000].into(), "damaged"),
        (portions, "nutrient values"),
        (b"Date,Weight\n2025-01-01,80\n".into(), "not a food table"),
        (b"name,kcal,fat_g\nZorb,200,8\nGlorp,10".into(), "cut short"),
        (b"kcal,name\n200,\"Zorb, bo".into(), "cut short"),
        (b"name,kcal\nZorb,lots\n".into(), "line 2"),
        (b"name,kcal\nZorb,2000\n".into(), "no food has"),
        (b"name,kcal\nZorb,\n".into(), "no kcal"),
        (b"name,kcal\nZorb,1\nZorb,2\n".into(), "repeats"),
        (b"name,kcal,protien\nZorb,1,2\n".into(), "protien"),
        (b"name,kcal,sodium\nZorb,1,\"1,250\"\n".into(), "plain number"),
        (b"name;kcal;sodium\nZorb;1,5;1.250\n".into(), "thousands or a decimal"),
        (b"name,kcal\nZorb, boiled,1\n".into(), "more cells"),
    ];
    for (content, reason) in cases {
        let printed = fails(me.command("foods").arg("add").arg(me.file("mine.csv", content)).arg(&good));
        assert!(printed.contains(reason) && printed.contains("Nothing was added"), "{printed}");
    }
    assert!(fails(me.command("foods").arg("add").arg(me.file("usda.csv", "name,kcal\nZorb,1\n"))).contains("--name"));
    assert_eq!(world.sql("select count(*) from added_sources"), "0");
}

#[test]
fn a_table_is_downloaded_by_name_and_a_moved_address_is_said_to_be_so() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mirror = format!("http://{}/", listener.local_addr().unwrap());
    let file = ciqual();
    let answers = [
        ("404 X", 0, Vec::new()),
        ("200 OK", 6, b"<html>".to_vec()),
        ("200 OK", file.len(), file[..100].to_vec()),
        ("302 X\r\nlocation: /new", 0, Vec::new()),
        ("200 OK", file.len(), file),
    ];
    std::thread::spawn(move || {
        for (mut stream, (status, length, body)) in listener.incoming().flatten().zip(answers) {
            BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).for_each(drop);
            write!(stream, "HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n").unwrap();
            stream.write_all(&body).unwrap();
        }
    });
    let world = World::new();
    let name = world.add("Europe/Paris", None);
    let download = || {
        let mut command = world.command("");
        command.env("MACROMCP_TABLES_URL", &mirror).args(["foods", "add", "CIQUAL"]);
        command
    };
    for reason in ["has moved", "has moved", "cut short"] {
        let printed = fails(&mut download());
        assert!(printed.contains(reason) && printed.contains("ciqual.anses.fr"), "{printed}");
    }
    assert!(world.run(&["setup", &name]).contains("foods add ciqual"));
    assert!(succeeds(&mut download()).contains("Licence Ouverte"));
    assert!(!world.run(&["setup", &name]).contains("foods add"));
}
