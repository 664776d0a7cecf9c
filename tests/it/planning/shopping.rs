use crate::support::*;

fn propose(me: &Member, more: Value) -> Value {
    let items = json!([{"food": "cheddar", "amount": 250, "unit": "g"}, {"food": "rice", "amount": 1, "unit": "kg"}]);
    me.call("shop", json!({"action": "propose", "items": items}).with(more))
}

fn step(action: &str, cart: &Value) -> Value {
    json!({"action": action, "cart_id": cart["cart_id"], "confirm_token": cart["confirm_token"]})
}

fn approve(me: &Member, cart: &Value) -> Value {
    me.call("shop", step("approve", &me.call("shop", step("approve", cart))))
}

#[test]
fn a_cart_is_priced_approved_listed_and_bought_once() {
    let world = World::new();
    let members = world.housemates();
    let [me, housemate] = &members;
    me.change_stock(&[change("add", "cheddar", 300).with(json!({"price": 4})), change("set", "cheddar", 0)]);
    let cart = propose(me, json!({}));
    assert_eq!((&cart["cost"], &cart["unpriced"]), (&json!(4), &json!(["rice, dry"])));
    assert!(cart["next"].text().contains("Nothing is ordered from a retailer"));
    me.refused("conflict", "shop", step("bought", &cart));
    let list = || housemate.call("shop", json!({"action": "list"}));
    assert_eq!((&list()["items"], list()["carts"].each("/status")), (&json!([]), json!(["proposed"])));

    assert_eq!(approve(me, &cart)["confirmed_via"], "model");
    assert_eq!((list()["items"].each("/grams"), me.pantry()), (json!([300, 1000]), json!({})));
    let replies = race(&members, |member| member.call("shop", step("bought", &cart)));
    assert_eq!(replies.iter().filter(|reply| reply["replayed"] == true).count(), 1);
    assert_eq!((me.pantry(), &list()["carts"]), (json!({"cheddar": 300, "rice, dry": 1000}), &json!([])));
    me.refused("conflict", "shop", step("cancel", &cart));
    assert_eq!(world.sql("select string_agg(status, ' ' order by id) from cart_steps"), "proposed approved bought");
}

#[test]
fn a_changed_cart_voids_its_token_and_its_approval() {
    let world = World::new();
    let [me, housemate] = world.housemates();
    let cart = propose(&me, json!({}));
    let preview = me.call("shop", step("approve", &cart));
    housemate.refused("not_found", "shop", step("approve", &preview));
    let change = json!({"cart_id": cart["cart_id"], "items": [{"food": "ham", "amount": 90, "unit": "g"}]});
    propose(&housemate, change.clone());
    assert!(me.refused("conflict", "shop", step("approve", &preview)).contains("not what was previewed"));
    approve(&me, &cart);
    propose(&me, change);
    me.refused("conflict", "shop", step("bought", &cart));
    assert_eq!(me.call("shop", step("cancel", &cart))["status"], "cancelled");
    me.refused("conflict", "shop", step("approve", &cart));
}

#[test]
fn a_plans_shortfall_bought_makes_the_plan_work() {
    let (_world, me) = diary();
    let target = json!({"kcal": {"min": 570, "max": 630}, "protein_g": {"min": 45}});
    let from_plan = |plan: &Value| json!({"action": "propose", "plan_id": plan["plan_id"]});
    me.stock(&[("rice", 500)]);
    let lacking = me.call("plan_meal", target.clone());
    let cart = me.call("shop", from_plan(&lacking));
    approve(&me, &cart);
    me.call("shop", step("bought", &cart));
    let stale = json!({"utterance": "that", "items": [{"said": "that", "same_as": lacking["plan_id"]}]});
    assert!(me.refused("conflict", "log_food", stale).contains("plan_meal again"));
    let plan = me.call("plan_meal", target);
    assert_eq!(plan["status"], "verified");
    assert!(me.refused("invalid_argument", "shop", from_plan(&plan)).contains("nothing to buy"));
    assert!(me.refused("invalid_argument", "shop", json!({"action": "bought"})).starts_with("cart_id"));
}

fn list(me: &Member, field: &str) -> Value {
    me.call("shop", json!({"action": "list"}))["items"].each(field)
}

#[test]
fn the_list_merges_rounds_up_and_takes_anything_by_aisle() {
    let (_world, me) = diary();
    me.change_stock(&[json!({"action": "add", "food": "butter", "amount": 2, "unit": "pack", "grams_per_unit": 250})]);
    let rolls = json!({"food": "kitchen roll", "amount": 2, "unit": "whole"});
    approve(
        &me,
        &propose(
            &me,
            json!({"items": [rolls, grams_of("butter", 100), grams_of("butter", 100), grams_of("eggs", 120)]}),
        ),
    );
    approve(
        &me,
        &propose(&me, json!({"items": [grams_of("butter", 100), {"food": "Kitchen rolls"}, {"food": "bananas"}]})),
    );
    assert_eq!(
        json!([list(&me, "/aisle"), list(&me, "/grams"), list(&me, "/amount")]),
        json!([
            ["dairy and eggs", "dairy and eggs", "fruit and vegetables", "household"],
            [500, 150, 0, 0],
            [null, null, 1, 3]
        ])
    );
    assert!(me.call("shop", json!({"action": "bought"}))["next"].text().contains("for want of a weight: bananas"));
    assert_eq!(json!([list(&me, "/name"), me.pantry()["butter, salted"]]), json!([[], 1000]));
}

#[test]
fn part_of_a_cart_is_bought_at_its_real_amounts_and_prices() {
    let (_world, me) = diary();
    let cart = approve(
        &me,
        &propose(&me, json!({"items": [grams_of("cheddar", 250), grams_of("rice", 1000), {"food": "foil"}]})),
    );
    let buy = |items: Value| me.call("shop", json!({"action": "bought", "cart_id": cart["cart_id"], "items": items}));
    let rest = buy(
        json!([grams_of("cheddar", 240).with(json!({"price": 3})), grams_of("rice", 400), {"food": "foil"}, grams_of("ham", 90)]),
    );
    assert_eq!(json!([rest["status"], rest["items"].each("/grams")]), json!(["approved", [600]]));
    me.refused("invalid_argument", "shop", json!({"action": "bought", "items": [{"food": "cod"}]}));
    assert_eq!(buy(json!([{"food": "rice", "price": 1.5}]))["status"], "bought");
    assert_eq!(
        json!([me.pantry()["cheddar"], me.pantry()["rice, dry"], me.pantry()["ham, sliced, lean"]]),
        json!([240, 1000, 90])
    );
    assert_eq!(
        me.call("get_pantry", json!({"include": ["spending"]}))["spending"]["spent"],
        5.5,
        "the first rice is at the book's price"
    );
}
