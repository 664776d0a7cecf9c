//! Stock, and what logging does to it.

use crate::support::*;

fn correct(me: &Member, entry: &Value, grams: u32) -> Value {
    let changes = json!([{"item_id": entry["items"][0]["id"], "amount": grams}]);
    me.confirm(&me.call(
        "supersede_log",
        json!({"log_id": entry["log_id"], "utterance": format!("{grams} g"), "changes": changes}),
    ))
}

fn remove(me: &Member, id: &Value, restore: bool) {
    me.call("remove_entry", json!({"id": id, "restore": restore}));
}

#[test]
fn food_is_stocked_as_it_is_bought_and_in_the_users_units() {
    let (_world, me) = diary();
    let add = |food, amount, unit| json!({"action": "add", "food": food, "amount": amount, "unit": unit});
    let reply = me.change_stock(&[
        add("rice", 25, "kg"),
        add("chicken breast", 1, "lb"),
        add("cooked rice", 200, "g"),
        add("eggs", 6, "large"),
        add("pasta", 2, "bag").with(json!({"grams_per_unit": 500})),
        add("peanuts", 100, "g"),
    ]);
    assert!(
        reply["next"].text().contains("took the rice as dry")
            && reply["next"].text().contains("egg, raw: 6 large = 300 g")
    );
    assert_eq!(
        me.pantry(),
        json!({"rice, dry": 25000, "chicken, breast, raw": 453.6, "rice, cooked": 200, "egg, raw": 300, "pasta, dry": 1000,
            "peanuts, roasted and salted": 100})
    );
    assert_eq!(me.call("get_pantry", json!({"query": "chiken"}))["stock"].each("/grams"), json!([453.6]));
}

#[test]
fn a_bare_name_means_the_kind_that_is_in_stock() {
    let (_world, me) = diary();
    me.stock(&[("skimmed milk", 1000), ("cooked rice", 300)]);
    me.change_stock(&[change("set", "milk", 400), change("use", "rice", 100), change("add", "whole milk", 50)]);
    assert_eq!(me.pantry(), json!({"milk, skimmed": 400, "milk, whole": 50, "rice, cooked": 200}));
}

#[test]
fn dozens_tins_and_the_households_own_packs_are_understood() {
    let (_world, me) = diary();
    let changing = |action, food, amount, unit| json!({"action": action, "food": food, "amount": amount, "unit": unit});
    let sized = |change: Value, grams| change.with(json!({"grams_per_unit": grams}));
    let reply = me.change_stock(&[
        changing("add", "eggs", 1, "dozen"),
        sized(changing("add", "chopped tomatoes", 2, "tin"), 400),
        sized(changing("add", "greek yogurt", 1, "tub"), 450),
        changing("add", "greek yogurt", 1, "tub"),
        changing("set", "spring onions", 0, "bunch"),
    ]);
    assert_eq!(reply["stock"].each("/grams"), json!([600, 800, 900, 0]));
    assert_eq!(
        (&reply["stock"][0]["about"], &reply["stock"][1]["name"]),
        (&json!("12 whole"), &json!("canned tomatoes"))
    );
    let refusal = me.try_call("update_pantry", json!({"changes": [change("use", "yoghurt", 900)]})).unwrap_err();
    assert_eq!(refusal.error["problems"][0]["candidates"][0]["food_id"], reply["stock"][2]["food_id"]);
}

#[test]
fn a_log_that_leaves_the_kind_open_takes_the_one_in_stock_unasked() {
    let (_world, me) = diary();
    me.stock(&[("skimmed milk", 1000), ("wholemeal bread", 800), ("rice", 500)]);
    let entry = me.log(
        meal(&[plain("400 g milk", "milk", 400, "g"), plain("2 slices toast", "toast", 2, "slice")]).with(at("now")),
    );
    assert!(entry["status"] == "committed" && passed_on(&entry).contains("took the milk as skimmed"));
    assert_eq!(me.pantry(), json!({"bread, wholemeal": 732, "milk, skimmed": 600, "rice, dry": 500}));
    me.finds_each(&[(plain("100 g rice", "rice", 100, "g"), "prep_state=235")]);
}

#[test]
fn anything_unclear_fails_the_whole_call_with_every_problem() {
    let (_world, me) = diary();
    let changes = [
        change("add", "cheddar", 100),
        change("add", "glorp", 1).with(json!({"unit": "heap"})),
        change("add", "rice", 1).with(json!({"unit": "sack"})),
    ];
    let refusal = me.try_call("update_pantry", json!({"changes": changes})).unwrap_err();
    assert_eq!(
        (refusal.code.as_str(), refusal.error["problems"].each("/code")),
        ("gate_rejected", json!(["unresolved_food", "unresolved_amount"]))
    );
    assert_eq!((refusal.error["problems"].each("/item"), me.pantry()), (json!([2, 3]), json!({})));
    for (code, field, wrong) in [
        ("invalid_argument", "changes[0].amount", json!({"amount": 0})),
        ("invalid_argument", "changes[0].expires", json!({"expires": "soon"})),
        ("too_large", "changes[0].amount", json!({"amount": 5000, "unit": "kg"})),
    ] {
        assert!(me.refused(code, "update_pantry", json!({"changes": [changes[0].with(wrong)]})).starts_with(field));
    }
}

#[test]
fn the_soonest_expiry_goes_first_but_not_what_has_gone_off() {
    let (world, me) = diary();
    let lot = |food, grams, days: i32| change("add", food, grams).with(json!({"expires": world.days_ago(-days)}));
    me.change_stock(&[
        change("add", "almonds", 50),
        lot("cheddar", 200, 9),
        lot("cheddar", 100, 2),
        lot("cheddar", 30, -1),
        lot("ham", 80, 1),
    ]);
    me.eat_now(120, "cheddar", json!({}));
    let stock = me.call("get_pantry", json!({}))["stock"].clone();
    assert_eq!(
        (stock.each("/name"), stock.each("/days_left")),
        (json!(["cheddar", "ham, sliced, lean", "almonds"]), json!([-1, 1, 365]))
    );
    assert_eq!(stock[0]["lots"].each("/grams"), json!([30, 180]));
    let counted = me.change_stock(&[change("set", "cheddar", 150), change("use", "ham", 100)]);
    assert_eq!((counted["stock"].each("/grams"), &counted["stock"][0]["days_left"]), (json!([150, 0]), &json!(9)));
    assert!(counted["next"].text().contains("only 80 g of ham"));
}

#[test]
fn a_log_draws_and_its_corrections_and_removal_give_back_exactly_that() {
    let (_world, me) = diary();
    me.stock(&[("cheddar", 100)]);
    me.preview(meal(&[plain("30 g cheddar", "cheddar", 30, "g")]).with(at("now")));
    let eaten_out = me.eat_now(25, "cheddar", json!({"from_pantry": false}));
    correct(&me, &eaten_out, 20);
    let entry = me.eat_now(130, "cheddar", json!({}));
    assert!(entry["next"].text().contains("taken from the pantry: 100 g cheddar (the last of it)"));
    me.call("commit_log", json!({"staging_id": entry["staging_id"]}));
    let entry = correct(&me, &entry, 40);
    assert_eq!(me.pantry(), json!({"cheddar": 60}));
    for (restore, left) in [(false, 100), (false, 100), (true, 60), (true, 60)] {
        remove(&me, &entry["log_id"], restore);
        assert_eq!(me.pantry(), json!({"cheddar": left}));
    }
    me.confirm(&me.call(
        "supersede_log",
        json!({"log_id": entry["log_id"], "utterance": "that was at work", "from_pantry": false}),
    ));
    assert_eq!(me.pantry(), json!({"cheddar": 100}));
}

#[test]
fn cooked_food_draws_its_raw_weight_only_when_none_is_stocked_cooked() {
    let (_world, me) = diary();
    me.stock(&[("dry rice", 1000), ("raw chicken breast", 500)]);
    let rice = me.eat_now(281, "cooked rice", json!({}));
    me.eat_now(145, "cooked chicken breast", json!({}));
    assert_eq!(me.pantry(), json!({"rice, dry": 899.9, "chicken, breast, raw": 300}));
    me.stock(&[("cooked rice", 200)]);
    me.eat_now(150, "cooked rice", json!({}));
    remove(&me, &rice["log_id"], false);
    assert_eq!((&me.pantry()["rice, dry"], &me.pantry()["rice, cooked"]), (&json!(1000), &json!(50)));
}

#[test]
fn every_yield_is_plausible_and_every_question_of_cooked_or_raw_has_one() {
    let world = World::new();
    assert_eq!(world.sql("select count(*) from yields where factor not between 0.35 and 6.5"), "0");
    let unpaired =
        "select string_agg(id, ', ') from readings where asks = 'prep_state' and state = 'cooked' and not stand_in
                    and stock_key not in (select cooked_key from yields)";
    assert_eq!(world.sql(unpaired), "");
}

#[test]
fn a_count_already_reflects_what_was_eaten_before_it() {
    let (_world, me) = diary();
    me.stock(&[("cheddar", 300)]);
    let (earlier, other) = (me.eat_now(50, "cheddar", json!({})), me.eat_now(70, "cheddar", json!({})));
    me.change_stock(&[change("set", "cheddar", 200)]);
    remove(&me, &earlier["log_id"], false);
    remove(&me, &earlier["log_id"], true);
    correct(&me, &other, 10);
    me.eat_now(40, "cheddar", at("yesterday"));
    assert_eq!(me.pantry(), json!({"cheddar": 200}));
    me.eat_now(15, "cheddar", json!({}));
    assert_eq!(me.pantry(), json!({"cheddar": 185}));
}

#[test]
fn correcting_an_old_log_takes_nothing_from_what_was_bought_since() {
    let (_world, me) = diary();
    let old = me.eat_now(50, "cheddar", at("yesterday"));
    me.stock(&[("cheddar", 300)]);
    correct(&me, &old, 60);
    assert_eq!(me.pantry(), json!({"cheddar": 300}));
}

#[test]
fn a_correction_draws_on_the_same_stock_and_no_more_than_there_was() {
    let (_world, me) = diary();
    me.stock(&[("dry rice", 100), ("cheddar", 20)]);
    let (rice, cheese) = (me.eat_now(562, "cooked rice", json!({})), me.eat_now(50, "cheddar", json!({})));
    me.stock(&[("cooked rice", 300), ("cheddar", 300)]);
    correct(&me, &rice, 281);
    correct(&me, &correct(&me, &cheese, 60), 40);
    assert_eq!(me.pantry(), json!({"rice, cooked": 300, "cheddar": 300}));
}

#[test]
fn editing_a_batch_takes_nothing_from_what_was_bought_since() {
    let (_world, me) = diary();
    let dal = |grams| json!({"name": "dal", "ingredients": [{"food": "dry lentils", "amount": grams, "unit": "g"}]});
    let batch = me.call("save_recipe", dal(200).with(json!({"batch": true})));
    me.stock(&[("dry lentils", 500)]);
    me.call("save_recipe", dal(250).with(json!({"food_id": batch["food_id"]})));
    assert_eq!(me.pantry(), json!({"lentils, dry": 500}));
}

#[test]
fn a_batch_draws_a_label_that_has_only_a_volume() {
    let (_world, me) = diary();
    me.call(
        "save_food",
        json!({"name": "glorp", "nutrition": usual().with(json!({"per": "100ml", "source": "user_stated"}))}),
    );
    me.change_stock(&[json!({"action": "add", "food": "glorp", "amount": 1, "unit": "l", "grams_per_unit": 1100})]);
    me.call(
        "save_recipe",
        json!({"name": "soup", "batch": true, "ingredients": [{"food": "glorp", "amount": 500, "unit": "ml"}]}),
    );
    assert_eq!(me.pantry(), json!({"glorp": 550}));
}

#[test]
fn fresh_dry_stock_goes_before_expired_leftovers() {
    let (_world, me) = diary();
    me.change_stock(&[change("add", "cooked rice", 20).with(json!({"expires": DAY})), change("add", "dry rice", 1000)]);
    me.eat_now(281, "cooked rice", json!({}));
    let pantry = me.pantry();
    assert_eq!((&pantry["rice, cooked"], pantry["rice, dry"].as_f64().unwrap().round()), (&json!(20), 900.0));
}

#[test]
fn a_yield_belongs_to_a_food_and_not_to_the_row_that_it_shares() {
    let (_world, me) = diary();
    me.stock(&[("raw potato", 900), ("raw mackerel", 900), ("raw hake", 900)]);
    for food in ["oven chips", "smoked mackerel", "cooked hake"] {
        me.commit(meal(&[weighed(100, food)]).with(at("now")));
    }
    let pantry = me.pantry();
    assert_eq!((&pantry["potato, raw"], &pantry["mackerel, raw"]), (&json!(900), &json!(900)));
    assert!((750.0..800.0).contains(&pantry["hake, raw"].as_f64().unwrap()), "{pantry}");
}

#[test]
fn a_shared_id_means_the_food_in_stock_and_needs_a_name_if_both_are() {
    let (_world, me) = diary();
    let id = me.stock(&[("red leicester", 300)])["stock"][0]["food_id"].clone();
    me.change_stock(&[change("use", id.text(), 100)]);
    me.stock(&[("cheddar", 400)]);
    let emptying = change("set", id.text(), 0);
    assert!(me.refused("invalid_argument", "update_pantry", json!({"changes": [emptying]})).contains("red leicester"));
    assert_eq!(me.pantry(), json!({"cheddar": 400, "red leicester": 200}));
    me.change_stock(&[emptying.with(json!({"food": "red leicester"}))]);
    assert_eq!(me.pantry(), json!({"cheddar": 400}));
}

#[test]
fn a_food_that_shares_anothers_figures_is_not_that_food() {
    let (world, me) = diary();
    let pair = "from readings a join readings b using (food_id) where not a.is_plainest and b.is_plainest and a.position = 1 and b.position = 1 and a.concept = 'red_leicester'";
    let real = world.sql(&format!("select concept_name(b.concept) {pair}"));
    me.stock(&[(&real, 100)]);
    me.eat_now(30, "red leicester", json!({}));
    assert_eq!(me.call("get_pantry", json!({}))["stock"].each("/grams"), json!([100]));
}

#[test]
fn a_batch_draws_when_it_is_made_and_not_when_it_is_eaten() {
    let (_world, me) = diary();
    me.stock(&[("dry lentils", 500)]);
    let recipe = |grams| json!({"name": "dal", "servings": 4, "ingredients": [{"food": "dry lentils", "amount": grams, "unit": "g"}]});
    let saved = me.call("save_recipe", recipe(200));
    let cook =
        |more| me.call("save_recipe", json!({"name": "dal", "food_id": saved["food_id"], "batch": true}).with(more));
    let mistake = cook(json!({}));
    assert!(mistake["next"].text().contains("200 g lentils, dry"));
    remove(&me, &mistake["food_id"], false);
    let batch = cook(json!({}));
    me.call("save_recipe", recipe(250).with(json!({"food_id": batch["food_id"]})));
    cook(json!({"from_pantry": false}));
    me.commit(meal(&[plain("1 serving dal", "dal", 1, "serving")]).with(at("now")));
    remove(&me, &batch["food_id"], false);
    assert_eq!(me.pantry(), json!({"lentils, dry": 250}));
}

#[test]
fn a_drink_needs_a_weight_once_and_a_diary_food_is_shared_by_name() {
    let world = World::new();
    let [me, housemate] = world.housemates();
    me.call(
        "save_food",
        json!({"name": "glorp drink", "nutrition": usual().with(json!({"per": "100ml", "source": "user_stated"}))}),
    );
    let litre = json!({"action": "add", "food": "glorp drink", "amount": 1, "unit": "l"});
    me.refused("gate_rejected", "update_pantry", json!({"changes": [litre]}));
    me.eat(100, "lecso", NOON);
    me.change_stock(&[litre.with(json!({"grams_per_unit": 1040})), litre, change("add", "lecso", 500)]);
    housemate
        .commit(meal(&[plain("250 ml glorp drink", "glorp drink", 250, "ml"), weighed(120, "lecso")]).with(at("now")));
    assert_eq!(housemate.pantry(), json!({"glorp drink": 1820, "lecso": 380}));
    assert_eq!(world.member_in("UTC").pantry(), json!({}));
}

#[test]
fn two_members_cannot_both_take_the_last_of_it() {
    let world = World::new();
    let members = world.housemates();
    for _ in 0..5 {
        members[0].change_stock(&[change("set", "cheddar", 100)]);
        let entries = race(&members, |member| member.eat_now(80, "cheddar", json!({})));
        assert_eq!(members[0].pantry(), json!({}));
        members.iter().zip(&entries).for_each(|(member, entry)| remove(member, &entry["log_id"], false));
        assert_eq!(members[1].pantry(), json!({"cheddar": 100}));
    }
    race(&members, |member| member.change_stock(&[change("use", "cheddar", 80)]));
    assert_eq!(world.sql("select sum(grams) from pantry_ledger where cause = 'use'"), "-100");
}

#[test]
fn a_repeated_request_adds_once() {
    let (_world, me) = diary();
    let arguments = json!({"changes": [change("add", "cheddar", 100)], "request_id": "a"});
    me.call("update_pantry", arguments.clone());
    assert_eq!(
        (&me.call("update_pantry", arguments)["replayed"], me.pantry()),
        (&json!(true), json!({"cheddar": 100}))
    );
}

#[test]
fn a_can_is_the_same_food_in_the_pantry_and_in_a_log() {
    let (_world, me) = diary();
    for (food, left) in [("chickpeas", 240), ("sweetcorn", 260), ("chopped tomatoes", 400), ("tomatoes", 800)] {
        me.change_stock(&[json!({"action": "add", "food": food, "amount": 2, "unit": "can"})]);
        let eaten = meal(&[plain(&format!("a tin of {food}"), food, 1, "tin")]).with(at("now"));
        assert_eq!(findings(&me.preview(eaten.clone())).replace("duplicate", ""), "", "{food}");
        me.commit(eaten.with(json!({"utterance": format!("another: a tin of {food}")})));
        assert_eq!(me.call("get_pantry", json!({"query": food}))["stock"].each("/grams"), json!([left]), "{food}");
    }
    me.eat_now(60, "sweetcorn", json!({}));
    assert_eq!(me.pantry()["sweetcorn, canned, drained"], 200);
}

#[test]
fn the_butter_in_mash_is_not_drawn_as_potato() {
    let (_world, me) = diary();
    me.stock(&[("potatoes", 1000)]);
    me.eat_now(200, "mashed potatoes", json!({}));
    assert!((790.0..820.0).contains(&me.pantry()["potato, raw"].as_f64().unwrap()));
}

#[test]
fn annotating_dates_and_prices_new_stock_without_adding_to_it() {
    let (_world, me) = diary();
    me.change_stock(&[
        change("add", "cheddar", 100).with(json!({"expires": "2090-01-01"})),
        change("use", "cheddar", 50),
        change("add", "cheddar", 400),
    ]);
    let annotation = [change("annotate", "cheddar", 400).with(json!({"expires": "2090-06-01", "price": 3}))];
    for _ in 0..2 {
        let lots = &me.change_stock(&annotation)["stock"][0]["lots"];
        assert_eq!(
            [lots.each("/grams"), lots.each("/expires")],
            [json!([50, 400]), json!(["2090-01-01", "2090-06-01"])]
        );
    }
    let costing = me.call("cost_recipe", json!({"ingredients": [{"name": "cheddar", "amount": 200, "unit": "g"}]}));
    assert_eq!(costing["batch_cost"], 1.5);
    me.refused("invalid_argument", "update_pantry", json!({"changes": [change("annotate", "cheddar", 400)]}));
}

#[test]
fn a_batch_keeps_from_the_day_on_which_it_was_cooked() {
    let (world, me) = diary();
    let pot = json!({"name": "lecso", "batch": true, "ingredients": [part("glorp", 100, "g")]});
    let saved = me.call("save_recipe", pot.with(json!({"cooked_on": world.days_ago(3)})));
    assert!(saved["next"].text().contains(&world.days_ago(-1)), "{saved}");
}

#[test]
fn the_read_back_says_how_much_of_each_pot_is_left() {
    let world = World::new();
    let me = world.member_in("UTC");
    let pot = |name: &str| json!({"name": name, "batch": true, "ingredients": [part("lecso", 900, "g")]});
    me.call("save_recipe", pot("stew").with(json!({"servings": 4})));
    me.call("save_recipe", pot("soup"));
    let pantry = me.call("get_pantry", json!({}));
    for left in ["stew (4 servings left)", "soup (100% left)"] {
        assert!(pantry["say"].text().contains(left), "{pantry}");
    }
}
