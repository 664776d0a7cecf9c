//! Receipts, shelf lives and money.

use crate::support::*;

fn stocked(me: &Member, food: &str) -> Value {
    me.call("get_pantry", json!({"query": food}))["stock"][0].clone()
}

fn spending(me: &Member) -> Value {
    me.call("get_pantry", json!({"include": ["spending"]}))["spending"].clone()
}

fn sums(me: &Member) -> Value {
    let spending = spending(me);
    json!([spending["spent"], spending["eaten"], spending["wasted"]])
}

#[test]
fn a_receipt_goes_in_but_for_the_lines_that_it_names() {
    let (_world, me) = diary();
    let changes = json!([
        change("add", "cheddar", 400),
        {"action": "add", "food": "zorblax", "amount": 1, "unit": "heap"},
        {"action": "add", "food": "kitchen roll", "amount": 2, "unit": "whole"},
        change("add", "rice", 500).with(json!({"expires": "soon"})),
        change("add", "zorblax", 250),
    ]);
    me.refused("invalid_argument", "update_pantry", json!({"changes": changes}));
    assert_eq!(me.pantry(), json!({}));
    let reply = me.call("update_pantry", json!({"changes": changes, "partial": true}));
    assert_eq!(
        json!([reply["problems"].each("/item"), me.pantry()]),
        json!([[2, 3, 4], {"cheddar": 400, "zorblax": 250}])
    );
    assert!(reply["next"].text().contains("zorblax is kept by its name"));
    me.eat(100, "zorblax", "now");
    assert_eq!(me.pantry()["zorblax"], 150);
}

#[test]
fn a_lot_has_a_place_and_a_guessed_date_that_fails_no_plan() {
    let (world, me) = diary();
    me.stock(&[("chicken breast", 500), ("rice", 500), ("broccoli", 500)]);
    let kept = |food| {
        json!([stocked(&me, food)["place"], stocked(&me, food)["days_left"], stocked(&me, food)["expires_is_guess"]])
    };
    assert_eq!([kept("chicken"), kept("rice")], [json!(["fridge", 2, true]), json!(["cupboard", 365, true])]);
    me.change_stock(&[change("annotate", "chicken breast", 200).with(json!({"place": "freezer"}))]);
    assert_eq!(stocked(&me, "chicken")["lots"].each("/expires"), json!([world.days_ago(-2), world.days_ago(-180)]));
    me.change_stock(&[json!({"action": "annotate", "food": "rice", "expires": world.days_ago(-9)})]);
    assert_eq!(kept("rice"), json!(["cupboard", 9, null]));

    world.sql("update pantry_lots set guessed_expiry = guessed_expiry - 400");
    assert!(me.call("get_pantry", json!({}))["say"].text().contains("Probably past its best"));
    assert_eq!(
        me.call("plan_meal", json!({"kcal": {"min": 500, "max": 600}, "protein_g": {"min": 45}}))["status"],
        "verified"
    );
}

#[test]
fn money_follows_each_lot_at_its_own_price() {
    let (world, me) = diary();
    let cheddar = |price: u32| change("add", "cheddar", 400).with(json!({"price": price}));
    me.change_stock(&[cheddar(4), cheddar(8), change("add", "spinach", 200)]);
    let wrong = me.eat_now(300, "cheddar", json!({}));
    me.call("remove_entry", json!({"id": wrong["log_id"]}));
    me.eat_now(100, "cheddar", json!({}));
    me.change_stock(&[change("discard", "cheddar", 400), json!({"action": "discard", "food": "spinach"})]);
    assert_eq!(json!([sums(&me), spending(&me)["unpriced"]]), json!([[12, 1, 5], ["spinach, raw"]]));
    me.change_stock(&[change("annotate", "spinach", 200).with(json!({"price": 6}))]);
    assert_eq!(json!([sums(&me), spending(&me)["most_wasted"].each("/cost")]), json!([[18, 1, 11], [6, 5]]));
    let earlier = me.call("get_pantry", json!({"include": ["spending"], "to": world.days_ago(1)}));
    assert_eq!(earlier["spending"]["spent"], 0);
}

#[test]
fn a_batch_has_a_date_and_can_be_frozen_or_thrown_out() {
    let (_world, me) = diary();
    me.change_stock(&[change("add", "rice", 400).with(json!({"price": 4}))]);
    me.call(
        "save_recipe",
        json!({"name": "pilaf", "servings": 4, "batch": true, "ingredients": [grams_of("rice, dry", 400)]}),
    );
    let pot = || me.call("get_pantry", json!({}))["batches"][0].clone();
    assert_eq!(json!([pot()["days_left"], pot()["expires_is_guess"]]), json!([4, true]));
    me.change_stock(&[
        json!({"action": "annotate", "food": "pilaf", "place": "freezer"}),
        json!({"action": "discard", "food": "pilaf", "amount": 1, "unit": "serving"}),
    ]);
    assert_eq!(json!([pot()["days_left"], pot()["servings"], sums(&me)]), json!([90, 3, [4, 3, 1]]));
    me.change_stock(&[json!({"action": "discard", "food_id": pot()["food_id"]})]);
    assert_eq!(json!([pot(), sums(&me)]), json!([null, [4, 0, 4]]));
}

#[test]
fn every_unpriced_food_is_counted_and_the_worth_is_a_lower_bound() {
    let (_world, me) = diary();
    let names: Vec<String> = ('a'..='y').map(|letter| format!("zorb{letter}x")).collect();
    for action in ["add", "use"] {
        me.change_stock(&names.iter().map(|name| change(action, name, 100)).collect::<Vec<_>>());
    }
    let reply = me.call("get_pantry", json!({"include": ["spending"]}));
    let say = reply["say"].text();
    assert!(say.contains("at least") && say.contains("22 more"), "{say}");
    assert_eq!(reply["spending"]["unpriced"].list().len(), 20);
}
