//! Plans for several days and people, and the stock that they reserve.

use crate::support::*;

fn dinners(world: &World, first: i32, last: i32) -> Value {
    json!({"from": world.days_ago(-first), "to": world.days_ago(-last), "kcal": {"min": 450, "max": 700}})
}

fn keep(me: &Member, plan: &Value) -> Value {
    me.call("plan_meal", json!({"keep": plan["plan_id"]}))
}

fn reserved(me: &Member, food: &str) -> Value {
    me.call("get_pantry", json!({"query": food}))["stock"][0]["reserved_g"].clone()
}

#[test]
fn a_week_varies_uses_what_expires_first_and_plans_leftovers() {
    let (world, me) = diary();
    me.save_bowls();
    me.change_stock(&[change("add", "salmon", 350).with(json!({"expires": world.days_ago(-1)}))]);
    let plan = me.call("plan_meal", dinners(&world, 1, 7));
    let (meals, names) = (plan["meals"].list(), plan["meals"].each("/name"));
    assert!(plan["status"] == "verified" && names[0] == "salmon bowl", "{plan}");
    assert!(names.list().windows(2).all(|pair| pair[0] != pair[1]), "{names}");
    let leftover = meals.iter().find(|meal| meal["leftover_of"] == meals[0]["id"]).unwrap();
    assert_eq!(
        json!([meals[0]["cook_servings"], meals[0]["ingredients"][0]["amount"], leftover["ingredients"]]),
        json!([2, 350, null])
    );
    assert!(!plan["shortfall"].to_string().contains("salmon"), "{plan}");
    let cart = me.call("shop", json!({"action": "propose", "plan_id": plan["plan_id"]}));
    assert_eq!(cart["items"], plan["shortfall"]);
    let copy = json!({"utterance": "that", "items": [{"said": "that", "same_as": plan["plan_id"]}]});
    assert!(me.refused("invalid_argument", "log_food", copy).contains(meals[6]["id"].text()));
}

#[test]
fn a_swap_changes_one_meal_and_its_leftovers_are_cooked_in_its_place() {
    let (world, me) = diary();
    me.save_bowls();
    let plan = keep(&me, &me.call("plan_meal", dinners(&world, 1, 4)));
    let swapped = me.call("plan_meal", json!({"swap": plan["meals"][0]["id"]}));
    let (before, after) = (plan["meals"].list(), swapped["meals"].list());
    assert!(
        after[0]["name"] != before[0]["name"]
            && after[1..].iter().map(|meal| &meal["id"]).eq(before[1..].iter().map(|meal| &meal["id"]))
    );
    assert_eq!(
        json!([before[2]["leftover_of"], after[2]["origin"], after[2]["cook_servings"]]),
        json!([before[0]["id"], "recipe", 1])
    );
    let own = me.call("plan_meal", json!({"swap": after[0]["id"], "dishes": [bowl("cod bowl", "cod, raw")]}));
    assert_eq!(
        json!([own["meals"][0]["name"], me.day(&world.days_ago(-1))["planned"].each("/name")]),
        json!(["cod bowl", ["cod bowl"]])
    );
    me.refused("conflict", "plan_meal", json!({"swap": after[0]["id"]}));
}

#[test]
fn only_a_housemate_who_shares_gets_their_own_portion_and_diet() {
    let world = World::new();
    let name = world.add("UTC", Some("home"));
    let (me, housemate) = (world.connect(&world.add("UTC", Some("home"))), world.connect(&name));
    me.save_bowls();
    housemate.call("set_targets", json!({"kcal": 2600}));
    housemate.call("update_profile", json!({"diet": "vegetarian"}));
    let together = json!({"from": "tomorrow", "members": [name], "kcal": {"min": 450, "max": 700}});
    let theirs = |plan: &Value| plan["meals"][0]["portions"][1].clone();
    let plan = me.call("plan_meal", together.clone());
    assert_eq!(json!([theirs(&plan)["servings"], theirs(&plan)["verified"]]), json!([1, false]));
    assert!(plan["say"].text().contains(&format!("not verified for {name}")));
    assert_eq!(world.sql("select count(shared_targets) from housemates"), "0");

    housemate.call("update_profile", json!({"share_diet": true}));
    housemate.call("set_targets", json!({"from": world.days_ago(-1), "kcal": 2000}));
    let plan = me.call("plan_meal", together.clone());
    assert_eq!(json!([plan["name"], theirs(&plan)["verified"]]), json!(["tofu bowl", true]));
    assert!((720.0..=880.0).contains(&theirs(&plan)["totals"]["kcal"].as_f64().unwrap()), "{plan}");
    keep(&me, &plan);
    let copy = json!({"said": "that", "same_as": plan["plan_id"]});
    me.commit(json!({"utterance": "that", "items": [copy], "shared_with": [{"member": name}]}));
    assert_eq!(housemate.day("today")["pending"][0]["kcal"], theirs(&plan)["totals"]["kcal"]);
    assert_eq!(housemate.day(&world.days_ago(-1))["planned"][0]["totals"], theirs(&plan)["totals"]);
    assert!(me.refused("invalid_argument", "plan_meal", together.with(json!({"members": ["nobody"]}))).contains(&name));
}

#[test]
fn stock_is_reserved_until_the_meal_is_eaten_dropped_or_past() {
    let (world, me) = diary();
    me.call("save_recipe", bowl("tofu bowl", "firm tofu"));
    me.stock(&[("firm tofu", 300), ("rice", 900), ("broccoli", 900)]);
    let tonight =
        json!({"meal_types": ["dinner"], "dishes": [bowl("tofu bowl", "firm tofu")], "kcal": {"min": 450, "max": 700}});
    let [first, second] = [(); 2].map(|()| me.call("plan_meal", tonight.clone()));
    assert_eq!(json!([keep(&me, &first)["status"], reserved(&me, "tofu")]), json!(["verified", 175]));
    assert_eq!(
        json!([keep(&me, &second)["shortfall"].each("/needed_g"), keep(&me, &first)["shortfall"]]),
        json!([[50], []])
    );
    me.call("remove_entry", json!({"id": second["plan_id"]}));
    assert!(me.day("today")["say"].text().contains("Planned: tofu bowl for dinner"));

    let entry = me.eat_planned(&first["plan_id"]);
    assert_eq!(
        json!([reserved(&me, "tofu"), me.pantry()["tofu, firm (European)"], me.day("today")["planned"].each("/eaten")]),
        json!([null, 125, [true]])
    );
    me.call("remove_entry", json!({"id": entry["log_id"]}));
    assert_eq!(json!([reserved(&me, "tofu"), me.pantry()["tofu, firm (European)"]]), json!([175, 300]));
    world.sql("update planned_meals set meal_date = meal_date - 1");
    assert_eq!(reserved(&me, "tofu"), Value::Null);
    me.refused("conflict", "plan_meal", json!({"keep": second["plan_id"]}));
}

#[test]
fn a_shared_pot_is_drawn_once_however_it_is_logged() {
    let world = World::new();
    let name = world.add("UTC", Some("home"));
    let (me, housemate) = (world.connect(&world.add("UTC", Some("home"))), world.connect(&name));
    me.call("save_recipe", bowl("tofu bowl", "firm tofu"));
    me.stock(&[("firm tofu", 900), ("rice", 900), ("broccoli", 900)]);
    let plan = keep(&me, &me.call("plan_meal", json!({"from": "today", "members": [name]})));
    let tofu = || me.pantry()["tofu, firm"].clone();
    let mine = me.eat_planned(&plan["meals"][0]["id"]);
    assert!(tofu() == 550 && mine["next"].text().contains("350 g tofu"), "{mine}");
    let theirs = housemate.commit(meal(&[plain("1 serving tofu bowl", "tofu bowl", 1, "serving")]).with(at("now")));
    assert_eq!(json!([tofu(), housemate.day("today")["planned"][0]["eaten"]]), json!([550, true]));
    let changes = json!([{"item_id": mine["items"][0]["id"], "fraction": "1/2"}]);
    let half = me
        .confirm(&me.call("supersede_log", json!({"log_id": mine["log_id"], "utterance": "half", "changes": changes})));
    housemate.call("remove_entry", json!({"id": theirs["log_id"]}));
    assert_eq!(tofu(), 550);
    me.call("remove_entry", json!({"id": half["log_id"]}));
    assert_eq!(tofu(), 900);
}

#[test]
fn a_new_plan_for_the_same_days_takes_the_old_ones_place_and_a_batch_ends_a_reservation() {
    let (world, me) = diary();
    let id = me.call("save_recipe", bowl("tofu bowl", "firm tofu"))["food_id"].clone();
    me.stock(&[("firm tofu", 200), ("rice", 900), ("broccoli", 900)]);
    keep(&me, &me.call("plan_meal", dinners(&world, 1, 1)));
    let again = me.call("plan_meal", dinners(&world, 1, 1));
    assert!(again["shortfall"] == json!([]) && keep(&me, &again)["say"].text().contains("takes the place of"));
    assert_eq!(json!([me.day(&world.days_ago(-1))["planned"].list().len(), reserved(&me, "rice")]), json!([1, 75]));
    me.call("save_recipe", json!({"name": "tofu bowl", "food_id": id, "batch": true}));
    assert_eq!(reserved(&me, "rice"), Value::Null);
}

#[test]
fn a_budget_steers_the_choice_and_a_miss_is_named() {
    let (world, me) = diary();
    me.save_bowls();
    let unpriced = me.call("plan_meal", dinners(&world, 1, 2).with(json!({"budget": 9})));
    assert!(unpriced["misses"][0].text().contains("not known without a price") && unpriced["cost"].is_null());
    let prices = [
        ("chicken breast", 5),
        ("salmon", 40),
        ("pork tenderloin", 30),
        ("firm tofu", 5),
        ("rice", 2),
        ("broccoli", 2),
    ];
    me.change_stock(&prices.map(|(food, price)| change("annotate", food, 1000).with(json!({"price": price}))));
    let plan = me.call("plan_meal", dinners(&world, 1, 6).with(json!({"budget": 9, "repeats": 3})));
    assert!(plan["status"] == "verified" && plan["cost"].as_f64() <= Some(9.0), "{plan}");
    let tight = me.call("plan_meal", dinners(&world, 1, 6).with(json!({"budget": 5, "repeats": 3})));
    assert!(tight["misses"][0].text().ends_with("over the budget"), "{tight}");
}

#[test]
fn a_plan_runs_forward_for_at_most_a_fortnight() {
    let (world, me) = diary();
    let days = json!({"from": "tomorrow", "to": world.days_ago(-3)});
    me.refused("too_large", "plan_meal", days.with(json!({"to": world.days_ago(-15)})));
    me.refused("invalid_argument", "plan_meal", days.with(json!({"from": "yesterday"})));
}

#[test]
fn a_meal_reserves_nothing_that_will_have_expired_and_a_pot_takes_whole_eggs() {
    let (world, me) = diary();
    let ingredients = [
        json!({"food": "eggs", "amount": 8, "unit": "whole"}),
        json!({"food": "black beans, canned", "amount": 2, "unit": "can", "grams_per_unit": 240}),
    ];
    me.call("save_recipe", json!({"name": "bean bake", "servings": 4, "ingredients": ingredients}));
    me.change_stock(&[change("add", "eggs", 600).with(json!({"expires": world.days_ago(-2)}))]);
    let plan = keep(&me, &me.call("plan_meal", dinners(&world, 5, 5)));
    let meal = &plan["meals"][0];
    assert_eq!(
        json!([meal["servings"], meal["spare_servings"], meal["ingredients"].each("/amount")]),
        json!([1.5, 0.5, [4, 1]])
    );
    assert_eq!(json!([reserved(&me, "eggs"), plan["shortfall"].list().len()]), json!([null, 2]));
    assert!(!plan["shortfall"].to_string().contains("beans, dry"), "{plan}");
}

#[test]
fn of_two_plans_kept_at_once_only_one_has_the_stock() {
    let world = World::new();
    let cooks = world.housemates();
    cooks[0].call("save_recipe", bowl("salmon bowl", "salmon"));
    cooks[0].stock(&[("salmon", 200), ("rice", 900), ("broccoli", 900)]);
    for _ in 0..5 {
        let plans = [0, 1].map(|at| (&cooks[at], cooks[at].call("plan_meal", json!({"from": "tomorrow"}))));
        let kept = race(&plans, |(cook, plan)| keep(cook, plan));
        assert_eq!(kept.iter().filter(|plan| plan["shortfall"].list().is_empty()).count(), 1, "{kept:?}");
        for (cook, plan) in plans {
            cook.call("remove_entry", json!({"id": plan["plan_id"]}));
        }
        world.sql("update planned_meals set is_dropped = true");
    }
}

#[test]
fn of_two_plans_for_the_last_of_a_batch_the_later_misses() {
    let world = World::new();
    let cooks = world.housemates();
    let pot = json!({"name": "lecso", "servings": 1, "batch": true, "ingredients": [part("glorp", 300, "g")]});
    cooks[0].call("save_recipe", pot);
    let plans = [0, 1].map(|at| cooks[at].call("plan_meal", json!({"from": "tomorrow"})));
    assert_eq!([0, 1].map(|at| keep(&cooks[at], &plans[at])["status"].clone()), ["verified", "closest"]);
}
