//! The caller's figures: the energy check, their limits and their provenance.

use crate::support::*;

fn rated(nutrition: Value) -> Value {
    weighed(100, "glorp").rated(nutrition)
}

fn label(said: &str, amount: u32, unit: &str, nutrition: Value) -> Value {
    item(said, "glorp", amount, unit).rated(nutrition.with(json!({"source": "user_stated"})))
}

#[test]
fn the_energy_check_at_each_of_its_edges() {
    let (_world, me) = diary();
    let serving = |kcal, more: Value| {
        item("2 glorps", "glorp", 2, "serving")
            .rated(figures(kcal, 10.0, 0.0, 0.0).with(json!({"per": "serving"})).with(more))
    };
    let with = |kcal, carbs, more: Value| rated(figures(kcal, 0.0, carbs, 0.0).with(more));
    type WithEnergy<'a> = &'a dyn Fn(f64) -> Value;
    let edges: [(WithEnergy, f64, f64); 7] = [
        (&|kcal| rated(figures(kcal, 25.0, 0.0, 0.0)), 80.0, 120.0),
        (&|kcal| rated(figures(kcal, 0.0, 0.0, 50.0)), 382.5, 495.0),
        (&|kcal| with(kcal, 100.0, json!({})), 289.0, 440.0),
        (&|kcal| with(kcal, 50.0, json!({"fiber_g": 10})), 136.0, 242.0),
        (&|kcal| with(kcal, 80.0, json!({"fiber_g": 0, "polyols_g": 60})), 60.0, 352.0),
        (&|kcal| serving(kcal, json!({})), 30.0, 50.0),
        (&|kcal| serving(kcal, json!({"serving_g": 150})), 10.0, 70.0),
    ];
    for (item, low, high) in edges {
        me.finds_each(&[
            (item(low), ""),
            (item(high), ""),
            (item(low - 0.1), "energy_mismatch"),
            (item(high + 0.1), "energy_mismatch"),
        ]);
    }
}

#[test]
fn wine_and_eu_labels_pass_and_a_mismatch_names_its_cause() {
    let (_world, me) = diary();
    let wine = figures(85.0, 0.1, 2.6, 0.0).with(json!({"per": "100ml"}));
    let glass = |nutrition| item("100 ml glorp", "glorp", 100, "ml").rated(nutrition);
    let poured = me.preview(meal(&[glass(wine.with(json!({"abv": 13})))]));
    assert_eq!((findings(&poured).as_str(), &poured["totals"]["alcohol_g"]), ("", &json!(10.3)));
    me.finds_each(&[(rated(figures(190.0, 2.0, 1.0, 0.5).with(json!({"fiber_g": 85}))), "")]);

    for (item, cause) in [
        (glass(wine), "abv"),
        (rated(figures(837.0, 12.0, 20.0, 8.0)), "kJ"),
        (rated(figures(20.0, 0.0, 90.0, 0.0)), "polyols"),
        (rated(usual().with(json!({"kj": 400}))), "400 kJ"),
        (label("100 g glorp, 190 kJ per 100 g", 100, "g", json!({"per": "100g", "kcal": 190})), "said kJ"),
    ] {
        let problem = me.preview(meal(&[item]))["problems"][0].clone();
        assert!(problem["code"] == "energy_mismatch" && problem["message"].text().contains(cause), "{problem}");
    }
}

#[test]
fn impossible_figures_block_and_a_huge_log_is_a_question() {
    let (_world, me) = diary();
    let per_50g = |kcal| rated(figures(kcal, 0.0, 0.0, 50.0).with(json!({"per": "serving", "serving_g": 50})));
    me.finds_each(&[
        (rated(figures(950.0, 0.0, 0.0, 100.0)), ""),
        (rated(figures(950.1, 0.0, 0.0, 100.0)), "impossible_nutrition"),
        (per_50g(475.0), ""),
        (per_50g(475.1), "impossible_nutrition"),
        (rated(figures(440.0, 55.0, 55.0, 0.0)), ""),
        (rated(figures(440.0, 55.0, 55.1, 0.0)), "impossible_nutrition"),
        (weighed(2500, "lecso"), ""),
        (weighed(2501, "lecso"), "implausible"),
    ]);
}

#[test]
fn a_label_is_scaled_once_and_kilojoules_are_converted() {
    let (_world, me) = diary();
    for (item, kcal) in [
        (
            label("90 g glorp, 150 kcal per 45 g", 90, "g", json!({"per": "serving", "serving_g": 45, "kcal": 150})),
            json!(300),
        ),
        (label("2 servings of glorp, 150 cal each", 2, "serving", json!({"per": "serving", "kcal": 150})), json!(300)),
        (label("200 g glorp (1,046 kJ/100g)", 200, "g", json!({"per": "100g", "kj": 1046})), json!(500)),
        (
            label(
                "50 g glorp: per 100 g 90 kcal, protein 9 g, fat 6 g",
                50,
                "g",
                json!({"per": "100g", "kcal": 90, "protein_g": 9, "fat_g": 6}),
            ),
            json!(45),
        ),
    ] {
        let entry =
            me.log(meal(&[item]).with(
                json!({"at": format!("2025-01-{:02}", 1 + me.call("search_log", json!({}))["meals"].list().len())}),
            ));
        assert_eq!((entry["status"].text(), &entry["totals"]["kcal"]), ("committed", &kcal), "{entry}");
        assert_eq!(entry["items"][0]["ingredients"][0]["source"], "user_stated");
    }
}

#[test]
fn figures_in_the_words_that_the_item_does_not_use_are_not_lost() {
    let (_world, me) = diary();
    let swapped = json!({"per": "serving", "kcal": 140, "protein_g": 25, "carbs_g": 10});
    me.finds_each(&[
        (item("100 g glorp 450 kcal", "glorp", 100, "g"), "left:450 kcal"),
        (label("glorp 140 kcal 10 g protein 25 g carbs", 1, "serving", swapped), "left:10 g protein 25 g carbs"),
    ]);
    let entry = me.log(meal(&[label("300 g glorp, 180 kcal", 300, "g", json!({"per": "100g", "kcal": 180}))]));
    assert!(entry["say"].text().contains("took 180 kcal as per 100 g"), "{entry}");
}

#[test]
fn a_source_is_never_better_than_its_evidence() {
    let (_world, me) = diary();
    let source = |item: Value| me.commit(meal(&[item]))["items"][0]["ingredients"][0]["source"].clone();
    let claimed = label("200 g glorp", 200, "g", usual().with(json!({"per": "100g"})));
    assert_eq!(source(claimed.with(json!({"from_photo": true}))), "user_stated");
    assert_eq!(
        source(item("a glorp", "glorp", 1, "serving").rated(usual().with(json!({"per": "serving"})))),
        "llm_estimate"
    );
    assert_eq!(source(claimed), "llm_estimate");
    assert_eq!(source(weighed(150, "glorp").rated(Value::Null)), "llm_estimate");
    let food_id = me.day(DAY)["meals"][0]["logs"][0]["items"][0]["ingredients"][0]["food_id"].clone();
    assert_eq!(
        source(json!({"said": "70 g glorp", "ingredients": [{"food_id": food_id, "amount": 70, "unit": "g"}]})),
        "llm_estimate"
    );
}

#[test]
fn a_food_without_figures_offers_the_members_similar_ones() {
    let (_world, me) = diary();
    me.eat(100, "smoked glorp", NOON);
    me.eat(100, "stewed glorp", NOON);
    let problem = me.log(meal(&[weighed(100, "glorp").rated(Value::Null)]))["problems"][0].clone();
    assert_eq!(problem["code"], "unresolved_food");
    assert_eq!(
        problem["candidates"].list()[..2].iter().map(|food| &food["kcal_per_100g"]).collect::<Vec<_>>(),
        [200, 200]
    );
}

#[test]
fn a_drink_with_no_energy_keeps_none_and_a_blocked_one_adds_no_figure_to_the_day() {
    let (_world, me) = diary();
    let nothing = figures(0.0, 0.0, 0.0, 0.0).with(json!({"per": "100ml"}));
    assert_eq!(kcal_of(&me.log(meal(&[item("500 ml diet cola", "diet cola", 500, "ml").rated(nothing)]))), 0.0);
    me.log(meal(&[plain("200 g zorb", "zorb", 200, "g")]));
    assert!(me.day(DAY)["say"].text().ends_with("One entry is not logged yet."), "{}", me.day(DAY));
}

#[test]
fn the_callers_fibre_stays_where_the_row_has_none() {
    let (_world, me) = diary();
    me.call("update_profile", json!({"country": "US"}));
    let recalled = figures(227.0, 6.4, 28.0, 9.7).with(json!({"fiber_g": 1}));
    let logged = me.log(meal(&[weighed(100, "pancake").rated(recalled)]));
    assert_eq!(logged["items"][0]["ingredients"][0]["source"], "reference");
    assert_eq!(logged["totals"]["fiber_g"], 1);
}
