//! Days, trends and search.

use crate::support::*;

#[test]
fn unknown_is_absent_and_zero_is_zero() {
    let (_world, me) = diary();
    assert_eq!(me.day(DAY)["totals"], json!({"kcal": 0}));
    me.commit(meal(&[weighed(100, "glorp").rated(figures(0.0, 0.0, 0.0, 0.0).with(json!({"sugar_g": 0})))]));
    assert_eq!(me.day(DAY)["totals"], json!({"kcal": 0, "protein_g": 0, "carbs_g": 0, "fat_g": 0, "sugar_g": 0}));
    me.eat(100, "lecso", NOON);
    me.commit(meal(&[item("a banquet, about 600 kcal", "banquet", 1, "serving")
        .rated(json!({"per": "serving", "kcal": 600, "source": "user_stated"}))]));
    let day = me.day(DAY);
    assert_eq!(day["totals"]["incomplete"], json!(["protein_g", "carbs_g", "fat_g", "sugar_g"]));
    assert_eq!(
        day["quality"],
        json!({"kcal_pct_by_source": {"llm_knowledge": 25, "user_stated": 75}, "kcal_pct_estimated": 75})
    );
}

#[test]
fn three_thirds_round_like_the_whole() {
    let (_world, me) = diary();
    let third = item("a third of 100 g lecso", "lecso", 100, "g")
        .rated(figures(200.05, 12.0, 20.0, 8.0))
        .with(json!({"fraction": "1/3"}));
    for _ in 0..3 {
        me.commit(meal(std::slice::from_ref(&third)));
    }
    assert_eq!(me.kcal(DAY), 200.1);
}

#[test]
fn averages_skip_unlogged_days_and_keep_true_zeros() {
    let (_world, me) = diary();
    me.eat(300, "lecso", "2025-06-29");
    me.eat(150, "ugali", "2025-06-30");
    me.commit(meal(&[weighed(100, "glorp").rated(figures(0.0, 0.0, 0.0, 0.0))]).with(at("2025-07-02")));
    me.call("mark_day", json!({"date": "2025-07-02", "status": "complete"}));
    let trends = |more: Value| me.call("get_trends", json!({"from": "2025-06-28", "to": "2025-07-08"}).with(more));
    let weeks = trends(json!({"by": "week"}));
    assert_eq!(
        json!([weeks["days"], weeks["days_logged"], weeks["days_missing"], weeks["average"]["kcal"]]),
        json!([11, 3, 8, 300])
    );
    assert_eq!(weeks["periods"].each("/from"), json!(["2025-06-28", "2025-06-30", "2025-07-07"]));
    assert_eq!(weeks["periods"].each("/average/kcal"), json!([600, 150, null]));
    assert_eq!(trends(json!({"by": "month"}))["periods"].each("/to"), json!(["2025-06-30", "2025-07-08"]));

    let lecso = trends(json!({"food": "lesco"}));
    assert_eq!(
        json!([lecso["totals"]["kcal"], lecso["average"]["kcal"], lecso["food"]]),
        json!([600, 200, {"names": ["lecso"], "days_eaten": 1, "grams": 300}])
    );
}

#[test]
fn an_unfinished_today_joins_an_average_only_when_alone() {
    let (_world, me) = diary();
    let week = || me.call("get_trends", json!({}));
    me.eat(50, "lecso", "today");
    assert_eq!(json!([week()["days"], week()["average"]["kcal"]]), json!([7, 100]));
    me.eat(500, "lecso", "yesterday");
    assert_eq!(json!([week()["totals"]["kcal"], week()["average"]["kcal"]]), json!([1100, 1000]));
}

#[test]
fn a_range_is_at_most_a_hundred_periods() {
    let (_world, me) = diary();
    let by_day = |to| json!({"from": "2025-01-01", "to": to, "by": "day"});
    assert_eq!(me.call("get_trends", by_day("2025-04-10"))["periods"].list().len(), 100);
    me.refused("too_large", "get_trends", by_day("2025-04-11"));
    assert_eq!(me.call("get_trends", json!({"from": "2025-01-01", "to": "2025-04-11"}))["by"], "week");
    me.refused("invalid_argument", "get_trends", by_day("2024-12-31"));
}

#[test]
fn search_matches_every_word_with_typos_newest_first() {
    let (_world, me) = diary();
    let old = me.commit(meal(&[weighed(100, "Crème glorpée"), weighed(100, "beef glorp")]).with(at("2025-06-01")));
    me.eat(100, "beef glorp", "2025-06-02T19:00");
    let gone = me.eat(100, "ugali", "2025-06-03");
    me.call("remove_entry", json!({"id": gone["log_id"]}));
    me.call("rename_meal", json!({"meal_id": old["meal"]["id"], "name": "Birthday 100%"}));
    let dates = |arguments: Value| me.call("search_log", arguments)["meals"].each("/date");
    for (query, found) in [
        ("GLORPS", json!(["2025-06-02", "2025-06-01"])),
        ("golrp creme", json!(["2025-06-01"])),
        ("birthd", json!(["2025-06-01"])),
        ("beer", json!([])),
        ("ugali", json!([])),
        ("%", json!([])),
    ] {
        assert_eq!(dates(json!({"query": query})), found, "{query}");
    }
    assert_eq!(dates(json!({"query": "glorp", "meal_type": "dinner"})), json!(["2025-06-02"]));
    assert_eq!(dates(json!({"to": "2025-06-01"})), json!(["2025-06-01"]));
}

#[test]
fn pages_neither_skip_nor_repeat() {
    let (_world, me) = diary();
    let mut logged: Vec<Value> =
        (0..7).map(|n| me.eat(10 + n, "lecso", &format!("2025-06-0{}", 1 + n / 3))["meal"]["id"].clone()).collect();
    logged.reverse();
    for query in [json!(null), json!("lecso")] {
        let (mut seen, mut cursor) = (Vec::new(), Value::Null);
        for _ in 0..4 {
            let page = me.call("search_log", json!({"query": query, "limit": 2, "cursor": cursor}));
            seen.extend_from_slice(page["meals"].each("/id").list());
            cursor = page["next_cursor"].clone();
        }
        assert_eq!((&seen, cursor), (&logged, Value::Null));
    }
    me.refused("invalid_argument", "search_log", json!({"cursor": "page 2"}));
}

#[test]
fn a_reply_too_long_to_show_says_what_was_cut_and_keeps_its_totals() {
    let (_world, me) = diary();
    let parts: Vec<Value> = (0..50).map(|n| part(&format!("{} {n}", "glorp".repeat(30)), 1, "g")).collect();
    let entry = me.commit(
        json!({"utterance": "", "at": NOON, "items": vec![json!({"from_photo": true, "ingredients": parts}); 6]}),
    );
    for reply in [entry, me.day(DAY)] {
        assert!(reply["truncated"].text().contains("ingredients"));
        assert_eq!(reply["totals"]["kcal"], 600);
    }
}

#[test]
fn a_food_that_is_eaten_all_the_time_is_searched_by_the_same_rule() {
    let world = World::new();
    let me = world.mover();
    let years = (0..410).map(|day| {
        format!("{}-{:02}-{:02},beef glorp,Lunch,1,Each,100,4\n", 2020 + day / 300, 1 + day / 25 % 12, 1 + day % 25)
    });
    me.import(format!("Date,Name,Type,Quantity,Units,Calories,Fat (g)\n{}", years.collect::<String>()));
    me.commit(meal(&[weighed(100, "beef lecso"), weighed(100, "glorp")]).with(at("2025-06-01")));
    me.eat(100, "beef lecso", "2025-06-02");
    let gone = me.eat(100, "beef glorp", "2025-06-03");
    me.call("remove_entry", json!({"id": gone["log_id"]}));
    let dates = |query: &str| me.call("search_log", json!({"query": query, "limit": 2}))["meals"].each("/date");
    assert_eq!(dates("glorp beef"), json!(["2025-06-01", "2021-05-10"]));
    assert_eq!(dates("beef"), json!(["2025-06-02", "2025-06-01"]));
    assert_eq!(dates("the"), json!([]));
}
