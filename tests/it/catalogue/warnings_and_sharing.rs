//! Allergy and diet warnings, and what housemates share.

use crate::support::*;

fn codes(reply: &Value) -> Value {
    reply.get("warnings").map_or(json!([]), |warnings| warnings.each("/code"))
}

#[test]
fn an_allergy_or_a_diet_warns_in_any_language_and_never_blocks() {
    let (_world, me) = diary();
    let profile =
        me.call("update_profile", json!({"allergies": ["Erdnüsse", "fraises", "zlorp"], "diet": "vegetarian"}));
    assert!(profile["next"].text().ends_with("its name: zlorp."), "{profile}");
    for (item, found) in [
        (plain("30 g peanut butter", "peanut butter", 30, "g"), json!(["allergy"])),
        (plain("30 g strawberries", "strawberries", 30, "g"), json!(["allergy"])),
        (weighed(30, "peanut and chicken lecso"), json!(["allergy", "diet"])),
        (plain("30 g banana", "banana", 30, "g"), json!([])),
    ] {
        let entry = me.log(meal(std::slice::from_ref(&item)));
        assert_eq!((entry["status"].text(), codes(&entry)), ("committed", found), "{item}");
    }
    assert_eq!(me.preview(meal(&[weighed(30, "ugali")]))["unchecked"], json!(["ugali"]));
    assert_eq!(codes(&me.call("search_foods", json!({"food_id": "usda_05064"}))), json!(["diet"]));
}

#[test]
fn a_housemates_allergy_warns_on_recipes_and_plans_only_while_it_is_shared() {
    let world = World::new();
    let [me, housemate] = world.housemates();
    assert!(housemate.call("update_profile", json!({"allergies": ["eggs"]}))["next"].text().contains("share_diet"));
    me.stock(&[("eggs", 600)]);
    let warned = || {
        let recipe = json!({"name": "omelette", "ingredients": [{"food": "egg", "amount": 100, "unit": "g"}]});
        let plan = json!({"kcal": {"min": 190, "max": 220}, "foods": [{"food": "eggs"}]});
        let log = me.preview(meal(&[plain("100 g egg", "egg", 100, "g")]));
        json!([me.call("save_recipe", recipe), me.call("plan_meal", plan), log].map(|reply| codes(&reply)))
    };
    assert_eq!(warned(), json!([[], [], []]));
    housemate.call("update_profile", json!({"share_diet": true}));
    assert_eq!(warned(), json!([["allergy"], ["allergy"], []]));
    housemate.call("update_profile", json!({"share_diet": false}));
    assert_eq!(warned(), json!([[], [], []]));
}

#[test]
fn a_share_waits_in_the_housemates_diary_with_only_the_shared_foods() {
    let world = World::new();
    let names = [Some("home"), Some("home"), None].map(|household| world.add("Europe/Berlin", household));
    let [me, housemate] = [0, 1].map(|place| world.connect(&names[place]));
    let half = plain("half of 400 g strawberries", "strawberries", 400, "g").with(json!({"fraction": "1/2"}));
    let sharing = |name: &str| {
        meal(&[half.clone(), weighed(50, "ugali")])
            .with(json!({"note": "secret", "shared_with": [{"member": name, "fraction": "1/4"}]}))
    };
    assert_eq!(
        me.refused("not_found", "log_food", sharing(&names[2])),
        me.refused("not_found", "log_food", sharing("nobody"))
    );
    let draft = me.preview(sharing(&names[1]));
    assert_eq!(housemate.day(DAY)["pending"], Value::Null);
    me.confirm(&draft);

    world.age("drafts", "created_at", "3 days");
    housemate.preview(meal(&[weighed(10, "lecso")]));
    let offer = housemate.day(DAY)["pending"][0].clone();
    assert_eq!(
        (offer["utterance"].text(), housemate.kcal(DAY)),
        (&*format!("Shared by {}: strawberries", names[0]), json!(0))
    );
    me.refused("not_found", "commit_log", json!({"staging_id": offer["staging_id"]}));
    assert_eq!(housemate.call("commit_log", json!({"staging_id": offer["staging_id"]}))["totals"]["kcal"], 32);
    assert_eq!(world.sql("select count(*) from meal_logs where note is not null"), "1");
    assert_eq!(world.sql("select count(distinct user_id) from micronutrient_values"), "2");
}
