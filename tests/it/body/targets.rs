//! Targets, and the marks that decide which days an average has.

use crate::support::*;

#[test]
fn a_day_with_no_figure_for_a_nutrient_has_no_gap_to_its_target() {
    let (_world, me) = diary();
    me.call("set_targets", json!({"from": DAY, "kcal": 2000, "fiber_g": 30}));
    me.eat(200, "lecso", NOON);
    let gaps = me.call("get_trends", json!({"from": DAY, "to": DAY}))["targets"].clone();
    assert_eq!((&gaps["kcal"]["gap"], &gaps["fiber_g"]), (&json!(-1600), &Value::Null));
}

fn set(me: &Member, arguments: Value) -> Value {
    me.call("set_targets", arguments)
}

#[test]
fn a_new_goal_rewrites_no_past_day_and_the_rest_carry_on() {
    let (_world, me) = diary();
    set(&me, json!({"from": "2025-06-02", "kcal": 2000, "protein_g": 100}));
    set(&me, json!({"from": "2025-06-11", "kcal": 1800}));
    set(&me, json!({"from": "2025-06-20", "clear": ["protein_g"]}));
    for (date, targets) in [
        ("2025-06-01", json!({})),
        (DAY, json!({"kcal": 2000, "protein_g": 100})),
        ("2025-06-11", json!({"kcal": 1800, "protein_g": 100})),
        ("2025-06-20", json!({"kcal": 1800})),
    ] {
        assert_eq!(me.day(date)["targets"], targets, "{date}");
    }
    for bad in [
        json!({}),
        json!({"kcal": -1}),
        json!({"kcal": 1, "clear": ["kcal"]}),
        json!({"weight": 7, "weight_unit": "kg"}),
    ] {
        me.refused("invalid_argument", "set_targets", bad);
    }
}

#[test]
fn a_weekday_target_beats_the_general_one_of_its_date_in_either_order() {
    let (_world, me) = diary();
    set(&me, json!({"from": "2025-06-02", "kcal": 2500, "weekdays": ["Saturday", "sun"]}));
    let schedule = set(&me, json!({"from": "2025-06-02", "kcal": 2000}))["target_schedule"].clone();
    assert!(
        schedule
            .list()
            .contains(&json!({"target": "kcal", "from": "2025-06-02", "weekdays": ["sat", "sun"], "value": 2500}))
    );
    set(&me, json!({"from": "2025-06-10", "clear": ["kcal"], "weekdays": ["sun"]}));
    assert_eq!(me.day("2025-06-15")["targets"]["kcal"], 2000);
    assert!(
        set(&me, json!({"from": "2025-06-16", "kcal": 1900}))["next"]
            .text()
            .contains("ends the separate weekday targets for kcal")
    );
    assert_eq!(
        ["2025-06-13", "2025-06-14", "2025-06-21"].map(|date| me.day(date)["targets"]["kcal"].clone()),
        [2000, 2500, 1900]
    );
}

#[test]
fn what_remains_is_negative_when_over_and_absent_when_unknown() {
    let (_world, me) = diary();
    set(&me, json!({"from": DAY, "kcal": 500, "protein_g": 50, "fiber_g": 30, "water_ml": 2000, "steps": 8000}));
    assert_eq!(me.day(DAY)["remaining"], me.day(DAY)["targets"]);
    me.call("log_measurement", json!({"kind": "steps", "value": 9000, "at": DAY}));
    let draft = me.preview(meal(&[weighed(300, "lecso"), plain("500 ml water", "water", 500, "ml")]));
    let remaining = json!({"kcal": -100, "protein_g": 14, "fiber_g": 30, "water_ml": 1500, "steps": -1000, "incomplete": ["fiber_g"]});
    assert_eq!(
        (&draft["day"]["remaining"], &me.confirm(&draft)["day"]["remaining"], &me.day(DAY)["remaining"]),
        (&remaining, &remaining, &remaining)
    );
    assert_eq!(me.eat(100, "lecso", "2025-06-11")["day"]["remaining"]["fiber_g"], Value::Null);
}

#[test]
fn a_seven_day_total_is_divided_by_seven_and_marks_change_that() {
    let (_world, me) = diary();
    for day in 1..=8 {
        me.eat(if day == 7 { 150 } else { 500 }, "lecso", &format!("2025-06-0{day}"));
    }
    let average = |to: &str| {
        let trends = me.call("get_trends", json!({"from": "2025-06-01", "to": to}));
        json!([trends["totals"]["kcal"], trends["days_averaged"], trends["average"]["kcal"]])
    };
    assert_eq!(average("2025-06-07"), json!([6300, 7, 900]));
    me.call("mark_day", json!({"date": "2025-06-07", "status": "partial"}));
    assert_eq!(average("2025-06-07"), json!([6300, 6, 1000]));
    me.call("mark_day", json!({"date": "2025-06-09", "status": "fast"}));
    assert_eq!(average("2025-06-10"), json!([7300, 8, 875]));
    me.call("mark_day", json!({"date": "2025-06-07", "status": "unmarked"}));
    assert_eq!((average("2025-06-07"), me.day("2025-06-09")["status"].clone()), (json!([6300, 7, 900]), json!("fast")));
}

#[test]
fn today_joins_the_average_once_it_is_marked_complete_and_tomorrow_does_not() {
    let (world, me) = diary();
    me.eat(100, "lecso", "today");
    me.eat(300, "lecso", "yesterday");
    me.call("mark_day", json!({"status": "complete"}));
    me.call("mark_day", json!({"date": world.days_ago(-1), "status": "fast"}));
    assert_eq!(me.call("get_trends", json!({"to": world.days_ago(-1)}))["average"]["kcal"], 400);
}

#[test]
fn each_day_is_held_to_the_target_that_it_had() {
    let (_world, me) = diary();
    set(&me, json!({"from": "2025-06-02", "kcal": 1000, "protein_g": 60}));
    set(&me, json!({"from": "2025-06-04", "kcal": 1200}));
    for (day, grams) in [(1, 50), (2, 550), (3, 449), (4, 700)] {
        me.eat(grams, "lecso", &format!("2025-06-0{day}"));
    }
    let gaps = me.call("get_trends", json!({"from": "2025-06-01", "to": "2025-06-05"}))["targets"].clone();
    assert_eq!(
        gaps["kcal"],
        json!({"days": 3, "target": 1066.7, "average": 1132.7, "gap": 66, "sd": 252.6, "days_on_target": 1})
    );
    assert_eq!(gaps["protein_g"]["days_on_target"], 2);
}

#[test]
fn a_cleared_weekday_follows_a_new_target_for_every_day() {
    let (_world, me) = diary();
    me.call("set_targets", json!({"from": "2025-06-01", "kcal": 2000}));
    me.call("set_targets", json!({"from": "2025-06-01", "kcal": 3000, "weekdays": ["sat"]}));
    me.call("set_targets", json!({"from": DAY, "clear": ["kcal"], "weekdays": ["sat"]}));
    me.call("set_targets", json!({"from": DAY, "kcal": 1600}));
    assert_eq!(["2025-06-07", "2025-06-14"].map(|date| me.day(date)["targets"]["kcal"].clone()), [3000, 1600]);
}

#[test]
fn a_share_or_a_figure_per_kg_follows_the_energy_and_the_weight() {
    let (_world, me) = diary();
    assert!(me.refused("invalid_argument", "set_targets", json!({"fat_pct": 30})).contains("kcal"));
    assert!(me.refused("invalid_argument", "set_targets", json!({"protein_g_per_kg": 2})).contains("body weight"));
    me.refused("invalid_argument", "set_targets", json!({"kcal": 1800, "fat_pct": 30, "fat_g": 60}));
    for (kg, date) in [(80, "2025-05-01"), (75, DAY)] {
        me.call("log_measurement", json!({"kind": "weight", "value": kg, "unit": "kg", "at": date}));
    }
    me.call("set_targets", json!({"from": "2025-06-01", "kcal": 1800, "fat_pct": 30, "protein_g_per_kg": 2}));
    me.call("set_targets", json!({"from": DAY, "kcal": 2400}));
    assert_eq!(me.day("2025-06-09")["targets"], json!({"kcal": 1800, "protein_g": 160, "fat_g": 60}));
    assert_eq!(me.day(DAY)["targets"], json!({"kcal": 2400, "protein_g": 150, "fat_g": 80}));
    me.eat(100, "lecso", NOON);
    assert_eq!(me.call("get_trends", json!({"from": DAY, "to": DAY}))["targets"]["fat_g"]["target"], 80);
}

#[test]
fn targets_that_cannot_all_hold_are_stored_with_a_remark() {
    let (_world, me) = diary();
    let sound = json!({"kcal": 2000, "protein_g": 150, "carbs_g": 200, "fat_g": 67, "clear": ["limits", "week_kcal"]});
    for (odd, remark) in [
        (
            json!({"kcal": 1500, "protein_g": 200, "carbs_g": 300, "fat_g": 100}),
            "2900 kcal beside an energy target of 1500",
        ),
        (json!({"protein_pct": 20, "carbs_pct": 30, "fat_pct": 18}), "worth 1360"),
        (json!({"week_kcal": 10_000}), "14000 kcal a week"),
        (json!({"limits": [{"nutrient": "net_carbs", "max": 25}]}), "limit on net carbs"),
    ] {
        assert!(!me.call("set_targets", sound.clone())["say"].text().contains("cannot"));
        let reply = me.call("set_targets", odd);
        assert!(reply["say"].text().contains(remark), "{reply}");
    }
}

#[test]
fn a_weekly_budget_counts_an_unlogged_day_as_no_saving() {
    let (world, me) = diary();
    me.call("set_targets", json!({"from": "2025-06-01", "week_kcal": 14_000}));
    me.eat(1000, "lecso", "2025-06-08");
    me.eat(1500, "lecso", "2025-06-09");
    assert_eq!(me.eat(500, "lecso", NOON)["day"]["remaining"]["week_kcal"], 10_000);
    let week = me.day(DAY)["week"].clone();
    assert_eq!(
        json!([week["from"], week["eaten"], week["left"], week["unlogged"].list().len()]),
        json!(["2025-06-09", 4000, 10_000, 5])
    );
    me.eat(100, "lecso", "today");
    let week = me.call("get_profile", json!({}))["week"].clone();
    assert_eq!(json!([week["per_day"], week["left"]]), json!([2000, 13_800]));
    assert_eq!(me.day(&world.days_ago(-7))["week"]["days_left"], 7);
}

#[test]
fn the_eating_window_runs_from_the_first_food_to_the_last() {
    let (_world, me) = diary();
    me.commit(meal(&[plain("200 ml black coffee", "black coffee", 200, "ml")]).with(at("2025-06-10T06:00")));
    for time in ["10T12:15", "11T00:45", "11T09:00"] {
        me.eat(100, "lecso", &format!("2025-06-{time}"));
    }
    assert_eq!(me.day(DAY)["eating_window"], json!({"date": DAY, "first": "12:15", "last": "00:45", "hours": 12.5}));
    let range = json!({"from": DAY, "to": "2025-06-12", "include": ["eating_windows"]});
    assert_eq!(me.call("get_trends", range)["eating_windows"]["average_hours"], 6.3);
}

#[test]
fn a_period_has_the_targets_that_held_on_half_of_its_days() {
    let (_world, me) = diary();
    me.call("set_targets", json!({"from": "2025-06-07", "kcal": 2000}));
    me.call("set_targets", json!({"from": "2025-06-15", "kcal": 2700}));
    let range = json!({"from": "2025-06-02", "to": "2025-06-22", "by": "week", "include": ["period_targets"]});
    assert_eq!(me.call("get_trends", range)["periods"].each("/targets/kcal"), json!([null, 2100, 2700]));
}

#[test]
fn a_target_can_start_tomorrow() {
    let (world, me) = diary();
    me.call("set_targets", json!({"kcal": 2100, "from": "tomorrow"}));
    let tomorrow = me.day("tomorrow");
    assert_eq!((&tomorrow["date"], &tomorrow["targets"]["kcal"]), (&json!(world.days_ago(-1)), &json!(2100)));
    assert_eq!(me.day("today")["targets"]["kcal"], Value::Null);
}
