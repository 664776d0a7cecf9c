//! Anchoring and span coverage: nothing invented, nothing dropped.

use crate::support::*;

fn lecso() -> Value {
    weighed(200, "lecso")
}

#[test]
fn an_item_must_quote_the_user() {
    let (_world, me) = diary();
    me.finds(&[
        ("200 g lecso", vec![lecso(), item("some ugali", "ugali", 10, "g")], "unanchored_item"),
        ("200 g lecso", vec![lecso(), json!({"ingredients": [part("ugali", 10, "g")]})], "unanchored_item"),
        ("200 g lecso", vec![lecso(), json!({"from_photo": true, "ingredients": [part("ugali", 100, "g")]})], ""),
        ("20 g lecso", vec![item("0 g lecso", "lecso", 20, "g")], "unanchored_item left:lecso"),
        ("200G   LECSÓ", vec![lecso()], ""),
        ("200 g mum’s lecso\u{301}", vec![item("200 g Mum's lecsó", "lecso", 200, "g")], ""),
        ("２００ｇ lecso", vec![lecso()], ""),
    ]);
}

#[test]
fn a_known_food_that_no_item_covers_blocks() {
    let (_world, me) = diary();
    let quoting = |said| vec![item(said, "lecso", 200, "g")];
    me.finds(&[
        ("200 g lecso and 2 eggs", vec![lecso()], "unclaimed_text:eggs"),
        ("200 g lecsoと納豆を食べた", vec![lecso()], "unclaimed_text:納豆"),
        ("a hot dog, then 200 g lecso", vec![lecso()], "unclaimed_text:hot dog"),
        ("200 g lecso und Brot", vec![lecso()], "unclaimed_text:Brot"),
        ("200 g lecso and 10 g sugar", vec![lecso()], "unclaimed_text:sugar"),
        ("200 g lecso with bacon", quoting("200 g lecso with bacon"), "unclaimed_text:bacon"),
        ("200 g lecso 2 toast", quoting("200 g lecso 2 toast"), "unclaimed_text:toast"),
        ("20 g toast, then another toast", vec![weighed(20, "toast")], "unclaimed_text:toast"),
        ("20 g toast, the toast was cold", vec![weighed(20, "toast")], ""),
        ("200 g lecso without bacon", quoting("200 g lecso without bacon"), ""),
        ("200 g sugar-free lecso", quoting("200 g sugar-free lecso"), ""),
        ("For lunch today I had 200 g lecso at 12:30, thanks!", vec![lecso()], ""),
    ]);
}

#[test]
fn other_words_are_left_over_in_any_script() {
    let (_world, me) = diary();
    let quoting = |said| vec![item(said, "lecso", 200, "g")];
    me.finds(&[
        ("200 g lecso and glorp", vec![lecso()], "left:glorp"),
        ("200 g lecso и квас", vec![lecso()], "left:квас"),
        ("200 g lecsoと鯨肉を食べた", vec![lecso()], "left:鯨肉"),
        ("200 g lecso + 🍩 😋", vec![lecso()], "left:🍩"),
        ("200 g lecso and a Blizzard", vec![lecso()], "left:Blizzard"),
        ("I savored 200 g lecso for a satisfying balance", vec![lecso()], ""),
        ("200 g lecso and a pint", vec![lecso()], "left:a pint"),
        ("200 g lecso, only ate half", vec![lecso()], "left:half"),
        ("200 g lecso with glorp", quoting("200 g lecso with glorp"), "left:glorp"),
        ("glorp and 200 g lecso", quoting("glorp and 200 g lecso"), "left:glorp"),
        ("2 x 200 g lecso", quoting("2 x 200 g lecso"), "missing_quantity=400"),
        ("200 g of gran's famous lecso", quoting("200 g of gran's famous lecso"), ""),
        ("a smoothie with 200 g lecso", vec![lecso()], "unclaimed_text:smoothie"),
        ("200 g lecso and a smoothie", vec![lecso()], "unclaimed_text:smoothie"),
    ]);
}

#[test]
fn a_second_amount_or_a_brand_shows_a_food_that_has_no_known_name() {
    let (_world, me) = diary();
    let quoting = |said| vec![item(said, "lecso", 200, "g")];
    me.finds(&[
        ("200 g lecso, 150 ml semi skimmed", quoting("200 g lecso, 150 ml semi skimmed"), "left:150 ml"),
        ("lecso 200 g, mashed 90 g", quoting("lecso 200 g, mashed 90 g"), "left:90 g"),
        ("200 g lecso and a bag of the spicy", quoting("200 g lecso and a bag of the spicy"), "left:a bag"),
        ("200 g lecso, Ginsters original", vec![lecso()], "left:Ginsters"),
        ("200 g lecso with semi skimmed", vec![lecso()], "left:semi skimmed"),
        ("7 oz (200 g) lecso from Tesco", quoting("7 oz (200 g) lecso"), ""),
        ("100 no wait 200 g lecso", quoting("100 no wait 200 g lecso"), ""),
    ]);
}

#[test]
fn a_quote_may_name_its_food_in_other_words_but_not_as_another_food() {
    let (_world, me) = diary();
    me.finds_each(&[
        (item("20 g cheddar cheese", "cheddar", 20, "g"), ""),
        (item("20 g Hähnchen", "chicken", 20, "g"), ""),
        (item("20 g лечо", "lecso", 20, "g"), ""),
        (item("20 g salmon", "chicken", 20, "g"), "left:salmon"),
        (item("200 g ugali but no ugali", "ugali", 200, "g"), "left:ugali"),
    ]);
}

#[test]
fn the_members_own_foods_are_known_while_they_are_in_the_diary() {
    let (_world, me) = diary();
    let entry = me.eat(100, "glorp pot, baked", NOON);
    me.finds(&[("200 g lecso and glorp pot", vec![lecso()], "unclaimed_text:glorp pot")]);
    me.call("remove_entry", json!({"id": entry["log_id"]}));
    me.finds(&[("200 g lecso and glorp pot", vec![lecso()], "left:glorp")]);
}

#[test]
fn an_ignored_food_does_not_block_and_is_passed_on() {
    let (_world, me) = diary();
    let entry = me.log(json!({"utterance": "20 g lecso, skipped the fries", "items": [weighed(20, "lecso")], "ignore": ["skipped the fries"]}));
    assert_eq!((entry["status"].text(), findings(&entry).as_str()), ("committed", ""));
    assert!(entry["next"].text().contains("not logged: fries"));
    let entry = me.log(
        json!({"utterance": "10 g ugali and rice", "items": [weighed(10, "ugali").with(json!({"without": ["rice"]}))]}),
    );
    assert!(entry["next"].text().contains("not logged: rice"));
}

#[test]
fn leftovers_hold_a_draft_that_can_be_committed_at_once() {
    let (_world, me) = diary();
    let draft = me.log(json!({"utterance": "20 g lecso, glorptious", "items": [weighed(20, "lecso")]}));
    assert_eq!(draft["status"], "ready");
    assert!(draft["next"].text().contains("commit_log now"));
    assert_eq!(me.confirm(&draft)["not_logged"], json!(["glorptious"]));
}

#[test]
fn a_short_quote_does_not_settle_inside_a_longer_one() {
    let (_world, me) = diary();
    let one = |said: &str| item(said, said, 1, "serving").sized(100);
    me.finds(&[("ugali pie and ugali", vec![one("ugali"), one("ugali pie")], "")]);
}

#[test]
fn words_are_judged_alike_anywhere_in_a_long_message() {
    let (_world, me) = diary();
    for repeats in [0, 18, 19, 20, 21, 60] {
        let chatter = "it was a good day. ".repeat(repeats);
        let words = format!("{chatter}200 g lecso. {chatter}No ham. {chatter}And two eggs. {chatter}");
        let draft = me.log(meal(&[lecso()]).with(json!({"utterance": words})));
        assert_eq!(draft["problems"].each("/code"), json!(["unclaimed_text"]), "{repeats}");
        let message = draft["problems"][0].to_string();
        assert!(message.contains("eggs") && !message.contains("ham"), "{repeats}: {message}");
    }
}

#[test]
fn a_food_that_is_said_again_is_judged_by_the_item_that_quotes_it() {
    let (_world, me) = diary();
    let courgette = || plain("200 g zucchini", "courgette", 200, "g");
    let banana = |said| plain(said, "banana", 100, "g");
    me.finds(&[
        ("200 g zucchini, 100 g banana", vec![courgette(), banana("100 g banana")], ""),
        (
            "200 g zucchini, 100 g banana and 300 g zucchini",
            vec![courgette(), banana("100 g banana and 300 g zucchini")],
            "unclaimed_text:zucchini",
        ),
    ]);
}

#[test]
fn the_most_items_among_the_most_words_get_an_answer() {
    let (_world, me) = diary();
    let dish = |at: u32| json!({"said": format!("ugali {at}"), "ingredients": vec![json!({"food": "ham", "amount": 10, "unit": "g"}); 5]});
    let sent = meal(&(1..=50).map(dish).collect::<Vec<_>>());
    let words = format!("{},{} and a banana", sent["utterance"].text(), " ham".repeat(1700));
    let draft = me.log(sent.with(json!({"utterance": words})));
    assert!(draft["problems"].each("/code").list().contains(&json!("unclaimed_text")), "{}", draft["problems"]);
}

#[test]
fn an_item_is_judged_alike_among_few_and_among_many() {
    let (_world, me) = diary();
    let oil = part("olive oil", 30, "g").with(json!({"nutrition": null}));
    let mut fried = plain("150 g chicken breast", "chicken breast, cooked", 150, "g");
    fried["ingredients"].as_array_mut().unwrap().push(oil);
    let last_item = |others: u32| {
        let items = (1..=others).map(|grams| weighed(grams, "lecso"));
        let draft = me.preview(meal(&items.chain([fried.clone()]).collect::<Vec<_>>()));
        (draft["items"][others as usize].clone(), draft["problems"].each("/question"))
    };
    assert_eq!(last_item(1).1, json!(["Did you also have olive oil?"]));
    assert_eq!(last_item(25), last_item(1));
}
