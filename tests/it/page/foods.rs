use crate::support::*;

fn first_found(page: &Page, query: &str) -> Value {
    page.call("find_foods", json!({"query": query}))["foods"][0].clone()
}

#[test]
fn the_exact_word_comes_first_under_its_local_name_with_a_natural_amount() {
    let (_world, me, page) = diary_with_page();
    me.eat(200, "egg fried rice", "now");
    for (query, wanted) in [
        ("egg", json!(["egg, raw", 1, "whole"])),
        ("egg fr", json!(["egg fried rice", 200, "g"])),
        ("bana", json!(["banana", 1, "whole"])),
        ("zucchini", json!(["courgette, raw", 1, "whole"])),
        ("toast", json!(["toast, white", 1, "slice"])),
        ("orange j", json!(["orange juice, carton", 240, "ml"])),
        ("semi skimmed", json!(["semi-skimmed milk", 240, "ml"])),
        ("tea with milk", json!(["tea, black", 240, "ml"])),
        ("cheddar", json!(["cheddar", 28, "g"])),
        ("oats", json!(["oats, dry", 40, "g"])),
    ] {
        assert_eq!(first_found(&page, query).pick("name amount unit"), wanted, "{query}");
    }
}

#[test]
fn every_food_and_unit_on_offer_can_be_logged_and_comes_to_the_energy_shown() {
    let (_world, me, page) = diary_with_page();
    me.commit(meal(&[item("a bowl of lecso", "lecso", 1, "bowl")]).with(json!({"items": [{"said": "a bowl of lecso",
        "ingredients": [part("lecso", 1, "bowl").with(json!({"grams_per_unit": 320, "nutrition": usual()}))]}]})));
    me.save_bowls();
    for query in ["lecso", "bowl", "milk", "beer", "pizza", "rice", "chi", "lentil recipe"] {
        for food in page.call("find_foods", json!({"query": query}))["foods"].list().iter().take(5) {
            let start = json!({"food": food["name"], "food_id": food["food_id"], "amount": food["amount"], "unit": food["unit"], "grams_per_unit": food["grams_per_unit"]});
            let other = |unit: &Value| start.with(json!({"amount": 1, "unit": unit["unit"], "grams_per_unit": null}));
            let parts = std::iter::once(start.clone()).chain(food["units"].list().iter().map(other));
            let items: Vec<Value> = parts.map(|part| json!({"ingredients": [part]})).collect();
            let preview = page.call("enter_meal", json!({"items": items, "preview": true}));
            assert_ne!(preview["status"], "blocked", "{food} {}", preview["problems"]);
            assert_eq!(preview["items"][0]["totals"]["kcal"], food["kcal"], "{food}");
        }
    }
}

#[test]
fn a_labels_serving_is_offered_again() {
    let (_world, _me, page) = diary_with_page();
    let label = usual().with(json!({"per": "100g", "serving_g": 300, "source": "user_stated"}));
    let log =
        |part: Value| page.call("enter_meal", json!({"items": [{"ingredients": [part]}], "accept": ["duplicate"]}));
    log(grams_of("zorp soup", 100).with(json!({"nutrition": label})));
    let found = first_found(&page, "zorp");
    assert!(found["units"].list().contains(&json!({"unit": "serving", "grams": 300})), "{found}");
    assert_eq!(
        log(json!({"food": "zorp soup", "food_id": found["food_id"], "amount": 1, "unit": "serving"}))["totals"]["kcal"],
        600
    );
}
