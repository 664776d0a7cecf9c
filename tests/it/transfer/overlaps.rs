//! Importing again, importing more, and taking it back.

use crate::support::*;

fn meals(rows: &[(&str, &str, u32)]) -> String {
    let rows: String = rows.iter().map(|(date, meal, kcal)| format!("{date},{meal},{kcal}\n")).collect();
    format!("Date,Meal,Calories\n{rows}")
}

#[test]
fn a_dry_run_and_a_repeat_add_nothing_and_twins_stay_two() {
    let world = World::new();
    let me = world.mover();
    let file = sample("loseit_food");
    let trial = me.import_with(&file, &["--dry-run"]);
    assert_eq!((counts(&trial), &trial["import_id"], me.kcal(DAY)), (json!([3, 0, []]), &Value::Null, json!(0)));
    me.import(&file);
    assert_eq!(counts(&me.import(&file)), json!([0, 3, []]));
    let third_pear = file.lines().last().unwrap().replace("Morning Snacks", "Breakfast");
    assert_eq!(counts(&me.import(file.replacen('\n', &format!("\n{third_pear}\n"), 1))), json!([1, 3, []]));
    assert_eq!(me.day("2025-06-14")["meals"].each("/totals/kcal"), json!([101, 202]));
}

#[test]
fn racing_imports_of_one_file_add_it_once() {
    let world = World::new();
    let me = world.mover();
    let path = me.file("food.csv", sample("cronometer_servings"));
    let added = race(&[(); 3], |()| me.import_path(&path, &[])["added"].as_u64().unwrap());
    assert_eq!((added.iter().sum::<u64>(), me.kcal(DAY)), (4, json!(618.8)));
}

#[test]
fn importing_again_undoes_nothing_that_the_member_did() {
    let world = World::new();
    let me = world.mover();
    let file = meals(&[(DAY, "Lunch", 500), (DAY, "Dinner", 700), (DAY, "Snacks", 90)]);
    me.import(&file);
    let day = me.day(DAY);
    me.call("remove_entry", json!({"id": day["meals"][0]["logs"][0]["id"]}));
    me.call("rename_meal", json!({"meal_id": day["meals"][1]["id"], "name": "Tea"}));
    me.confirm(&me.call(
        "supersede_log",
        json!({"log_id": day["meals"][2]["logs"][0]["id"], "utterance": "the next day", "at": "2025-06-11"}),
    ));
    assert_eq!((counts(&me.import(&file)), me.kcal(DAY)), (json!([0, 3, []]), json!(90)));
}

#[test]
fn a_meal_that_grew_since_the_last_export_counts_once_in_either_order() {
    let world = World::new();
    let earlier = meals(&[(DAY, "Lunch", 500), (DAY, "Dinner", 300)]);
    let later = meals(&[(DAY, "Lunch", 500), (DAY, "Dinner", 800), ("2025-06-11", "Lunch", 400)]);
    let me = world.mover();
    me.import(&earlier);
    let report = me.import(&later);
    assert!(counts(&report) == json!([2, 1, []]) && warns(&report, "1 entry from an earlier import gave way"));
    assert_eq!((counts(&me.import(&earlier)), me.kcal(DAY)), (json!([0, 2, []]), json!(1300)));
    let latest = me.import(later.replace("800", "900"));
    assert!(
        fails(me.command("import").args(["--undo", report["import_id"].text()])).contains(latest["import_id"].text())
    );
    me.undo(&latest);
    me.undo(&report);
    assert_eq!((me.kcal(DAY), me.kcal("2025-06-11")), (json!(800), json!(0)));

    let other = world.mover();
    other.import(&later);
    assert!(warns(&other.import(&earlier), "later export"));
    assert_eq!(other.kcal(DAY), 1300);
}

#[test]
fn a_changed_meal_counts_once_after_a_rename_a_move_or_a_change_back() {
    let world = World::new();
    let me = world.mover();
    me.import(meals(&[(DAY, "Dinner", 300)]));
    me.call("rename_meal", json!({"meal_id": me.day(DAY)["meals"][0]["id"], "name": "Tea"}));
    me.call("update_profile", json!({"timezone": "Asia/Tokyo"}));
    me.import(meals(&[(DAY, "Dinner", 800), ("2025-06-11", "Lunch", 400)]));
    assert_eq!(me.kcal(DAY), 800);
    let latest = meals(&[(DAY, "Dinner", 300), ("2025-06-11", "Lunch", 400), ("2025-06-12", "Lunch", 400)]);
    me.import(&latest);
    assert_eq!((counts(&me.import(&latest)), me.kcal(DAY)), (json!([0, 3, []]), json!(300)));
}

#[test]
fn foods_that_fall_short_of_their_days_total_are_a_warning() {
    let world = World::new();
    let me = world.mover();
    me.import(sample("cronometer_servings"));
    let total = |kcal| format!("Date,Energy (kcal),Carbs (g),Fat (g),Protein (g),Completed\n{DAY},{kcal},,,,true\n");
    assert!(!warns(&me.import(total(619)), "do not add up"));
    assert!(warns(&me.import(total(2200)), "do not add up to its totals on 1 day"));
}

#[test]
fn an_earlier_count_of_steps_does_not_replace_a_later_one() {
    let world = World::new();
    let me = world.mover();
    for (steps, shown) in [(4000, 4000), (9000, 9000), (6000, 9000)] {
        me.import(format!("Date,Steps\n{DAY},{steps}\n"));
        assert_eq!(me.day(DAY)["steps"], shown);
    }
}

#[test]
fn foods_take_the_place_of_their_own_totals_in_either_order() {
    let world = World::new();
    for files in
        [["cronometer_daily_summary", "cronometer_servings"], ["cronometer_servings", "cronometer_daily_summary"]]
    {
        let me = world.mover();
        files.iter().for_each(|name| drop(me.import(sample(name))));
        assert_eq!((me.kcal(DAY), me.kcal("2025-06-15")), (json!(618.8), json!(2000)));
        assert_eq!(me.day(DAY)["meals"][0]["logs"][0]["items"][0]["name"], "Crème fraîche");
    }
}

#[test]
fn food_that_may_count_twice_is_a_warning() {
    let world = World::new();
    let me = world.mover();
    me.eat(200, "lecso", NOON);
    me.call("log_sets", json!({"sets": [{"exercise": "row", "reps": 8}], "at": NOON}));
    assert!(warns(
        &me.import(meals(&[(DAY, "Lunch", 400), (DAY, "Tea", 50)])),
        "1 day already had food from another source, and now count both: 2025-06-10"
    ));
    assert!(warns(&me.import(meals(&[(DAY, "Lunch", 400)])), "is not in this file, and has been kept: 2025-06-10"));
    assert!(warns(&me.import_with(sample("strong_workouts"), &["--weight-unit", "kg"]), "already had other sets"));
    assert_eq!(me.kcal(DAY), 850);
}

#[test]
fn an_undo_takes_back_that_import_alone_with_its_corrections() {
    let world = World::new();
    let (me, other) = (world.mover(), world.mover());
    me.eat(200, "lecso", NOON);
    let before = me.history();
    for name in ["cronometer_servings", "hevy_workouts", "hevy_measurements"] {
        me.file(&format!("all/{name}.csv"), sample(name));
    }
    let all = me.folder.path().join("all");
    let report = me.import_path(&all, &[]);
    let log_id = &me.day("2025-06-14")["meals"][0]["logs"][0]["id"];
    me.confirm(&me.call("supersede_log", json!({"log_id": log_id, "utterance": "at noon", "at": "12:00"})));
    assert!(fails(other.command("import").args(["--undo", report["import_id"].text()])).contains("no import"));
    assert!(me.undo(&report).contains("removed: 10") && me.undo(&report).contains("removed: 0"));
    assert_eq!(me.history(), before);
    assert!(succeeds(me.command("import").arg("--list")).contains("undone\tcronometer_servings.csv, "));
    assert_eq!(counts(&me.import_path(&all, &[])), json!([9, 0, []]));
}

fn weigh_ins(me: &Member) -> Value {
    me.day(DAY)["measurements"].each("/value")
}

#[test]
fn a_weight_edited_in_the_other_app_counts_once_in_either_order_and_undoes() {
    let world = World::new();
    let import = |me: &Mover, rows: &str| me.import(format!("Date,Weight (kg)\n{rows}"));
    let [first, edited, reverted] =
        ["2025-06-10,70.1\n", "2025-06-10,71.1\n2025-06-11,70\n", "2025-06-10,70.1\n2025-06-11,70\n2025-06-12,70\n"];
    let me = world.mover();
    import(&me, first);
    let second = import(&me, edited);
    assert!(warns(&second, "1 entry from an earlier import gave way") && weigh_ins(&me) == json!([71.1]));
    assert_eq!((counts(&import(&me, first)), weigh_ins(&me)), (json!([0, 1, []]), json!([71.1])));
    let third = import(&me, reverted);
    assert_eq!(weigh_ins(&me), json!([70.1]));
    assert!(fails(me.command("import").args(["--undo", second["import_id"].text()])).contains("Undo that one first"));
    me.undo(&third);
    assert_eq!(weigh_ins(&me), json!([71.1]));
    me.undo(&second);
    assert_eq!(weigh_ins(&me), json!([70.1]));

    let other = world.mover();
    import(&other, edited);
    assert!(warns(&import(&other, first), "that one was kept") && weigh_ins(&other) == json!([71.1]));
}

#[test]
fn one_of_two_like_sets_edited_in_the_other_app_counts_once() {
    let world = World::new();
    let me = world.mover();
    let import = |reps: &[u32]| {
        let rows: String = reps.iter().map(|reps| format!("2025-06-10 17:00:00,Legs,Squat,1,60,{reps}\n")).collect();
        me.import(format!("Date,Workout Name,Exercise Name,Set Order,Weight (kg),Reps\n{rows}"))
    };
    let volume = || me.call("get_training", json!({}))["records"][0]["volume"].clone();
    import(&[5, 5]);
    let edited = import(&[5, 6]);
    assert_eq!((counts(&edited), volume()), (json!([1, 1, []]), json!(660)));
    assert!(!warns(&edited, "count twice"));
    me.undo(&edited);
    assert_eq!(volume(), 600);
}

#[test]
fn what_another_import_has_taken_the_place_of_is_not_restored() {
    let world = World::new();
    let me = world.mover();
    let refused = |id: Value| me.refused("conflict", "remove_entry", json!({"id": id, "restore": true}));
    let ids = || [me.day(DAY)["meals"][0]["logs"][0]["id"].clone(), me.day(DAY)["measurements"][0]["id"].clone()];
    let file = |kcal: u32, kg: u32| format!("Date,Calories,Weight (kg)\n{DAY},{kcal},{kg}\n");
    let first = me.import(file(1800, 70));
    let undone = ids();
    me.undo(&first);
    me.import(file(1800, 70));
    let replaced = ids();
    me.import(file(1900, 71));
    for id in undone.into_iter().chain(replaced) {
        assert!(refused(id).contains("count twice"));
    }
    assert_eq!((me.kcal(DAY), readings(&me, DAY)), (json!(1900), vec!["weight 71 kg".into()]));
}
