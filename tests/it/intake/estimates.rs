//! Whose figures are used: a row's only for the same food, and the caller's otherwise.

use crate::support::*;

fn alone(food: &str) -> Value {
    plain(&format!("100 g {food}"), food, 100, "g")
}

fn american() -> (World, Member) {
    let world = World::new();
    let me = world.member_in("America/Chicago");
    (world, me)
}

#[test]
fn a_name_is_handed_back_unless_every_word_is_accounted_for() {
    let (_world, me) = american();
    let similar = [
        "keto bread",
        "Fairlife milk",
        "Wendy's cheeseburger",
        "beef olives",
        "pizza crust",
        "tea with milk",
        "double cream",
        "caesar salad",
        "baby corn",
        "broccoli, roasted",
        "mushrooms, sauteed",
        "ham, no salt",
        "cocktail shrimp",
    ];
    me.finds_each(&similar.map(|food| (alone(food), "unresolved_food")));
    for (food, row) in [
        ("fresh organic sliced strawberries", "Strawberries, raw"),
        ("overripe banana", "Bananas, raw"),
        ("boiled egg", "hard-boiled"),
        ("poached egg", "poached"),
        ("egg white, boiled", "Egg, white"),
        ("sweet potato, baked", "Sweet potato"),
        ("Mint, fresh", "Spearmint"),
        ("whole chicken", "meat and skin"),
        ("coffee, no sugar", "coffee, brewed"),
        ("ground beef 93/7, raw", "93% lean"),
        ("dried marjoram", "marjoram"),
    ] {
        let draft = me.preview(meal(&[alone(food)]));
        assert!(draft["items"][0]["ingredients"][0]["matched"].to_string().contains(row), "{food}: {draft}");
    }
}

#[test]
fn the_users_words_count_as_the_callers_name_does() {
    let (_world, me) = american();
    me.finds_each(&[
        (plain("100 g keto bread", "bread", 100, "g"), "unresolved_food"),
        (plain("200 g fairlife milk", "whole milk", 200, "g"), "unresolved_food"),
        (plain("100 g fries from five guys", "french fries", 100, "g"), "unresolved_food"),
        (plain("200 g delicious creamy whole milk", "whole milk", 200, "g"), ""),
        (plain("100 g brocoli", "broccoli", 100, "g"), ""),
        (plain("100 g cherry toms", "cherry tomatoes", 100, "g"), ""),
        (plain("5 g sesame zorb", "sesame oil", 5, "g"), ""),
    ]);
    assert_eq!(kcal_of(&me.preview(meal(&[plain("100 g crisp apple", "apple", 100, "g")]))), 52.0);
}

#[test]
fn a_made_food_that_differs_between_countries_is_the_same_only_at_home() {
    let (world, me) = american();
    let abroad = world.member_in("Europe/London");
    me.finds_each(&[(alone("baked beans"), ""), (alone("lemonade"), "")]);
    abroad.finds_each(&[(alone("baked beans"), "unresolved_food"), (alone("lemonade"), "unresolved_food")]);
    abroad.commit(meal(&[alone("baked beans").rated(figures(81.0, 4.7, 15.0, 0.4))]));
    assert_eq!(kcal_of(&abroad.log(meal(&[plain("200 g baked beans", "baked beans", 200, "g")]))), 162.0);
}

#[test]
fn right_figures_are_neither_questioned_nor_replaced_by_another_foods() {
    let (_world, me) = american();
    for (food, kcal, protein, carbs, fat) in [
        ("tea with milk", 6.0, 0.4, 0.6, 0.2),
        ("protein shake, ready to drink", 47.0, 8.8, 1.2, 0.9),
        ("keto bread", 100.0, 12.0, 10.0, 2.0),
        ("Fairlife 2% milk", 50.0, 5.4, 2.5, 1.9),
        ("toor dal, dry", 343.0, 22.0, 60.0, 1.5),
        ("Pringles sour cream", 520.0, 5.0, 55.0, 31.0),
    ] {
        let entry = me.log(meal(&[weighed(400, food).rated(figures(kcal, protein, carbs, fat))]));
        assert_eq!((entry["status"].text(), kcal_of(&entry)), ("committed", 4.0 * kcal), "{entry}");
    }
    me.finds_each(&[(weighed(95, "Thomas' everything bagel").rated(figures(100.0, 4.0, 20.0, 0.5)), "implausible")]);
}

#[test]
fn the_callers_sodium_and_sugars_stay_and_a_similar_row_lends_no_sodium() {
    let (world, me) = american();
    let salted = figures(35.0, 1.9, 7.9, 0.3).with(json!({"sodium_mg": 300, "sugar_g": 5, "source": null}));
    let entry = me.log(meal(&[weighed(200, "green beans, cooked").rated(salted)]));
    assert_eq!(entry["items"][0]["ingredients"][0]["source"], "reference");
    assert_eq!(entry["totals"]["sugar_g"], 10);
    me.log(meal(&[weighed(30, "Tillamook cheddar").rated(figures(400.0, 24.0, 2.0, 33.0))]));
    let known =
        "select string_agg(concat_ws(' ', name, nutrient, case nutrient when 'sodium' then trim_scale(v.amount) end),
                                   ';' order by log_id, nutrient)
                 from item_ingredients join micronutrient_values v on set_id = micronutrient_set_id
                 where nutrient in ('sodium', 'calcium')";
    assert_eq!(
        world.sql(known),
        "green beans, cooked calcium;green beans, cooked sodium 300;Tillamook cheddar calcium"
    );
}

#[test]
fn a_households_recipe_yields_to_the_callers_figures_only_when_eaten_out() {
    let (_world, me) = diary();
    me.call("save_recipe", json!({"name": "lecso", "cooked_g": 800, "ingredients": [grams_of("rice, cooked", 800)]}));
    let kcal = |said: &str, more: Value| kcal_of(&me.preview(meal(&[item(said, "lecso", 100, "g")]).with(more)));
    assert_eq!(kcal("100 g lecso", json!({})), 130.0);
    assert_eq!(kcal("100 g lecso", json!({"from_pantry": false})), 200.0);
    assert_eq!(kcal("100 g lecso from the takeaway", json!({})), 200.0);
}

#[test]
fn food_with_the_callers_figures_still_comes_out_of_its_stock() {
    let (_world, me) = diary();
    me.stock(&[("halloumi", 250), ("bread", 500)]);
    let halloumi = weighed(50, "halloumi").rated(figures(320.0, 21.0, 2.0, 25.0));
    me.commit(meal(&[halloumi, weighed(50, "keto bread")]).with(at("now")));
    assert_eq!(me.call("get_pantry", json!({}))["stock"].each("/grams"), json!([500, 200]));
}

#[test]
fn a_short_name_means_what_the_member_logged_unless_it_is_a_plain_food() {
    let (_world, me) = american();
    let own = ["Chobani coffee creamer", "Gujarati toor dal", "methi thepla", "Zorb iced coffee", "keto bread"];
    me.commit(meal(&own.map(|food| weighed(100, food))));
    for (food, is_theirs) in [("creamer", true), ("dal", true), ("thepla", true), ("coffee", false), ("bread", false)] {
        let draft = me.preview(meal(&[alone(food)]));
        assert_eq!(
            (kcal_of(&draft) == 200.0, draft["say"].text().contains("as your")),
            (is_theirs, is_theirs),
            "{draft}"
        );
    }
}

#[test]
fn no_drink_is_counted_in_pieces() {
    let (_world, me) = american();
    me.finds_each(&[(plain("3 roses", "Roses", 3, "piece").sized(10), "unresolved_food")]);
}

#[test]
fn a_product_that_holds_a_plain_food_is_not_that_food() {
    let (_world, me) = american();
    let espresso = item("a zorb", "Zorb brown sugar oatmilk shaken espresso", 1, "serving");
    let cups = weighed(40, "Zorb dark chocolate peanut butter cups").rated(figures(520.0, 8.0, 56.0, 30.0));
    me.commit(meal(&[cups, espresso.rated(figures(150.0, 2.0, 27.0, 4.0).with(json!({"per": "serving"})))]));
    assert!(me.preview(meal(&[alone("peanut butter")]))["totals"]["protein_g"].as_f64() > Some(20.0));
    assert_eq!(kcal_of(&me.preview(meal(&[plain("my shaken espresso", "shaken espresso", 1, "serving")]))), 150.0);
}

#[test]
fn a_tin_never_loses_the_waste_of_the_fresh_food() {
    let (_world, me) = american();
    let tin = item("400 g tin of fava beans", "fava beans, canned, drained", 400, "g").having(json!({"gross": true}));
    let draft = me.preview(meal(&[tin.rated(figures(100.0, 7.0, 16.0, 1.0))]));
    assert!(findings(&draft) == "unresolved_amount" || draft["items"][0]["grams"].as_f64() > Some(200.0), "{draft}");
}

#[test]
fn what_the_user_said_of_a_food_outranks_the_callers_name() {
    let (_world, me) = american();
    let eggs = |food: &str| kcal_of(&me.preview(meal(&[plain("2 boiled eggs", food, 2, "whole")])));
    assert_eq!(eggs("fried egg"), eggs("boiled egg"));
}

#[test]
fn a_dish_named_after_some_of_its_parts_may_have_others() {
    let (_world, me) = american();
    let parts = [("macaroni, cooked", 200), ("cheese", 50), ("butter", 15), ("milk", 100)];
    let parts: Vec<Value> = parts.iter().map(|(food, grams)| grams_of(food, *grams)).collect();
    let dish = json!({"said": "macaroni cheese", "name": "macaroni cheese", "ingredients": parts});
    assert_eq!(findings(&me.preview(meal(&[dish]))), "");
}

#[test]
fn a_drinks_figures_are_kept_where_a_glass_of_the_row_would_differ() {
    let (_world, me) = american();
    let wine = figures(76.0, 0.1, 0.2, 0.0).with(json!({"per": "100ml", "abv": 13}));
    assert_eq!(me.preview(meal(&[item("500 ml red wine", "red wine", 500, "ml").rated(wine)]))["totals"]["carbs_g"], 1);
}
