//! Knowledge is files: adding to them takes no code, and each data set is loaded only when it changes.

use macromcp::db::embedded::DATA;
use macromcp::db::install::{self, Release};
use sqlx::{Connection, PgConnection};

use crate::support::*;

/// Installs this build with lines added to data files, which need not exist yet.
fn install_with(world: &World, additions: &[(&'static str, &str)]) -> macromcp::error::Result<()> {
    let mut files = DATA.to_vec();
    for (path, lines) in additions {
        let before = files.iter().position(|(known, _)| known == path).map(|place| files.remove(place).1);
        files.push((path, [before.unwrap_or_default(), lines.as_bytes()].concat().leak()));
    }
    block_on(async {
        let mut connection = PgConnection::connect(&world.login_url).await.unwrap();
        install::install(&mut connection, &Release { data: files.leak(), hash: "with additions" }).await
    })?;
    // Or the binary would install its own data again.
    world.sql(&format!("update installation set code_hash = '{}'", RELEASE.hash));
    Ok(())
}

#[test]
fn a_source_a_food_and_a_word_are_added_as_data_alone() {
    let (world, me) = diary();
    let zlorp = plain("2 zlorps", "zlorp", 2, "whole");
    let cases = |found: [&'static str; 3]| {
        me.finds(&[
            ("2 zlorps", vec![zlorp.clone()], found[0]),
            ("100 g glorp fritel", vec![plain("100 g glorp fritel", "glorp fritel", 100, "g")], found[1]),
            ("20 g lecso, yippeeyay", vec![weighed(20, "lecso")], found[2]),
        ]);
    };
    cases(["unresolved_food", "unresolved_food", "left:yippeeyay"]);
    let foods = "\u{feff}id,name,kcal,carbs_g,fiber_g\r\nmade_1,Zlorp,80,15,3\r\nmade_2,Glorp fritel,300,60,\r\n";
    let additions = [
        ("data/sources/made/about.csv", "title,licence,country,carbohydrate\nMade up,CC0,DE,without_fibre\n"),
        ("data/sources/made/foods.csv", foods),
        ("data/foods/concepts.csv", "zlorp,zlorp,grown,fruit,,,,,200,,,,\n"),
        ("data/foods/readings.csv", "zlorp,zlorp,,,,,,made_1,,whole,50,,,,,,vegan,,\n"),
        ("data/languages/en/words.csv", "filler,,,yippeeyay\n"),
    ];
    install_with(&world, &additions).unwrap();
    cases(["", "", ""]);
    me.call("update_profile", json!({"carbs": "with_fiber"}));
    let entry = me.log(meal(std::slice::from_ref(&zlorp)));
    assert_eq!(json!([entry["totals"]["kcal"], entry["totals"]["carbs_g"]]), json!([80, 18]));
    me.finds(&[("20 g lecso and a zlorp", vec![weighed(20, "lecso")], "unclaimed_text:zlorp")]);
}

#[test]
fn only_a_data_set_that_changed_is_loaded_again() {
    let world = World::new();
    let marks = "select concat_ws(' ', (select count(*) from zones where zone = 'Marked'),
        (select count(*) from sources where title = 'Marked'), (select count(*) from categories where category = 'Marked'))";
    world.sql(
        "insert into zones values ('Marked', ''); insert into categories values ('Marked', 'plain', 1, 1);
         insert into sources values ('marked', 'Marked', '', '', '', '', false); update installation set code_hash = 'old'",
    );
    install_with(&world, &[]).unwrap();
    assert_eq!(world.sql(marks), "1 1 1");
    install_with(&world, &[("data/foods/portions.csv", "halloumi_that_is_not_there,slice=1\n")]).unwrap();
    assert_eq!(world.sql(marks), "1 1 0");
}

#[test]
fn a_broken_data_file_is_named_and_changes_nothing() {
    let (world, me) = diary();
    let refusal = install_with(&world, &[("data/foods/categories.csv", "Soup,dish,plenty,1,\n")]).unwrap_err();
    assert!(refusal.message.contains("data/foods/categories.csv") && refusal.message.contains("plenty"), "{refusal}");
    assert_eq!(me.log(meal(&[plain("a banana", "banana", 1, "whole")]))["totals"]["kcal"], 105);
}

#[test]
fn a_survey_drink_has_its_alcohol() {
    let (_world, me) = diary();
    let entry = me.log(meal(&[plain("100 g margarita", "margarita", 100, "g")]));
    assert!(entry["items"][0]["ingredients"][0]["food_id"].text().starts_with("fndds_"));
    assert!((6.0..20.0).contains(&entry["totals"]["alcohol_g"].as_f64().unwrap()), "{entry}");
}
