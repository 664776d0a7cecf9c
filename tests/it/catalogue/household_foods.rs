//! Saved labels, recipes and batches.

use crate::support::*;

#[test]
fn a_recipe_says_when_it_keeps_a_foods_own_size() {
    let (_world, me) = diary();
    let banana = json!({"food": "banana", "amount": 2, "unit": "medium", "grams_per_unit": 150});
    assert!(
        me.call("save_recipe", json!({"name": "mash", "ingredients": [banana]}))["next"]
            .text()
            .contains("usual 118 g, not 150")
    );
}

fn label(more: Value) -> Value {
    json!({"name": "glorp bar", "nutrition": usual().with(json!({"per": "100g", "source": "user_stated"}))}).with(more)
}

fn in_full(me: &Member, saved: &Value) -> Value {
    me.call("search_foods", json!({"food_id": saved["food_id"]}))["foods"][0].clone()
}

/// 1,800 kcal in all.
fn pot(more: Value) -> Value {
    json!({"name": "glorp pot", "ingredients": [part("lecso", 600, "g"), part("ugali", 300, "g")]}).with(more)
}

fn share(said: &str, fraction: &str, day: u32) -> Value {
    let item = plain(&format!("{said} the glorp pot"), "glorp pot", 1, "whole").with(json!({"fraction": fraction}));
    meal(&[item]).with(at(&format!("2025-06-{day:02}")))
}

#[test]
fn a_serving_is_its_own_size_not_a_hundred_grams() {
    let (_world, me) = diary();
    let per_serving = |more: Value| usual().with(json!({"per": "serving", "source": "user_stated"})).with(more);
    for (saved, said, amount, unit, kcal) in [
        (json!({"portions": [{"unit": "serving", "grams": 30}]}), "a glorp bar", 1, "serving", json!(60)),
        (json!({"portions": [{"unit": "Squares", "grams": 5}]}), "3 squares of glorp bar", 3, "square", json!(30)),
        (json!({"nutrition": per_serving(json!({"serving_g": 50}))}), "75 g glorp bar", 75, "g", json!(300)),
        (
            json!({"nutrition": per_serving(json!({})), "portions": [{"unit": "bar"}]}),
            "2 glorp bars",
            2,
            "bar",
            json!(400),
        ),
        (
            json!({"nutrition": per_serving(json!({})), "portions": [{"unit": "serving", "ml": 250}]}),
            "500 ml glorp bar",
            500,
            "ml",
            json!(400),
        ),
        (json!({"portions": [{"unit": "cup", "grams": 160}]}), "2 tbsp glorp bar", 2, "tbsp", json!(40)),
    ] {
        me.call("save_food", label(saved));
        let draft = me.preview(meal(&[plain(said, "glorp bars", amount, unit)]));
        assert_eq!((&draft["totals"]["kcal"], findings(&draft).as_str()), (&kcal, ""), "{said}");
    }
    for size in [json!({"grams": 20}), json!({"ml": 20}), json!({"ml": 1e-30})] {
        let portions = [size.with(json!({"unit": "serving"}))];
        me.refused(
            "invalid_argument",
            "save_food",
            label(json!({"nutrition": per_serving(json!({})), "portions": portions})),
        );
    }
    me.call("save_food", label(json!({})));
    me.finds_each(&[(plain("a glorp bar", "glorp bar", 1, "serving"), "unresolved_amount")]);
}

#[test]
fn a_labels_micronutrients_are_converted_and_a_unit_slip_is_refused() {
    let (_world, me) = diary();
    let with = |nutrient: &str, amount: f64, unit: &str| {
        label(json!({"micronutrients": [{"nutrient": nutrient, "amount": amount, "unit": unit}]}))
    };
    for (given, stored) in [
        (with("Sodium", 400.0, "mg"), json!(["sodium", 400, "mg"])),
        (with("sodium", 0.4, "g"), json!(["sodium", 400, "mg"])),
        (with("salt", 1.0, "g"), json!(["sodium", 400, "mg"])),
        (with("Vitamin D", 400.0, "IU"), json!(["vitamin_d", 10, "µg"])),
        (with("vitamin B-12", 2.4, "mcg"), json!(["vitamin_b12", 2.4, "µg"])),
    ] {
        let value = in_full(&me, &me.call("save_food", given))["micronutrients"][0].clone();
        assert_eq!(json!([value["nutrient"], value["amount"], value["unit"]]), stored);
    }
    for (given, field) in [
        (with("sodium", 400.0, "g"), "micronutrients[0]: 400"),
        (with("iron", 10.0, "%"), ".unit"),
        (with("iron", 1.0, "IU"), ".unit"),
    ] {
        assert!(me.refused("invalid_argument", "save_food", given).contains(field));
    }
}

#[test]
fn a_label_passes_the_energy_check_or_is_accepted() {
    let (_world, me) = diary();
    let with_kcal = |kcal: u32| label(json!({"nutrition": usual().with(json!({"kcal": kcal}))}));
    let accepting = json!({"accept": ["energy_mismatch", "impossible_nutrition"], "request_id": "once"});
    me.refused("gate_rejected", "save_food", with_kcal(837));
    me.refused("gate_rejected", "save_food", with_kcal(2000).with(accepting.clone()));
    let [saved, again] = [(); 2].map(|()| me.call("save_food", with_kcal(837).with(accepting.clone())));
    assert_eq!((&again["food_id"], &again["replayed"]), (&saved["food_id"], &json!(true)));
}

#[test]
fn a_saved_food_beats_the_reference_and_a_model_but_not_the_user() {
    let (_world, me) = diary();
    let saved = me.call("save_food", label(json!({"name": "bread", "brand": "Glorp & Co"})));
    let entry = me.log(meal(&[weighed(100, "bread").rated(figures(265.0, 9.0, 49.0, 3.0))]));
    assert_eq!((entry["status"].text(), &entry["totals"]["kcal"]), ("committed", &json!(200)));
    assert!(entry["say"].text().contains("I used your saved figures for bread."));
    let kcal = |item: Value| me.preview(meal(&[item]))["totals"]["kcal"].clone();
    assert_eq!(kcal(plain("50 g Glorp & Co bread", "glorp co bread", 50, "g")), 100);
    assert_eq!(
        kcal(
            item("bread, 90 kcal", "bread", 1, "serving")
                .rated(json!({"per": "serving", "kcal": 90, "source": "user_stated"}))
        ),
        90
    );

    let draft = me.preview(meal(&[plain("70 g bread", "bread", 70, "g")]));
    me.call("remove_entry", json!({"id": saved["food_id"]}));
    me.refused("conflict", "commit_log", json!({"staging_id": draft["staging_id"]}));
    assert_eq!((kcal(plain("100 g bread", "bread", 100, "g")), me.kcal(DAY)), (json!(266), json!(200)));
}

#[test]
fn a_recipe_is_logged_by_serving_cooked_weight_or_share_and_only_as_far_as_it_is_known() {
    let (_world, me) = diary();
    let eaten = [("2 servings of glorp pot", 2, "serving"), ("150 g glorp pot", 150, "g")]
        .map(|(said, amount, unit)| plain(said, "glorp pot", amount, unit));
    let bare = me.call("save_recipe", pot(json!({})));
    me.finds_each(&[(eaten[0].clone(), "unresolved_amount"), (eaten[1].clone(), "")]);

    let saved = me
        .call("save_recipe", json!({"name": "glorp pot", "food_id": bare["food_id"], "servings": 7, "cooked_g": 750}));
    assert_eq!(
        json!([saved["food_id"], saved["totals"]["kcal"], saved["per_serving"]["kcal"]]),
        json!([bare["food_id"], 1800, 257.1])
    );
    let draft = me.preview(meal(&eaten));
    assert_eq!(
        (draft["items"].each("/totals/kcal"), draft["items"].each("/grams")),
        (json!([514.3, 360]), json!([214.3, 150]))
    );
    assert_eq!(me.preview(share("a third of", "1/3", 1))["totals"]["kcal"], 600);
    me.finds_each(&[
        (plain("2 glorp pots", "glorp pot", 2, "whole"), "missing_quantity=3600"),
        (plain("the whole glorp pot", "glorp pot", 1, "whole"), ""),
    ]);
    me.refused("invalid_argument", "save_recipe", pot(json!({"cooked_g": 1.2})));
}

#[test]
fn editing_a_recipe_rewrites_no_entry_not_even_through_a_correction() {
    let (_world, me) = diary();
    let saved = me.call("save_recipe", pot(json!({"cooked_g": 900})));
    let entry = me.commit(share("half", "1/2", 10));
    me.call(
        "save_recipe",
        json!({"name": "glorp pot", "food_id": saved["food_id"], "ingredients": [part("lecso", 100, "g")]}),
    );
    assert_eq!(
        (me.kcal(DAY), me.preview(share("half", "1/2", 11))["totals"]["kcal"].clone()),
        (json!(900), json!(100))
    );
    assert_eq!(in_full(&me, &saved)["cooked_g"], Value::Null);
    let changes = [json!({"item_id": entry["items"][0]["id"], "fraction": "1/4"})];
    assert_eq!(
        me.call("supersede_log", json!({"log_id": entry["log_id"], "utterance": "a quarter", "changes": changes}))["totals"]
            ["kcal"],
        450
    );
}

#[test]
fn a_recipe_keeps_its_ingredients_doubts() {
    let (_world, me) = diary();
    let banana = json!({"food": "banana", "amount": 100, "unit": "g"});
    let saved = me.call("save_recipe", pot(json!({"ingredients": [banana, part("glorp", 133.5, "g")]})));
    let food = in_full(&me, &saved);
    assert!(
        food["micronutrients"]
            .list()
            .contains(&json!({"nutrient": "potassium", "amount": 358, "unit": "mg", "coverage_pct": 25}))
    );
    assert_eq!(json!([food["source"], food["allergens"]]), json!(["llm_knowledge", null]));
    assert!(me.commit(share("half", "1/2", 10))["day"]["totals"]["incomplete"].list().contains(&json!("fiber_g")));

    let rice = json!({"food": "rice", "amount": 300, "unit": "g"});
    assert!(
        me.call("save_recipe", json!({"name": "rice", "ingredients": [rice]}))["next"]
            .text()
            .contains("took the rice as cooked")
    );
    let unknown = json!({"food": "frobnitz", "amount": 1, "unit": "g"});
    let refusal = me
        .try_call("save_recipe", pot(json!({"ingredients": [banana, unknown, part("glorp", 1, "cup")]})))
        .unwrap_err();
    assert_eq!(
        (findings(&refusal.error).as_str(), refusal.error["problems"].each("/item")),
        ("unresolved_food unresolved_amount", json!([2, 3]))
    );
}

#[test]
fn a_households_shares_of_a_batch_stay_within_the_whole() {
    let world = World::new();
    let [me, housemate] = world.housemates();
    let recipe = me.call("save_recipe", pot(json!({"servings": 6})));
    let batch = me.call("save_recipe", json!({"name": "glorp pot", "food_id": recipe["food_id"], "batch": true}));
    let left = || in_full(&housemate, &batch)["left"]["servings"].clone();
    let mine = me.commit(share("a third of", "1/3", 1));
    let copy = |day: &str| json!({"utterance": "the same", "items": [{"said": "the same", "same_as": mine["log_id"]}], "at": day});
    me.commit(copy("2025-06-02"));
    assert_eq!(findings(&housemate.preview(share("0.34 of", "0.34", 3))), "batch_exhausted");
    let theirs = housemate.commit(share("a third of", "1/3", 3));
    assert_eq!((left(), findings(&me.log(copy("2025-06-04"))).as_str()), (json!(0), "batch_exhausted"));

    let changes = [json!({"item_id": theirs["items"][0]["id"], "fraction": "1/6"})];
    assert_eq!(
        housemate
            .call("supersede_log", json!({"log_id": theirs["log_id"], "utterance": "a sixth", "changes": changes}))["status"],
        "committed"
    );
    me.call("remove_entry", json!({"id": mine["log_id"]}));
    assert_eq!(left(), 3);
    housemate.commit(share("half", "1/2", 5));
    me.refused("conflict", "remove_entry", json!({"id": mine["log_id"], "restore": true}));

    me.call("remove_entry", json!({"id": batch["food_id"]}));
    let from_recipe = me.log(share("half", "1/2", 6));
    assert_eq!(
        (&from_recipe["items"][0]["ingredients"][0]["food_id"], me.kcal("2025-06-02")),
        (&recipe["food_id"], json!(600))
    );
}

#[test]
fn two_members_cannot_both_take_the_last_of_a_batch() {
    let world = World::new();
    let members = world.housemates();
    members[0].call("save_recipe", pot(json!({"batch": true})));
    let drafts: Vec<_> =
        members.iter().map(|member| (member, member.preview(share("two thirds of", "2/3", 1)))).collect();
    let outcomes =
        race(&drafts, |(member, draft)| member.try_call("commit_log", json!({"staging_id": draft["staging_id"]})));
    let refusals: Vec<String> =
        outcomes.into_iter().filter_map(|outcome| Some(findings(&outcome.err()?.error))).collect();
    assert_eq!(refusals, ["batch_exhausted"]);
}

#[test]
fn another_households_foods_do_not_exist() {
    let (world, me) = diary();
    let stranger = world.member_in("UTC");
    for saved in [me.call("save_food", label(json!({}))), me.call("save_recipe", pot(json!({"batch": true})))] {
        let by_id = json!({"food_id": saved["food_id"]});
        stranger.refused("not_found", "search_foods", by_id.clone());
        stranger.refused("not_found", "save_food", label(by_id.clone()));
        stranger.refused("not_found", "save_recipe", pot(by_id.clone()));
        stranger.refused("not_found", "log_food", meal(&[weighed(10, "glorp").having(by_id)]));
        stranger.refused("not_found", "remove_entry", json!({"id": saved["food_id"]}));
    }
    assert_eq!(stranger.call("search_foods", json!({"query": "glorp"}))["foods"], json!([]));
    let dropped = json!({"utterance": "10 g ugali and a glorp bar", "items": [weighed(10, "ugali")]});
    assert_eq!(
        (findings(&me.log(dropped.clone())), findings(&stranger.log(dropped))),
        ("unclaimed_text:glorp bar".into(), "left:glorp bar".into())
    );
}

#[test]
fn correcting_a_labels_energy_keeps_its_serving_and_micronutrients() {
    let (_world, me) = diary();
    let iron = json!([{"nutrient": "iron", "amount": 4, "unit": "mg"}]);
    for (per, size, more) in [
        ("100g", json!(45), json!({})),
        ("serving", json!(45), json!({})),
        ("serving", Value::Null, json!({"portions": [{"unit": "serving", "ml": 330}, {"unit": "bottle", "ml": 660}]})),
    ] {
        let label = |kcal, size| json!({"name": "glorp", "nutrition": {"per": per, "kcal": kcal, "serving_g": size, "source": "user_stated"}});
        let first = me.call("save_food", label(200, size).with(json!({"micronutrients": iron})).with(more));
        let second = me.call("save_food", label(210, Value::Null).with(json!({"food_id": first["food_id"]})));
        let kept = |saved: &Value| {
            ["/micronutrients", "/portions", "/per", "/nutrition/serving_g"]
                .map(|field| saved["food"].pointer(field).cloned())
        };
        assert_eq!(kept(&second), kept(&first));
    }
}

#[test]
fn grams_of_a_vitamin_are_a_slip() {
    let (_world, me) = diary();
    let label = json!({"name": "drops", "nutrition": {"per": "serving", "kcal": 0, "source": "user_stated"},
                       "micronutrients": [{"nutrient": "vitamin_d", "amount": 25, "unit": "g"}]});
    assert!(me.refused("invalid_argument", "save_food", label).contains("Check the unit"));
}
