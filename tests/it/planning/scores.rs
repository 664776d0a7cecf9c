//! Why a dish won, as `macromcp explain` shows it.

use crate::support::*;

/// The lines under each heading.
fn explained(world: &World, name: &str, arguments: &Value) -> Vec<Vec<String>> {
    let printed = succeeds(world.command(name).args(["explain", "plan_meal", &arguments.to_string()]));
    let mut sections: Vec<Vec<String>> = Vec::new();
    for line in printed.lines() {
        match line.strip_prefix("  ") {
            Some(row) => sections.last_mut().unwrap().push(row.into()),
            None => sections.push(Vec::new()),
        }
    }
    sections
}

/// The total of a line such as `salmon bowl (recipe, servings 1): -5.00 = in_stock -2.00, expiring -3.00`.
fn checked_total(line: &str) -> f64 {
    let score = line.split_once("): ").unwrap().1;
    let (total, terms) = score.split_once(" = ").unwrap_or((score, "none 0"));
    let sum: f64 = terms.split(", ").map(|term| term.split_once(' ').unwrap().1.parse::<f64>().unwrap()).sum();
    let total = total.parse().unwrap();
    assert!(f64::abs(sum - total) < 0.05, "{line}");
    total
}

#[test]
fn each_meal_lists_the_dish_that_a_plan_takes_first_with_terms_that_add_up() {
    let world = World::new();
    let name = world.add("UTC", None);
    let me = world.connect(&name);
    me.save_bowls();
    me.call("update_profile", json!({"allergies": ["soy"]}));
    me.change_stock(&[change("add", "salmon", 350).with(json!({"expires": world.days_ago(-1)}))]);
    let asked =
        json!({"from": "tomorrow", "to": world.days_ago(-4), "kcal": {"min": 450, "max": 700}, "request_id": "week"});
    let sections = explained(&world, &name, &asked);
    assert_eq!(world.sql("select count(*) from meal_plans"), "0");

    let plan = me.call("plan_meal", asked.clone());
    for (lines, meal) in sections.iter().zip(plan["meals"].list()) {
        assert!(lines[0].starts_with(&format!("{} ({}, ", meal["name"].text(), meal["origin"].text())), "{lines:?}");
        let (left_out, options): (Vec<_>, Vec<_>) = lines.iter().partition(|line| line.starts_with("Left out"));
        assert!(left_out.iter().any(|line| line.ends_with("it holds soy: tofu bowl")), "{left_out:?}");
        let totals: Vec<f64> = options.iter().map(|line| checked_total(line)).collect();
        assert!(totals.len() >= 3 && totals.is_sorted(), "{lines:?}");
    }
    assert!(sections[0][0].starts_with("salmon bowl") && sections[0][0].contains("expiring -4.00"), "{sections:?}");
    assert!(sections[2][0].contains("(leftover") && sections[1].iter().all(|line| !line.starts_with("salmon bowl (r")));
    assert_eq!(sections[4], [plan["say"].text()]);

    let again = explained(&world, &name, &asked);
    assert!(again[0].iter().any(|line| line.contains("offered_lately +4.00")), "{again:?}");
    let swap = explained(&world, &name, &json!({"swap": plan["meals"][0]["id"]}));
    assert!(swap[0].len() > 1 && !swap[0].concat().contains("salmon bowl"), "{swap:?}");
}

#[test]
fn a_meal_that_no_dish_wins_goes_to_the_solver() {
    let world = World::new();
    let name = world.add("UTC", None);
    let me = world.connect(&name);
    me.save_bowls();
    me.stock(&[("banana", 500)]);
    let sections = explained(&world, &name, &json!({"meal_types": ["dinner"], "kcal": {"min": 450, "max": 700}}));
    assert!(sections[0][0].contains("needs_shopping +25.00") && sections[1][0].contains("solver"), "{sections:?}");
}
