//! Plans from a pantry of 100 everyday foods, a fifth of them near their date.

use crate::support::*;
use crate::wire::Wire;
use crate::{ROUNDS, cell, milliseconds, summary};

pub fn run() {
    let world = World::new();
    let name = world.add("Europe/Berlin", None);
    let me = world.connect(&name);
    let foods = world.sql("select string_agg(food_id, ' ') from (select food_id from readings where not stand_in group by 1 order by md5(food_id) limit 100) some_foods");
    let stocking = |(food, n): (&str, i32)| {
        change("add", food, 300).with(json!({"expires": (n % 5 == 0).then(|| world.days_ago(-n / 10))}))
    };
    let changes: Vec<Value> = foods.split(' ').zip(0..).map(stocking).collect();
    changes.chunks(50).for_each(|changes| drop(me.change_stock(changes)));

    let wire = Wire::start(world.command(&name));
    let time = |title: &str, status: &str, protein: usize| {
        let plan = |round: usize| {
            let targets = json!({"kcal": {"min": 450 + round, "max": 510 + round}, "protein_g": {"min": protein + round % 20}, "fat_g": {"max": 25}});
            milliseconds(|| {
                assert!(wire.ask("tools/call", json!({"name": "plan_meal", "arguments": targets})).contains(status))
            })
        };
        println!("{title}: {} ms", cell(summary((0..ROUNDS).map(plan).collect())));
    };
    time("A plan from 100 stocked foods", r#""status":"verified""#, 30);
    time("One that cannot be met", r#""status":"closest""#, 200);
    week(&world, &foods);
    me.call(
        "update_profile",
        json!({"allergies": ["milk", "kiwi"], "diet": "pescatarian", "likes": ["salmon"], "dislikes": ["liver"]}),
    );
    time("With allergies, a diet, likes and dislikes", "plan_id", 30);
}

/// Seven dinners for two, who both have targets and one an allergy, from the built-in dishes, 300 recipes of eight
/// foods, and 100 foods in stock.
fn week(world: &World, foods: &str) {
    let names = [(); 2].map(|()| world.add("Europe/Berlin", Some("cooks")));
    let [me, housemate] = names.clone().map(|name| world.connect(&name));
    me.call("set_targets", json!({"kcal": 2400, "protein_g": 110}));
    housemate.call("set_targets", json!({"kcal": 1800, "protein_g": 80}));
    housemate.call("update_profile", json!({"share_diet": true, "allergies": ["crustaceans"]}));
    let foods: Vec<&str> = foods.split(' ').collect();
    me.stock(&foods.iter().map(|food| (*food, 500)).collect::<Vec<_>>());
    for number in 0..300 {
        let ingredients: Vec<Value> =
            (0..8).map(|part| grams_of(foods[(number * 7 + part * (13 + number / 100)) % 100], 180)).collect();
        me.call("save_recipe", json!({"name": format!("dish {number}"), "servings": 4, "ingredients": ingredients}));
    }
    let wire = Wire::start(world.command(&names[0]));
    let asked = json!({"name": "plan_meal", "arguments": {"from": "tomorrow", "to": world.days_ago(-7), "members": [names[1]]}});
    let plan = |_| milliseconds(|| assert!(wire.ask("tools/call", asked.clone()).contains("cook_servings")));
    println!("Seven dinners for two from 300 recipes: {} ms", cell(summary((0..20).map(plan).collect())));
}
