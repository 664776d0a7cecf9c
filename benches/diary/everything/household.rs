//! A couple's diary, reached in every way. A usual one has five years, 30 recipes, 30 labels and 40 foods in stock.

use std::cell::Cell;

use crate::support::*;
use crate::wire::Wire;
use crate::{TEMPLATE_DAYS, repeat_history};

const FIFTY_YEARS: usize = 18_250;
const SAVED_FOODS: usize = 300;
const STOCKED_FOODS: usize = 400;
const FOODS_A_TRIP: usize = 30;
/// The most changes that one call takes.
const CHANGES: usize = 50;

pub struct Household {
    pub wire: Wire,
    pub page: Page,
    pub remote: Remote,
    pub token: String,
    /// For what is not timed.
    pub me: Member,
    pub names: [String; 2],
    /// The corpus's meals that log in one call.
    pub meals: Vec<Value>,
    pub serial: Cell<usize>,
    pub world: World,
}

impl Household {
    pub fn new() -> Self {
        let world = World::new().unchecked();
        let names = [(); 2].map(|()| world.add("America/Chicago", Some("home")));
        let command = || world.command(&names[0]);
        let me = world.connect(&names[0]);
        let corpus = std::fs::read_to_string("tests/corpus/american_brief.jsonl").unwrap();
        let is_clean = |meal: &Value| {
            let draft = me.preview(meal.with(at("today")));
            draft["status"] == "ready" && draft["not_logged"] == json!([])
        };
        let meals = corpus.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["args"].clone());
        Self {
            meals: meals.filter(is_clean).collect(),
            token: world.run(&["token", "create", &names[0]]).trim().into(),
            wire: Wire::start(command()),
            page: Page::start(command()),
            remote: Remote::start(command(), &[]),
            serial: Cell::default(),
            me,
            names,
            world,
        }
    }

    pub fn large() -> Self {
        let home = Self::new();
        let foods = home.world.sql(&format!(
            "select string_agg(food_id, ' ') from (select food_id from readings where not stand_in \
             group by 1 order by md5(food_id) limit {STOCKED_FOODS}) some_foods"
        ));
        let foods: Vec<&str> = foods.split(' ').collect();
        home.names.iter().for_each(|name| home.live_template_days(&home.world.connect(name)));
        home.save_foods(&foods);
        home.shop_and_plan(&foods);
        repeat_history(&home.world, FIFTY_YEARS, include_str!("more_history.sql"));
        let stock: Vec<Value> = foods.iter().map(|food| change("add", food, 500).with(json!({"price": 3}))).collect();
        stock.chunks(CHANGES).for_each(|changes| drop(home.me.change_stock(changes)));
        home
    }

    pub fn run(&self, words: &[&str]) -> String {
        succeeds(self.world.command(&self.names[0]).args(words))
    }

    pub fn meal(&self, serial: usize) -> Value {
        self.meals[serial % self.meals.len()].clone()
    }

    fn live_template_days(&self, member: &Member) {
        let body = json!({"sex": "male", "birth_date": "1950-05-04", "height_cm": 180, "watch": ["sodium"]});
        member.call("update_profile", body.with(json!({"allergies": ["peanuts"], "share_diet": true})));
        member.call("update_profile", json!({"avoids": ["pork"], "dislikes": ["liver", "olives", "mushrooms"]}));
        member.call("set_targets", json!({"from": "1990-01-01", "kcal": 2200, "protein_g": 120, "water_ml": 2000}));
        for days_back in 1..=TEMPLATE_DAYS {
            let date = self.world.days_ago(days_back as i32);
            for (slot, hour) in ["08", "12", "16", "19"].into_iter().enumerate() {
                member.commit(self.meal(days_back * 4 + slot).with(at(&format!("{date}T{hour}:00"))));
            }
            for (kind, value, unit) in [("weight", 84 + days_back % 2, "kg"), ("water", 900, "ml"), ("steps", 8000, "")]
            {
                let unit = Some(unit).filter(|unit| !unit.is_empty());
                member.call("log_measurement", json!({"kind": kind, "value": value, "unit": unit, "at": date}));
            }
            let lift = |exercise| json!({"exercise": exercise, "reps": 5, "weight": 60, "unit": "kg", "count": 3});
            if days_back % 2 == 0 {
                member.call("log_sets", json!({"sets": (["squat", "bench press"].map(lift)), "at": date}));
            }
        }
        member.call("set_targets", json!({"weight": 78, "weight_unit": "kg", "per_week": 0.25}));
    }

    fn save_foods(&self, foods: &[&str]) {
        for number in 0..SAVED_FOODS {
            let food = |part: usize| grams_of(foods[(number * 7 + part * 13) % foods.len()], 180);
            let ingredients: Vec<Value> = (0..8).map(food).collect();
            let recipe = json!({"name": format!("dish {number}"), "servings": 4, "ingredients": ingredients});
            self.me.call("save_recipe", recipe);
            self.me.call("save_food", json!({"name": format!("brand {number} bar"), "nutrition": usual()}));
        }
    }

    /// Three weeks of plans and shopping, all used up. The history's copies put them in the past.
    fn shop_and_plan(&self, foods: &[&str]) {
        for (week, trip) in foods.chunks(FOODS_A_TRIP).take(3).enumerate() {
            let plan = self.me.call("plan_meal", self.week());
            let items: Vec<Value> = trip.iter().map(|food| grams_of(food, 500).with(json!({"price": 3}))).collect();
            self.put_on_list(&items);
            self.me.call("shop", json!({"action": "bought", "items": items, "total": 95 + week}));
            self.me.change_stock(&Vec::from_iter(trip.iter().map(|food| change("use", food, 500))));
            self.me.call("plan_meal", json!({"keep": plan["plan_id"]}));
        }
    }

    pub fn put_on_list(&self, items: &[Value]) {
        let cart = self.me.call("shop", json!({"action": "propose", "items": items}))["cart_id"].clone();
        self.page.call("change_kitchen", json!({"action": "approve", "cart_id": cart, "request_id": cart}));
    }

    /// Asks for a week of dinners for both.
    pub fn week(&self) -> Value {
        json!({"from": "tomorrow", "to": self.world.days_ago(-7), "members": [self.names[1]]})
    }
}
