//! Arguments made from each tool's schema never give `internal`, a hang or a panic.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Union;

use crate::support::*;

const WORDS: &str = "rice|cooked rice|milk|eggs|ugali|ugali bar|ugali stew|usda_09040|g|kg|ml|cup|can|dozen|serving|whole|slice|lb|st|%|today|yesterday|\
    tomorrow|12:30|1990-01-01|2025-03-30T02:30|2025-02-30|9999-12-31|0000-00-00|Asia/Tokyo|1/3|0/1|1/0|20|1e400|-1|1,200|4000000000006|open_gap|\
    log_0|plan_99999999999999999999|past_1|barcode_1|cart_|a.b|''; drop table users; --|%s %1$s|\\|(|[a-|*|{}|$1|\u{0}|\u{202e}|\u{feff}|🍕|百分之|İ|ß|\n| ";

fn values(schema: &Value, ids: &Value) -> BoxedStrategy<Value> {
    let sound = match (schema["enum"].as_array(), schema["type"].text()) {
        (Some(members), _) => select(members.clone()).boxed(),
        (_, "boolean") => any::<bool>().prop_map(Value::from).boxed(),
        (_, "array") => prop::collection::vec(values(&schema["items"], ids), 1..3).prop_map(Value::from).boxed(),
        (_, "object") => {
            let field = |(name, field): (&String, &Value)| {
                let (name, is_required) =
                    (name.clone(), schema["required"].as_array().is_some_and(|names| names.contains(&json!(name))));
                prop::option::weighted(if is_required { 0.99 } else { 0.25 }, values(field, ids))
                    .prop_map(move |value| (name.clone(), value.unwrap_or_default()))
            };
            schema["properties"]
                .as_object()
                .unwrap()
                .iter()
                .map(field)
                .collect::<Vec<_>>()
                .prop_map(Value::from_iter)
                .boxed()
        }
        (_, "string") => {
            let long = ["x".repeat(200), "𝕏ﷺ".repeat(100), "9".repeat(200), "a b ".repeat(50)].map(Value::from);
            select(
                WORDS
                    .split('|')
                    .map(Value::from)
                    .chain(ids.as_object().unwrap().values().cloned())
                    .chain(long)
                    .collect::<Vec<_>>(),
            )
            .boxed()
        }
        _ => select(
            json!([
                0, 1, 2, 0.5, 7, 13, 60, 99.999999, 100, 250, 5000, 19_999, 1e5, 1e6, 1e9, 1e12, 1e-3, 1e-7, 1e-30,
                5e-324
            ])
            .list()
            .to_vec(),
        )
        .boxed(),
    };
    let wrong = select(
        json!([null, -1, 1e308, "NaN", "", [], [[]], {}, {"a": 1}, true, "[1", 18_446_744_073_709_551_615u64])
            .list()
            .to_vec(),
    );
    Union::new_weighted(vec![(30, sound), (1, wrong.boxed())]).boxed()
}

#[test]
fn no_arguments_break_a_tool() {
    let world = World::new();
    let (faults, answered, sent) = (std::cell::RefCell::new(Vec::new()), Cell::new(0), Cell::new(0));
    for tool in world.member_in("UTC").tools() {
        let me = world.member_in("Europe/Berlin");
        let ids = one_of_everything(&me, "ugali");
        let places = arguments_in(&json!(tool.input_schema));
        // A working call with a few arguments changed gets further in than a wholly random one.
        let edit = |(pointer, schema): &(String, Value)| (Just(pointer.clone()), values(schema, &ids));
        let edits = prop::collection::vec(Union::new(places.iter().map(edit)), 1..5);
        for_all(
            10 + 4 * places.len() as u32,
            (select(working_calls(&tool.name, &ids)), edits),
            |(mut arguments, edits)| {
                for (pointer, value) in edits {
                    arguments = with_argument(&arguments, &pointer, value).unwrap_or(arguments);
                }
                sent.set(sent.get() + 1);
                match me.try_call(&tool.name, arguments.clone()) {
                    Ok(_) => answered.set(answered.get() + 1),
                    Err(refusal) if ["internal", "unavailable"].contains(&refusal.code.as_str()) => {
                        faults.borrow_mut().push(format!("{} {arguments}: {}", tool.name, refusal.message));
                    }
                    Err(_) => {}
                }
            },
        );
        // What they stored must be readable too.
        for reader in
            ["get_day", "get_trends", "get_profile", "get_training", "get_pantry", "search_foods", "search_log"]
        {
            let refusal = me.try_call(reader, working_calls(reader, &ids).remove(0)).err();
            faults
                .borrow_mut()
                .extend(refusal.map(|refusal| format!("{reader} after {}: {}", tool.name, refusal.message)));
        }
    }
    assert!(faults.borrow().is_empty(), "{}", faults.borrow().join("\n"));
    println!("{} of {} calls were answered without an error", answered.get(), sent.get());
    assert!(answered.get() * 4 > sent.get());
}
