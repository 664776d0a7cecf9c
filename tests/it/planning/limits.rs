//! Plans and the member's limits.

use crate::support::*;

fn save_dish(me: &Member, name: &str, sodium: Value) {
    let part =
        part(&format!("{name} mix"), 300, "g").with(json!({"nutrition": usual().with(json!({"sodium_mg": sodium}))}));
    me.call("save_recipe", json!({"name": name, "servings": 1, "ingredients": [part]}));
}

#[test]
fn a_plan_keeps_to_a_limit_or_is_not_verified() {
    let (_world, me) = diary();
    let plan = || me.call("plan_meal", json!({"from": "tomorrow", "kcal": {"min": 570, "max": 630}}));
    me.call("set_targets", json!({"limits": [{"nutrient": "sodium", "max": 1500}]}));
    save_dish(&me, "zorp", json!(700));
    save_dish(&me, "glarp", json!(100));
    me.call("update_profile", json!({"likes": ["zorp"]}));
    let sound = plan();
    assert_eq!((sound.pick("status name"), &sound["totals"]["sodium_mg"]), (json!(["verified", "glarp"]), &json!(300)));
    me.commit(salty("blint", 1400).with(at(sound["meals"][0]["date"].text())));
    let kept = me.call("plan_meal", json!({"keep": sound["plan_id"]}));
    assert_eq!(kept["status"], "closest");
    assert!(kept["misses"][0].text().ends_with("200 mg over the limit on sodium for the day"), "{kept}");
}

#[test]
fn a_dish_whose_limited_nutrient_is_unknown_is_not_verified() {
    let (_world, me) = diary();
    me.call("set_targets", json!({"limits": [{"nutrient": "sodium", "max": 600, "per": "meal"}]}));
    save_dish(&me, "zorp", Value::Null);
    let bounds = json!({"kcal": {"min": 570, "max": 630}});
    assert_eq!(me.call("plan_meal", bounds.clone())["meals"][0].pick("status origin"), json!(["verified", "built_in"]));
    let dish =
        json!({"name": "zorp bake", "servings": 1, "ingredients": [{"food": "zorp", "amount": 1, "unit": "serving"}]});
    let plan = me.call("plan_meal", bounds.with(json!({"dishes": [dish]})));
    assert_eq!(plan.pick("status misses"), json!(["closest", ["the sodium is not known in full"]]));
}

#[test]
fn a_plate_from_stock_keeps_to_a_limit() {
    let (_world, me) = diary();
    me.stock(&[("ham", 500), ("feta", 300), ("chicken breast, raw", 500), ("rice, dry", 500), ("broccoli", 400)]);
    me.call("update_profile", json!({"likes": ["ham", "feta"]}));
    me.call("set_targets", json!({"limits": [{"nutrient": "sodium", "max": 150, "per": "meal"}]}));
    let plan = me.call("plan_meal", json!({"kcal": {"min": 550, "max": 650}, "protein_g": {"min": 40}}));
    assert!(plan["status"] == "verified" && plan["totals"]["sodium_mg"].as_f64().unwrap() <= 150.0, "{plan}");
}

#[test]
fn a_housemates_carbs_are_counted_their_way() {
    let world = World::new();
    let [cook, other] = world.housemates();
    cook.call("update_profile", json!({"carbs": "with_fiber"}));
    other.call("update_profile", json!({"carbs": "without_fiber", "share_diet": true}));
    other.call("set_targets", json!({"carbs_g": 15}));
    cook.call("save_recipe", json!({"name": "seeds", "servings": 1, "ingredients": [grams_of("chia seeds", 100)]}));
    let name = world.sql("select username from users order by id desc limit 1");
    let plan = cook.call("plan_meal", json!({"from": "tomorrow", "members": [name]}));
    assert_eq!(plan["meals"][0]["portions"][1].pick("servings verified"), json!([1, true]), "{plan}");
}
