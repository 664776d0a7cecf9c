//! The built-in reference and everyday names, as a log meets them.

use crate::support::*;

fn first_ingredient(reply: &Value) -> &Value {
    &reply["items"][0]["ingredients"][0]
}

#[test]
fn every_reading_agrees_with_its_row() {
    let world = World::new();
    assert!(world.sql("select count(*) from concepts").parse::<u32>().unwrap() >= 1000);
    let rows = include_str!("../../../data/foods/readings.csv").lines().count() - 1;
    assert_eq!(world.sql("select count(*) from readings join source_foods using (food_id)"), rows.to_string());
    assert_eq!(world.sql(include_str!("catalogue_faults.sql")), "");
}

#[test]
fn usda_measures_become_portions_and_densities() {
    let world = World::new();
    let food = |ndb_no: &str, field: &str| world.sql(&format!("select (reference_food('usda_{ndb_no}')).{field}"));
    assert_eq!(food("09040", "portions ->> 'medium'"), "118");
    assert_eq!(food("11282", "portions ->> 'ring'"), "6", "ten rings weigh 60 g");
    assert_eq!(food("11282", "portions ->> 'slice'"), "14", "the medium slice, though the large one is listed first");
    assert_eq!(food("04053", "density::numeric(3, 2)"), "0.91");
    assert_eq!(food("28380", "kcal"), "");
    assert_eq!(world.sql("select count(*) from source_foods where source_id = 'usda'"), "8769");
}

#[test]
fn everyday_food_logs_in_one_call_from_checked_figures() {
    let (_world, me) = diary();
    for (said, food, amount, unit, food_id, grams) in [
        ("a banana", "Bananas", 1.0, "whole", "usda_09040", 118.0),
        ("2 eggs", "egg", 2.0, "piece", "usda_01123", 100.0),
        ("2 fried eggs", "eggs", 2.0, "large", "usda_01128", 92.0),
        ("2 slices of wholemeal toast", "toast", 2.0, "slice", "usda_18076", 56.0),
        ("200 ml semi-skimmed milk", "milk", 200.0, "ml", "usda_01079", 206.3),
        ("1 cup 2% milk", "milk, 2%", 1.0, "cup", "usda_01079", 244.0),
        ("1 tbsp olive oil", "oil, olive", 1.0, "tbsp", "usda_04053", 13.5),
        ("150 g grilled chicken breast", "chicken breast, cooked", 150.0, "g", "usda_05064", 150.0),
        ("100 g dry rice", "rice, cooked", 100.0, "g", "usda_20044", 100.0),
        ("a can of diet coke", "cola", 1.0, "can", "usda_14416", 330.3),
        ("100 g courgette", "zucchini", 100.0, "g", "usda_11477", 100.0),
        ("30 g dried apricots", "apricots", 30.0, "g", "usda_09032", 30.0),
        ("113 g beef patty", "beef patty, cooked", 113.0, "g", "usda_23573", 113.0),
        ("10 fries", "french fries", 10.0, "fry", "usda_21138", 30.0),
        ("3 slices baked ham", "baked ham", 3.0, "slice", "usda_10136", 135.0),
        ("10 g quinces", "Raw quince", 10.0, "g", "usda_09296", 10.0),
    ] {
        let entry = me.log(meal(&[plain(said, food, amount, unit)]));
        let found = first_ingredient(&entry);
        assert_eq!((entry["status"].text(), findings(&entry).as_str()), ("committed", ""), "{said}");
        assert_eq!(
            (found["food_id"].text(), found["grams"].as_f64(), found["source"].text()),
            (food_id, Some(grams), "reference"),
            "{said}"
        );
    }
}

#[test]
fn a_name_with_a_word_that_changes_the_food_does_not_match() {
    let (_world, me) = diary();
    let unknown = |food: &str| (plain(&format!("100 g {food}"), food, 100, "g"), "unresolved_food");
    me.finds_each(&["banana glorp", "dried kiwi", "chicken glorp", "frozen strawberry yogurt"].map(unknown));
    let kcal = |food: &str| {
        me.preview(meal(&[plain(&format!("100 g {food}"), food, 100, "g")]))["totals"]["kcal"].as_f64().unwrap()
    };
    assert!(kcal("banana split") > 150.0);
    assert!(kcal("chocolate milk") < 100.0 && kcal("milk chocolate") > 500.0);
}

#[test]
fn a_models_figure_is_replaced_when_near_and_questioned_when_materially_far() {
    let (_world, me) = diary();
    let recalled = |grams, food, kcal: f64| weighed(grams, food).rated(figures(kcal, 0.0, kcal / 4.0, 0.0));
    for (item, source, found) in [
        (recalled(100, "honey", 349.0), "reference", ""),
        (recalled(100, "honey", 350.0), "llm_knowledge", ""),
        (recalled(100, "honey", 304.0).rated(figures(304.0, 12.0, 64.0, 0.0)), "llm_knowledge", ""),
        (recalled(100, "banana", 120.0), "reference", ""),
        (recalled(100, "zucchini", 24.0), "reference", ""),
        (recalled(100, "zucchini", 32.1), "llm_knowledge", ""),
        (recalled(100, "banana", 138.9), "llm_knowledge", ""),
        (recalled(100, "banana", 139.0), "llm_knowledge", "implausible"),
        (recalled(10, "butter", 72.0), "llm_knowledge", "implausible"),
    ] {
        let draft = me.preview(meal(std::slice::from_ref(&item)));
        assert_eq!((first_ingredient(&draft)["source"].text(), findings(&draft).as_str()), (source, found), "{item}");
    }
    let questioned = me.log(meal(&[recalled(100, "banana", 200.0)]));
    assert_eq!(questioned["problems"][0]["candidates"][0]["food_id"], "usda_09040");
    me.confirm(&questioned);
    me.finds_each(&[(recalled(150, "banana", 200.0), "")]);
}

#[test]
fn cooked_or_dry_is_asked_only_where_both_are_plausible_and_then_once() {
    let (_world, me) = diary();
    let rice = |grams: u32| plain(&format!("{grams} g rice"), "rice", grams, "g");
    me.finds_each(&[(rice(20), ""), (rice(300), ""), (plain("a cup of rice", "rice", 1, "cup"), "")]);
    let asked = me.log(meal(&[rice(120)]));
    assert_eq!(
        (findings(&asked).as_str(), asked["problems"][0]["readings"].each("/label")),
        ("prep_state=282", json!(["cooked", "dry"]))
    );
    let accepted = me.confirm(&asked);
    me.finds_each(&[
        (rice(90), ""),
        (rice(89), "prep_state=209.2"),
        (rice(120).having(json!({"food": "rice, dry"})), "prep_state=282"),
        (rice(120).with(json!({"gaps": [{"kind": "prep_state"}]})), ""),
    ]);
    me.call("remove_entry", json!({"id": accepted["log_id"]}));

    let answered = rice(80).with(json!({"gaps": [{"kind": "prep_state", "answer": "dry"}]}));
    assert_eq!(me.log(json!({"utterance": "80 g rice\ndry", "items": [answered]}))["totals"]["kcal"], 292);
    let next = me.log(meal(&[rice(90)]));
    assert_eq!(next["totals"]["kcal"], 328.5);
    assert!(next["say"].text().contains("took the rice as dry"));
}

#[test]
fn a_reading_is_one_members_own_and_a_passing_choice_is_not_remembered() {
    let world = World::new();
    let [me, housemate] = world.housemates();
    let food_id = |member: &Member, item: Value| first_ingredient(&member.commit(meal(&[item])))["food_id"].clone();
    let thigh = food_id(&me, plain("200 g chicken thigh", "chicken", 200, "g"));
    let chicken = plain("900 g chicken", "chicken", 900, "g");
    assert_eq!(food_id(&me, chicken.clone()), thigh);
    assert!(findings(&housemate.preview(meal(&[chicken]))).starts_with("variant="));
    assert_ne!(food_id(&me, plain("a diet coke", "coke", 1, "can")), food_id(&me, plain("a coke", "coke", 1, "can")));
}

#[test]
fn each_food_of_a_dish_gets_the_words_beside_it() {
    let (_world, me) = diary();
    let parts = json!([{"food": "rice", "amount": 100, "unit": "g"}, {"food": "lentils", "amount": 50, "unit": "g"}]);
    let draft = me.preview(meal(&[json!({"said": "100 g cooked rice 50 g dry lentils", "ingredients": parts})]));
    assert_eq!(
        (findings(&draft).as_str(), draft["items"][0]["ingredients"].each("/food_id")),
        ("", json!(["usda_20045", "usda_16069"]))
    );
}

#[test]
fn the_foods_own_size_wins_unless_the_user_gave_another() {
    let (_world, me) = diary();
    for (said, sent, grams, found) in [
        ("a banana", 170, 118, ""),
        ("a banana", 210, 210, ""),
        ("a banana", 470, 470, "implausible"),
        ("a 150 g banana", 150, 150, ""),
    ] {
        let draft = me.preview(meal(&[plain(said, "banana", 1, "medium").sized(sent)]));
        assert_eq!((&draft["items"][0]["grams"], findings(&draft).as_str()), (&json!(grams), found));
    }
    me.finds_each(&[(plain("2 small apples", "apple", 2, "large"), "missing_quantity=77")]);
}

#[test]
fn words_that_the_caller_left_out_of_the_name_still_count() {
    let (_world, me) = diary();
    let strong = figures(60.0, 0.3, 3.0, 0.0).with(json!({"per": "100ml", "abv": 8}));
    assert_eq!(
        me.preview(meal(&[item("500 ml 8% lager", "lager", 500, "ml").rated(strong)]))["totals"]["alcohol_g"],
        31.6
    );
    let sober = me.preview(meal(&[plain("330 ml alcohol free lager", "lager", 330, "ml")]));
    assert_eq!(first_ingredient(&sober)["matched"], "Beer, nonalcoholic");
    me.finds_each(&[
        (plain("200 g breaded chicken breast", "chicken breast", 200, "g"), "unresolved_food"),
        (plain("330 ml 5% lager", "lager", 330, "ml"), ""),
        (plain("2 chicken thighs", "chicken thigh", 2, "whole"), "variant=210.1"),
        (plain("10 fries", "fries", 10, "whole"), ""),
    ]);
    assert_eq!(
        me.preview(meal(&[plain("a thick slice of ham", "ham", 1, "slice").sized(60)]))["items"][0]["grams"],
        60
    );
}

#[test]
fn a_whole_fish_does_not_weigh_as_one_fillet() {
    let (_world, me) = diary();
    me.finds_each(&[
        (plain("a whole baked salmon", "salmon, baked", 1, "whole"), "unresolved_amount"),
        (plain("an entire grilled sea bass", "sea bass, grilled", 1, "fillet"), "unresolved_amount"),
        (plain("a whole baked salmon fillet", "salmon, baked", 1, "whole"), ""),
        (plain("2 whole baked salmon fillets", "salmon, baked", 2, "fillet"), ""),
        (plain("a whole grilled chicken breast", "chicken breast, grilled", 1, "whole"), ""),
        (plain("a whole tin of anchovies", "anchovies", 1, "tin"), ""),
    ]);
    let trout = plain("a whole grilled trout", "trout, grilled", 1, "whole").sized(220);
    assert_eq!(me.preview(meal(&[trout]))["items"][0]["grams"], 220);
}

#[test]
fn a_correction_can_change_the_unit_or_the_reading() {
    let (_world, me) = diary();
    let entry = me.log(meal(&[plain("100 g cooked rice", "rice", 100, "g")]));
    for (words, change, kcal) in [
        ("it was 2 cups", json!({"amount": 2, "unit": "cup"}), 410.8),
        ("that was dry", json!({"food": "rice, dry"}), 365.0),
    ] {
        let changes = [change.with(json!({"item_id": entry["items"][0]["id"]}))];
        let draft = me.call(
            "supersede_log",
            json!({"log_id": entry["log_id"], "utterance": words, "changes": changes, "preview": true}),
        );
        assert_eq!((draft["totals"]["kcal"].as_f64(), findings(&draft).as_str()), (Some(kcal), ""));
    }
}

#[test]
fn a_new_reference_changes_no_past_day() {
    let (world, me) = diary();
    world.sql(r#"update source_foods set kcal = 1, micronutrients = '{"potassium": 2}' where food_id = 'usda_09040'"#);
    let banana = || meal(&[plain("100 g banana", "banana", 100, "g")]);
    me.log(banana());
    world.sql("update installation set code_hash = 'old'; update data_sets set hash = 'old'");
    assert_eq!(
        (me.log(banana().with(at("2025-06-11")))["totals"]["kcal"].clone(), me.kcal(DAY)),
        (json!(89), json!(1))
    );
    let potassium = "select string_agg(v.amount::text, ' ' order by log_id) from item_ingredients
        join micronutrient_values v on set_id = micronutrient_set_id and nutrient = 'potassium'";
    assert_eq!(world.sql(potassium), "2 358");
}

#[test]
fn a_stand_in_is_never_logged_without_figures_or_in_their_place() {
    let (_world, me) = diary();
    let halloumi = plain("80 g halloumi", "halloumi", 80, "g");
    assert_eq!(findings(&me.log(meal(std::slice::from_ref(&halloumi)))), "unresolved_food");
    let entry = me.log(meal(&[halloumi.rated(figures(320.0, 21.0, 2.0, 25.0))]));
    assert_eq!((first_ingredient(&entry)["source"].text(), kcal_of(&entry)), ("llm_knowledge", 256.0));
}

#[test]
fn a_row_that_is_picked_under_its_own_name_keeps_its_sodium() {
    let (_world, me) = diary();
    me.call("update_profile", json!({"watch": ["sodium"]}));
    let sauce = plain("100 g oyster sauce", "oyster sauce", 100, "g").having(json!({"food_id": "usda_06176"}));
    assert_eq!(me.preview(meal(&[sauce]))["totals"]["sodium_mg"], 2733);
}

#[test]
fn a_remark_in_a_rows_name_does_not_make_it_another_kind() {
    let (_world, me) = diary();
    let draft = me.preview(meal(&[plain("200 g protein yoghurt", "protein yoghurt", 200, "g")]));
    assert_eq!(findings(&draft), "unresolved_food");
}

#[test]
fn a_row_that_is_sent_by_its_id_alone_is_not_read_back_as_its_group() {
    let (_world, me) = diary();
    let decaf = json!({"said": "200 g of it", "ingredients": [{"food_id": "usda_14201", "amount": 200, "unit": "g"}]});
    assert!(me.log(meal(&[decaf]))["say"].text().starts_with("Logged 200 g of coffee"));
}

#[test]
fn a_trend_says_when_one_of_its_meals_is_still_a_draft() {
    let (_world, me) = diary();
    me.log(meal(&[plain("100 g rice", "rice", 100, "g")]).with(at(NOON)));
    let said = |tool: &str, range: Value| me.call(tool, range)["say"].text().to_owned();
    assert!(said("get_trends", json!({"from": DAY, "to": DAY})).contains("One entry is not logged yet, with"));
    assert!(!said("get_trends", json!({})).contains("not logged yet"));
    assert!(said("get_day", json!({})).contains("not logged yet for another day"));
}
