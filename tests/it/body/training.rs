use crate::support::*;

#[test]
fn a_main_lift_is_one_exercise_under_its_usual_names() {
    let (_world, me) = diary();
    let sets = ["bench", "Bench Press (Barbell)", "bench press", "Bench Press (Dumbbell)"]
        .map(|name| json!({"exercise": name, "reps": 5}));
    me.call("log_sets", json!({"sets": sets}));
    assert_eq!(me.call("get_training", json!({}))["records"].each("/sets"), json!([1, 3]));
}

fn at_time(time: &str, set: Value) -> Value {
    json!({"sets": [set], "at": format!("2025-06-{time}")})
}

fn lift(me: &Member, time: &str, set: Value) -> Value {
    me.call("log_sets", at_time(time, set))["sets"][0].clone()
}

fn squat(weight: f64, reps: u32) -> Value {
    json!({"exercise": "back squat", "weight": weight, "unit": "kg", "reps": reps})
}

#[test]
fn a_set_continues_the_previous_one_for_three_hours() {
    let (_world, me) = diary();
    let brief = |set: Value| json!([set["exercise"], set["weight"], set["unit"]]);
    me.refused(
        "invalid_argument",
        "log_sets",
        at_time("10T09:00", json!({"exercise": "Bench Press", "reps": 5, "weight": 90})),
    );
    lift(&me, "10T09:00", json!({"exercise": "Bench Press", "reps": 5, "weight": 90, "unit": "lbs"}));
    assert_eq!(brief(lift(&me, "10T11:59", json!({"reps": 8}))), json!(["Bench Press", 90, "lb"]));
    me.refused("invalid_argument", "log_sets", at_time("10T23:00", json!({"reps": 8})));
    assert_eq!(
        brief(lift(&me, "10T12:00", json!({"exercise": "pull-ups", "reps": 8}))),
        json!(["pull-ups", null, null])
    );

    assert_eq!(
        brief(lift(&me, "10T12:01", json!({"exercise": "bench press", "reps": 8}))),
        json!(["Bench Press", 90, "lb"])
    );
    assert_eq!(
        brief(lift(&me, "10T12:02", json!({"exercise": "curl", "reps": 8, "weight": 20}))),
        json!(["curl", 20, "lb"])
    );
    assert!(
        me.call("log_sets", at_time("10T20:00", json!({"exercise": "curl", "reps": 8})))["next"]
            .text()
            .contains("no weight")
    );

    me.call("update_profile", json!({"weight_unit": "kg"}));
    assert_eq!(
        brief(lift(&me, "11T09:00", json!({"exercise": "presses, bench", "reps": 5, "weight": 95}))),
        json!(["Bench Press", 95, "lb"])
    );
    assert_eq!(
        brief(lift(&me, "11T09:05", json!({"exercise": "Pullup", "reps": 5, "weight": 10}))),
        json!(["pull-ups", 10, "kg"])
    );
    assert_eq!(brief(lift(&me, "11T09:10", json!({"reps": 5, "weight": 0}))), json!(["pull-ups", null, null]));
}

#[test]
fn jumps_and_records_are_judged_against_working_sets() {
    let (_world, me) = diary();
    assert_eq!(lift(&me, "09T09:00", squat(90.0, 5))["flags"], json!([]));
    assert_eq!(lift(&me, "10T09:00", squat(200.0, 5).with(json!({"warmup": true})))["flags"], json!([]));
    for (set, flags) in [
        (squat(90.0, 5), json!([])),
        (squat(90.0, 6), json!(["personal_record"])),
        (squat(134.9, 1), json!(["personal_record"])),
        (squat(135.0, 0), json!(["weight_jump"])),
        (squat(60.1, 5), json!([])),
        (squat(60.0, 5), json!(["weight_jump"])),
        (squat(90.0, 5).with(json!({"unit": "lb"})), json!(["weight_jump"])),
        (squat(198.0, 5).with(json!({"unit": "lb"})), json!([])),
    ] {
        let logged = lift(&me, "10T09:10", set.clone());
        assert_eq!(logged["flags"], flags, "{set}");
        me.call("remove_entry", json!({"id": logged["id"]}));
    }
    let run = |seconds: u32| {
        lift(&me, "11T09:00", json!({"exercise": "run", "distance_m": 5000, "seconds": seconds}))["flags"].list().len()
    };
    assert_eq!([1800, 1900, 1700].map(run), [0, 0, 1]);
}

#[test]
fn warm_ups_are_listed_but_count_for_nothing() {
    let (_world, me) = diary();
    me.call("log_sets", json!({"at": "2025-06-03T18:00", "sets": [squat(150.0, 10).with(json!({"warmup": true})), squat(90.0, 10).with(json!({"count": 3}))]}));
    lift(&me, "10T07:00", squat(125.0, 1));
    lift(&me, "10T10:00", json!({"exercise": "plank", "seconds": 60}));
    let all = me.call("get_training", json!({}));
    assert_eq!(
        (all["workouts"].each("/volume"), all["workouts"][2]["sets"].list().len()),
        (json!([null, 125, 2700]), 4)
    );

    let records = me.call("get_training", json!({"exercise": "squats"}))["records"].clone();
    let [record] = records.list() else { panic!("{records}") };
    assert_eq!(
        json!([
            record["sets"],
            record["volume"],
            record["estimated_1rm"],
            record["estimated_1rm_change"],
            record["best_set"]["date"],
            record["trend"].each("/estimated_1rm")
        ]),
        json!([4, 2825, 125, 5, DAY, [120, 125]])
    );
    assert_eq!(me.call("get_training", json!({"from": "2025-06-04", "to": "2025-06-09"}))["records"], json!([]));
}

#[test]
fn a_bad_set_stores_none_of_its_call_and_a_retry_stores_nothing_new() {
    let (world, me) = diary();
    for (bad, named) in [
        (json!({"unit": "st"}), "sets[1].unit"),
        (json!({"weight": 1501}), "sets[1].weight"),
        (json!({"reps": null}), "sets[1] needs"),
        (json!({"rpe": 11}), "sets[1].rpe"),
    ] {
        assert!(
            me.refused("invalid_argument", "log_sets", json!({"sets": [squat(90.0, 5), squat(90.0, 5).with(bad)]}))
                .contains(named)
        );
    }
    for _ in 0..2 {
        me.call("log_sets", json!({"sets": [squat(90.0, 5)], "request_id": "once"}));
    }
    assert_eq!(world.sql("select count(*) from training_sets"), "1");
}

#[test]
fn a_direction_is_part_of_an_exercises_name() {
    let (_world, me) = diary();
    let sets =
        ["high to low fly", "low-to-high fly", "barbell RDL", "RDL"].map(|name| json!({"exercise": name, "reps": 5}));
    me.call("log_sets", json!({"sets": sets}));
    assert_eq!(me.call("get_training", json!({}))["records"].each("/sets"), json!([2, 1, 1]));
}

#[test]
fn assistance_is_no_load_and_less_of_it_is_a_record() {
    let (_world, me) = diary();
    let pull_up = |time, weight: u32| {
        lift(&me, time, json!({"exercise": "Pull Up (Assisted)", "weight": weight, "unit": "kg", "reps": 8}))["flags"]
            .clone()
    };
    pull_up("10T09:00", 20);
    assert_eq!([pull_up("11T09:00", 25), pull_up("12T09:00", 15)], [json!([]), json!(["personal_record"])]);
    let record = &me.call("get_training", json!({}))["records"][0];
    assert_eq!(
        json!([record["volume"], record["estimated_1rm"], record["best_set"]["weight"]]),
        json!([null, null, 15])
    );
}

#[test]
fn an_abbreviation_is_the_same_lift_in_old_history_too() {
    let (world, me) = diary();
    let press = |name: &str, kg: u32| json!({"exercise": name, "reps": 8, "weight": kg, "unit": "kg"});
    lift(&me, "02T09:00", press("incline db press", 30));
    world
        .sql("update training_sets set exercise_key = 'db incline press'; update installation set code_hash = 'older'");
    assert_eq!(lift(&me, "09T09:00", press("Incline Bench Press (Dumbbell)", 32))["flags"], json!(["personal_record"]));
    lift(&me, "10T09:00", press("incline bb press", 60));
    assert_eq!(me.call("get_training", json!({}))["records"].each("/sets"), json!([1, 2]));
}

#[test]
fn records_are_all_time_whatever_the_range() {
    let (_world, me) = diary();
    lift(&me, "01T09:00", squat(120.0, 5));
    lift(&me, "10T09:00", squat(90.0, 5));
    let record = me.call("get_training", json!({"from": DAY}))["records"][0].clone();
    assert_eq!(
        json!([
            record["all_time"],
            record["best_set"]["weight"],
            record["estimated_1rm"],
            record["best_set_in_range"]["weight"],
            record["volume"]
        ]),
        json!([true, 120, 140, 90, 450])
    );
    let idle = me.call("get_training", json!({"from": "2025-07-01", "exercise": "squat"}))["records"][0].clone();
    assert_eq!(json!([idle["sets"], idle["heaviest_set"]["weight"]]), json!([0, 120]));
}

#[test]
fn a_long_range_is_paged_between_days_with_every_set() {
    let (world, me) = diary();
    for back in 1..=50 {
        let sets = json!([squat(80.0, 5).with(json!({"count": 15}))]);
        me.call("log_sets", json!({"sets": sets, "at": world.days_ago(back)}));
    }
    let (mut to, mut pages) = (json!("today"), Vec::new());
    while !to.is_null() {
        let page = me.call("get_training", json!({"from": world.days_ago(60), "to": to}));
        pages.push(page["workouts"].list().iter().map(|workout| workout["sets"].list().len()).collect::<Vec<_>>());
        to = page["earlier_to"].clone();
    }
    assert!(pages.len() > 1);
    assert_eq!(pages.concat(), [15; 50]);
}

#[test]
fn one_call_takes_200_different_sets_and_no_more() {
    let (_world, me) = diary();
    let sets = |count: u32| json!({"sets": (1..=count).map(|reps| squat(20.0, reps)).collect::<Vec<_>>(), "at": NOON});
    me.refused("too_large", "log_sets", sets(201));
    me.call("log_sets", sets(200));
    assert_eq!(me.call("get_training", json!({}))["records"][0]["sets"], 200);
}

/// With no dates the records are the stored ones, and with dates they are worked out from the sets.
#[test]
fn stored_records_are_those_of_the_sets_after_late_entries_and_removals() {
    use proptest::prelude::*;

    let world = World::new();
    let set = (0..3usize, 0..8u32, 1..6u32, any::<bool>(), prop::bool::weighted(0.2));
    let step = (0..60u64, prop::collection::vec(set, 1..4), prop::option::weighted(0.3, any::<prop::sample::Index>()));
    for_all(1, prop::collection::vec(step, 60), |steps| {
        let (me, mut ids) = (world.member_in("UTC"), Vec::new());
        for (day, sets, removed) in steps {
            let spec = |(exercise, reps, plates, is_metric, warmup): (usize, u32, u32, bool, bool)| {
                let (exercise, unit) =
                    (["squat", "squat", "assisted dip"][exercise], if is_metric { "kg" } else { "lb" });
                json!({"exercise": exercise, "reps": reps, "weight": 20 * plates, "unit": unit, "warmup": warmup})
            };
            let date = chrono::NaiveDate::from_ymd_opt(2025, 1, 1).unwrap() + chrono::Days::new(day);
            let sets: Value = sets.into_iter().map(spec).collect();
            ids.extend(me.call("log_sets", json!({"at": date.to_string(), "sets": sets}))["sets"].list().to_vec());
            if let Some(index) = removed {
                me.call("remove_entry", json!({"id": ids.swap_remove(index.index(ids.len()))["id"]}));
            }
        }
        let [stored, scanned] = [json!({}), json!({"to": "2025-12-31"})].map(|range| me.call("get_training", range));
        assert_eq!((&stored["records"], &stored["workouts"]), (&scanned["records"], &scanned["workouts"]));
        let working = ids.iter().filter(|set| set["warmup"] == false).count() as u64;
        assert_eq!(stored["records"].list().iter().filter_map(|record| record["sets"].as_u64()).sum::<u64>(), working);
    });
}

#[test]
fn a_set_is_judged_against_earlier_ones_of_its_call_and_not_against_later_days() {
    let (_world, me) = diary();
    lift(&me, "09T09:00", squat(90.0, 5));
    lift(&me, "11T09:00", squat(120.0, 5));
    let logged = me.call("log_sets", json!({"at": DAY, "sets": [squat(100.0, 5), squat(95.0, 5), squat(105.0, 5)]}));
    assert_eq!(logged["sets"].each("/flags"), json!([["personal_record"], [], ["personal_record"]]));
}

#[test]
fn paging_loses_no_set_of_a_workout_that_runs_past_the_rollover() {
    let (_world, me) = diary();
    let sets = json!([squat(80.0, 5).with(json!({"count": 15}))]);
    for (day, time) in (1..=25).flat_map(|day| [(day, "03:30"), (day, "04:30")]) {
        me.call("log_sets", json!({"sets": sets, "at": format!("2025-06-{day:02}T{time}")}));
    }
    let (mut to, mut pages, mut ids) = (json!("2025-06-30"), 0, std::collections::BTreeSet::new());
    while !to.is_null() {
        let page = me.call("get_training", json!({"from": "2025-05-01", "to": to}));
        let sets = page["workouts"].list().iter().flat_map(|workout| workout["sets"].list());
        ids.extend(sets.map(|set| set["id"].to_string()));
        (to, pages) = (page["earlier_to"].clone(), pages + 1);
    }
    assert_eq!((pages > 1, ids.len()), (true, 750));
}
