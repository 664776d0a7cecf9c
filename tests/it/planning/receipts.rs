//! What a shop sells, and what a trip to it cost.

use crate::support::*;

fn londoner() -> (World, Member) {
    let (world, me) = diary();
    me.call("update_profile", json!({"country": "GB"}));
    (world, me)
}

fn list_needs_of(me: &Member, ingredients: Value) -> Value {
    let recipe = me.call("save_recipe", json!({"name": "bake", "servings": 4, "ingredients": ingredients}));
    let cart = me.call("shop", json!({"action": "propose", "food_id": recipe["food_id"]}));
    let approval = json!({"action": "approve", "cart_id": cart["cart_id"]});
    let asked = me.call("shop", approval.clone());
    me.call("shop", approval.with(json!({"confirm_token": asked["confirm_token"]})))
}

fn spent(me: &Member) -> Value {
    me.call("get_pantry", json!({"include": ["spending"]}))["spending"]["spent"].clone()
}

#[test]
fn the_list_has_local_names_in_packs_that_shops_sell() {
    let (_world, me) = londoner();
    let eggs = json!({"food": "eggs", "amount": 10.6, "unit": "whole"});
    let list =
        list_needs_of(&me, json!([grams_of("zucchini", 300), grams_of("ghee", 80), grams_of("peas", 200), eggs]));
    let lines: Value = list["items"].list().iter().map(|line| line.pick("name about")).collect();
    assert_eq!(
        lines,
        json!([
            ["egg, raw", "12 whole"],
            ["ghee", "1 jar (250 g)"],
            ["peas, raw", "1 frozen bag (500 g)"],
            ["courgette, raw", "2 whole"]
        ])
    );
    me.call("shop", json!({"action": "bought"}));
    assert_eq!(me.call("get_pantry", json!({"query": "peas"}))["stock"][0]["place"], "freezer");
}

#[test]
fn a_till_total_stands_for_its_lines_and_for_those_ticked_off_on_the_way() {
    let (_world, me) = londoner();
    me.change_stock(&[change("add", "rice", 100).with(json!({"price": 1}))]);
    list_needs_of(&me, json!([grams_of("rice", 500), grams_of("cheddar", 300), grams_of("tahini", 200)]));
    me.call("shop", json!({"action": "bought", "items": [{"food": "rice"}]}));
    assert_eq!(spent(&me), 5, "four more packs like the last");
    let items = json!([{"food": "cheddar", "price": 3}, {"food": "washing-up liquid", "price": 1.2}]);
    let paid = me.call("shop", json!({"action": "bought", "items": items, "total": 7.5, "discount": 0.7}));
    assert!(paid["say"].text().starts_with("Bought 2 items, for £7.50."), "{paid}");
    assert_eq!(spent(&me), 8.5);
    me.call("update_pantry", json!({"changes": [change("add", "ham", 90).with(json!({"price": 2}))], "total": 4}));
    me.call(
        "update_pantry",
        json!({"changes": [change("add", "cod", 90).with(json!({"price": 3, "discount": 1}))], "discount": 0.5}),
    );
    assert_eq!(spent(&me), 14);
}

#[test]
fn a_receipts_words_and_packs_are_those_of_the_list() {
    let (_world, me) = londoner();
    let mix =
        grams_of("glorp", 400).with(json!({"nutrition": {"kcal": 80, "protein_g": 20, "carbs_g": 0, "fat_g": 0}}));
    list_needs_of(
        &me,
        json!([
            grams_of("whole milk", 300),
            grams_of("tomatoes", 200),
            grams_of("tahini", 200),
            grams_of("canned coconut milk", 400),
            mix
        ]),
    );
    let items = json!([{"food": "milk"}, grams_of("roma tomatoes", 250), {"food": "tahini", "amount": 2, "unit": "jar"}, grams_of("frozen glorp", 450)]);
    let rest = me.call("shop", json!({"action": "bought", "items": items}));
    assert!(rest["items"].list().len() == 1 && rest["items"][0]["name"].text().starts_with("coconut milk"), "{rest}");
    assert_eq!(json!([me.pantry()["tahini"], me.pantry()["glorp"]]), json!([600, 450]));
}

#[test]
fn what_is_thrown_out_is_the_expired_lot() {
    let (world, me) = diary();
    let dated = |grams, ago| change("add", "cheddar", grams).with(json!({"expires": world.days_ago(ago)}));
    me.change_stock(&[dated(400, -9), dated(100, 1)]);
    me.change_stock(&[json!({"action": "discard", "food": "cheddar"})]);
    assert_eq!(me.pantry(), json!({"cheddar": 400}));
}
