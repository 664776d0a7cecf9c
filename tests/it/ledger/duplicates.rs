use crate::support::*;

#[test]
fn a_duplicate_is_the_same_content_within_ninety_minutes_or_the_same_meal() {
    let (_world, me) = diary();
    let entry = me.commit(meal(&[weighed(200, "lecso"), weighed(100, "ugali")]));
    let again = |lecso: Value, more: Value| {
        me.preview(meal(&[weighed(100, "Ugalis"), lecso]).with(more))["problems"].each("/scope")
    };
    let half = item("half of 400 g lecso", "lecso", 400, "g").with(json!({"fraction": "1/2"}));
    assert_eq!(again(half, at("2025-06-10T14:00")), json!(["other_meal"]));
    assert_eq!(again(weighed(200, "lecso"), at("2025-06-10T11:00")), json!(["other_meal"]));
    assert_eq!(again(weighed(200, "lecso"), at("2025-06-10T14:01")), json!([]));
    assert_eq!(again(item("200.4 g lecso", "lecso", 200.4, "g"), json!({})), json!(["other_meal"]));
    assert_eq!(again(item("200.5 g lecso", "lecso", 200.5, "g"), json!({})), json!([]));
    assert_eq!(
        again(weighed(200, "lecso"), json!({"at": "18:00", "meal_id": entry["meal"]["id"]})),
        json!(["same_meal"])
    );
    me.call("remove_entry", json!({"id": entry["log_id"]}));
    assert_eq!(again(weighed(200, "lecso"), json!({})), json!([]));
}

#[test]
fn another_helping_is_no_duplicate_unless_it_is_a_retry() {
    let (world, me) = diary();
    me.eat(200, "lecso", NOON);
    let another = meal(&[item("another 200 g lecso", "lecso", 200, "g")]);
    assert_eq!(me.log(another.clone())["status"], "committed");
    world.age("meal_logs", "logged_at", "100 seconds");
    assert_eq!(findings(&me.log(another.clone())), "duplicate");
    world.age("meal_logs", "logged_at", "20 seconds");
    assert_eq!(me.log(another)["status"], "committed");
}

#[test]
fn names_in_other_scripts_are_different_foods() {
    let (_world, me) = diary();
    for food in ["納豆", "牛乳", "乳牛", "квас", "김밥", "كبسة", "ส้มตำ", "दाल", "दिल", "🍕", "🌮", "???", "!!!"]
    {
        let said = format!("20 g {food}");
        assert_eq!(findings(&me.log(meal(&[item(&said, food, 20, "g")]))), "", "{food}");
        assert_eq!(me.call("search_log", json!({"query": food}))["meals"].list().len(), 1, "{food}");
    }
}

#[test]
fn a_duplicate_that_appears_after_the_draft_is_rejected_once() {
    let (_world, me) = diary();
    let draft = me.preview(meal(&[weighed(200, "lecso")]));
    me.eat(200, "lecso", NOON);
    let accepting = json!({"staging_id": draft["staging_id"], "accept": ["duplicate"], "user_said": "yes"});
    me.refused("gate_rejected", "commit_log", accepting.clone());
    assert_eq!(me.call("commit_log", accepting)["day"]["totals"]["kcal"], 800);
}

#[test]
fn a_lost_race_leaves_no_empty_meal() {
    let world = World::new();
    let copies = world.copies(3);
    for day in 1..=5 {
        let lecso = meal(&[weighed(200, "lecso")]).with(at(&format!("2025-02-0{day}")));
        let drafts: Vec<_> = copies.iter().map(|copy| (copy, copy.preview(lecso.clone()))).collect();
        let outcomes =
            race(&drafts, |(copy, draft)| copy.try_call("commit_log", json!({"staging_id": draft["staging_id"]})));
        assert_eq!(outcomes.iter().filter(|outcome| outcome.is_ok()).count(), 1);
    }
    assert_eq!(world.sql("select count(*) from meals"), "5");
}
