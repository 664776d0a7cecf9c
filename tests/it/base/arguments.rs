use crate::support::*;

#[test]
fn what_clients_do_to_arguments_is_undone() {
    let (_world, me) = diary();
    let ingredient =
        json!({"food": " lecso ", "amount": "1 1/2", "unit": "oz", "food_id": "", "nutrition": usual().to_string()});
    let items =
        json!([{"said": "1½ oz lecso", "fraction": 1, "gaps": [], "without": ["null"], "ingredients": [ingredient]}]);
    let draft = me.log(json!({"utterance": "1½ oz lecso", "items": items.to_string(), "preview": "True", "note": null,
        "meal_id": "null", "staging_id": "00000000-0000-0000-0000-000000000000", "meal_type": "Pre workout"}));
    assert_eq!(
        json!([draft["items"][0]["name"], draft["items"][0]["grams"], draft["meal"]["type"]]),
        json!(["lecso", 42.5, "pre_workout"])
    );
    assert_eq!(me.preview(meal(&[item("71,4 g lecso", "lecso", "71,4", "g")]))["totals"]["kcal"], 142.8);
}

#[test]
fn bad_input_names_its_field_and_changes_nothing() {
    let (world, me) = diary();
    let good = weighed(10, "lecso");
    let of = |item: Value| json!({"items": [item]});
    let amount = |amount: Value| of(good.having(json!({"amount": amount})));
    let rated = |nutrition: Value| of(good.rated(nutrition));
    let invalid = [
        ("ingredients[0].amount", amount(json!(0))),
        ("ambiguous", amount(json!("1,200"))),
        ("ingredients[0].amount", amount(json!("Infinity"))),
        ("ingredients[0].amount: it is required", amount(json!(null))),
        ("ingredients[0].grams is not", of(good.having(json!({"grams": 1})))),
        ("needs food", of(good.having(json!({"food": " "})))),
        ("ingredients[0].food", of(good.having(json!({"food": "a\u{0}b"})))),
        ("fraction", of(good.with(json!({"fraction": "20.1"})))),
        ("fraction", of(good.with(json!({"fraction": "0"})))),
        ("either ingredients or same_as", of(good.with(json!({"same_as": "lunch"})))),
        ("nutrition.source", rated(usual().with(json!({"source": "reference"})))),
        ("nutrition.per", rated(usual().with(json!({"serving_g": 30})))),
        ("nutrition.fat_g", rated(usual().with(json!({"fat_g": -1})))),
        ("kcal or kj", rated(usual().with(json!({"kcal": null})))),
        ("needs protein_g", rated(usual().with(json!({"fat_g": null})))),
        ("items", json!({"items": []})),
        ("items[0]", json!({"items": "[{broken"})),
        ("meal_id", json!({"meal_id": "log_1"})),
        ("preview", json!({"preview": "perhaps"})),
        ("user_id", json!({"user_id": 2})),
    ];
    let too_large = [
        ("amount", amount(json!(20_001))),
        ("amount", amount(json!(1e300))),
        ("utterance", json!({"utterance": "é".repeat(8001)})),
        ("meal_name", json!({"meal_name": "é".repeat(201)})),
        ("items", json!({"items": vec![good.clone(); 51]})),
        ("ingredients", of(good.with(json!({"ingredients": vec![part("lecso", 1, "g"); 51]})))),
        ("several calls", json!({"utterance": "1 ".repeat(3001), "items": vec![good.clone(); 50]})),
        ("nutrition", rated(usual().with(json!({"per": "serving", "kcal": 1e11})))),
        ("1 MiB", json!({"note": "x".repeat(1 << 20)})),
    ];
    let request = |change: &Value| meal(std::slice::from_ref(&good)).with(change.clone());
    for (code, cases) in [("invalid_argument", &invalid[..]), ("too_large", &too_large[..])] {
        for (named, change) in cases {
            let message = me.refused(code, "log_food", request(change));
            assert!(message.contains(named) && message.len() < 400, "{named}: {message}");
        }
    }
    assert_eq!(world.sql("select (select count(*) from meals) + (select count(*) from drafts)"), "0");

    for at_the_limit in [
        amount(json!(20_000)),
        json!({"utterance": "é ".repeat(4000), "meal_name": "é".repeat(200)}),
        json!({"items": vec![good.clone(); 50]}),
    ] {
        assert_ne!(me.preview(request(&at_the_limit))["status"], "committed");
    }
}

#[test]
fn an_error_has_a_message_for_people_and_a_next_for_the_model() {
    let (_world, me) = diary();
    let error = |tool, arguments| me.try_call(tool, arguments).unwrap_err().error.pick("field message next");
    assert_eq!(
        error("remove_entry", json!({"id": "log_99"})),
        json!(["id", "id: you have nothing with this id.", "Take ids from a recent reply, get_day or search_log."])
    );
    assert_eq!(error("remove_entry", json!({})), json!(["id", "id: it is required.", "Add it and call again."]));
    let with_a_bar = error("get_day", json!({"date": "a | b"}));
    assert!(
        with_a_bar[1].text().starts_with("date: \"a | b\" is not a date")
            && with_a_bar[2].text().starts_with("Correct the call")
    );
}
