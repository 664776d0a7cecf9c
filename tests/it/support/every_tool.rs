//! One of everything that has an id, and a working call of each tool, for the sweeps over the whole catalogue.

use super::*;

/// Everything is named with `word`. Returns the ids, by kind.
pub fn one_of_everything(me: &Member, word: &str) -> Value {
    let label = me.call("save_food", json!({"name": format!("{word} bar"), "nutrition": usual()}));
    let recipe = json!({"name": format!("{word} stew"), "servings": 2, "ingredients": [part(word, 100, "g")]});
    let entry = me.eat(200, word, "now");
    me.stock(&[("rice", 900), (&format!("{word} bar"), 500)]);
    let cart = me.call(
        "shop",
        json!({"action": "propose", "items": [{"food_id": label["food_id"], "amount": 1, "unit": "kg"}]}),
    );
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(format!("{word}.csv"));
    std::fs::write(&file, "date,weight (kg)\n2020-03-14,70\n").unwrap();
    let import = json!({"action": "import", "path": file});
    let agreed = json!({"confirm_token": me.call("manage_data", import.clone())["confirm_token"]});
    json!({
        "import": me.call("manage_data", import.with(agreed))["import_id"],
        "meal": entry["meal"]["id"],
        "log": entry["log_id"],
        "item": entry["items"][0]["id"],
        "past": entry["items"][0]["ingredients"][0]["food_id"],
        "committed": entry["staging_id"],
        "draft": me.preview(meal(&[weighed(10, word)]))["staging_id"],
        "food": label["food_id"],
        "recipe": me.call("save_recipe", recipe.clone())["food_id"],
        "batch": me.call("save_recipe", recipe.with(json!({"batch": true})))["food_id"],
        "measurement": me.call("log_measurement", json!({"kind": "weight", "value": 71, "unit": "kg"}))["id"],
        "note": me.call("save_note", json!({"key": word, "text": word}))["id"],
        "set": me.call("log_sets", json!({"sets": [{"exercise": word, "reps": 5}]}))["sets"][0]["id"],
        "plan": me.call("plan_meal", json!({"kcal": {"min": 300}, "foods": [{"food": "rice"}, {"food": "cod"}]}))["plan_id"],
        "planned": me.call("plan_meal", json!({"from": "tomorrow"}))["meals"][0]["id"],
        "cart": cart["cart_id"],
        "token": me.call("shop", json!({"action": "approve", "cart_id": cart["cart_id"]}))["confirm_token"],
    })
}

/// Calls that succeed for the owner of `ids`. Between them they have every list that holds an id.
pub fn working_calls(tool: &str, ids: &Value) -> Vec<Value> {
    let rice = json!({"food": "rice, dry", "amount": 100, "unit": "g"});
    let copy =
        json!({"utterance": "the same", "items": [{"said": "the same", "same_as": ids["log"]}], "preview": true});
    match tool {
        "log_food" => vec![meal(&[weighed(100, "lecso")]).with(json!({"preview": true})), copy],
        "commit_log" => vec![json!({"staging_id": ids["committed"]})],
        "supersede_log" => vec![
            json!({"log_id": ids["log"], "utterance": "90 g", "changes": [{"item_id": ids["item"], "amount": 90}], "preview": true}),
        ],
        "rename_meal" => vec![json!({"meal_id": ids["meal"], "name": "Tea"})],
        "remove_entry" => vec![json!({"id": ids["meal"]})],
        "save_food" => vec![json!({"name": "glorp", "nutrition": usual()})],
        "save_recipe" => {
            vec![json!({"name": "pilaf", "ingredients": [rice]}), json!({"name": "plate", "plan_id": ids["plan"]})]
        }
        "set_targets" => vec![
            json!({"kcal": 2000, "limits": [{"nutrient": "sodium", "max": 2300}]}),
            json!({"kcal": 2400, "weekdays": ["sat"]}),
        ],
        "log_measurement" => vec![json!({"kind": "waist", "value": 80, "unit": "cm"})],
        "mark_day" => vec![json!({"date": DAY, "status": "partial"})],
        "save_note" => vec![json!({"key": "knee", "text": "sore"})],
        "log_sets" => vec![json!({"sets": [{"exercise": "squat", "reps": 5, "weight": 60, "unit": "kg"}]})],
        "update_pantry" => vec![json!({"changes": [change("add", "rice", 100)]})],
        "plan_meal" => vec![
            json!({"kcal": {"min": 300}, "foods": [{"food": "rice"}]}),
            json!({"from": "tomorrow", "dishes": [{"name": "pilaf", "servings": 1, "ingredients": [rice]}]}),
            json!({"keep": ids["plan"]}),
            json!({"swap": ids["planned"], "dishes": [{"name": "pilaf", "servings": 1, "ingredients": [rice]}]}),
        ],
        "shop" => vec![
            json!({"action": "propose", "items": [rice]}),
            json!({"action": "approve", "cart_id": ids["cart"]}),
            json!({"action": "list"}),
        ],
        "cost_recipe" => vec![
            json!({"food_id": ids["recipe"]}),
            json!({"ingredients": [{"name": "rice", "amount": 1, "unit": "kg", "price": 2}]}),
        ],
        "get_trends" => vec![
            json!({"include": ["top_foods", "micronutrients", "quality"]}),
            json!({"from": "2020-01-01", "by": "year", "nutrient": "sodium", "include": ["limits", "eating_windows", "period_targets"]}),
        ],
        "get_day" => vec![json!({}), json!({"date": DAY, "include": ["removed", "warnings"]})],
        "search_log" => vec![json!({}), json!({"query": "ugali", "limit": 1}), json!({"limit": 3e9 as u64})],
        "get_training" => vec![json!({}), json!({"exercise": "squat", "from": DAY})],
        "manage_data" => {
            vec![json!({"action": "status"}), json!({"action": "undo_import", "import_id": ids["import"]})]
        }
        "update_profile" | "search_foods" | "get_profile" | "get_pantry" => vec![json!({})],
        _ => panic!("{tool} needs a call here, so that the sweeps cover it"),
    }
}

/// Each argument's JSON pointer and schema, through the first member of every list.
pub fn arguments_in(schema: &Value) -> Vec<(String, Value)> {
    let children = schema["properties"].as_object().into_iter().flatten().map(|(name, child)| (name.as_str(), child));
    let with_descendants = |(name, child): (&str, &Value)| {
        let below = arguments_in(child).into_iter().map(|(pointer, schema)| (format!("/{name}{pointer}"), schema));
        below.chain([(format!("/{name}"), child.clone())]).collect::<Vec<_>>()
    };
    children.chain(schema.get("items").map(|items| ("0", items))).flat_map(with_descendants).collect()
}

/// None if what would hold it is not there.
pub fn with_argument(arguments: &Value, pointer: &str, value: Value) -> Option<Value> {
    let (mut copy, (parent, name)) = (arguments.clone(), pointer.rsplit_once('/')?);
    match copy.pointer_mut(parent)? {
        Value::Object(fields) => drop(fields.insert(name.into(), value)),
        Value::Array(members) if name == "0" => members.insert(0, value),
        _ => return None,
    }
    Some(copy)
}
