//! Holds what SQL returned to the tool's result type, and keeps it within what clients will show a model.

use std::collections::BTreeMap;

use rmcp::model::JsonObject;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::error::{Error, Result};

/// Under 45,000 with room for the note that says what was cut.
const MAX_CHARS: usize = 44_500;
const NEVER_CUT: [&str; 2] = ["incomplete", "notes"];

/// The result type's schema, with the fields that any reply may have.
pub fn schema<Reply: JsonSchema>() -> JsonObject {
    let mut schema = super::schema::of::<Reply>();
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.insert("now".into(), json!({"type": "string", "description": "The member's local time"}));
        properties.insert("notice".into(), json!({"type": "string", "description": "Tell the user this"}));
        properties.insert("truncated".into(), json!({"type": "string", "description": "Which lists were cut to fit"}));
    }
    if let Value::Array(required) = schema.entry("required").or_insert(json!([])) {
        required.push("now".into());
    }
    schema
}

pub fn decode<Reply: DeserializeOwned + Serialize>(returned: &str) -> Result<Value> {
    let reply = decode_whole::<Reply>(returned)?;
    // Decoding adds next to nothing, so a short reply need not be measured.
    Ok(if returned.len() < MAX_CHARS / 2 { reply } else { fitted(reply) })
}

pub fn decode_whole<Reply: DeserializeOwned + Serialize>(returned: &str) -> Result<Value> {
    let mut fields: BTreeMap<&str, &RawValue> = serde_json::from_str(returned).map_err(Error::internal)?;
    let now = fields.remove("now").ok_or_else(|| Error::internal("a reply lacks now"))?;
    let typed = Reply::deserialize(fields.into_deserializer()).map_err(Error::internal)?;
    let mut reply = serde_json::to_value(typed).map_err(Error::internal)?;
    drop_nulls(&mut reply);
    reply["now"] = serde_json::to_value(now).map_err(Error::internal)?;
    Ok(reply)
}

/// Also in `say`, which is what gets passed on.
pub fn with_notice(mut reply: Value, notice: Option<String>) -> Value {
    let Some(notice) = notice else { return reply };
    if let Some(Value::String(say)) = reply.get_mut("say") {
        *say = format!("{say} {notice}");
    }
    reply["notice"] = notice.into();
    fitted(reply)
}

fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(members) => members.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

/// The lists of one name: the characters that they take apart from lists inside them, and the longest one's length.
#[derive(Default)]
struct Lists {
    chars: usize,
    longest: usize,
}

/// Halves whichever kind of list takes the most room until the reply fits. Totals are never touched.
pub fn fitted(mut reply: Value) -> Value {
    let mut cuts = BTreeMap::new();
    while serde_json::to_string(&reply).is_ok_and(|text| text.chars().count() > MAX_CHARS) {
        let mut lists = BTreeMap::new();
        measure(&reply, "", &mut lists);
        let Some((name, largest)) =
            lists.into_iter().filter(|(_, lists)| lists.longest > 0).max_by_key(|(_, lists)| lists.chars)
        else {
            break;
        };
        cut(&mut reply, &name, largest.longest / 2);
        cuts.insert(name, largest.longest / 2);
    }
    if !cuts.is_empty() {
        let cuts: Vec<String> = cuts.iter().map(|(name, kept)| format!("{name} to {kept}")).collect();
        reply["truncated"] =
            format!("Lists were cut to fit: {}. Totals still count everything.", cuts.join(", ")).into();
    }
    reply
}

/// Returns the characters of `value` outside its lists of records.
fn measure(value: &Value, name: &str, lists: &mut BTreeMap<String, Lists>) -> usize {
    match value {
        Value::Object(fields) => fields.iter().map(|(key, field)| key.len() + 4 + measure(field, key, lists)).sum(),
        Value::Array(members) if !NEVER_CUT.contains(&name) => {
            let chars: usize = members.iter().map(|member| measure(member, "", lists)).sum();
            let entry = lists.entry(name.into()).or_default();
            *entry = Lists { chars: entry.chars + chars, longest: entry.longest.max(members.len()) };
            2
        }
        other => other.to_string().chars().count(),
    }
}

fn cut(value: &mut Value, name: &str, kept: usize) {
    match value {
        Value::Object(fields) => {
            if let Some(Value::Array(members)) = fields.get_mut(name) {
                members.truncate(kept);
            }
            fields.values_mut().for_each(|field| cut(field, name, kept));
        }
        Value::Array(members) => members.iter_mut().for_each(|member| cut(member, name, kept)),
        _ => {}
    }
}
