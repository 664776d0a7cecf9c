//! Servings, a chain's own sizes, remembered sizes and the edible part.

use crate::support::*;

fn per_serving(said: &str, food: &str, amount: u32, unit: &str) -> Value {
    item(said, food, amount, unit).rated(figures(160.0, 1.0, 25.0, 7.0).with(json!({"per": "serving"})))
}

fn grams(reply: &Value) -> f64 {
    assert_eq!(findings(reply), "", "{reply}");
    reply["items"][0]["grams"].as_f64().unwrap().round()
}

#[test]
fn figures_per_serving_are_for_one_whole_thing_and_no_more() {
    let (_world, me) = diary();
    for unit in ["whole", "sandwich", "bar", "bottle", "medium"] {
        assert_eq!(kcal_of(&me.preview(meal(&[per_serving("a glorp", "glorp", 1, unit)]))), 160.0, "{unit}");
    }
    let half = per_serving("half a glorp", "glorp", 1, "whole").with(json!({"fraction": "1/2"}));
    assert_eq!(kcal_of(&me.preview(meal(&[half]))), 80.0);
    me.finds_each(&[
        (per_serving("6 oreos", "Oreos", 6, "cookie"), "unresolved_amount"),
        (per_serving("an oreo", "Oreo", 1, "cookie"), "unresolved_amount"),
        (per_serving("a tub of glorp", "glorp", 1, "tub"), "unresolved_amount"),
    ]);
    let mut weighed_serving = per_serving("a glorp", "glorp", 1, "cookie").sized(10);
    weighed_serving["ingredients"][0]["nutrition"]["serving_g"] = json!(40);
    assert_eq!(kcal_of(&me.preview(meal(&[weighed_serving]))), 40.0);
}

#[test]
fn a_menu_item_comes_in_its_own_size() {
    let (_world, me) = diary();
    let bowl = |said, food| item(said, food, 1, "bowl").sized(400);
    me.finds_each(&[
        (bowl("a chipotle chicken bowl", "Chipotle chicken burrito bowl"), ""),
        (bowl("a bowl of lecso from Panera", "lecso"), ""),
        (bowl("a bowl of lecso", "lecso"), "vague_vessel=480"),
        (bowl("a bowl of Heinz lecso", "Heinz lecso"), "vague_vessel=480"),
        (item("large fries", "Five Guys fries", 1, "large").sized(567), ""),
        (item("large fries", "Five Guys fries", 1, "large").sized(2200), "implausible"),
    ]);
}

#[test]
fn the_callers_size_gives_way_only_to_the_same_foods_and_that_is_said() {
    let world = World::new();
    let me = world.member_in("America/Chicago");
    let entry = me.log(meal(&[plain("an apple", "apple", 1, "medium").sized(150)]));
    assert!(entry["say"].text().contains("I took the medium apple as 6.4 oz."), "{entry}");
    let abroad = world.member_in("Europe/London");
    assert_eq!(grams(&abroad.preview(meal(&[plain("an apple", "apple", 1, "medium").sized(150)]))), 150.0);
    assert_eq!(grams(&me.preview(meal(&[plain("an applesauce cup", "applesauce", 1, "cup").sized(111)]))), 111.0);
    let teacup = plain("a cup of whole milk", "whole milk", 1, "cup").having(json!({"ml_per_unit": 150}));
    assert_eq!(grams(&me.preview(meal(&[teacup]))), 155.0);
    assert_eq!(grams(&me.preview(meal(&[plain("half a cup of rice", "rice", 0.5, "cup").sized(80)]))), 79.0);
}

#[test]
fn a_confirmed_size_is_one_units_however_many_were_eaten() {
    let (_world, me) = diary();
    me.commit(meal(&[item("some lecso", "lecso", 2.5, "zlorp").sized(130)]));
    assert_eq!(grams(&me.preview(meal(&[item("1 zlorp of lecso", "lecso", 1, "zlorp").sized(100)]))), 130.0);
    let more = me.preview(meal(&[item("some lecso", "lecso", 5, "zlorp").sized(130)]));
    assert!(findings(&more).starts_with("missing_quantity"), "{more}");
}

#[test]
fn a_food_has_its_last_size_unless_the_caller_sends_one() {
    let (_world, me) = diary();
    let drink = figures(50.0, 8.0, 2.0, 1.0).with(json!({"per": "100ml"}));
    let bottle = item("a bottle of glorp shake", "Glorp Plus shake", 1, "bottle").rated(drink.clone());
    me.commit(meal(&[bottle.having(json!({"ml_per_unit": 340}))]));
    me.commit(meal(&[item("200 ml glorp milk", "Glorp milk", 200, "ml").rated(drink)]));
    let again = |more| me.preview(meal(&[plain("a glorp", "glorp", 1, "bottle").having(more)]).with(at("2025-06-12")));
    assert_eq!((kcal_of(&again(json!({}))), &again(json!({}))["items"][0]["estimated"]), (170.0, &json!(true)));
    assert_eq!(kcal_of(&again(json!({"ml_per_unit": 500}))), 250.0);
}

#[test]
fn an_amount_may_be_a_sum_or_a_difference() {
    let (_world, me) = diary();
    me.finds_each(&[
        (plain("1 cup plus 2 tbsp of whole milk", "whole milk", 1.125, "cup"), ""),
        (item("380 g lecso on the bone, and the bone was 120 g", "lecso", 260, "g"), ""),
        (plain("half an avocado, 80 g flesh", "avocado", 80, "g"), ""),
        (plain("1 cup plus 2 tbsp of whole milk", "whole milk", 3, "cup"), "missing_quantity=297.7 left:2 tbsp"),
    ]);
}

#[test]
fn what_is_not_eaten_comes_off_a_gross_weight_and_that_is_said() {
    let (_world, me) = diary();
    let gross = json!({"gross": true});
    for (item, eaten) in [
        (plain("100 g pistachios", "pistachios", 100, "g").having(gross.clone()), 53.0),
        (plain("100 g pistachios weighed in their shells", "pistachios", 100, "g"), 53.0),
        (plain("100 g pistachios in their shells", "pistachios", 100, "g").having(json!({"gross": false})), 100.0),
        (plain("a 400 g tin of kidney beans", "kidney beans", 400, "g"), 240.0),
        (plain("a 400 g tin of tomatoes", "canned tomatoes", 400, "g"), 400.0),
        (plain("200 g banana with the peel", "banana", 200, "g"), 128.0),
        (plain("200 g apple with the peel", "apple", 200, "g"), 200.0),
        (item("380 g lecso, the bone was 120 g", "lecso", 380, "g").having(json!({"waste_g": 120})), 260.0),
    ] {
        let draft = me.preview(meal(std::slice::from_ref(&item)));
        assert_eq!(grams(&draft), eaten, "{item}");
        let is_whole = item["ingredients"][0]["amount"].as_f64() == Some(eaten);
        assert_eq!(draft["say"].text().contains(" of the "), !is_whole, "{draft}");
    }
    let unknown = me.log(meal(&[item("300 g lecso on the bone", "lecso", 300, "g")]));
    assert!(unknown["status"] == "blocked" && unknown["problems"][0]["message"].text().contains("waste_g"));
    me.refused("invalid_argument", "log_food", meal(&[weighed(100, "lecso").having(json!({"waste_g": 100}))]));
}

#[test]
fn a_correction_keeps_the_waste_off_or_takes_it_off() {
    let (_world, me) = diary();
    let correct = |entry: &Value, words: &str, fields: Value| {
        let changes = [fields.with(json!({"item_id": entry["items"][0]["id"]}))];
        me.call("supersede_log", json!({"log_id": entry["log_id"], "utterance": words, "changes": changes}))
    };
    let boned = correct(&me.eat(400, "lecso", NOON), "the bones were 100 g", json!({"waste_g": 100}));
    assert_eq!(grams(&boned), 300.0);
    let leaner = correct(&boned, "it was lean", json!({"nutrition": figures(100.0, 6.0, 10.0, 4.0)}));
    assert_eq!((grams(&leaner), kcal_of(&leaner)), (300.0, 300.0));
    assert_eq!(grams(&correct(&leaner, "it was 800 g", json!({"amount": 800}))), 600.0);
}

#[test]
fn recipes_and_the_pantry_take_the_edible_part_too() {
    let (_world, me) = diary();
    let nuts = grams_of("pistachios", 200).with(json!({"gross": true}));
    let saved = me.call("save_recipe", json!({"name": "mix", "ingredients": [nuts]}));
    assert!(
        saved["ingredients"][0]["grams"] == 106 && saved["next"].text().contains("the edible part of the"),
        "{saved}"
    );
    me.change_stock(&[
        change("add", "banana", 1000).with(json!({"gross": true})),
        change("add", "cheddar", 300).with(json!({"waste_g": 20})),
    ]);
    assert_eq!(me.pantry(), json!({"banana": 640, "cheddar": 280}));
}

/// 0.2.0 wrote the backup after "1.5 katori" of 130 g, which it took for 195 g in the two entries after it, and after
/// keto bread, which it took for white.
#[test]
fn what_an_earlier_release_guessed_is_not_repeated() {
    let world = World::created("");
    world.run(&["restore", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/upgrades/guessed-0.2.0.backup")]);
    let me = world.connect("me");
    assert_eq!(grams(&me.preview(meal(&[plain("1 katori rice", "rice, cooked", 1, "katori").sized(100)]))), 130.0);
    assert_eq!(me.kcal("2026-03-02"), 253.5);
    me.finds_each(&[(plain("2 slices keto bread", "keto bread", 2, "slice"), "unresolved_food")]);
    let less = |food: &str| meal(&[plain("the pot", "pot", 1, "serving").with(json!({"without": [food]}))]);
    assert_eq!(kcal_of(&me.preview(less("rice"))), 200.0);
    assert!(me.refused("conflict", "log_food", less("lecso")).contains("save_recipe"));
}

#[test]
fn a_repeat_by_name_is_one_helping_however_many_were_last_logged() {
    let (_world, me) = diary();
    let thrice = item("3 glorps", "glorp", 1, "whole").sized(50).with(json!({"fraction": "3"}));
    assert_eq!(kcal_of(&me.commit(meal(&[thrice]))), 300.0);
    let again = |said: &str, fraction: &str| {
        let copy = json!({"said": said, "same_as": "glorp", "fraction": fraction});
        me.preview(meal(&[copy]).with(at("2025-06-12")))
    };
    assert_eq!([grams(&again("another cuppa", "1")), grams(&again("2 glorps", "2"))], [50.0, 100.0]);
}

#[test]
fn a_glass_or_a_potato_keeps_the_callers_size_and_a_guess_was_never_weighed() {
    let world = World::new();
    let me = world.member_in("Europe/London");
    let glass = plain("a glass of prosecco", "prosecco", 1, "glass").having(json!({"ml_per_unit": 125}));
    assert_eq!(grams(&me.preview(meal(&[glass]))), 124.0);
    assert_eq!(grams(&me.preview(meal(&[plain("a baked potato", "baked potato", 1, "medium").sized(230)]))), 230.0);
    assert_eq!(grams(&me.preview(meal(&[plain("a bit of rice", "rice, cooked", 100, "g")]))), 100.0);
}

#[test]
fn a_cups_weight_that_was_meant_for_the_amount_eaten_is_questioned() {
    let (_world, me) = diary();
    let ice = |grams| item("half a cup of zorb ice cream", "Zorb ice cream", 0.5, "cup").sized(grams);
    me.finds_each(&[(ice(74), "implausible"), (ice(140), "")]);
}

#[test]
fn a_glass_of_a_drink_is_less_of_a_doubt_than_a_bowl_and_is_asked_about_once() {
    let (_world, me) = diary();
    let wine = plain("2 glasses of red wine", "red wine", 2, "glass").having(json!({"ml_per_unit": 175}));
    let bag = item("spice bag", "spice bag", 1, "bag").sized(550);
    me.finds_each(&[(wine, ""), (bag, "")]);
    let asked = me.preview(meal(&[plain("a bowl of rice", "rice", 1, "bowl").sized(1500)]));
    assert_eq!((asked["problems"].list().len(), asked["say"].text().matches('?').count()), (2, 1), "{asked}");
}

#[test]
fn the_rest_of_a_batch_is_what_is_left_of_it() {
    let (_world, me) = diary();
    let pot = json!({"name": "lecso", "servings": 3, "batch": true, "ingredients": [part("glorp", 900, "g")]});
    me.call("save_recipe", pot);
    me.commit(meal(&[plain("1 serving of lecso", "lecso", 1, "serving")]));
    let rest = meal(&[plain("finished off the lecso", "lecso", 1, "rest")]).with(at("2025-06-12"));
    let draft = me.log(rest.clone());
    assert_eq!(findings(&draft), "missing_quantity=600", "others may have had one of the two servings");
    let entry = me.confirm(&draft);
    assert!(entry["say"].text().starts_with("Logged the rest of the lecso, 1200 kcal. "), "{entry}");
    let changes = json!([{"item_id": entry["items"][0]["id"], "fraction": "1/2"}]);
    let half = me.call("supersede_log", json!({"log_id": entry["log_id"], "utterance": "half", "changes": changes}));
    assert_eq!([kcal_of(&half), kcal_of(&me.preview(rest.clone()))], [600.0, 600.0]);
    assert_eq!(findings(&me.preview(rest.with(at("2025-06-13")))), "");
}

#[test]
fn a_packet_is_dry_or_the_members_own_and_their_cup_keeps_its_weight() {
    let (_world, me) = diary();
    let packets = plain("2 packets of oatmeal", "oatmeal", 2, "packet");
    assert_eq!(kcal_of(&me.preview(meal(&[packets.sized(43)]))), 325.9);
    let own = item("a packet of Quaker oatmeal", "Quaker instant oatmeal", 1, "packet").sized(50);
    let own = own.rated(figures(380.0, 10.0, 70.0, 6.0));
    me.commit(meal(&[own, item("a cup of zorb mash", "Zorb mash", 1, "cup").sized(240)]));
    assert_eq!(kcal_of(&me.preview(meal(&[packets]))), 380.0);
    assert_eq!(grams(&me.preview(meal(&[plain("2 cups of zorb mash", "Zorb mash", 2, "cup")]))), 480.0);
}

#[test]
fn a_label_keeps_its_figures_when_waste_comes_off() {
    let (_world, me) = diary();
    let labelled = |said: &str, food: &str, amount: u32, label: Value| {
        let label = label.with(json!({"source": "user_stated", "per": "100g"}));
        me.preview(meal(&[item(said, food, amount, "g").rated(label).having(json!({"gross": true}))]))
    };
    let said = "100 g pistachios in shell, the bag says 610 kcal per 100 g";
    assert_eq!(kcal_of(&labelled(said, "pistachios", 100, figures(610.0, 21.0, 25.0, 48.0))), 323.3);
    let tin = |kcal: f64| {
        let said = format!("a 400 g tin of chickpeas, label says {kcal} kcal per 100 g");
        labelled(&said, "chickpeas, canned", 400, figures(kcal, kcal / 18.0, kcal / 7.0, kcal / 50.0))
    };
    assert_eq!(grams(&tin(128.0)), 240.0);
    // So low a figure is for the tin with its liquid, and draining would take the liquid off twice.
    assert_eq!(findings(&tin(72.0)), "unresolved_amount");
}

#[test]
fn a_size_is_not_asked_about_once_the_words_or_an_earlier_entry_give_it() {
    let (_world, me) = diary();
    me.finds_each(&[
        (item("3 zorbs off his plate", "zorb", 3, "piece").sized(90), ""),
        (item("2 slices of deep dish zorb", "deep dish zorb", 2, "slice").sized(190), ""),
        (item("a plate of zorb, say 400", "zorb", 1, "plate").sized(400), ""),
        (item("a plate of zorb", "zorb", 1, "plate").sized(400), "vague_vessel=480"),
    ]);
    let correct = |entry: Value, words: &str, amount: u32| {
        let changes = json!([{"item_id": entry["items"][0]["id"], "amount": amount}]);
        findings(&me.call("supersede_log", json!({"log_id": entry["log_id"], "utterance": words, "changes": changes})))
    };
    let bowl = me.commit(meal(&[item("a bowl of lecso", "lecso", 1, "bowl").sized(100)]));
    assert_eq!(correct(bowl, "make that three bowls", 3), "");
    let wings = me.commit(meal(&[item("10 zorbs", "zorb", 10, "piece").sized(40)]));
    assert_eq!(correct(wings, "marcus ate 2 of them", 8), "");
}

#[test]
fn a_product_is_not_held_to_a_food_that_shares_only_a_word_with_it() {
    let (_world, me) = diary();
    let drink = figures(24.0, 0.0, 6.0, 0.0).with(json!({"per": "100ml"}));
    let bottle = item("a blue gatorade", "Gatorade Cool Blue", 1, "bottle").having(json!({"ml_per_unit": 591}));
    let bar = item("a coffee crisp", "Coffee Crisp", 1, "bar").sized(50);
    let cereal = item("200 g of weetabix with milk", "Weetabix with milk", 200, "g");
    me.finds_each(&[
        (bottle.rated(drink), ""),
        (bar.rated(figures(520.0, 6.0, 64.0, 26.0)), ""),
        (cereal.rated(figures(105.0, 4.5, 17.0, 2.0)), ""),
        (item("a cornish pasty", "Ginsters Cornish pasty", 1, "whole").sized(227), ""),
    ]);
}
