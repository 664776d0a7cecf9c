//! Oil that stays in the pan.

use crate::support::*;

fn chips(oil: &str, millilitres: u32) -> Value {
    let ingredients = [grams_of("potatoes, raw", 1000), json!({"food": oil, "amount": millilitres, "unit": "ml"})];
    json!({"name": "Friday chips", "servings": 4, "ingredients": ingredients})
}

#[test]
fn a_recipe_counts_what_frying_absorbs_and_says_by_which_rule() {
    let (_world, me) = diary();
    let in_method = chips("sunflower oil", 1000).with(json!({"method": ["Deep fry until golden."]}));
    for recipe in [chips("vegetable oil, for deep frying", 1000), in_method] {
        let saved = me.call("save_recipe", recipe);
        assert!((300.0..360.0).contains(&saved["per_serving"]["kcal"].as_f64().unwrap()), "{saved}");
        assert!(saved["next"].text().contains("that frying absorbs, a third"), "{saved}");
    }
    assert_eq!(me.call("save_recipe", chips("olive oil, for frying", 30))["ingredients"][1]["grams"], 27.4);
}

#[test]
fn a_pan_of_oil_with_no_word_of_frying_is_asked_about() {
    let (_world, me) = diary();
    me.refused("gate_rejected", "save_recipe", chips("olive oil", 1000));
    let saved = me.call("save_recipe", chips("olive oil", 1000).with(json!({"accept": ["implausible"]})));
    assert!(saved["per_serving"]["kcal"].as_f64() > Some(2000.0));
}

#[test]
fn a_log_counts_it_the_same_way() {
    let (_world, me) = diary();
    let oil = plain("500 ml oil for deep frying", "vegetable oil", 500, "ml");
    let entry = me.log(meal(&[plain("250 g raw potatoes", "potatoes, raw", 250, "g"), oil]));
    assert!(entry["status"] == "committed" && (300.0..360.0).contains(&kcal_of(&entry)), "{entry}");
}
