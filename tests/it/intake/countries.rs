//! What follows from where a member lives, and from the language that they speak.

use crate::support::*;

fn first_part(me: &Member, said: &str, food: &str, amount: u32, unit: &str) -> Value {
    let draft = me.preview(meal(&[plain(said, food, amount, unit)]));
    assert_eq!(findings(&draft), "", "{said}");
    draft["items"][0]["ingredients"][0].with(json!({"kcal": draft["totals"]["kcal"]}))
}

#[test]
fn the_country_follows_the_time_zone_until_it_is_set() {
    let (_world, me) = diary();
    let country = |change: Value| me.call("update_profile", change)["settings"]["country"].clone();
    assert_eq!(
        [json!({}), json!({"country": "uk"}), json!({"timezone": "Asia/Tokyo"}), json!({"clear": ["country"]})]
            .map(country),
        ["DE", "GB", "GB", "JP"]
    );
    me.refused("invalid_argument", "update_profile", json!({"country": "Atlantis"}));
}

#[test]
fn the_country_picks_meanings_and_sizes() {
    let (_world, me) = diary();
    let in_each = |said: &str, food: &str, amount: u32, unit: &str, field: &str| {
        ["US", "GB", "AU"].map(|country| {
            me.call("update_profile", json!({"country": country}));
            first_part(&me, said, food, amount, unit)[field].as_f64().unwrap().round()
        })
    };
    assert_eq!(in_each("1 tbsp water", "water", 1, "tbsp", "grams"), [15.0, 15.0, 20.0]);
    assert_eq!(in_each("2 tablespoons water", "water", 2, "tablespoon", "grams"), [30.0, 30.0, 40.0]);
    assert_eq!(in_each("a pint of water", "water", 1, "pint", "grams"), [474.0, 569.0, 569.0]);
    assert_eq!(in_each("a can of cola", "cola", 1, "can", "grams"), [368.0, 343.0, 389.0]);
    assert_eq!(in_each("a shot of vodka", "vodka", 1, "shot", "grams"), [42.0, 24.0, 28.0]);
    let chips = ["US", "GB", "AU"].map(|country| {
        me.call("update_profile", json!({"country": country}));
        let draft = me.preview(meal(&[plain("100 g chips", "chips", 100, "g")]));
        (kcal_of(&draft) > 500.0, findings(&draft))
    });
    assert_eq!(chips[..2], [(true, String::new()), (false, "unresolved_food".into())]);
    assert_eq!(first_part(&me, "a 500 ml can of cola", "cola", 1, "can")["grams"].as_f64().unwrap().round(), 519.0);
}

#[test]
fn the_guards_hold_in_each_language() {
    let (_world, me) = diary();
    for (said, food) in [
        ("330 ml alkoholfreies Bier", "Bier"),
        ("330 ml de bière sans alcool", "bière"),
        ("330 ml de cerveza sin alcohol", "cerveza"),
        ("330 ml zuckerfreie Cola", "Cola"),
        ("330 ml de coca sans sucre", "cola"),
    ] {
        let draft = me.preview(meal(&[plain(said, food, 330, "ml")]));
        assert!(draft["status"] != "ready" || kcal_of(&draft) < 130.0, "{said}: {draft}");
        assert!(draft["status"] != "ready" || draft["totals"]["alcohol_g"].as_f64() < Some(2.0), "{said}");
    }
    for (words, said, missed) in [
        ("Nach der langen Sitzung gab es 100 g Reis und Mais", "100 g Reis", "Mais"),
        ("J'ai mangé 100 g de riz et du maïs", "100 g de riz", "maïs"),
        ("Comí 100 g de arroz con una papa", "100 g de arroz", "papa"),
        ("I had 100 g rice and some mushy peas", "100 g rice", "mushy peas"),
    ] {
        let draft = me.preview(json!({"utterance": words, "items": [plain(said, "rice, cooked", 100, "g")]}));
        assert!(draft["status"] == "blocked" && draft["problems"][0]["message"].text().contains(missed), "{draft}");
    }
    for (words, said) in [
        ("J'avais faim mais j'ai mangé 100 g de riz cuit", "100 g de riz cuit"),
        ("Comí 100 g de arroz cocido con mi papá", "100 g de arroz cocido"),
    ] {
        let entry =
            me.log(json!({"utterance": words, "items": [plain(said, "rice, cooked", 100, "g")], "preview": true}));
        assert_eq!((findings(&entry), &entry["not_logged"]), (String::new(), &json!([])), "{words}");
    }
}

#[test]
fn one_parts_measure_is_not_the_size_of_another() {
    let (_world, me) = diary();
    let parts =
        json!([{"food": "egg whites", "amount": 150, "unit": "ml"}, {"food": "egg", "amount": 1, "unit": "whole"}]);
    let draft = me.preview(meal(&[json!({"said": "150 ml de claras y un huevo", "ingredients": parts})]));
    assert_eq!(draft["items"][0]["ingredients"][1]["grams"], 50);
}

#[test]
fn everyday_names_reach_their_own_rows() {
    let (_world, me) = diary();
    for (food, row) in
        [("Eier", "Egg"), ("Weetabix", "WEETABIX"), ("oat milk", "Oat milk"), ("potato, boiled with skin", "Potatoes")]
    {
        assert!(first_part(&me, &format!("100 g {food}"), food, 100, "g")["matched"].text().contains(row), "{food}");
    }
    for (said, food, row) in [
        ("200 g de pâtes cuites", "pâtes", "Pasta"),
        ("200 g de pates cuites", "pates", "Pasta"),
        ("200 g de pâté", "pâté", "Pate"),
        ("j'ai mangé 200 g de raisin", "raisin", "Grapes"),
    ] {
        let matched = first_part(&me, said, food, 200, "g")["matched"].clone();
        assert!(matched.text().contains(row), "{said}: {matched}");
    }
    let cream = plain("30 g double cream", "double cream", 30, "g").rated(figures(450.0, 1.6, 2.6, 48.0));
    assert_eq!(me.log(meal(&[cream]))["totals"]["kcal"], 135);
}

#[test]
fn every_concept_has_a_name_in_each_full_language() {
    let unnamed = "select string_agg(id || ' ' || tongue, ', ') from concepts, unnest('{en,de,fr,es}'::text[]) tongue
                   where not exists (select from food_names where concept = id and language = tongue)";
    assert_eq!(World::new().sql(unnamed), "");
}
