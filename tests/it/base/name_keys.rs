//! The keys that are stored with names.

use crate::support::*;

/// Diaries hold these keys. To change one takes a migration that recomputes them.
#[test]
fn every_key_word_gives_the_key_that_is_stored() {
    let world = World::new();
    for (name, key) in [
        ("Mum's mac n cheese with a side of the peas and an egg", "cheese egg mac mum pea side"),
        ("chilies, chillies", "chili chilli"),
        ("leaves halves loaves", "half leaf loaf"),
        ("berries, tomatoes, peaches, hummus", "berry hummus peach tomato"),
        ("cookies", "cooky"),
        ("chocolate milk", "chocolate milk"),
        ("Milk chocolate buttons", "# button chocolate milk"),
        ("Chocolate, milk", "# chocolate milk"),
    ] {
        assert_eq!(world.sql(&format!("select name_key($${name}$$)")), key);
    }
    let spelled = "select string_agg(unstemmed(stem), ' ') from unnest(name_words('cookies brownie berries')) stem";
    assert_eq!(world.sql(spelled), "cookie brownie berry");
    let stored_words =
        "select cardinality(joining_words()) || ' ' || cardinality(ordered_name_patterns()) || ' ' || count(*)
                        from jsonb_object_keys(stems_of_odd_plurals())";
    assert_eq!(world.sql(stored_words), "8 2 5", "a new word changes keys that are stored");
}

#[test]
fn any_pair_whose_order_changes_the_food_is_a_line_of_data() {
    let world = World::new();
    let keys = "select count(distinct name_key(name)) from unnest('{potato bread,\"Bread, potato\",bread potato}'::text[]) name";
    assert_eq!(world.sql(keys), "1");
    world.sql(&format!(
        "{} insert into staged_key_words values ('ordered', 'potato bread'); {}",
        include_str!("../../../sql/data_sets/constants/stage.sql"),
        include_str!("../../../sql/data_sets/constants/load.sql")
    ));
    assert_eq!(world.sql(keys), "2");
}
