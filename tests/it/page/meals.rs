use crate::mcp::tool_list::page_actions;
use crate::support::*;

fn typed(parts: &[Value]) -> Value {
    json!({"items": parts.iter().map(|part| json!({"ingredients": [part]})).collect::<Vec<_>>()})
}

#[test]
fn no_model_can_reach_an_action_without_words() {
    let (world, remote, name) = remote();
    let (me, token) = (world.connect(&name), world.run(&["token", "create", &name]));
    for action in page_actions() {
        assert!(block_on(me.peer().call_tool(request(action.name, json!({})))).is_err(), "{}", action.name);
        let answer = send(remote.mcp("/mcp", &tool_call(action.name, json!({}))).bearer_auth(&token));
        assert!(answer.text.contains("There is no tool named"), "{answer:?}");
    }
    let call = json!({"name": "enter_meal", "arguments": typed(&[grams_of("banana", 100)])});
    let as_page = remote.post("/dashboard/call").bearer_auth(&token).header("x-macromcp-token", &token);
    assert_eq!((send(as_page.json(&call)).status, me.kcal("today")), (401, json!(0)));
    assert_eq!(me.log(typed(&[grams_of("banana", 100)]).with(json!({"utterance": ""})))["status"], "blocked");
}

#[test]
fn a_typed_meal_keeps_the_rules_that_need_no_words_and_leaves_no_draft() {
    let (_world, me, page) = diary_with_page();
    me.call("update_profile", json!({"always_confirm": true, "allergies": ["milk"]}));
    let entry = page.call("enter_meal", typed(&[grams_of("cheddar", 30), grams_of("olive oil", 10)]));
    assert_eq!(entry.pick("status confirmed_via"), json!(["committed", "app"]));
    assert_eq!(
        (entry["warnings"].each("/food"), entry["items"].each("/estimated")),
        (json!(["cheddar"]), json!([false, false]))
    );

    let label = |kcal, fat| {
        grams_of("zorp", 300).with(
            json!({"nutrition": figures(kcal, 5.0, 5.0, fat).with(json!({"source": "user_stated", "per": "100g"}))}),
        )
    };
    for (parts, code) in [
        (vec![grams_of("cheddar", 30), grams_of("olive oil", 10)], "duplicate"),
        (vec![grams_of("cheddar", 4000)], "implausible"),
        (vec![label(600.0, 2.0)], "energy_mismatch"),
        (vec![label(1400.0, 150.0)], "impossible_nutrition"),
    ] {
        let refusal = page.try_call("enter_meal", typed(&parts));
        assert!(refusal["error"]["problems"].each("/code").list().contains(&json!(code)), "{code}: {refusal}");
    }
    let past_a_fault = typed(&[label(1400.0, 150.0)]).with(json!({"accept": ["impossible_nutrition", "implausible"]}));
    assert_eq!(page.try_call("enter_meal", past_a_fault)["error"]["code"], "gate_rejected");
    assert_eq!(me.day("today").pick("pending totals"), json!([null, entry["totals"]]));
}

#[test]
fn a_write_that_is_sent_again_days_later_is_stored_once() {
    let (world, me, page) = diary_with_page();
    let water = json!({"kind": "water", "value": 250, "unit": "ml", "request_id": "tap"});
    page.call("log_measurement", water.clone());
    world.age("request_replies", "created_at", "6 days");
    assert_eq!(
        (&page.call("log_measurement", water)["replayed"], &me.day("today")["water_ml"]),
        (&json!(true), &json!(250))
    );
}

#[test]
fn an_edit_is_stored_whole_or_not_at_all() {
    let (_world, me, page) = diary_with_page();
    let lunch = |food| page.call("enter_meal", typed(&[grams_of(food, 100)]).with(json!({"meal_type": "lunch"})));
    let (first, second) = (lunch("banana"), lunch("cheddar"));
    let before = me.day("today")["meals"].clone();
    let edit = |grams: u32| {
        let changes = json!([{"item_id": first["items"][0]["id"], "remove": true}, {"item_id": second["items"][0]["id"], "amount": grams}]);
        page.try_call("edit_meal", json!({"meal_id": first["meal"]["id"], "changes": changes}))
    };
    assert_eq!((edit(4000)["error"]["code"].text(), &me.day("today")["meals"]), ("gate_rejected", &before));
    let replaced = edit(50)["ids"].clone();
    assert_eq!((me.kcal("today"), edit(60)["error"]["code"].text()), (json!(202), "conflict"));
    page.call("take_back", json!({"restore": replaced}));
    assert_eq!(me.day("today")["meals"].each("/totals"), before.each("/totals"));
}

#[test]
fn another_members_ids_do_not_exist() {
    let world = World::new();
    let theirs = one_of_everything(&world.member_in("UTC"), "zapiekanka");
    let page = Page::start(world.command(&world.add("UTC", None)));
    let kitchen = |change: Value| ("change_kitchen", change.with(json!({"request_id": "1"})));
    for (action, arguments) in [
        ("enter_meal", json!({"items": [{"same_as": theirs["meal"]}]})),
        ("enter_meal", typed(&[grams_of("banana", 100)]).with(json!({"meal_id": theirs["meal"]}))),
        ("edit_meal", json!({"meal_id": theirs["meal"], "meal_type": "snack"})),
        ("show_draft", json!({"staging_id": theirs["draft"]})),
        ("enter_draft", json!({"staging_id": theirs["draft"]})),
        ("commit_log", json!({"staging_id": theirs["plan"]})),
        ("take_back", json!({"remove": [theirs["log"]]})),
        ("find_foods", json!({"food_ids": [theirs["food"]]})),
        ("list_units", json!({"food": "x", "food_id": theirs["food"]})),
        kitchen(json!({"action": "list", "plan_id": theirs["plan"]})),
        kitchen(json!({"action": "approve", "cart_id": theirs["cart"]})),
        kitchen(json!({"action": "throw_out_batch", "item": {"food_id": theirs["batch"]}})),
    ] {
        assert_eq!(page.try_call(action, arguments.clone())["error"]["code"], "not_found", "{action} {arguments}");
    }
    assert!(!page.call("find_foods", json!({"query": "zapiekanka"})).to_string().contains("zapiekanka"));
    assert_eq!(page.call("read_plans", json!({}))["plans"], json!([]));
}
