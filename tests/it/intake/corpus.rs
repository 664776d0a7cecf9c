//! No score on the corpus may fall. `UPDATE_SCORES=1 cargo test corpus` records new ones.

use crate::support::*;

#[test]
fn no_score_falls() {
    assert!(cases_in(CORPUS).len() >= 400);
    let scores = Scores::of_corpus(&World::new(), 4);
    let in_one_call = &scores.counts["logged in one call"];
    for tags in [["american", "british"].as_slice(), &["german"], &["french"], &["spanish"]] {
        let (hits, tries) =
            tags.iter().fold((0, 0), |sum, tag| (sum.0 + in_one_call[*tag].0, sum.1 + in_one_call[*tag].1));
        assert!(hits * 5 >= tries * 4, "{tags:?}: {hits} of {tries}");
    }
    let judged = scores.counts.iter().filter(|(measure, _)| is_good(measure).is_some());
    let found: Value = judged.map(|(measure, by_tag)| (measure.clone(), json!(by_tag["all"]))).collect();
    let path = format!("{CORPUS}/scores.json");
    if std::env::var_os("UPDATE_SCORES").is_some() {
        let lines: Vec<String> =
            found.as_object().unwrap().iter().map(|(key, pair)| format!("  {key:?}: {pair}")).collect();
        std::fs::write(&path, format!("{{\n{}\n}}\n", lines.join(",\n"))).unwrap();
    }
    let recorded: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let share = |pair: &Value| pair[0].as_f64().unwrap() / pair[1].as_f64().unwrap();
    for (measure, before) in recorded.as_object().unwrap() {
        let change = share(&found[measure]) - share(before);
        let lost: Vec<_> = scores.losses.iter().filter(|line| line.starts_with(measure)).map(String::as_str).collect();
        assert!(
            if is_good(measure) == Some(true) { change >= 0.0 } else { change <= 0.0 },
            "{measure} went from {before} to {}:\n{}",
            found[measure],
            lost.join("\n")
        );
    }
}

#[test]
fn an_entry_with_the_right_energy_and_the_wrong_macros_is_wrong() {
    let case = json!({"kcal": 400, "protein_g": 40, "carbs_g": 15, "fat_g": 20});
    let is_wrong = |totals: Value| is_silently_wrong(&case, &json!({"status": "committed", "totals": totals}));
    assert!(is_wrong(json!({"kcal": 400, "protein_g": 10, "carbs_g": 45, "fat_g": 20})));
    assert!(!is_wrong(case.clone()) && !is_wrong(json!({"kcal": 400})));
}
