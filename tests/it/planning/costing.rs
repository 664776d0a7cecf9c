use crate::support::*;

fn line(name: &str, amount: f64, unit: &str, price: f64, pack: f64, pack_unit: &str) -> Value {
    json!({"name": name, "amount": amount, "unit": unit, "price": price, "pack_amount": pack, "pack_unit": pack_unit})
}

fn figures(costing: &Value) -> Value {
    ["batch_cost", "per_serving", "sale_price", "margin_pct", "markup_pct"]
        .iter()
        .map(|key| costing[key].clone())
        .collect()
}

#[test]
fn waste_overhead_margin_and_markup_are_rounded_once() {
    let (_world, me) = diary();
    let third = line("glorp", 1.0, "g", 1.0, 3.0, "g");
    let ingredients =
        [line("leek", 600.0, "g", 5.0, 1.0, "kg").with(json!({"waste_pct": 25})), third.clone(), third.clone(), third];
    let asked = json!({"ingredients": ingredients, "servings": 3, "overhead_per_serving": 0.5});
    let costing = me.call("cost_recipe", asked.with(json!({"margin_pct": 70})));
    assert_eq!(figures(&costing), json!([5, 2.17, 7.22, 70, 233.3]));
    assert_eq!(
        (costing["ingredients"].each("/share_pct"), &costing["inputs_from"]),
        (json!([80, 6.7, 6.7, 6.7]), &json!("model"))
    );
    assert!(costing["note"].text().contains("Confirm"));
    assert_eq!(figures(&me.call("cost_recipe", asked.with(json!({"sale_price": 2})))), json!([5, 2.17, 2, -8.3, -7.7]));
    assert_eq!(figures(&me.call("cost_recipe", asked)), json!([5, 2.17, null, null, null]));
}

#[test]
fn units_cross_from_volume_to_weight_only_with_a_density() {
    let (_world, me) = diary();
    let ingredients = [
        line("glorp", 8.0, "oz", 10.0, 1.0, "lb"),
        line("glorp", 3.0, "tsp", 16.0, 1.0, "cup"),
        line("eggs", 3.0, "each", 4.0, 1.0, "dozen"),
        line("olive oil", 216.0, "g", 10.0, 1.0, "l"),
        json!({"name": "glorp", "amount": 2, "unit": "bunch", "price": 1.5}),
    ];
    assert_eq!(
        me.call("cost_recipe", json!({"ingredients": ingredients}))["ingredients"].each("/cost"),
        json!([5, 1, 1, 2.37, 1.5])
    );
    for (field, wrong) in [
        ("ingredients[0].pack_unit", json!({"ingredients": [line("glorp", 1.0, "g", 1.0, 1.0, "l")]})),
        ("ingredients[0].pack_unit", json!({"ingredients": [line("shrimp", 1.0, "g", 1.0, 1.0, "l")]})),
        ("ingredients[0].waste_pct", json!({"ingredients": [ingredients[0].with(json!({"waste_pct": 100}))]})),
        ("margin_pct", json!({"margin_pct": 100})),
        ("margin_pct", json!({"margin_pct": 10, "sale_price": 5})),
        ("servings", json!({"servings": 0})),
        ("sale_price", json!({"sale_price": 5e-324})),
    ] {
        assert!(
            me.refused("invalid_argument", "cost_recipe", json!({"ingredients": ingredients}).with(wrong))
                .starts_with(field)
        );
    }
    let free = json!({"ingredients": [ingredients[4].with(json!({"price": 0}))], "sale_price": 1});
    assert_eq!(me.call("cost_recipe", free.with(json!({"overhead_per_serving": 5e-324})))["margin_pct"], 100);
}

#[test]
fn a_saved_recipe_takes_the_latest_prices_and_has_no_total_while_one_is_missing() {
    let (_world, me) = diary();
    let grams = |food, amount| json!({"food": food, "amount": amount, "unit": "g"});
    let ingredients = [grams("cooked rice", 702), grams("cheddar", 100), grams("water", 100)];
    let recipe = json!({"food_id": me.call("save_recipe", json!({"name": "bake", "servings": 2, "ingredients": ingredients}))["food_id"]});
    let buy = |food, grams, price: f64| me.change_stock(&[change("add", food, grams).with(json!({"price": price}))]);
    buy("rice", 1000, 9.0);
    buy("rice", 500, 2.0);
    let partial = me.call("cost_recipe", recipe.clone());
    assert_eq!(
        (figures(&partial), &partial["missing_prices"]),
        (json!([null, null, null, null, null]), &json!(["cheddar"]))
    );
    buy("cheddar", 400, 6.0);
    let costing = me.call("cost_recipe", recipe);
    assert_eq!(
        (figures(&costing), &costing["inputs_from"]),
        (json!([2.5, 1.25, null, null, null]), &json!("price_book"))
    );
    let by_name = me.call("cost_recipe", json!({"ingredients": [{"name": "cheddar", "amount": 0.2, "unit": "kg"}]}));
    assert_eq!((&by_name["batch_cost"], &by_name["inputs_from"]), (&json!(3), &json!("price_book")));
}

#[test]
fn leftovers_do_not_change_what_an_ingredient_costs() {
    let (_world, me) = diary();
    me.change_stock(&[
        change("add", "rice", 1000).with(json!({"price": 4})),
        change("use", "rice", 1000),
        change("add", "cooked rice", 200),
    ]);
    let costing = me.call("cost_recipe", json!({"ingredients": [{"name": "rice", "amount": 500, "unit": "g"}]}));
    assert!(costing["batch_cost"] == 2 && costing["note"].text().contains("took the rice as dry"), "{costing}");
}

#[test]
fn a_saved_recipe_is_costed_from_its_unrounded_amounts() {
    let (_world, me) = diary();
    me.change_stock(&[change("add", "usda_02037", 1).with(json!({"price": 10}))]);
    let ingredients = json!([{"food_id": "usda_02037", "amount": 0.25, "unit": "g"}]);
    let recipe = me.call("save_recipe", json!({"name": "infusion", "ingredients": ingredients}));
    assert_eq!(me.call("cost_recipe", json!({"food_id": recipe["food_id"]}))["batch_cost"], 2.5);
}

#[test]
fn a_pack_that_seems_to_lack_its_unit_is_pointed_out() {
    let (_world, me) = diary();
    let flour = json!({"name": "flour", "amount": 500, "unit": "g", "price": 1.2, "pack_amount": 1.5});
    assert!(me.call("cost_recipe", json!({"ingredients": [flour]}))["note"].text().contains("taken as 1.5 g"));
}
