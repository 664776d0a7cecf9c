//! Materiality, the gaps that the server raises, and asking only once.

use crate::support::*;

fn with_gap(item: Value, gap: Value) -> Value {
    item.with(json!({"gaps": [gap]}))
}

fn dish(said: &str, parts: &[Value]) -> Value {
    json!({"said": said, "name": "hotpot", "ingredients": parts})
}

#[test]
fn a_callers_gap_is_a_question_from_the_threshold_up() {
    let (_world, me) = careful_diary();
    let variant = |readings: Value| with_gap(weighed(100, "lecso"), json!({"kind": "variant", "readings": readings}));
    let or_else = |other: Value| variant(json!([{"label": "a"}, other.with(json!({"label": "b"}))]));
    me.finds_each(&[
        (or_else(json!({"kcal_per_100g": 249.9})), ""),
        (or_else(json!({"kcal_per_100g": 250})), "variant=50"),
        (or_else(json!({"grams": 125})), "variant=50"),
        (or_else(json!({"grams": 50, "kcal_per_100g": 100})), "variant=150"),
        (or_else(json!({"grams": 200})).with(json!({"said": "half of 100 g lecso", "fraction": "1/2"})), "variant=100"),
        (variant(json!([{"label": "only"}])), "variant=70"),
    ]);
    assert_eq!(me.preview(meal(&[or_else(json!({"grams": 101}))]))["items"][0]["estimated"], true);
    me.call("update_profile", json!({"materiality_kcal": 51}));
    me.finds_each(&[(or_else(json!({"grams": 125})), "")]);
}

#[test]
fn an_answer_counts_only_from_a_later_line_and_only_if_the_item_follows_it() {
    let (_world, me) = careful_diary();
    let answered = |grams: u32, kind, answer| {
        vec![with_gap(item("some lecso", "lecso", grams, "g"), json!({"kind": kind, "answer": answer}))]
    };
    me.finds(&[
        ("some lecso\n250 g", answered(250, "missing_quantity", "250 g"), ""),
        ("some lecso\r\nthe usual", answered(250, "missing_quantity", "the usual"), ""),
        ("some lecso\n150 g", answered(250, "missing_quantity", "150 g"), "missing_quantity=200"),
        (
            "some lecso, the usual",
            answered(250, "missing_quantity", "the usual"),
            "unanchored_item missing_quantity=300",
        ),
        ("some lecso\nno oil", answered(250, "cooking_fat", "no oil"), "missing_quantity=300"),
        (
            "some lecso\nsmall, and some rice",
            answered(250, "missing_quantity", "small, and some rice"),
            "unclaimed_text:rice",
        ),
        ("some lecso\nlike an apple", answered(250, "missing_quantity", "like an apple"), ""),
        ("some lecso\nin butter", answered(20, "cooking_fat", "in butter"), "unclaimed_text:butter"),
    ]);
}

#[test]
fn amounts_are_read_as_people_say_them() {
    let (_world, me) = careful_diary();
    let cases = [
        ("7oz", 198.4, "g"),
        ("71,4 g", 71.4, "g"),
        ("1,200 g", 1200.0, "g"),
        ("1,250 kg", 1250.0, "g"),
        ("490", 490.0, "g"),
        (".5 lb", 8.0, "oz"),
        ("1 lb 4 oz", 20.0, "oz"),
        ("an 8-oz", 8.0, "oz"),
        ("1½ cups", 1.5, "cup"),
        ("1-1/2 cups", 1.5, "cup"),
        ("a cup and a half of", 1.5, "cup"),
        ("two and a half cups", 2.5, "cup"),
        ("three quarters of a cup of", 0.75, "cup"),
        ("half a dozen", 6.0, "piece"),
        ("a couple of slices of", 2.0, "slice"),
        ("2-3", 2.5, "piece"),
        ("2 x 150 g", 300.0, "g"),
        ("two hundred and twenty-five grams", 225.0, "g"),
        ("zweihundertfünfzig Gramm", 250.0, "g"),
        ("quatre-vingt-dix grammes de", 90.0, "g"),
        ("ciento treinta y cinco gramos de", 135.0, "g"),
        ("二百五十克", 250.0, "g"),
        ("三個", 3.0, "piece"),
        ("", 1.0, "serving"),
    ];
    let said = |(words, amount, unit): (&str, f64, &str)| {
        (item(&format!("{words} lecso"), "lecso", amount, unit).sized(100), "")
    };
    me.finds_each(&cases.map(said));
}

#[test]
fn an_amount_that_is_not_the_users_is_a_question() {
    let (_world, me) = careful_diary();
    let times = |item: Value, fraction| item.with(json!({"fraction": fraction}));
    me.finds_each(&[
        (item("200 g lecso", "lecso", 224, "g"), ""),
        (item("200 g lecso", "lecso", 225, "g"), "missing_quantity=50"),
        (item("200 g lecso", "lecso", 20, "g"), "missing_quantity=360"),
        (item("a bag of lecso, the 25 g ones", "lecso", 75, "g"), "missing_quantity=100"),
        (item("2 lecsos", "lecso", 2, "g"), "left:2"),
        (item("lecso", "lecso", 41, "g"), ""),
        (item("lecso", "lecso", 50, "g"), "missing_quantity=60"),
        (item("some lecso", "lecso", 1, "serving").sized(100), "missing_quantity=120"),
        (item("a few lecsos", "lecso", 1, "serving").sized(100), "missing_quantity=120"),
        (item("half a lecso", "lecso", 1, "whole").sized(100), "missing_quantity=100"),
        (times(item("half a lecso", "lecso", 1, "whole").sized(100), "1/2"), ""),
        (times(item("half a cup of lecso", "lecso", 1, "cup").sized(100), "1/2"), ""),
        (times(item("half a cup of lecso", "lecso", 0.5, "cup").sized(200), "1/2"), "missing_quantity=100"),
        (times(item("2 lecsos", "lecso", 2, "piece").sized(100), "2"), "missing_quantity=400"),
        (times(item("800 g lecso, serves 4, I had one portion", "lecso", 800, "g"), "1/4"), ""),
        (times(weighed(100, "lecso"), "2"), "missing_quantity=200"),
    ]);
}

#[test]
fn amounts_cannot_be_swapped_between_foods() {
    let (_world, me) = careful_diary();
    let both = |said, first: u32, second: u32| dish(said, &[part("lecso", first, "g"), part("ugali", second, "g")]);
    me.finds_each(&[
        (both("200 g lecso 100 g ugali", 200, 100), ""),
        (both("lecso 200 g ugali 100 g", 200, 100), ""),
        (both("hotpot 200 g lecso 100 g ugali", 200, 100), ""),
        (both("200 g lecso 100 g ugali", 100, 200), "missing_quantity=400"),
        (both("200 g lecso and 100 g ugali", 100, 200), "missing_quantity=400"),
    ]);
}

#[test]
fn a_vessel_sized_by_the_caller_is_a_question() {
    let (_world, me) = careful_diary();
    me.finds_each(&[
        (item("a handful of ugali", "ugali", 1, "handful").sized(24), ""),
        (item("a handful of ugali", "ugali", 1, "handful").sized(50), "vague_vessel=60"),
        (item("a plate of ugali", "ugali", 1, "serving").sized(300), "vague_vessel=384"),
        (item("a 300 g plate of ugali", "ugali", 1, "plate").sized(300), ""),
        (item("2 slices of ugali", "ugali", 2, "slice").sized(100), ""),
    ]);
}

#[test]
fn what_nobody_mentioned_is_a_composite_question() {
    let (_world, me) = careful_diary();
    let lecso = || weighed(200, "lecso");
    let glorp = |said| item(said, "glorp", 1, "serving").sized(50);
    me.finds(&[
        ("200 g lecso", vec![dish("200 g lecso", &[part("lecso", 200, "g"), part("glorp", 24, "g")])], ""),
        ("200 g lecso", vec![dish("200 g lecso", &[part("lecso", 200, "g"), part("glorp", 25, "g")])], "composite=50"),
        (
            "200 g lecso",
            vec![dish("200 g lecso", &[part("glorp", 200, "g"), part("lecso", 200, "g")])],
            "composite=400",
        ),
        ("a hotpot", vec![dish("a hotpot", &[part("lecso", 100, "g"), part("glorp", 50, "g")])], ""),
        ("200 g lecso", vec![lecso(), glorp("200 g lecso")], "composite=100"),
        (
            "20 g olives",
            vec![json!({"said": "20 g olives", "ingredients": [{"food": "olives", "amount": 20, "unit": "g"},
                {"food": "olive oil", "amount": 20, "unit": "g"}]})],
            "composite=176.8",
        ),
        ("I had 200 g lecso", vec![lecso(), glorp("I had")], "composite=100"),
        (
            "200 g lecso and glorp",
            vec![lecso().with(json!({"said": "200 g lecso and glorp"})), glorp("200 g lecso and glorp")],
            "",
        ),
    ]);
}

#[test]
fn a_name_that_contradicts_cooked_or_dry_is_a_question() {
    let (_world, me) = careful_diary();
    me.finds_each(&[
        (item("100 g boiled glorp", "glorp, dry", 100, "g"), "prep_state=120"),
        (item("100 g boiled glorp", "glorp, cooked", 100, "g"), ""),
    ]);
}

#[test]
fn a_question_is_asked_once() {
    let (_world, me) = careful_diary();
    let plates = |said, count: u32, grams| item(said, "ugalis, glorp", count, "plate").sized(grams);
    me.commit(meal(&[
        item("a plate of ugali", "Glorp Ugali", 1, "plate").sized(300),
        item("2 lecsos", "lecso", 100, "g"),
    ]));
    me.finds_each(&[
        (plates("a plate of ugali", 1, 370), ""),
        (item("a bowl of ugali", "ugalis, glorp", 1, "bowl").sized(450), "vague_vessel=540"),
        (plates("3 plates of ugali", 3, 310), ""),
        (plates("2 plates of ugali", 1, 300), "missing_quantity=600"),
        (item("4 lecsos", "lecso", 200, "g"), ""),
        (item("4 lecsos", "lecso", 100, "g"), "missing_quantity=120"),
        (item("some lecso", "lecso", 9, "piece").sized(50), "missing_quantity=540"),
    ]);
    assert_eq!(me.preview(meal(&[plates("a plate of ugali", 1, 450)]))["items"][0]["grams"], 300);
    let twice = plates("a plate of ugali", 1, 300);
    assert!(
        findings(&me.preview(json!({"utterance": "a plate of ugali", "items": [twice, twice]})))
            .contains("composite=600")
    );
}

#[test]
fn a_photos_amount_is_estimated_unless_the_words_give_it() {
    let (_world, me) = careful_diary();
    let label = json!({"per": "serving", "serving_g": 50, "kcal": 180, "source": "user_stated"});
    for (words, amount, unit, estimated) in
        [("", 1, "serving", true), ("150 g of this", 150, "g", false), ("this", 150, "g", true)]
    {
        let photo = json!({"from_photo": true, "ingredients": [part("glorp", amount, unit)]}).rated(label.clone());
        let draft = me.log(json!({"utterance": words, "items": [photo]}));
        assert_eq!((&draft["items"][0]["estimated"], findings(&draft).as_str()), (&json!(estimated), ""), "{words}");
    }
}

#[test]
fn only_a_stated_weight_is_not_estimated() {
    let (_world, me) = careful_diary();
    let drink = usual().with(json!({"per": "100ml"}));
    let label = json!({"per": "serving", "kcal": 180, "source": "user_stated"});
    for (item, estimated) in [
        (weighed(100, "lecso"), false),
        (item("100 lecso", "lecso", 100, "g"), false),
        (item("2 x 150 g lecso", "lecso", 2, "piece").sized(150), false),
        (item("250 ml kvass", "kvass", 250, "ml").rated(drink), false),
        (item("a serving of glorp, 180 kcal", "glorp", 1, "serving").rated(label.clone()), false),
        (item("glorp, about 180 kcal", "glorp", 1, "serving").rated(label), true),
        (item("about 100 g lecso", "lecso", 100, "g").having(json!({"estimated": false})), true),
        (item("100 g or so of lecso", "lecso", 100, "g"), true),
        (item("a cup of lecso", "lecso", 1, "cup").sized(240), true),
        (weighed(100, "lecso").having(json!({"estimated": true})), true),
    ] {
        assert_eq!(me.preview(meal(std::slice::from_ref(&item)))["items"][0]["estimated"], estimated, "{item}");
    }
}

#[test]
fn the_threshold_decides_only_whether_to_ask() {
    for said in ["200 g whitefish", "200 g chicken", "200 g fish"] {
        let entries = [50, 150, 1000].map(|threshold| {
            let (_world, me) = diary();
            me.call("update_profile", json!({"materiality_kcal": threshold}));
            let entry = me.preview(meal(&[plain(said, &said["200 g ".len()..], 200, "g")]));
            (entry["status"] == "blocked", entry["items"][0]["ingredients"][0]["food_id"].clone())
        });
        assert!(entries.iter().all(|entry| *entry == entries[0]), "{said}: {entries:?}");
    }
}

#[test]
fn meat_beside_dry_rice_was_weighed_raw_and_an_answer_keeps_what_was_assumed() {
    let (_world, me) = diary();
    let chicken = plain("180 g chicken breast", "chicken breast", 180, "g");
    let beside = |said: &str, food: &str| meal(&[chicken.clone(), plain(said, food, 150, "g")]);
    let say = |reply: Value| reply["say"].text().to_owned();
    assert!(say(me.preview(beside("150 g dry rice", "rice, dry"))).contains("raw"));
    assert!(say(me.preview(beside("150 g raw carrots", "carrots, raw"))).contains("as cooked"));
    let asked = me.log(beside("150 g rice", "rice"));
    let answer = json!({"staging_id": asked["staging_id"], "reading": "2/rice.dry", "user_said": "dry"});
    let entry = say(me.call("commit_log", answer));
    assert!(
        entry.contains("150 g of dry rice") && entry.contains("as cooked") && !entry.contains("the rice"),
        "{entry}"
    );
}
