//! What a reply says of what was logged, and `macromcp explain`.

use crate::support::*;

fn chicken_and_rice() -> Value {
    let items = [
        plain("7oz grilled chicken breast", "chicken breast, cooked", 7, "oz"),
        plain("a cup of rice", "rice", 1, "cup"),
    ];
    meal(&items).with(json!({"at": null}))
}

#[test]
fn an_entry_names_its_rows_and_can_be_spoken() {
    let (_world, me) = diary();
    me.call("set_targets", json!({"kcal": 2000}));
    let entry = me.log(chicken_and_rice());
    assert_eq!(
        entry["say"],
        "Logged 7 oz of chicken breast and 1 cup of rice, 533 kcal. Today comes to 533 kcal, with 1467 left."
    );
    assert_eq!(entry["items"][1]["ingredients"][0]["matched"], "Rice, white, long-grain, regular, enriched, cooked");
    let day = me.call("get_day", json!({}));
    assert_eq!(day["meals"][0]["logs"][0]["items"], entry["items"]);
    assert_eq!(day["say"], "Today comes to 533 kcal, with 1467 left.");
    assert_eq!(me.eat(100, "lecso", NOON)["items"][0]["ingredients"][0]["matched"], Value::Null);
}

#[test]
fn a_draft_says_every_question_largest_first() {
    let (_world, me) = diary();
    let items = [plain("100 g pasta", "pasta", 100, "g"), item("a plate of ugali", "ugali", 1, "plate").sized(400)];
    assert_eq!(
        me.log(meal(&items))["say"],
        "Did you have about 400 g of ugali, or more, or less? Did you weigh the pasta cooked or dry?"
    );
}

#[test]
fn the_kitchens_replies_can_be_spoken() {
    let (_world, me) = diary();
    me.stock(&[("cooked rice", 500), ("cooked chicken breast", 400)]);
    let plan = me.call("plan_meal", json!({"kcal": {"min": 480, "max": 520}}));
    let cart = me.call("shop", json!({"action": "propose", "items": [{"food": "oats", "amount": 500, "unit": "g"}]}));
    assert_eq!(
        json!([me.call("get_pantry", json!({}))["say"], plan["say"], cart["say"]]),
        json!([
            "In stock: 400 g chicken (lean breast) and 500 g rice (cooked). Use soon: chicken, lean breast.",
            "Have 160 g chicken (lean breast) and 175 g rice (cooked), 492 kcal with 54 g protein.",
            "I suggest buying 500 g oats (dry)."
        ])
    );
}

#[test]
fn food_that_plainly_has_no_alcohol_does_not_make_it_incomplete() {
    let (_world, me) = diary();
    let beer = plain("330 ml lager", "lager", 330, "ml");
    let incomplete = |other: Value| {
        let totals = me.preview(meal(&[beer.clone(), other]))["totals"].clone();
        totals["incomplete"].as_array().is_some_and(|names| names.contains(&json!("alcohol_g")))
    };
    let unexplained = json!({"kcal": 200, "per": "serving", "source": "user_stated"});
    assert!(!incomplete(weighed(100, "lecso")));
    assert!(incomplete(item("a glorp, 200 kcal", "glorp", 1, "serving").rated(unexplained)));
}

#[test]
fn explain_prints_each_stage_and_stores_nothing() {
    let world = World::new();
    let name = world.add("UTC", None);
    let printed = succeeds(world.command(&name).args(["explain", &chicken_and_rice().to_string()]));
    let stages: Vec<&str> = printed.lines().filter(|line| !line.starts_with(' ')).collect();
    assert_eq!(
        stages.join(" "),
        "request read anchor evidence recall candidates measure account rules decide freeze render Nothing was stored."
    );
    assert!(printed.contains(r#"reading="rice.cooked""#) && printed.contains(r#"status="committed""#), "{printed}");
    assert_eq!(world.sql("select (select count(*) from meal_logs) + (select count(*) from drafts)"), "0");
    assert!(fails(world.command(&name).args(["explain", r#"{"utterance": "x"}"#])).contains("items"));
}

#[test]
fn a_range_of_over_100_months_goes_by_year() {
    let (_world, me) = diary();
    me.eat(100, "lecso", "2016-03-01");
    me.eat(300, "lecso", "2016-11-01");
    let by = |to: &str| me.call("get_trends", json!({"from": "2016-02-15", "to": to}));
    assert_eq!((&by("2024-05-31")["by"], &by("2024-06-01")["by"]), (&json!("month"), &json!("year")));
    let first = &by("2025-06-01")["periods"][0];
    assert_eq!(json!([first["from"], first["to"], first["average"]["kcal"]]), json!(["2016-02-15", "2016-12-31", 400]));
}

#[test]
fn a_search_for_foods_that_are_eaten_daily_finds_only_the_meals_that_have_them_all() {
    let world = World::new();
    let me = world.mover();
    let days = chrono::NaiveDate::from_ymd_opt(2024, 1, 1).unwrap().iter_days().take(410);
    let rows: String = days.map(|day| format!("{day},Lunch,Lecso,300\n{day},Dinner,Ugali,200\n")).collect();
    me.import(format!("Date,Meal,Food,Calories\n{rows}2024-02-02,Lunch,Ugali,50\n2024-03-03,Dinner,Laksa,50\n"));
    let dates = |query: &str| me.call("search_log", json!({"query": query}))["meals"].each("/date");
    assert_eq!([dates("lecso ugali"), dates("ugali laksa")], [json!(["2024-02-02"]), json!(["2024-03-03"])]);
    me.call("rename_meal", json!({"meal_id": me.day("2024-05-05")["meals"][1]["id"], "name": "Lecso night"}));
    assert_eq!(dates("lecso ugali"), json!(["2024-05-05", "2024-02-02"]));
}

#[test]
fn what_was_eaten_and_what_is_left_add_up_to_the_target() {
    let (_world, me) = diary();
    me.call("set_targets", json!({"from": DAY, "kcal": 2000}));
    let entry = me.log(meal(&[plain("150 g banana", "banana", 150, "g")]));
    assert!(entry["say"].text().ends_with("comes to 134 kcal, with 1866 left."), "{entry}");
}

#[test]
fn a_count_is_read_back_in_the_users_plural_and_a_correction_as_one() {
    let (_world, me) = diary();
    let entry = me.commit(meal(&[plain("2 eggs", "egg", 2, "whole"), plain("3 slices of toast", "toast", 3, "slice")]));
    assert!(entry["say"].text().starts_with("Logged 2 eggs and 3 slices of toast, "), "{entry}");
    let changes = json!([{"item_id": entry["items"][0]["id"], "amount": 1}]);
    let correction = json!({"log_id": entry["log_id"], "utterance": "just 1 of the eggs", "changes": changes});
    let corrected = me.confirm(&me.call("supersede_log", correction));
    assert!(corrected["say"].text().starts_with("Corrected to 1 egg and 3 slices of toast, "), "{corrected}");
}

#[test]
fn an_amount_is_said_as_a_person_would() {
    let (_world, me) = diary();
    let half = json!({"fraction": "1/2"});
    for (item, said) in [
        (item("2 oreos", "Oreos", 2, "cookie").sized(11), "2 Oreos,"),
        (item("3 idli", "idli", 3, "piece").sized(40), "3 pieces of idli,"),
        (item("2 katori lecso", "lecso", 2, "katori").sized(100), "2 katori of lecso,"),
        (
            item("half of a quarter cup of lecso", "lecso", 0.25, "cup").sized(200).with(half.clone()),
            "1/8 cup of lecso,",
        ),
        (item("1.5 cups of lecso", "lecso", 1.5, "cup").sized(200), "1 1/2 cups of lecso,"),
        (item("half a tin of lecso", "lecso, tinned", 1, "tin").sized(400).with(half), "half a tin of lecso,"),
        (item("2 glorp with jam", "glorp with jam", 2, "whole").sized(30), "2 glorp with jam,"),
        (
            item("a ham, egg and glorp roll", "ham, egg and glorp roll", 1, "whole").sized(150),
            "1 ham, egg and glorp roll,",
        ),
    ] {
        let entry = me.commit(meal(&[item]));
        assert!(entry["say"].text().starts_with(&format!("Logged {said}")), "{}", entry["say"]);
    }
    me.commit(meal(&[plain("2 eggs", "egg", 2, "large")]));
    let again = me.log(meal(&[json!({"said": "the same", "same_as": "egg"})]).with(at("2025-06-12")));
    assert!(again["say"].text().starts_with("Logged 2 large eggs,"), "{again}");
}

#[test]
fn a_size_is_said_in_the_members_units_and_next_does_not_repeat_it() {
    let (_world, me) = diary();
    me.call("update_profile", json!({"weight_unit": "lb"}));
    let entry = me.log(meal(&[item("2 glorps", "glorp", 2, "whole").sized(85)]));
    assert!(entry["say"].text().contains(" I took the glorps as 3 oz each. "), "{entry}");
    assert_eq!(entry["next"], "Logged.");
}

#[test]
fn a_long_name_is_never_cut_in_the_middle_of_its_list() {
    let (_world, me) = diary();
    for (name, spoken) in [
        ("Zorb burrito with Mexican rice, black beans, cheese, sour cream, salsa", "Zorb burrito, "),
        ("Zorb (square) breakfast roll", "Zorb breakfast roll, "),
        ("gingelly (sesame) paste", "gingelly paste, "),
    ] {
        let draft = me.preview(meal(&[item("100 g zorb", name, 100, "g")]));
        assert!(draft["say"].text().contains(&format!("100 g of {spoken}")), "{draft}");
    }
}

#[test]
fn a_size_that_replaced_the_callers_is_said_however_little_energy_it_has_beside_the_rest() {
    let (_world, me) = diary();
    let larger = ["lecso", "ugali"].map(|food| item(&format!("a {food}"), food, 1, "whole").sized(200));
    let banana = plain("a banana", "banana", 1, "medium").sized(150);
    let draft = me.preview(meal(&[&larger[..], &[banana]].concat()));
    assert!(draft["say"].text().contains("the medium banana as 118 g"), "{draft}");
}

#[test]
fn a_doubt_of_the_callers_that_is_too_small_to_ask_about_is_told() {
    let world = World::new();
    let me = world.member_in("UTC");
    me.call("update_profile", json!({"materiality_kcal": 150}));
    let say = |grams: u32, gap: Value| {
        let reply = me.call("log_food", meal(&[weighed(grams, "lecso").with(json!({"gaps": [gap]}))]));
        assert_eq!(reply["status"], "committed", "{reply}");
        reply["say"].text().to_owned()
    };
    let fried = |kcal: u32| {
        let readings = json!([{"label": "in oil", "kcal_per_100g": kcal}, {"label": "no oil", "kcal_per_100g": 200}]);
        json!({"kind": "cooking_fat", "readings": readings})
    };
    assert!(say(100, fried(320)).contains("I took the lecso as \"no oil\"."));
    assert!(!say(110, fried(220)).contains("oil"));
    assert!(say(150, json!({"kind": "composite"})).contains("I guessed how the lecso was made."));
}

#[test]
fn a_kind_that_the_words_chose_against_the_callers_is_said() {
    let (_world, me) = diary();
    for (said, food, remark) in [
        ("100 g skim milk", "whole milk", "I took the milk as skimmed"),
        ("300 g grilled ribeye", "ribeye steak, raw", "as cooked"),
    ] {
        let grams: u32 = said[..3].parse().unwrap();
        let draft = me.preview(meal(&[plain(said, food, grams, "g")]));
        assert!(draft["say"].text().contains(remark), "{draft}");
    }
}

#[test]
fn a_dry_bowl_of_cereal_and_a_heading_that_was_set_aside_are_said_as_they_are() {
    let (_world, me) = diary();
    let cereal =
        plain("a bowl of corn flakes", "corn flakes", 1, "bowl").sized(35).rated(figures(378.0, 7.0, 84.0, 1.0));
    let dry = me.commit(meal(std::slice::from_ref(&cereal)));
    assert!(dry["say"].text().contains("counted no milk with the corn flakes"), "{dry}");
    let wet = me.commit(meal(&[cereal, plain("150 g milk", "milk", 150, "g")]));
    assert!(!passed_on(&wet).contains("no milk"), "{wet}");
    let headed =
        json!({"utterance": "curry night. 100 g lecso", "items": [weighed(100, "lecso")], "ignore": ["curry night"]});
    assert!(me.log(headed)["next"].text().contains("counted nothing more for curry"));
}

#[test]
fn a_large_guess_is_said_in_whole_ounces() {
    let world = World::new();
    let me = world.member_in("America/Chicago");
    let draft = me.preview(meal(&[item("a bowl of lecso", "lecso", 1, "bowl").sized(450)]));
    assert!(draft["say"].text().contains("about 16 oz"), "{draft}");
}
