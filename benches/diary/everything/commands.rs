//! The commands. Those that go through the whole diary are run once.

use super::household::Household;
use super::{ROUNDS, median};
use crate::import::cronometer_export;
use crate::support::*;

const IMPORTED_ROWS: usize = 5000;

fn row(title: &str, homes: &[Household], rounds: usize, words: impl Fn(&Household, usize) -> Vec<String>) {
    let time = |home: &Household| {
        let run = |words: Vec<String>| drop(home.run(&Vec::from_iter(words.iter().map(String::as_str))));
        median(home, rounds, |serial| words(home, serial), run)
    };
    println!("| {title} | {} |", homes.iter().map(time).collect::<Vec<_>>().join(" / "));
}

fn split(line: &str) -> Vec<String> {
    line.split(' ').map(String::from).collect()
}

pub fn run(homes: &[Household]) {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let backup = |home: &Household| path(&format!("{}.backup", home.names[0]));
    println!("| Command | Milliseconds |\n|---|---|");
    for line in ["--version", "user list", "token list", "foods list", "import --list", "doctor"] {
        row(&format!("`{line}`"), homes, ROUNDS, |_, _| split(line));
    }
    row("`user add`", homes, ROUNDS, |_, serial| split(&format!("user add guest{serial}")));
    row("`token create`", homes, ROUNDS, |home, _| split(&format!("token create {}", home.names[0])));
    row("`explain`", homes, ROUNDS, |home, serial| vec!["explain".into(), home.meal(serial).to_string()]);
    row("`export --report`", homes, ROUNDS, |_, n| split(&format!("export --report --out {}", path(&n.to_string()))));
    row("`export`, of everything", homes, 0, |home, _| split(&format!("export --out {}", path(&home.names[0]))));

    std::fs::write(path("servings.csv"), cronometer_export(IMPORTED_ROWS, 5)).unwrap();
    let import = split(&format!("import {}", path("servings.csv")));
    row(&format!("`import`, of {IMPORTED_ROWS} rows"), homes, 0, |_, _| import.clone());
    row("The same again, which adds nothing", homes, 0, |_, _| import.clone());
    row("`import --undo`", homes, 0, |home, _| {
        split(&format!("import --undo {}", home.world.sql("select 'import_' || max(id) from imports")))
    });
    std::fs::write(path("table.csv"), "name,kcal,protein_g,carbs_g,fat_g\nLecso,60,1,6,3.5\n").unwrap();
    row("`foods add`, of one food", homes, 0, |_, _| split(&format!("foods add {}", path("table.csv"))));
    row("`backup`", homes, 0, |home, _| split(&format!("backup {}", backup(home))));

    let restore = |home: &Household| {
        let empty = World::new().unchecked();
        median(home, 0, |_| (), |()| drop(empty.run(&["restore", &backup(home)])))
    };
    println!("| `restore` | {} |", homes.iter().map(restore).collect::<Vec<_>>().join(" / "));
}
