//! Micronutrients of recalled foods and of supplements.

use crate::support::*;

fn intake(me: &Member, nutrient: &str) -> Value {
    let trends = me.call("get_trends", json!({"from": DAY, "to": DAY, "include": ["micronutrients"]}));
    trends["micronutrients"].list().iter().find(|each| each["nutrient"] == nutrient).cloned().unwrap_or_default()
}

#[test]
fn a_recalled_food_keeps_what_was_given_and_borrows_the_rest_from_a_close_match() {
    let (_world, me) = diary();
    let recalled = figures(150.0, 9.0, 14.0, 6.5).with(json!({"sodium_mg": 600}));
    let takeaway = item("200 g Zorb's chicken lo mein", "Zorb's chicken lo mein", 200, "g").rated(recalled.clone());
    let entry = me.commit(meal(&[takeaway]));
    assert_eq!(entry["totals"]["kcal"], 300);
    let (sodium, iron) = (intake(&me, "sodium"), intake(&me, "iron"));
    assert_eq!(json!([sodium["average"], sodium["borrowed_pct"], iron["borrowed_pct"]]), json!([1200, null, 100]));

    me.commit(meal(&[plain("100 g spinach", "spinach, raw", 100, "g")]));
    let (share, whole) =
        (intake(&me, "iron")["borrowed_pct"].as_f64().unwrap(), intake(&me, "iron")["average"].clone());
    assert!((share - 100.0 * iron["average"].as_f64().unwrap() / whole.as_f64().unwrap()).abs() < 0.5);

    let borrowed = |name: &str, nutrition: Value| {
        let parts = json!([{"food": name, "amount": 100, "unit": "g", "nutrition": nutrition}]);
        let recipe = me.call("save_recipe", json!({"name": unique("pot"), "ingredients": parts}));
        let food = &me.call("search_foods", json!({"food_id": recipe["food_id"]}))["foods"][0];
        food["micronutrients"].list().iter().any(|each| each["borrowed_pct"] == 100)
    };
    assert!(borrowed("Zorb's chicken lo mein", recalled.clone()) && !borrowed("lecso", recalled.clone()));
    assert!(!borrowed("Zorb's chicken lo mein", figures(250.0, 5.0, 12.0, 20.0)));
    for slip in [json!({"saturated_fat_g": 20}), json!({"sodium_mg": 50_000})] {
        me.refused("invalid_argument", "log_food", meal(&[weighed(10, "lecso").rated(recalled.with(slip))]));
    }
}

#[test]
fn a_tablet_counts_apart_from_food_and_an_unknown_nutrient_is_only_skipped() {
    let (_world, me) = diary();
    me.commit(meal(&[plain("100 g spinach", "spinach, raw", 100, "g")]));
    assert!(intake(&me, "iodine").is_null());
    let listed = [("Iron", 32, "mg"), ("Iodine", 150, "µg"), ("Vitamin B5", 5, "mg"), ("Lutein", 250, "µg")]
        .map(|(nutrient, amount, unit)| json!({"nutrient": nutrient, "amount": amount, "unit": unit}));
    let label = json!({"per": "serving", "kcal": 0, "source": "user_stated"});
    let saved = me.call("save_food", json!({"name": "zorb tablet", "nutrition": label, "micronutrients": listed}));
    assert!(saved["next"].text().contains("Lutein") && saved["food"]["micronutrients"].list().len() == 3);
    me.commit(meal(&[plain("a zorb tablet", "zorb tablet", 1, "serving")]));
    let iron = intake(&me, "iron");
    assert_eq!(
        json!([iron["average"], iron["from_supplements"], iron["verdict"]]),
        json!([34.7, 32, "low_without_supplements"])
    );
    assert_eq!(intake(&me, "iodine")["from_supplements"], 150);
    assert_eq!(
        json!([intake(&me, "vitamin_k")["from_supplements"], intake(&me, "vitamin_k")["verdict"]]),
        json!([0, "adequate"])
    );
}

#[test]
fn a_pregnant_teenager_has_her_own_needs() {
    let (world, me) = diary();
    me.commit(meal(&[plain("100 g banana", "banana", 100, "g")]));
    for (age, calcium, phosphorus) in [(16, 1300, 1250), (25, 1000, 700)] {
        me.call("update_profile", json!({"birth_date": world.days_ago(366 * age), "pregnancy": "pregnant"}));
        let trends = me.call("get_trends", json!({"from": DAY, "to": DAY, "include": ["micronutrients"]}));
        let need = |name: &str| {
            trends["micronutrients"].list().iter().find(|row| row["nutrient"] == name).unwrap()["reference_intake"]
                .clone()
        };
        assert_eq!(["calcium", "phosphorus"].map(need), [calcium, phosphorus]);
    }
}
