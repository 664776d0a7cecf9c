//! What a new process costs: the time of its first log, and the memory of all that runs for it.

use std::process::Stdio;
use std::time::Duration;

use crate::builds::{against, other_world, print_header};
use crate::support::*;
use crate::wire::Wire;
use crate::{Diary, cell, diary_of, fresh_time, milliseconds, resident_megabytes, summary, three_items};

const STARTS: usize = 30;
const FIVE_YEARS: usize = 1825;
const LOGS_BEFORE_WEIGHING: usize = 100;

fn log(wire: &Wire, arguments: &Value) {
    let reply = wire.ask("tools/call", json!({"name": "log_food", "arguments": arguments}));
    assert!(reply.contains(r#""status":"committed""#), "{reply}");
}

fn first_log_after(pause: Duration, diary: &Diary, arguments: &Value) -> f64 {
    let wire = Wire::start(diary.world.command(&diary.name));
    assert!(wire.ask("tools/list", json!({})).contains("log_food"));
    std::thread::sleep(pause);
    milliseconds(|| log(&wire, arguments))
}

fn whole_command(diary: &Diary, arguments: &Value) -> f64 {
    let mut command = diary.world.command(&diary.name);
    command.args(["call", "log_food", &arguments.to_string()]).stdout(Stdio::null());
    milliseconds(|| assert!(command.status().unwrap().success()))
}

fn print_first_logs() {
    let worlds = [World::new()].into_iter().chain(other_world());
    let diaries: Vec<Diary> = worlds.map(|world| diary_of(world, FIVE_YEARS)).collect();
    let mut serials = 0..;
    let mut row = |title: &str, time: fn(&Diary, &Value) -> f64| {
        let mut samples = vec![Vec::new(); diaries.len()];
        for serial in serials.by_ref().take(STARTS) {
            for (diary, samples) in diaries.iter().zip(&mut samples) {
                samples.push(time(diary, &three_items(serial).with(fresh_time(7, serial))));
            }
        }
        let times: Vec<(f64, f64)> = samples.into_iter().map(summary).collect();
        println!("| {title} | {} |{}", cell(times[0]), against(times[0].0, times.get(1).map(|other| other.0)));
    };
    print_header(&["The first log of a new process", "Milliseconds"]);
    row("Straight after the tool list", |diary, log| first_log_after(Duration::ZERO, diary, log));
    row("A second later", |diary, log| first_log_after(Duration::from_secs(1), diary, log));
    row("All of `macromcp call`", whole_command);
}

/// A field of one of Linux's files about a process, less its unit.
fn process_figure(process_id: u32, file: &str, field: &str) -> Option<u32> {
    let text = std::fs::read_to_string(format!("/proc/{process_id}/{file}")).ok()?;
    text.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().next()?.parse().ok()
}

/// A page that several processes share counts once in all.
fn proportional_megabytes(process_ids: &[u32]) -> f64 {
    process_ids.iter().filter_map(|id| process_figure(*id, "smaps_rollup", "Pss:")).map(f64::from).sum::<f64>() / 1024.0
}

fn print_memory() {
    let home = Home::new();
    // The restart sheds the memory that loading the data took.
    home.run(&["user", "add", "me"]);
    home.run(&["db", "stop"]);
    let me = home.member();
    me.tools();
    for serial in 0..LOGS_BEFORE_WEIGHING {
        me.commit(three_items(serial).with(fresh_time(7, serial)));
        me.day("2025-07-01");
    }
    println!("\nThe server, resident after {LOGS_BEFORE_WEIGHING} logs: {:.1} MB", resident_megabytes(me.process_id));

    let postmaster: u32 = home.postmaster().unwrap().parse().unwrap();
    let parent_of = |id: u32| process_figure(id, "status", "PPid:");
    let Some(keeper) = parent_of(postmaster) else { return };
    let every_id =
        std::fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    let postgres: Vec<u32> = every_id.filter(|id| *id == postmaster || parent_of(*id) == Some(postmaster)).collect();
    let [server, keeper, postgres] = [&[me.process_id][..], &[keeper], &postgres].map(proportional_megabytes);
    println!(
        "Proportional set size: {:.0} MB, of which the server {server:.0}, the keeper {keeper:.0} and Postgres {postgres:.0}",
        server + keeper + postgres
    );
}

pub fn run() {
    print_first_logs();
    print_memory();
}
