//! Random pantries, targets and allergies, with every plan recomputed from the data files.

use std::cell::Cell;
use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::subsequence;

use crate::support::*;

const NUTRIENTS: [&str; 4] = ["kcal", "protein_g", "carbs_g", "fat_g"];
/// Each with the most that someone would put on one plate.
const FOODS: [(&str, u32); 26] = [
    ("boneless chicken breast", 300),
    ("ground beef", 200),
    ("salmon", 220),
    ("shrimp", 220),
    ("tuna", 180),
    ("egg", 200),
    ("tofu", 300),
    ("lentils", 300),
    ("greek yogurt", 300),
    ("cheddar", 80),
    ("milk", 300),
    ("rice", 350),
    ("pasta", 300),
    ("bread", 150),
    ("potato", 400),
    ("oats", 100),
    ("quinoa", 300),
    ("broccoli", 250),
    ("carrot", 200),
    ("spinach", 150),
    ("banana", 240),
    ("apple", 250),
    ("almonds", 50),
    ("peanut butter", 50),
    ("olive oil", 10),
    ("butter", 10),
];

type Row = HashMap<String, String>;

#[derive(Clone, Debug)]
struct Food {
    id: String,
    most: u32,
    /// In thousandths, for 100 g, so that sums are exact.
    figures: [i64; 4],
    allergens: String,
    is_vegetarian: bool,
    /// So its generic row does not settle what it holds.
    is_made: bool,
}

fn foods() -> Vec<Food> {
    let rows = |bytes: &mut dyn std::io::Read| {
        csv::Reader::from_reader(bytes).deserialize().map(Result::unwrap).collect::<Vec<Row>>()
    };
    let usda = rows(&mut flate2::read::GzDecoder::new(&include_bytes!("../../../data/sources/usda/foods.csv.gz")[..]));
    let concepts = rows(&mut &include_bytes!("../../../data/foods/concepts.csv")[..]);
    let readings = rows(&mut &include_bytes!("../../../data/foods/readings.csv")[..]);
    let food = |(name, most): (&str, u32)| {
        let concept = concepts.iter().find(|row| row["name"] == name).unwrap();
        let reading = readings.iter().find(|row| row["concept"] == concept["id"]).unwrap();
        let row = usda.iter().find(|row| row["id"] == reading["food_id"]).unwrap();
        Food {
            id: row["id"].clone(),
            most,
            figures: ["kcal", "protein_g", "carbs_g", "fat_g"]
                .map(|column| (row[column].parse::<f64>().unwrap() * 1000.0).round() as i64),
            allergens: reading["allergens"].clone(),
            is_vegetarian: reading["diet"].starts_with("veg"),
            is_made: ["tofu", "bread", "peanut butter"].contains(&name),
        }
    };
    FOODS.map(food).into()
}

fn total(plate: &[(&Food, i64)], nutrient: usize) -> f64 {
    plate.iter().map(|(food, grams)| food.figures[nutrient] * grams).sum::<i64>() as f64 / 1e5
}

#[test]
fn a_verified_plan_holds_and_nearly_every_feasible_one_is_verified() {
    let (world, foods) = (World::new(), foods());
    let me = world.member_in("UTC");
    let (feasible, found) = (Cell::new(0), Cell::new(0));
    let cases = (
        subsequence(foods.clone(), 3..14).prop_shuffle(),
        prop::collection::vec((0.25..1.0f64, 0..300u32), 14),
        subsequence(vec!["milk", "gluten", "eggs", "nuts", "peanuts", "fish", "soy", "crustaceans"], 0..3),
        prop::bool::weighted(0.2),
        subsequence(vec![0, 1, 2, 3], 1..=4),
        prop_oneof![4 => Just([1.0; 4]), 1 => [0.2..3.0f64, 0.2..3.0f64, 0.2..3.0f64, 0.2..3.0f64]],
    );
    for_all(100, cases, |(stocked, sizes, allergies, is_vegetarian, bounded, skew)| {
        let suits = |food: &Food| {
            (food.is_vegetarian || !is_vegetarian)
                && !food.allergens.split('|').any(|allergen| allergies.contains(&allergen))
        };
        let helpings: Vec<(&Food, i64)> = stocked
            .iter()
            .zip(&sizes)
            .map(|(food, (share, _))| (food, (f64::from(food.most) * share) as i64))
            .collect();
        let stock: HashMap<&str, i64> = helpings
            .iter()
            .zip(&sizes)
            .map(|((food, grams), (_, spare))| (food.id.as_str(), grams + i64::from(*spare)))
            .collect();
        me.change_stock(
            &foods
                .iter()
                .map(|food| change("set", &food.id, stock.get(food.id.as_str()).map_or(0, |grams| *grams as u32)))
                .collect::<Vec<_>>(),
        );
        let profile =
            if allergies.is_empty() { json!({"clear": ["allergies"]}) } else { json!({"allergies": allergies}) };
        me.call("update_profile", profile.with(json!({"diet": if is_vegetarian { "vegetarian" } else { "omnivore" }})));

        let is_usable = |food: &Food| suits(food) && (allergies.is_empty() || !food.is_made);
        let witness: Vec<_> = helpings.iter().copied().filter(|(food, _)| is_usable(food)).take(4).collect();
        let bounds = |nutrient: usize| {
            let aim = total(&witness, nutrient) * skew[nutrient];
            ((aim * 0.95).floor(), (aim * 1.05).ceil())
        };
        let targets: Value =
            bounded.iter().map(|at| (NUTRIENTS[*at], json!({"min": bounds(*at).0, "max": bounds(*at).1}))).collect();
        let plan = me.call("plan_meal", targets);

        let portion = |item: &Value| {
            (foods.iter().find(|food| item["food_id"] == food.id).unwrap(), item["grams"].as_i64().unwrap())
        };
        let plate: Vec<_> = plan["items"].list().iter().map(portion).collect();
        assert!(plate.iter().all(|(food, grams)| suits(food) && *grams <= stock[food.id.as_str()]), "{plan}");
        let to_buy = plan["shortfall"].each("/food_id");
        assert!(foods.iter().all(|food| suits(food) || !to_buy.list().contains(&json!(food.id))), "{plan}");
        assert!((plan["totals"]["kcal"].as_f64().unwrap() - total(&plate, 0)).abs() < 0.051);
        let is_met =
            !plate.is_empty() && bounded.iter().all(|at| (bounds(*at).0..=bounds(*at).1).contains(&total(&plate, *at)));
        assert_eq!(plan["status"] == "verified", is_met, "{}", plan);
        if skew == [1.0; 4] && !witness.is_empty() {
            feasible.set(feasible.get() + 1);
            found.set(found.get() + u32::from(is_met));
        }
    });
    println!("{} of {} feasible cases were verified", found.get(), feasible.get());
    assert!(feasible.get() > 50 && found.get() * 100 >= feasible.get() * 95);
}

#[test]
fn a_verified_week_holds_for_everyone_and_its_shortfall_covers_it() {
    let (world, foods) = (World::new(), foods());
    let verified = Cell::new(0);
    let recipe = (subsequence(foods.clone(), 3..6), prop::collection::vec(0.3..0.8f64, 6), 1..=4u32);
    let diner = (
        1400..3000u32,
        subsequence(vec!["milk", "gluten", "eggs", "nuts", "fish", "soy"], 0..2),
        prop::bool::weighted(0.15),
    );
    let cases =
        (prop::collection::vec(recipe, 6..10), [diner.clone(), diner], subsequence(foods.clone(), 1..12), 2..=7i32);
    for_all(12, cases, |(recipes, diners, stocked, days)| {
        let household = unique("home");
        let names = [(); 2].map(|()| world.add("UTC", Some(&household)));
        let members = names.clone().map(|name| world.connect(&name));
        for (member, (kcal, allergies, is_vegetarian)) in members.iter().zip(&diners) {
            let diet = if *is_vegetarian { "vegetarian" } else { "omnivore" };
            member.call("update_profile", json!({"allergies": allergies, "diet": diet, "share_diet": true}));
            member.call("set_targets", json!({"kcal": kcal, "protein_g": kcal / 25}));
        }
        let me = &members[0];
        me.change_stock(&stocked.iter().map(|food| change("add", &food.id, 300)).collect::<Vec<_>>());
        let mut pots = HashMap::new();
        for (number, (parts, shares, servings)) in recipes.iter().enumerate() {
            let pot: Vec<(&Food, i64)> = parts
                .iter()
                .zip(shares)
                .map(|(food, share)| (food, (f64::from(food.most * servings) * share) as i64))
                .collect();
            let ingredients: Vec<Value> = pot.iter().map(|(food, grams)| grams_of(&food.id, *grams as u32)).collect();
            let saved = me.call(
                "save_recipe",
                json!({"name": format!("dish {number}"), "servings": servings, "ingredients": ingredients}),
            );
            pots.insert(saved["food_id"].text().to_owned(), (pot, f64::from(*servings)));
        }

        let week = json!({"from": "tomorrow", "to": world.days_ago(-days), "members": [names[1]]});
        let plan = me.call("plan_meal", week);
        let mut holds = plan["meals"].list().len() == days as usize;
        for meal in plan["meals"].list() {
            // A built-in dish is of foods that this test does not know.
            let Some((pot, servings)) = pots.get(meal["food_id"].text()) else {
                holds &= meal["status"] == "verified";
                continue;
            };
            for (portion, (kcal, allergies, is_vegetarian)) in meal["portions"].list().iter().zip(&diners) {
                let suits = |food: &Food| {
                    (food.is_vegetarian || !is_vegetarian)
                        && !food.allergens.split('|').any(|allergen| allergies.contains(&allergen))
                };
                assert!(pot.iter().all(|(food, _)| suits(food)), "{meal}");
                let eaten = |nutrient| total(pot, nutrient) / servings * portion["servings"].as_f64().unwrap();
                assert!((portion["totals"]["kcal"].as_f64().unwrap() - eaten(0)).abs() < 0.051, "{meal}");
                let share = |daily: u32, percent: u32| (f64::from(daily * percent) / 100.0).round();
                let protein = share(kcal / 25, 30);
                let has_label_to_read =
                    diners.iter().any(|diner| !diner.1.is_empty()) && pot.iter().any(|(food, _)| food.is_made);
                let is_met = !has_label_to_read
                    && (share(*kcal, 36)..=share(*kcal, 44)).contains(&eaten(0))
                    && eaten(1) >= protein - (protein / 10.0).round().max(3.0);
                assert_eq!(portion["verified"], is_met, "{meal}");
                holds &= is_met;
            }
        }
        assert_eq!(plan["status"] == "verified", holds, "{plan}");
        verified.set(verified.get() + u32::from(holds));

        for line in plan["shortfall"].list() {
            let food = json!({"food": line["name"], "food_id": line["food_id"], "amount": line["grams"], "unit": "g", "action": "add"});
            me.change_stock(&[food]);
        }
        assert_eq!(me.call("plan_meal", json!({"keep": plan["plan_id"]}))["shortfall"], json!([]));
    });
    assert!(verified.get() >= scaled(12) / 4, "{}", verified.get());
}
