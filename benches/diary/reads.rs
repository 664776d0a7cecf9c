//! The reads that an everyday diary does not show: days with more to work out, and ten years at once.

use std::fmt::Write;

use crate::builds::{against, other_world, print_header};
use crate::support::*;
use crate::wire::Wire;
use crate::{Diary, EVERYDAY, FOODS, ROUNDS, TEMPLATE_DAYS, WARM_UP, ask, cell, household_of, template_date, timed};

const TEN_YEARS: usize = 3650;
const IMPORTED_A_DAY: usize = 14;
/// Rounds to warm up, and rounds to time.
const MANY: (usize, usize) = (WARM_UP, ROUNDS);
const FEW: (usize, usize) = (1, 3);

fn row<T>(title: &str, subjects: &[T], rounds: (usize, usize), work: impl Fn(&T, usize)) {
    let times = timed(subjects, rounds, work);
    println!("| {title} | {} |{}", cell(times[0]), against(times[0].0, times.get(1).map(|other| other.0)));
}

/// A member whose template days came from another app.
fn importer(world: &World) -> Wire {
    let mut export = "Day,Time,Group,Food Name,Amount,Energy (kcal),Protein (g),Carbs (g),Fat (g)\n".to_owned();
    for serial in 0..TEMPLATE_DAYS * IMPORTED_A_DAY {
        let meal = ["08:00,Breakfast", "12:30,Lunch", "16:00,Snacks", "19:00,Dinner"][serial % 4];
        let (date, food) = (template_date(serial / IMPORTED_A_DAY), FOODS[serial % FOODS.len()]);
        writeln!(export, "{date},{meal},{food},100.00 g,200,12,20,8").unwrap();
    }
    let me = world.mover();
    assert_eq!(me.import(export)["added"], TEMPLATE_DAYS * IMPORTED_A_DAY);
    Wire::start(world.command(&me.name))
}

/// A member with an allergy, who has eaten today and has a dinner of five foods on the calendar.
fn planner(world: &World) -> Wire {
    let name = world.add("Europe/Berlin", None);
    let me = world.connect(&name);
    let wire = Wire::start(world.command(&name));
    ask(&wire, "update_profile", json!({"allergies": ["peanuts"]}));
    me.commit(crate::three_items(0).with(at("today")));
    let ingredients: Vec<Value> =
        ["salmon", "cooked rice", "broccoli", "carrots", "peas"].iter().map(|food| grams_of(food, 250)).collect();
    me.call("save_recipe", json!({"name": "salmon bowl", "servings": 2, "ingredients": ingredients}));
    me.call("plan_meal", json!({"keep": me.call("plan_meal", json!({"from": "today"}))["plan_id"]}));
    assert_eq!(me.day("today")["planned"][0]["name"], "salmon bowl");
    wire
}

/// A member who watches three nutrients, beside one who watches none. Both eat foods that have them.
fn watching(world: &World) {
    let members = [vec!["sodium", "saturated fat", "potassium"], vec![]].map(|watched| {
        let name = world.add("Europe/Berlin", None);
        world.connect(&name).call("update_profile", json!({"watch": watched}));
        Wire::start(world.command(&name))
    });
    println!("\n| Three nutrients watched | Milliseconds | None watched | Three / none |\n|---|---|---|---|");
    row("A three-item log", &members, MANY, |wire, round| {
        let items = ["banana", "cheddar", "almonds"]
            .map(|food| plain(&format!("{} g {food}", 20 + round / 4), food, 20 + round as u32 / 4, "g"));
        let hour = ["08", "12", "16", "20"][round % 4];
        let date = format!("2024-{:02}-{:02}T{hour}:00", 1 + round / 100, 1 + round / 4 % 25);
        let reply = wire.ask("tools/call", json!({"name": "log_food", "arguments": meal(&items).with(at(&date))}));
        assert!(reply.contains("committed"), "{reply}");
    });
    row("A day", &members, MANY, |wire, round| {
        ask(wire, "get_day", json!({"date": format!("2024-01-{:02}", 1 + round % 25)}))
    });
}

pub fn run() {
    let worlds = std::iter::once(World::new()).chain(other_world());
    let diaries: Vec<Diary> = worlds.map(|world| household_of(world, 1, TEN_YEARS)).collect();
    let members = |new: fn(&World) -> Wire| diaries.iter().map(|diary| new(&diary.world)).collect::<Vec<_>>();
    print_header(&["", "Milliseconds"]);
    row("A day of 14 imported entries", &members(importer), MANY, |wire, round| {
        ask(wire, "get_day", json!({"date": template_date(round % TEMPLATE_DAYS)}))
    });
    row("A day with a kept plan and an allergy", &members(planner), MANY, |wire, _| ask(wire, "get_day", json!({})));

    let range = json!({"from": "2015-07-01", "to": template_date(0)});
    let long_row = |title: &str, tool: &str, more: Value| {
        row(title, &diaries, FEW, |diary, _| ask(&diary.wire, tool, range.with(more.clone())))
    };
    long_row("Ten years of one food", "get_trends", json!({"food": EVERYDAY[0]}));
    long_row("Ten years of top foods", "get_trends", json!({"include": ["top_foods"]}));
    long_row("Ten years of training", "get_training", json!({}));
    let folder = tempfile::tempdir().unwrap();
    row("A report of ten years", &diaries, FEW, |diary, _| {
        let flags = ["export", "--report", "--from", range["from"].text(), "--to", range["to"].text()];
        succeeds(diary.world.command(&diary.name).args(flags).arg("--out").arg(folder.path().join("report.html")));
    });
    watching(&diaries[0].world);
}
