use crate::support::*;

fn found(me: &Member, query: &str) -> Value {
    me.call("search_foods", json!({"query": query, "limit": 5}))["foods"].clone()
}

#[test]
fn the_plain_food_comes_first_whatever_the_spelling() {
    let (_world, me) = diary();
    for (query, name) in [
        ("apple", "Apples, raw, with skin"),
        ("EGGS", "Egg, whole, raw, fresh"),
        ("bananna", "Bananas, raw"),
        ("aubergine", "Eggplant"),
        ("dry lentils", "Lentils, raw"),
        ("goose liver", "Goose, liver, raw"),
        ("elderber", "Elderberries, raw"),
    ] {
        assert!(found(&me, query)[0]["name"].text().starts_with(name), "{query}: {}", found(&me, query).each("/name"));
    }
    for query in ["qqqqqq", "鯨肉", "%_\\'"] {
        assert_eq!(found(&me, query), json!([]));
    }
}

#[test]
fn the_households_and_the_members_own_foods_lead() {
    let world = World::new();
    let [me, housemate] = world.housemates();
    housemate.call("save_food", json!({"name": "Apple glorp", "nutrition": usual()}));
    housemate.eat(100, "secret apple mash", NOON);
    me.eat(100, "apple lecso", NOON);
    me.eat(100, "こんがり鯨肉", NOON);
    assert_eq!(
        found(&me, "apples").each("/name").list()[..3],
        ["Apple glorp", "apple lecso", "Apples, raw, with skin"]
    );
    assert_eq!(found(&me, "鯨肉").each("/name"), json!(["こんがり鯨肉"]));
}

#[test]
fn with_no_argument_it_lists_open_batches_usual_foods_and_recipes() {
    let (_world, me) = diary();
    for (food, time) in [("ugali", NOON), ("lecso", NOON), ("lecso", "2025-06-11")] {
        me.eat(100, food, time);
    }
    for (name, batch) in [("glorp pie", false), ("glorp pot", true)] {
        me.call("save_recipe", json!({"name": name, "batch": batch, "ingredients": [part("glorp", 100, "g")]}));
    }
    assert_eq!(
        me.call("search_foods", json!({}))["foods"].each("/name"),
        json!(["glorp pot", "lecso", "ugali", "glorp pie"])
    );
    me.refused("invalid_argument", "search_foods", json!({"query": "a", "food_id": "usda_09040"}));
}

#[test]
fn an_id_gives_the_food_in_full() {
    let (_world, me) = diary();
    let banana = me.call("search_foods", json!({"food_id": "usda_09040"}))["foods"][0].clone();
    assert!(banana["portions"].list().contains(&json!({"unit": "medium", "grams": 118})));
    assert!(banana["micronutrients"].list().contains(&json!({"nutrient": "potassium", "amount": 358, "unit": "mg"})));
    me.refused("not_found", "search_foods", json!({"food_id": "usda_99999"}));
}
