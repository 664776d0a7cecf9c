//! Carbs with and without fibre, and net carbs.

use crate::support::*;

fn loaf() -> Value {
    figures(262.0, 11.0, 34.0, 7.5).with(json!({"fiber_g": 7.5, "source": "user_stated", "per": "100g"}))
}

/// Its energy fits either way of counting.
fn bread() -> Value {
    figures(248.0, 11.0, 42.0, 4.0).with(json!({"fiber_g": 6}))
}

fn count(me: &Member, carbs: &str) {
    assert_eq!(me.call("update_profile", json!({"carbs": carbs}))["settings"]["carbs"], carbs);
}

#[test]
fn every_reply_follows_the_members_way_and_a_change_of_it() {
    let world = World::new();
    let me = world.member_in("Europe/London");
    me.call("set_targets", json!({"from": DAY, "carbs_g": 100}));
    me.call("save_food", json!({"name": "zorp loaf", "nutrition": loaf()}));
    let parts = [grams_of("zorp loaf", 100), grams_of("avocado", 150)];
    let recipe = me.call("save_recipe", json!({"name": "green toast", "servings": 1, "ingredients": parts}));
    assert_eq!(recipe["totals"]["carbs_g"], 36.7);
    me.commit(meal(&[plain("1 serving green toast", "green toast", 1, "serving")]));
    for (way, carbs, left) in [("without_fiber", 36.7, 63.3), ("with_fiber", 54.3, 45.7), ("without_fiber", 36.7, 63.3)]
    {
        count(&me, way);
        let (day, range) = (me.day(DAY), json!({"from": DAY, "to": DAY, "nutrient": "carbs"}));
        let trend = me.call("get_trends", range);
        let food = me.call("search_foods", json!({"food_id": recipe["food_id"]}));
        let plan = me.call("plan_meal", json!({"from": "tomorrow"}));
        let totals = [
            &day["totals"],
            &day["meals"][0]["logs"][0]["items"][0]["totals"],
            &me.call("search_log", json!({}))["meals"][0]["totals"],
            &trend["average"],
            &food["foods"][0]["nutrition"],
            &plan["totals"],
        ];
        assert_eq!(totals.map(|totals| totals["carbs_g"].as_f64()), [Some(carbs); 6], "{way}");
        assert_eq!([&day["remaining"]["carbs_g"], &trend["top_foods"][0]["amount"]], [left, carbs]);
    }
}

#[test]
fn figures_follow_the_country_unless_their_energy_shows_otherwise() {
    let world = World::new();
    let members = ["Europe/London", "America/Chicago"].map(|zone| world.member_in(zone));
    let american_seeds = figures(486.0, 16.5, 42.1, 30.7).with(json!({"fiber_g": 34.4}));
    for (label, carbs) in [(bread(), [42.0, 42.0]), (loaf(), [34.0, 41.5]), (american_seeds, [7.7, 42.1])] {
        let read = |me: &Member| me.preview(labelled("zorp", label.clone()))["totals"]["carbs_g"].as_f64();
        assert_eq!(members.each_ref().map(read), carbs.map(Some), "{label}");
    }
}

#[test]
fn carbs_whose_fibre_is_unknown_stay_and_are_marked() {
    let world = World::new();
    let me = world.member_in("Europe/London");
    me.commit(labelled("zorp", json!({})));
    me.commit(labelled("glarp", bread()));
    assert_eq!(me.day(DAY)["totals"].pick("carbs_g carbs_unconverted"), json!([62, null]));
    count(&me, "with_fiber");
    assert_eq!(me.day(DAY)["totals"].pick("carbs_g carbs_unconverted"), json!([68, true]));
}

#[test]
fn net_carbs_take_off_fibre_once_and_polyols_by_their_energy() {
    let world = World::new();
    let me = world.member_in("Europe/London");
    me.call("update_profile", json!({"watch": ["net carbs", "polyols"]}));
    let sweet = |kcal: f64| figures(kcal, 0.0, 90.0, 0.0).with(json!({"polyols_g": 80, "fiber_g": 0}));
    for (name, label, net) in [
        ("zorp", bread(), 42),
        ("zorp", sweet(232.0), 50),
        ("zorp", sweet(40.0), 10),
        ("erythritol", figures(0.0, 0.0, 100.0, 0.0), 0),
        ("xylitol", figures(240.0, 0.0, 100.0, 0.0), 50),
    ] {
        let entry = me.preview(labelled(name, label));
        assert_eq!((findings(&entry), &entry["totals"]["net_carbs_g"]), (String::new(), &json!(net)), "{entry}");
    }
    assert_eq!(findings(&me.preview(labelled("zorp", figures(0.0, 0.0, 100.0, 0.0)))), "energy_mismatch");
    let sweetener = grams_of("erythritol", 100).with(json!({"nutrition": figures(0.0, 0.0, 100.0, 0.0)}));
    let cake = json!({"name": "cake", "ingredients": [sweetener, grams_of("butter", 400)]});
    assert_eq!(me.call("save_recipe", cake)["totals"].pick("polyols_g net_carbs_g"), json!([100, 0.24]));
}

#[test]
fn an_export_says_how_it_counts_and_reads_the_same_abroad() {
    let world = World::new();
    let (here, abroad) = (world.mover(), world.mover());
    here.member.call("update_profile", json!({"country": "GB"}));
    abroad.member.call("update_profile", json!({"country": "US"}));
    here.member.commit(labelled("zorp", bread().with(json!({"polyols_g": 1}))));
    let row = &here.exported("food")[0];
    assert_eq!([&row["Carbs (g)"], &row["Carbs basis"], &row["Polyols (g)"]], ["42", "without_fiber", "1"]);
    let quoted = |cells: Vec<&String>| cells.iter().map(|cell| format!("\"{cell}\"")).collect::<Vec<_>>().join(",");
    abroad.import(format!("{}\n{}\n", quoted(row.keys().collect()), quoted(row.values().collect())));
    assert_eq!(abroad.member.day(DAY)["totals"]["carbs_g"], 48);

    here.import("Day,Group,Food Name,Amount,Energy (kcal),Protein (g),Carbs (g),Fiber (g),Fat (g)\n2025-06-11,Lunch,Bread,100 g,248,11,42,6,4\n");
    here.import("Date,Food,Calories,Protein,Carbs,Fibre,Fat\n2025-06-12,Bread,248,11,42,6,4\n");
    assert_eq!(["2025-06-11", "2025-06-12"].map(|date| here.member.day(date)["totals"]["carbs_g"].clone()), [36, 42]);
}

/// 0.2.0 wrote the backup. In London it has chia, the loaf, a recipe of the loaf, an avocado and a relish, and a label
/// with no fibre. In Chicago it has a European label and an American one.
#[test]
fn what_an_earlier_release_stored_is_counted_anew_and_each_member_is_told_once() {
    let world = World::created("");
    world.run(&["restore", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/upgrades/labels-0.2.0.backup")]);
    let carbs = |me: &Member| {
        let trend = me.call("get_trends", json!({"from": "2026-03-01", "to": "2026-03-04"}));
        (trend["periods"].each("/totals/carbs_g"), trend["say"].text().contains("One change"))
    };
    let (london, chicago) = (world.connect("london"), world.connect("chicago"));
    assert_eq!(carbs(&london), (json!([2.3, 34, 23.4, 20]), true));
    assert_eq!(carbs(&chicago), (json!([75, 42, null, null]), true));
    let recipe = london.call("search_foods", json!({"query": "green toast"}));
    assert_eq!(recipe["foods"][0]["nutrition"]["carbs_g"], 23.4);
    assert_eq!(world.sql("select round((dish #> '{items,0,carbs_g}')::numeric, 1) from planned_meals"), "33.1");
    count(&london, "with_fiber");
    assert_eq!(carbs(&london), (json!([12.6, 41.5, 33.1, 20]), false));
}

#[test]
fn a_label_that_is_typed_out_has_its_carbs_accounted_for() {
    let world = World::new();
    let me = world.member_in("Europe/London");
    let said = "45 g zorp loaf, per 100 g 262 kcal, protein 11, carbs 34, fat 7.5, fibre 7.5";
    let entry = me.commit(meal(&[plain(said, "zorp loaf", 45, "g").having(json!({"nutrition": loaf()}))]));
    assert_eq!(entry["totals"]["carbs_g"], 15.3);
}
