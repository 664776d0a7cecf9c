use crate::support::*;

fn change(entry: &Value, words: &str, fields: Value) -> Value {
    json!({"log_id": entry["log_id"], "utterance": words, "changes": [fields.with(json!({"item_id": entry["items"][0]["id"]}))]})
}

fn two_items(me: &Member) -> Value {
    me.commit(meal(&[weighed(200, "lecso"), weighed(100, "ugali")]))
}

#[test]
fn each_kind_of_change_leaves_the_rest_alone() {
    let (_world, me) = diary();
    let entry = two_items(&me);
    let lighter = figures(100.0, 6.0, 10.0, 4.0);
    for (words, fields, kcal, found) in [
        ("it was 150 g, with no toast", json!({"amount": 150}), 500, ""),
        ("make it half a kilo", json!({"amount": 0.5, "unit": "kg"}), 1200, ""),
        ("I only ate half", json!({"fraction": "1/2"}), 400, ""),
        ("it was glorp", json!({"food": "glorp", "nutrition": lighter}), 400, ""),
        ("the label says 50 kcal", json!({"nutrition": {"per": "100g", "kcal": 50, "source": "user_stated"}}), 300, ""),
        ("I didn't eat the lecso", json!({"remove": true}), 200, ""),
        ("it was 150 g", json!({"amount": 15}), 230, "missing_quantity=270"),
        ("it was 2 cups", json!({"amount": 2, "unit": "cup"}), 200, "unresolved_amount"),
        ("it was glorp", json!({"food": "glorp"}), 200, "unresolved_food"),
        ("the ugali was 150 g", json!({"amount": 150}), 500, "unanchored_item missing_quantity=180"),
        ("no ugali after all", json!({"remove": true}), 200, "unanchored_item"),
    ] {
        let draft = me.call("supersede_log", change(&entry, words, fields).with(json!({"preview": true})));
        assert_eq!((&draft["day"]["totals"]["kcal"], findings(&draft).as_str()), (&json!(kcal), found), "{words}");
        assert_eq!(draft["items"].list().last().unwrap()["totals"], entry["items"][1]["totals"]);
    }
    assert_eq!(me.kcal(DAY), 600);
}

#[test]
fn a_new_amount_under_an_old_fraction_is_pointed_out() {
    let (_world, me) = diary();
    let entry = me.commit(meal(&[item("half of 300 g lecso", "lecso", 300, "g").with(json!({"fraction": "1/2"}))]));
    let fixed = me.call("supersede_log", change(&entry, "it was 200 g", json!({"amount": 200})));
    assert!(fixed["totals"]["kcal"] == 200 && fixed["next"].text().contains("1/2 of that amount"), "{fixed}");
}

#[test]
fn one_ingredient_of_several_is_changed_by_name() {
    let (_world, me) = diary();
    let entry = me.commit(meal(&[json!({"said": "a hotpot", "name": "hotpot", "ingredients": [part("lecso", 100, "g"), part("dry ugali", 50, "g")]})]));
    assert!(
        me.refused("invalid_argument", "supersede_log", change(&entry, "80 g", json!({"amount": 80})))
            .contains("lecso; dry ugali")
    );
    let fixed = me.call("supersede_log", change(&entry, "80 g ugali", json!({"ingredient": "ugali", "amount": 80})));
    assert_eq!(
        (fixed["status"].text(), fixed["items"][0]["ingredients"].each("/grams")),
        ("committed", json!([100, 80]))
    );
    let fewer = me.call("supersede_log", change(&fixed, "no lecso", json!({"ingredient": "lecso", "remove": true})));
    assert_eq!(fewer["totals"]["kcal"], 160);
}

#[test]
fn a_correction_never_retires_an_entry_without_a_replacement() {
    let (_world, me) = diary();
    let entry = me.eat(200, "lecso", NOON);
    me.refused("invalid_argument", "supersede_log", change(&entry, "nothing", json!({"remove": true})));
    me.refused("invalid_argument", "supersede_log", json!({"log_id": entry["log_id"], "utterance": "hm"}));
    me.refused("too_large", "supersede_log", change(&entry, "21 kg", json!({"amount": 21, "unit": "kg"})));
    let blocked = me.call("supersede_log", change(&entry, "a cup", json!({"amount": 1, "unit": "cup"})));
    me.refused("gate_rejected", "commit_log", json!({"staging_id": blocked["staging_id"]}));
    assert_eq!(me.day(DAY)["meals"][0]["logs"].each("/id"), json!([entry["log_id"]]));
}

#[test]
fn only_the_newest_of_a_chain_can_be_acted_on() {
    let (_world, me) = diary();
    let first = me.eat(200, "lecso", NOON);
    let second = me.call("supersede_log", change(&first, "150 g", json!({"amount": 150})));
    let third = me.call("supersede_log", change(&second, "120 g", json!({"amount": 120})));
    let newest = third["log_id"].text();
    assert!(me.refused("conflict", "supersede_log", change(&first, "90 g", json!({"amount": 90}))).contains(newest));
    assert!(me.refused("conflict", "remove_entry", json!({"id": second["log_id"]})).contains(newest));
    me.call("remove_entry", json!({"id": newest}));
    assert_eq!(me.kcal(DAY), 0);
    assert!(me.refused("conflict", "supersede_log", change(&third, "90 g", json!({"amount": 90}))).contains(newest));
}

#[test]
fn moving_keeps_what_was_not_mentioned() {
    let (_world, me) = diary();
    let entry = me.commit(meal(&[weighed(200, "lecso")]).with(at("2025-06-11T01:15")));
    let dinner = me.eat(100, "ugali", "2025-06-10T19:00")["meal"]["id"].clone();
    let moved = |more: Value| {
        let draft = me.call(
            "supersede_log",
            json!({"log_id": entry["log_id"], "utterance": "move it", "preview": true}).with(more),
        );
        json!([draft["eaten_at"], draft["meal"]["date"], draft["meal"]["name"], draft["meal"]["id"]])
    };
    assert_eq!(moved(at("2025-01-05")), json!(["2025-01-06T01:15:00+01:00", "2025-01-05", "Snack", null]));
    assert_eq!(moved(at("23:00")), json!(["2025-06-10T23:00:00+02:00", DAY, "Snack", entry["meal"]["id"]]));
    assert_eq!(moved(json!({"meal_type": "Post-workout"})), json!([entry["eaten_at"], DAY, "Post-workout", null]));
    assert_eq!(moved(json!({"meal_id": dinner})), json!([entry["eaten_at"], DAY, "Dinner", dinner]));
    assert_eq!(
        moved(json!({"timezone": "Asia/Tokyo"})),
        json!(["2025-06-11T08:15:00+09:00", "2025-06-11", "Snack", null])
    );
}

#[test]
fn of_racing_corrections_one_wins() {
    let world = World::new();
    let copies = world.copies(3);
    let entry = copies[0].eat(200, "lecso", NOON);
    let outcomes =
        race(&copies, |copy| copy.try_call("supersede_log", change(&entry, "150 g", json!({"amount": 150}))));
    let losses: Vec<String> = outcomes.into_iter().filter_map(|outcome| Some(outcome.err()?.code)).collect();
    assert_eq!((losses, copies[0].kcal(DAY)), (vec!["conflict".into(); 2], json!(300)));
}

#[test]
fn restoring_a_corrected_log_undoes_the_correction_with_its_day_and_its_stock() {
    let (_world, me) = diary();
    me.stock(&[("cheddar", 500)]);
    let first = me.eat_now(100, "cheddar", json!({}));
    let second = me.call("supersede_log", change(&first, "300 g", json!({"amount": 300})));
    me.call("supersede_log", json!({"log_id": second["log_id"], "utterance": "earlier", "at": DAY}));
    let undo = || me.call("remove_entry", json!({"id": first["log_id"], "restore": true}));
    let undone = undo();
    assert_eq!((me.kcal("today"), me.kcal(DAY), me.pantry()), (json!(404), json!(0), json!({"cheddar": 400})));
    assert_eq!((&undone["status"], &undo()["id"]), (&json!("restored"), &undone["id"]));
    me.call("remove_entry", json!({"id": undone["id"]}));
    undo();
    assert_eq!((me.kcal("today"), me.pantry()), (json!(404), json!({"cheddar": 400})));
}

#[test]
fn a_correction_is_not_undone_into_a_batch_that_has_run_out() {
    let (_world, me) = diary();
    me.call(
        "save_recipe",
        json!({"name": "pot", "batch": true, "servings": 3, "ingredients": [part("lecso", 600, "g")]}),
    );
    let first = me.commit(meal(&[plain("2 servings of pot", "pot", 2, "serving")]));
    me.call("supersede_log", change(&first, "1 serving", json!({"amount": 1})));
    me.commit(meal(&[plain("2 servings of pot", "pot", 2, "serving")]).with(at("2025-06-11")));
    assert!(me.refused("conflict", "remove_entry", json!({"id": first["log_id"], "restore": true})).contains("batch"));
}

#[test]
fn the_old_total_in_a_correction_of_figures_is_no_amount() {
    let (_world, me) = diary();
    let entry = me.commit(meal(&[item("12 glorps", "glorp", 12, "piece").sized(50)]));
    let lighter = figures(200.0, 38.0, 2.0, 4.5).with(json!({"per": "serving"}));
    let fields = json!({"amount": 1, "unit": "serving", "nutrition": lighter});
    let corrected = me.call("supersede_log", change(&entry, "1200?? the app says 200 cal for 12", fields));
    assert_eq!((corrected["status"].text(), kcal_of(&corrected)), ("committed", 200.0), "{corrected}");
}

#[test]
fn a_serving_can_leave_out_or_halve_an_ingredient_and_is_still_a_serving_of_the_pot() {
    let (_world, me) = diary();
    let ingredients = [grams_of("rice, dry", 400), part("lecso", 800, "g")];
    let pot =
        me.call("save_recipe", json!({"name": "rice prep", "batch": true, "servings": 8, "ingredients": ingredients}));
    let whole = me.commit(meal(&[plain("a serving of rice prep", "rice prep", 1, "serving")]));
    assert_eq!(kcal_of(&whole), 382.5);
    let halved =
        json!({"said": "prep again but I left half the rice", "changes": [{"food": "rice", "fraction": "1/2"}]});
    let by_name = plain("rice prep, no lecso", "rice prep", 1, "serving").with(json!({"without": ["lecso"]}));
    for (day, item, kcal, said) in [
        (11, halved.with(json!({"same_as": whole["log_id"]})), 291.3, "I counted 1/2 of the rice"),
        (12, halved.with(json!({"same_as": pot["food_id"]})), 291.3, "I counted 1/2 of the rice"),
        (13, by_name, 182.5, "I counted none of the lecso"),
    ] {
        let entry = me.log(meal(&[item]).with(at(&format!("2025-06-{day}"))));
        assert_eq!((entry["status"].text(), kcal_of(&entry)), ("committed", kcal), "{entry}");
        assert!(entry["say"].text().contains(said), "{entry}");
    }
    let fields = json!({"ingredient": "rice", "fraction": "1/2"});
    assert_eq!(kcal_of(&me.confirm(&me.call("supersede_log", change(&whole, "I left half the rice", fields)))), 291.3);
    assert_eq!(me.call("search_foods", json!({"food_id": pot["food_id"]}))["foods"][0]["left"]["servings"], 4);
}

#[test]
fn a_fraction_of_one_ingredient_of_a_dish_leaves_the_others_whole() {
    let (_world, me) = diary();
    let parts = [part("lecso", 200, "g"), part("ugali", 100, "g")];
    let entry = me.commit(meal(&[json!({"said": "200 g lecso with 100 g ugali", "ingredients": parts})]));
    let fields = json!({"ingredient": "ugali", "fraction": "1/2"});
    assert_eq!(kcal_of(&me.call("supersede_log", change(&entry, "I only ate half the ugali", fields))), 500.0);
}

#[test]
fn just_one_food_names_what_stays() {
    let (_world, me) = diary();
    let entry = me.commit(meal(&[weighed(100, "lecso"), weighed(50, "ugali")]));
    let remove = |words: &str| {
        let changes = json!([{"item_id": entry["items"][1]["id"], "remove": true}]);
        me.call("supersede_log", json!({"log_id": entry["log_id"], "utterance": words, "changes": changes}))
    };
    assert_eq!([&remove("drop the lecso")["status"], &remove("no just the lecso")["status"]], ["blocked", "committed"]);
}

#[test]
fn a_repeat_copies_no_more_than_the_words_mean() {
    let (_world, me) = diary();
    me.commit(meal(&[weighed(400, "lecso"), weighed(20, "coffee")]).with(at("2025-06-02 08:00")));
    me.commit(meal(&[weighed(100, "ugali")]).with(json!({"at": "2025-06-02 17:00", "meal_type": "post_workout"})));
    let copy = |said: &str, source: &str| me.preview(meal(&[json!({"said": said, "same_as": source})]));
    assert_eq!(kcal_of(&copy("the same again", "2025-06-02 post_workout")), 200.0);
    assert_eq!(findings(&copy("coffee same as always", "2025-06-02 breakfast")), "composite=800");
    assert_eq!(findings(&copy("lecso same as always", "2025-06-02 breakfast")), "");
}

#[test]
fn restoring_the_correction_itself_says_which_log_to_restore() {
    let (_world, me) = diary();
    let entry = me.commit(meal(&[weighed(100, "lecso")]));
    let changes = json!([{"item_id": entry["items"][0]["id"], "amount": 150}]);
    let mended = me.call("supersede_log", json!({"log_id": entry["log_id"], "utterance": "150 g", "changes": changes}));
    let refusal = me.refused("conflict", "remove_entry", json!({"id": mended["log_id"], "restore": true}));
    assert!(refusal.contains(&format!("restore {}", entry["log_id"].text())), "{refusal}");
}

#[test]
fn the_entries_of_a_meal_that_are_moved_in_turn_stay_one_meal() {
    let (_world, me) = diary();
    let first = me.commit(meal(&[weighed(100, "lecso")]));
    let second = me.commit(meal(&[weighed(50, "bigos")]).with(json!({"meal_id": first["meal"]["id"]})));
    for entry in [first, second] {
        me.call(
            "supersede_log",
            json!({"log_id": entry["log_id"], "utterance": "it was yesterday", "at": "yesterday"}),
        );
    }
    assert_eq!(
        me.day("yesterday")["meals"].each("/logs").list().iter().map(|logs| logs.list().len()).collect::<Vec<_>>(),
        [2]
    );
}

#[test]
fn a_packets_energy_alone_keeps_the_macros_in_proportion() {
    let (_world, me) = diary();
    let first = me.eat(100, "lecso", NOON);
    let packet = json!({"per": "100g", "kcal": 300, "source": "user_stated"});
    let changes = [json!({"item_id": first["items"][0]["id"], "nutrition": packet})];
    let words = "the box says 300 kcal";
    let fixed = me.call("supersede_log", json!({"log_id": first["log_id"], "utterance": words, "changes": changes}));
    let fat = |reply: &Value| reply["totals"]["fat_g"].as_f64().unwrap();
    assert_eq!((&fixed["totals"]["kcal"], fat(&fixed)), (&json!(300), 1.5 * fat(&first)));
    assert!(fixed["say"].text().contains("in proportion"), "{fixed}");
}

#[test]
fn a_labels_sodium_alone_keeps_the_energy() {
    let (_world, me) = diary();
    me.call("update_profile", json!({"watch": ["sodium"]}));
    let first = me.eat(150, "lecso", NOON);
    let label = json!({"per": "serving", "serving_g": 50, "sodium_mg": 400, "source": "user_stated"});
    let changes = [json!({"item_id": first["items"][0]["id"], "nutrition": label})];
    let words = "the jar says 400 mg sodium in 50 g";
    let fixed = me.call("supersede_log", json!({"log_id": first["log_id"], "utterance": words, "changes": changes}));
    assert_eq!((&fixed["totals"]["kcal"], &fixed["totals"]["sodium_mg"]), (&first["totals"]["kcal"], &json!(1200)));
}

#[test]
fn a_kind_that_a_correction_denies_is_not_taken_again() {
    let (_world, me) = diary();
    let first = me.commit(meal(&[plain("200 g milk", "milk", 200, "g")]));
    let changes = [json!({"item_id": first["items"][0]["id"], "food": "2% milk"})];
    let words = "no, that was not whole";
    let fixed = me.call("supersede_log", json!({"log_id": first["log_id"], "utterance": words, "changes": changes}));
    assert_eq!((&first["totals"]["kcal"], &fixed["totals"]["kcal"]), (&json!(122), &json!(100)));
}

#[test]
fn the_talk_around_a_correction_does_not_choose_its_food() {
    let (_world, me) = diary();
    for (logged, utterance, food, food_id) in [
        ("milk", "this mornings milk was semi, we never have whole", "semi skimmed milk", "usda_01079"),
        ("whole milk", "the milk was semi, whole is for the kids", "semi skimmed milk", "usda_01079"),
        (
            "ribeye steak, cooked",
            "the steak seems high, that was the package weight",
            "ribeye steak, raw",
            "usda_23230",
        ),
    ] {
        let entry = me.commit(meal(&[plain(&format!("150 g {logged}"), logged, 150, "g")]));
        let change = json!({"item_id": entry["items"][0]["id"], "food": food});
        let corrected =
            me.call("supersede_log", json!({"log_id": entry["log_id"], "utterance": utterance, "changes": [change]}));
        assert_eq!(corrected["items"][0]["ingredients"][0]["food_id"], food_id, "{utterance}: {corrected}");
    }
}
