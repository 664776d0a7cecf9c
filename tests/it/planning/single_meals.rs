use macromcp::db::Caller;

use crate::support::*;

const BASICS: [(&str, u32); 4] = [("chicken breast", 600), ("rice", 1000), ("broccoli", 400), ("olive oil", 500)];

fn dinner() -> Value {
    json!({"kcal": {"min": 570, "max": 630}, "protein_g": {"min": 45}})
}

fn plan(me: &Member, arguments: Value) -> Value {
    me.call("plan_meal", arguments)
}

fn names(plan: &Value) -> String {
    plan["items"].list().iter().map(|item| item["name"].text()).collect::<Vec<_>>().join("; ")
}

fn log_plan(me: &Member, plan: &Value, more: Value) -> Value {
    me.log(json!({"utterance": "I had the plan", "items": [json!({"said": "the plan", "same_as": plan["plan_id"]}).with(more)]}))
}

#[test]
fn a_plan_is_a_plate_in_stated_weights_that_logs_in_one_call() {
    let (_world, me) = diary();
    me.stock(
        &[&BASICS[..], &[("sugar", 500), ("flour", 900), ("corn flakes", 300), ("salami", 100), ("snickers", 100)]]
            .concat(),
    );
    let plate = plan(&me, dinner());
    assert_eq!(
        (&plate["status"], names(&plate).as_str()),
        (&json!("verified"), "chicken, breast, raw; rice, dry; broccoli, raw")
    );
    assert_eq!(plate["items"].each("/weighed"), json!(["raw", "dry", "raw"]));
    let (rice, cooked) =
        (plate["items"][1]["grams"].as_f64().unwrap(), plate["items"][1]["cooked_g"].as_f64().unwrap());
    assert!((50.0..110.0).contains(&rice) && (cooked / rice - 2.8).abs() < 0.05);

    let entry = log_plan(&me, &plate, json!({}));
    assert_eq!((&entry["status"], &entry["totals"]), (&json!("committed"), &plate["totals"]));
    assert_eq!(me.pantry()["rice, dry"].as_f64().unwrap(), 1000.0 - rice);
    let trends = me.call("get_trends", json!({"from": "today", "include": ["micronutrients"]}));
    assert!(
        trends["micronutrients"]
            .list()
            .iter()
            .any(|row| row["nutrient"] == "vitamin_c" && row["verdict"] == "adequate")
    );
    assert_eq!(log_plan(&me, &plate, json!({"without": ["rice"]}))["items"].list().len(), 2);
}

#[test]
fn calories_alone_give_three_foods_and_little_fat_even_when_that_misses() {
    let (_world, me) = diary();
    me.stock(&[("olive oil", 500), ("butter", 250), ("cucumber", 300), ("cod", 100)]);
    for (kcal, status) in [(200, "verified"), (900, "closest")] {
        let plate = plan(&me, json!({"kcal": {"min": kcal, "max": kcal + 40}}));
        let fat = plate["items"]
            .list()
            .iter()
            .filter(|item| item["totals"]["protein_g"].as_f64() < Some(0.3))
            .map(|item| item["grams"].as_f64().unwrap());
        assert!(plate["status"] == status && plate["items"].list().len() >= 3 && fat.sum::<f64>() <= 20.0, "{plate}");
    }
}

#[test]
fn it_favours_what_expires_soon_then_what_is_liked_and_leaves_out_the_rest() {
    let (world, me) = diary();
    me.stock(&[&BASICS[..], &[("cod", 500), ("turkey breast", 500), ("pasta", 500)]].concat());
    me.call("update_profile", json!({"likes": ["turkey"], "dislikes": ["rice"]}));
    assert_eq!(names(&plan(&me, dinner())), "turkey breast, raw; pasta, dry; broccoli, raw");
    let dated = |food, days| change("set", food, 500).with(json!({"expires": world.days_ago(days)}));
    me.change_stock(&[dated("cod", 0), dated("broccoli", 1)]);
    let plate = names(&plan(&me, dinner()));
    assert!(plate.contains("cod") && !plate.contains("broccoli"), "{plate}");
}

#[test]
fn with_no_bounds_it_aims_at_the_meals_share_of_what_remains() {
    let (world, me) = diary();
    me.stock(&BASICS);
    assert!(me.refused("invalid_argument", "plan_meal", json!({})).contains("no daily target"));
    me.call("set_targets", json!({"kcal": 1500, "protein_g": 100}));
    let most_kcal = |asked: Value| plan(&me, asked)["targets"]["kcal"]["max"].as_f64().unwrap();
    assert!((410.0..=825.0).contains(&most_kcal(json!({}))));
    for (food, meal_type) in [("lecso", "breakfast"), ("ugali", "lunch")] {
        me.commit(meal(&[weighed(200, food)]).with(json!({"at": world.days_ago(0), "meal_type": meal_type})));
    }
    let plate = plan(&me, json!({}));
    assert_eq!(
        (&plate["status"], &plate["targets"]),
        (&json!("verified"), &json!({"kcal": {"min": 630, "max": 700}, "protein_g": {"min": 35}}))
    );
    me.eat(410, "kissel", "now");
    assert!(me.refused("invalid_argument", "plan_meal", json!({})).contains("nothing remains"));
}

#[test]
fn named_foods_keep_to_their_bounds_and_a_cooked_one_comes_from_raw_stock() {
    let (_world, me) = diary();
    me.stock(&[("chicken breast", 600), ("rice", 60), ("cod", 500)]);
    let asking = |rice: u32| {
        dinner()
            .with(json!({"foods": [{"food": "chicken breast", "max_g": 400}, {"food": "cooked rice", "min_g": rice}]}))
    };
    let plate = plan(&me, asking(150));
    assert_eq!((&plate["status"], names(&plate).as_str()), (&json!("verified"), "chicken, breast, raw; rice, cooked"));
    assert!(
        plate["items"][1]["grams"].as_f64() >= Some(150.0) && plate["items"][1]["from_raw_g"].as_f64() <= Some(60.0)
    );
    let short = plan(&me, asking(250));
    assert_eq!(
        (&short["misses"], short["shortfall"].each("/name")),
        (&json!(["82 g short of the rice, cooked asked for"]), json!(["rice, dry"]))
    );
    me.refused("gate_rejected", "plan_meal", dinner().with(json!({"foods": [{"food": "glorp"}]})));
}

#[test]
fn a_named_food_that_is_not_in_stock_is_a_shortfall() {
    let (_world, me) = diary();
    me.stock(&[("potatoes", 2000), ("peas", 900)]);
    let plate = plan(
        &me,
        json!({"kcal": dinner()["kcal"], "foods": [{"food": "salmon"}, {"food": "potatoes"}, {"food": "peas"}]}),
    );
    assert_eq!(
        (&plate["misses"], plate["shortfall"].each("/name")),
        (&json!(["no salmon, raw in stock"]), json!(["salmon, raw"]))
    );
}

#[test]
fn an_allergy_named_loosely_still_protects() {
    let (_world, me) = diary();
    me.stock(&[("spaghetti", 500), ("peanut butter", 300)]);
    let planned = |allergy: &str| {
        me.call("update_profile", json!({"allergies": [allergy]}));
        plan(&me, json!({"kcal": {"min": 300, "max": 400}}))
    };
    for allergy in ["coeliac", "Celiac disease", "gluten-free", "wheat allergy"] {
        assert!(!names(&planned(allergy)).contains("spaghetti"), "{allergy}");
    }
    assert_eq!(planned("histamine")["status"], "closest");
    assert!(!names(&planned("nuts")).contains("peanut"));
}

#[test]
fn an_allergy_outside_the_fourteen_is_ruled_out_only_for_a_plain_and_unrelated_food() {
    let (_world, me) = diary();
    let status = |allergy: &str, food: &str| {
        me.stock(&[(food, 900)]);
        me.call("update_profile", json!({"allergies": [allergy]}));
        plan(&me, json!({"kcal": {"min": 50, "max": 300}, "foods": [{"food": food}]}))["status"].clone()
    };
    for (allergy, food) in [
        ("casein", "greek yogurt"),
        ("chickpeas", "hummus"),
        ("chickpeas", "falafel"),
        ("egg whites", "egg"),
        ("almonds", "mixed nuts"),
        ("grapes", "raisins"),
        ("fruit", "banana"),
    ] {
        assert_eq!(status(allergy, food), "closest", "{allergy}, {food}");
    }
    for food in ["rice", "chicken breast", "broccoli", "olive oil", "salmon", "egg", "cheddar", "banana"] {
        assert_eq!(status("kiwi", food), "verified", "{food}");
    }
}

#[test]
fn a_recipe_holds_what_its_ingredients_hold_now_under_any_name_or_id() {
    let (_world, me) = diary();
    let label = json!({"name": "glorp", "nutrition": usual().with(json!({"per": "100g", "source": "user_stated"}))});
    let saved = me.call("save_food", label.with(json!({"allergens": ["none"]})));
    let oat_milk = me.stock(&[("oat milk", 1)])["stock"][0]["food_id"].clone();
    for (name, ingredient) in [
        ("lecso", json!({"food": "glorp"})),
        ("ugali", json!({"food": "lecso"})),
        ("kissel", json!({"food": "oat milk", "food_id": oat_milk})),
    ] {
        let ingredients = [ingredient.with(json!({"amount": 500, "unit": "g"}))];
        me.call("save_recipe", json!({"name": name, "cooked_g": 500, "ingredients": ingredients}));
        me.stock(&[(name, 500)]);
    }
    me.call("update_profile", json!({"allergies": ["peanuts", "gluten"]}));
    let planned = |food| plan(&me, json!({"kcal": {"min": 50, "max": 300}, "foods": [{"food": food}]}));
    assert_eq!(planned("ugali")["status"], "verified");
    assert!(planned("kissel")["next"].text().contains("it holds gluten"));
    me.call("save_food", label.with(json!({"food_id": saved["food_id"], "allergens": ["peanuts"]})));
    assert!(planned("ugali")["next"].text().contains("it holds peanuts"));
}

#[test]
fn a_macro_that_is_spent_for_the_day_is_still_a_limit() {
    let (_world, me) = diary();
    me.stock(&BASICS);
    me.call("set_targets", json!({"kcal": 900, "fat_g": 20}));
    me.eat_now(30, "olive oil", json!({}));
    let plate = plan(&me, json!({}));
    assert_eq!((&plate["status"], &plate["targets"]["fat_g"]), (&json!("closest"), &json!({"max": 0})));
}

#[test]
fn a_logged_plan_draws_a_food_that_borrows_its_figures() {
    let (_world, me) = diary();
    me.stock(&[("raw back bacon", 100)]);
    let foods = json!([{"food": "raw back bacon", "min_g": 100}]);
    log_plan(&me, &plan(&me, json!({"kcal": {"max": 600}, "foods": foods})), json!({}));
    assert_eq!(me.pantry(), json!({}));
}

#[test]
fn crossed_bounds_are_an_error_that_names_the_field() {
    let (_world, me) = diary();
    let crossed = |more| me.refused("invalid_argument", "plan_meal", dinner().with(more));
    assert!(crossed(json!({"fat_g": {"min": 30, "max": 10}})).starts_with("fat_g: min 30"));
    assert!(crossed(json!({"foods": [{"food": "rice", "min_g": 90, "max_g": 50}]})).starts_with("foods[0]: min_g"));
    assert!(crossed(json!({"plate": [{"key": "usda_20045", "grams": 1}]})).starts_with("plate is not an argument"));
}

#[test]
fn a_shortfall_suits_the_member_and_closes_the_gap() {
    let (_world, me) = diary();
    me.call("update_profile", json!({"diet": "vegan", "allergies": ["soya"]}));
    me.stock(&[("rice", 500), ("cheddar", 500), ("tofu", 500), ("chicken breast", 500)]);
    let target = dinner().with(json!({"protein_g": {"min": 30}}));
    let plate = plan(&me, target.clone());
    assert_eq!((&plate["status"], names(&plate).as_str()), (&json!("closest"), "rice, dry"));
    assert!(plate["misses"][0].text().ends_with(" g short of protein"), "{plate}");
    assert_eq!(plate["shortfall"].each("/name"), json!(["lentils, dry"]));
    me.stock(&[("lentils", plate["shortfall"][0]["grams"].as_u64().unwrap() as u32)]);
    assert_eq!(plan(&me, target)["status"], "verified");
    let impossible = plan(&me, json!({"kcal": {"max": 100}, "protein_g": {"min": 90}}));
    assert_eq!((&impossible["status"], &impossible["shortfall"]), (&json!("closest"), &json!([])));
}

#[test]
fn what_is_not_known_to_be_safe_is_never_verified() {
    let (_world, me) = diary();
    let label = json!({"name": "glorp", "nutrition": usual().with(json!({"per": "100g", "source": "user_stated"}))});
    let saved = me.call("save_food", label.clone());
    me.stock(&[("glorp", 900), ("kiwi", 900)]);
    let snack = json!({"kcal": {"min": 200, "max": 260}});
    let named = snack.with(json!({"foods": [{"food": "glorp"}]}));
    me.call("update_profile", json!({"allergies": ["kiwis"]}));
    let plate = plan(&me, snack);
    assert!(plate["items"] == json!([]) && plate["next"].text().contains("glorp (its allergens are not known)"));
    me.refused(
        "conflict",
        "log_food",
        json!({"utterance": "that", "items": [{"said": "that", "same_as": plate["plan_id"]}]}),
    );

    me.call("update_profile", json!({"allergies": ["milk"], "diet": "vegetarian"}));
    for (more, misses) in [
        (json!({}), json!(["glorp: its allergens are not known"])),
        (json!({"allergens": ["none"]}), json!(["glorp: it is not known to be vegetarian"])),
        (json!({"diet": "vegan"}), json!([])),
        (json!({"allergens": ["milk"]}), json!(["200 kcal short of energy", "no food to plan with"])),
    ] {
        me.call("save_food", label.with(json!({"food_id": saved["food_id"]})).with(more));
        assert_eq!(plan(&me, named.clone())["misses"], misses);
    }
}

#[test]
fn sql_does_not_take_the_solvers_word() {
    let world = World::new();
    let name = world.add("UTC", None);
    let me = world.connect(&name);
    me.call("update_profile", json!({"allergies": ["milk"]}));
    me.change_stock(&[
        change("add", "usda_20045", 100),
        change("add", "cheddar", 500),
        change("add", "usda_09040", 500).with(json!({"expires": DAY})),
    ]);
    let mut settings = settings_for(std::path::Path::new("unused"));
    settings.database_url = Some(world.url.clone());
    let (database, caller) = (macromcp::db::Database::new(&settings), Caller::named(&name));
    for (food, grams, miss) in [
        ("usda_20045", 76, "1.2 kcal short of energy"),
        ("usda_20045", 101, "1 g more"),
        ("usda_09040", 120, "120 g more"),
        ("usda_01009", 30, "100 kcal short of energy"),
    ] {
        let proposal = json!({"kcal": {"min": 100, "max": 200}, "plate": [{"key": food, "grams": grams}]});
        let verdict = block_on(database.call(&caller, "plan_meal", &proposal, macromcp::db::unchecked)).unwrap();
        assert!(verdict["status"] == "closest" && verdict["misses"][0].text().starts_with(miss), "{verdict}");
    }
}

#[test]
fn a_plan_reads_each_stocked_food_a_few_times_even_before_the_pantry_is_analysed() {
    let (world, me) = diary();
    let foods =
        world.sql("select string_agg(food_id, ' ') from (select distinct food_id from readings limit 50) some_foods");
    me.stock(&foods.split(' ').map(|food| (food, 300)).collect::<Vec<_>>());
    let rows_read = world.sql(&format!(
        "select macromcp_api.plan_meal(id, '{}') from users;
         select idx_tup_fetch + seq_tup_read from pg_stat_xact_user_tables where relname = 'pantry_foods'",
        dinner()
    ));
    assert!((50..250).contains(&rows_read.parse::<u32>().unwrap()), "{rows_read}");
}
