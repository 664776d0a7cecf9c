//! Short ways to say a meal. The made-up foods are in no word list, and have 200 kcal in 100 g.

use super::*;

pub const DAY: &str = "2025-06-10";
pub const NOON: &str = "2025-06-10T12:30";

pub fn figures(kcal: f64, protein: f64, carbs: f64, fat: f64) -> Value {
    json!({"kcal": kcal, "protein_g": protein, "carbs_g": carbs, "fat_g": fat, "source": "llm_knowledge"})
}

pub fn usual() -> Value {
    figures(200.0, 12.0, 20.0, 8.0)
}

pub fn part(food: &str, amount: impl Into<Value>, unit: &str) -> Value {
    json!({"food": food, "amount": amount.into(), "unit": unit, "nutrition": usual()})
}

pub fn item(said: &str, food: &str, amount: impl Into<Value>, unit: &str) -> Value {
    json!({"said": said, "ingredients": [part(food, amount, unit)]})
}

/// An item said as "200 g lecso".
pub fn weighed(grams: u32, food: &str) -> Value {
    item(&format!("{grams} g {food}"), food, grams, "g")
}

/// An item with no figures, for the server to resolve.
pub fn plain(said: &str, food: &str, amount: impl Into<Value>, unit: &str) -> Value {
    item(said, food, amount, unit).rated(Value::Null)
}

pub trait Item {
    /// A copy with these fields set on its first ingredient.
    fn having(&self, fields: Value) -> Value;

    fn sized(&self, grams_per_unit: u32) -> Value {
        self.having(json!({"grams_per_unit": grams_per_unit}))
    }

    fn rated(&self, nutrition: Value) -> Value {
        self.having(json!({"nutrition": nutrition}))
    }
}

impl Item for Value {
    fn having(&self, fields: Value) -> Value {
        let mut copy = self.clone();
        copy["ingredients"][0] = copy["ingredients"][0].with(fields);
        copy
    }
}

/// The arguments of `log_food` for items whose quotes are the whole utterance.
pub fn meal(items: &[Value]) -> Value {
    let quotes: Vec<&str> = items.iter().map(|item| item["said"].text()).collect();
    json!({"utterance": quotes.join(" and "), "items": items, "at": NOON})
}

/// A meal of 100 g of a food with these figures on its label.
pub fn labelled(name: &str, figures: Value) -> Value {
    meal(&[weighed(100, name).rated(usual().with(json!({"source": "user_stated", "per": "100g"})).with(figures))])
}

pub fn salty(name: &str, sodium_mg: u32) -> Value {
    labelled(name, json!({"sodium_mg": sodium_mg}))
}

/// All that a reply passes on, aloud or to the model.
pub fn passed_on(reply: &Value) -> String {
    format!("{} {}", reply["say"].as_str().unwrap_or_default(), reply["next"].text())
}

pub fn at(time: &str) -> Value {
    json!({"at": time})
}

/// What the gate found, in one line: `unclaimed_text:rice variant=50 left:glorp`.
pub fn findings(reply: &Value) -> String {
    let problems = reply["problems"].list().iter().map(|problem| match problem["code"].text() {
        "open_gap" => format!("{}={}", problem["kind"].text(), problem["spread_kcal"]),
        "unclaimed_text" => format!("unclaimed_text:{}", problem["text"].text()),
        code => code.into(),
    });
    let leftovers = reply["not_logged"].as_array().into_iter().flatten().map(|text| format!("left:{}", text.text()));
    problems.chain(leftovers).collect::<Vec<_>>().join(" ")
}

impl Member {
    #[track_caller]
    pub fn log(&self, arguments: Value) -> Value {
        self.call("log_food", arguments)
    }

    #[track_caller]
    pub fn preview(&self, arguments: Value) -> Value {
        self.log(arguments.with(json!({"preview": true})))
    }

    /// Commits a draft, accepting whatever it asks.
    #[track_caller]
    pub fn confirm(&self, draft: &Value) -> Value {
        if draft["status"] == "committed" {
            return draft.clone();
        }
        self.call(
            "commit_log",
            json!({"staging_id": draft["staging_id"], "accept": draft["problems"].each("/code"), "user_said": "yes"}),
        )
    }

    #[track_caller]
    pub fn commit(&self, arguments: Value) -> Value {
        self.confirm(&self.log(arguments))
    }

    #[track_caller]
    pub fn eat(&self, grams: u32, food: &str, time: &str) -> Value {
        self.commit(meal(&[weighed(grams, food)]).with(at(time)))
    }

    pub fn day(&self, date: &str) -> Value {
        self.call("get_day", json!({"date": date}))
    }

    pub fn kcal(&self, date: &str) -> Value {
        self.day(date)["totals"]["kcal"].clone()
    }

    /// Checks the findings for each utterance and its items, and reports every miss together.
    #[track_caller]
    pub fn finds(&self, cases: &[(&str, Vec<Value>, &str)]) {
        let mut misses = Vec::new();
        for (utterance, items, wanted) in cases {
            let found =
                findings(&self.preview(json!({"utterance": utterance, "items": items, "at": "2025-07-01T12:00"})));
            if found != *wanted {
                misses.push(format!("{utterance:?}: wanted {wanted:?}, found {found:?}"));
            }
        }
        assert!(misses.is_empty(), "\n{}", misses.join("\n"));
    }

    /// As `finds`, for single items whose quote is the whole utterance.
    #[track_caller]
    pub fn finds_each(&self, cases: &[(Value, &str)]) {
        self.finds(
            &cases.iter().map(|(item, wanted)| (item["said"].text(), vec![item.clone()], *wanted)).collect::<Vec<_>>(),
        );
    }
}

impl World {
    /// A date in the first member's diary.
    /// A sedentary man of 30 and 180 cm, whose formula gives 2,136 kcal at 80 kg.
    pub fn describe(&self, member: &Member) {
        let profile =
            json!({"sex": "male", "birth_date": self.days_ago(11_140), "height_cm": 180, "activity": "sedentary"});
        member.call("update_profile", profile);
    }

    pub fn days_ago(&self, days: i32) -> String {
        self.sql(&format!("select today_of(u) - {days} from users u order by id limit 1"))
    }
}
