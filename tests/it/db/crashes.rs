//! The server and Postgres, killed in turn at random moments during writes. `TEST_SCALE=25` makes it 200 kills.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::support::*;

/// Each on a day of its own, and drawing on the pantry.
fn entry(serial: u32) -> Value {
    let date = chrono::NaiveDate::from_ymd_opt(1995, 1, 1).unwrap() + chrono::Days::new(serial.into());
    let items = ["banana", "apple", "cheddar"].map(|food| plain(&format!("10 g {food}"), food, 10, "g"));
    meal(&items).with(json!({"at": date.to_string(), "request_id": serial}))
}

fn is_acknowledged(member: &Member, serial: u32) -> bool {
    let result = block_on(member.peer().call_tool(request("log_food", entry(serial))));
    result.is_ok_and(|result| result.structured_content.is_some_and(|reply| reply["status"] == "committed"))
}

/// The postmaster and its children at once, as a power cut would.
fn postgres_processes(home: &Home) -> String {
    let postmaster = home.postmaster().unwrap();
    format!(
        "{postmaster} {}",
        succeeds(std::process::Command::new("pgrep").args(["-P", &postmaster])).replace('\n', " ")
    )
}

#[test]
fn an_acknowledged_entry_is_kept_any_other_is_whole_or_absent_and_a_retry_adds_nothing() {
    let home = Home::new();
    home.member().stock(&[("cheddar", 900_000)]);
    let (logged, rounds) = (Cell::new(0), Cell::new(0));
    for_all(8, 0..150_000u64, |microseconds| {
        rounds.set(rounds.get() + 1);
        let (me, first, is_killed) = (home.member(), logged.get(), AtomicBool::new(false));
        assert!(is_acknowledged(&me, first));
        let victims = if rounds.get() % 2 == 0 { postgres_processes(&home) } else { me.process_id.to_string() };
        let unanswered = std::thread::scope(|scope| {
            let writer = scope.spawn(|| {
                (first + 1..).find(|serial| is_killed.load(Ordering::SeqCst) || !is_acknowledged(&me, *serial)).unwrap()
            });
            std::thread::sleep(Duration::from_micros(microseconds));
            kill(&victims);
            is_killed.store(true, Ordering::SeqCst);
            writer.join().unwrap()
        });
        drop(me);

        let me = home.member();
        wait_until("the database is back", || me.try_call("get_pantry", json!({})).is_ok());
        let url = home.run(&["db", "url"]);
        let counts = || {
            run_sql(url.trim(), "select (select count(*) from meals) || ' ' || (select count(*) from eaten)").unwrap()
        };
        let whole = |entries: u32| format!("{entries} {}", 3 * entries);
        assert!([whole(unanswered), whole(unanswered + 1)].contains(&counts()), "{} after {unanswered}", counts());
        assert!((first..=unanswered).all(|serial| is_acknowledged(&me, serial)));
        logged.set(unanswered + 1);
        assert_eq!((counts(), me.pantry()), (whole(logged.get()), json!({"cheddar": 900_000 - 10 * logged.get()})));
        assert_eq!(run_sql(url.trim(), INVARIANTS).unwrap(), "");
    });
    println!("{} kills in {} entries", rounds.get(), logged.get());
}
