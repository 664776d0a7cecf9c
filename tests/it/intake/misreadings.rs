//! Words that can be taken for their opposite, or for another item's.

use crate::support::*;

/// A preview's energy, and what the gate found.
fn outcome(me: &Member, arguments: Value) -> (f64, String) {
    let reply = me.preview(arguments);
    (reply["totals"]["kcal"].as_f64().unwrap(), findings(&reply))
}

fn answering(item: Value, kind: &str, answer: &str) -> Value {
    let utterance = format!("{}\n{answer}", item["said"].text());
    json!({"utterance": utterance, "items": [item.with(json!({"gaps": [{"kind": kind, "answer": answer}]}))]})
}

fn corrected(me: &Member, entry: &Value, utterance: &str, changes: Value) -> Value {
    me.call(
        "supersede_log",
        json!({"log_id": entry["log_id"], "utterance": utterance, "changes": changes, "preview": true}),
    )
}

#[test]
fn an_answer_is_read_with_its_negation() {
    let (_world, me) = diary();
    for (food, answer, kcal) in [
        ("pasta, dry", "before it was cooked", 371.0),
        ("pasta", "before cooking", 371.0),
        ("pasta", "after cooking", 158.0),
        ("pasta, cooked", "it wasn't dry", 158.0),
        ("pasta", "not cooked", 371.0),
        ("pasta", "no the dry weight", 371.0),
        ("pasta", "no it was dry", 371.0),
        ("pasta, dry", "cooked", 158.0),
    ] {
        let arguments = answering(plain("100g pasta", food, 100, "g"), "prep_state", answer);
        assert_eq!(outcome(&me, arguments), (kcal, String::new()), "{food}: {answer}");
    }
    assert!(outcome(&me, answering(plain("a coke", "coke", 1, "can"), "variant", "not the diet one")).0 > 100.0);
}

#[test]
fn a_correction_is_read_with_its_negation() {
    let (_world, me) = diary();
    let milk = me.commit(meal(&[plain("200 g skim milk", "skim milk", 200, "g")]));
    let changes = json!([{"item_id": milk["items"][0]["id"], "food": "whole milk"}]);
    let reply = corrected(&me, &milk, "it wasn't skim milk, it was whole", changes);
    assert_eq!((&reply["totals"]["kcal"], findings(&reply).as_str()), (&json!(122), ""));
}

#[test]
fn a_cooking_word_does_not_always_say_how_food_was_weighed() {
    let (_world, me) = careful_diary();
    for (said, food, kcal, asks) in [
        ("I cooked 100g pasta", "pasta, dry", 371.0, true),
        ("100g pasta boiled", "pasta, dry", 371.0, true),
        ("100g oats cooked in water", "oats, dry", 379.0, false),
        ("100g cooked dried lentils", "lentils, cooked", 116.0, false),
        ("100g cooked pasta", "pasta, dry", 158.0, false),
        ("100g low fat strawberry yogurt", "yogurt", 102.0, false),
        ("100g low fat yogurt", "yogurt", 63.0, false),
        ("100g chicken thigh, no skin", "chicken thigh", 179.0, true),
    ] {
        let (found, problems) = outcome(&me, meal(&[plain(said, food, 100, "g")]));
        assert_eq!((found, problems.contains("prep_state")), (kcal, asks), "{said}: {problems}");
    }
}

#[test]
fn words_that_contradict_an_id_or_a_saved_name_are_heard() {
    let (_world, me) = diary();
    let by_id = |said| meal(&[plain(said, "rice", 100, "g").having(json!({"food_id": "usda_20045"}))]);
    assert_eq!([outcome(&me, by_id("100g dry rice")).1, outcome(&me, by_id("100g rice")).1], ["prep_state=235", ""]);
    let ingredients = json!([{"food": "dry rice", "amount": 300, "unit": "g"}]);
    me.call("save_recipe", json!({"name": "rice", "batch": true, "cooked_g": 900, "ingredients": ingredients}));
    assert_eq!(outcome(&me, meal(&[plain("100g dry rice", "rice", 100, "g")])).0, 365.0);
}

#[test]
fn a_pot_of_a_recipe_is_not_all_of_it_unasked() {
    let (_world, me) = diary();
    me.call("save_recipe", json!({"name": "glorp", "servings": 6, "ingredients": [part("lecso", 600, "g")]}));
    assert_eq!(outcome(&me, meal(&[plain("1 pot of glorp", "glorp", 1, "pot")])).1, "missing_quantity=1200");
}

#[test]
fn a_number_serves_only_the_food_that_it_stands_beside() {
    let (_world, me) = diary();
    let entry = me.commit(meal(&[weighed(200, "lecso"), weighed(100, "ugali")]));
    let first = |change: Value| json!([change.with(json!({"item_id": entry["items"][0]["id"]}))]);
    let found = |utterance, changes| findings(&corrected(&me, &entry, utterance, changes));
    assert_eq!(found("lecso was 180g and ugali 40g", first(json!({"amount": 180}))), "");
    assert!(found("lecso was 180g and ugali 40g", first(json!({"amount": 40}))).starts_with("missing_quantity"));
    assert!(found("the ugali was walnuts", first(json!({"food": "walnuts"}))).starts_with("unanchored_item"));
    let halved: Value =
        entry["items"].list().iter().map(|item| json!({"item_id": item["id"], "fraction": "1/2"})).collect();
    assert_eq!(found("I only ate half of it", halved.clone()), "");
    assert_eq!(found("I only ate half of the lecso", halved), "missing_quantity=100");

    let stated = |said, food| {
        item(said, food, 1, "serving").rated(json!({"kcal": 600, "per": "serving", "source": "user_stated"}))
    };
    let both = me.preview(meal(&[stated("a glorp 600 kcal", "glorp"), stated("a kissel", "kissel")]));
    assert_eq!(both["items"].each("/ingredients/0/source"), json!(["user_stated", "llm_estimate"]));
}

#[test]
fn a_count_is_no_weight_and_a_weighed_portion_is_not_one_of_a_count() {
    let (_world, me) = diary();
    for (said, food, count) in [("12 strawberries", "strawberries", 12), ("6 chicken wings", "chicken wings", 6)] {
        assert_eq!(me.preview(meal(&[plain(said, food, count, "g")]))["items"][0]["estimated"], true, "{said}");
        assert!(outcome(&me, meal(&[plain(said, food, count, "g")])).1.contains("left:"), "{said}");
    }
    me.commit(meal(&[plain("30g almonds", "almonds", 30, "g")]));
    assert_eq!(outcome(&me, meal(&[plain("10 almonds", "almonds", 300, "g")])).1, "implausible");
}

#[test]
fn a_food_named_vaguely_or_twice_or_as_a_dish_is_listed() {
    let (_world, me) = diary();
    let banana =
        |utterance: &str, said| meal(&[plain(said, "banana", 1, "medium")]).with(json!({"utterance": utterance}));
    for (arguments, found) in [
        (banana("a banana and dessert", "a banana"), "left:dessert"),
        (banana("a banana and a drink", "a banana"), "left:drink"),
        (banana("a banana for dessert", "a banana"), ""),
        (banana("a banana and another banana", "a banana and another banana"), "left:banana"),
        (meal(&[plain("200g pizza", "cucumber", 200, "g")]), "left:pizza"),
        (meal(&[plain("a tea, no milk or sugar", "tea", 1, "cup")]), ""),
    ] {
        assert_eq!(outcome(&me, arguments.clone()).1, found, "{}", arguments["utterance"]);
    }
}

#[test]
fn stated_macros_cannot_hold_more_energy_than_the_whole() {
    let (_world, me) = diary();
    let bar = |protein| {
        let label = json!({"kcal": 210, "protein_g": protein, "per": "serving", "source": "user_stated"});
        outcome(&me, meal(&[item("a glorp, 210 kcal", "glorp", 1, "serving").rated(label)])).1
    };
    assert_eq!([bar(20), bar(200)], ["", "energy_mismatch"]);
}

#[test]
fn what_was_assumed_is_passed_on() {
    let (_world, me) = diary();
    let says = |reply: &Value, words: &str| assert!(passed_on(reply).contains(words), "{reply}");
    let label = json!({"kcal": 300, "per": "serving", "source": "user_stated"});
    let half = item("half a glorp, 300 kcal", "glorp", 1, "serving").rated(label).with(json!({"fraction": "1/2"}));
    let entry = me.commit(meal(&[half]));
    says(&entry, "took 300 kcal as per serving");
    says(
        &me.commit(json!({"utterance": "glorp again", "items": [{"said": "glorp again", "same_as": "glorp"}]})),
        "counts as 1/2",
    );
    says(&me.commit(meal(&[plain("250g raw beef mince", "beef mince", 250, "g")])), "took the ground beef as");
    let elsewhen = json!({"meal_id": entry["meal"]["id"], "at": "2025-06-01 09:00"});
    says(&me.commit(meal(&[weighed(100, "lecso")]).with(elsewhen)), "counts on 2025-06-10");

    let pot = json!({"name": "pot", "batch": true, "ingredients": [{"food": "lentils", "amount": 300, "unit": "g"}]});
    let batch = me.call("save_recipe", pot);
    says(&batch, "took the lentils as dry");
    says(&me.call("save_recipe", json!({"name": "pot", "batch": true, "food_id": batch["food_id"]})), "second pot");
}

fn objections(me: &Member, utterance: &str, items: &[Value]) -> String {
    outcome(me, json!({"utterance": utterance, "items": items})).1
}

#[test]
fn a_half_after_the_food_joins_its_count() {
    let (_world, me) = diary();
    let alone = |said, amount: f64| objections(&me, said, &[plain(said, "banana", amount, "whole")]);
    for (said, amount) in [("a banana and a half", 1.5), ("two bananas and a half", 2.5), ("une banane et demie", 1.5)]
    {
        assert_eq!(alone(said, amount), "", "{said}");
        assert!(alone(said, amount - 0.5).starts_with("missing_quantity"), "{said}");
    }
    let slices = [plain("bread, slice and a half", "bread", 1.5, "slice")];
    assert_eq!(objections(&me, "bread, slice and a half", &slices), "");
    let items = [plain("a banana", "banana", 1, "whole"), plain("a half bagel", "bagel", 0.5, "whole")];
    assert_eq!(objections(&me, "a banana and a half bagel", &items), "");
    assert!(!objections(&me, "a banana an hour and a half ago", &items[..1]).contains("missing_quantity"));
}

#[test]
fn french_and_german_spoons_are_units() {
    let (_world, me) = careful_diary();
    for (said, unit) in [("2 EL Öl", "tbsp"), ("2 cuillères à soupe d'huile", "tbsp"), ("2 c. à café d'huile", "tsp")]
    {
        assert_eq!(objections(&me, said, &[plain(said, "olive oil", 2, unit)]), "", "{said}");
        assert!(objections(&me, said, &[plain(said, "olive oil", 6, unit)]).starts_with("missing_quantity"), "{said}");
    }
    assert!(
        objections(&me, "a las 2 el aceite", &[plain("a las 2 el aceite", "olive oil", 2, "tbsp")])
            .starts_with("missing_quantity")
    );
}

#[test]
fn initials_around_an_ampersand_are_a_name() {
    let (_world, me) = diary();
    let ham = [plain("100g ham", "ham", 100, "g")];
    assert_eq!(objections(&me, "100g ham and a G&T", &ham), "unclaimed_text:G&T");
    assert_eq!(objections(&me, "100g ham and a Q&Z", &ham), "left:Q&Z");
    assert!(objections(&me, "100g ham&2 eggs", &ham).starts_with("unclaimed_text"));
    assert_eq!(objections(&me, "45g M&Ms", &[plain("45g M&Ms", "M&Ms", 45, "g")]), "");
}

#[test]
fn cooking_water_is_not_a_dropped_drink() {
    let (_world, me) = diary();
    let oats = [plain("40g oats", "oats", 40, "g")];
    for utterance in ["40g oats made with water", "40g oats in water"] {
        assert_eq!(objections(&me, utterance, &oats), "", "{utterance}");
    }
    for utterance in ["40g oats and water", "40g oats in 300 ml water", "40g oats with a glass of water"] {
        assert!(objections(&me, utterance, &oats).starts_with("unclaimed_text"), "{utterance}");
    }
}

fn part_of(said: &str, food: &str, fraction: &str) -> Value {
    meal(&[plain(said, food, 1, "whole").with(json!({"fraction": fraction}))])
}

#[test]
fn a_melon_is_not_a_melon_ball() {
    let (_world, me) = diary();
    assert_eq!(outcome(&me, part_of("half a cantaloupe", "cantaloupe", "1/2")), (93.8, String::new()));
    assert_eq!(outcome(&me, meal(&[plain("20 blueberries", "blueberries", 20, "whole")])), (16.0, String::new()));
}

#[test]
fn what_was_left_is_not_what_was_eaten() {
    let (_world, me) = diary();
    for (said, right, wrong) in [("a bagel, left about a quarter", "3/4", "1/4"), ("split a bagel", "1/2", "1/3")] {
        assert_eq!(outcome(&me, part_of(said, "bagel", right)).1, "", "{said}");
        assert!(outcome(&me, part_of(said, "bagel", wrong)).1.starts_with("missing_quantity"), "{said}");
    }
}

#[test]
fn cooking_fat_is_not_counted_twice_unsaid() {
    let (_world, me) = diary();
    let eggs = |food, time| {
        let items = [plain("3 eggs scrambled", food, 3, "large"), plain("10 g butter", "butter", 10, "g")];
        me.log(json!({"utterance": "3 eggs scrambled with 10 g butter", "items": items}).with(at(time)))
    };
    assert_eq!(eggs("egg, raw", "2025-06-10")["items"][0]["totals"]["kcal"], 214.5);
    assert!(passed_on(&eggs("egg, scrambled", "2025-06-11")).contains("already include cooking fat"));
    let potatoes = |said| outcome(&me, meal(&[plain(said, "roast potatoes", 100, "g")])).1;
    assert_eq!([potatoes("100g roast potatoes"), potatoes("100g roast potatoes, no oil")], ["unresolved_food"; 2]);
}

#[test]
fn a_labels_cup_counts_its_servings() {
    let (_world, me) = diary();
    let said = "glorp, 320 cal per cup, had 2 cups";
    let label = json!({"nutrition": {"per": "serving", "kcal": 320, "source": "user_stated"}});
    let servings = |count: u32| outcome(&me, meal(&[plain(said, "glorp", count, "serving").having(label.clone())]));
    assert_eq!(servings(2), (640.0, String::new()));
    assert!(servings(3).1.starts_with("missing_quantity"));
}

#[test]
fn harmless_words_do_not_block() {
    let (_world, me) = diary();
    assert_eq!(objections(&me, "dos huevos fritos", &[plain("dos huevos fritos", "egg, fried", 2, "whole")]), "");
    assert_eq!(objections(&me, "shake - 30g whey", &[plain("30g whey", "whey", 30, "g")]), "");
}

#[test]
fn a_copy_of_two_dinners_says_so() {
    let (_world, me) = diary();
    me.commit(meal(&[weighed(200, "lecso")]).with(at("2025-06-10T18:00")));
    me.commit(meal(&[weighed(300, "ugali")]).with(at("2025-06-10T21:00")));
    let again = meal(&[json!({"said": "same dinner", "same_as": "2025-06-10 dinner"})]);
    let copy = me.log(again.with(at("2025-06-11T19:30")));
    assert!(copy["next"].text().contains("was 2 meals"), "{copy}");
    let kcal_at = |time: &str| kcal_of(&me.preview(again.with(at(&format!("2025-06-12T{time}")))));
    assert_eq!(["17:45", "21:30", "09:00"].map(kcal_at), [400.0, 600.0, 1000.0], "the one at this hour, else both");
}

#[test]
fn a_correction_that_needs_the_fraction_says_so() {
    let (_world, me) = diary();
    let entry = me.commit(part_of("half a banana", "banana", "1/2"));
    let changes = json!([{"item_id": entry["items"][0]["id"], "amount": 1, "unit": "whole"}]);
    let arguments = json!({"log_id": entry["log_id"], "utterance": "it was a whole one", "changes": changes});
    me.refused("invalid_argument", "supersede_log", arguments);
}

#[test]
fn a_correction_may_name_another_item_too() {
    let (_world, me) = diary();
    let entry =
        me.commit(meal(&[plain("30g popcorn", "popcorn", 30, "g"), plain("a diet coke", "diet coke", 1, "can")]));
    let changes = json!([{"item_id": entry["items"][1]["id"], "food": "regular coke"}]);
    assert_eq!(findings(&corrected(&me, &entry, "the popcorn was right, but it was regular coke", changes)), "");
}

#[test]
fn an_unusual_size_is_not_weighed_as_the_usual_one() {
    let (_world, me) = diary();
    for (said, food, unit) in [("a mini donut", "donut", "whole"), ("a family size bag of crisps", "crisps", "bag")] {
        let item = plain(said, food, 1, unit);
        assert!(objections(&me, said, std::slice::from_ref(&item)).starts_with("unresolved_amount"), "{said}");
        let sized = me.preview(meal(&[item.having(json!({"grams_per_unit": 15}))]));
        assert_eq!((findings(&sized).as_str(), &sized["items"][0]["grams"]), ("", &json!(15)), "{said}");
    }
    assert_eq!(outcome(&me, meal(&[plain("a mini bagel", "bagel", 1, "mini")])), (68.6, String::new()));
    assert!(outcome(&me, meal(&[plain("5 chocolates", "chocolates", 5, "whole")])).1.starts_with("unresolved_amount"));
    assert_eq!(outcome(&me, meal(&[plain("a chocolate bar", "chocolate bar", 1, "whole")])), (235.4, String::new()));
}

#[test]
fn a_word_that_may_change_the_food_is_accounted_for_or_hands_it_back() {
    let (_world, me) = diary();
    let told = |said, food| me.log(meal(&[plain(said, food, 100, "g")]));
    assert!(told("100g bulletproof coffee", "coffee")["problems"][0]["message"].text().contains("(bulletproof)"));
    assert!(passed_on(&told("100g 5% mince", "mince")).contains("cooked 5% fat"));
    assert_eq!(told("100g fresh sliced strawberries", "strawberries")["next"], "Logged.");
    assert_eq!(findings(&told("100g potato granules", "potato")), "unresolved_food");
}

#[test]
fn how_well_one_item_is_named_says_nothing_of_another() {
    let (_world, me) = diary();
    let eggs = [plain("100 g banana", "banana", 100, "g"), plain("two of them", "egg", 2, "whole")];
    assert_eq!(outcome(&me, meal(&eggs).with(json!({"utterance": "100 g banana. Then eggs, two of them"}))).1, "");
    let translated = [
        plain("100 g Banane", "banana", 100, "g"),
        plain("100 g Apfel", "apple", 100, "g"),
        plain("30 g Käse vom Zorpel", "cheddar cheese", 30, "g"),
    ];
    let words = json!({"utterance": "100 g Banane und 100 g Apfel und 30 g Käse vom Zorpel"});
    assert_eq!(outcome(&me, meal(&translated).with(words)).1, "");
}

#[test]
fn a_food_that_was_weighed_raw_is_raw_however_it_was_cooked() {
    let (_world, me) = diary();
    let kcal = |said, food| me.preview(meal(&[plain(said, food, 400, "g")]))["totals"]["kcal"].clone();
    assert_eq!(kcal("a baked spud (400g raw)", "potato, raw"), kcal("400g raw potato", "potato, raw"));
    assert_eq!(kcal("400g boiled peanuts", "boiled peanuts"), 1272);
}

#[test]
fn other_spellings_and_talk_of_what_was_left_off_hold_nothing() {
    let (_world, me) = diary();
    let pudding = item("a Jello pudding", "Jell-O pudding", 1, "serving")
        .rated(figures(90.0, 2.0, 16.0, 2.0).with(json!({"per": "serving"})));
    me.finds_each(&[(pudding, ""), (plain("5 pices jackfruit", "jackfruit", 5, "piece").sized(25), "")]);
    me.finds(&[("Date night. 100 g lecso, I picked off the croutons", vec![weighed(100, "lecso")], "")]);
}

#[test]
fn food_from_a_pan_is_not_the_deep_fried_kind() {
    let (_world, me) = diary();
    let named = |food: &str| plain(&format!("100 g {food}"), food, 100, "g");
    me.finds_each(&[
        (named("stir fried chicken breast"), "unresolved_food"),
        (named("sauteed tofu"), "unresolved_food"),
        (named("sauteed onions"), ""),
        (named("stir fried rice"), ""),
    ]);
}

#[test]
fn a_miniature_is_not_given_the_usual_size() {
    let (_world, me) = diary();
    let potatoes = plain("5 mini potatoes", "mini potatoes", 5, "piece");
    me.finds_each(&[
        (potatoes.sized(30), ""),
        (potatoes, "unresolved_amount"),
        (plain("2 mini bagels", "mini bagels", 2, "piece"), ""),
    ]);
}

#[test]
fn a_small_can_keeps_its_size_and_a_replaced_one_is_said() {
    let world = World::new();
    let me = world.member_in("Europe/London");
    let ale = json!({"per": "100ml", "kcal": 40, "protein_g": 0.3, "carbs_g": 3, "fat_g": 0, "abv": 4.5});
    let cans = |said: &str, ml: u32| {
        me.preview(meal(&[item(said, "Zorb IPA", 2, "can").rated(ale.clone()).having(json!({"ml_per_unit": ml}))]))
    };
    assert_eq!(cans("2 cans of Zorb IPA", 330)["totals"]["kcal"], 264);
    assert!(cans("2 cans of Zorb IPA", 355)["say"].text().contains("440 ml each"));
    let entry = me.confirm(&cans("2 cans of Zorb IPA", 440));
    let change = json!({"item_id": entry["items"][0]["id"], "amount": 2, "unit": "can", "ml_per_unit": 330});
    let correction = json!({"log_id": entry["log_id"], "utterance": "they were the 330 cans", "changes": [change]});
    let corrected = me.call("supersede_log", correction);
    assert_eq!(json!([corrected["status"], corrected["totals"]["kcal"]]), json!(["committed", 264]), "{corrected}");
}

#[test]
fn everyday_shorthand_holds_nothing() {
    let (_world, me) = diary();
    let drink = |food: &str, ml: u32, kcal: u32, abv: u32| {
        let per_100_ml = figures(kcal.into(), 0.0, 0.0, 0.0).with(json!({"per": "100ml", "abv": abv}));
        part(food, ml, "ml").with(json!({"nutrition": per_100_ml}))
    };
    let parts = [drink("gin", 25, 222, 40), drink("slimline tonic", 150, 1, 0)];
    let twice = json!({"said": "2 g&ts", "name": "gin and tonic", "fraction": "2", "ingredients": parts});
    me.finds(&[
        ("2 g&ts", vec![twice], ""),
        ("90 g bagel. bagel is from the bakery", vec![plain("90 g bagel", "bagel", 90, "g")], ""),
    ]);
}

#[test]
fn a_cooking_verb_does_not_say_how_the_food_was_weighed() {
    let (_world, me) = diary();
    let draft = me.preview(meal(&[plain("grilled a 14 oz ribeye", "ribeye steak, raw", 14, "oz")]));
    assert_eq!(draft["items"][0]["ingredients"][0]["food_id"], "usda_23230", "{draft}");
}

#[test]
fn amounts_and_answers_go_to_their_own_part() {
    let (_world, me) = diary();
    let bare = |food: &str, amount: f64, unit: &str| json!({"food": food, "amount": amount, "unit": unit});
    let shake = json!({"said": "shake 30 g whey 12oz 2% milk", "name": "shake",
                       "ingredients": [bare("whey", 30.0, "g"), bare("2% milk", 12.0, "fl_oz")]});
    let pasta = json!({"said": "90 g penne, 80 g tomatoes", "gaps": [{"kind": "prep_state", "answer": "dry obviously"}],
                       "ingredients": [bare("penne, dry", 90.0, "g"), bare("tomatoes", 80.0, "g")]});
    let rice = plain("a cup and a half rice", "rice, cooked", 1.5, "cup");
    me.finds(&[
        ("shake 30 g whey 12oz 2% milk", vec![shake], ""),
        ("90 g penne, 80 g tomatoes\ndry obviously", vec![pasta], ""),
        ("100 g lecso, a cup and a half rice", vec![weighed(100, "lecso"), rice], ""),
    ]);
}

#[test]
fn lentils_swell_out_of_the_stock_that_is_listed() {
    let (_world, me) = diary();
    let ingredients = [grams_of("lentils, dry", 250), grams_of("chicken stock", 1500)];
    me.call("save_recipe", json!({"name": "zorb soup", "servings": 4, "ingredients": ingredients}));
    let draft = me.preview(meal(&[plain("400 g zorb soup", "zorb soup", 400, "g")]));
    assert!(draft["say"].text().contains("at 1450 g cooked"), "{draft}");
}

#[test]
fn what_was_saved_or_mixed_in_is_not_the_food() {
    let (_world, me) = diary();
    let steak = plain("300 g steak, saved about a third", "sirloin steak, cooked", 300, "g");
    me.finds_each(&[
        (steak.with(json!({"fraction": "2/3"})), ""),
        (plain("30 g whey mixed with water", "whey", 30, "g"), ""),
    ]);
    let cola = me.preview(meal(&[plain("can of coke no sugar", "Coke No Sugar", 1, "can")]));
    assert_eq!(cola["items"][0]["ingredients"][0]["food_id"], "usda_14416");
}
