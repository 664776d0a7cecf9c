//! What each app's export means.

use crate::support::*;

const LATER: &str = "2025-06-14";
const POUNDS: &[&str] = &["--weight-unit", "lb"];

#[test]
fn myfitnesspal_has_a_row_for_each_meal() {
    let world = World::new();
    let me = world.mover();
    let report = me.import(sample("myfitnesspal_nutrition"));
    assert_eq!((&report["format"], counts(&report)), (&json!("myfitnesspal_nutrition"), json!([4, 0, []])));
    assert!(
        warns(&report, "Calcium, Iron, Vitamin A, Vitamin C")
            && warns(&report, "in 1 row, and were imported as written: line 4")
    );
    let day = me.day(DAY);
    assert_eq!(day["meals"].each("/type"), json!(["breakfast", "post_workout", "dinner"]));
    assert_eq!(day["meals"][2]["logs"][0]["note"], "crêpes, at the café");
    assert_eq!(day["quality"]["kcal_pct_by_source"], json!({"imported": 100}));
    assert_eq!((&day["totals"]["kcal"], &day["totals"]["protein_g"]), (&json!(1571.5), &json!(73)));
    assert_eq!(day["meals"][1]["totals"], json!({"kcal": 180}), "bare calories have unknown macros");
    assert_eq!((micronutrient(&me, DAY, "sodium"), micronutrient(&me, DAY, "calcium")), (json!(2070), Value::Null));
    me.finds(&[("10 g ugali for breakfast in total", vec![weighed(10, "ugali")], "")]);
}

#[test]
fn cronometer_keeps_amounts_blanks_and_the_files_date() {
    let world = World::new();
    let me = world.mover();
    assert!(warns(&me.import(sample("cronometer_servings")), "Vitamin A (IU)"));
    let day = me.day(DAY);
    assert_eq!(day["totals"]["kcal"], 618.8, "01:15 is before the rollover, and stays on the file's date");
    assert_eq!(day["meals"].each("/logs/0/items/0/grams"), json!([30, null]));
    assert_eq!(day["meals"][1]["logs"].each("/items/0/ingredients/0/amount"), json!([0.5, 3]));
    assert_eq!((micronutrient(&me, DAY, "vitamin_d"), micronutrient(&me, DAY, "vitamin_b12")), (json!(3), json!(1.26)));
    assert_eq!(me.day(LATER)["totals"], json!({"kcal": 1226.8, "alcohol_g": 0}));
}

#[test]
fn a_mangled_micro_sign_never_makes_grams() {
    let world = World::new();
    let b12 = |unit: &str| {
        let me = world.mover();
        me.import(sample("cronometer_servings").replace("µg", unit));
        micronutrient(&me, DAY, "vitamin_b12")
    };
    let clean = b12("µg");
    assert!(clean.is_number());
    for mangled in ["?g", "\u{fffd}g", "Âµg"] {
        assert_eq!(b12(mangled), clean, "{mangled}");
    }
    assert_eq!(b12("g"), Value::Null);
}

#[test]
fn cronometers_trans_fat_comes_along() {
    let world = World::new();
    world.mover().import(sample("cronometer_servings").replace("Saturated (g)", "Trans-Fats (g)"));
    assert_eq!(world.sql("select max(amount) from micronutrient_values where nutrient = 'trans_fat'"), "20");
}

#[test]
fn imported_food_can_be_found_corrected_and_eaten_again() {
    let world = World::new();
    let me = world.mover();
    me.import(sample("cronometer_servings"));
    let log = me.call("search_log", json!({"query": "lecso"}))["meals"][0]["logs"][1].clone();
    let changes = json!([{"item_id": log["items"][0]["id"], "amount": 1.5}]);
    let corrected = me
        .confirm(&me.call("supersede_log", json!({"log_id": log["id"], "utterance": "only 1.5", "changes": changes})));
    assert_eq!(corrected["totals"]["kcal"], 200);
    let again = me.log(meal(&[plain("1 oz glorp", "glorp", 1, "oz")]));
    assert_eq!(
        (&again["totals"]["kcal"], &again["items"][0]["ingredients"][0]["source"]),
        (&json!(306.7), &json!("imported"))
    );
}

#[test]
fn a_cronometer_export_without_nutrients_points_to_the_summary_whose_totals_count_once() {
    let world = World::new();
    let me = world.mover();
    assert!(
        me.import_fails("Day,Time,Group,Food Name,Amount,Category\n2025-06-10,,Lunch,Ugali,1 cup,\n", &[])
            .contains("dailysummary.csv")
    );
    me.import(sample("cronometer_daily_summary"));
    assert_eq!((me.kcal(DAY), me.kcal("2025-06-15")), (json!(618.8), json!(2000)));
}

#[test]
fn deleted_rows_and_exercise_are_not_imported() {
    let world = World::new();
    let me = world.mover();
    let report = me.import(sample("loseit_food"));
    assert!(counts(&report) == json!([3, 0, []]) && warns(&report, "deleted: 1"));
    assert_eq!((me.kcal(DAY), me.kcal(LATER)), (json!(1080), json!(202)));
    assert_eq!(me.import_with(sample("loseit_weights"), POUNDS)["added"], 1);
    let weekly = "Date,Name,Type,Quantity,Units,Calories,Fat (g)\n06/01/2025,Walk,Exercise,30,Minutes,-120,n/a\n06/01/2025,Plum,Snacks,1,Each,30,0\n";
    assert_eq!((counts(&me.import(weekly)), me.kcal("2025-06-01")), (json!([1, 0, []]), json!(30)));
}

#[test]
fn macrofactors_unsettled_weight_stays_unknown() {
    let world = World::new();
    let me = world.mover();
    assert!(warns(&me.import(sample("macrofactor_food")), "Serving Weight"));
    let item = |date| me.day(date)["meals"][0]["logs"][0]["items"][0].clone();
    assert_eq!(
        (&item(DAY)["grams"], &item(DAY)["totals"]["kcal"], &item(LATER)["grams"]),
        (&Value::Null, &json!(262), &json!(250))
    );
}

#[test]
fn a_macrofactor_workbook_counts_each_day_once() {
    let sheets = [
        (
            "Calories & Macros",
            "Date|Calories (kcal)|Fat (g)|Carbs (g)|Protein (g)\n45818|500|20|50|30\n45819|2000|60|250|115",
        ),
        ("Micronutrients", "Date|Fiber (g)|Sodium (mg)\n45819|31|2200"),
        (
            "Food Log",
            "Date|Time|Food Name|Serving Size|Serving Qty|Calories (kcal)|Fat (g)|Carbs (g)|Protein (g)\n45818|0.5|Lecso|bowl|1|500|20|50|30",
        ),
        ("Scale Weight", "Date|Weight (kg)|Fat Percent\n45818|71.425"),
        ("Weight Trend", "Date|Trend Weight (kg)\n45818|72"),
        ("Workout Log", "Date|Workout|Exercise|Set Type|Weight (kg)|Reps|RIR\n45818|A|Squat|Warm-Up Set|60|5|2"),
        (
            "Nutrition Program Settings",
            "Program Update Date|Calories (kcal)|Fat (g)|Carbs (g)|Protein (g)\n45818|1800|60|200|115",
        ),
    ];
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, rows) in sheets {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        for (cells, row) in rows.lines().zip(0..) {
            for (cell, column) in cells.split('|').zip(0..) {
                let layout = if column == 0 {
                    "d/m/yy"
                } else if cell == "0.5" {
                    "hh:mm"
                } else {
                    "General"
                };
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write_with_format(
                        row,
                        column,
                        number,
                        &rust_xlsxwriter::Format::new().set_num_format(layout),
                    ),
                    Err(_) => sheet.write(row, column, cell),
                }
                .unwrap();
            }
        }
    }
    let world = World::new();
    let me = world.mover();
    let report = me.import_path(&me.file("MacroFactor.xlsx", workbook.save_to_buffer().unwrap()), &[]);
    assert_eq!(counts(&report), json!([4, 1, []]));
    let day = me.day(DAY);
    assert_eq!((&day["totals"]["kcal"], day["measurements"].each("/value")), (&json!(500), json!([71.425])));
    assert_eq!(day["meals"][0]["logs"][0]["eaten_at"], "2025-06-10T12:00:00+02:00");
    assert_eq!(
        (&me.day("2025-06-11")["totals"]["fiber_g"], sets_of(&me)),
        (&json!(31), vec!["5 60 kg - - - true".to_owned()])
    );
}

#[test]
fn a_weigh_in_at_midnight_keeps_its_date_and_another_apps_copy_adds_nothing() {
    let world = World::new();
    let me = world.mover();
    assert_eq!(counts(&me.import(sample("hevy_measurements"))), json!([2, 0, []]));
    assert_eq!(me.day(DAY)["measurements"].each("/value"), json!([24.5, 76.3]));
    assert_eq!(counts(&me.import(sample("cronometer_biometrics"))), json!([1, 1, []]));
    assert_eq!(counts(&me.import_with(sample("myfitnesspal_measurements"), POUNDS)), json!([1, 1, []]));
}

#[test]
fn strong_reads_alike_in_each_layout_and_language() {
    let world = World::new();
    let rows = sample("strong_workouts").split_once('\n').unwrap().1.to_owned();
    let french = "Date,Nom de l'entraînement,Durée,Nom de l'exercice,Ordre de la série,Poids,Réps,Distance,Secondes,Notes,Notes d'entraînement,RPE";
    let chinese = "日期,训练名称,时长,动作名称,组序,重量,次数,距离,秒,备注,训练备注,RPE";
    let no_duration = sample("strong_workouts").replace("Duration,", "").replace("1h 5min,", "").replace("29m,", "");
    for file in [sample("strong_workouts"), format!("{french}\n{rows}"), format!("{chinese}\n{rows}"), no_duration] {
        let me = world.mover();
        assert!(me.import_fails(&file, &[]).contains("--weight-unit"));
        assert_eq!(counts(&me.import_with(&file, POUNDS)), json!([4, 0, []]));
        assert_eq!(
            sets_of(&me),
            ["12 44.092 lb - - - true", "8 110 lb - - 8.5 false", "8 110 lb - - - false", "- - - 75 - - false"]
        );
    }
    let android = "Date;Workout Name;Exercise Name;Set Order;Weight;Weight Unit;Reps;RPE;Distance;Distance Unit;Seconds;Notes;Workout Notes\n\
        2025-06-10 17:20:00;A;Sled;1;42,5;kg;;;0,05;km;30;;\n";
    let numbered = "\"Workout #\";\"Date\";\"Workout Name\";\"Duration (sec)\";\"Exercise Name\";\"Set Order\";\"Weight (kg)\";\"Reps\";\"RPE\";\
        \"Distance (meters)\";\"Seconds\";\"Notes\";\"Workout Notes\"\n1;2025-06-10 17:20:00;A;600;Sled;1;42.5;;;50;30;;\n1;2025-06-10 17:20:00;A;600;Sled;Note;;;;;;heavy;\n";
    let translated = |file: &str, header: &str| format!("{header}\n{}", file.split_once('\n').unwrap().1);
    let german = translated(
        android,
        "Datum;Workout-Name;Name der Übung;Reihenfolge;Gewicht;Einheit;Wiederh.;RPE;Entfernung;Längeneinheit;Sekunden;Notizen;Workout-Notizen",
    );
    let french = translated(
        numbered,
        "No;Date;Nom de l'entraînement;Durée (s);Nom de l'exercice;Ordre de la série;Poids (kg);Réps;RPE;Distance (mètres);Secondes;Notes;Autres notes",
    );
    for file in [android, numbered, &german, &french] {
        let me = world.mover();
        me.import_with(file, POUNDS);
        assert_eq!(sets_of(&me), ["- 42.5 kg 30 50 - false"]);
    }
}

#[test]
fn hevy_mixes_units_and_has_sets_with_no_weight() {
    let world = World::new();
    let me = world.mover();
    me.import(sample("hevy_workouts"));
    assert_eq!(sets_of(&me), ["5 62.5 kg - - - true", "11 - - - - 7.5 false", "- - - 1500 4023.36 - false"]);
}

#[test]
fn a_bad_row_is_reported_by_its_line_and_the_rest_is_kept() {
    let world = World::new();
    let me = world.mover();
    let food = "My diary\n\nDate,Meal,Calories,Note\n2025-06-10,Lunch,500,\"two\nlines\"\n2025-02-30,Lunch,1,\n\n2025-06-10,Tea,lots,\n\
        2025-06-10,Tea,-5,\n1970-01-01,Tea,5,\n2025-06-10,Tea,5,,6\n2025-06-10,Tea,900000,\n2025-06-10,,5,\n2025-06-10,Dinner,4";
    let report = me.import(food);
    assert_eq!((counts(&report), me.kcal(DAY)), (json!([1, 1, [6, 8, 9, 10, 11, 12, 14]]), json!(500)));
    assert_eq!(report["skipped"][1]["reason"], "Calories is \"lots\", which is not a number");
    let body = me.import("date,weight_kg,fat_percent\n2025-06-10,7140,20\n2025-06-11,71.4,\n");
    assert_eq!((counts(&body), readings(&me, DAY)), (json!([2, 0, [2]]), vec!["body_fat 20 %".into()]));
    let sets = sample("strong_workouts").replace("12.0", "12.5").replace("8.5", "85").replace(",75,", ",0,");
    assert_eq!(counts(&me.import_with(sets, POUNDS)), json!([1, 0, [2, 3, 6]]));
}

#[test]
fn a_row_with_no_energy_is_kept_for_its_other_figures_and_added_alone_the_next_time() {
    let world = World::new();
    let me = world.mover();
    let oats = "Day,Group,Food Name,Amount,Energy (kcal),B12 (Cobalamin) (µg),Carbs (g),Fat (g),Protein (g)\n\
        2025-06-10,Breakfast,Oats,50.00 g,190,0,33,3.4,6.6\n";
    me.import(oats);
    let all = format!(
        "{oats}{DAY},Pills,B12,1.00 tablet,,25,,,\n{DAY},Pills,Fish oil,2.00 capsule,,,,2,\n{DAY},Pills,Air,1.00 g,,,,,\n\
         {LATER},Pills,B12,1.00 tablet,,25,,,\n"
    );
    let report = me.import(&all);
    assert_eq!((counts(&report), me.kcal(DAY)), (json!([4, 1, []]), json!(208)));
    assert!(warns(&report, "worked out from such macros as are given: line 4") && warns(&report, "any total: Air."));
    assert_eq!((micronutrient(&me, DAY, "vitamin_b12"), counts(&me.import(&all))), (json!(25), json!([0, 5, []])));
}

#[test]
fn names_that_look_like_blanks_survive_our_own_export() {
    let world = World::new();
    let (me, other) = (world.mover(), world.mover());
    let names = ["NULL", "n/a", "NA", "#N/A", "-"];
    let rows: String = names.iter().map(|name| format!("{DAY},{name},100\n")).collect();
    assert_eq!(counts(&me.import(format!("Date,Food,Calories\n{rows}"))), json!([5, 0, []]));
    me.commit(meal(&[weighed(100, "lecso")]).with(json!({"meal_name": "null", "note": "n/a"})));
    let of = |member: &Mover| -> Vec<_> {
        member.exported("food").iter().map(|row| ["Ingredient", "Meal", "Note"].map(|key| row[key].clone())).collect()
    };
    let (wanted, folder) = (of(&me), me.folder.path().join("macromcp-export"));
    assert_eq!(counts(&other.import_path(&folder, &[])), json!([6, 0, []]));
    assert_eq!((of(&other), &me.import_path(&folder, &[])["added"]), (wanted, &json!(0)));
}
