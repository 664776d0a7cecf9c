use crate::support::*;

/// Thirds, a recipe with an unknown figure, a correction, a removal, a meal after midnight, and text that looks like formulas.
fn fill(me: &Member) {
    let ingredients = [part("lecso", 100, "g"), plain("", "banana", 100, "g")["ingredients"][0].clone()];
    me.call("save_recipe", json!({"name": "-stew", "ingredients": ingredients, "servings": 3}));
    let third = |food| json!({"said": "1/3 of 100 g", "fraction": "1/3", "ingredients": [part(food, 100, "g")]});
    let items = [third("ugali"), third("ugali"), third("@glorp"), plain("1 serving stew", "-stew", 1, "serving")];
    me.commit(meal(&items).with(json!({"meal_name": "=1+1", "note": "+1, \"good\"\n=x"})));
    me.eat(50, "'=lecso", "2025-06-11T01:30");
    let wrong = me.eat(300, "lecso", "2025-06-12T19:00");
    let changes = json!([{"item_id": wrong["items"][0]["id"], "amount": 30}]);
    me.confirm(&me.call("supersede_log", json!({"log_id": wrong["log_id"], "utterance": "30 g", "changes": changes})));
    me.call("remove_entry", json!({"id": me.eat(77, "ugali", "2025-06-12T08:00")["log_id"]}));
    me.call("log_measurement", json!({"kind": "weight", "value": 11, "pounds": 4, "at": DAY}));
    me.call("log_measurement", json!({"kind": "left arm", "value": 14.5, "unit": "in", "at": DAY}));
    me.call("log_measurement", json!({"kind": "water", "value": 1, "unit": "pint", "at": DAY}));
    me.call("log_sets", json!({"sets": [{"exercise": "=squat", "reps": 5, "weight": 62.5, "unit": "kg", "count": 2}], "at": "2025-06-11T00:30"}));
}

#[test]
fn exported_calories_are_the_diarys() {
    let world = World::new();
    let me = world.mover();
    fill(&me);
    world.mover().eat(999, "lecso", NOON);
    let (food, days) = (me.exported("food"), me.exported("days"));
    assert_eq!(days.iter().map(|day| day["Date"].as_str()).collect::<Vec<_>>(), [DAY, "2025-06-12"]);
    for day in days {
        let sum: f64 = food
            .iter()
            .filter(|row| row["Date"] == day["Date"])
            .map(|row| row["Calories (kcal)"].parse::<f64>().unwrap())
            .sum();
        let diary = me.kcal(&day["Date"]);
        assert_eq!(
            (day["Calories (kcal)"].clone(), (sum * 10.0).round() / 10.0),
            (diary.to_string(), diary.as_f64().unwrap())
        );
    }
    let printed = succeeds(me.command("export").args(["--from", "2025-06-11", "--to", "2025-06-12", "--out", "part"]));
    assert!(printed.contains("food.csv: 1 row\n") && printed.contains("sets.csv: 0 rows"), "{printed}");
    assert!(fails(me.command("export").args(["--from", "soon", "--out", "none"])).contains("soon"));
    assert!(!me.folder.path().join("none").exists());
}

#[test]
fn no_cell_is_a_formula() {
    let world = World::new();
    let me = world.mover();
    fill(&me);
    let cells: Vec<String> = me.history().into_iter().flat_map(|row| row.into_values()).collect();
    assert!(cells.contains(&"'=1+1".into()) && !cells.iter().any(|cell| cell.starts_with(['=', '+', '-', '@'])));
}

#[test]
fn our_own_export_adds_nothing_here_and_everything_elsewhere() {
    let world = World::new();
    let (me, elsewhere) = (world.mover(), world.mover());
    fill(&me);
    me.eat(100, "lecso", "2025-06-13");
    me.commit(meal(&[plain("100 g broccoli", "broccoli", 100, "g")]));
    let history = me.history();
    let folder = me.folder.path().join("macromcp-export");
    me.call("remove_entry", json!({"id": me.day("2025-06-13")["meals"][0]["logs"][0]["id"]}));
    assert_eq!(counts(&me.import_path(&folder, &[])), json!([0, 13, []]));

    assert_eq!(counts(&elsewhere.import_path(&folder, &[])), json!([13, 0, []]));
    assert_eq!(elsewhere.day(DAY)["totals"], me.day(DAY)["totals"]);
    let comparable = |mut rows: Vec<std::collections::BTreeMap<String, String>>| {
        rows.iter_mut().for_each(|row| row.retain(|column, _| !["Source", "Grams"].contains(&column.as_str())));
        rows
    };
    assert_eq!(comparable(elsewhere.history()), comparable(history));
}

#[test]
fn a_report_is_one_page_with_the_diarys_figures_and_no_markup_of_the_users() {
    let world = World::new();
    let me = world.mover();
    let report = |flags: &[&str], file: &str| {
        succeeds(me.command("export").arg("--report").args(flags));
        std::fs::read_to_string(me.folder.path().join(file)).unwrap()
    };
    assert!(report(&[], "macromcp-export/macromcp-report.html").contains("0 of 28 days are logged"));

    fill(&me);
    me.eat(1000, "<script>alert(1)</script>", "2025-06-13T12:00");
    me.call("log_measurement", json!({"kind": "weight", "value": 11, "pounds": 2, "at": "2025-06-13"}));
    me.call("update_profile", json!({"display_name": "<img src=x>"}));
    me.call("save_note", json!({"key": "secret", "text": "for my eyes"}));
    me.call("set_targets", json!({"from": DAY, "kcal": 2000, "limits": [{"nutrient": "vitamin c", "min": 90}]}));
    let page = report(&["--from", DAY, "--to", "2025-06-13", "--out", "mine.html"], "mine.html");
    let average = me.call("get_trends", json!({"from": DAY, "to": "2025-06-13"}))["average"]["kcal"].as_f64().unwrap();
    let energy = format!("Energy, kcal</th><td>{}</td>\n<td>2000</td><td>1 of 3", average.round());
    for shown in [&energy, "&lt;script&gt;", "11 st 2 lb", "<polyline", "Left arm", "Vitamin C, mg", "5 × 62.5 kg"] {
        assert!(page.contains(shown), "{shown}: {page}");
    }
    for absent in ["<script", "<img", "http:", "https:", "for my eyes"] {
        assert!(!page.contains(absent), "{absent}");
    }
    assert!(fails(me.command("export").args(["--report", "--from", "soon"])).contains("soon"));
}

#[test]
fn a_report_counts_more_workouts_than_one_reply_holds() {
    let world = World::new();
    let me = world.mover();
    let sets = json!([{"exercise": "squat", "reps": 5, "weight": 80, "unit": "kg", "count": 20}]);
    for back in 1..=25 {
        me.call("log_sets", json!({"sets": sets, "at": world.days_ago(back)}));
    }
    assert!(me.call("get_training", json!({"from": world.days_ago(27)}))["workouts"].list().len() < 25);
    succeeds(me.command("export").args(["--report", "--out", "mine.html"]));
    let page = std::fs::read_to_string(me.folder.path().join("mine.html")).unwrap();
    assert!(page.contains("Training: 25 workouts") && page.contains("squat</th><td>500</td>"), "{page}");
}

#[test]
fn a_formula_after_a_semicolon_is_quoted_guarded_and_comes_back_as_it_was() {
    let world = World::new();
    let (me, elsewhere) = (world.mover(), world.mover());
    me.commit(meal(&[weighed(100, "lecso")]).with(json!({"note": "a;=1+1;'-2"})));
    me.exported("food");
    let file = std::fs::read_to_string(me.folder.path().join("macromcp-export/macromcp-food.csv")).unwrap();
    assert!(file.contains("\"a;'=1+1;''-2\""), "{file}");
    elsewhere.import(file);
    assert_eq!(elsewhere.day(DAY)["meals"][0]["logs"][0]["note"], "a;=1+1;'-2");
}
