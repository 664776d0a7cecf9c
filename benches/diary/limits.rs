//! The largest input that the limits allow, and a tenth of it.

use crate::milliseconds;
use crate::support::*;
use crate::wire::Wire;

/// A word that is no food.
fn made_up(serial: usize) -> String {
    [serial % 15, serial / 15 % 15, serial / 225].map(|at| format!("{}u", &"bdfgklmnprstvxz"[at..=at])).concat() + "zo"
}

fn dishes(count: usize, parts: usize, ingredient: fn(usize) -> Value) -> Value {
    let dish = |at: usize| json!({"said": made_up(3000 + at), "ingredients": Value::from_iter((parts * at..parts * (at + 1)).map(ingredient))});
    meal(&(0..count).map(dish).collect::<Vec<_>>())
}

fn unknown(serial: usize) -> Value {
    json!({"food": made_up(serial), "amount": 10, "unit": "g"})
}

fn known(serial: usize) -> Value {
    unknown(serial).with(json!({"food": crate::EVERYDAY[serial % crate::EVERYDAY.len()]}))
}

fn followed_by(words: String) -> Value {
    meal(&[plain("100 g banana", "banana", 100, "g")]).with(json!({"utterance": format!("100 g banana{words}")}))
}

fn among_foods(tenths: usize, parts: usize) -> Value {
    let sent = dishes(5 * tenths, parts, known);
    let utterance = sent["utterance"].text().to_owned() + &", ham, rice, tea".repeat(44 * tenths);
    sent.with(json!({"utterance": utterance}))
}

pub fn run() {
    let world = World::new();
    let wire = Wire::start(world.command(&world.add("UTC", None)));
    let row = |title: &str, tool: &str, arguments: fn(usize) -> Value| {
        let [_warm_up, tenth, whole] = [1, 1, 10].map(|tenths| {
            let call = json!({"name": tool, "arguments": arguments(tenths)});
            milliseconds(|| assert!(wire.ask("tools/call", call).contains(r#""isError":false"#), "{title}"))
        });
        println!("| {title} | {tenth:.0} | {whole:.0} | {:.1} |", whole / tenth);
    };
    println!("| Milliseconds | A tenth | All | All / a tenth |\n|---|---|---|---|");
    row("50 items of 50 unknown ingredients", "log_food", |tenths| dishes(5 * tenths, 50, unknown));
    row("50 items of 50 known ingredients", "log_food", |tenths| dishes(5 * tenths, 50, known));
    row("8,000 characters of \", a\"", "log_food", |tenths| followed_by(", a".repeat(265 * tenths)));
    row("8,000 characters of \", 2 eggs\"", "log_food", |tenths| followed_by(", 2 eggs".repeat(99 * tenths)));
    row("8,000 characters of numbers", "log_food", |tenths| followed_by(" 1".repeat(398 * tenths)));
    row("50 items, then 7,000 characters of other foods", "log_food", |tenths| among_foods(tenths, 1));
    row("The same, of 50 ingredients each", "log_food", |tenths| among_foods(tenths, 50));
    row(
        "200 sets",
        "log_sets",
        |tenths| json!({"sets": vec![json!({"exercise": "squat", "reps": 5, "weight": 60, "unit": "kg"}); 20 * tenths]}),
    );
}
