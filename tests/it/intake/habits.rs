//! Repeats: the usual, a change, a whole day, short names, and the day and meal that words and times imply.

use crate::support::*;

fn eggs(me: &Member, date: &str) -> Value {
    let items = [plain("2 large eggs", "egg", 2, "large"), plain("150 g egg whites", "egg whites", 150, "g")];
    me.commit(meal(&items).with(at(&format!("{date}T08:00"))))
}

fn repeat(said: &str, fields: Value) -> Value {
    meal(&[json!({"said": said}).with(fields)]).with(at("2025-06-20T08:00"))
}

fn label(kcal: u32) -> Value {
    json!({"per": "100g", "kcal": kcal, "source": "user_stated"})
}

#[test]
fn the_usual_is_a_named_meal_or_the_commonest_and_is_asked_about_when_unclear() {
    let (_world, me) = diary();
    let usual = || me.preview(repeat("my usual breakfast", json!({"same_as": "usual breakfast"})));
    let first = eggs(&me, "2025-06-01");
    me.eat(400, "lecso", "2025-06-02T08:00");
    assert_eq!(usual()["problems"][0]["readings"].each("/label"), json!(["lecso", "egg, egg whites"]));
    eggs(&me, "2025-05-30");
    assert_eq!((findings(&usual()).as_str(), &usual()["totals"]), ("", &first["totals"]));
    assert_eq!(me.call("search_foods", json!({}))["usual_meals"].each("/meal_id"), json!([first["meal"]["id"]]));
    me.commit(meal(&[weighed(50, "ugali")]).with(json!({"at": "2025-05-01T08:00", "meal_name": "Usual breakfast"})));
    assert_eq!(usual()["totals"]["kcal"], 100);
}

#[test]
fn a_repeat_changes_or_leaves_out_the_one_best_matching_food() {
    let (_world, me) = diary();
    let source = json!({"same_as": eggs(&me, "2025-06-01")["meal"]["id"]});
    for (said, fields, kcal, found) in [
        ("same but 3 eggs", json!({"changes": [{"food": "egg", "amount": 3}]}), 292.5, ""),
        ("same but half the whites", json!({"changes": [{"food": "egg whites", "fraction": "1/2"}]}), 182.0, ""),
        ("same but 3 eggs", json!({"changes": [{"food": "egg", "amount": 5}]}), 435.5, "missing_quantity=143"),
        ("same, no egg", json!({"without": ["egg"]}), 78.0, ""),
        ("same as before", json!({"changes": [{"food": "ugali", "amount": 3}]}), 221.0, "unresolved_food"),
    ] {
        let draft = me.preview(repeat(said, source.with(fields)));
        assert_eq!((draft["totals"]["kcal"].as_f64(), findings(&draft).as_str()), (Some(kcal), found), "{said}");
    }
}

#[test]
fn a_day_is_copied_whole_or_not_at_all() {
    let (_world, me) = diary();
    me.eat(200, "lecso", "2025-06-09T08:15");
    me.eat(300, "ugali", "2025-06-09T19:00");
    me.eat(300, "ugali", "2025-06-10T19:10");
    let draft = me.log(repeat("same as Monday", json!({"same_as": "2025-06-09"})).with(at(DAY)));
    assert_eq!((findings(&draft).as_str(), me.kcal(DAY)), ("duplicate", json!(600)));
    let entry = me.confirm(&draft);
    assert_eq!(entry["logs"].each("/eaten_at"), json!(["2025-06-10T08:15:00+02:00", "2025-06-10T19:00:00+02:00"]));
    assert_eq!((entry["logs"].each("/type"), &entry["totals"]["kcal"]), (json!(["breakfast", "dinner"]), &json!(1000)));
    let replay = me.call("commit_log", json!({"staging_id": draft["staging_id"]}));
    assert_eq!((&replay["logs"], me.kcal(DAY)), (&entry["logs"], json!(1600)));
}

#[test]
fn a_short_name_means_an_own_food_only_where_that_is_clear() {
    let (_world, me) = diary();
    let save = |name: &str| me.call("save_food", json!({"name": name, "nutrition": label(300)}))["food_id"].clone();
    let meant = |name: &str| {
        me.preview(meal(&[plain(&format!("50 g {name}"), name, 50, "g")]))["items"][0]["ingredients"][0]["food_id"]
            .clone()
    };
    let [bar, whey, _, _] = ["Zorb Protein Bar, Mint", "Gold Zorb Whey", "Chicken pie", "Oat milk"].map(save);
    assert_eq!([meant("zorb bar"), meant("whey"), meant("whey protein")], [bar, whey.clone(), whey.clone()]);
    assert_eq!(meant("whey protein powder"), whey);
    assert!(meant("chicken").text().starts_with("usda_") && meant("milk").text().starts_with("usda_"));
    assert_eq!(meant("zorb"), Value::Null);
    let [chili, _] = ["Turkey Chili", "Pizza sauce"].map(save);
    assert!(meant("chili") == chili && meant("pizza").text().starts_with("usda_"));

    let picked = me.commit(meal(&[plain("30 g gloop", "gloop", 30, "g").having(json!({"food_id": whey}))]));
    assert_eq!(meant("gloop"), whey);
    me.call("remove_entry", json!({"id": picked["log_id"]}));
    me.eat(100, "smoked ugali stew", NOON);
    assert!(meant("gloop").is_null() && meant("ugali").text().starts_with("past_"));
    assert!(passed_on(&me.log(meal(&[plain("9 g whey", "whey", 9, "g")]))).contains("Gold Zorb Whey"));
}

#[test]
fn an_entry_and_its_day_are_rounded_alike_when_spoken() {
    let (_world, me) = diary();
    let entry = me.log(meal(&[plain("127.73 g lecso", "lecso", 127.73, "g").rated(figures(200.0, 12.0, 20.0, 8.0))]));
    assert_eq!(entry["say"].text().matches("256 kcal").count(), 2, "{}", entry["say"]);
}

#[test]
fn a_size_in_servings_is_not_remembered_as_grams() {
    let (_world, me) = diary();
    let scoop = figures(300.0, 6.0, 66.0, 1.0).with(json!({"per": "serving"}));
    me.commit(meal(&[item("a bowl of rice", "rice", 1, "serving").rated(scoop)]));
    assert_eq!(me.preview(meal(&[plain("a bowl of rice", "rice", 1, "bowl").sized(200)]))["items"][0]["grams"], 200);
}

#[test]
fn an_open_draft_shows_until_it_is_logged_replaced_or_dropped() {
    let (_world, me) = diary();
    let bowl = |food: &str| meal(&[item(&format!("a bowl of {food}"), food, 1, "bowl").sized(400)]);
    let pending = || me.day(DAY)["pending"].as_array().map_or(json!([]), |list| json!(list).each("/staging_id"));
    me.preview(bowl("kissel"));
    let replaced = me.log(bowl("lecso"));
    let draft = me.log(bowl("ugali").with(json!({"staging_id": replaced["staging_id"]})));
    assert_eq!(pending(), json!([draft["staging_id"]]));
    assert!(me.day(DAY)["say"].text().ends_with("One entry is not logged yet, with 800 kcal more."));
    me.call("remove_entry", json!({"id": draft["staging_id"]}));
    assert_eq!(pending(), json!([]));
    me.refused("conflict", "commit_log", json!({"staging_id": draft["staging_id"]}));
    me.call("remove_entry", json!({"id": draft["staging_id"], "restore": true}));
    me.confirm(&draft);
    assert_eq!((pending(), me.kcal(DAY)), (json!([]), json!(800)));
}

#[test]
fn a_day_in_the_words_is_used_or_asked_about() {
    let (world, me) = diary();
    for (words, days_ago, found) in [
        ("two days ago I had", 2, ""),
        ("yesterday", 1, ""),
        ("vor 3 Tagen", 3, ""),
        ("leftovers from Sunday:", 0, ""),
        ("on 20 December I had", 0, "unplaced_day"),
        ("last week I had", 0, "unplaced_day"),
    ] {
        let draft = me.preview(json!({"utterance": format!("{words} 20 g lecso"), "items": [weighed(20, "lecso")]}));
        assert_eq!(
            (draft["day"]["date"].text(), findings(&draft).as_str()),
            (&*world.days_ago(days_ago), found),
            "{words}"
        );
    }
    let monday = me.log(json!({"utterance": "last Monday I had 20 g lecso", "items": [weighed(20, "lecso")]}));
    let check =
        "select extract(isodow from log_date) = 1 and today_of(users) - log_date between 1 and 7 from meals, users";
    assert_eq!((monday["status"].text(), world.sql(check).as_str()), ("committed", "t"));
}

#[test]
fn something_smaller_well_after_a_meal_is_a_snack() {
    let (_world, me) = diary();
    let types = [(50, "17:05"), (400, "18:00"), (60, "18:20"), (70, "20:45")]
        .map(|(grams, time)| me.eat(grams, "lecso", &format!("{DAY}T{time}"))["meal"]["type"].clone());
    assert_eq!(json!(types), json!(["dinner", "dinner", "dinner", "snack"]));
}

#[test]
fn a_supplement_that_is_logged_twice_gets_a_remark() {
    let (_world, me) = diary();
    me.call(
        "save_food",
        json!({"name": "Zorb multivitamin", "nutrition": {"per": "serving", "kcal": 0, "source": "user_stated"}}),
    );
    let tablet = plain("a multivitamin", "multivitamin", 1, "serving");
    let breakfast = me.commit(meal(&[weighed(100, "lecso"), tablet.clone()]));
    let copy =
        || me.preview(repeat("same", json!({"same_as": breakfast["meal"]["id"]})))["say"].text().contains("already");
    assert!(!copy());
    me.commit(meal(&[tablet]).with(at("2025-06-20T06:00")));
    assert!(copy());
}

#[test]
fn a_corrected_label_reaches_recipes_and_their_recipes_but_no_batch_or_entry() {
    let (_world, me) = diary();
    let granola = me.call("save_food", json!({"name": "glorp", "nutrition": label(140)}))["food_id"].clone();
    let parts = json!([{"food_id": granola, "amount": 100, "unit": "g"}, part("lecso", 50, "g")]);
    let jar = me.call("save_recipe", json!({"name": "jar", "servings": 2, "ingredients": parts}))["food_id"].clone();
    let parts = json!([{"food_id": jar, "amount": 1, "unit": "serving"}]);
    let tray = me.call("save_recipe", json!({"name": "tray", "servings": 1, "ingredients": parts}))["food_id"].clone();
    let pot = me.call("save_recipe", json!({"name": "pot", "food_id": jar, "batch": true}))["food_id"].clone();
    me.commit(meal(&[plain("1 serving jar", "jar", 1, "serving")]));
    for (kcal, serving) in [(450, 275), (300, 200)] {
        let saved = me.call("save_food", json!({"name": "glorp", "food_id": granola, "nutrition": label(kcal)}));
        assert!(saved["next"].text().contains("\"jar\"") && saved["next"].text().contains("\"tray\""), "{saved}");
        let each = [&jar, &tray, &pot]
            .map(|id| me.call("search_foods", json!({"food_id": id}))["foods"][0]["nutrition"]["kcal"].clone());
        assert_eq!((json!(each), me.kcal(DAY)), (json!([serving, serving, 120]), json!(120)));
    }
}

#[test]
fn what_is_left_of_a_changed_dish_does_not_take_over_its_name() {
    let (_world, me) = diary();
    let parts = [("lecso", 100), ("ugali", 50), ("glorp", 25)].map(|(food, grams)| part(food, grams, "g"));
    let shake = json!({"said": "100 g lecso, 50 g ugali, 25 g glorp", "name": "gym shake", "ingredients": parts});
    me.commit(meal(&[shake]));
    let again = |day: u32, said: &str, more: Value| {
        me.commit(repeat(said, json!({"same_as": "gym shake"}).with(more)).with(at(&format!("2025-06-{day}"))))
    };
    let without = again(11, "gym shake, no glorp", json!({"without": ["glorp"]}));
    assert!(without["say"].text().starts_with("Logged gym shake without glorp, 300 kcal"), "{without}");
    let more = again(12, "gym shake with 200 g lecso", json!({"changes": [{"food": "lecso", "amount": 200}]}));
    assert_eq!([kcal_of(&more), kcal_of(&again(13, "gym shake", json!({})))], [550.0, 350.0]);
}

#[test]
fn a_meal_that_is_sent_again_keeps_the_time_of_its_draft() {
    let (_world, me) = diary();
    let draft = me.log(meal(&[plain("200 g zorb", "zorb", 200, "g")]).with(at("2025-06-10T07:50")));
    let items = [weighed(200, "zorb")];
    let entry = me.log(json!({"utterance": "200 g zorb", "items": items, "staging_id": draft["staging_id"]}));
    assert_eq!([&draft["status"], &entry["status"], &entry["meal"]["type"]], ["blocked", "committed", "breakfast"]);
    assert_eq!(entry["eaten_at"], draft["eaten_at"]);
}

#[test]
fn their_own_drink_is_meant_when_they_leave_out_what_it_never_had() {
    let (_world, me) = diary();
    let mug = |said: &str, food: &str| plain(said, food, 250, "ml");
    let thin = figures(7.0, 0.4, 0.6, 0.3).with(json!({"per": "100ml"}));
    me.commit(meal(&[mug("250 ml zorb brew", "zorb brew").rated(thin)]));
    me.commit(meal(&[mug("250 ml glorp brew", "glorp brew").rated(usual().with(json!({"per": "100ml"})))]));
    me.finds_each(&[
        (mug("250 ml zorb brew no sugar", "zorb brew"), ""),
        (mug("250 ml glorp brew no sugar", "glorp brew"), "unresolved_food"),
    ]);
}

#[test]
fn a_little_of_another_food_makes_no_other_habit() {
    let (_world, me) = diary();
    for (day, side) in [(1, "zorb"), (2, "glorp")] {
        me.commit(meal(&[weighed(200, "ugali"), weighed(10, side)]).with(at(&format!("2025-06-0{day}T08:00"))));
    }
    me.eat(400, "lecso", "2025-06-03T08:00");
    let usual = me.preview(repeat("my usual breakfast", json!({"same_as": "usual breakfast"})));
    assert_eq!((findings(&usual).as_str(), &usual["totals"]["kcal"]), ("", &json!(420)));
}

#[test]
fn the_answer_to_which_usual_may_name_its_foods() {
    let (_world, me) = diary();
    let foods = [plain("a banana", "banana", 1, "medium"), plain("an apple", "apple", 1, "medium")];
    let gaps = [json!({"kind": "variant", "answer": "the banana and apple"})];
    let chosen = repeat("the usual", json!({"same_as": me.commit(meal(&foods))["meal"]["id"], "gaps": gaps}));
    assert_eq!(findings(&me.log(chosen.with(json!({"utterance": "the usual\nthe banana and apple"})))), "");
}

#[test]
fn a_whole_name_of_the_members_own_is_that_food_unless_the_words_make_it_another_kind() {
    let (_world, me) = diary();
    me.commit(meal(&[weighed(200, "zorb rice, takeaway")]));
    let again = |said| plain(said, "zorb rice, takeaway", 100, "g");
    me.finds_each(&[(again("100 g indian rice"), ""), (again("100 g keto rice"), "unresolved_food")]);
}

#[test]
fn a_bare_name_means_the_kind_that_the_member_usually_has() {
    let (_world, me) = diary();
    let eat = |name: &str, kcal, date: &str| {
        let said = format!("200 g {name}, {kcal} kcal per 100 g");
        me.commit(meal(&[plain(&said, name, 200, "g").rated(label(kcal))]).with(at(date)))
    };
    let kcal =
        |name: &str| me.preview(meal(&[plain(&format!("100 g {name}"), name, 100, "g")]))["totals"]["kcal"].clone();
    let owned = [("Zorb Greek yoghurt", 51), ("Zorb sour cream", 151), ("Zorb basmati rice", 161)];
    assert_ne!(kcal("yoghurt"), 51);
    for (name, energy) in owned {
        eat(name, energy, "2025-06-01");
    }
    assert!(kcal("yoghurt") == 51 && kcal("cream") != 151 && kcal("rice") != 161);
    eat("Zorb seeded bread", 241, "2025-06-02");
    eat("Zorb salmon fillet", 221, "2025-06-02");
    assert_eq!([kcal("toast"), kcal("zorb toast")], [241, 241]);
    assert!(kcal("white bread") != 241 && kcal("smoked salmon") != 221);
    eat("Zorb oat milk", 41, "2025-06-02");
    me.commit(meal(&[plain("200 g skimmed milk", "skimmed milk", 200, "g")]).with(at("2025-06-02")));
    assert_eq!(kcal("milk"), 34);
    eat("Zorb pepperoni pizza", 231, "2025-06-03");
    assert_eq!([kcal("pizza"), kcal("leftover pizza")], [231, 231]);

    // It is stored under its full name, where a search for the brand finds it.
    let entry = me.log(meal(&[plain("300 g yoghurt", "yoghurt", 300, "g")]).with(at("2025-06-04")));
    assert!(entry["say"].text().contains("Zorb Greek yoghurt"), "{entry}");
    let trend = me.call("get_trends", json!({"from": "2025-06-04", "to": "2025-06-04", "food": "zorb"}));
    assert!(trend["say"].text().contains("153 kcal"), "{trend}");
}

#[test]
fn a_repeated_coffee_keeps_what_was_stirred_into_it() {
    let (_world, me) = diary();
    let (coffee, sugar) = (plain("300 ml coffee", "coffee", 300, "ml"), plain("20 g sugar", "sugar", 20, "g"));
    let first = me.commit(meal(&[coffee.clone(), sugar]).with(at("2025-06-01T07:00")));
    let names = |call: Value| {
        let draft = me.preview(call);
        assert_eq!(findings(&draft), "", "{draft}");
        draft["items"].each("/name")
    };
    for source in [json!("usual coffee"), json!("usual coffee with sugar"), first["log_id"].clone()] {
        assert_eq!(names(repeat("my usual coffee", json!({"same_as": source}))), json!(["coffee", "sugar"]));
    }
    let again = json!({"said": "my coffee", "same_as": "coffee"});
    assert_eq!(names(meal(&[again.clone(), plain("9 g honey", "honey", 9, "g")])), json!(["coffee", "honey"]));
    assert_eq!(names(repeat("my coffee thank god", json!({"same_as": "coffee"}))), json!(["coffee", "sugar"]));
    assert_eq!(names(repeat("my coffee black", json!({"same_as": "coffee"}))), json!(["coffee"]));
    me.commit(
        meal(&[coffee.clone(), plain("250 ml skimmed milk", "skimmed milk", 250, "ml")]).with(at("2025-06-02T07:00")),
    );
    assert_eq!(names(meal(std::slice::from_ref(&again))), json!(["coffee"]));
    me.commit(meal(&[coffee, plain("7 g honey", "honey", 7, "g")]).with(at("2025-06-03T07:00")));
    assert_eq!(names(meal(&[again])), json!(["coffee"]), "what was taken once is no habit");
}

#[test]
fn the_usual_of_a_class_is_the_kind_that_is_had_most_often() {
    let (_world, me) = diary();
    for (name, date) in [("flat white", "2025-06-01"), ("flat white", "2025-06-02"), ("latte", "2025-06-03")] {
        let said = format!("200 g {name}, 50 kcal per 100 g");
        me.commit(meal(&[plain(&said, name, 200, "g").rated(label(50))]).with(at(date)));
    }
    let draft = me.preview(repeat("usual coffee", json!({"same_as": "usual coffee"})));
    assert_eq!((draft["items"].each("/name"), findings(&draft).as_str()), (json!(["flat white"]), ""));
}

#[test]
fn the_size_of_a_meal_can_overrule_the_clock() {
    let (_world, me) = diary();
    let kind = |grams, time: &str| me.eat(grams, "lecso", &format!("2025-06-01T{time}"))["meal"]["type"].clone();
    let kinds = [kind(50, "15:10"), kind(60, "21:00"), kind(400, "15:30"), kind(500, "16:45")];
    assert_eq!(kinds, ["snack", "snack", "lunch", "dinner"]);
}

#[test]
fn a_day_that_a_food_is_likened_to_is_not_when_it_was_eaten() {
    let (world, me) = diary();
    for (words, days_ago) in [("100 g lecso like yesterday", 0), ("100 g lecso like 2 days ago", 2)] {
        let draft = me.call("log_food", json!({"utterance": words, "items": [weighed(100, "lecso")], "preview": true}));
        assert_eq!(draft["meal"]["date"], world.days_ago(days_ago), "{words}");
    }
}

#[test]
fn a_restaurants_plain_food_is_not_the_brand_that_is_bought() {
    let (_world, me) = diary();
    me.commit(meal(&[
        plain("90 g Zorb flour tortilla", "Zorb flour tortilla", 90, "g").rated(figures(270.0, 9.0, 45.0, 6.0))
    ]));
    let kcal = |from_pantry: bool| {
        let call = meal(&[plain("100 g flour tortilla", "flour tortilla", 100, "g")]);
        me.preview(call.with(json!({"from_pantry": from_pantry})))["totals"]["kcal"].clone()
    };
    assert!(kcal(true) == 270 && kcal(false) != 270);
}

#[test]
fn a_flavour_after_a_comma_is_not_what_a_food_is() {
    let (_world, me) = diary();
    let bar = "Zorb protein bar, chocolate chip";
    me.commit(meal(&[plain(&format!("60 g {bar}"), bar, 60, "g").rated(figures(330.0, 35.0, 25.0, 10.0))]));
    let draft = me.preview(meal(&[plain("20 g chocolate", "chocolate", 20, "g")]));
    assert!(draft["items"][0]["ingredients"][0]["food_id"].text().starts_with("usda_"), "{draft}");
}

#[test]
fn a_drink_that_is_left_out_takes_its_sugar_along_and_a_denied_one_names_no_meal() {
    let (_world, me) = diary();
    let items =
        [weighed(200, "lecso"), plain("300 ml coffee", "coffee", 300, "ml"), plain("9 g sugar", "sugar", 9, "g")];
    let first = me.commit(meal(&items).with(at("2025-06-01T07:00")));
    let words = "no coffee today, just the same";
    let copy = json!({"said": words, "same_as": first["log_id"], "without": ["coffee"]});
    assert_eq!(me.commit(meal(&[copy]).with(at("2025-06-02T07:00")))["items"].each("/name"), json!(["lecso"]));
    let ugali =
        meal(&[weighed(50, "ugali")]).with(json!({"utterance": "no coffee, 50 g ugali", "at": "2025-06-03T07:00"}));
    me.commit(ugali);
    let usual = me.preview(repeat("usual coffee", json!({"same_as": "usual coffee"})));
    assert_eq!(usual["items"].each("/name"), json!(["coffee", "sugar"]));
}

#[test]
fn words_that_a_repeat_or_a_name_accounts_for_hold_nothing() {
    let (_world, me) = diary();
    let halved = item("half of 300 g lecso", "lecso", 300, "g").with(json!({"fraction": "1/2"}));
    let [half, whole] = [halved, weighed(100, "bigos")].map(|item| me.commit(meal(&[item]))["log_id"].clone());
    let held = |call: Value| me.preview(call)["not_logged"].clone();
    assert_eq!(held(repeat("the other half", json!({"same_as": half}))), json!([]));
    assert_ne!(held(repeat("the other half", json!({"same_as": whole}))), json!([]));
    assert_eq!(held(repeat("2 more bigos", json!({"same_as": "bigos", "fraction": "2"}))), json!([]));
    let burger = meal(&[item("100 g burger", "Zorbville burger", 100, "g")]);
    assert_eq!(held(burger.with(json!({"utterance": "zorbville on the way home, 100 g burger"}))), json!([]));
}

#[test]
fn a_repeated_cereal_keeps_its_toppings_but_not_the_rest_of_breakfast() {
    let (_world, me) = diary();
    let grams = |food: &str, amount: u32| plain(&format!("{amount} g {food}"), food, amount, "g");
    let breakfast = [("porridge oats", 40), ("skimmed milk", 200), ("blueberries", 50), ("boiled egg", 50)];
    me.commit(meal(&breakfast.map(|(food, amount)| grams(food, amount))).with(at("2025-06-01T07:00")));
    let usual = json!({"said": "usual porridge", "same_as": "usual porridge"});
    for (items, names) in [
        (vec![usual.clone()], json!(["porridge oats", "skimmed milk", "blueberries"])),
        (vec![usual.clone(), grams("whole milk", 100)], json!(["porridge oats", "blueberries", "whole milk"])),
        (vec![usual.with(json!({"without": ["blueberries"]}))], json!(["porridge oats", "skimmed milk"])),
    ] {
        let draft = me.preview(meal(&items));
        assert_eq!((draft["items"].each("/name"), findings(&draft).as_str()), (names, ""));
    }
}

#[test]
fn a_name_keeps_the_words_that_tell_and_loses_those_that_do_not() {
    let (_world, me) = diary();
    for (name, date) in [("Zorb hot chocolate", "2025-06-01"), ("Zorb dark chocolate", "2025-06-02")] {
        me.eat(100, name, date);
    }
    let usual = me.preview(repeat("usual hot choc", json!({"same_as": "usual hot choc"})));
    assert_eq!(usual["items"].each("/name"), json!(["Zorb hot chocolate"]));

    for name in ["Lentil soup", "Feta couscous"] {
        let pot = json!({"name": name, "servings": 4, "batch": true, "ingredients": [part("zorb", 800, "g")]});
        me.call("save_recipe", pot);
    }
    for (said, food, unit) in [("a serving of my soup", "my soup", "serving"), ("the rest of it", "couscous", "rest")] {
        let draft = me.preview(meal(&[plain(said, food, 1, unit)]));
        assert!(draft["items"][0]["ingredients"][0]["food_id"].text().starts_with("batch_"), "{draft}");
    }
    assert_eq!(findings(&me.preview(meal(&[item("100 g avocado toast", "avocado toast", 100, "g")]))), "");
}

#[test]
fn a_part_of_no_known_weight_does_not_make_its_dish_implausible() {
    let (_world, me) = diary();
    let serving = json!({"per": "serving", "kcal": 570, "protein_g": 24, "carbs_g": 46, "fat_g": 33});
    let parts = [
        json!({"food": "Zorb hot dog with bun", "amount": 1, "unit": "serving", "nutrition": serving}),
        json!({"food": "mustard", "amount": 2, "unit": "tsp", "estimated": true}),
    ];
    let dog = json!({"said": "the hot dog with mustard", "name": "Zorb hot dog", "ingredients": parts});
    assert!(!findings(&me.preview(meal(&[dog]))).contains("implausible"));
}

#[test]
fn a_flavour_or_a_cut_after_the_name_does_not_hide_the_members_own() {
    let (_world, me) = diary();
    let whey = me.call("save_food", json!({"name": "Zorb Whey chocolate", "nutrition": label(400)}));
    let breast = me.eat(100, "Zorb rotisserie chicken breast", NOON);
    let meant = |name: &str| {
        let draft = me.preview(meal(&[plain(&format!("50 g {name}"), name, 50, "g")]));
        draft["items"][0]["ingredients"][0]["food_id"].clone()
    };
    assert_eq!(meant("whey"), whey["food_id"]);
    assert_eq!(meant("rotisserie chicken"), breast["items"][0]["ingredients"][0]["food_id"]);
    assert!(meant("chicken breast").text().starts_with("usda_"));
    assert_eq!(meant("pan fried chicken breast"), Value::Null, "it is not the breaded kind");
}

#[test]
fn one_odd_helping_does_not_become_the_usual_one() {
    let (_world, me) = diary();
    for (grams, date) in [(100, "2025-06-01"), (100, "2025-06-02"), (150, "2025-06-03")] {
        me.eat(grams, "lecso", date);
    }
    let kcal = |name: &str| me.preview(repeat(name, json!({"same_as": name})))["totals"]["kcal"].clone();
    assert_eq!([kcal("usual lecso"), kcal("lecso")], [200, 300]);
    let unfinished = item("half of 100 g lecso", "lecso", 100, "g").with(json!({"fraction": "1/2"}));
    me.commit(meal(&[unfinished]).with(at("2025-06-04")));
    assert_eq!(kcal("lecso"), 200);
}

#[test]
fn last_night_is_the_evening_when_only_its_day_is_sent() {
    let (_world, me) = diary();
    let call = meal(&[weighed(300, "lecso")]).with(json!({"utterance": "300 g lecso last night", "at": "yesterday"}));
    assert_eq!(me.preview(call)["meal"]["type"], "dinner");
}

#[test]
fn a_day_that_owns_a_food_is_not_the_day_of_eating_and_a_day_that_is_gets_said() {
    let (world, me) = diary();
    let logged = |utterance: &str| me.preview(json!({"utterance": utterance, "items": [weighed(300, "lecso")]}));
    for owner in ["last night's", "last nights", "yesterdays", "mondays"] {
        let draft = logged(&format!("{owner} pot, 300 g lecso"));
        assert_eq!(draft["meal"]["date"], world.days_ago(0), "{owner}");
    }
    for utterance in ["yesterdays dinner was 300 g lecso", "300 g lecso last night"] {
        let draft = logged(utterance);
        assert_eq!(draft["meal"]["date"], world.days_ago(1), "{utterance}");
        assert!(draft["say"].text().contains("I took it to be dinner on "), "{draft}");
    }
}

#[test]
fn a_corrected_kind_is_remembered() {
    let (_world, me) = diary();
    me.commit(meal(&[plain("200 g skim milk", "skim milk", 200, "g")]));
    let entry = me.commit(meal(&[plain("100 g milk", "milk", 100, "g")]));
    let change = json!({"item_id": entry["items"][0]["id"], "food": "2% milk"});
    me.call("supersede_log", json!({"log_id": entry["log_id"], "utterance": "the other one", "changes": [change]}));
    let next = me.preview(meal(&[plain("300 g milk", "milk", 300, "g")]));
    assert_eq!(next["items"][0]["ingredients"][0]["food_id"], "usda_01079");
}

#[test]
fn a_piece_is_cut_from_the_bake_of_that_name() {
    let (_world, me) = diary();
    let save = |name: &str, main: &str| {
        let ingredients = [grams_of(main, 450), grams_of("cheddar", 200)];
        me.call("save_recipe", json!({"name": name, "servings": 8, "batch": true, "ingredients": ingredients}))
    };
    let ziti = save("Baked ziti", "ziti, dry");
    save("Cheese chicken", "chicken breast, raw");
    let meant = |food: &str| {
        let draft = me.preview(meal(&[plain(&format!("1 piece of the {food}"), food, 1, "piece").sized(120)]));
        draft["items"][0]["ingredients"][0]["food_id"].clone()
    };
    assert_eq!(meant("ziti"), ziti["food_id"]);
    assert!(meant("chicken").text().starts_with("usda_"));
}

#[test]
fn a_bare_name_is_the_kind_that_was_nearly_always_named() {
    let (_world, me) = diary();
    let meant = || {
        let draft = me.preview(meal(&[plain("100 g milk", "milk", 100, "g")]));
        draft["items"][0]["ingredients"][0]["food_id"].clone()
    };
    for (date, food_id) in [("2025-06-01", "usda_01077"), ("2025-06-02", "usda_01079")] {
        me.commit(meal(&[plain("200 g of it", "semi skimmed milk", 200, "g")]).with(at(date)));
        assert_eq!(meant(), food_id, "{date}");
    }
}

#[test]
fn what_was_just_cooked_needs_no_name() {
    let (_world, me) = diary();
    me.call("save_recipe", bowl("zorb rolls", "chicken breast, raw").with(json!({"batch": true, "servings": 6})));
    me.finds(&[("ate 2", vec![plain("ate 2", "zorb rolls", 2, "serving")], "")]);
}

#[test]
fn after_one_diet_kind_and_no_other_the_bare_name_is_in_doubt() {
    let (_world, me) = diary();
    let label = figures(2.0, 0.0, 0.5, 0.0).with(json!({"per": "100ml"}));
    me.commit(meal(&[item("500 ml Zorb diet energy drink", "Zorb diet energy drink", 500, "ml").rated(label)]));
    let bare = meal(&[plain("500 ml energy drink", "energy drink", 500, "ml")]).with(at("2025-06-20"));
    let draft = me.log(bare.clone());
    assert!(draft["say"].text().contains("or Zorb diet energy drink?"), "{draft}");
    me.confirm(&draft);
    assert_eq!(me.log(bare.with(at("2025-06-21")))["status"], "committed");
}

#[test]
fn the_usual_coffee_is_the_kind_most_often_had() {
    let (_world, me) = diary();
    let rated = figures(45.0, 2.5, 3.5, 2.3).with(json!({"per": "100ml"}));
    for date in ["2025-06-01", "2025-06-02"] {
        me.commit(meal(&[item("200 ml flat white", "flat white", 200, "ml").rated(rated.clone())]).with(at(date)));
    }
    me.commit(meal(&[plain("200 ml coffee", "coffee", 200, "ml")]));
    assert_eq!(
        me.preview(repeat("usual coffee", json!({"same_as": "usual coffee"})))["items"][0]["name"],
        "flat white"
    );
}

#[test]
fn the_rest_needs_no_question_if_it_is_what_was_left() {
    let (_world, me) = diary();
    let share =
        |said: &str, fraction: &str| item(said, "lecso", 1, "tub").sized(600).with(json!({"fraction": fraction}));
    me.commit(meal(&[share("2/3 of a tub of lecso", "2/3")]));
    let asks =
        |fraction: &str| findings(&me.preview(meal(&[share("the rest of the lecso", fraction)]).with(at("now"))));
    assert_eq!(asks("1/3"), "");
    assert!(asks("1/2").starts_with("missing_quantity"));
}

#[test]
fn an_own_food_is_found_however_its_name_is_spaced_or_shortened() {
    let (_world, me) = diary();
    for (own, short) in [
        ("SkinnyPop original popcorn", "skinny pop"),
        ("Zorb Light yogurt", "zorblight"),
        ("Glorp dark chocolate peanut butter cups", "pb cups"),
    ] {
        let label = json!({"kcal": 500, "per": "100g", "source": "user_stated"});
        let entry = me.commit(meal(&[item(&format!("30 g {own}, 500 kcal per 100 g"), own, 30, "g").rated(label)]));
        let draft = me.preview(meal(&[plain(&format!("20 g {short}"), short, 20, "g")]));
        let food = "/items/0/ingredients/0/food_id";
        assert_eq!(draft.pointer(food), entry.pointer(food), "{draft}");
    }
}

#[test]
fn a_label_serving_is_their_bar_but_a_medium_is_not_their_large() {
    let (_world, me) = diary();
    let label = json!({"kcal": 189, "per": "serving", "serving_g": 40, "source": "user_stated"});
    me.commit(meal(&[item("Zorb protein bar, 189 kcal", "Zorb protein bar", 1, "serving").rated(label)]));
    assert_eq!(me.preview(meal(&[plain("protein bar", "protein bar", 1, "bar")]))["totals"]["kcal"], 189);

    let menu = json!({"kcal": 90, "per": "serving", "source": "user_stated"});
    me.commit(meal(&[item("Glorp medium iced latte, 90 kcal", "Glorp medium iced latte", 1, "serving").rated(menu)]));
    me.finds_each(&[
        (plain("a large glorp", "Glorp latte", 1, "large"), "unresolved_amount"),
        (plain("a medium glorp", "Glorp latte", 1, "medium"), ""),
    ]);
}

#[test]
fn a_repeat_goes_by_all_its_words_and_my_coffee_by_habit() {
    let (_world, me) = diary();
    me.commit(meal(&[weighed(100, "Lecso and Go bowl"), weighed(20, "Lecso and Go topping")]).with(at("2025-06-01")));
    me.eat(50, "zorb lecso", "2025-06-02");
    let repeated = |name: &str| me.preview(repeat(name, json!({"same_as": name})));
    assert_eq!(repeated("lecso and go")["totals"]["kcal"], 240);

    let parts = [grams_of("coffee", 300), grams_of("half and half", 30)];
    for date in ["2025-06-03", "2025-06-04"] {
        let coffee = json!({"said": "300 g coffee with 30 g half and half", "ingredients": parts});
        me.commit(meal(&[coffee]).with(at(date)));
    }
    me.commit(meal(&[plain("200 g black coffee", "black coffee", 200, "g")]));
    for name in ["my coffee", "usual coffee"] {
        assert_eq!(repeated(name)["items"][0]["name"], "coffee + half and half", "{name}");
    }
}

#[test]
fn a_brand_of_light_foods_may_be_light() {
    let (_world, me) = diary();
    let bar = |name: &str| item(name, name, 1, "bar").sized(65).rated(figures(154.0, 7.7, 25.0, 3.0));
    me.finds_each(&[(bar("Yasso mint chocolate chip bar"), "")]);
    assert_ne!(findings(&me.preview(meal(&[bar("Zorb mint chocolate chip bar")]))), "");
}

#[test]
fn the_rest_excuses_a_fraction_and_no_other_amount() {
    let (_world, me) = diary();
    let dish = |said: &str, fraction: &str, ugali: u32| {
        let parts = [part("lecso", 300, "g"), part("ugali", ugali, "g")];
        meal(&[json!({"said": said, "fraction": fraction, "ingredients": parts})])
    };
    me.commit(dish("2/3 of 300 g lecso with 300 g ugali", "2/3", 300));
    let rest = |ugali: u32| findings(&me.preview(dish("the rest of 300 g lecso with 300 g ugali", "1/3", ugali)));
    assert_eq!(rest(300), "");
    assert!(rest(900).starts_with("missing_quantity"), "{}", rest(900));
}
