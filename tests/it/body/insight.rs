//! What `get_trends` adds on request.

use crate::support::*;

#[test]
fn a_food_that_matches_no_name_is_not_passed_off_as_none_eaten() {
    let (_world, me) = diary();
    me.eat(200, "lecso", "now");
    let hint = |food| me.call("get_trends", json!({"food": food}))["next"].is_string();
    assert_eq!((hint("stew"), hint("lecso")), (true, false));
}

fn trends(me: &Member, extra: &str) -> Value {
    me.call("get_trends", json!({"from": "2025-06-09", "to": "2025-06-15", "include": [extra]}))[extra].clone()
}

fn intake(me: &Member, nutrient: &str) -> Value {
    let found = trends(me, "micronutrients").list().iter().find(|each| each["nutrient"] == nutrient).unwrap().clone();
    json!([found["average"], found["reference_intake"], found["coverage_pct"], found["verdict"]])
}

fn eat_labelled(me: &Member, grams: u32, micronutrients: Value) {
    let saved = me.call("save_food", json!({"name": "glorp", "nutrition": usual(), "micronutrients": micronutrients}));
    me.commit(meal(&[weighed(grams, "glorp").having(json!({"food_id": saved["food_id"]}))]));
}

#[test]
fn missing_data_is_never_read_as_zero() {
    let (_world, me) = diary();
    let mg = |nutrient: &str, amount: u32| json!({"nutrient": nutrient, "amount": amount, "unit": "mg"});
    eat_labelled(&me, 400, json!([mg("iron", 1), mg("vitamin_c", 25), mg("sodium", 600), mg("cholesterol", 0)]));
    me.eat(100, "lecso", NOON);
    assert_eq!(intake(&me, "iron"), json!([4, 18, 80, "low"]));
    assert_eq!(intake(&me, "cholesterol"), json!([0, 300, 80, "inconclusive"]));
    me.eat(1, "ugali", NOON);
    for (nutrient, found) in [
        ("iron", json!([4, 18, 79.8, "inconclusive"])),
        ("cholesterol", json!([0, 300, 79.8, "inconclusive"])),
        ("vitamin_c", json!([100, 90, 79.8, "adequate"])),
        ("sodium", json!([2400, 2300, 79.8, "high"])),
        ("zinc", json!([null, 11, 0, "inconclusive"])),
    ] {
        assert_eq!(intake(&me, nutrient), found, "{nutrient}");
    }
    me.call("mark_day", json!({"date": "2025-06-11", "status": "fast"}));
    assert_eq!(intake(&me, "iron")[0], 2);
}

#[test]
fn the_reference_intake_follows_sex_and_age() {
    let (world, me) = diary();
    for (sex, years, iron) in
        [("female", 50, 18), ("female", 51, 8), ("male", 18, 11), ("male", 19, 8), ("male", 5, 10)]
    {
        me.call("update_profile", json!({"sex": sex, "birth_date": world.days_ago(years * 366 + 20)}));
        assert_eq!(intake(&me, "iron")[1], iron, "{sex} {years}");
    }
    assert_eq!(world.sql("select count(*) from reference_intakes left join nutrient_units u using (nutrient) where u.unit is null or least_amount > most_amount"), "0");
}

#[test]
fn only_a_usual_meal_is_missed_and_nothing_is_written() {
    let (_world, me) = diary();
    for day in 6..=14 {
        me.eat(20, "lecso", &format!("2025-06-{day:02}T19:00"));
        if ![11, 13].contains(&day) {
            me.eat(20, "ugali", &format!("2025-06-{day:02}T08:00"));
        }
    }
    me.eat(20, "glorp", NOON);
    me.call("mark_day", json!({"date": "2025-06-13", "status": "complete"}));
    let missed = |date, meal_type| json!({"date": date, "meal_type": meal_type});
    assert_eq!(
        trends(&me, "missing_meals"),
        json!([missed("2025-06-11", "breakfast"), missed("2025-06-15", "breakfast"), missed("2025-06-15", "dinner")])
    );
    assert_eq!(me.kcal("2025-06-15"), 0);
}

#[test]
fn top_foods_quality_and_a_comparison() {
    let (_world, me) = diary();
    me.eat(100, "lecso", NOON);
    me.eat(100, "lecso", NOON);
    me.commit(meal(&[item("some ugali", "ugali", 300, "g")]));
    let top = trends(&me, "top_foods");
    assert_eq!(
        json!([top.each("/name"), top.each("/times"), top.each("/kcal_pct")]),
        json!([["ugali", "lecso"], [1, 2], [60, 40]])
    );
    let asked = json!({"open_gap": 1, "duplicate": 1});
    assert_eq!(
        trends(&me, "quality"),
        json!({"kcal_pct_by_source": {"llm_knowledge": 100}, "kcal_pct_estimated": 60, "overrides": asked, "rejections": asked})
    );

    me.eat(600, "lecso", "2025-06-03");
    let compared = |to: &str| {
        me.call("get_trends", json!({"from": DAY, "to": DAY, "compare_from": "2025-06-01", "compare_to": to}))["compare"].clone()
    };
    assert_eq!(compared("2025-06-07")["change"], json!({"kcal": -200, "protein_g": -12, "carbs_g": -20, "fat_g": -8}));
    assert_eq!(compared("2025-06-02"), json!({"from": "2025-06-01", "to": "2025-06-02", "days_logged": 0}));
    me.refused("invalid_argument", "get_trends", json!({"compare_from": DAY}));
}

#[test]
fn a_partial_day_is_in_no_average_of_water() {
    let (_world, me) = diary();
    for (date, ml) in [(DAY, 2000), ("2025-06-11", 200)] {
        me.call("log_measurement", json!({"kind": "water", "value": ml, "unit": "ml", "at": date}));
    }
    me.call("mark_day", json!({"date": "2025-06-11", "status": "partial"}));
    let water = |from| {
        me.call("get_trends", json!({"from": from, "to": "2025-06-11", "include": ["water_and_steps"]}))["water_and_steps"]["water_ml"].clone()
    };
    assert_eq!(
        [water(DAY), water("2025-06-11")],
        [json!({"days": 2, "total": 2200, "average": 2000}), json!({"days": 1, "total": 200})]
    );
}

#[test]
fn a_stand_in_is_a_food_of_its_own_and_one_food_is_never_a_low_intake() {
    let (_world, me) = diary();
    me.commit(meal(&[
        plain("60 g red leicester", "red leicester", 60, "g"),
        plain("40 g cheddar", "cheddar", 40, "g"),
    ]));
    let trends = |more| {
        me.call("get_trends", json!({"from": DAY, "to": DAY, "include": ["top_foods", "micronutrients"]}).with(more))
    };
    assert_eq!(trends(json!({}))["top_foods"].each("/name"), json!(["red leicester", "cheddar"]));
    let one = trends(json!({"food": "cheddar"}));
    assert_eq!(one["top_foods"].each("/name"), json!(["cheddar"]));
    assert!(!one["micronutrients"].each("/verdict").list().contains(&json!("low")));
    assert_eq!(
        me.call("search_foods", json!({"query": "red leicester"}))["foods"][0]["everyday_name"],
        "red leicester"
    );
}
