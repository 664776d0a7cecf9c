//! People who are cooked for and keep no diary.

use crate::support::*;

fn eaters(meal: &Value) -> Value {
    json!(meal["portions"].list()[1..].iter().map(|portion| portion.pick("member servings")).collect::<Value>())
}

#[test]
fn a_kept_child_is_in_every_week_with_their_allergy() {
    let (world, me) = diary();
    me.call("save_recipe", bowl("tofu bowl", "firm tofu"));
    me.call("update_profile", json!({"guests": [{"name": "Mia", "servings": 0.5, "always": true}]}));
    let days = json!({"from": "tomorrow", "to": world.days_ago(-2)});
    let plan = me.call("plan_meal", days.clone());
    let first = &plan["meals"][0];
    assert_eq!(
        json!([first["name"], eaters(first), first["cook_servings"]]),
        json!(["tofu bowl", [["Mia", 0.5]], 1.5])
    );
    let alone = me.call("plan_meal", days.with(json!({"guests": [{"name": "mia", "servings": 0}]})));
    assert_eq!(alone["meals"][0]["portions"], Value::Null);

    me.call("update_profile", json!({"guests": [{"name": "Mia", "allergies": ["soy"], "always": true}]}));
    assert!(me.call("plan_meal", json!({"keep": plan["plan_id"]}))["say"].text().contains("which Mia avoids"));
    let saved = me.call("save_recipe", bowl("second bowl", "firm tofu"));
    assert!(saved["warnings"][0]["message"].text().ends_with("which is Mia's allergy."), "{saved}");
}

#[test]
fn a_visitor_joins_one_meal_by_a_swap() {
    let (world, me) = diary();
    me.save_bowls();
    let plan = me.call("plan_meal", json!({"from": "tomorrow", "to": world.days_ago(-2)}));
    let visitor = json!([{"name": "Priya", "diet": "vegan"}]);
    let swapped = me.call("plan_meal", json!({"swap": plan["meals"][0]["id"], "guests": visitor}));
    let meals = swapped["meals"].list();
    assert_eq!(
        json!([meals[0]["name"], eaters(&meals[0]), meals[1]["portions"]]),
        json!(["tofu bowl", [["Priya", 1]], null])
    );
    let joined = me.call("plan_meal", json!({"swap": meals[1]["id"], "guests": [{"name": "Jo"}]}));
    assert_eq!(
        json!([joined["meals"][1]["name"], eaters(&joined["meals"][1])]),
        json!([meals[1]["name"], [["Jo", 1]]])
    );
    let eaten = json!([{"said": "the plan", "same_as": joined["meals"][1]["id"]}]);
    me.commit(json!({"utterance": "Jo and I had the plan", "items": eaten}));
    let again = me.call("plan_meal", json!({"swap": meals[0]["id"]}));
    assert_eq!(json!([again["meals"][0]["origin"], eaters(&again["meals"][0])]), json!(["built_in", [["Priya", 1]]]));
}

#[test]
fn their_share_of_a_batch_is_eaten_once_and_comes_back_with_the_log() {
    let (_world, me) = diary();
    me.call("update_profile", json!({"guests": [{"name": "Mia", "always": true}]}));
    let id = me.call("save_recipe", bowl("tofu bowl", "firm tofu"))["food_id"].clone();
    let plan = me.call("plan_meal", json!({"from": "today"}));
    me.call("plan_meal", json!({"keep": plan["plan_id"]}));
    let pot = me.call("save_recipe", json!({"name": "tonight's pot", "food_id": id, "batch": true, "scale_to": 4}));
    assert!(pot["next"].text().contains("guests' servings"), "{pot}");
    let left = || me.call("get_pantry", json!({}))["batches"][0]["servings"].clone();
    let serving = plain("1 serving of the pot", "tonight's pot", 1, "serving");
    let entry = me.commit(meal(&[serving]).with(json!({"at": "now", "utterance": "1 serving of the pot with Mia"})));
    assert_eq!(json!([left(), entry["not_logged"], me.day("today")["planned"][0]["eaten"]]), json!([2, [], true]));
    assert_eq!(me.call("get_pantry", json!({"include": ["spending"]}))["spending"]["most_wasted"], json!([]));
    me.call("remove_entry", json!({"id": entry["log_id"]}));
    assert_eq!(left(), 4);
}

#[test]
fn a_housemate_who_shares_has_their_dislikes_and_what_they_leave_out_respected() {
    let world = World::new();
    let name = world.add("UTC", Some("home"));
    let (me, housemate) = (world.connect(&world.add("UTC", Some("home"))), world.connect(&name));
    me.call("save_recipe", bowl("egg bowl", "eggs, raw"));
    let together = json!({"from": "tomorrow", "members": [name], "repeats": 7});
    let first_is_ours = || me.call("plan_meal", together.clone())["name"] == "egg bowl";
    housemate.call("update_profile", json!({"dislikes": ["broccoli"]}));
    assert!(first_is_ours());
    housemate.call("update_profile", json!({"share_diet": true}));
    assert!(!first_is_ours());
    housemate.call("update_profile", json!({"clear": ["dislikes"], "avoids": ["eggs"]}));
    assert!(!first_is_ours());
    let warning = &housemate.eat(100, "scrambled eggs", NOON)["warnings"][0];
    assert!(warning["code"] == "diet" && warning["message"].text().ends_with("eggs, which your diet leaves out."));
}

#[test]
fn a_shared_planned_meal_is_eaten_once_by_the_housemate_either_way() {
    let world = World::new();
    let name = world.add("UTC", Some("home"));
    let (me, housemate) = (world.connect(&world.add("UTC", Some("home"))), world.connect(&name));
    for (meal_type, dish, takes_offer) in
        [("lunch", bowl("zorp", "cod, raw"), true), ("dinner", bowl("glarp", "firm tofu"), false)]
    {
        let asked = json!({"from": "today", "meal_types": [meal_type], "members": [name], "dishes": [dish]});
        let id =
            me.call("plan_meal", json!({"keep": me.call("plan_meal", asked)["plan_id"]}))["meals"][0]["id"].clone();
        let items = json!([{"said": "the plan", "same_as": id}]);
        me.commit(json!({"utterance": format!("{name} and I had the plan"), "items": items, "shared_with": [{"member": name}]}));
        if takes_offer {
            housemate.call("commit_log", json!({"staging_id": housemate.day("today")["pending"][0]["staging_id"]}));
        } else {
            housemate.eat_planned(&id);
        }
        let day = housemate.day("today");
        assert!(day["pending"].is_null() && day["planned"].list().iter().all(|meal| meal["eaten"] == true), "{day}");
    }
}
