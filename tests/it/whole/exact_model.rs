//! A small model of the diary and the pantry in whole numbers, run beside the real server through random steps.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::*;

const DAYS: [&str; 3] = ["2025-06-09", DAY, "2025-06-11"];
/// With tenths of a kcal in 100 g.
const FOODS: [(&str, i64); 3] = [("lecso", 1995), ("ugali", 2037), ("glorp", 2101)];
/// Energy is counted in these parts of a tenth, so that halves, thirds and quarters stay exact.
const PARTS: i64 = 1200;
const BATCH_GRAMS: i64 = 600;

#[derive(Clone, Debug)]
enum Step {
    Log { foods: Vec<(usize, i64, i64)>, day: usize, into: Option<Index> },
    EatBatch { batch: Index, divisor: i64, day: usize },
    Retry(Index),
    Correct(Index, i64),
    Move(Index, usize),
    Remove(Index),
    Restore(Index),
    Cook(usize),
    Stock(usize, i64),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let (food, grams, day) = (0..FOODS.len(), (1..50i64).prop_map(|sixes| 6 * sixes), 0..DAYS.len());
    let portions = prop::collection::vec((food.clone(), grams.clone(), 1..4i64), 1..4);
    let step = prop_oneof![
        4 => (portions, day.clone(), any::<Option<Index>>()).prop_map(|(foods, day, into)| Step::Log { foods, day, into }),
        2 => (any::<Index>(), 2..5i64, day.clone()).prop_map(|(batch, divisor, day)| Step::EatBatch { batch, divisor, day }),
        1 => any::<Index>().prop_map(Step::Retry),
        2 => (any::<Index>(), grams.clone()).prop_map(|(log, grams)| Step::Correct(log, grams)),
        2 => (any::<Index>(), day).prop_map(|(log, day)| Step::Move(log, day)),
        3 => any::<Index>().prop_map(Step::Remove),
        3 => any::<Index>().prop_map(Step::Restore),
        1 => food.clone().prop_map(Step::Cook),
        3 => (food, -200..700i64).prop_map(|(food, grams)| Step::Stock(food, grams)),
    ];
    prop::collection::vec(step, 50)
}

#[derive(Clone)]
struct Portion {
    food: usize,
    grams: i64,
    divisor: i64,
    batch: Option<usize>,
}

impl Portion {
    fn energy(&self) -> i64 {
        FOODS[self.food].1 * self.grams * (PARTS / 100) / self.divisor
    }
}

#[derive(Clone)]
struct Log {
    reply: Value,
    day: usize,
    portions: Vec<Portion>,
    is_live: bool,
    is_corrected: bool,
    /// What it holds of each food's stock.
    taken: [i64; 3],
    /// The stock when it was first logged, which is all that a correction or a restore may draw on.
    stock_then: [i64; 3],
}

#[derive(Default)]
struct Model {
    logs: Vec<Log>,
    stock: [i64; 3],
    /// Each one's id and food.
    batches: Vec<(Value, usize)>,
}

fn rounded(energy: i64) -> Option<f64> {
    Some(((energy + PARTS / 2) / PARTS) as f64 / 10.0)
}

impl Model {
    fn live(&self) -> impl Iterator<Item = &Log> {
        self.logs.iter().filter(|log| log.is_live)
    }

    fn twelfths_eaten(&self, batch: usize) -> i64 {
        self.live()
            .flat_map(|log| &log.portions)
            .filter(|portion| portion.batch == Some(batch))
            .map(|portion| 12 / portion.divisor)
            .sum()
    }

    fn draw(&mut self, at: usize) {
        let log = &mut self.logs[at];
        for portion in log.portions.iter().filter(|portion| portion.batch.is_none()) {
            let at_hand = self.stock[portion.food].min(log.stock_then[portion.food] - log.taken[portion.food]);
            let grams = (portion.grams / portion.divisor).min(at_hand);
            self.stock[portion.food] -= grams;
            log.taken[portion.food] += grams;
        }
        log.is_live = true;
    }

    fn release(&mut self, at: usize) {
        self.logs[at].is_live = false;
        for (stock, grams) in self.stock.iter_mut().zip(&mut self.logs[at].taken) {
            *stock += std::mem::take(grams);
        }
    }

    fn add(&mut self, reply: Value, day: usize, portions: Vec<Portion>, stock_then: [i64; 3]) {
        self.logs.push(Log { reply, day, portions, is_live: true, is_corrected: false, taken: [0; 3], stock_then });
        self.draw(self.logs.len() - 1);
    }

    fn supersede(&mut self, me: &Member, at: usize, change: Value, edit: impl FnOnce(&mut Log)) {
        let mut log = self.logs[at].clone();
        let arguments = json!({"log_id": log.reply["log_id"], "utterance": "like this"}).with(change);
        if !log.is_live {
            me.refused("conflict", "supersede_log", arguments);
            return;
        }
        edit(&mut log);
        self.release(at);
        self.logs[at].is_corrected = true;
        self.add(me.confirm(&me.call("supersede_log", arguments)), log.day, log.portions, log.stock_then);
    }

    fn set_live(&mut self, me: &Member, at: usize, restore: bool) {
        let log = self.logs[at].clone();
        let arguments = json!({"id": log.reply["log_id"], "restore": restore});
        let Portion { batch, divisor, .. } = log.portions[0];
        let overdraws =
            restore && !log.is_live && batch.is_some_and(|batch| self.twelfths_eaten(batch) + 12 / divisor > 12);
        if log.is_corrected && restore {
            // That undoes the correction, which `corrections.rs` follows through stock and batches.
            return;
        } else if log.is_corrected || overdraws {
            me.refused("conflict", "remove_entry", arguments);
            return;
        }
        if let Err(refusal) = me.try_call("remove_entry", arguments) {
            assert!(log.is_live && restore && refusal.message.contains("counts already"), "{}", refusal.message);
        }
        match (log.is_live, restore) {
            (true, false) => self.release(at),
            (false, true) => self.draw(at),
            _ => {}
        }
    }

    fn take(&mut self, me: &Member, step: Step) {
        let photo = |name: &str, amount, unit, divisor| json!({"from_photo": true, "fraction": format!("1/{divisor}"), "ingredients": [{"food": name, "amount": amount, "unit": unit}]});
        let count = self.logs.len();
        match step {
            Step::Log { foods, day, into } => {
                let items: Value =
                    foods.iter().map(|(food, grams, divisor)| photo(FOODS[*food].0, *grams, "g", *divisor)).collect();
                let host = into.filter(|_| count > 0).map(|log| log.get(&self.logs)).filter(|log| log.is_live);
                let (day, meal_id) = host.map_or((day, Value::Null), |log| (log.day, log.reply["meal"]["id"].clone()));
                let reply = me.commit(json!({"utterance": "", "items": items, "at": DAYS[day], "meal_id": meal_id}));
                self.add(
                    reply,
                    day,
                    foods
                        .into_iter()
                        .map(|(food, grams, divisor)| Portion { food, grams, divisor, batch: None })
                        .collect(),
                    self.stock,
                );
            }
            Step::Cook(food) => {
                let ingredients = json!([{"food": FOODS[food].0, "amount": BATCH_GRAMS, "unit": "g"}]);
                self.batches.push((me.call("save_recipe", json!({"name": "pot", "batch": true, "ingredients": ingredients}))["food_id"].clone(), food));
                self.stock[food] = (self.stock[food] - BATCH_GRAMS).max(0);
            }
            Step::Stock(food, grams) => {
                me.change_stock(&[change(
                    if grams < 0 { "use" } else { "add" },
                    FOODS[food].0,
                    grams.unsigned_abs() as u32 + 1,
                )]);
                self.stock[food] = (self.stock[food] + if grams < 0 { grams - 1 } else { grams + 1 }).max(0);
            }
            Step::EatBatch { batch, divisor, day } if !self.batches.is_empty() => {
                let (batch, (id, food)) = (batch.index(self.batches.len()), batch.get(&self.batches).clone());
                let draft = me.log(json!({"utterance": "", "items": [photo("pot", 1, "whole", divisor).having(json!({"food_id": id}))], "at": DAYS[day]}));
                assert_eq!(
                    findings(&draft).contains("batch_exhausted"),
                    self.twelfths_eaten(batch) + 12 / divisor > 12
                );
                self.add(
                    me.confirm(&draft),
                    day,
                    vec![Portion { food, grams: BATCH_GRAMS, divisor, batch: Some(batch) }],
                    self.stock,
                );
            }
            Step::EatBatch { .. } => {}
            _ if count == 0 => {}
            Step::Retry(log) => {
                let first = &log.get(&self.logs).reply;
                assert_eq!(
                    me.call("commit_log", json!({"staging_id": first["staging_id"]}))["log_id"],
                    first["log_id"]
                );
            }
            Step::Correct(log, _) if log.get(&self.logs).portions[0].batch.is_some() => {}
            Step::Correct(log, grams) => {
                let changes =
                    json!({"changes": [{"item_id": log.get(&self.logs).reply["items"][0]["id"], "amount": grams}]});
                self.supersede(me, log.index(count), changes, |log| log.portions[0].grams = grams);
            }
            Step::Move(log, day) => self.supersede(me, log.index(count), at(DAYS[day]), |log| log.day = day),
            Step::Remove(log) => self.set_live(me, log.index(count), false),
            Step::Restore(log) => self.set_live(me, log.index(count), true),
        }
    }

    fn is_found_by(&self, me: &Member) {
        for (food, (name, _)) in FOODS.iter().enumerate() {
            let (mut found, mut cursor) = (Vec::new(), Value::Null);
            while found.is_empty() || !cursor.is_null() {
                let page = me.call("search_log", json!({"query": name, "limit": 3, "cursor": cursor}));
                found.push(page["meals"].each("/id"));
                cursor = page["next_cursor"].clone();
            }
            let mut found: Vec<&str> = found.iter().flat_map(|page| page.list()).map(|id| id.text()).collect();
            found.sort_unstable();
            let has_it =
                |log: &&Log| log.portions.iter().any(|portion| portion.food == food && portion.batch.is_none());
            let wanted: BTreeSet<&str> = self.live().filter(has_it).map(|log| log.reply["meal"]["id"].text()).collect();
            assert_eq!(found, Vec::from_iter(wanted));
        }
    }

    fn agrees_with(&self, me: &Member) {
        let energy = |is_counted: &dyn Fn(&Log) -> bool| {
            rounded(self.live().filter(|log| is_counted(log)).flat_map(|log| &log.portions).map(Portion::energy).sum())
        };
        let kcal = |of: &Value| of["totals"]["kcal"].as_f64();
        let trends = me.call("get_trends", json!({"from": DAYS[0], "to": DAYS[2]}));
        assert_eq!(kcal(&trends), energy(&|_| true));
        for (at, date) in DAYS.iter().enumerate() {
            let (day, mut items) = (me.day(date), BTreeMap::new());
            assert_eq!([kcal(&day), kcal(&trends["periods"][at])], [energy(&|log| log.day == at); 2]);
            for meal in day["meals"].list() {
                assert_eq!(kcal(meal), energy(&|log| log.reply["meal"]["id"] == meal["id"]));
                items.extend(
                    meal["logs"]
                        .list()
                        .iter()
                        .map(|log| (log["id"].text(), log["items"].list().iter().map(kcal).collect::<Vec<_>>())),
                );
            }
            let wanted = self.live().filter(|log| log.day == at);
            assert_eq!(
                items,
                wanted
                    .map(|log| (
                        log.reply["log_id"].text(),
                        log.portions.iter().map(|portion| rounded(portion.energy())).collect()
                    ))
                    .collect()
            );
        }
        let stocked = FOODS.iter().zip(self.stock).filter(|(_, grams)| *grams > 0);
        assert_eq!(me.pantry(), stocked.map(|((name, _), grams)| (*name, grams)).collect::<Value>());
        for (batch, (id, _)) in self.batches.iter().enumerate() {
            let left = me.call("search_foods", json!({"food_id": id}))["foods"][0]["left"]["pct"].as_f64();
            assert_eq!(left, rounded((12 - self.twelfths_eaten(batch)).max(0) * 1000 * PARTS / 12));
        }
    }
}

#[test]
fn totals_and_stock_agree_at_every_level_after_every_step() {
    let world = World::new();
    for_all(3, steps(), |steps| {
        let (me, mut model) = (world.member_in("Europe/Berlin"), Model::default());
        for (name, tenths) in FOODS {
            me.call(
                "save_food",
                json!({"name": name, "nutrition": usual().with(json!({"kcal": tenths as f64 / 10.0}))}),
            );
        }
        for step in steps {
            model.take(&me, step);
            model.agrees_with(&me);
        }
        model.is_found_by(&me);
    });
}
