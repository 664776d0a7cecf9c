//! A missing warning must never look like clearance.

use crate::support::*;

fn allergic_to(allergy: &str) -> (World, Member) {
    let (world, me) = diary();
    me.call("update_profile", json!({"allergies": [allergy]}));
    (world, me)
}

fn alone(food: &str) -> Value {
    plain(&format!("20 g {food}"), food, 20, "g")
}

fn say_of(me: &Member, item: Value) -> String {
    me.preview(meal(&[item]))["say"].text().into()
}

#[test]
fn a_list_is_read_as_people_write_it() {
    let (_world, me) = diary();
    for (written, understood) in [
        ("peanuts and sesame", json!(["peanuts", "sesame"])),
        ("Peanuts, sesame seeds & kiwi", json!(["kiwi", "peanuts", "sesame"])),
        ("peanuts but also sesame", json!(["peanuts", "sesame"])),
        ("prawns", json!(["crustaceans"])),
        ("none", json!(null)),
        ("eggs/milk", json!(["eggs", "milk"])),
        ("peanuts sesame", json!(["peanuts", "sesame"])),
        ("allergic to peanuts (severe)", json!(["peanuts"])),
        ("cow's milk protein", json!(["milk"])),
        ("Erdnüsse und Sesam", json!(["peanuts", "sesame"])),
        ("coconut milk", json!(["coconut milk"])),
    ] {
        let settings = &me.call("update_profile", json!({"allergies": [written]}))["settings"];
        assert_eq!(settings["allergies"], understood, "{written}");
    }
}

#[test]
fn a_list_that_was_stored_whole_warns_of_each() {
    let (world, me) = diary();
    me.kcal(DAY);
    world.sql("update users set allergies = '{peanuts and sesame}'");
    for (food, allergen) in [("Peanut butter", "peanuts"), ("Tahini", "sesame"), ("Chicken satay", "peanuts")] {
        assert!(say_of(&me, alone(food)).starts_with(&format!("{food} may hold {allergen},")));
    }
}

#[test]
fn the_callers_list_adds_warnings_that_last_and_clears_none() {
    let (_world, me) = allergic_to("peanuts");
    let told = |item: Value, allergen: &str| item.having(json!({"allergens": [allergen]}));
    assert!(say_of(&me, told(alone("peanut butter"), "none")).starts_with("Peanut butter may hold peanuts"));
    assert!(say_of(&me, told(weighed(30, "glorp"), "none")).ends_with("I couldn't check the glorp for peanuts."));
    let entry = me.commit(meal(&[told(weighed(30, "zorb"), "groundnuts")]));
    let in_recipe = part("ugali", 100, "g").with(json!({"allergens": ["peanuts"]}));
    me.call("save_recipe", json!({"name": "lecso", "servings": 2, "ingredients": [in_recipe]}));
    let copy = json!({"said": "the same", "same_as": entry["log_id"]});
    for again in [copy, alone("zorb"), plain("1 serving lecso", "lecso", 1, "serving")] {
        assert!(say_of(&me, again).split(". ").next().unwrap().contains("may hold peanuts"));
    }
}

#[test]
fn only_made_foods_without_a_label_or_a_list_are_named_as_unchecked() {
    let (_world, me) = allergic_to("peanuts");
    me.call("save_food", json!({"name": "zorb", "nutrition": usual(), "allergens": ["milk"]}));
    let recipe = json!({"servings": 2, "ingredients": [part("glorp", 100, "g")]});
    me.call("save_recipe", recipe.with(json!({"name": "lecso"})));
    me.call("save_recipe", recipe.with(json!({"name": "ugali", "allergens": ["none"]})));
    let serving = |name: &str| plain(&format!("1 serving {name}"), name, 1, "serving");
    let plain_foods = ["banana", "cooked rice", "boiled egg", "whole milk", "chicken breast", "olive oil", "zorb"];
    for item in plain_foods.map(alone).into_iter().chain([serving("ugali")]) {
        let say = say_of(&me, item);
        assert!(!say.contains("peanut"), "{say}");
    }
    for item in [alone("cheesecake"), alone("milk chocolate"), weighed(30, "chikki"), serving("lecso")] {
        let say = say_of(&me, item);
        assert!(say.contains("peanuts") && !say.contains("safe"), "{say}");
    }
}

#[test]
fn a_diet_that_is_only_guessed_from_a_name_is_said_as_a_guess() {
    let (_world, me) = diary();
    me.call("update_profile", json!({"diet": "vegetarian"}));
    assert!(say_of(&me, weighed(300, "Zorb mince spaghetti bolognese")).contains("may not be vegetarian"));
    assert!(say_of(&me, alone("chicken breast")).contains("is not vegetarian"));
}

#[test]
fn a_kept_plan_follows_a_new_allergy() {
    let (_world, me) = diary();
    me.call("save_recipe", bowl("salmon bowl", "salmon"));
    let keep = json!({"keep": me.call("plan_meal", json!({"from": "today"}))["plan_id"]});
    assert_eq!(me.call("plan_meal", keep.clone())["status"], "verified");
    me.call("update_profile", json!({"allergies": ["fish"]}));
    let (plan, day) = (me.call("plan_meal", keep), me.day("today"));
    assert!(plan["status"] == "closest" && day["planned"][0]["warning"].text().contains("fish"), "{plan} {day}");
    assert!([plan, day].iter().all(|reply| reply["say"].text().starts_with("Don't have the planned salmon bowl")));
}

#[test]
fn a_recipes_own_list_settles_a_plans_doubt_or_rules_it_out() {
    for (listed, is_planned) in [(json!(null), false), (json!(["milk"]), true), (json!(["peanuts"]), false)] {
        let (_world, me) = allergic_to("peanuts");
        let recipe = json!({"name": "lecso", "servings": 1, "ingredients": [part("glorp", 300, "g")]});
        me.call("save_recipe", recipe.with(json!({"allergens": listed})));
        let plan = me.call("plan_meal", json!({"from": "today"}));
        assert_eq!(plan["name"] == "lecso" && plan["status"] == "verified", is_planned, "{plan}");
    }
}

#[test]
fn a_nut_allergy_covers_peanuts_unless_it_is_to_tree_nuts() {
    for (allergy, warns_of_peanuts) in [("nut allergy", true), ("tree nuts", false), ("tree nuts and eggs", false)] {
        let (_world, me) = allergic_to(allergy);
        assert!(say_of(&me, alone("walnuts")).contains("may hold nuts"), "{allergy}");
        assert_eq!(say_of(&me, alone("peanuts")).contains("may hold peanuts"), warns_of_peanuts, "{allergy}");
    }
}

#[test]
fn nuts_in_a_list_that_was_stored_whole_cover_peanuts() {
    let (world, me) = diary();
    me.kcal(DAY);
    world.sql("update users set allergies = '{sesame and nuts}'");
    assert!(say_of(&me, alone("peanuts")).contains("may hold peanuts"));
}

#[test]
fn a_food_that_is_named_as_free_of_an_allergen_is_not_said_to_hold_it() {
    let (_world, me) = allergic_to("eggs");
    let cake =
        |name: &str| say_of(&me, item(&format!("100 g {name}"), name, 100, "g").rated(figures(370.0, 4.0, 52.0, 16.0)));
    assert!(cake("chocolate cake").contains("eggs"));
    assert!(!cake("eggless chocolate cake").contains("hold eggs"), "{}", cake("eggless chocolate cake"));
}
