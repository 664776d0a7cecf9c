//! Every tool, dashboard action and command, on a new diary and on one of ten times the usual size.

mod calls;
mod commands;
mod household;

use self::calls::{Call, PAGE_ACTIONS, TOOLS};
use self::household::Household;
use crate::support::*;
use crate::{ask, milliseconds, summary};

/// After one that warms the connection up.
const ROUNDS: usize = 5;

type Interface = fn(&Household, &str, Value);

const STDIO: Interface = |home, tool, arguments| ask(&home.wire, tool, arguments);
const HTTP: Interface = |home, tool, arguments| drop(home.remote.call(&home.token, tool, arguments));
const COMMAND: Interface = |home, tool, arguments| drop(home.run(&["call", tool, &arguments.to_string()]));
const PAGE: Interface = |home, action, arguments| drop(home.page.call(action, arguments));

/// The median of `work`. `prepare` is not timed, and gets a number that it has not had before.
fn median<T>(home: &Household, rounds: usize, prepare: impl Fn(usize) -> T, work: impl Fn(T)) -> String {
    let time = |_| {
        let prepared = prepare(home.serial.replace(home.serial.get() + 1));
        milliseconds(|| work(prepared))
    };
    let times: Vec<f64> = (0..=rounds).map(time).collect();
    format!("{:.0}", summary(times[rounds.min(1)..].to_vec()).0)
}

fn table(titles: &str, homes: &[Household], calls: &[Call], interfaces: &[Interface]) {
    println!("| {titles} |\n|{}", "---|".repeat(1 + interfaces.len()));
    for (title, name, arguments) in calls {
        let cell = |send: &Interface| {
            let time = |home| median(home, ROUNDS, |serial| arguments(home, serial), |sent| send(home, name, sent));
            homes.iter().map(time).collect::<Vec<_>>().join(" / ")
        };
        println!("| `{name}`{title} | {} |", interfaces.iter().map(cell).collect::<Vec<_>>().join(" | "));
    }
    println!();
}

pub fn run() {
    let homes = [Household::new(), Household::large()];
    println!("Milliseconds, new diary / large diary\n");
    table("Tool | stdio | HTTP | `macromcp call`", &homes, TOOLS, &[STDIO, HTTP, COMMAND]);
    table("The dashboard's call | HTTP", &homes, PAGE_ACTIONS, &[PAGE]);
    commands::run(&homes);
}
