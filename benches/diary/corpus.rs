//! Friction and rigour on the corpus, by tag. `cargo bench -- corpus -v` also lists each tuned case that lost a point.

use crate::support::*;

/// Never tuned on, so no test reads it and the benchmark lists none of its cases.
const HELD_OUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/corpus/held_out");

pub fn run() {
    let world = World::new();
    let tuned = Scores::of_corpus(&world, 1);
    if std::env::args().any(|word| word == "-v") {
        println!("{}\n", tuned.losses.join("\n"));
    }
    print_table("Held out", &Scores::of_cases(&world, &cases_in(HELD_OUT), 1));
    print_table("Tuned on", &tuned);
}

fn print_table(title: &str, scores: &Scores) {
    let tags: Vec<&str> = scores.counts["silently wrong"].keys().map(String::as_str).collect();
    println!("\n| {title} | {} |\n|---|{}", tags.join(" | "), "---|".repeat(tags.len()));
    for (measure, by_tag) in &scores.counts {
        let cell = |tag: &&str| match by_tag.get(*tag) {
            None => String::new(),
            Some((hits, _)) if is_good(measure).is_none() => hits.to_string(),
            Some((hits, tries)) => format!("{:.1}% of {tries}", 100.0 * f64::from(*hits) / f64::from(*tries)),
        };
        println!("| {measure} | {} |", tags.iter().map(cell).collect::<Vec<_>>().join(" | "));
    }
}
