//! Recipes as things to cook, and plans of one dish.

use crate::support::*;

fn dinner() -> Value {
    json!({"meal_types": ["dinner"], "kcal": {"min": 450, "max": 700}})
}

#[test]
fn a_recipe_keeps_its_method_and_is_shown_cooked_costed_and_shopped_for_at_any_scale() {
    let (_world, me) = diary();
    let notes = json!({"method": ["Boil <the> rice.", "Fry the rest."], "minutes": 25, "tags": ["dinner"], "source_url": "https://example.org/bowl"});
    let id = json!({"food_id": me.call("save_recipe", bowl("bowl", "firm tofu").with(notes.clone()))["food_id"]});
    me.call("save_recipe", id.with(json!({"name": "tofu bowl"})));
    let shown = |more: Value| me.call("search_foods", id.with(more))["foods"][0].clone();
    let (plain, for_five) = (shown(json!({})), shown(json!({"scale_to": 5})));
    assert_eq!(plain.with(notes), plain);
    assert_eq!(
        json!([for_five["ingredients"].each("/amount"), for_five["nutrition"]]),
        json!([[875, 375, 625], plain["nutrition"]])
    );

    let priced = |food, grams| change("add", food, grams).with(json!({"price": f64::from(grams) / 100.0}));
    me.change_stock(&[priced("firm tofu", 400), priced("rice", 1000), priced("broccoli", 500)]);
    let doubled = id.with(json!({"scale": 2}));
    let cost = me.call("cost_recipe", doubled.clone());
    assert_eq!(json!([cost["batch_cost"], cost["servings"], cost["per_serving"]]), json!([15, 4, 3.75]));
    let cart = me.call("shop", doubled.with(json!({"action": "propose"})));
    assert_eq!(json!([cart["items"].each("/needed_g"), cart["items"].each("/grams")]), json!([[300], [400]]));
    assert_eq!(me.call("save_recipe", doubled.with(json!({"name": "tofu bowl", "batch": true})))["servings"], 4);
    assert_eq!(me.pantry(), json!({"rice, dry": 700}));
    for bad in [json!({"source_url": "javascript:alert(1)"}), json!({"scale": 2, "scale_to": 2})] {
        me.refused("invalid_argument", "save_recipe", id.with(json!({"name": "bowl"})).with(bad));
    }
}

#[test]
fn a_sub_recipe_costs_and_draws_what_goes_into_it() {
    let (_world, me) = diary();
    me.change_stock(&[change("add", "olive oil", 500).with(json!({"price": 5})), change("add", "parmesan", 200)]);
    let pesto = json!({"name": "house pesto", "servings": 4, "cooked_g": 200, "ingredients": [grams_of("olive oil", 100), grams_of("parmesan", 100)]});
    let ingredients = [grams_of(me.call("save_recipe", pesto)["food_id"].text(), 50)];
    let dish =
        json!({"food_id": me.call("save_recipe", json!({"name": "dip", "ingredients": ingredients}))["food_id"]});
    assert!(me.call("cost_recipe", dish.clone())["note"].text().contains("house pesto lacks a price for parmesan"));
    me.change_stock(&[change("annotate", "parmesan", 200).with(json!({"price": 4}))]);
    assert_eq!(me.call("cost_recipe", dish.clone())["batch_cost"], 0.75);
    me.call("save_recipe", dish.with(json!({"name": "dip", "batch": true})));
    assert_eq!(me.pantry(), json!({"olive oil": 475, "parmesan": 175}));
}

#[test]
fn the_batch_comes_first_and_asking_again_gives_something_else() {
    let (world, me) = diary();
    let [_, salmon, ..] = me.save_bowls();
    let pot = me.call("save_recipe", json!({"name": "salmon bowl", "food_id": salmon, "batch": true}));
    let plans: Vec<Value> = (0..4).map(|_| me.call("plan_meal", dinner())).collect();
    assert_eq!(
        json!([plans[0]["status"], plans[0]["meals"][0]["food_id"], plans[0]["shortfall"]]),
        json!(["verified", pot["food_id"], []])
    );
    let mut names: Vec<&str> = plans.iter().map(|plan| plan["name"].text()).collect();
    names.sort_unstable();
    assert_eq!(names, ["chicken bowl", "pork bowl", "salmon bowl", "tofu bowl"]);

    assert_eq!(me.eat_planned(&plans[0]["plan_id"])["totals"], plans[0]["totals"]);
    assert!(me.call("get_pantry", json!({}))["batches"][0]["pct"].as_f64() < Some(100.0));
    world.age("foods", "created_at", "5 days");
    let later = me.call("plan_meal", dinner().with(json!({"from": "today"})));
    assert_eq!(later["meals"][0]["origin"], "recipe");
}

#[test]
fn a_proposed_dish_is_sized_checked_logged_and_saved() {
    let (_world, me) = diary();
    let dish = bowl("teriyaki salmon", "salmon, raw").with(json!({"method": ["Grill it."]}));
    let asking = json!({"dishes": [dish], "kcal": {"min": 900, "max": 1000}});
    let plan = me.call("plan_meal", asking.clone());
    let meal = &plan["meals"][0];
    assert_eq!(
        json!([plan["status"], meal["servings"], meal["ingredients"].each("/amount"), meal["method"]]),
        json!(["verified", 1.4, [245, 105, 175], ["Grill it."]])
    );
    assert_eq!(me.eat_planned(&plan["plan_id"])["totals"], plan["totals"]);
    let saved = me.call("save_recipe", json!({"name": "teriyaki salmon", "plan_id": plan["plan_id"]}));
    assert_eq!(json!([saved["servings"], saved["ingredients"].each("/grams")]), json!([2, [350, 150, 250]]));

    let rich = me.call("plan_meal", asking.with(json!({"fat_g": {"max": 5}})));
    assert!(rich["status"] == "closest" && rich["misses"][0].text().ends_with("over on fat"), "{rich}");
    me.refused("gate_rejected", "plan_meal", json!({"dishes": [bowl("odd", "glorp")]}));
    me.call("update_profile", json!({"allergies": ["fish"]}));
    assert!(me.refused("invalid_argument", "plan_meal", asking).contains("holds fish"));
}

#[test]
fn a_usual_meal_is_offered_for_its_type_and_a_cake_is_no_dinner() {
    let (world, me) = diary();
    for ago in 1..=2 {
        let items = [plain("60 g oats", "oats", 60, "g"), plain("300 g whole milk", "whole milk", 300, "g")];
        me.commit(meal(&items).with(at(&format!("{}T08:00", world.days_ago(ago)))));
    }
    me.call(
        "save_recipe",
        json!({"name": "lemon cake", "servings": 4, "ingredients": [grams_of("flour", 300), grams_of("butter", 150)]}),
    );
    let plan = me.call("plan_meal", json!({"meal_types": ["breakfast"], "kcal": {"min": 580, "max": 660}}));
    assert_eq!(
        json!([plan["meals"][0]["origin"], plan["meals"][0]["ingredients"].each("/amount")]),
        json!(["usual", [90, 450]])
    );
    assert_eq!(me.eat_planned(&plan["plan_id"])["totals"], plan["totals"]);
    assert_eq!(me.call("plan_meal", dinner())["meals"].each("/origin"), json!(["built_in"]));
}

#[test]
fn with_a_pantry_a_dish_is_verified_only_if_it_is_all_there() {
    let (_world, me) = diary();
    let mut dish = bowl("chicken bowl", "chicken breast, raw");
    dish["ingredients"].as_array_mut().unwrap().extend([
        grams_of("onion", 60),
        grams_of("salt", 2),
        grams_of("water", 300),
    ]);
    me.call("save_recipe", dish);
    me.stock(&[("chicken breast", 200), ("rice", 500), ("broccoli", 500)]);
    let plan = me.call("plan_meal", dinner());
    assert_eq!(
        json!([plan["name"], plan["status"], plan["shortfall"].each("/needed_g"), plan["at_hand"]]),
        json!(["chicken bowl", "closest", [30], ["salt"]])
    );
    me.stock(&[("onion", 110)]);
    assert_eq!(me.call("plan_meal", json!({"keep": plan["plan_id"]}))["status"], "verified");
}

#[test]
fn a_bare_plate_is_in_round_amounts_varies_and_can_be_kept_and_saved() {
    let (_world, me) = diary();
    me.stock(&[
        ("chicken breast", 600),
        ("cod", 600),
        ("rice", 900),
        ("pasta", 900),
        ("broccoli", 600),
        ("carrots", 600),
    ]);
    let [first, second] = [(); 2].map(|()| me.call("plan_meal", dinner()));
    let foods = |plan: &Value| plan["items"].each("/name");
    assert!(foods(&first).list().iter().all(|food| !foods(&second).list().contains(food)), "{first} {second}");
    assert!(first["items"].list().iter().all(|item| item["grams"].as_u64().unwrap() % 5 == 0), "{first}");
    assert_eq!(me.call("plan_meal", json!({"keep": first["plan_id"]}))["items"], first["items"]);
    let saved = me.call("save_recipe", json!({"name": "plain dinner", "plan_id": first["plan_id"]}));
    assert_eq!(saved["per_serving"]["kcal"], first["totals"]["kcal"]);
}
