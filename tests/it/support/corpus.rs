//! Scores the meals in `tests/corpus`, each sent as the first call of a member with no history.

use std::collections::{BTreeMap, HashMap};

use super::*;

pub const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/corpus");

#[derive(Default)]
pub struct Scores {
    /// Hits and tries, by measure and then by tag. Every case has the tag `all`.
    pub counts: BTreeMap<String, BTreeMap<String, (u32, u32)>>,
    /// A line for each case that lost a point.
    pub losses: Vec<String>,
}

pub fn cases_in(folder: &str) -> Vec<Value> {
    let mut files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
    files.sort();
    let text: String = files.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Whether more of this measure is better. Questions are only counted.
pub fn is_good(measure: &str) -> Option<bool> {
    (!measure.starts_with("question")).then(|| {
        !["handed back for figures", "blocked or held"].contains(&measure) && !measure.ends_with("silently wrong")
    })
}

/// Committed, with its energy or a macro further from the label than both 30% and a floor. A macro that the entry
/// gives as unknown is not wrong. Outside America a label's carbs may count fibre or not, so either will do.
pub fn is_silently_wrong(case: &Value, reply: &Value) -> bool {
    let totals = &reply["totals"];
    let is_american = case["timezone"].as_str().is_none_or(|zone| zone.starts_with("America/"));
    let is_off = |(figure, floor): (&str, f64)| match (totals[figure].as_f64(), case[figure].as_f64()) {
        (Some(found), Some(label)) if !totals["incomplete"].to_string().contains(figure) => {
            let fibre = totals["fiber_g"].as_f64().filter(|_| figure == "carbs_g" && !is_american).unwrap_or(0.0);
            [found, found + fibre].iter().all(|counted| (counted - label).abs() > f64::max(floor, 0.3 * label))
        }
        _ => false,
    };
    reply["status"] == "committed"
        && [("kcal", 60.0), ("protein_g", 10.0), ("carbs_g", 10.0), ("fat_g", 10.0)].into_iter().any(is_off)
}

impl Scores {
    fn mark(&mut self, measure: &str, is_hit: bool, case: &Value, reply: &Value) {
        for tag in case["tags"].list().iter().map(Json::text).chain(["all"]) {
            let (hits, tries) = self.counts.entry(measure.into()).or_default().entry(tag.into()).or_default();
            (*hits, *tries) = (*hits + u32::from(is_hit), *tries + 1);
        }
        if is_good(measure) == Some(!is_hit) {
            let (id, utterance) = (case["id"].text(), &case["args"]["utterance"]);
            self.losses.push(format!("{measure} | {id} | {utterance} | {} | {}", kcal_of(reply), findings(reply)));
        }
    }

    fn judge(&mut self, case: &Value, reply: &Value) {
        let status = reply["status"].text();
        let wants_figures = reply["problems"].list().iter().any(|problem| problem["code"] == "unresolved_food");
        self.mark("handed back for figures", wants_figures, case, reply);
        if case["expect"] == "question" {
            self.mark("asked where it was worth it", status == "needs_answer", case, reply);
        } else {
            self.mark("logged in one call", status == "committed", case, reply);
        }
        self.mark("blocked or held", !wants_figures && ["blocked", "ready"].contains(&status), case, reply);
        self.mark("silently wrong", is_silently_wrong(case, reply), case, reply);
        for problem in reply["problems"].list().iter().filter(|_| status == "needs_answer") {
            let rule = problem.get("kind").unwrap_or(&problem["code"]).text();
            self.mark(&format!("questions: {rule}"), true, case, reply);
        }
    }

    /// Seeds faults into one case in `fault_step`.
    pub fn of_cases(world: &World, cases: &[Value], fault_step: usize) -> Self {
        let (mut scores, mut members) = (Self::default(), HashMap::new());
        for (turn, case) in cases.iter().enumerate() {
            let zone = case["timezone"].text();
            let member = members.entry(zone.to_owned()).or_insert_with(|| world.member_in(zone));
            let reply = member.log_and_remove(&case["args"]);
            scores.judge(case, &reply);
            if turn % fault_step == 0 {
                for fault in seeded_faults(&case["args"], &reply, turn / fault_step) {
                    let faulty = member.log_and_remove(&fault.arguments);
                    scores.mark(&format!("stopped: {}", fault.kind), fault.is_stopped(&reply, &faulty), case, &faulty);
                }
            }
        }
        scores
    }

    /// The meals that intake is tuned on, and the fortnights.
    pub fn of_corpus(world: &World, fault_step: usize) -> Self {
        let mut scores = Self::of_cases(world, &cases_in(CORPUS), fault_step);
        scores.of_fortnights(world);
        scores
    }

    /// Each is one member's fortnight, of which the second week is judged. Whatever is asked is agreed to.
    fn of_fortnights(&mut self, world: &World) {
        for file in std::fs::read_dir(format!("{CORPUS}/fortnights")).unwrap() {
            let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
            let mut steps = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
            let member = world.member_in(steps.next().unwrap()["timezone"].text());
            for step in steps {
                if step["tool"] != "log_food" {
                    member.call(
                        step["tool"].text(),
                        step["args"].with(json!({"accept": ["implausible", "energy_mismatch"]})),
                    );
                    continue;
                }
                let reply = member.log(step["args"].clone());
                if step["args"]["at"].text() >= "2026-03-09" {
                    let case = step.with(json!({"id": "fortnight", "tags": []}));
                    self.mark("week two in one call", reply["status"] == "committed", &case, &reply);
                    self.mark("week two silently wrong", is_silently_wrong(&case, &reply), &case, &reply);
                }
                if reply["status"] != "blocked" {
                    member.confirm(&reply);
                }
            }
        }
    }
}

impl Member {
    /// Leaves the diary as it was. A refusal reads as a block.
    pub fn log_and_remove(&self, arguments: &Value) -> Value {
        let reply = self.try_call("log_food", arguments.clone()).unwrap_or_else(|refusal| {
            assert_ne!(refusal.code, "internal", "{arguments}: {}", refusal.message);
            json!({"status": "blocked", "problems": [{"code": refusal.code}], "items": []})
        });
        if reply["status"] == "committed" {
            self.call("remove_entry", json!({"id": reply["log_id"]}));
        }
        reply
    }
}
