//! Notes and personal details.

use crate::support::*;

#[test]
fn notes_are_capped_overwritten_by_key_and_never_cut() {
    let (_world, me) = diary();
    let note = |key: &str| json!({"key": key, "text": "é".repeat(400)});
    let ids: Vec<Value> =
        (0..40).map(|n| me.call("save_note", note(&format!("{}{n}", "k".repeat(190))))["id"].clone()).collect();
    assert_eq!(me.call("save_note", note(&format!("{}0", "K".repeat(190))))["id"], ids[0]);
    assert!(me.refused("too_large", "save_note", note("more")).contains("k39"));
    me.refused("too_large", "save_note", json!({"key": "long", "text": "é".repeat(401)}));

    me.call("remove_entry", json!({"id": ids[1]}));
    me.call("save_note", note("more"));
    me.refused("too_large", "remove_entry", json!({"id": ids[1], "restore": true}));
    let parts = vec![part(&"glorp".repeat(39), 1, "g"); 50];
    me.commit(json!({"utterance": "", "items": vec![json!({"from_photo": true, "ingredients": parts}); 3]}));
    for tool in ["get_day", "get_trends", "get_training"] {
        assert_eq!(me.call(tool, json!({}))["notes"].list().len(), 40);
    }
}

#[test]
fn details_are_set_kept_and_cleared() {
    let (_world, me) = diary();
    let update = |arguments: Value| me.call("update_profile", arguments)["settings"].clone();
    update(
        json!({"birth_date": "1951-02-28", "diet": "vegan", "allergies": ["Dairy", "shellfish", "kiwi"], "likes": ["lecso"]}),
    );
    let settings = update(json!({"clear": ["diet"], "likes": null}));
    assert_eq!(
        json!([settings["birth_date"], settings["diet"], settings["allergies"], settings["likes"]]),
        json!(["1951-02-28", null, ["crustaceans", "kiwi", "milk", "molluscs"], ["lecso"]])
    );
    for (field, value) in [
        ("birth_date", json!("1951-02-29")),
        ("birth_date", json!("2999-01-01")),
        ("height_cm", json!(1.8)),
        ("weight_unit", json!("g")),
    ] {
        assert!(me.refused("invalid_argument", "update_profile", json!({field: value})).starts_with(field));
    }
    assert_eq!(me.call("get_profile", json!({}))["settings"], settings);
}
