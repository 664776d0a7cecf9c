//! Seeded properties: exact totals, and a gate that no text can break.

use proptest::prelude::*;

use crate::support::*;

#[test]
fn totals_equal_exact_arithmetic_rounded_once() {
    let (_world, me) = diary();
    let items = prop::collection::vec((1..5000u64, 0..9000u64, 1..9u64, 1..9u64), 1..6);
    for_all(60, items, |items| {
        let as_item = |&(decigrams, decikcal, top, bottom): &(u64, u64, u64, u64)| {
            let ingredient = part("glorp", decigrams as f64 / 10.0, "g")
                .with(json!({"nutrition": figures(decikcal as f64 / 10.0, 0.0, 0.0, 0.0)}));
            json!({"from_photo": true, "fraction": format!("{top}/{bottom}"), "ingredients": [ingredient]})
        };
        // 840 is a multiple of every denominator, so this sum is exact, in 840,000ths of a tenth.
        let exact: u64 =
            items.iter().map(|(decigrams, decikcal, top, bottom)| decigrams * decikcal * top * (840 / bottom)).sum();
        let draft = me.preview(json!({"utterance": "", "items": items.iter().map(as_item).collect::<Value>()}));
        assert_eq!(draft["totals"]["kcal"].as_f64(), Some(((exact + 420_000) / 840_000) as f64 / 10.0));
    });
}

#[test]
fn no_utterance_makes_the_gate_fail() {
    let (_world, me) = diary();
    let pieces = "0 1 2 1/0 0/0 1/2 ½ 1,200 1.2.3 99999999999999999999999 - x % / : , . ( \n ' a an half dozen hundred of and or to per at \
        about some no with g oz lb cup bowl slice serving serves kcal kJ protein fat lecso rice smoothie lunch yesterday 12:30 2025-02-30 \
        百 分之 半 克 é 🍕 \u{200b} \\ ²";
    let phrase = || {
        prop::collection::vec(prop::sample::select(pieces.split(' ').collect::<Vec<_>>()), 0..9)
            .prop_map(|words| words.join(" "))
    };
    let unit = prop::sample::select(vec!["g", "cup", "bowl", "serving"]);
    for_all(300, (phrase(), phrase(), phrase(), unit, any::<bool>()), |(before, said, answer, unit, is_dish)| {
        let parts = [part("lecso", 2, unit).with(json!({"grams_per_unit": 50})), part("rice", 1, "g")];
        let first = json!({"said": said, "fraction": "1/2", "ingredients": parts[..1 + usize::from(is_dish)], "gaps": [{"kind": "composite", "answer": answer}]});
        let arguments = json!({"utterance": format!("{before} {said}\n{answer}"), "items": [first, item(&before, "glorp", 1, "g")]});
        assert_eq!(me.preview(arguments)["items"].list().len(), 2);
    });
}
