//! Recipes as cooks write them, and pots that nobody weighed.

use crate::support::*;

fn dal(more: Value) -> Value {
    let water = json!({"food": "water", "amount": 800, "unit": "ml"});
    let ingredients = [grams_of("toor dal", 200), water, grams_of("ghee", 20), grams_of("jaggery", 15)];
    json!({"name": "Aaji's dal pot", "servings": 4, "ingredients": ingredients}).with(more)
}

#[test]
fn a_pots_ingredients_are_as_they_are_bought_and_a_plates_as_they_are_eaten() {
    let (_world, me) = diary();
    let rows = |servings: u32| {
        let ingredients = ["rice", "chicken breast", "chickpeas"].map(|food| grams_of(food, 400));
        me.call(
            "save_recipe",
            json!({"name": format!("for {servings}"), "servings": servings, "ingredients": ingredients}),
        )["ingredients"]
            .list()
            .iter()
            .map(|part| part["matched"].text().contains("cooked"))
            .collect::<Vec<_>>()
    };
    assert_eq!([rows(4), rows(1)], [[false, false, true], [true; 3]]);
}

#[test]
fn only_a_little_of_a_food_may_take_a_similar_ones_figures() {
    let (_world, me) = diary();
    assert!(me.call("save_recipe", dal(json!({})))["next"].text().contains("only similar"));
    me.refused("gate_rejected", "save_recipe", dal(json!({"ingredients": [grams_of("jaggery", 200)]})));
}

#[test]
fn a_pot_is_served_by_the_bowl_from_its_likely_weight() {
    let (_world, me) = diary();
    let whole = me.call("save_recipe", dal(json!({})))["totals"]["kcal"].as_f64().unwrap();
    let entry = me.commit(meal(&[plain("2 katoris of Aaji's dal pot", "Aaji's dal pot", 2, "katori")]));
    // 235 g of solids, and four fifths of the water.
    assert!((entry["totals"]["kcal"].as_f64().unwrap() - whole * 240.0 / 880.0).abs() < 0.1, "{entry}");
    assert!(entry["say"].text().contains("880 g") && entry["items"][0]["estimated"] == true, "{entry}");
}

#[test]
fn an_open_batch_is_found_by_its_dish_in_a_log_and_in_the_pantry() {
    let (_world, me) = diary();
    let recipe = me.call("save_recipe", dal(json!({"name": "weekday dal"})));
    let pot = me
        .call("save_recipe", json!({"name": "dal pot", "food_id": recipe["food_id"], "batch": true, "cooked_g": 1000}));
    let entry = me.commit(meal(&[plain("250 g leftover dal", "leftover dal", 250, "g")]));
    assert_eq!(entry["items"][0]["ingredients"][0]["food_id"], pot["food_id"]);
    let used = me.change_stock(&[json!({"action": "use", "food": "dal", "amount": 2, "unit": "katori"})]);
    assert!(used["next"].text().contains("24% of the dal pot is eaten, which leaves 51%"), "{used}");
    me.change_stock(&[json!({"action": "discard", "food": "dal"})]);
    assert_eq!(me.call("get_pantry", json!({"include": ["spending"]}))["spending"]["most_wasted"][0]["grams"], 510);
}

#[test]
fn others_can_finish_a_batch_but_not_stock_without_an_amount() {
    let (_world, me) = diary();
    me.call("save_recipe", dal(json!({"name": "dal pot", "batch": true})));
    let used = me.change_stock(&[json!({"action": "use", "food": "dal pot"})]);
    assert!(used["next"].text().contains("which leaves 0%"), "{used}");
    me.stock(&[("rice", 500)]);
    me.refused("invalid_argument", "update_pantry", json!({"changes": [{"action": "use", "food": "rice"}]}));
}

#[test]
fn a_jar_or_one_of_many_slices_is_a_serving_and_the_reply_says_so() {
    let (_world, me) = diary();
    let save = |name: &str, servings: u32| {
        me.call("save_recipe", json!({"name": name, "servings": servings, "ingredients": [part("zorb", 800, "g")]}))
    };
    let one = |name: &str, unit: &str| me.preview(meal(&[plain(&format!("a {unit} of {name}"), name, 1, unit)]));
    save("glorp", 4);
    save("lecso", 8);
    assert_eq!([one("glorp", "jar"), one("lecso", "wedge")].map(|reply| reply["totals"]["kcal"].clone()), [400, 200]);
    assert!(one("lecso", "wedge")["say"].text().contains("as one of its 8 servings"));
    assert_eq!(findings(&one("glorp", "slice")), "unresolved_amount");
    save("zorb muffins", 16);
    assert_eq!(me.preview(meal(&[plain("2 zorb muffins", "zorb muffins", 2, "muffin")]))["totals"]["kcal"], 200);
    assert_eq!(findings(&me.preview(meal(&[plain("a bowl of glorp", "glorp", 1, "serving")]))), "");
}

#[test]
fn a_bowl_of_soup_is_as_heavy_as_water_and_its_size_is_said() {
    let (_world, me) = diary();
    let thin = part("zorb", 3000, "g").with(json!({"nutrition": figures(50.0, 2.0, 8.0, 1.0)}));
    me.call("save_recipe", json!({"name": "glorp", "cooked_g": 3000, "ingredients": [thin]}));
    let bowl = me.log(meal(&[plain("a bowl of glorp", "glorp", 1, "bowl")]));
    assert!(bowl["totals"]["kcal"] == 150 && bowl["say"].text().contains("took the bowl of glorp as"), "{bowl}");
}

#[test]
fn a_cup_of_a_pot_weighs_what_the_caller_says_it_does() {
    let (_world, me) = diary();
    me.call("save_recipe", json!({"name": "glorp", "cooked_g": 1000, "ingredients": [part("zorb", 1000, "g")]}));
    let cup = plain("a cup of glorp", "glorp", 1, "cup").having(json!({"grams_per_unit": 250}));
    assert_eq!(me.preview(meal(&[cup]))["totals"]["kcal"], 500);
}

#[test]
fn a_bowl_of_a_recipe_for_bowls_is_one_serving() {
    let (_world, me) = diary();
    me.call("save_recipe", json!({"name": "zorb bowls", "servings": 5, "ingredients": [part("zorb", 2000, "g")]}));
    let draft = me.preview(meal(&[plain("a zorb bowl", "zorb bowls", 1, "bowl")]));
    assert_eq!((&draft["totals"]["kcal"], findings(&draft).as_str()), (&json!(800), ""));
}

#[test]
fn a_bowl_is_the_cooks_serving_until_the_member_corrects_it() {
    let (_world, me) = diary();
    let broth = part("zorb broth", 1, "carton")
        .with(json!({"ml_per_unit": 1000, "nutrition": figures(0.0, 0.0, 0.0, 0.0).with(json!({"per": "100ml"}))}));
    let stew = json!({"name": "spicy glorp", "servings": 5, "ingredients": [part("zorb", 1200, "g"), broth]});
    me.call("save_recipe", stew);
    let bowl = |date: &str| me.commit(meal(&[plain("a bowl of glorp", "glorp", 1, "bowl")]).with(at(date)));
    let first = bowl("2025-06-01");
    assert_eq!(first["totals"]["kcal"], 480);
    let changes = [json!({"item_id": first["items"][0]["id"], "grams_per_unit": 600})];
    me.call(
        "supersede_log",
        json!({"log_id": first["log_id"], "utterance": "my bowl holds 600 g", "changes": changes}),
    );
    assert_eq!(bowl("2025-06-02")["items"][0]["grams"], 600);
}
