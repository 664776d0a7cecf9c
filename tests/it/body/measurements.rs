use crate::support::*;

#[test]
fn a_gallon_is_a_us_one() {
    let (_world, me) = diary();
    assert_eq!(
        me.call("log_measurement", json!({"kind": "water", "value": 0.5, "unit": "gallons"}))["water_ml"],
        1892.7
    );
}

fn measure(me: &Member, kind: &str, value: impl Into<Value>, unit: &str, time: &str) -> Value {
    me.call("log_measurement", json!({"kind": kind, "value": value.into(), "unit": unit, "at": time}))
}

fn weight(me: &Member) -> Value {
    me.call("get_profile", json!({}))["weight"].clone()
}

#[test]
fn a_weight_reads_back_as_it_was_given_in_any_unit() {
    let (_world, me) = diary();
    assert_eq!(weight(&me), json!({"history": []}));
    measure(&me, "weight", 181.25, "pounds", DAY);
    for (unit, latest) in [("kg", 82.21), ("st", 12.946), ("lb", 181.25)] {
        me.call("update_profile", json!({"weight_unit": unit}));
        assert_eq!((weight(&me)["latest"].as_f64(), weight(&me)["unit"].text()), (Some(latest), unit));
    }
    me.call("log_measurement", json!({"kind": "weight", "value": 12, "unit": "st", "pounds": 13, "at": "2025-06-11"}));
    assert_eq!(measure(&me, "weight", 180, "", "2025-06-12")["unit"], "lb");
    assert_eq!(weight(&me)["history"].each("/value"), json!([181.25, 181, 180]));
}

#[test]
fn a_decimal_comma_and_a_bare_date_are_kept_in_any_zone() {
    let world = World::new();
    for zone in ["Pacific/Kiritimati", "America/Adak"] {
        let me = world.member_in(zone);
        me.call("update_profile", json!({"rollover_hour": 9}));
        measure(&me, "weight", "71,4", "kg", DAY);
        assert_eq!(me.day(DAY)["measurements"].each("/value"), json!([71.4]));
    }
}

#[test]
fn the_trend_is_the_latest_weigh_in_days_and_a_jump_is_flagged() {
    let (_world, me) = diary();
    for (day, kg) in [(1, 84.0), (3, 83.0), (4, 82.0), (8, 81.0), (9, 80.0), (10, 80.0), (15, 80.0), (20, 90.0)] {
        measure(&me, "weight", kg, "kg", &format!("2025-06-{day:02}"));
    }
    assert_eq!(measure(&me, "weight", 79, "kg", "2025-06-20T08:00")["trend"], 80);
    for (kg, flags) in [(84.0, json!([])), (84.1, json!(["weight_jump"])), (75.9, json!(["weight_jump"]))] {
        let logged = measure(&me, "weight", kg, "kg", "2025-06-21");
        assert_eq!((&logged["flags"], &weight(&me)["history"][8]["flags"]), (&flags, &flags));
        me.call("remove_entry", json!({"id": logged["id"]}));
    }
    let history = me.call("get_profile", json!({"from": "2025-06-15"}))["weight"]["history"].clone();
    assert_eq!((history.each("/trend"), weight(&me)["per_week"].as_f64()), (json!([81, 80]), Some(-1.72)));
}

#[test]
fn water_adds_up_with_meals_and_the_last_steps_count() {
    let (_world, me) = diary();
    measure(&me, "water", 0.5, "litres", DAY);
    let glass = measure(&me, "water", 8, "oz", DAY);
    me.commit(meal(&[
        plain("300 ml sparkling water", "sparkling water", 300, "ml"),
        plain("200 ml diet cola", "diet cola", 200, "ml"),
    ]));
    assert_eq!(me.day(DAY)["water_ml"], 1036.6);
    me.call("remove_entry", json!({"id": glass["id"]}));
    assert_eq!(me.day(DAY)["water_ml"], 800);
    me.call("remove_entry", json!({"id": glass["id"], "restore": true}));
    assert_eq!(me.day(DAY)["water_ml"], 1036.6);

    measure(&me, "steps", 9000, "", "2025-06-10T21:00");
    measure(&me, "steps", 4000, "", NOON);
    measure(&me, "steps", 100, "", "today");
    measure(&me, "steps", 200, "", "now");
    assert_eq!(
        json!([me.day(DAY)["steps"], me.day("today")["steps"], me.day("yesterday")["steps"]]),
        json!([9000, 200, null])
    );
    measure(&me, "steps", 6000, "", "2025-06-12");
    let week = me.call("get_trends", json!({"from": DAY, "to": "2025-06-16", "include": ["water_and_steps"]}));
    assert_eq!(week["water_and_steps"]["steps"], json!({"days": 2, "total": 15000, "average": 7500}));
    assert_eq!(week["water_and_steps"]["water_ml"]["average"], 1036.6);
}

#[test]
fn an_impossible_value_or_unknown_unit_is_named_and_not_stored() {
    let (world, me) = diary();
    for (arguments, named) in [
        (json!({"kind": "weight", "value": 19.9, "unit": "kg"}), "19.9 kg"),
        (json!({"kind": "weight", "value": 1434, "unit": "lb"}), "1434 lb"),
        (json!({"kind": "weight", "value": 80, "unit": "g"}), "\"g\""),
        (json!({"kind": "weight", "value": 80, "unit": "kg", "pounds": 3}), "pounds"),
        (json!({"kind": "water", "value": 500, "unit": "l"}), "500 l"),
        (json!({"kind": "water", "value": 2, "unit": "glass"}), "glass"),
        (json!({"kind": "water", "value": 2}), "unit"),
        (json!({"kind": "steps", "value": 10.5}), "10.5"),
        (json!({"kind": "steps", "value": 5, "unit": "km"}), "km"),
        (json!({"kind": "body_fat", "value": 0.2}), "0.2"),
        (json!({"kind": "waist", "value": 3, "unit": "ft"}), "ft"),
    ] {
        let message = me.refused("invalid_argument", "log_measurement", arguments);
        assert!(message.contains(named), "{message}");
    }
    assert_eq!(world.sql("select count(*) from measurements"), "0");
    for (kind, value, unit) in [("weight", 20, "kg"), ("weight", 650, "kg"), ("body_fat", 22, "%"), ("waist", 34, "in")]
    {
        assert_eq!(measure(&me, kind, value, unit, DAY)["value"], value);
    }
}

#[test]
fn a_housemate_sees_and_removes_none_of_it() {
    let world = World::new();
    let [me, housemate] = world.housemates();
    me.call("set_targets", json!({"from": DAY, "kcal": 2000}));
    let ids = [
        measure(&me, "weight", 80, "kg", DAY)["id"].clone(),
        me.call("save_note", json!({"key": "knee", "text": "sore"}))["id"].clone(),
        me.call("log_sets", json!({"sets": [{"exercise": "dip", "reps": 5}]}))["sets"][0]["id"].clone(),
    ];
    for id in &ids {
        housemate.refused("not_found", "remove_entry", json!({"id": id}));
    }
    let day = housemate.day(DAY);
    assert_eq!(
        json!([
            day["targets"],
            day["measurements"],
            day["notes"],
            housemate.call("get_training", json!({}))["workouts"]
        ]),
        json!([{}, [], [], []])
    );
    me.call("update_profile", json!({"always_confirm": true}));
    let preview = me.call("remove_entry", json!({"id": ids[0]}));
    assert_eq!((preview["status"].text(), &weight(&me)["latest"]), ("needs_confirmation", &json!(80)));
    assert_eq!(
        me.call("remove_entry", json!({"id": ids[0], "confirm_token": preview["confirm_token"]}))["status"],
        "removed"
    );
}

#[test]
fn a_back_dated_weigh_in_changes_neither_the_unit_nor_in_silence_the_day() {
    let (_world, me) = diary();
    let weigh =
        |value, unit, at| me.call("log_measurement", json!({"kind": "weight", "value": value, "unit": unit, "at": at}));
    weigh(82, "kg", NOON);
    weigh(180, "lb", "2025-01-01");
    assert_eq!(me.call("set_targets", json!({"weight": 75}))["targets"]["weight_unit"], "kg");
    assert!(weigh(81, "kg", DAY)["next"].text().contains("goes by a later one"));
}

#[test]
fn a_measurement_of_the_members_own_naming_has_a_history() {
    let (_world, me) = diary();
    let log = |kind: &str, value: f64, unit: &str, day: &str| {
        me.try_call(
            "log_measurement",
            json!({"kind": kind, "value": value, "unit": unit, "at": format!("2025-06-{day}")}),
        )
    };
    assert!(log("hips", 40.0, "", "01").unwrap_err().message.starts_with("unit"));
    assert!(log("weigth", 80.0, "kg", "01").unwrap_err().message.contains("slip"));
    assert_eq!(log("Body Weight", 80.0, "kg", "01").unwrap()["kind"], "weight");
    for (kind, value, unit, day) in [
        ("Hips", 40.0, "inches", "01"),
        ("hip", 100.0, "cm", "08"),
        ("hips", 99.0, "", "15"),
        ("height", 180.0, "cm", "01"),
        ("blood glucose", 99.0, "mg/dL", "01"),
        ("blood glucose", 5.4, "mmol/L", "02"),
    ] {
        log(kind, value, unit, day).unwrap();
    }
    let series = me.call("get_profile", json!({}))["measurements"].clone();
    assert_eq!(
        json!([series.each("/kind"), series.each("/change"), series[2]["history"].each("/value")]),
        json!([["blood_glucose", "height", "hips"], [null, null, -2.6], [40, 100, 99]])
    );
}

#[test]
fn a_blood_pressure_is_two_numbers_and_no_measurement_is_a_fraction() {
    let (_world, me) = diary();
    let reading = |kind: &str, value: &str, unit: Value| json!({"kind": kind, "value": value, "unit": unit, "at": DAY});
    let logged = me.call("log_measurement", reading("blood pressure", "142/91", json!(null)));
    assert_eq!(readings(&me, DAY), ["blood_pressure_diastolic 91 mmHg", "blood_pressure_systolic 142 mmHg"]);
    me.call("remove_entry", json!({"id": logged["id"]}));
    assert_eq!(readings(&me, DAY), [""; 0]);
    assert_eq!(me.call("log_measurement", reading("Blutdruck", "120 / 80", json!("mmHg")))["diastolic"], 80);
    for (kind, value, unit) in [("pain", "7/10", "points"), ("weight", "160/2", "kg"), ("bp", "80/120", "mmHg")] {
        me.refused("invalid_argument", "log_measurement", reading(kind, value, json!(unit)));
    }
    assert_eq!(me.call("log_measurement", reading("waist", "32 1/2", json!("in")))["value"], 32.5);
}
