//! Scales, trackers and the apps whose files need more than a list of columns.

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
}

#[test]
fn yazio_counts_foods_over_their_totals_and_a_carried_weight_once() {
    let world = World::new();
    let me = world.mover();
    for name in ["yazio_food", "yazio_days", "yazio_measurements"] {
        me.file(&format!("yazio/{name}.csv"), sample(name));
    }
    let folder = me.folder.path().join("yazio");
    assert!(warns(&me.import_path(&folder, &[]), "repeats of the day before: 3"));
    assert_eq!(
        ["10", "14", "15"].map(|day| me.kcal(&format!("2025-06-{day}"))),
        [json!(672.6), json!(78), json!(1900)]
    );
    assert_eq!(me.day(DAY)["meals"].each("/logs/0/items/0/grams"), json!([60, null]));
    assert_eq!(
        readings(&me, DAY),
        ["body_fat 22.5 %", "steps 8120 steps", "waist 84 cm", "water 1750 ml", "weight 71.4 kg"]
    );
    assert_eq!((readings(&me, "2025-06-11").len(), &me.import_path(&folder, &[])["added"]), (0, &json!(0)));

    let hundredths = sample("yazio_food")
        .replace("222.6,38.4,6.3,4.2", "2.226,0.384,0.063,0.042")
        .replace("78,18,0.5,0.3", "0.78,,,");
    let again = me.import(hundredths);
    assert!(warns(&again, "a hundredth") && counts(&again) == json!([0, 3, []]), "{again}");
}

#[test]
fn energy_that_was_spent_is_never_food_and_no_advice_makes_it_so() {
    let world = World::new();
    let me = world.mover();
    let minutes =
        |rest: &str| (0..60).map(|minute| format!("{DAY}T08:{minute:02}:00Z,1.4{rest}\n")).collect::<String>();
    assert_eq!(me.import(format!("timestamp,calories,data source\n{}", minutes(",Fitbit App")))["added"], 0);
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
