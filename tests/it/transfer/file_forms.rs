//! Files as people save, pack and break them.

use std::time::Duration;

use crate::support::*;

/// The same cells, written another way.
pub fn resaved(text: &str, separator: u8, rewrite: impl Fn(Vec<String>) -> Vec<String>) -> String {
    let mut out = csv::WriterBuilder::new()
        .flexible(true)
        .delimiter(separator)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    for row in csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes()).records() {
        out.write_record(rewrite(row.unwrap().iter().map(String::from).collect())).unwrap();
    }
    String::from_utf8(out.into_inner().unwrap()).unwrap()
}

pub fn in_germany(cell: String) -> String {
    // A spreadsheet takes a time with a zone or milliseconds for text.
    if cell.ends_with('Z') || cell.len() == "2025-06-10 05:30:00.000".len() {
        return cell;
    }
    let dated = cell
        .replace("2025-06-10", "10.06.2025")
        .replace("2025-06-14", "14.06.25")
        .replace("2025-06-15", "15.06.2025")
        .replace("06/10/", "10.06.")
        .replace("06/14/", "14.06.");
    let is_number = cell.replace(',', "").parse::<f64>().is_ok();
    if is_number { cell.replace(',', "_").replace('.', ",").replace('_', ".") } else { dated }
}

#[test]
fn a_resaved_file_reads_like_the_clean_one() {
    let world = World::new();
    for name in [
        "myfitnesspal_nutrition",
        "cronometer_servings",
        "loseit_food",
        "strong_workouts",
        "hevy_workouts",
        "hevy_measurements",
        "withings_weight",
        "fitnotes_workouts",
        "googlefit_days",
        "fitbit_minutes",
        "fitbit_scales",
        "own_sheet",
    ] {
        let clean = sample(name);
        let (header, rows) = clean.split_once('\n').unwrap();
        let german = resaved(&clean, b';', |cells| cells.into_iter().map(in_germany).collect());
        let reversed = resaved(&clean, b'\t', |cells| cells.into_iter().rev().collect());
        let variants: [Vec<u8>; 4] = [
            encoding_rs::WINDOWS_1252.encode(&format!("sep=;\r\n{german}")).0.into(),
            format!("\u{feff}{reversed}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            format!("\u{feff}My export, June\n\n{}\n,,\n{rows}\n\n", header.to_uppercase()).into(),
            clean.trim_end().replace('\n', "\r").into(),
        ];
        let history = |content: &[u8]| {
            let me = world.mover();
            assert_eq!(me.import_with(content, &["--weight-unit", "kg"])["skipped"], json!([]), "{name}");
            me.history()
        };
        let wanted = history(clean.as_bytes());
        for (variant, number) in variants.iter().zip(1..) {
            assert_eq!(history(variant), wanted, "{name}, variant {number}");
        }
    }
}

#[test]
fn a_meals_name_is_the_same_with_its_accents_saved_apart() {
    let world = World::new();
    let me = world.mover();
    me.import(
        "Day,Time,Group,Food Name,Amount,Energy (kcal)\n\
         2025-06-14,12:00,Caf\u{e9},Soup,300 g,150\n2025-06-14,15:30,Cafe\u{301},Cr\u{ea}pe,60 g,130\n",
    );
    assert_eq!(me.day("2025-06-14")["meals"].each("/totals/kcal"), json!([280]));
}

#[test]
fn dates_and_numbers_have_many_spellings() {
    let world = World::new();
    let me = world.mover();
    let dates = [
        "2025/6/14",
        "14-Jun-25",
        "June 14th, 2025",
        "samedi 14 juin 2025",
        "45822",
        "20250614",
        "14/6/2025 0:00",
        "2025-06-14T23:30:00-07:00",
        "2025年6月14日",
    ];
    let numbers = ["1000", "1.000,0", "1,000.0", "1 000", "1'000", "1e3", "1000,00", "+1000.", "1000 kcal"];
    let rows: String = dates.iter().zip(numbers).map(|(date, number)| format!("{date};Lunch;{number}\n")).collect();
    assert_eq!(
        counts(&me.import(format!("Date;Meal;Calories (kcal);Calories\n{}", rows.replace('\n', ";\n")))),
        json!([9, 0, []])
    );
    assert_eq!(me.kcal("2025-06-14"), 9000);
}

#[test]
fn what_is_ambiguous_stops_the_import_and_names_the_flag() {
    let world = World::new();
    let me = world.mover();
    let dated = "Date,Meal,Calories\n1/1/2025,Lunch,100\n2/6/2025,Lunch,500\n";
    assert!(
        me.import_fails(dated, &[]).contains("\"2/6/2025\" could start with the day or the month. Add --date-order")
    );
    assert!(
        me.import_fails(format!("{dated}13/6/2025,Lunch,1\n6/13/2025,Lunch,1\n"), &[]).contains("different orders")
    );
    assert!(me.import_fails(format!("{dated}13/6/2025,Lunch,1\n"), &["--date-order", "mdy"]).contains("does not fit"));
    let numbered = "Date;Meal;Calories\n2025-06-10;Lunch;1,200\n";
    assert!(me.import_fails(numbered, &[]).contains("--decimal"));
    assert_eq!(world.sql("select count(*) from meals"), "0");
    me.import_with(dated, &["--date-order", "dmy"]);
    me.import_with(numbered, &["--decimal", "point"]);
    me.import("Date;Name;Meal;Quantity;Units;Calories;Fat (g)\n06/02/2025;Pie;Lunch;0,5;Each;1,200;0,4\n");
    assert_eq!((me.kcal("2025-06-02"), me.kcal(DAY)), (json!(1700), json!(1200)));
}

#[test]
fn a_stray_separator_is_a_bad_row_but_padding_is_not() {
    let world = World::new();
    let me = world.mover();
    let header = "Date,Meal,Calories,Fat (g),Note\n";
    let report = me.import(format!("{header}{DAY},Lunch,1,200,40,\n{DAY},Tea,90,4,\n"));
    assert_eq!((counts(&report), me.kcal(DAY)), (json!([1, 0, [2]]), json!(90)));
    let report = me.import(format!("{header}2025-06-11,Lunch,500,20,,\n2025-06-11,Tea,90,4,,\n"));
    assert_eq!(counts(&report), json!([2, 0, []]));
}

#[test]
fn a_files_own_numbers_outrank_the_decimal_flag() {
    let world = World::new();
    let me = world.mover();
    me.import_with(format!("Date,Meal,Calories\n{DAY},Lunch,100.125\n{DAY},Tea,0.5\n"), &["--decimal", "comma"]);
    assert_eq!(me.kcal(DAY), 100.6);
}

#[test]
fn dates_that_start_with_a_short_year_are_not_read_as_days() {
    let world = World::new();
    let file = "Date,Meal,Calories\n25-06-14,Lunch,100\n25-06-15,Lunch,100\n";
    assert!(world.mover().import_fails(file, &[]).contains("two-digit year"));
}

#[test]
fn workbooks_share_one_limit_once_their_rows_are_padded() {
    let world = World::new();
    let me = world.mover();
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(400_000, 299, "x").unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    let paths = ["one.xlsx", "two.xlsx"].map(|name| me.file(name, &bytes));
    assert!(fails(me.command("import").args(paths)).contains("over 200 MB"));
}

#[test]
fn a_file_that_cannot_be_read_is_refused_with_the_reason() {
    let world = World::new();
    let me = world.mover();
    let without = |column: &str| sample("loseit_food").replace(column, "Other");
    for (content, reason) in [
        ("".into(), "empty"),
        ("Posted,Payee,Sum\n2025-06-10,Shop,3\n".into(), "\"Posted\", \"Payee\", \"Sum\""),
        (without("Name"), "--column food=HEADER"),
        (
            sample("strong_workouts").replace("Exercise Name", "Lift").replace(",RPE", ",Effort"),
            "--column exercise=HEADER",
        ),
        ("Date,Meal,Calories,calories\n".into(), "two columns"),
        ("Date,Meal,Calories,Note\n2025-06-10,Lunch,1,\"oops\n2025-06-11,Lunch,1,\n".into(), "line 2: a quote"),
        ("%PDF\u{1}\0\0\0junk".into(), "not a table"),
        ("D\0a\0t\0e\0,\0k\0g\0".into(), "as CSV in UTF-8"),
        ("PK\u{3}\u{4}junk".to_owned(), "damaged zip"),
    ] {
        let message = me.import_fails(content, &[]);
        assert!(message.contains(reason) && message.contains("export.csv"), "{message}");
        assert!(
            !["loseit", "lose it", "strong", "fitnesspal"].iter().any(|app| message.to_lowercase().contains(app)),
            "{message}"
        );
    }
    assert!(fails(me.command("import").arg("nowhere.csv")).contains("nowhere.csv"));
}

#[test]
fn a_download_imports_as_a_zip_or_a_folder_and_all_or_nothing() {
    let world = World::new();
    let (food, weights) = (sample("loseit_food"), sample("loseit_weights"));
    let files: [(&str, &[u8]); 5] = [
        ("export/food-logs.csv", food.as_bytes()),
        ("export/weights.csv", weights.as_bytes()),
        (
            "export/exercise-logs.csv",
            b"Date,Name,Icon,Type,Quantity,Units,Calories,Deleted\n06/10/2025,Run,Run,Running,30,Minutes,300,0\n",
        ),
        ("export/__MACOSX/._weights.csv", b"\0\x05"),
        ("export/photo.jpg", b"\xff\xd8"),
    ];
    for is_zipped in [true, false] {
        let me = world.mover();
        files.iter().for_each(|(name, content)| drop(me.file(name, content)));
        let path = if is_zipped { me.file("export.zip", zipped(&files)) } else { me.folder.path().join("export") };
        assert!(fails(me.command("import").arg(&path)).contains("weights.csv: line 2"));
        assert_eq!(me.kcal(DAY), 0);
        let report = me.import_path(&path, &["--weight-unit", "lb"]);
        assert_eq!((counts(&report), me.kcal(DAY)), (json!([4, 0, []]), json!(1080)));
        assert!(warns(&report, "exercise-logs.csv was left out") && !warns(&report, "MACOSX"));
    }
}

#[test]
fn over_200_megabytes_is_refused_unread() {
    let world = World::new();
    let me = world.mover();
    let sparse = me.file("huge.csv", "");
    std::fs::File::options().write(true).open(&sparse).unwrap().set_len(200_000_001).unwrap();
    let mut bomb = zipped(&[("a.csv", b"Date,Meal,Calories\n")]);
    let directory = bomb.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[directory + 24..directory + 28].copy_from_slice(&300_000_000u32.to_le_bytes());
    for path in [sparse, me.file("bomb.zip", bomb)] {
        assert!(fails(me.command("import").arg(path)).contains("200 MB"));
    }
}

#[test]
fn a_small_zip_of_millions_of_bad_rows_or_commas_is_refused() {
    let world = World::new();
    let me = world.mover();
    for (rows, reason) in [
        ("x\n".repeat(2_000_000), "over 2 million lines"),
        ("x,y,z\n".repeat(100_001), "Over 100,000 rows are bad. The first is line 2"),
        ("1970-01-01,Tea,5\n".repeat(100_001), "Over 100,000 rows are bad. The first is line 2"),
        (",".repeat(2_100_000), "line 2: this row is over 2 MB"),
        ("\"\n\",".repeat(600_000), "line 2: this row is over 2 MB"),
    ] {
        let message = me.import_fails(zipped(&[("a.csv", format!("Date,Meal,Calories\n{rows}").as_bytes())]), &[]);
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn text_in_windows_1252_is_read_as_that_however_little_shows_it() {
    let names =
        "µg|é|Crème fraîche|Käse|½ cup|Ben’s|£1 meal|jalapeño|Øl|Smørrebrød|açaí|Grüße|5°|Œuf|Coke®|Þorskur|Pão – ½";
    for name in names.split('|') {
        let text = format!("Date,Food,Calories\n2025-06-10,{name},100\n");
        assert_eq!(macromcp::text::decoded(&encoding_rs::WINDOWS_1252.encode(&text).0), text);
    }
}

#[test]
fn one_accent_at_the_end_of_a_long_file_settles_its_encoding() {
    let text = "2025-06-10,Toast,100\n".repeat(10_000) + "2025-06-10,Käse,100\n";
    for bytes in [encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(), text.clone().into_bytes()] {
        assert!(macromcp::text::decoded(&bytes) == text);
    }
}

#[test]
fn other_writers_are_told_of_an_import_and_a_kill_in_the_middle_leaves_nothing_behind() {
    let world = World::new();
    let me = world.mover();
    let path = me.file("food.csv", sample("cronometer_servings"));
    // Holds the import up once it has written everything but its ingredients.
    world.sql(
        "create function public.stall() returns trigger language plpgsql as 'begin perform pg_sleep(600); return null; end';
         create trigger stall after insert on item_ingredients execute function public.stall()",
    );
    let mut import = me.command("import").arg(&path).spawn().unwrap();
    let stalled = "select count(*) from pg_stat_activity where wait_event = 'PgSleep' and datname = current_database()";
    wait_until("the import is writing", || world.sql(stalled) == "1");
    assert!(me.refused("unavailable", "log_food", meal(&[weighed(100, "lecso")])).contains("An import is running"));
    assert_eq!(me.kcal(DAY), 0);
    world.mover().call("log_measurement", json!({"kind": "steps", "value": 100}));
    import.kill().unwrap();
    import.wait().unwrap();
    wait_until("Postgres has let go", || {
        std::thread::sleep(Duration::from_millis(100));
        world.sql(stalled) == "0"
    });
    world.sql("drop trigger stall on item_ingredients");
    let left = ["imports", "meals", "diary_names", "micronutrient_sets"]
        .map(|table| world.sql(&format!("select count(*) from {table}")));
    assert_eq!(left, ["0"; 4]);
    assert_eq!(me.import_path(&path, &[])["added"], 4);
}
