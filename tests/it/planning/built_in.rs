//! The built-in dishes, and the variety of a week.

use crate::support::*;

fn week(world: &World) -> Value {
    json!({"from": "tomorrow", "to": world.days_ago(-7)})
}

fn times_planned(plan: &Value, name: &Value) -> usize {
    plan["meals"].list().iter().filter(|meal| meal["name"] == *name).count()
}

fn assert_varied(plan: &Value) {
    let names = plan["meals"].each("/name");
    assert!(names.list().iter().all(|name| times_planned(plan, name) <= 2), "{names}");
    assert!(names.list().windows(2).all(|pair| pair[0] != pair[1]), "{names}");
}

#[test]
fn a_new_household_gets_a_varied_week_within_its_target() {
    let (world, me) = diary();
    me.call("set_targets", json!({"kcal": 2000, "protein_g": 100}));
    let plan = me.call("plan_meal", week(&world));
    assert_eq!(plan["status"], "verified");
    assert_eq!(plan["meals"].list().iter().filter(|meal| meal["food_id"].text().starts_with("dish_")).count(), 7);
    assert_varied(&plan);
    assert!(plan["next"].text().contains("model-written and not kitchen-tested"));
    let eaten = me.eat_planned(&plan["meals"][0]["id"]);
    assert_eq!(json!([eaten["totals"], eaten["meal"]["type"]]), json!([plan["meals"][0]["totals"], "dinner"]));
}

#[test]
fn there_are_enough_for_a_fortnight_of_each_diet() {
    let world = World::new();
    for (profile, foods) in [
        (json!({"diet": "vegan"}), "diet <> 'vegan'"),
        (json!({"allergies": ["gluten"]}), "'gluten' = any (allergens)"),
        (json!({"allergies": ["nuts"]}), "allergens && '{peanuts,tree_nuts,nuts}'"),
        (
            json!({"diet": "vegetarian", "avoids": ["eggs"]}),
            "diet in ('meat', 'pescatarian') or 'eggs' = any (allergens)",
        ),
    ] {
        let me = world.member_in("UTC");
        me.call("update_profile", profile.clone());
        let meal_types = ["breakfast", "lunch", "dinner"];
        let plan = me.call("plan_meal", json!({"from": "today", "to": world.days_ago(-13), "meal_types": meal_types}));
        let unfit = world.sql(&format!(
            "select string_agg(food_id, E'\\n') from dishes where exists (select from readings where ({foods}) and
               recipe -> 'ingredients' @> jsonb_build_array(jsonb_build_object('reading_id', id)))"
        ));
        assert!(unfit.lines().count() > 5, "{unfit}");
        assert_eq!(json!([plan["meals"].list().len(), plan["truncated"]]), json!([42, null]), "{profile}");
        assert!(plan["meals"].list().iter().all(|meal| !unfit.lines().any(|id| meal["food_id"] == id)), "{profile}");
    }
}

#[test]
fn one_is_logged_by_its_id_or_a_copy_and_never_by_name() {
    let (_world, me) = diary();
    let found = me.call("search_foods", json!({"query": "chicken chow mein recipe"}))["foods"][0].clone();
    let named = plain("1 serving chicken chow mein", "chicken chow mein", 1, "serving");
    let logged_id =
        |item: &Value| me.preview(meal(std::slice::from_ref(item)))["items"][0]["ingredients"][0]["food_id"].clone();
    assert!(found["food_id"].text().starts_with("dish_"));
    me.commit(meal(&[named.having(json!({"food_id": found["food_id"]}))]));
    assert_ne!(logged_id(&named), found["food_id"]);
    me.refused("invalid_argument", "remove_entry", json!({"id": found["food_id"]}));

    let copy = me.call("save_recipe", json!({"name": "chicken chow mein", "food_id": found["food_id"], "scale": 2}));
    assert_eq!(json!([logged_id(&named), copy["servings"]]), json!([copy["food_id"], 8]));
}

#[test]
fn the_households_recipes_come_first_and_take_the_place_of_their_like() {
    let (world, me) = diary();
    me.call("update_profile", json!({"likes": ["potato", "cod", "salmon", "haddock"], "dislikes": ["pork", "olives"]}));
    me.call("save_recipe", bowl("Friday fish pie", "cod, raw"));
    me.call("save_recipe", bowl("pork bowl", "pork tenderloin, raw"));
    let plan = me.call("plan_meal", week(&world));
    assert_varied(&plan);
    assert_eq!([json!("Friday fish pie"), json!("Fish pie")].map(|name| times_planned(&plan, &name)), [2, 0]);
    assert_eq!(plan["passed_over"], json!([{"dishes": ["pork bowl"], "reason": "someone dislikes pork"}]));
    let often = me.call("plan_meal", week(&world).with(json!({"repeats": 4})));
    assert_eq!(times_planned(&often, &json!("Friday fish pie")), 4);
}

#[test]
fn every_proposed_dish_is_used_or_explained_and_so_is_food_that_expires() {
    let (world, me) = diary();
    me.call("update_profile", json!({"diet": "pescatarian"}));
    me.change_stock(&[change("add", "ham", 200).with(json!({"expires": world.days_ago(-2)}))]);
    let dishes = [bowl("cod bowl", "cod, raw"), bowl("tofu bowl", "firm tofu"), bowl("beef bowl", "ground beef, raw")];
    let plan = me.call("plan_meal", week(&world).with(json!({"dishes": dishes})));
    assert!(["cod bowl", "tofu bowl"].iter().all(|name| times_planned(&plan, &json!(name)) > 0), "{plan}");
    assert_eq!(plan["passed_over"].each("/dishes"), json!([["beef bowl"]]));
    assert!(
        plan["expiring"][0]["name"].text().starts_with("ham") && plan["say"].text().contains("Not used up in time")
    );
}

#[test]
fn a_food_with_recalled_figures_is_judged_by_its_name_and_kept_in_stock() {
    let (_world, me) = diary();
    me.call("update_profile", json!({"diet": "vegetarian", "allergies": ["gluten"]}));
    me.stock(&[("paneer", 400), ("light coconut milk", 400)]);
    let dish = |name: &str, foods: &[&str]| {
        let recalled = json!({"nutrition": {"kcal": 260, "protein_g": 18, "carbs_g": 2, "fat_g": 20}});
        let parts: Vec<Value> = foods
            .iter()
            .map(|food| match *food {
                "light coconut milk" => grams_of(food, 100)
                    .with(json!({"nutrition": {"kcal": 71, "protein_g": 0, "carbs_g": 2, "fat_g": 7}})),
                "gluten-free tamari" => grams_of(food, 15)
                    .with(json!({"nutrition": {"kcal": 60, "protein_g": 10, "carbs_g": 5, "fat_g": 0}})),
                _ => grams_of(food, 200).with(recalled.clone()),
            })
            .collect();
        json!({"name": name, "servings": 1, "ingredients": parts})
    };
    let dishes = [
        dish("noodle curry", &["paneer", "light coconut milk", "gluten-free tamari"]),
        dish("bake", &["glorp fish mix"]),
    ];
    let plan = me.call("plan_meal", json!({"from": "today", "dishes": dishes}));
    assert_eq!(plan["misses"], json!(["the allergens of some bought foods are not known"]), "{plan}");
    assert_eq!(plan["passed_over"][0]["reason"], "glorp fish mix: it is not vegetarian");
    assert!(plan["say"].text().contains(" for gluten.") && plan["warnings"].is_null(), "{plan}");

    let copy = me.call("save_recipe", json!({"name": "our curry", "plan_id": plan["meals"][0]["id"]}));
    assert_eq!(copy["totals"]["kcal"], plan["totals"]["kcal"]);
    assert_eq!(me.eat_planned(&plan["plan_id"])["warnings"], Value::Null);
    assert_eq!(me.pantry(), json!({"paneer": 200, "light coconut milk": 300}));
}

#[test]
fn one_on_the_calendar_has_a_name() {
    let (_world, me) = diary();
    let plan = me.call("plan_meal", json!({"from": "today"}));
    me.call("plan_meal", json!({"keep": plan["plan_id"]}));
    let name = plan["name"].text();
    let entry = me.commit(meal(&[plain(&format!("1 serving of {name}"), name, 1, "serving")]).with(at("now")));
    assert_eq!(entry["items"][0]["ingredients"][0]["food_id"], plan["meals"][0]["food_id"]);
}

#[test]
fn a_dislike_of_olives_spares_the_oil_and_no_dish_is_cooked_twice_in_three_days() {
    let (world, me) = diary();
    me.call("update_profile", json!({"dislikes": ["olives"]}));
    let ingredients = [grams_of("cod, raw", 200), grams_of("olive oil", 20), grams_of("rice, dry", 80)];
    me.call("save_recipe", json!({"name": "zorp", "servings": 1, "ingredients": ingredients}));
    let names = me.call("plan_meal", week(&world))["meals"].each("/name");
    assert_eq!((0..7).filter(|day| names[day] == "zorp").collect::<Vec<_>>(), [0, 4], "{names}");
}

#[test]
fn mince_that_is_about_to_expire_is_cooked() {
    let (world, me) = diary();
    me.change_stock(&[change("add", "ground beef", 500).with(json!({"expires": world.days_ago(-2)}))]);
    let plan = me.call("plan_meal", week(&world));
    me.call("plan_meal", json!({"keep": plan["plan_id"]}));
    me.eat_planned(&plan["meals"][0]["id"]);
    let stock = me.pantry();
    assert!(stock.as_object().unwrap().values().all(|grams| grams.as_f64() < Some(500.0)), "{stock} {}", plan["say"]);
}

#[test]
fn a_spoon_of_oil_comes_from_a_bottle_bought_since_and_pounds_are_not_rounded_to_quarters() {
    let (_world, me) = diary();
    let ingredients = [
        json!({"food": "chicken breast, raw", "amount": 0.56, "unit": "lb"}),
        grams_of("rice, dry", 80),
        grams_of("olive oil", 10),
    ];
    let dish = json!({"name": "skillet", "servings": 1, "ingredients": ingredients});
    let plan = me.call("plan_meal", json!({"from": "today", "meal_types": ["dinner"], "dishes": [dish]}));
    let meal = &plan["meals"][0];
    assert_eq!(meal["ingredients"][0]["amount"], 0.56, "{plan}");
    me.call("plan_meal", json!({"keep": plan["plan_id"]}));
    me.stock(&[("olive oil", 500)]);
    me.eat_planned(&meal["id"]);
    assert_eq!(me.pantry(), json!({"olive oil": 490}));
}
