//! Scales, trackers and the apps whose files need more than a list of columns.

use super::file_forms::{in_germany, resaved};
use crate::support::*;

const LATER: &str = "2025-06-14";

#[test]
fn withings_gives_fat_as_a_mass_and_names_its_steps_only_by_the_file() {
    let world = World::new();
    let me = world.mover();
    let (weights, counts_by_day) = (sample("withings_weight"), b"date,value\n2025-06-10,7301\n");
    let files: [(&str, &[u8]); 3] = [
        ("weight.csv", weights.as_bytes()),
        ("aggregates_steps.csv", counts_by_day),
        ("aggregates_distance.csv", b"date,value\n2025-06-14,5400\n"),
    ];
    let report = me.import(zipped(&files));
    assert_eq!((&report["format"], counts(&report)), (&json!("withings_steps, withings_weight"), json!([3, 0, []])));
    assert_eq!(readings(&me, DAY), ["body_fat 21.3 %", "steps 7301 steps", "weight 72 kg"]);
    assert_eq!(readings(&me, LATER), ["weight 71.25 kg"]);

    let wrapped: Vec<String> = weights.lines().map(|line| format!("\"{}\"\n", line.replace('"', "\"\""))).collect();
    let header_alone = format!("{}{}", wrapped[0], weights.split_once('\n').unwrap().1);
    for file in [wrapped.concat(), header_alone] {
        assert_eq!(counts(&me.import(file)), json!([0, 2, []]));
    }
}

#[test]
fn fitbit_has_its_tables_in_one_file_and_counts_a_logged_day_once() {
    let world = World::new();
    let clean = sample("fitbit");
    let in_germany = |cell: &str| cell.replace(',', "_").replace('.', ",").replace('_', ".");
    let cells = |line: &str| {
        let cells = if line.starts_with('"') { line.trim_matches('"').split("\",\"") } else { line.split(",") };
        let mut cells: Vec<String> = cells.map(in_germany).collect();
        cells.resize(7, String::new());
        cells.join(";") + "\r\n"
    };
    let resaved: String = clean.replace("\"\",", "\" \",").replace(",\"\"", ",\" \"").lines().map(cells).collect();
    let titled = clean.replacen("Body", "My export", 1);
    for file in [clean, resaved, titled] {
        let me = world.mover();
        assert!(me.import_fails(&file, &[]).contains("): line 3: the weight has no unit"));
        assert_eq!(counts(&me.import_with(&file, &["--weight-unit", "lb"])), json!([5, 1, []]));
        assert_eq!(readings(&me, DAY), ["body_fat 21.5 %", "steps 12406 steps", "water 1500 ml", "weight 158.7 lb"]);
        assert_eq!(
            (me.kcal(DAY), &me.day(DAY)["totals"]["fat_g"], me.kcal(LATER)),
            (json!(1850), &json!(70), json!(2104))
        );
        assert_eq!((micronutrient(&me, DAY, "sodium"), readings(&me, LATER).len()), (json!(2310), 1));
        let again = me.import_with(&file, &["--weight-unit", "lb"]);
        assert!(again["added"] == 0 && !warns(&again, "unknown"), "{again}");
    }
}

#[test]
fn mynetdiarys_old_workbook_gives_food_and_weight_but_not_its_exercise() {
    let world = World::new();
    let me = world.mover();
    let workbook = include_bytes!("../exports/mynetdiary.xls");
    let report = me.import(workbook);
    assert_eq!(
        (&report["format"], counts(&report)),
        (&json!("mynetdiary_food, mynetdiary_measurements"), json!([3, 0, []]))
    );
    let day = me.day(DAY);
    assert_eq!((&day["totals"]["kcal"], &day["totals"]["fat_g"]), (&json!(373), &json!(11.7)));
    assert_eq!(
        day["meals"].each("/logs/0/eaten_at"),
        json!(["2025-06-10T08:15:00+02:00", "2025-06-10T19:30:00+02:00"])
    );
    assert_eq!(day["meals"].each("/logs/0/items/0/grams"), json!([60, null]));
    assert_eq!((readings(&me, DAY), micronutrient(&me, DAY, "sodium")), (vec!["weight 158.7 lb".into()], json!(422)));
    assert_eq!(me.import(workbook)["added"], 0);
    assert!(me.import_fails(&workbook[..2000], &[]).contains("damaged workbook"));
}

#[test]
fn fitnotes_time_is_how_long_a_set_took() {
    let world = World::new();
    let me = world.mover();
    assert_eq!(me.import(sample("fitnotes_workouts"))["format"], "fitnotes_workouts");
    assert_eq!(sets_of(&me), ["8 62.5 kg - - - false", "- - - 645 2500 - false"]);
    assert_eq!(counts(&me.import(sample("fitnotes_workouts").replace("0:10:45", "12:10:45 AM"))), json!([0, 2, []]));
    me.import(format!(
        "{}\n2025-06-20,Sled Push,Legs,,,100,ft,\n",
        sample("fitnotes_workouts").lines().next().unwrap()
    ));
    assert_eq!(sets_of(&me)[2], "- - - - 30.48 - false");
}

#[test]
fn energy_that_was_spent_is_never_food_and_no_advice_makes_it_so() {
    let world = World::new();
    let me = world.mover();
    let minutes =
        |rest: &str| (0..60).map(|minute| format!("{DAY}T08:{minute:02}:00Z,1.4{rest}\n")).collect::<String>();
    assert!(
        me.import_fails(format!("timestamp,calories,data source\n{}", minutes(",Fitbit App")), &[]).contains("spent")
    );
    assert!(me.import_fails(format!("timestamp,calories\n{}", minutes("")), &[]).contains("spent"));
    me.import(format!(
        "Date,Move Minutes count,Calories (kcal),Step count,Average weight (kg)\n{DAY},50,2300,7000,71\n"
    ));
    let runs = format!("Date,Name,Duration,Calories\n{DAY},Running,30,400\n");
    let by_its_name = me.file("Exercise.csv", format!("Date,Name,Amount,Calories\n{DAY},Running,30,400\n"));
    for refusal in [me.import_fails(runs, &[]), fails(me.command("import").arg(by_its_name))] {
        assert!(refusal.contains("spent") && !refusal.contains("--column"), "{refusal}");
    }
    assert_eq!((me.kcal(DAY), readings(&me, DAY)), (json!(0), vec!["steps 7000 steps".into(), "weight 71 kg".into()]));
}

#[test]
fn steps_by_the_minute_add_up_in_the_members_own_day_and_running_totals_do_not() {
    let world = World::new();
    let rows = |rest: &str, counts: [u32; 3]| {
        let moments = ["2025-06-09T22:30:00Z", "2025-06-10T08:00:00Z", "2025-06-10T09:00:00Z"];
        moments.iter().zip(counts).map(|(moment, count)| format!("{moment},{count}{rest}\n")).collect::<String>()
    };
    let steps_of = |file: String| {
        let me = world.mover();
        me.import(&file);
        assert_eq!(me.import(&file)["added"], 0);
        me.day(DAY)["steps"].clone()
    };
    assert_eq!(steps_of(format!("timestamp,steps,data source\n{}", rows(",Fitbit App", [10, 20, 30]))), 60);
    let own = |counts| format!("timestamp,steps\n{}", rows("", counts).replace("09T22", "10T07"));
    assert_eq!([steps_of(own([50, 20, 30])), steps_of(own([10, 20, 30]))], [100, 30]);
}

#[test]
fn withings_is_read_in_other_languages() {
    let world = World::new();
    for titles in ["Gewicht (kg),Fettmasse (kg),Kommentare", "Poids (kg),Masse grasse (kg),Commentaires"] {
        let me = world.mover();
        assert_eq!(me.import(format!("Date,{titles}\n{DAY} 6:04 Uhr,70,14,\n"))["format"], "withings_weight");
        assert_eq!(readings(&me, DAY), ["body_fat 20 %", "weight 70 kg"]);
    }
}

#[test]
fn garmin_has_its_dates_above_its_weights_and_none_over_its_steps() {
    let world = World::new();
    let me = world.mover();
    assert_eq!(me.import(sample("garmin_weight"))["format"], "garmin_weight");
    assert_eq!(me.import_path(&me.file("Steps (1).csv", sample("garmin_steps")), &[])["format"], "garmin_steps");
    assert_eq!(readings(&me, DAY), ["body_fat 21.5 %", "steps 7301 steps", "weight 71.6 kg", "weight 72.4 kg"]);
    assert_eq!(readings(&me, LATER), ["weight 71.2 kg"]);

    let british = world.mover();
    british.import(sample("garmin_weight").replace("71.2 kg", "11 st 3.5 lbs").replace("71.6 kg", "157.9 lbs"));
    assert_eq!(british.day(LATER)["measurements"][0]["pounds"], 3.5);
    assert!(readings(&british, DAY).contains(&"weight 157.9 lb".into()));

    let minutes = fails(me.command("import").arg(me.file("Intensity Minutes.csv", sample("garmin_steps"))));
    let weeks = fails(me.command("import").arg(me.file("Steps.csv", ",Actual\n06/14/2025,52000\n06/21/2025,61000\n")));
    assert!(minutes.contains("Not read: \"Actual\"") && weeks.contains("weeks or months"), "{minutes}{weeks}");
}

#[test]
fn a_takeout_gives_its_few_useful_files_and_a_day_that_two_of_them_share() {
    let world = World::new();
    let me = world.mover();
    let (minutes, scales, fit) = (sample("fitbit_minutes"), sample("fitbit_scales"), sample("googlefit_days"));
    let (before_midnight, after) = minutes.split_at(minutes.find("2025-06-10").unwrap());
    let after = format!("timestamp,steps,data source\n{after}2025-06-10T13:00:00Z,many,Phone\n");
    let too_many_lines = "\n".repeat(2_100_000);
    let series = |name: &str| format!("Takeout/Fitbit/Physical Activity_GoogleData/{name}.csv");
    let files = [
        (series("steps_2025-05-10"), before_midnight),
        (series("steps_2025-06-10"), &after),
        (series("weight"), &scales),
        (series("body_fat_2025-06-01"), "timestamp,body fat percentage,data source\n2025-06-09T22:30:00Z,21.5,Aria\n"),
        (series("heart_rate_2025-06-10"), &too_many_lines),
        ("Takeout/Fitbit/Sleep Score/sleep_score.csv".into(), "timestamp,overall_score\n"),
        ("Takeout/Fit/Daily activity metrics/2025-06-10.csv".into(), "Start time,End time,Step count\n00:00,00:15,9\n"),
        ("Takeout/Fit/Daily activity metrics/Daily activity metrics.csv".into(), &fit.replace("06-10", "06-11")),
    ];
    let zip = zipped(&files.each_ref().map(|(name, text)| (name.as_str(), text.as_bytes())));
    let report = me.import(&zip);
    assert_eq!(report["format"], "googlefit_days, fitbit_scales, fitbit_minutes");
    assert_eq!((&report["skipped"][0]["file"], &report["skipped"][0]["line"]), (&json!(files[1].0), &json!(6)));
    assert!(!warns(&report, "was left out"), "{report}");
    // The watch's 50 stand for the hour in which the phone counted 45.
    assert_eq!(readings(&me, DAY), ["body_fat 21.5 %", "steps 67 steps", "weight 71.45 kg"]);
    assert_eq!(readings(&me, "2025-06-11"), ["steps 7000 steps", "weight 71.5 kg"]);
    files.iter().for_each(|(name, text)| drop(me.file(name, text)));
    let unpacked = me.import_path(&me.folder.path().join("Takeout"), &[]);
    assert_eq!([&me.import(&zip)["added"], &unpacked["added"], &me.kcal("2025-06-11")], [0, 0, 0]);
}

#[test]
fn samsung_health_is_in_utc_and_has_a_count_for_each_device() {
    let world = World::new();
    let me = world.mover();
    let water = "com.samsung.health.water_intake,1,4\nstart_time,amount,time_offset,datauuid\n\
                 2025-06-10 09:00:00.000,250.0,UTC+0200,e1,\n";
    let files = [
        ("health.weight", sample("samsung_weight")),
        ("shealth.step_daily_trend", sample("samsung_steps")),
        ("health.nutrition", sample("samsung_food")),
        ("health.water_intake", water.into()),
        ("health.caffeine_intake", water.replace("water", "caffeine")),
    ]
    .map(|(kind, text)| (format!("samsunghealth_me/com.samsung.{kind}.20250615120000.csv"), text));
    let zip = zipped(&files.each_ref().map(|(name, text)| (name.as_str(), text.as_bytes())));
    assert_eq!(counts(&me.import_with(&zip, &["--weight-unit", "lb"])), json!([7, 0, []]));
    assert_eq!(readings(&me, DAY), ["body_fat 21.5 %", "steps 7301 steps", "water 250 ml", "weight 71.6 kg"]);
    assert_eq!(readings(&me, LATER), ["steps 640 steps", "weight 71.2 kg"]);
    let meals = me.day(DAY)["meals"].clone();
    assert_eq!(meals.each("/logs/0/items/0/name"), json!(["Porridge, Banana", "Evening snack total"]));
    assert_eq!((meals.each("/type"), me.kcal(DAY)), (json!(["breakfast", "snack"]), json!(551)));
    assert_eq!(
        (meals[0]["logs"][0]["eaten_at"].text(), micronutrient(&me, DAY, "sodium")),
        ("2025-06-10T07:30:00+02:00", json!(251))
    );
    assert_eq!(me.import(&zip)["added"], 0);
    assert!(me.import_fails(&files[4].1, &[]).contains("only weight, nutrition"));
}

#[test]
fn files_of_uneven_rows_read_the_same_from_a_spreadsheet() {
    let world = World::new();
    for name in ["garmin_weight", "garmin_steps", "samsung_weight", "samsung_steps", "samsung_food"] {
        let clean = sample(name);
        let padded = |mut cells: Vec<String>| {
            cells.resize(13, String::new());
            cells.into_iter().map(|cell| in_germany(cell.replace(" Jun 10, 2025", "10-Jun-25"))).collect()
        };
        let german = resaved(&clean, b';', padded).replace("06/11/", "11.06.");
        let wide: Vec<u8> = format!("\u{feff}{}", resaved(&clean, b'\t', |cells| cells))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let history = |content: &[u8]| {
            let me = world.mover();
            let report = me.import_path(&me.file("Steps.csv", content), &[]);
            assert_eq!((report["format"].text(), &report["skipped"]), (name, &json!([])));
            me.history()
        };
        let wanted = history(clean.as_bytes());
        assert_eq!([&history(german.as_bytes()), &history(&wide)], [&wanted; 2], "{name}");
    }
}
