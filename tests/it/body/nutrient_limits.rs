use crate::support::*;

fn limit(me: &Member, limit: Value) -> Value {
    me.call("set_targets", json!({"from": "2025-06-01", "limits": [limit]}))
}

#[test]
fn a_log_that_passes_a_limit_says_so_once() {
    let (_world, me) = diary();
    limit(&me, json!({"nutrient": "Sodium", "max": 2.3, "unit": "g"}));
    let passes = |reply: Value| reply["say"].text().contains("Over the limit");
    assert!(!passes(me.commit(salty("zorp", 2300))));
    let draft = me.preview(salty("glarp", 10));
    assert!(draft["day"]["limits"][0]["eaten"] == 2.31 && passes(draft));
    let over = me.commit(salty("blint", 500));
    assert!(over["say"].text().ends_with("Over the limit: sodium at 2.8 of 2.3 g."), "{over}");
    assert!(!passes(me.commit(salty("fliv", 5))));

    let date = over["meal"]["date"].text();
    let changes = json!([{"item_id": over["items"][0]["id"], "amount": 50}]);
    let halved = json!({"log_id": over["log_id"], "utterance": "50 g", "changes": changes, "preview": true});
    assert_eq!(me.call("supersede_log", halved)["day"]["limits"][0]["eaten"], 2.56);
    me.commit(labelled("quonk", json!({})));
    assert_eq!(
        me.day(date)["limits"],
        json!([{"nutrient": "sodium", "unit": "g", "per": "day", "eaten": 2.81, "max": 2.3, "left": -0.51,
                "status": "over", "coverage_pct": 75, "unknown_in": ["quonk"]}])
    );
    assert!(passes(me.day(date)));
}

#[test]
fn limits_are_dated_and_can_be_ended() {
    let (_world, me) = diary();
    let set = |arguments: Value| me.call("set_targets", arguments);
    set(json!({"from": "2025-06-02", "limits": [{"nutrient": "sugar_g", "max": 50}, {"nutrient": "iron", "min": 18}]}));
    set(json!({"from": "2025-06-02", "weekdays": ["sat"], "limits": [{"nutrient": "sugar", "max": 90}]}));
    set(json!({"from": "2025-06-09", "limits": [{"nutrient": "sugars"}]}));
    set(json!({"from": "2025-06-16", "clear": ["limits"]}));
    let on = |day: &str| me.day(&format!("2025-06-{day}"))["limits"].clone();
    assert_eq!(json!([on("01"), on("16")]), json!([null, null]));
    assert_eq!(
        ["03", "07", "14"].map(|day| on(day).each("/max")),
        [json!([null, 50]), json!([null, 90]), json!([null])]
    );
    assert_eq!(on("03")[0]["short"], 18);
    for (bad, named) in [
        (json!({"nutrient": "gluten", "max": 1}), "limits[0].nutrient"),
        (json!({"nutrient": "iron", "max": 1, "unit": "drinks"}), "limits[0].unit"),
        (json!({"nutrient": "fat", "max": 30, "unit": "%"}), "kcal target"),
        (json!({"nutrient": "iron", "min": 2, "max": 1}), "limits[0].min"),
        (json!([{"nutrient": "salt", "max": 6}, {"nutrient": "sodium", "max": 1}]), "twice"),
    ] {
        assert!(me.refused("invalid_argument", "set_targets", json!({"limits": bad})).contains(named));
    }
}

#[test]
fn each_nutrient_is_counted_in_the_unit_that_was_asked_for() {
    let (_world, me) = diary();
    let american = json!({"kcal": 170, "protein_g": 10, "carbs_g": 20, "fat_g": 8, "fiber_g": 10, "sodium_mg": 400});
    me.commit(labelled("zorp", american.clone()).with(at(NOON)));
    me.commit(labelled("glarp", american.with(json!({"kcal": 212, "saturated_fat_g": 3}))).with(at(NOON)));
    me.call("set_targets", json!({"from": "2025-06-01", "kcal": 1800}));
    for (nutrient, unit, eaten, max) in [("net carbs", "g", 30, 10), ("salt", "g", 2, 10), ("sat fat", "%", 3, 20)] {
        limit(&me, json!({"nutrient": nutrient, "max": 10, "unit": unit}));
        let shown = me.day(DAY)["limits"][0].clone();
        assert_eq!(json!([shown["eaten"], shown["max"]]), json!([eaten, max]), "{nutrient}");
        limit(&me, json!({"nutrient": nutrient}));
    }
}

#[test]
fn alcohol_is_counted_in_the_countrys_drinks_over_a_week() {
    let (_world, me) = diary();
    let drink = json!({"kcal": 392, "protein_g": 0, "carbs_g": 0, "fat_g": 0, "alcohol_g": 56});
    for date in ["2025-06-08", "2025-06-09", "2025-06-13"] {
        me.commit(labelled("zorp", drink.clone()).with(at(date)));
    }
    me.eat(100, "lecso", NOON);
    for (country, unit, eaten) in
        [("GB", "units", json!(14)), ("US", "drinks", json!(8)), ("FR", "drinks", json!(11.2))]
    {
        me.call("update_profile", json!({"country": country}));
        limit(&me, json!({"nutrient": "alcohol", "max": 10, "unit": unit, "per": "week"}));
        let shown = me.day(DAY)["limits"][0].clone();
        assert_eq!(json!([shown["eaten"], shown["coverage_pct"]]), json!([eaten, 100]));
    }
}

#[test]
fn trends_trace_a_nutrient_to_its_foods() {
    let (_world, me) = diary();
    limit(&me, json!({"nutrient": "sodium", "max": 1000}));
    me.commit(salty("zorp", 1200).with(at(NOON)));
    me.commit(salty("glarp", 300).with(at("2025-06-11")));
    me.commit(labelled("quonk", json!({})).with(at("2025-06-11")));
    let range = json!({"from": DAY, "to": "2025-06-12", "include": ["limits"]});
    let trends = me.call("get_trends", range.with(json!({"nutrient": "sodium"})));
    assert_eq!(
        json!([trends["top_foods"].each("/name"), trends["top_foods"].each("/amount_pct")]),
        json!([["zorp", "glarp"], [80, 20]])
    );
    let summary = json!({"nutrient": "sodium", "unit": "mg", "total": 1500, "average": 750, "max": 1000, "days_over": 1,
                         "at_least": true, "days_averaged": 2, "per": "day", "days_within": 0, "days_unknown": 1,
                         "pct_by_meal": {"lunch": 100}, "coverage_pct": 66.7, "unknown_in": ["quonk"]});
    assert_eq!(trends["nutrient"], trends["nutrient"].with(summary.clone()));
    assert_eq!(trends["limits"], json!([summary]));
    assert_eq!(me.call("get_trends", range.with(json!({"nutrient": "iron"})))["nutrient"]["total"], Value::Null);
    me.refused("invalid_argument", "get_trends", json!({"nutrient": "joy"}));
}

#[test]
fn a_total_with_gaps_is_never_within_its_limit() {
    let (_world, me) = diary();
    limit(&me, json!({"nutrient": "sodium", "max": 2300}));
    assert_eq!(me.commit(salty("zorp", 800))["day"]["limits"][0].pick("status left"), json!(["within", 1500]));
    me.commit(labelled("quonk", json!({})));
    let day = me.day(DAY);
    assert_eq!(day["limits"][0].pick("status left left_at_most"), json!(["unknown", null, 1500]));
    assert!(day["say"].text().contains("at least 800 mg sodium"), "{day}");
    let trend = me.call("get_trends", json!({"from": DAY, "to": DAY, "nutrient": "sodium"}));
    assert_eq!(trend["nutrient"].pick("days_over days_within days_unknown at_least"), json!([0, 0, 1, true]));
}

#[test]
fn a_limit_for_a_meal_is_said_when_passed_and_counted_in_trends() {
    let (_world, me) = diary();
    limit(&me, json!({"nutrient": "carbs", "max": 60, "per": "meal"}));
    let lunch = me.eat(200, "lecso", NOON);
    let dinner = me.eat(250, "ugali", "2025-06-10T19:00");
    assert!([&lunch, &dinner].iter().all(|entry| !entry["say"].text().contains("Over")));
    let more = meal(&[weighed(150, "glarp")]).with(json!({"meal_id": lunch["meal"]["id"]}));
    for entry in [me.preview(more.clone()), me.commit(more)] {
        let say = entry["say"].text();
        assert!(say.contains("70 g carbs for the meal") && say.contains("carbs at 70 of 60 g for a meal"), "{say}");
    }
    assert_eq!(me.day(DAY)["limits"][0].pick("eaten meals_over meal_id"), json!([70, 1, lunch["meal"]["id"]]));
    let trend = me.call("get_trends", json!({"from": DAY, "to": DAY, "include": ["limits"]}));
    assert_eq!(trend["limits"][0].pick("meals meals_over"), json!([2, 1]));
    assert!(trend["say"].text().contains("1 time in 2. Highest meals: lunch on Tue 10 Jun had 70 g."), "{trend}");
}

#[test]
fn a_weekly_limit_is_judged_by_whole_weeks_and_said_in_its_unit() {
    let (_world, me) = diary();
    limit(&me, json!({"nutrient": "alcohol", "max": 14, "unit": "units", "per": "week"}));
    let drink = figures(140.0, 0.0, 0.0, 0.0).with(json!({"alcohol_g": 20}));
    let entry = me.commit(labelled("zorp", drink));
    assert!(entry["say"].text().contains("with 2 units of alcohol."), "{entry}");
    assert!(!me.commit(labelled("glarp", json!({})))["say"].text().contains("alcohol"));
    let trend = me.call("get_trends", json!({"from": DAY, "to": DAY, "nutrient": "alcohol"}));
    assert!(trend["say"].text().contains("The week from Mon 9 Jun had at least 2 units of alcohol, which is not all"));
    assert!(me.day("today")["say"].text().ends_with("Left under your limits: 14 units of alcohol this week."));
}
