//! An everyday use of each tool and of each of the dashboard's calls.

use super::household::Household;
use crate::support::*;

/// Words to follow its name, its name, and its arguments for a serial number.
pub type Call = (&'static str, &'static str, fn(&Household, usize) -> Value);

const SOUGHT: [&str; 7] = ["chicken", "oat milk", "tortilla", "peanut buter", "salmon", "ice cream", "beans"];

fn sought(serial: usize) -> &'static str {
    SOUGHT[serial % SOUGHT.len()]
}

/// A time in the last week that no other meal has had near it.
fn lately(home: &Household, serial: usize) -> Value {
    at(&format!("{}T{:02}:30", home.world.days_ago(1 + serial as i32 % 7), 5 + serial % 17))
}

/// A weight that no other has, so that the entry is no duplicate.
fn snack(serial: usize) -> Value {
    meal(&[weighed(50 + serial as u32 % 400, "lecso")]).with(at("now"))
}

fn logged(home: &Household, serial: usize) -> Value {
    home.me.commit(snack(serial).with(lately(home, serial)))
}

fn recipe(serial: usize) -> Value {
    let foods = [("chicken breast, raw", 600), ("rice, dry", 300), ("onion", 150), ("olive oil", 20), ("peas", 200)];
    json!({"name": format!("pilaf {serial}"), "servings": 4, "ingredients": foods.map(|(food, g)| grams_of(food, g))})
}

fn saved_recipe(home: &Household, serial: usize) -> Value {
    home.me.call("save_recipe", recipe(serial))["food_id"].clone()
}

fn week_plan(home: &Household) -> Value {
    home.me.call("plan_meal", home.week())
}

fn groceries() -> Vec<Value> {
    ["carrots", "cheddar", "eggs", "pasta, dry", "apples"].map(|food| grams_of(food, 500)).into()
}

fn last(home: &Household, days: i32) -> Value {
    json!({"from": home.world.days_ago(days - 1), "to": home.world.days_ago(0)})
}

fn trends_view(home: &Household, days: i32) -> Value {
    last(home, days).with(json!({"include": ["top_foods", "period_targets", "limits"]}))
}

fn typed_meal(serial: usize) -> Value {
    let item = |id| json!({"ingredients": [{"food_id": id, "amount": 50 + serial % 200, "unit": "g"}]});
    json!({"items": (["usda_09040", "usda_01009", "usda_20045"].map(item)), "accept": ["duplicate"]})
}

fn stocking(serial: usize) -> Value {
    json!({"action": "stock", "item": grams_of("carrots", 500), "request_id": format!("stock {serial}")})
}

pub const TOOLS: &[Call] = &[
    ("", "log_food", |home, serial| {
        home.meal(serial).with(at(&format!("{}T22:30", home.world.days_ago(1 + serial as i32))))
    }),
    (", a repeat", "log_food", |home, serial| {
        let id = logged(home, serial)["log_id"].clone();
        json!({"utterance": "the same again", "items": [{"said": "the same again", "same_as": id}]})
    }),
    ("", "commit_log", |home, serial| json!({"staging_id": home.me.preview(snack(serial))["staging_id"]})),
    ("", "supersede_log", |home, serial| {
        let entry = logged(home, serial);
        let changes = json!([{"item_id": entry["items"][0]["id"], "amount": 45}]);
        json!({"log_id": entry["log_id"], "utterance": "it was 45 g", "changes": changes})
    }),
    ("", "rename_meal", |home, serial| json!({"meal_id": logged(home, serial)["meal"]["id"], "name": "Tea"})),
    ("", "remove_entry", |home, serial| json!({"id": logged(home, serial)["log_id"]})),
    ("", "get_day", |home, _| json!({"date": home.world.days_ago(10)})),
    ("", "search_log", |_, serial| json!({"query": sought(serial)})),
    (", a month", "get_trends", |_, _| json!({})),
    (", a year's worst days", "get_trends", |home, _| last(home, 365).with(json!({"nutrient": "sodium"}))),
    (", a year with everything", "get_trends", |home, _| {
        let parts = ["micronutrients", "top_foods", "quality", "limits", "eating_windows", "missing_meals"];
        last(home, 365).with(json!({"include": parts}))
    }),
    ("", "update_profile", |_, serial| json!({"likes": [sought(serial)]})),
    ("", "search_foods", |_, serial| json!({"query": sought(serial)})),
    ("", "save_food", |_, serial| json!({"name": format!("granola {serial}"), "nutrition": usual()})),
    ("", "save_recipe", |_, serial| recipe(serial)),
    ("", "set_targets", |_, serial| json!({"kcal": 2000 + serial % 300})),
    ("", "log_measurement", |_, _| json!({"kind": "weight", "value": 84.2, "unit": "kg"})),
    ("", "mark_day", |_, _| json!({"date": "yesterday", "status": "complete"})),
    ("", "get_profile", |_, _| json!({})),
    ("", "save_note", |_, serial| json!({"key": "knee", "text": format!("Sore for {serial} days")})),
    (
        "",
        "log_sets",
        |_, _| json!({"sets": [{"exercise": "squat", "reps": 5, "weight": 60, "unit": "kg", "count": 3}]}),
    ),
    ("", "get_training", |_, _| json!({})),
    (
        "",
        "update_pantry",
        |_, _| json!({"changes": Vec::from_iter(groceries().iter().map(|food| food.with(json!({"action": "add"}))))}),
    ),
    ("", "get_pantry", |_, _| json!({})),
    (", a meal", "plan_meal", |_, _| json!({"kcal": {"min": 550, "max": 650}, "protein_g": {"min": 35}})),
    (", a week for two", "plan_meal", |home, _| home.week()),
    (", keeping it", "plan_meal", |home, _| json!({"keep": week_plan(home)["plan_id"]})),
    (", a swap", "plan_meal", |home, _| json!({"swap": week_plan(home)["meals"][2]["id"]})),
    (
        ", a cart",
        "shop",
        |home, serial| json!({"action": "propose", "food_id": saved_recipe(home, serial), "scale": 90}),
    ),
    (", a trip", "shop", |home, _| {
        home.put_on_list(&groceries());
        json!({"action": "bought", "items": groceries()})
    }),
    ("", "cost_recipe", |home, serial| json!({"food_id": saved_recipe(home, serial)})),
    ("", "manage_data", |_, _| json!({"action": "status"})),
];

pub const PAGE_ACTIONS: &[Call] = &[
    ("", "page_facts", |_, _| json!({})),
    (": Day", "get_day", |home, _| json!({"date": home.world.days_ago(10), "include": ["removed", "warnings"]})),
    (": Trends, a month", "get_trends", |home, _| trends_view(home, 30)),
    (": Trends, a year", "get_trends", |home, _| trends_view(home, 365)),
    (": Body, a year", "get_profile", |home, _| last(home, 365)),
    (": Training, a year", "get_training", |home, _| last(home, 365)),
    (": Week", "read_plans", |_, _| json!({})),
    (": List", "shop", |_, _| json!({"action": "list"})),
    (": Pantry", "get_pantry", |_, _| json!({"include": ["spending"]})),
    (": Recipes", "search_foods", |_, _| json!({"query": " recipe", "limit": 50})),
    (": suggestions", "find_foods", |_, _| json!({"meal_type": "breakfast"})),
    (": as one types", "find_foods", |_, serial| json!({"query": sought(serial)[..2 + serial % 4]})),
    ("", "list_units", |_, _| json!({"food": "banana", "food_id": "usda_09040"})),
    ("", "enter_meal", |_, serial| typed_meal(serial)),
    ("", "show_draft", |home, serial| json!({"staging_id": home.me.preview(snack(serial))["staging_id"]})),
    ("", "enter_draft", |home, serial| json!({"staging_id": home.me.preview(snack(serial))["staging_id"]})),
    ("", "edit_meal", |home, serial| {
        let entry = logged(home, serial);
        json!({"meal_id": entry["meal"]["id"], "changes": [{"item_id": entry["items"][0]["id"], "amount": 45}]})
    }),
    ("", "take_back", |home, serial| json!({"remove": [logged(home, serial)["log_id"]]})),
    ("", "change_kitchen", |_, serial| stocking(serial)),
    ("", "undo_kitchen", |home, serial| {
        home.page.call("change_kitchen", stocking(serial));
        json!({"of": stocking(serial)["request_id"]})
    }),
];
