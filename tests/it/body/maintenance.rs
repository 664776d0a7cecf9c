use crate::support::*;

fn maintenance(me: &Member, kind: &str) -> Value {
    me.call("get_profile", json!({}))["maintenance"][kind].clone()
}

fn weigh(me: &Member, kg: f64, date: &str) {
    me.call("log_measurement", json!({"kind": "weight", "value": kg, "unit": "kg", "at": date}));
}

#[test]
fn the_formula_names_what_it_lacks_and_counts_training_apart() {
    let (world, me) = diary();
    assert_eq!(
        maintenance(&me, "formula"),
        json!({"missing": ["sex", "birth_date", "height_cm", "activity", "weight"]})
    );
    me.call(
        "update_profile",
        json!({"sex": "female", "birth_date": world.days_ago(40 * 366), "height_cm": 168, "activity": "light"}),
    );
    weigh(&me, 60.0, "today");
    me.call("log_sets", json!({"sets": [{"exercise": "row", "seconds": 3600}, {"exercise": "dip", "reps": 5, "count": 4}], "at": "yesterday"}));
    let formula = maintenance(&me, "formula");
    assert_eq!(
        json!([formula["bmr"], formula["activity_factor"], formula["training_kcal"], formula["kcal"]]),
        json!([1289, 1.35, 57.1, 1797.3])
    );
    me.call("update_profile", json!({"birth_date": world.days_ago(17 * 366)}));
    assert_eq!(maintenance(&me, "formula")["kcal"], Value::Null);
}

#[test]
fn observation_needs_enough_days_coverage_and_weigh_ins() {
    let (world, me) = diary();
    let observed = || maintenance(&me, "observed");
    let lacks = |what: &str| {
        observed()["kcal"].is_null()
            && observed()["missing"].list().len() == 1
            && observed()["missing"][0].text().starts_with(what)
    };
    me.eat(10, "lecso", "today");
    for ago in 1..=13 {
        me.eat(1000, "lecso", &world.days_ago(ago));
    }
    for ago in [0, 2, 4, 6, 8, 10] {
        weigh(&me, 80.0 + 0.1 * f64::from(ago), &world.days_ago(ago));
    }
    assert!(lacks("14"));
    me.eat(1000, "lecso", &world.days_ago(21));
    assert!(lacks("70%"));
    me.eat(1000, "lecso", &world.days_ago(20));
    assert_eq!(json!([observed()["kcal"], observed()["days"]]), json!([2770, 15]));
    me.call("remove_entry", json!({"id": me.day("today")["measurements"][0]["id"]}));
    assert!(lacks("6 weigh-ins"));
}

#[test]
fn a_breakfast_only_day_is_not_a_complete_one_unless_the_member_says_so() {
    let (world, me) = diary();
    for ago in 1..=16 {
        let date = world.days_ago(ago);
        me.eat(if ago == 5 { 200 } else { 1000 }, "lecso", &format!("{date}T08:00"));
        weigh(&me, 80.0, &date);
    }
    assert!(maintenance(&me, "observed")["workings"].text().contains(&format!("complete: {}", world.days_ago(5))));
    for (status, kcal) in [("unmarked", 2000), ("complete", 1900), ("partial", 2000)] {
        me.call("mark_day", json!({"date": world.days_ago(5), "status": status}));
        assert_eq!(maintenance(&me, "observed")["kcal"], kcal, "{status}");
    }
    for (ago, status) in [(5, "unmarked"), (15, "partial"), (16, "partial")] {
        me.call("mark_day", json!({"date": world.days_ago(ago), "status": status}));
    }
    assert!(maintenance(&me, "observed")["missing"][0].text().contains(&world.days_ago(5)));
}

#[test]
fn the_best_figure_starts_at_the_formula_and_moves_toward_the_diary() {
    let (world, me) = diary();
    assert!(maintenance(&me, "best")["missing"].is_array());
    world.describe(&me);
    weigh(&me, 80.0, "today");
    let figure = |name: &str| maintenance(&me, "best")[name].as_f64().unwrap();
    assert_eq!(figure("kcal"), 2136.0);
    let (mut kcal, mut margin) = (2136.0, figure("high") - 2136.0);
    for week in 0..4 {
        for ago in 7 * week + 1..=7 * week + 7 {
            me.eat(1300, "lecso", &world.days_ago(ago));
            weigh(&me, 80.0, &world.days_ago(ago));
        }
        assert!(figure("kcal") > kcal && figure("kcal") < 2600.0 && figure("high") - figure("kcal") < margin);
        (kcal, margin) = (figure("kcal"), figure("high") - figure("kcal"));
    }
    assert!(kcal > 2450.0, "{kcal}");

    weigh(&me, 176.0, &format!("{}T09:00", world.days_ago(20)));
    assert!((figure("kcal") - kcal).abs() < 15.0, "pounds sent as kg moved it to {}", figure("kcal"));
}

#[test]
fn today_counts_once_it_is_marked_complete() {
    let (world, me) = diary();
    world.describe(&me);
    for ago in 0..3 {
        me.eat(1000, "lecso", &world.days_ago(ago));
        weigh(&me, 80.0, &world.days_ago(ago));
    }
    let counted = || {
        json!([
            maintenance(&me, "observed")["days"],
            maintenance(&me, "best")["workings"].text().contains("weigh-ins give")
        ])
    };
    assert_eq!(counted(), json!([2, false]));
    me.call("mark_day", json!({"status": "complete"}));
    assert_eq!(counted(), json!([3, true]));
}

#[test]
fn a_diary_that_no_body_could_live_on_is_not_believed() {
    let (world, me) = diary();
    world.describe(&me);
    for ago in 1..=14 {
        me.eat(200, "lecso", &world.days_ago(ago));
        weigh(&me, 80.0, &world.days_ago(ago));
    }
    let best = maintenance(&me, "best");
    assert!(best["kcal"] == 2136 && best["workings"].text().contains("food must be missing"), "{best}");
}

#[test]
fn training_is_costed_by_its_kind_and_speed() {
    let (_world, me) = diary();
    weigh(&me, 80.0, "2025-01-01");
    for (set, kcal) in [
        (json!({"exercise": "walk", "seconds": 3600}), 200),
        (json!({"exercise": "bike ride", "seconds": 3600, "distance_m": 24_000}), 720),
        (json!({"exercise": "Cycling", "distance_m": 19_000}), 520),
        (json!({"exercise": "easy run", "seconds": 1800, "distance_m": 5000}), 352),
        (json!({"exercise": "walking lunge", "reps": 20, "count": 3}), 40),
        (json!({"exercise": "barbell row", "reps": 5, "count": 3}), 40),
        (json!({"exercise": "hurling", "seconds": 3600}), 320),
    ] {
        let logged = me.call("log_sets", json!({"sets": [set]}));
        assert_eq!(me.call("get_training", json!({}))["workouts"][0]["kcal"], kcal, "{set}");
        for id in logged["sets"].each("/id").list() {
            me.call("remove_entry", json!({"id": id}));
        }
    }
}

#[test]
fn the_best_figure_finds_a_known_expenditure() {
    let simulation = include_str!("simulated_members.sql").replace("MEMBERS", &scaled(100).to_string());
    let all: Value = serde_json::from_str(World::new().sql(&simulation).lines().last().unwrap()).unwrap();
    for days in ["7", "14", "28", "42"] {
        println!("{days} days: {}", all[days]);
    }
    for (days, share_of_formula) in [("7", 1.1), ("14", 1.1), ("28", 0.8), ("42", 0.7)] {
        let score = |name: &str| all[days][name].as_f64().unwrap();
        assert!(score("best") < share_of_formula * score("formula") && score("best") < score("regression"), "{days}");
        assert!(score("held_pct") >= 88.0, "{days}");
    }
}
