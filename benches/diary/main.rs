//! Times a release build over real stdio: an empty diary, five years for four members, and ten times that.
//! The three are measured in turns, so that a busy moment on the machine hits them alike.
//! With `BENCH_QUICK` set, the longest diary is left out.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod builds;
mod corpus;
mod everything;
mod footprint;
mod import;
mod kitchen;
mod limits;
mod reads;
mod remote;
#[allow(dead_code, unused_imports)]
#[path = "../../tests/it/support/mod.rs"]
mod support;
mod wire;

use std::time::{Duration, Instant};

use builds::{against, other_world, print_header};
use sqlx::{Connection, Executor, PgConnection};
use support::*;
use wire::Wire;

const ROUNDS: usize = 200;
const WARM_UP: usize = 10;
/// A slow row makes do with fewer rounds.
const ROW_TIME: Duration = Duration::from_secs(30);
const TEMPLATE_DAYS: usize = 25;
const FOODS: [&str; 24] = [
    "lecso",
    "solyanka",
    "ugali",
    "borscht",
    "pierogi",
    "goulash",
    "moussaka",
    "tagine",
    "laksa",
    "bibimbap",
    "congee",
    "arepa",
    "pupusa",
    "jollof",
    "injera",
    "kedgeree",
    "colcannon",
    "cassoulet",
    "rosti",
    "spaetzle",
    "khichdi",
    "shakshuka",
    "poutine",
    "gumbo",
];

const EVERYDAY: [&str; 8] = ["banana", "cheddar", "carrots", "almonds", "bread", "peas", "ham", "orange"];
const QUERIES: [&str; 8] =
    ["apple", "brocoli", "beef", "greek yogurt", "raw chicken breast", "cheese", "chocolate chip cookies", "lecso"];

struct Diary {
    wire: Wire,
    name: String,
    world: World,
}

/// The nth day before the template's last, 2025-06-25.
fn template_date(days_back: usize) -> String {
    format!("2025-06-{:02}", TEMPLATE_DAYS - days_back)
}

fn three_items(serial: usize) -> Value {
    let food = |slot: usize| weighed(100 + (serial % 150) as u32, FOODS[(serial * 7 + slot * 5) % FOODS.len()]);
    meal(&[food(0), food(1), food(2)])
}

fn diary_of(world: World, days: usize) -> Diary {
    household_of(world, 4, days)
}

/// The diary is the first member's.
fn household_of(world: World, members: usize, days: usize) -> Diary {
    let names: Vec<String> = (0..members).map(|_| world.add("Europe/Berlin", Some("home"))).collect();
    for member in names.iter().filter(|_| days > 0).map(|name| world.connect(name)) {
        member.call("set_targets", json!({"from": "1990-01-01", "kcal": 2200, "protein_g": 120, "water_ml": 2000}));
        for key in ["knee", "bowl", "work"] {
            member.call(
                "save_note",
                json!({"key": key, "text": "Something worth remembering, in about this many words."}),
            );
        }
        for days_back in (0..TEMPLATE_DAYS).step_by(2) {
            let lift =
                |exercise| json!({"exercise": exercise, "reps": 5, "weight": 80 - days_back, "unit": "kg", "count": 3});
            member.call(
                "log_sets",
                json!({"sets": (["squat", "bench press"].map(lift)), "at": template_date(days_back)}),
            );
        }
        for serial in 0..TEMPLATE_DAYS * 4 {
            let time = format!("{}T{}:00", template_date(serial / 4), ["08", "12", "16", "19"][serial % 4]);
            let mut logged = three_items(serial);
            let food = EVERYDAY[serial % EVERYDAY.len()];
            logged["items"][2] = plain(&format!("100 g {food}"), food, 100, "g");
            let entry = member.commit(meal(logged["items"].list()).with(at(&time)));
            if serial % 20 == 0 {
                let changes = json!([{"item_id": entry["items"][0]["id"], "amount": 90}]);
                member.confirm(&member.call(
                    "supersede_log",
                    json!({"log_id": entry["log_id"], "utterance": "90 g", "changes": changes}),
                ));
            }
        }
    }
    repeat_history(&world, days, "");
    Diary { wire: Wire::start(world.command(&names[0])), name: names[0].clone(), world }
}

/// Copies the template days back until there are this many. `more` can copy other tables in the same way.
fn repeat_history(world: &World, days: usize, more: &str) {
    let script = include_str!("history.sql").replace("$TEMPLATE_DAYS", &TEMPLATE_DAYS.to_string());
    world.sql(&(script.replace("$DAYS", &days.to_string()) + more));
    run_sql(&world.url, "vacuum").unwrap();
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// The median and the 95th percentile.
fn summary(mut samples: Vec<f64>) -> (f64, f64) {
    samples.sort_by(f64::total_cmp);
    (samples[samples.len() / 2], samples[samples.len() * 95 / 100])
}

fn cell((median, p95): (f64, f64)) -> String {
    format!("{median:.1} ({p95:.1})")
}

/// Each subject's summary, measured in turns.
fn timed<T>(subjects: &[T], (warm_up, rounds): (usize, usize), work: impl Fn(&T, usize)) -> Vec<(f64, f64)> {
    let mut samples = vec![Vec::new(); subjects.len()];
    let start = Instant::now();
    for round in (0..warm_up + rounds).take_while(|round| *round < 2 * warm_up || start.elapsed() < ROW_TIME) {
        for (subject, samples) in subjects.iter().zip(&mut samples) {
            let took = milliseconds(|| work(subject, round));
            samples.extend((round >= warm_up).then_some(took));
        }
    }
    samples.into_iter().map(summary).collect()
}

fn has_fifty_years() -> bool {
    std::env::var_os("BENCH_QUICK").is_none()
}

fn row(title: &str, diaries: &[Diary], work: impl Fn(&Diary, usize)) {
    let mut times = timed(diaries, (WARM_UP, ROUNDS), work).into_iter();
    let (empty, five) = (times.next().unwrap(), times.next().unwrap());
    let fifty = has_fifty_years().then(|| times.next().unwrap());
    let growth = fifty.map_or("|".into(), |fifty| format!("{} | {:.2}", cell(fifty), fifty.0 / five.0));
    let compared = against(five.0, times.next().map(|other| other.0));
    println!("| {title} | {} | {} | {growth} |{compared}", cell(empty), cell(five));
}

fn ask(wire: &Wire, tool: &str, arguments: Value) {
    let reply = wire.ask("tools/call", json!({"name": tool, "arguments": arguments}));
    assert!(reply.contains(r#""isError":false"#) && (tool != "log_food" || reply.contains("committed")), "{reply}");
}

fn call_row(title: &str, diaries: &[Diary], tool: &str, arguments: impl Fn(usize) -> Value) {
    row(title, diaries, |diary, round| ask(&diary.wire, tool, arguments(round)));
}

/// A time for each round, on days of their own after the history, four to a day.
fn fresh_time(first_month: usize, round: usize) -> Value {
    at(&format!(
        "2025-{:02}-{:02}T{}:00",
        first_month + round / 112,
        1 + round / 4 % 28,
        ["08", "12", "16", "19"][round % 4]
    ))
}

fn bare_insert(world: &World) -> (f64, f64) {
    let mut connection = block_on(PgConnection::connect(&world.url)).unwrap();
    block_on(connection.execute("create table bare (n integer)")).unwrap();
    summary(
        (0..ROUNDS)
            .map(|_| {
                milliseconds(|| {
                    assert_eq!(block_on(connection.execute("insert into bare values (1)")).unwrap().rows_affected(), 1)
                })
            })
            .collect(),
    )
}

/// Zero for a process that has ended.
fn resident_megabytes(process_id: u32) -> f64 {
    let listed = std::process::Command::new("ps").args(["-o", "rss=", "-p", &process_id.to_string()]).output().unwrap();
    String::from_utf8(listed.stdout).unwrap().trim().parse::<f64>().unwrap_or_default() / 1024.0
}

/// The second time that a meal is eaten, sent as a model would: with no time, and no empty fields.
fn bytes_of_one_call(mut arguments: Value) -> usize {
    let (_world, member) = diary();
    member.commit(arguments.clone());
    arguments.as_object_mut().unwrap().remove("at");
    let arguments: Value = serde_json::from_str(&arguments.to_string().replace(r#","nutrition":null"#, "")).unwrap();
    let reply = member.log(arguments.clone());
    assert_eq!(reply["status"], "committed");
    arguments.to_string().len() + reply.to_string().len()
}

/// `cargo bench -- import` runs one part.
fn main() {
    let parts: &[(&str, fn())] = &[
        ("corpus", corpus::run),
        ("diary", run),
        ("everything", everything::run),
        ("footprint", footprint::run),
        ("kitchen", kitchen::run),
        ("limits", limits::run),
        ("import", import::run),
        ("reads", reads::run),
        ("remote", remote::run),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (_, part) in parts.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name)) {
        part();
        println!();
    }
}

fn run() {
    let lengths = [0, 1825].into_iter().chain(has_fifty_years().then_some(18_250));
    let own = lengths.map(|days| diary_of(World::new().unchecked(), days));
    let diaries: Vec<Diary> = own.chain(other_world().map(|world| diary_of(world, 1825))).collect();
    println!("Milliseconds, median (95th percentile) of up to {ROUNDS} calls\n");
    print_header(&["", "Empty diary", "5 years", "50 years", "50 / 5"]);
    call_row("A day", &diaries, "get_day", |round| json!({"date": template_date(round % TEMPLATE_DAYS)}));
    call_row("90 days, by day", &diaries, "get_trends", |_| json!({"from": "2025-03-28", "to": template_date(0)}));
    let year = json!({"from": "2024-06-26", "to": template_date(0), "by": "month", "include": ["micronutrients"]});
    call_row("A year by month, with micronutrients", &diaries, "get_trends", |_| year.clone());
    call_row("History search", &diaries, "search_log", |round| json!({"query": FOODS[round % FOODS.len()]}));
    let both = |round: usize| format!("{} {}", FOODS[round % FOODS.len()], FOODS[(round + 5) % FOODS.len()]);
    call_row("The same, for two foods", &diaries, "search_log", |round| json!({"query": both(round)}));
    call_row(
        "A month of training",
        &diaries,
        "get_training",
        |_| json!({"from": template_date(24), "to": template_date(0)}),
    );
    call_row("The latest training, with all-time records", &diaries, "get_training", |_| json!({}));
    for diary in &diaries {
        diary.world.connect(&diary.name).commit(meal(&FOODS.map(|food| weighed(250, food))).with(at("2025-06-30")));
    }
    call_row("Three-item log, committed", &diaries, "log_food", |round| three_items(round).with(fresh_time(7, round)));

    let everyday = |round: usize| {
        let grams = 100 + round % 150;
        let weighed = |food| plain(&format!("{grams} g {food}"), food, grams, "g");
        meal(&[weighed("chicken breast"), weighed("cooked rice"), weighed("broccoli")])
    };
    // Whatever a build asks the first time is answered here.
    diaries.iter().for_each(|diary| drop(diary.world.connect(&diary.name).commit(everyday(0).with(at("2025-06-29")))));
    call_row("The same, through the reference", &diaries, "log_food", |round| {
        everyday(round).with(fresh_time(9, round))
    });
    call_row("Food search", &diaries, "search_foods", |round| json!({"query": QUERIES[round % QUERIES.len()]}));

    let five_years = &diaries[1];
    println!("\nOne bare durable insert: {} ms", cell(bare_insert(&five_years.world)));
    let start_up = |_| {
        let start = Instant::now();
        let wire = Wire::start(five_years.world.command(&five_years.name));
        assert!(wire.ask("tools/list", json!({})).contains("log_food"));
        start.elapsed().as_secs_f64() * 1e3
    };
    println!("Start to tool list: {} ms", cell(summary((0..50).map(start_up).collect())));
    println!("Resident after all those calls: {:.1} MB", resident_megabytes(five_years.wire.server.id()));
    let bytes = bytes_of_one_call(three_items(1));
    println!("A clean three-item log with figures sent: one call, {bytes} bytes of arguments and reply");
    let bytes = bytes_of_one_call(everyday(1));
    println!("The same through the reference: one call, {bytes} bytes");
    let first_start = |_| {
        let home = Home::new();
        milliseconds(|| assert_eq!(home.member().kcal(DAY), 0))
    };
    println!(
        "First start, with a new cluster and the reference, of 3: {} ms",
        cell(summary((0..3).map(first_start).collect()))
    );
}
