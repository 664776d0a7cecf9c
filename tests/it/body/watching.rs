//! Nutrients that a member watches.

use crate::support::*;

fn watch(me: &Member, names: &[&str]) -> Value {
    me.call("update_profile", json!({"watch": names}))
}

#[test]
fn a_watched_nutrient_is_in_every_total_and_is_said() {
    let (_world, me) = diary();
    let first = me.commit(salty("zorp", 500));
    assert_eq!(watch(&me, &["Carbohydrates", "salt", "carbs"])["settings"]["watch"], json!(["carbs", "salt"]));
    let more = salty("glarp", 300).with(json!({"meal_id": first["meal"]["id"]}));
    for entry in [me.preview(more.clone()), me.commit(more)] {
        let totals = [&entry["items"][0], &entry, &entry["meal"], &entry["day"]];
        assert_eq!(totals.map(|part| part["totals"]["sodium_mg"].clone()), [300, 300, 800, 800]);
        assert!(entry["say"].text().contains("200 kcal, with 20 g carbs and 0.75 g salt."), "{entry}");
    }
    me.commit(salty("blint", 200).with(at("2025-06-03T12:00")));
    let day = me.day(DAY);
    assert_eq!(day["meals"][0]["logs"].each("/items/0/totals/salt_g"), json!([1.25, 0.75]));
    let weeks = json!({"from": "2025-06-09", "to": "2025-06-15", "by": "week",
                       "compare_from": "2025-06-02", "compare_to": "2025-06-08"});
    let trend = me.call("get_trends", weeks);
    assert_eq!([&trend["periods"][0]["average"]["sodium_mg"], &trend["compare"]["change"]["sodium_mg"]], [800, 600]);
    let recipe = me.call("save_recipe", json!({"name": "mix", "servings": 2, "ingredients": [grams_of("zorp", 200)]}));
    assert_eq!([&recipe["totals"]["sodium_mg"], &recipe["per_serving"]["sodium_mg"]], [1000, 500]);
    assert_eq!(me.call("plan_meal", json!({"from": "tomorrow"}))["meals"][0]["totals"]["sodium_mg"], 500);

    me.call("update_profile", json!({"clear": ["watch"]}));
    assert!(!me.day(DAY).to_string().contains("sodium"));
    assert!(me.refused("invalid_argument", "update_profile", json!({"watch": ["gluten"]})).contains("watch[0]"));
}

#[test]
fn any_nutrient_can_be_sent_with_figures_and_one_that_is_missing_is_asked_for() {
    let (_world, me) = diary();
    watch(&me, &["potassium", "vitamin D", "added sugar"]);
    let given = json!({"potassium_g": 0.3, "vitamin_d_iu": 40, "added_sugar_g": 4});
    let entry = me.commit(labelled("zorp", given));
    assert_eq!(entry["totals"].pick("potassium_mg vitamin_d_ug added_sugar_g"), json!([300, 1, 4]));
    assert_eq!(entry["next"], "Logged.");
    let bare = me.commit(labelled("glarp", json!({"potassium_mg": 50, "added_sugar_g": 0})));
    assert!(bare["say"].text().contains("no figure for vitamin D") && bare["next"].text().contains("vitamin_d_ug"));
    assert!(bare["day"]["totals"]["incomplete"] == json!(["vitamin_d_ug"]), "{bare}");
    assert_eq!(me.preview(meal(&[plain("100 g banana", "banana", 100, "g")]))["totals"]["added_sugar_g"], 0);
    for bad in [json!({"gluten_g": 1}), json!({"added_sugar_g": 90}), json!({"potassium_g": 300})] {
        me.refused("invalid_argument", "log_food", labelled("blint", bad));
    }
}

#[test]
fn a_restaurants_plain_food_has_at_least_the_sodium_of_the_unsalted_row() {
    let (_world, me) = diary();
    watch(&me, &["sodium"]);
    let eaten = |food: &str, from_pantry: bool| {
        let dinner = meal(&[plain(&format!("200 g {food}"), food, 200, "g")]);
        me.preview(dinner.with(json!({"from_pantry": from_pantry})))["say"].text().contains("at least")
    };
    assert_eq!([eaten("cooked rice", true), eaten("cooked rice", false), eaten("banana", false)], [false, true, false]);
}

#[test]
fn an_average_is_over_the_days_that_have_the_figure() {
    let (_world, me) = diary();
    watch(&me, &["sodium"]);
    let bare = json!({"protein_g": null, "carbs_g": null, "fat_g": null});
    me.commit(salty("zorp", 900).with(at("2025-06-01")));
    me.commit(labelled("glarp", bare.clone()).with(at("2025-06-02")));
    me.commit(labelled("glarp", bare).with(at("2025-06-03")));
    me.commit(labelled("blint", json!({"carbs_g": 2, "fat_g": 16, "sodium_mg": 300})).with(at("2025-06-03")));
    let trend = me.call("get_trends", json!({"from": "2025-06-01", "to": "2025-06-03", "nutrient": "sodium"}));
    assert_eq!(
        trend["average"],
        json!({"kcal": 266.7, "protein_g": 12, "carbs_g": 20, "fat_g": 8, "sodium_mg": 600, "incomplete": ["sodium_mg"],
               "days_known": {"protein_g": 1, "carbs_g": 1, "fat_g": 1, "sodium_mg": 2}})
    );
    assert_eq!(trend["nutrient"].pick("average days_averaged"), json!([600, 2]));
    assert!(trend["say"].text().contains("at least 600 mg sodium (known for 2 days)"), "{trend}");
}

fn description_of_log(me: &Member) -> String {
    let tools = me.tools();
    tools.iter().find(|tool| tool.name == "log_food").unwrap().description.as_deref().unwrap().into()
}

#[test]
fn the_model_is_told_what_to_send_even_while_the_database_is_down() {
    let home = Home::new();
    let me = home.member();
    let usual = description_of_log(&me);
    let most =
        ["sodium", "monounsaturated fat", "polyunsaturated fat", "pantothenic acid", "saturated fat", "net carbs"];
    me.call("update_profile", json!({"country": "GB", "watch": most, "allergies": ["sesame"]}));
    let own = description_of_log(&me);
    let line = own.strip_prefix(&usual).unwrap();
    assert!(["United Kingdom", "sodium_mg", "allergens"].iter().all(|word| line.contains(word)), "{line}");
    assert!(!line.contains("sesame") && own.len() < 2048, "{} {line}", own.len());
    drop(me);
    home.run(&["db", "stop"]);
    assert_eq!((description_of_log(&home.member()), home.postmaster()), (own, None));
}

#[test]
fn each_member_has_their_own_line() {
    let world = World::new();
    let lines = ["Europe/Berlin", "Asia/Tokyo"].map(|zone| description_of_log(&world.member_in(zone)));
    assert!(lines[0].contains("Germany") && lines[1].contains("Japan"), "{lines:?}");
}
