//! This build, and any other that `BENCH_AGAINST` names. They are measured in turns.

use crate::support::*;

/// A new database of the other build's.
pub fn other_world() -> Option<World> {
    let binary = std::fs::canonicalize(std::env::var_os("BENCH_AGAINST")?).expect("BENCH_AGAINST names a binary");
    let mut world = World::created("").unchecked();
    world.other_build = Some(binary);
    world.run(&["user", "list"]);
    Some(world)
}

/// The other build's figure and this one's share of it, as two more cells of a row.
pub fn against(own: f64, other: Option<f64>) -> String {
    other.map(|other| format!(" {other:.1} | {:.2} |", own / other)).unwrap_or_default()
}

/// A table's first two lines.
pub fn print_header(titles: &[&str]) {
    let more = std::env::var_os("BENCH_AGAINST").map(|_| ["Other build", "This / other"]);
    let titles: Vec<&str> = titles.iter().copied().chain(more.into_iter().flatten()).collect();
    println!("| {} |\n|{}", titles.join(" | "), "---|".repeat(titles.len()));
}
