//! Amounts as people say them in passing.

use crate::support::*;

#[test]
fn a_half_after_a_unit_belongs_to_it_unless_the_unit_has_its_own_food() {
    let (_world, me) = diary();
    let rice = |said, cups: f64| plain(said, "white rice, cooked", cups, "cup");
    me.finds_each(&[(rice("a cup n half rice", 1.5), ""), (rice("a cup and a half rice", 1.5), "")]);
    let banana = plain("half banana", "banana", 0.5, "medium");
    me.finds(&[("rice 1 cup and half banana", vec![rice("rice 1 cup", 1.0), banana], "")]);
}

#[test]
fn more_of_what_the_chat_was_about_needs_no_name() {
    let (_world, me) = diary();
    let stout = |said, pints| {
        item(said, "zorb stout", pints, "pint").rated(figures(40.0, 0.0, 10.0, 0.0).with(json!({"per": "100ml"})))
    };
    let half = item("the other half", "zorb", 1, "whole").sized(300).with(json!({"fraction": "1/2"}));
    me.finds_each(&[(stout("2 more", 2), ""), (stout("2 more pints", 2), ""), (stout("3 zorb stout", 3), "")]);
    me.finds_each(&[(half, "")]);
    assert!(findings(&me.preview(meal(&[stout("2", 2)]))).starts_with("composite"));
}

#[test]
fn a_weight_in_a_dish_is_that_of_its_one_weighed_part() {
    let (_world, me) = diary();
    let parts = [part("prawns", 1, "lb"), part("garlic butter", 2, "tbsp").with(json!({"grams_per_unit": 14}))];
    let said = "prawns, 1 lb w garlic butter";
    let dish = json!({"said": said, "ingredients": parts});
    assert!(!findings(&me.preview(meal(&[dish]))).contains("missing_quantity"));
}

#[test]
fn a_count_may_be_corrected_later_or_be_the_sum_of_what_follows() {
    let (_world, me) = diary();
    let (plum, fig) = (plain("a plum", "plum", 1, "medium"), plain("a fig", "fig", 1, "medium"));
    let doughnut = |said, name| item(said, name, 1, "whole").rated(figures(420.0, 5.0, 50.0, 22.0)).sized(60);
    let doughnuts = [doughnut("1 glazed", "glazed donut"), doughnut("1 maple", "maple donut")];
    me.finds(&[
        ("two samples, a plum and a fig", vec![plum.clone(), fig], ""),
        ("a plum + 2 donuts boss brought 1 glazed 1 maple", [&[plum][..], &doughnuts].concat(), ""),
    ]);
    me.finds_each(&[(item("two of those big zorb fruit gummies, no three", "zorb gummies", 3, "gummy").sized(4), "")]);
}

#[test]
fn a_size_from_a_menu_is_not_asked_about() {
    let (_world, me) = diary();
    let soup = |unit| meal(&[item("a large bowl of lecso", "lecso", 1, unit).sized(600)]);
    let out = json!({"from_pantry": false});
    assert_eq!(findings(&me.preview(soup("large bowl").with(out))), "");
    assert!(findings(&me.preview(soup("large bowl"))).starts_with("vague_vessel"));
}

#[test]
fn a_spread_is_denser_than_what_it_is_made_of_and_a_dried_helping_is_small() {
    let (_world, me) = diary();
    let spread = item("2 tbsp pimento cheese", "pimento cheese", 2, "tbsp").rated(figures(460.0, 14.0, 4.0, 43.0));
    let squid = item("some dried squid", "dried squid", 30, "g").rated(figures(300.0, 60.0, 5.0, 4.0));
    me.finds_each(&[(spread.sized(14), ""), (squid, "")]);
}

#[test]
fn a_piece_in_a_repeat_is_one_of_what_was_logged() {
    let (_world, me) = diary();
    let first = me.commit(meal(&[item("2 strips zorb", "zorb", 2, "strip").sized(10)]));
    let changes = [json!({"food": "zorb", "amount": 1, "unit": "piece"})];
    let again = json!({"said": "the same but one piece of zorb", "same_as": first["log_id"], "changes": changes});
    assert_eq!(me.preview(meal(&[again]))["totals"]["kcal"], 20);
}

#[test]
fn a_small_share_that_the_words_only_imply_is_taken() {
    let (_world, me) = diary();
    let share = |said| item(said, "zorb", 1, "bottle").sized(100).with(json!({"fraction": "1/2"}));
    me.finds_each(&[(share("finished that zorb"), ""), (share("a zorb, didnt eat the end"), "")]);
    me.finds_each(&[(share("a zorb"), "missing_quantity=100")]);
}

#[test]
fn a_whole_walnut_is_two_halves() {
    let (_world, me) = diary();
    assert_eq!(me.preview(meal(&[plain("2 walnuts", "walnuts", 2, "whole").sized(4)]))["items"][0]["grams"], 8);
}

#[test]
fn a_bars_own_pint_is_taken_and_told() {
    let (_world, me) = diary();
    let reply = me.commit(meal(&[plain("a pint of lager", "lager", 1, "pint").having(json!({"ml_per_unit": 425}))]));
    assert!(reply["say"].text().contains("I took the pint of lager as 425 ml"), "{reply}");
}

#[test]
fn a_solid_food_in_the_name_of_a_drink_is_its_flavour() {
    let (_world, me) = diary();
    let thin = figures(80.0, 3.0, 12.0, 2.0);
    let poured =
        item("250 ml zorb chocolate", "zorb chocolate", 250, "ml").rated(thin.clone().with(json!({"per": "100ml"})));
    let weighed = item("250 g zorb chocolate", "zorb chocolate", 250, "g").rated(thin);
    me.finds_each(&[(poured, ""), (weighed, "implausible")]);
}

#[test]
fn a_chicken_thigh_is_not_taken_with_its_skin_unasked() {
    let (_world, me) = diary();
    let thigh = |said| plain(said, &said[6..], 300, "g");
    me.finds_each(&[
        (thigh("300 g raw chicken thigh"), "variant=300"),
        (thigh("300 g raw skinless chicken thigh"), ""),
    ]);
}

#[test]
fn a_percentage_in_words_picks_the_food_as_its_digits_do() {
    let (_world, me) = diary();
    for (words, digits, food) in [
        ("two percent", "2%", "milk"),
        ("one point five percent", "1.5%", "milk"),
        ("zero percent", "0%", "greek yogurt"),
    ] {
        let food_id = |percent: &str, name: &str| {
            let draft = me.preview(meal(&[plain(&format!("200 g of {percent} {food}"), name, 200, "g")]));
            assert_eq!(findings(&draft), "", "{draft}");
            draft["items"][0]["ingredients"][0]["food_id"].text().to_owned()
        };
        let meant = food_id(digits, food);
        assert_eq!([food_id(words, food), food_id(words, &format!("{words} {food}"))], [meant.clone(), meant]);
    }
}

#[test]
fn a_piece_of_something_called_cups_is_no_measuring_cup() {
    let (_world, me) = diary();
    let draft = |name: &str| me.preview(meal(&[plain(&format!("3 {name}"), name, 3, "piece")]));
    assert!(draft("pb cups")["totals"]["kcal"].as_f64().unwrap() < 400.0);
    assert_eq!([findings(&draft("nutella cups")), findings(&draft("egg cups"))], ["unresolved_food"; 2]);
}

#[test]
fn a_little_of_a_filling_says_nothing_of_how_much_was_eaten() {
    let (_world, me) = diary();
    let serving = json!({"per": "serving", "kcal": 520, "protein_g": 31, "carbs_g": 53, "fat_g": 20});
    let item = plain("Wawa turkey sub with a little mayo", "Wawa turkey sub with mayo", 1, "serving").rated(serving);
    assert_eq!(findings(&me.preview(meal(&[item]))), "");
}

#[test]
fn a_share_can_be_a_percentage_or_so_many_ways() {
    let (_world, me) = diary();
    let share = |said: &str, food: &str, fraction: &str| item(said, food, 300, "g").with(json!({"fraction": fraction}));
    for items in [
        vec![share("300 g lecso, I had 40%", "lecso", "2/5")],
        vec![share("300 g lecso", "lecso", "1/3"), share("300 g ugali split 3 ways", "ugali", "1/3")],
        vec![share("halved 300 g lecso", "lecso", "1/2")],
    ] {
        let draft = me.preview(meal(&items));
        assert_eq!((findings(&draft).as_str(), &draft["not_logged"]), ("", &json!([])), "{draft}");
    }
    assert_ne!(findings(&me.preview(meal(&[share("300 g lecso, I had 70%", "lecso", "2/5")]))), "");
}
