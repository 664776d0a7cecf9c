use crate::support::*;

fn remove(me: &Member, arguments: Value) -> Value {
    me.call("remove_entry", arguments)
}

fn add_to(me: &Member, meal_id: &Value, food: &str) -> Value {
    me.commit(meal(&[weighed(100, food)]).with(json!({"meal_id": meal_id})))
}

fn with_token(me: &Member, id: &Value) -> Value {
    json!({"id": id, "confirm_token": remove(me, json!({"id": id}))["confirm_token"]})
}

#[test]
fn restoring_a_meal_restores_only_what_that_removal_took() {
    let (_world, me) = diary();
    let meal_id = me.eat(200, "lecso", NOON)["meal"]["id"].clone();
    let side = add_to(&me, &meal_id, "ugali");
    for _ in 0..2 {
        assert_eq!(remove(&me, json!({"id": side["log_id"]}))["day"]["totals"]["kcal"], 400);
    }
    assert_eq!(remove(&me, with_token(&me, &meal_id))["status"], "removed");
    assert_eq!(me.day(DAY)["meals"], json!([]));
    assert_eq!(remove(&me, json!({"id": meal_id, "restore": true}))["day"]["totals"]["kcal"], 400);
    assert_eq!(remove(&me, json!({"id": side["log_id"], "restore": true}))["day"]["totals"]["kcal"], 600);
}

#[test]
fn a_token_is_for_one_use_of_exactly_what_was_previewed_within_ten_minutes() {
    let world = World::new();
    let [me, housemate] = world.housemates();
    let [meal_id, other_id] =
        [me.eat(200, "lecso", NOON), me.eat(100, "glorp", NOON)].map(|entry| entry["meal"]["id"].clone());
    let stale = with_token(&me, &meal_id);
    assert_eq!(
        world.sql(&format!(
            "select count(*) from confirmations c where c::text like '%{}%'",
            stale["confirm_token"].text()
        )),
        "0"
    );
    me.refused("conflict", "remove_entry", stale.with(json!({"id": other_id})));
    housemate.refused(
        "not_found",
        "remove_entry",
        stale.with(json!({"id": housemate.eat(10, "ugali", NOON)["meal"]["id"]})),
    );
    add_to(&me, &meal_id, "ugali");
    me.refused("conflict", "remove_entry", stale);

    let late = with_token(&me, &meal_id);
    world.age("confirmations", "created_at", "1 minute");
    let good = with_token(&me, &meal_id);
    world.age("confirmations", "created_at", "9 minutes");
    me.refused("expired", "remove_entry", late);
    assert_eq!(me.kcal(DAY), 800);
    remove(&me, good.clone());
    remove(&me, json!({"id": meal_id, "restore": true}));
    me.refused("conflict", "remove_entry", good);
}

#[test]
fn under_always_confirm_a_single_log_needs_a_token_too() {
    let (_world, me) = diary();
    let entry = me.eat(200, "lecso", NOON);
    me.call("update_profile", json!({"always_confirm": true}));
    let confirmed = with_token(&me, &entry["log_id"]);
    assert_eq!(me.kcal(DAY), 400);
    assert_eq!(remove(&me, confirmed)["day"]["totals"]["kcal"], 0);
}

#[test]
fn an_item_is_pointed_to_a_correction() {
    let (_world, me) = diary();
    let entry = me.eat(200, "lecso", NOON);
    assert!(
        me.refused("invalid_argument", "remove_entry", json!({"id": entry["items"][0]["id"]}))
            .contains(entry["log_id"].text())
    );
}

#[test]
fn a_day_lists_what_can_be_restored_and_warns_only_of_what_stands() {
    let (_world, me) = diary();
    me.call("update_profile", json!({"allergies": ["milk"]}));
    let cheese = me.commit(meal(&[plain("50 g cheddar", "cheddar", 50, "g")]));
    let weight = me.call("log_measurement", json!({"kind": "weight", "value": 70, "unit": "kg", "at": NOON}));
    let day = || me.call("get_day", json!({"date": DAY, "include": ["removed", "warnings"]}));
    assert_eq!((day()["warnings"].list().len(), &day()["removed"]), (1, &json!([])));
    let ids = [&cheese["log_id"], &weight["id"]];
    ids.iter().for_each(|id| drop(remove(&me, json!({"id": id}))));
    assert_eq!((day()["removed"].each("/id"), &day()["warnings"]), (json!(ids), &Value::Null));
}
