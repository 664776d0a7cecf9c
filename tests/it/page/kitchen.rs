use crate::support::*;

/// Returns what undoes it.
fn change_kitchen(page: &Page, change: Value) -> Value {
    let id = unique("change");
    page.call("change_kitchen", change.with(json!({"request_id": id})));
    json!({"of": id})
}

fn kitchen_of(me: &Member) -> Value {
    let pantry = me.call("get_pantry", json!({"include": ["spending"]}));
    json!([pantry.pick("stock batches spending"), me.call("shop", json!({"action": "list"})).pick("items cost")])
}

#[test]
fn every_change_is_undone_to_what_was_there_before() {
    let (_world, me, page) = diary_with_page();
    let batch = me.call("save_recipe", bowl("stew", "tofu").with(json!({"batch": true})))["food_id"].clone();
    change_kitchen(
        &page,
        json!({"action": "stock", "item": {"food": "cheddar", "amount": 400, "unit": "g", "price": 3}}),
    );
    for food in ["cheddar", "foil"] {
        change_kitchen(&page, json!({"action": "list", "item": {"food": food}}));
    }
    let stocked = &me.call("get_pantry", json!({}))["stock"][0];
    let lot = json!({"food": stocked["name"], "expires": stocked["expires"], "place": stocked["place"]});
    let before = kitchen_of(&me);
    for change in [
        json!({"action": "list", "item": {"food": "milk"}}),
        json!({"action": "tick", "item": {"food": "cheddar", "amount": 1, "unit": "kg", "price": 85}}),
        json!({"action": "tick", "item": {"food": "foil", "price": 2}}),
        json!({"action": "strike", "item": {"food": "foil"}}),
        json!({"action": "buy_all"}),
        json!({"action": "stock", "item": {"food": "pasta", "amount": 2, "unit": "pack", "price": 1}}),
        json!({"action": "edit_lot", "lot": lot, "item": {"amount": 90, "place": "freezer"}}),
        json!({"action": "throw_out", "lot": lot}),
        json!({"action": "edit_batch", "item": {"food_id": batch, "place": "freezer"}}),
        json!({"action": "throw_out_batch", "item": {"food_id": batch}}),
    ] {
        let undo = change_kitchen(&page, change.clone());
        assert_ne!(kitchen_of(&me), before, "{change}");
        page.call("undo_kitchen", undo.clone());
        assert_eq!(page.try_call("undo_kitchen", undo)["error"]["code"], "conflict");
        assert_eq!(kitchen_of(&me), before, "{change}");
    }
}

#[test]
fn what_has_been_eaten_from_is_not_undone() {
    let (_world, me, page) = diary_with_page();
    let undo = change_kitchen(&page, json!({"action": "stock", "item": grams_of("cheddar", 400)}));
    me.commit(meal(&[plain("50 g cheddar", "cheddar", 50, "g")]).with(at("now")));
    assert_eq!(page.try_call("undo_kitchen", undo)["error"]["code"], "conflict");
    assert_eq!(me.call("get_pantry", json!({}))["stock"].each("/grams"), json!([350]));
}

#[test]
fn a_recipes_needs_are_listed_once_and_add_to_another_recipes() {
    let (_world, me, page) = diary_with_page();
    let rice_needed = |name: &str| {
        let recipe = json!({"name": name, "servings": 2, "ingredients": [grams_of("rice, dry", 400)]});
        let food_id = me.call("save_recipe", recipe)["food_id"].clone();
        for _ in 0..2 {
            change_kitchen(&page, json!({"action": "list", "food_id": food_id}));
        }
        me.call("shop", json!({"action": "list"}))["items"].each("/needed_g")
    };
    assert_eq!([rice_needed("pilaf"), rice_needed("risotto")], [json!([400]), json!([800])]);
}
