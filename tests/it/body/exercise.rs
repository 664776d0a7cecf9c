//! A stated burn, and training that raises the day's target.

use crate::support::*;

fn weighed_member() -> (World, Member) {
    let (world, me) = diary();
    world.describe(&me);
    me.call("log_measurement", json!({"kind": "weight", "value": 80, "unit": "kg"}));
    (world, me)
}

fn burned(me: &Member) -> Value {
    me.call("get_training", json!({}))["workouts"].each("/kcal")
}

#[test]
fn a_stated_burn_takes_the_place_of_the_estimate() {
    let (_world, me) = weighed_member();
    me.refused("invalid_argument", "log_sets", json!({"kcal": 300}));
    me.call("log_sets", json!({"sets": [{"exercise": "squat", "reps": 5, "count": 3}]}));
    assert_eq!(me.call("log_sets", json!({"sets": [{"exercise": "spin class"}], "kcal": 450}))["kcal"], 450);
    assert_eq!(burned(&me), json!([450]));
    me.call("log_sets", json!({"kcal": 500}));
    me.call("log_sets", json!({"sets": [{"exercise": "rowing", "minutes": 10, "count": 2, "kcal": 200}]}));
    assert_eq!(burned(&me), json!([700]));
    assert_eq!(me.call("get_profile", json!({}))["maintenance"]["formula"]["training_kcal"], 100);
}

#[test]
fn training_raises_only_its_own_day_and_only_when_asked() {
    let (world, me) = weighed_member();
    let run = |at: &str| me.call("log_sets", json!({"sets": [{"exercise": "run", "km": 5}], "kcal": 400, "at": at}));
    let target = |date: &str| me.day(date)["targets"].pick("kcal carbs_g");
    me.call("set_targets", json!({"from": world.days_ago(9), "kcal": 2000, "carbs_pct": 50}));
    run("yesterday");
    me.call("set_targets", json!({"add_training": true}));
    let today = run("now");
    assert_eq!(today["say"], "The day's target is now 2400 kcal.");
    assert_eq!(
        ["yesterday", "today", "tomorrow"].map(target),
        [[2000, 250], [2400, 300], [2000, 250]].map(|pair| json!(pair))
    );
    me.call("remove_entry", json!({"id": today["sets"][0]["id"]}));
    assert_eq!(target("today")[0], 2000);
}

#[test]
fn a_target_from_a_goal_counts_training_once() {
    let (world, me) = weighed_member();
    me.call("log_sets", json!({"sets": [{"exercise": "run", "km": 9}], "kcal": 700}));
    let even = me.call("set_targets", json!({"per_week": 0}))["targets"]["kcal"].as_i64().unwrap();
    me.call("set_targets", json!({"add_training": true}));
    let week: Vec<i64> =
        (0..7).map(|ahead| me.day(&world.days_ago(-ahead))["targets"]["kcal"].as_i64().unwrap()).collect();
    assert_eq!((week[0], week[1], week.iter().sum::<i64>()), (even + 600, even - 100, 7 * even));
    me.call("set_targets", json!({"add_training": false}));
    assert_eq!(me.day("today")["targets"]["kcal"], even);
}

#[test]
fn a_stated_burn_is_exported_and_imported() {
    let world = World::new();
    let (one, other) = (world.mover(), world.mover());
    one.member.call("log_sets", json!({"sets": [{"exercise": "spin class", "kcal": 450}], "at": NOON}));
    let row = &one.exported("sets")[0];
    let line = |cells: Vec<&str>| cells.join(",") + "\n";
    other.import(line(row.keys().map(String::as_str).collect()) + &line(row.values().map(String::as_str).collect()));
    assert_eq!(burned(&other.member), json!([450]));
}
