use crate::support::*;

#[test]
fn weights_and_volumes_convert_in_their_usual_spellings() {
    let (_world, me) = diary();
    let kcal = |unit: &str, per: &str| {
        let nutrition = figures(100.0, 0.0, 25.0, 0.0).with(json!({"per": per}));
        me.preview(meal(&[item("glorp", "glorp", 2, unit).rated(nutrition)]))["totals"]["kcal"].as_f64().unwrap()
    };
    for (unit, grams) in [("Grams", 2.0), ("kg", 2000.0), ("mg", 0.0), ("oz.", 56.7), ("ounces", 56.7), ("lbs", 907.2)]
    {
        assert_eq!(kcal(unit, "100g"), grams, "{unit}");
    }
    let volumes = [("mL", 2.0), ("cl", 20.0), ("litres", 2000.0), ("fl. oz.", 59.1), ("fl_oz", 59.1), ("cups", 473.2)];
    for (unit, ml) in
        volumes.into_iter().chain([("Tablespoons", 29.6), ("tsp", 9.9), ("pint_us", 946.4), ("UK pint", 1136.5)])
    {
        assert_eq!(kcal(unit, "100ml"), ml, "{unit}");
    }
}

#[test]
fn a_bare_pint_follows_the_members_zone() {
    let world = World::new();
    let pint =
        item("a pint of glorp", "glorp", 1, "pint").rated(figures(100.0, 0.0, 25.0, 0.0).with(json!({"per": "100ml"})));
    for (zone, ml) in [("Europe/London", 568.3), ("America/Chicago", 473.2), ("America/Toronto", 568.3)] {
        let draft = world.member_in(zone).preview(meal(std::slice::from_ref(&pint)));
        assert_eq!((findings(&draft).as_str(), &draft["totals"]["kcal"]), ("", &json!(ml)));
    }
}

#[test]
fn a_millilitre_is_never_a_gram() {
    let (_world, me) = diary();
    me.finds_each(&[
        (item("100 ml lecso", "lecso", 100, "ml"), "unresolved_amount"),
        (item("100 ml lecso", "lecso", 100, "ml").having(json!({"grams_per_unit": 1.1})), ""),
        (item("100 ml lecso", "lecso", 100, "ml").sized(110), "unresolved_amount"),
        (weighed(100, "lecso").rated(usual().with(json!({"per": "100ml"}))), "unresolved_amount"),
        (item("2 slices of lecso", "lecso", 2, "slice"), "unresolved_amount"),
    ]);
    assert_eq!(
        me.preview(meal(&[item("a lecso", "lecso", 1, "slice")]))["problems"][0]["units"],
        json!(["g", "kg", "oz", "lb"])
    );
}

#[test]
fn an_amount_is_scaled_once() {
    let (_world, me) = diary();
    let shared = item("a third of 300 g lecso", "lecso", 300, "g").sized(300).with(json!({"fraction": "⅓"}));
    let entry = me.commit(meal(&[shared]));
    let (item, ingredient) = (&entry["items"][0], &entry["items"][0]["ingredients"][0]);
    assert_eq!(
        json!([item["fraction"], ingredient["amount"], ingredient["grams"], item["totals"]["kcal"]]),
        json!(["1/3", 300, 100, 200])
    );
}

#[test]
fn a_unit_that_holds_a_number_is_refused() {
    let (_world, me) = diary();
    let message = me.refused("invalid_argument", "log_food", meal(&[item("200 g lecso", "lecso", 200, "100 g")]));
    assert!(message.starts_with("items[0].ingredients[0].unit"), "{message}");
}

#[test]
fn a_portions_size_is_remembered() {
    let (_world, me) = diary();
    me.commit(meal(&[item("a slice of lecso", "lecso", 1, "slice").sized(80)]));
    let entry = me.log(meal(&[item("3 slices of lecso", "lecso", 3, "slices").rated(Value::Null)]));
    assert_eq!((entry["status"].text(), &entry["items"][0]["grams"]), ("committed", &json!(240)));
    assert!(entry["say"].text().contains("as 80 g each"));
}
