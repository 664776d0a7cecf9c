//! Which words hold a meal, which are only listed, and which are neither.

use crate::support::*;

fn around_toast(me: &Member, words: &str) -> Value {
    let toast = plain("2 slices toast", "toast", 2, "slice");
    me.log_and_remove(&json!({"utterance": words.replace("{}", "2 slices toast"), "items": [toast]}))
}

#[test]
fn chatter_is_neither_held_nor_listed() {
    let (_world, me) = diary();
    for words in [
        "{}, a great option tbh",
        "{}, it cost me a fortune",
        "{} on the M6, $12",
        "raat ko {} khaya",
        "{}, both delicious",
        "day 4 and I had {}",
    ] {
        let entry = around_toast(&me, words);
        assert_eq!((entry["status"].text(), findings(&entry)), ("committed", String::new()), "{words}");
    }
}

#[test]
fn an_unknown_word_that_is_not_joined_on_is_listed_and_named_in_next() {
    let (_world, me) = diary();
    for (words, word) in [
        ("aaand then {}", "aaand"),
        ("to start my zorbday, {}", "zorbday"),
        ("road trip to zorbville. {}", "zorbville"),
        ("{}, wfh is hard", "wfh"),
        ("pregamed with {}", "pregamed"),
    ] {
        let entry = around_toast(&me, words);
        assert_eq!((entry["status"].text(), &entry["not_logged"]), ("committed", &json!([word])), "{words}");
        assert!(entry["next"].text().contains(word), "{entry}");
    }
}

#[test]
fn what_may_be_a_food_or_change_the_amount_still_holds_it() {
    let (_world, me) = diary();
    for words in [
        "{}, doubled",
        "{} and a Twirl",
        "{} with zorb",
        "zorb and {}",
        "{}\nzorb",
        "{} with a chewy bar",
        "{} and a bowl of Campbell's",
        "I might have {}",
    ] {
        assert_eq!(around_toast(&me, words)["status"], "ready", "{words}");
    }
}

#[test]
fn a_dish_a_deal_or_a_short_form_names_what_is_logged() {
    let (_world, me) = diary();
    let (bread, ham) = (plain("2 slices bread", "bread", 2, "slice"), plain("2 slices ham", "ham", 2, "slice"));
    let drink = json!({"said": "a G&T", "ingredients": [grams_of("gin", 50), part("tonic", 30, "g")]});
    let fries = item("meal", "McDonald's fries", 1, "medium").sized(111);
    let photo = json!({"from_photo": true, "ingredients": [part("lecso", 200, "g")]});
    me.finds(&[
        ("ham sandwich, 2 slices bread, 2 slices ham", vec![bread.clone(), ham.clone()], ""),
        (
            "a sandwich on white bread, 2 slices ham",
            vec![bread.with(json!({"said": "a sandwich on white bread"})), ham.clone()],
            "",
        ),
        ("bread and ham for luck, 2 slices bread, 2 slices ham", vec![bread.clone(), ham.clone()], ""),
        ("2 slices ham from chai paani", vec![ham.clone()], ""),
        ("2 slices ham off the kids plate", vec![ham.clone()], ""),
        ("a glorp with frosting", vec![item("a glorp with frosting", "frosted glorp", 1, "whole").sized(30)], ""),
        ("a G&T", vec![drink], ""),
        ("glorp meal", vec![item("glorp meal", "glorp", 1, "whole").sized(200), fries], ""),
        ("30 g choc glorp", vec![item("30 g choc glorp", "chocolate glorp", 30, "g")], ""),
        ("roast dinner with gravy", vec![photo.clone()], ""),
        ("this and a coke", vec![photo], "unclaimed_text:coke"),
    ]);
}

#[test]
fn a_heading_a_place_or_a_figure_in_passing_holds_nothing() {
    let (_world, me) = diary();
    let three = vec![weighed(100, "lecso"), weighed(50, "ugali"), weighed(30, "glorp")];
    let shake = item("a zorb shake", "Zorb shake", 1, "serving")
        .rated(figures(150.0, 30.0, 3.0, 2.0).with(json!({"per": "serving"})));
    me.finds(&[
        ("stephens day fry: 100 g lecso, 50 g ugali, 30 g glorp", three.clone(), ""),
        ("fries, 100 g lecso, 50 g ugali, 30 g glorp", three.clone(), "unclaimed_text:fries"),
        ("a zorb shake, the 30g ones", vec![shake], ""),
    ]);
    let pub_meal = meal(&three[..2]).with(json!({"utterance": "100 g lecso in grogans and 50 g ugali"}));
    assert_eq!(me.log(pub_meal)["status"], "committed");
}

#[test]
fn dictated_numbers_are_read_as_they_were_meant() {
    let (_world, me) = diary();
    let glorps = |said: &str, count| item(said, "glorp", count, "piece").sized(90);
    let pack = item("glorps I ate two out of the four", "glorp", 1, "pack").sized(300).with(json!({"fraction": "2/4"}));
    me.finds(&[
        ("point five ounces of glorp", vec![item("point five ounces of glorp", "glorp", 0.5, "oz")], ""),
        ("10 piece glorps I ate eight", vec![glorps("10 piece glorps I ate eight", 8)], ""),
        ("I had one no two two glorps", vec![glorps("two glorps", 2)], ""),
        ("glorps I ate two out of the four", vec![pack], ""),
    ]);
    let pot = json!({"name": "lecso", "servings": 10, "ingredients": [part("glorp", 2000, "g")]});
    me.call("save_recipe", pot);
    me.finds_each(&[(plain("two cups of my lecso", "lecso", 2, "serving"), "")]);
}

#[test]
fn people_and_headings_hold_nothing_but_a_dropped_food_still_does() {
    let (_world, me) = diary();
    let (lecso, rice) = (weighed(100, "lecso"), plain("150 g cooked rice", "rice, cooked", 150, "g"));
    let both = vec![lecso.clone(), rice];
    me.finds(&[
        ("100 g lecso w dani and marcus", vec![lecso.clone()], ""),
        ("100 g lecso and 2 tims", vec![lecso.clone()], "left:2 tims"),
        ("100 g lecso that they didn't finish", vec![lecso.clone()], ""),
        ("morning tea, 100 g lecso", vec![lecso.clone()], ""),
        ("half a banana Mira left", vec![plain("half a banana Mira left", "banana", 0.5, "medium")], ""),
        ("rice and bacon, 100 g lecso, 150 g cooked rice", both.clone(), "unclaimed_text:bacon"),
        ("a cup of rice, 100 g lecso, 150 g cooked rice", both, "unclaimed_text:rice"),
    ]);
}

#[test]
fn a_part_of_a_dish_is_not_called_a_guess_when_its_amount_stands_before_it() {
    let (_world, me) = diary();
    let sent = |food, amount: u32, unit| json!({"food": food, "amount": amount, "unit": unit});
    for (said, parts) in [
        ("porridge 50g oats 250ml semi", [sent("oats, dry", 50, "g"), sent("semi-skimmed milk", 250, "ml")]),
        ("3 egg omelette with 2 g green chilli cooked", [sent("egg", 3, "whole"), sent("green chilli", 2, "g")]),
    ] {
        let entry = me.log(meal(&[json!({"said": said, "name": "my dish", "ingredients": parts})]));
        assert!(entry["status"] == "committed" && !passed_on(&entry).contains("guessed"), "{entry}");
    }
}
