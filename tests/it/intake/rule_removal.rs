//! Takes each rule out of the gate in turn, to prove that a check fails without it.

use crate::support::*;

const RULES: &str = "select string_agg(substr(proname, 6), ' ' order by proname collate \"C\") from pg_proc
    where pronamespace = 'macromcp_logic'::regnamespace and starts_with(proname, 'rule_')";

/// For each rule: a meal, and what only that rule finds in it.
fn cases() -> Vec<(&'static str, Value, &'static str)> {
    let one = |item: Value| meal(&[item]).with(at("2025-07-01T12:00"));
    let lecso = weighed(100, "lecso");
    let readings = json!([{"label": "dry", "kcal_per_100g": 200}, {"label": "in oil", "kcal_per_100g": 400}]);
    let oiled = json!({"said": "100 g lecso", "ingredients": [part("lecso", 100, "g"), part("glorp", 50, "g")]});
    let parts =
        json!([{"food": "white bread", "amount": 12, "unit": "slice"}, {"food": "ham", "amount": 900, "unit": "g"}]);
    let sandwich = json!({"said": "a ham sandwich", "name": "ham sandwich", "ingredients": parts});
    let saying = |words: &str| one(lecso.clone()).with(json!({"utterance": words}));
    vec![
        ("batch_exhausted", one(plain("3 servings stew", "stew", 3, "serving")), "batch_exhausted"),
        ("confirmation", one(lecso.clone()).with(json!({"preview": true})), "ready"),
        (
            "declared_gap",
            one(lecso.with(json!({"gaps": [{"kind": "cooking_fat", "readings": readings}]}))),
            "cooking_fat",
        ),
        ("duplicate", meal(&[weighed(77, "solyanka")]), "duplicate"),
        ("energy_mismatch", one(lecso.rated(figures(400.0, 1.0, 1.0, 1.0))), "energy_mismatch"),
        ("huge_log", one(weighed(3000, "lecso")), "implausible"),
        ("implausible_dish", one(sandwich), "implausible"),
        ("implausible_figures", one(weighed(100, "banana")), "implausible"),
        ("implausible_size", one(plain("a banana", "banana", 1, "whole").sized(500)), "implausible"),
        ("impossible_nutrition", one(lecso.rated(figures(1080.0, 0.0, 0.0, 120.0))), "impossible_nutrition"),
        ("leftover_words", saying("100 g lecso and zlorp"), "ready"),
        ("open_reading", one(plain("100 g rice", "rice", 100, "g")), "prep_state"),
        ("open_size", one(item("a bowl of lecso", "lecso", 1, "bowl").sized(300)), "vague_vessel"),
        ("unanchored_item", saying("nothing"), "unanchored_item"),
        ("unclaimed_text", saying("100 g lecso and rice"), "unclaimed_text"),
        ("unmentioned_addition", one(oiled), "composite"),
        ("unplaced_day", saying("last week 100 g lecso").with(json!({"at": null})), "unplaced_day"),
        ("unresolved_amount", one(item("1 slice lecso", "lecso", 1, "slice")), "unresolved_amount"),
        ("unresolved_food", one(lecso.rated(Value::Null)), "unresolved_food"),
        ("whole_recipe", one(plain("1 pot of hotpot", "hotpot", 1, "pot")), "missing_quantity"),
        ("wider_copy", one(json!({"said": "my coffee", "same_as": "2025-05-05"})), "composite"),
        ("wrong_amount", one(item("100 g lecso", "lecso", 300, "g")), "missing_quantity"),
        ("wrong_state", one(item("100 g cooked ugali", "ugali, dry", 100, "g")), "prep_state"),
    ]
}

#[test]
fn every_rule_is_missed_when_it_is_removed() {
    let (world, me) = diary();
    me.eat(77, "solyanka", NOON);
    me.commit(meal(&[weighed(20, "coffee"), weighed(400, "ugali")]).with(at("2025-05-05")));
    me.call(
        "save_recipe",
        json!({"name": "stew", "batch": true, "servings": 2, "ingredients": [part("glorp", 100, "g")]}),
    );
    me.call("save_recipe", json!({"name": "hotpot", "servings": 4, "ingredients": [part("glorp", 400, "g")]}));
    assert_eq!(
        cases().iter().map(|(rule, ..)| *rule).collect::<Vec<_>>().join(" "),
        world.sql(RULES),
        "each rule needs a case"
    );
    for (rule, meal, finding) in cases() {
        let is_found = || {
            let reply = if finding == "ready" { me.log_and_remove(&meal) } else { me.preview(meal.clone()) };
            reply["status"] == finding || findings(&reply).contains(finding)
        };
        let definition = world.sql(&format!("select pg_get_functiondef('rule_{rule}'::regproc)"));
        let signature = definition.split("AS $function$").next().unwrap();
        world.sql(&format!("{signature} as $$ begin return '{{}}'; end $$"));
        let without = is_found();
        world.sql(&definition);
        assert_eq!((without, is_found()), (false, true), "{rule}");
    }
}
