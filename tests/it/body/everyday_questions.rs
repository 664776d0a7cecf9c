//! Questions that one call answers.

use crate::support::*;

/// From Monday 2 to Sunday 8 June: a breakfast on two days, and a dinner on each that is largest at the weekend.
fn a_week(me: &Member) -> Value {
    for (day, grams) in (2..=8).zip([200, 200, 300, 200, 100, 500, 600]) {
        let dinner = weighed(grams, "lecso").rated(usual().with(json!({"sodium_mg": 400})));
        me.commit(meal(&[dinner]).with(json!({"at": format!("2025-06-0{day}T19:00"), "meal_type": "dinner"})));
    }
    for (day, name, sodium) in [(3, "zorp", 100), (4, "glarp", 1500)] {
        me.commit(salty(name, sodium).with(json!({"at": format!("2025-06-0{day}T08:00"), "meal_type": "breakfast"})));
    }
    json!({"from": "2025-06-02", "to": "2025-06-08"})
}

#[test]
fn the_worst_days_the_average_breakfast_and_weekends() {
    let (_world, me) = diary();
    let week = a_week(&me);
    let ask = |more: Value| me.call("get_trends", week.with(more));
    let sodium = ask(json!({"nutrient": "sodium"}));
    assert_eq!(sodium["nutrient"]["highest_days"].each("/amount"), json!([2700, 2400, 2000, 900, 800]));
    assert!(
        sodium["say"].text().contains("Highest in sodium: Wed 4 Jun, 2700 mg (glarp 1500, lecso 1200)"),
        "{sodium}"
    );
    assert_eq!(sodium["nutrient"]["lowest_days"][0], json!({"date": "2025-06-06", "amount": 400}));

    let breakfast = ask(json!({"meal_type": "breakfast", "nutrient": "sodium"}));
    assert_eq!(breakfast["average"].pick("kcal sodium_mg"), json!([200, 800]));
    assert_eq!(breakfast["top_foods"].each("/name"), json!(["glarp", "zorp"]));
    assert!(breakfast["say"].text().contains("the average breakfast was 200 kcal"), "{breakfast}");
    assert!(ask(json!({"meal_type": "lunch"}))["say"].text().starts_with("No lunch is logged"));

    let weekends = ask(json!({"include": ["weekends"]}));
    let kcal = |name: &str| weekends["weekends"][name]["kcal"].clone();
    assert_eq!(["weekday_average", "weekend_average", "change"].map(kcal), [480, 1100, 620]);
    assert!(weekends["say"].text().contains("weekends have 620 kcal more"), "{weekends}");
}

#[test]
fn this_week_against_last_needs_no_dates() {
    let (world, me) = diary();
    me.eat(300, "lecso", "today");
    me.eat(200, "lecso", &world.days_ago(7));
    let trend = me.call("get_trends", json!({"from": "This week", "compare_from": "last_week"}));
    assert_eq!(trend["from"], world.sql("select monday_of(today_of(u)) from users u"));
    assert!(
        trend["compare"]["change"]["kcal"] == 200 && trend["say"].text().contains("That is 200 kcal more"),
        "{trend}"
    );
    assert_eq!(me.call("get_trends", json!({"from": "last 8 days"})).pick("days days_logged"), json!([8, 2]));
}

#[test]
fn a_preview_of_one_option_is_not_blocked_by_the_other() {
    let (_world, me) = diary();
    let rice = [plain("200 g cooked rice", "cooked rice", 200, "g")];
    let said = |words: &str| json!({"utterance": words, "items": rice});
    for words in
        ["200 g cooked rice or 200 g pasta?", "200 g cooked rice vs a bagel", "compare 200 g cooked rice and pasta"]
    {
        let draft = me.preview(said(words));
        assert!(draft["status"] == "ready" && draft["not_logged"] != json!([]), "{draft}");
    }
    assert_eq!(me.preview(said("200 g cooked rice and a bagel"))["status"], "blocked");
    assert_ne!(me.log(said("200 g cooked rice or 200 g pasta?"))["status"], "committed");
}

#[test]
fn a_rising_weight_gets_a_reason_and_no_date() {
    let world = World::new();
    for (grams, logged_days, reason) in [
        (1300, 21, "2600 kcal a day over 21 days, which is 800 over the target of 1800"),
        (900, 21, "some food is missing or undercounted"),
        (900, 5, "Only 5 of those 21 days are fully logged"),
    ] {
        let me = world.member_in("UTC");
        world.describe(&me);
        for days in (0..=21).step_by(3) {
            let kg = 90.0 - 0.03 * f64::from(days);
            me.call(
                "log_measurement",
                json!({"kind": "weight", "value": kg, "unit": "kg", "at": world.days_ago(days)}),
            );
        }
        me.call("set_targets", json!({"from": world.days_ago(30), "weight": 80, "per_week": 0.5, "kcal": 1800}));
        (1..=logged_days).for_each(|days| drop(me.eat(grams, "lecso", &world.days_ago(days))));
        let goal = &me.call("get_profile", json!({}))["goal"];
        let trend = me.call("get_trends", json!({"include": ["progress"]}));
        for say in [goal["say"].text(), trend["say"].text()] {
            assert!(say.contains("gaining 0.21 kg a week") && say.contains(reason), "{say}");
        }
        assert!(goal["expected_date"].is_null());
    }
}

#[test]
fn the_weight_trend_knows_time() {
    let (world, me) = diary();
    let weigh = |days: i32, kg: u32| {
        let weighed = json!({"kind": "weight", "value": kg, "unit": "kg", "at": world.days_ago(days)});
        me.call("log_measurement", weighed).pick("trend flags")
    };
    for (days, kg) in [(400, 100), (370, 96), (340, 91), (3, 82)] {
        assert_eq!(weigh(days, kg), json!([kg, []]));
    }
    assert_eq!(weigh(2, 80), json!([81, []]));
    me.call("set_targets", json!({"weight": 75}));
    let profile = me.call("get_profile", json!({}));
    assert_eq!(profile["weight"]["history"].each("/trend"), json!([100, 96, 91, 82, 81]));
    assert_eq!([&profile["goal"]["to_go"], &me.day("today")["remaining"]["weight"]], [-6, -6]);
    assert_eq!(weigh(200, 200)[1], json!(["weight_jump"]));
}

#[test]
fn a_blood_pressure_has_a_history_and_a_trend() {
    let (_world, me) = diary();
    for (date, value) in [("2025-05-01", "150/96"), ("2025-06-05", "132/86"), (DAY, "128/80")] {
        me.call("log_measurement", json!({"kind": "blood pressure", "value": value, "at": date}));
    }
    let pressure = &me.call("get_profile", json!({}))["blood_pressure"];
    assert_eq!(pressure.pick("latest trend"), json!(["128/80", "130/83"]));
    assert_eq!(pressure["history"].each("/trend"), json!(["150/96", "132/86", "130/83"]));
}

#[test]
fn a_trend_names_the_days_that_it_leaves_out_and_the_meals_that_a_nutrient_came_from() {
    let (world, me) = diary();
    me.call("set_targets", json!({"limits": [{"nutrient": "sodium", "max": 100, "per": "meal"}]}));
    for (day, hour, sodium) in [(1, "08", 200), (1, "19", 400), (0, "08", 200), (0, "19", 200)] {
        let salted = salty(if hour == "08" { "zorp" } else { "glarp" }, sodium);
        me.confirm(&me.log(salted.with(at(&format!("{}T{hour}:00", world.days_ago(day))))));
    }
    let said = me.call("get_trends", json!({"nutrient": "sodium"}))["say"].clone();
    assert!(said.text().contains("over 1 logged day, leaving out "), "{said}");
    assert!(said.text().contains("By meal: dinner 60%, breakfast 40%."), "{said}");
    assert!(me.day("today")["say"].text().contains("and at 1 other meal"));
}
