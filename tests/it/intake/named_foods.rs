//! What a name and an amount come to when the caller sends no figures.

use crate::support::*;

fn grams(amount: u32, food: &str) -> Value {
    plain(&format!("{amount} g {food}"), food, amount, "g")
}

/// Each item is logged unquestioned, from that row and with that energy.
#[track_caller]
fn come_to(cases: &[(Value, &str, f64)]) {
    let (_world, me) = diary();
    for (item, row, kcal) in cases {
        let draft = me.preview(meal(std::slice::from_ref(item)));
        let found = (draft["items"][0]["ingredients"][0]["food_id"].as_str(), draft["totals"]["kcal"].as_f64());
        assert_eq!((found, findings(&draft).as_str()), ((Some(*row), Some(*kcal)), ""), "{item}");
    }
}

#[test]
fn a_word_before_a_food_picks_its_row() {
    come_to(&[
        (grams(100, "cooked hake"), "usda_15133", 116.0),
        (grams(145, "cooked chicken breast"), "usda_05064", 239.3),
        (grams(200, "mashed potatoes"), "usda_11934", 226.0),
        (grams(100, "chocolate milk"), "usda_01103", 76.0),
        (grams(100, "milk chocolate"), "usda_19120", 535.0),
        (grams(300, "oat milk"), "fndds_oat_milk", 135.0),
        (grams(200, "rice milk"), "usda_14639", 94.0),
    ]);
}

#[test]
fn a_tin_is_the_canned_food_at_its_own_weight() {
    let tin = |food: &str| plain(&format!("a tin of {food}"), food, 1, "tin");
    come_to(&[
        (tin("chickpeas"), "usda_16358", 333.6),
        (tin("tomatoes"), "usda_11531", 64.0),
        (tin("chopped tomatoes"), "usda_11531", 64.0),
        (tin("sweetcorn"), "usda_11172", 174.2),
        (grams(60, "sweetcorn"), "usda_11179", 48.6),
    ]);
}

#[test]
fn a_helping_has_the_foods_own_size_unless_the_user_weighed_it() {
    come_to(&[
        (plain("a latte", "latte", 1, "medium"), "fndds_coffee_latte", 150.5),
        (plain("1 serving dal", "dal", 1, "serving"), "fndds_lentil_curry", 277.5),
        (plain("a 180 g banana", "banana", 1, "medium").sized(180), "usda_09040", 160.2),
    ]);
}

#[test]
fn a_grain_is_cooked_where_dry_would_be_too_much_or_too_little_to_matter() {
    come_to(&[(grams(20, "rice"), "usda_20045", 26.0), (grams(400, "rice"), "usda_20045", 520.0)]);
}

#[test]
fn a_food_that_is_only_like_a_known_one_is_handed_back() {
    let (_world, me) = diary();
    let names = ["chicken tikka", "oven chips", "smoked mackerel"];
    me.finds_each(&names.map(|food| (grams(100, food), "unresolved_food")));
    me.finds_each(&[(plain("30g potato granules", "potato", 30, "g"), "unresolved_food")]);
}
