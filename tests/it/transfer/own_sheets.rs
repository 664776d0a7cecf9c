//! Sheets that people keep themselves.

use crate::support::*;

#[test]
fn plain_titles_import_as_they_are() {
    let world = World::new();
    let cases: [(&str, f64, &[&str]); 10] = [
        (&sample("own_sheet"), 1494.0, &["steps 9120 steps", "weight 83.3 kg"]),
        (
            "Start,Finish,Weight (lb)\n10-Jun-2025 00:00,11-Jun-2025 00:00,170.2\n10-Jun-2025 09:00,,0.0\n",
            0.0,
            &["weight 170.2 lb"],
        ),
        ("Date,Stone,Pounds,Ounces,calories,weight\n2025/06/10,12,2,8,1950,1\n", 1950.0, &["weight 12 st"]),
        ("Day,Date,kcal,Calories goal,Steps\nTue,2025-06-10,2100,2000,\"10,400\"\n", 2100.0, &["steps 10400 steps"]),
        (
            "Date,Food,Quantity,Unit,Protein,Carbs,Fats\n2025-06-10,Skyr,200,g,20,8,1\n2025-06-10,Total,,,20,8,1\n",
            121.0,
            &[],
        ),
        (
            "Datum;Gewicht (kg);Energie (kJ);Körperfett\n10.06.2025;70,5;8368;21,5 %\n30.06.2025;;;\n",
            2000.0,
            &["body_fat 21.5 %", "weight 70.5 kg"],
        ),
        (
            "Date,Meal,Calories,Weight (kg)\n2025-06-10,Lunch,700,70\n2025-06-10,Dinner,800,\n",
            1500.0,
            &["weight 70 kg"],
        ),
        ("Date,Calories,Protein %,Carbs %,Fat %\n2025-06-10,1800,30,40,30\n", 1800.0, &[]),
        ("Date,Food,Weight (g),Calories\n2025-06-10,Skyr,200,130\n", 130.0, &[]),
        ("My cut, 2025\n\nDate,kg,Water (l)\n2025-06-10,70,1.5\n", 0.0, &["water 1.5 l", "weight 70 kg"]),
    ];
    for (sheet, kcal, measured) in cases {
        let me = world.mover();
        let report = me.import(sheet);
        assert_eq!((&report["format"], &report["skipped"]), (&json!("spreadsheet"), &json!([])), "{sheet}");
        assert_eq!(me.kcal(DAY).as_f64(), Some(kcal), "{sheet}");
        assert_eq!(readings(&me, DAY), measured, "{sheet}");
        assert_eq!(me.import(sheet)["added"], 0, "{sheet}");
    }
    assert_eq!(world.sql("select pounds from measurements where unit = 'st'"), "2.5");
}

#[test]
fn a_doubtful_column_stops_the_import_with_the_flag_that_settles_it() {
    let world = World::new();
    for (header, cells, choice, kcal, measured) in [
        ("Date,Energy,Protein", "1800,90", "calories=Energy", 1800, 0),
        ("Date,Calories,Fat", "1800,21", "body_fat=Fat", 1800, 1),
        ("Date,Calories,Morning weight (kg)", "1800,70", "\"weight=Morning weight (kg)\"", 1800, 1),
        ("Date,Food,Weight,Calories", "Skyr,200,130", "grams=Weight", 130, 0),
        ("Date,Item,Calories", "Skyr,130", "food=Item", 130, 0),
        ("Date,Distance,Calories", "6.5,2400", "calories=Calories", 2400, 0),
        ("Date,Calories,Fat", "1800,21", "fat=", 1800, 0),
        ("Logged day,Calories", "1800", "\"date=Logged day\"", 1800, 0),
    ] {
        let (me, sheet) = (world.mover(), format!("{header}\n{DAY},{cells}\n"));
        let message = me.import_fails(&sheet, &[]);
        assert!(message.contains("Understood: \"") && message.contains(&format!("--column {choice} ")), "{message}");
        me.import_with(&sheet, &["--column", choice.trim_matches('"')]);
        assert_eq!((me.kcal(DAY), readings(&me, DAY).len()), (json!(kcal), measured), "{header}");
    }
}

#[test]
fn weigh_ins_are_kept_beside_a_doubtful_column_but_a_lift_is_no_weigh_in() {
    let world = World::new();
    let me = world.mover();
    let report = me.import(format!("Date,Weight (kg),Fat\n{DAY},70,21\n"));
    assert!(warns(&report, "--column body_fat=Fat") && readings(&me, DAY) == ["weight 70 kg"], "{report}");

    let lifts = "Date,Lift,Weight (kg),Reps\n2025-06-11,Squat,90,5\n";
    assert!(me.import_fails(lifts, &[]).contains("--column exercise=HEADER"));
    let misnamed = me.command("import").args(["lifts.csv", "--column", "colour=Lift"]).output().unwrap();
    assert!(String::from_utf8_lossy(&misnamed.stderr).contains("the fields are date, time"));
    assert!(me.import_fails(lifts, &["--column", "exercise=Lift", "--column", "rpe=Effort"]).contains("no file has"));
    me.import_with(lifts, &["--column", "exercise=lift"]);
    assert_eq!((sets_of(&me), readings(&me, "2025-06-11").len()), (vec!["5 90 kg - - - false".into()], 0));
}

#[test]
fn a_bad_cell_loses_only_itself() {
    let world = World::new();
    let me = world.mover();
    let report = me.import(
        "Date,Time,Weight (kg),Calories,Protein,Steps\n2025-06-10,morning,forgot,1900,lots,7000\n\
         2025-06-11,,80.2,ill,100,\n2025-06-12,,8020,1800,90,\n2025-06-13,,,,?,\n",
    );
    assert_eq!(counts(&report), json!([3, 0, [2, 3, 4, 5]]));
    assert!(report["skipped"][0]["reason"].text().contains("Weight (kg) is \"forgot\""), "{report}");
    assert_eq!(["10", "11", "12"].map(|day| me.kcal(&format!("2025-06-{day}"))), [1900, 0, 1800]);
    assert_eq!(me.day(DAY)["totals"]["protein_g"], Value::Null);
    assert_eq!([readings(&me, DAY), readings(&me, "2025-06-11")], [["steps 7000 steps"], ["weight 80.2 kg"]]);
}

#[test]
fn columns_need_no_title_and_a_weight_has_many() {
    let world = World::new();
    for (sheet, flags) in [
        (",Weight (kg)\n2025-06-10,80.2\n", ""),
        (",Unnamed: 1,Weight/Body Mass (kg)\n0,2025-06-10,80.2\n", ""),
        ("Time,Weight\n\"Jun 10, 2025 7:12 AM\",80.2 kg\n", ""),
        ("Time,Weight,Remark\n2025-06-10,,holiday\n7:12,80.2 kg,\n", ""),
        ("date,body_mass\n2025-06-10,80.2 kg\n", ""),
        ("Date,\n2025-06-10,80.2\n", "--column weight=2 --weight-unit kg"),
        ("2025-06-10;80,2\n2025-06-11;80,4\n", "--column date=1 --column weight=2 --weight-unit kg"),
    ] {
        let me = world.mover();
        assert_eq!(me.import_with(sheet, &Vec::from_iter(flags.split_whitespace()))["format"], "spreadsheet");
        assert_eq!(readings(&me, DAY), ["weight 80.2 kg"], "{sheet}");
    }
    assert!(world.mover().import_fails("Date,Kg\n2025-06-10,80\n", &["--column", "steps=3"]).contains("no file has"));
}

#[test]
fn a_sheet_with_an_apps_common_titles_is_not_that_apps() {
    let world = World::new();
    for titles in [
        "Date,Weight",
        "Date,Calories In",
        "Date,Meal,Calories",
        "Date,Food Name,Calories (kcal)",
        "Date,Energy (kcal),Carbs (g)",
        "Date,Weight (kg),Fat mass (kg)",
        "Date,Calories (kcal),Protein (g),Fat (g),Carbs (g)",
    ] {
        let sheet = format!("{titles}\n{DAY},70{}\n", ",14".repeat(titles.matches(',').count() - 1));
        assert_eq!(world.mover().import_with(sheet, &["--weight-unit", "kg"])["format"], "spreadsheet", "{titles}");
    }
}

#[test]
fn a_supplement_is_kept_by_name_and_spoils_no_total_or_average() {
    let world = World::new();
    let me = world.mover();
    let report = me.import(
        "Date,Meal,Food,Calories,Protein,Carbs,Fat\n2025-06-10,Lunch,Toast,80,3,15,1\n2025-06-10,Supplements,Creatine,,,,\n\
         2025-06-11,Supplements,Creatine,,,,\n2025-06-12,Dinner,Pizza,,,,\n",
    );
    assert!(counts(&report) == json!([3, 0, [5]]) && warns(&report, "kept by name"), "{report}");
    let day = me.day(DAY);
    assert!(
        day["meals"].to_string().contains("Creatine") && !day["totals"]["incomplete"].to_string().contains("protein")
    );
    let trends = me.call("get_trends", json!({"from": DAY, "to": "2025-06-12"}));
    assert_eq!(trends["average"]["kcal"], 80, "{trends}");
}

#[test]
fn files_that_give_nothing_are_a_failure_that_says_why() {
    let world = World::new();
    let me = world.mover();
    assert!(me.import_fails("Date,Weight (kg)\n", &[]).contains("no rows"));
    assert!(me.import_fails("Date,Weight (kg)\n2025-06-10,0\n", &["--json"]).contains("Rows left out as"));
    assert!(me.import_fails("Date,Weight (kg)\nsoon,80\n", &["--dry-run"]).contains("line 2: Date is \"soon\""));
    let sheet = me.file("weights.csv", "Date,Weight (kg)\n2025-06-10,80\n");
    me.import_path(&sheet, &[]);
    assert!(succeeds(me.command("import").arg(sheet)).contains("has all of this already"));
}
