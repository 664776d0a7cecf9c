//! The JSON of `yazio-exporter`.

use crate::support::*;

fn nutrients(kcal: f64, protein: f64, carbs: f64, fat: f64) -> Value {
    json!({"energy.energy": kcal, "nutrient.protein": protein, "nutrient.carb": carbs, "nutrient.fat": fat})
}

fn days() -> Value {
    let eaten = |id: &str, meal: &str, amount: u32| json!({"product_id": id, "daytime": meal, "amount": amount, "serving": "bowl"});
    let total = |kcal: f64| json!({"nutrients": nutrients(kcal, kcal / 20.0, kcal / 8.0, kcal / 30.0)});
    json!({
        "2025-06-10": {
            "consumed": {
                "products": [eaten("oats", "breakfast", 60), eaten("milk", "breakfast", 200)],
                "recipe_portions": [{"recipe_id": "stew", "daytime": "dinner", "portion_count": 1.5}],
                "simple_products": [{"name": "Cake, \"big\"", "daytime": "snack", "nutrients": {"energy.energy": 300}}]},
            "daily_summary": {"meals": {"breakfast": total(318.6), "dinner": total(600.0), "snack": total(300.0), "lunch": total(0.0)},
                              "steps": 8120, "water_intake": 1750},
            "water": {"water_intake": 1750}},
        "2025-06-14": {
            "consumed": {"products": [eaten("oats", "breakfast", 100), eaten("gone", "breakfast", 50)]},
            "daily_summary": {"meals": {"breakfast": total(500.0)}, "steps": 0},
            "water": {"error": "HTTP 500"}}})
}

fn products() -> Value {
    let oats = nutrients(3.71, 0.135, 0.587, 0.07).with(json!({"nutrient.salt": 0.001, "mineral.iron": 0.00004}));
    let milk = nutrients(0.48, 0.034, 0.049, 0.015).with(json!({"nutrient.sodium": 0.0005, "nutrient.salt": 0.00125}));
    json!({
        "products": {"oats": {"name": "Haferflocken", "base_unit": "g", "nutrients": oats},
                     "milk": {"name": "Milch 1,5 %", "base_unit": "ml", "nutrients": milk}},
        "recipes": {"stew": {"name": "Linseneintopf", "portion_count": 4, "nutrients": nutrients(400.0, 22.0, 55.0, 9.0)}}})
}

#[test]
fn foods_are_joined_to_their_products_and_a_carried_weight_counts_once() {
    let world = World::new();
    let me = world.mover();
    let weights = json!({"2025-06-10": 71.4, "2025-06-11": 71.4, "2025-06-12": 71.125});
    for (name, json) in [("days", days()), ("products", products()), ("weight", weights), ("profile", json!({"a": 1}))]
    {
        me.file(&format!("output/{name}.json"), format!("{json:#}"));
    }
    let folder = me.folder.path().join("output");
    let report = me.import_path(&folder, &[]);
    assert!(warns(&report, "repeats of the day before: 1") && warns(&report, "does not cover"), "{report}");
    assert!(report["skipped"] == json!([]) && !warns(&report, "do not add up"), "{report}");
    assert_eq!([me.kcal(DAY), me.kcal("2025-06-14")], [json!(1218.6), json!(500)]);
    assert_eq!(me.day(DAY)["meals"][0]["logs"].each("/items/0/name"), json!(["Haferflocken", "Milch 1,5 %"]));
    assert_eq!(["sodium", "iron"].map(|name| micronutrient(&me, DAY, name)), [json!(124), json!(2.4)]);
    assert_eq!(readings(&me, DAY), ["steps 8120 steps", "water 1750 ml", "weight 71.4 kg"]);
    assert_eq!((readings(&me, "2025-06-11").len(), readings(&me, "2025-06-12")), (0, vec!["weight 71.125 kg".into()]));
    assert_eq!(me.import_path(&folder, &[])["added"], 0);
}

#[test]
fn days_alone_give_the_meals_totals_until_the_products_come() {
    let world = World::new();
    let me = world.mover();
    let (days, products) = (me.file("days.json", days().to_string()), me.file("products.json", products().to_string()));
    me.import_path(&days, &[]);
    assert_eq!((me.kcal(DAY), me.day(DAY)["meals"][0]["logs"].list().len()), (json!(1218.6), 1));
    assert!(fails(me.command("import").arg(&products)).contains("together with days.json"));
    succeeds(me.command("import").args([&days, &products]));
    assert_eq!((me.kcal(DAY), me.day(DAY)["meals"][0]["logs"].list().len()), (json!(1218.6), 2));
    assert!(me.import_fails("{\"2025-06-10\": {", &[]).contains("damaged JSON"));
    assert!(me.import_fails("{\"2025-06-10\": 9000}", &[]).contains("The only JSON"));
}
