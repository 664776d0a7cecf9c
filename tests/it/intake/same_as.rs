use crate::support::*;

fn again(said: &str, source: impl Into<Value>, more: Value) -> Value {
    json!({"utterance": said, "items": [json!({"said": said, "same_as": source.into()}).with(more)], "at": "2025-07-01"})
}

#[test]
fn an_item_a_log_or_a_meal_is_copied_with_its_frozen_numbers() {
    let (_world, me) = diary();
    let half = item("half of some lecso", "lecso", 400, "g").with(json!({"fraction": "1/2"}));
    let entry = me.commit(meal(&[half, weighed(100, "ugali")]).with(json!({"meal_name": "Big Tuesday"})));
    me.commit(meal(&[weighed(50, "glorp")]).with(json!({"meal_id": entry["meal"]["id"]})));
    me.commit(meal(&[weighed(300, "ugali").rated(figures(100.0, 6.0, 10.0, 4.0))]).with(at("2025-06-20")));

    for (source, kcal) in [
        (&entry["items"][0]["id"], 400),
        (&entry["log_id"], 600),
        (&entry["meal"]["id"], 700),
        (&json!("big tuesday"), 700),
    ] {
        let draft = me.preview(again("the same", source.clone(), json!({})));
        assert_eq!((findings(&draft).as_str(), &draft["totals"]["kcal"]), ("", &json!(kcal)));
    }
    let third = me.log(again("a third of that", entry["log_id"].clone(), json!({"fraction": "1/3"})));
    assert_eq!(
        json!([third["status"], third["items"].each("/fraction"), third["items"].each("/estimated")]),
        json!(["committed", ["1/6", "1/3"], [true, false]])
    );
}

#[test]
fn words_find_a_meal_by_day_and_type() {
    let (_world, me) = diary();
    me.eat(100, "lecso", "yesterday 19:00");
    me.eat(50, "ugali", "yesterday 19:30");
    me.eat(10, "glorp", "yesterday 08:00");
    let found = |words: &str| me.preview(again("the same", words, json!({})));
    for words in ["yesterday dinner", "Yesterday's supper", "last night", "dinner"] {
        assert_eq!(found(words)["totals"]["kcal"], 300, "{words}");
    }
    assert_eq!(found("my usual glorp")["totals"]["kcal"], 20);
    for words in ["today", "yesterday lunch", "no such meal"] {
        assert_eq!(findings(&found(words)), "unresolved_food", "{words}");
    }
}

#[test]
fn without_takes_out_just_the_food_that_it_names() {
    let (_world, me) = diary();
    let parts = [part("lecso", 100, "g"), part("smoked cheddar cheese", 20, "g")];
    let entry = me.commit(meal(&[
        json!({"said": "a hotpot", "name": "hotpot", "ingredients": parts}),
        weighed(50, "ham and egg pie"),
    ]));
    for (said, without, kcal, found) in [
        ("same but no cheese", json!(["cheese"]), 300, ""),
        ("same, no hotpot", json!(["hotpots"]), 100, ""),
        ("same but no egg", json!(["egg"]), 340, "unresolved_food"),
        ("same but no cheese", json!(null), 340, "left:cheese"),
        ("same plus more lecso", json!(null), 340, "left:lecso"),
        ("same plus toast", json!(null), 340, "unclaimed_text:toast"),
        ("half of that", json!(null), 340, "left:half"),
    ] {
        let draft = me.preview(again(said, entry["log_id"].clone(), json!({"without": without})));
        assert_eq!((&draft["totals"]["kcal"], findings(&draft).as_str()), (&json!(kcal), found), "{said}");
    }
}

#[test]
fn what_a_draft_refers_to_must_still_be_live_at_its_commit() {
    let (_world, me) = diary();
    let entry = me.eat(200, "lecso", NOON);
    let copy = again("the same", entry["log_id"].clone(), json!({}));
    let drafts = [
        me.preview(copy.clone()),
        me.preview(meal(&[weighed(10, "ugali")]).with(json!({"meal_id": entry["meal"]["id"]}))),
    ];
    me.call("remove_entry", json!({"id": entry["log_id"]}));
    for draft in drafts {
        me.refused("conflict", "commit_log", json!({"staging_id": draft["staging_id"]}));
    }
    me.refused("conflict", "log_food", copy);
}

#[test]
fn the_rest_or_all_of_an_unfinished_dish_is_not_its_share_again() {
    let (_world, me) = diary();
    let unfinished = item("2/3 of 300 g lecso", "lecso", 300, "g").with(json!({"fraction": "2/3"}));
    let source = me.commit(meal(&[unfinished]))["log_id"].clone();
    for (said, fraction, kcal) in [
        ("the lecso again", None, 400),
        ("the rest of the lecso", None, 200),
        ("the rest of the lecso", Some("1/3"), 200),
        ("the rest of the lecso", Some("1/2"), 200),
        ("the lecso, and I ate the whole thing", None, 600),
        ("half as much lecso, all of it cold", Some("1/2"), 200),
    ] {
        let draft = me.preview(again(said, source.clone(), json!({"fraction": fraction})));
        assert_eq!((findings(&draft).as_str(), &draft["totals"]["kcal"]), ("", &json!(kcal)), "{said} {fraction:?}");
    }
}

#[test]
fn a_meal_that_is_named_after_some_of_its_foods_is_copied_whole() {
    let (_world, me) = diary();
    me.commit(meal(&[weighed(100, "lecso"), weighed(50, "ugali"), weighed(25, "glorp")]).with(at(NOON)));
    let kcal = |name: &str| me.preview(again(name, name, json!({})))["totals"]["kcal"].clone();
    assert_eq!([kcal("lecso and ugali lunch"), kcal("the lecso lunch"), kcal("lecso and ugali")], [350, 350, 300]);
}

#[test]
fn of_two_dinners_the_words_pick_the_one_whose_food_they_name() {
    let (_world, me) = diary();
    for (food, time) in [("chocolate", "yesterday 18:30"), ("salmon", "yesterday 19:00")] {
        let call = meal(&[plain(&format!("50 g {food}"), food, 50, "g")]);
        me.commit(call.with(json!({"at": time, "meal_type": "dinner"})));
    }
    let names = |said: &str| me.preview(again(said, "yesterday dinner", json!({})))["items"].each("/name");
    assert_eq!(names("the same salmon"), json!(["salmon"]));
    assert_eq!(names("the same dinner, salmon and all"), json!(["chocolate", "salmon"]));
    let more = json!({"changes": [{"food": "salmon", "amount": 80, "unit": "g"}]});
    assert_eq!(me.preview(again("the same but 80 g salmon", "yesterday dinner", more))["items"].list().len(), 2);
}
