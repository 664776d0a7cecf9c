//! Members calling over HTTP as fast as they are answered, each checking that it reads exactly what it wrote.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use macromcp::http::credentials::hashed;

use crate::builds::{against, other_world, print_header};
use crate::support::*;
use crate::{cell, resident_megabytes, summary};

const TURN: Duration = Duration::from_secs(8);
/// After one that warms each connection up.
const TURNS: usize = 4;
const DAYS_A_TURN: usize = 900;

/// Each call's milliseconds.
async fn use_diary(remote: &Remote, name: &str, token: &str, first_day: usize) -> Vec<f64> {
    let (start, mut times) = (Instant::now(), Vec::new());
    let mut call = async |tool: &str, arguments: Value| {
        let sent = Instant::now();
        let answer: Value = remote
            .mcp("/mcp", &tool_call(tool, arguments))
            .bearer_auth(token)
            .send()
            .await
            .unwrap()
            .json()
            .await
            .unwrap();
        times.push(sent.elapsed().as_secs_f64() * 1e3);
        assert_eq!(answer["result"]["isError"], false, "{answer}");
        answer["result"]["structuredContent"].clone()
    };
    for day in (first_day..first_day + DAYS_A_TURN).take_while(|_| start.elapsed() < TURN) {
        let date = (chrono::NaiveDate::from_ymd_opt(1995, 1, 1).unwrap() + chrono::Days::new(day as u64)).to_string();
        let entry = call(
            "log_food",
            meal(&[plain("120 g banana", "banana", 120, "g")]).with(json!({"at": date, "meal_name": name})),
        )
        .await;
        let meals = call("get_day", json!({"date": date})).await["meals"].clone();
        assert_eq!((meals.each("/name"), meals.each("/logs/0/id")), (json!([name]), json!([entry["log_id"]])));
    }
    times
}

struct Served {
    remote: Remote,
    /// Each one's name and token.
    members: Vec<(String, String)>,
    world: World,
}

#[derive(Default)]
struct Tally {
    times: Vec<f64>,
    seconds: f64,
    peak_megabytes: f64,
}

impl Tally {
    fn rate(&self) -> f64 {
        self.times.len() as f64 / self.seconds
    }
}

impl Served {
    fn start(world: World) -> Self {
        let member = |_| {
            let name = world.add("UTC", None);
            let token = format!("mmcp_{name}");
            world.sql(&format!("select macromcp_api.create_token('{name}', 'bearer', null, '{}')", hashed(&token)));
            (name, token)
        };
        Self { members: (0..200).map(member).collect(), remote: Remote::start(world.command(""), &[]), world }
    }

    fn take_turn(&self, members: usize, first_day: usize, tally: &mut Tally) {
        let calls_on_record = || self.world.sql("select 2 * count(*) from live_logs").parse::<usize>().unwrap();
        let (before, start) = (calls_on_record(), Instant::now());
        let clients =
            || self.members[..members].iter().map(|(name, token)| use_diary(&self.remote, name, token, first_day));
        let (times, took) = std::thread::scope(|scope| {
            let running = scope.spawn(move || (block_on(join_all(clients())).concat(), start.elapsed()));
            while !running.is_finished() {
                tally.peak_megabytes = tally.peak_megabytes.max(resident_megabytes(self.remote.process.id()));
                std::thread::sleep(Duration::from_millis(500));
            }
            running.join().unwrap()
        });
        assert_eq!(calls_on_record(), before + times.len());
        tally.times.extend(times);
        tally.seconds += took.as_secs_f64();
    }
}

pub fn run() {
    print_header(&["Over HTTP", "Calls a second", "Milliseconds", "Peak resident"]);
    let builds: Vec<Served> = [World::new()].into_iter().chain(other_world()).map(Served::start).collect();
    let mut first_days = (0..).step_by(DAYS_A_TURN);
    for members in [1, 200] {
        let (mut tallies, mut warm_up) = (Vec::from_iter(builds.iter().map(|_| Tally::default())), Tally::default());
        for (turn, first_day) in (0..=TURNS).zip(&mut first_days) {
            for (build, tally) in builds.iter().zip(&mut tallies) {
                build.take_turn(members, first_day, if turn == 0 { &mut warm_up } else { tally });
            }
        }
        let (own, compared) = (&tallies[0], against(tallies[0].rate(), tallies.get(1).map(Tally::rate)));
        let (rate, times) = (own.rate(), cell(summary(own.times.clone())));
        println!("| {members} at once | {rate:.0} | {times} | {:.0} MB |{compared}", own.peak_megabytes);
    }
}
