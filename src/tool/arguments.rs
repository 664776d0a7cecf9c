//! Checks a call's arguments against the tool's schema, first undoing what clients do to them: numbers, lists and
//! objects sent as strings, and optional fields filled with blanks. Every error names the field.

use rmcp::model::JsonObject;
use serde_json::{Map, Value};

use super::number::{self, Unreadable};
use crate::error::{Code, Error, Result};

const MAX_REQUEST_BYTES: usize = 1 << 20;
const MAX_NUMBER: f64 = 1e12;
/// Anything smaller is zero, since dividing by it could give a figure that no client can read.
const NEGLIGIBLE: f64 = 1e-30;
/// For a string or list whose schema gives no limit of its own.
const USUAL_MAX_CHARS: u64 = 200;
const USUAL_MAX_ITEMS: u64 = 50;
const NIL_UUID: &str = "00000000-0000-0000-0000-000000000000";

pub fn checked(schema: &JsonObject, given: JsonObject) -> Result<Value> {
    let sizes = given.iter().map(|(key, value)| (key.len() + value.to_string().len(), key)).collect::<Vec<_>>();
    if let Some((_, largest)) =
        sizes.iter().max().filter(|_| sizes.iter().map(|(size, _)| size).sum::<usize>() > MAX_REQUEST_BYTES)
    {
        let message = format!("{}: the request is over 1 MiB.", short(largest));
        return Err(Error::new(Code::TooLarge, message).with_next("Send less at a time."));
    }
    object(schema, given, "")
}

fn short(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

struct Field<'a> {
    schema: &'a JsonObject,
    path: &'a str,
}

impl Field<'_> {
    fn refuse(&self, code: Code, value: &Value, complaint: &str) -> Error {
        Error::new(code, format!("{}: {} {complaint}.", self.path, short(&value.to_string())))
    }

    fn invalid(&self, value: &Value, complaint: &str) -> Error {
        self.refuse(Code::InvalidArgument, value, complaint)
    }

    fn limit(&self, keyword: &str) -> Option<u64> {
        self.schema.get(keyword)?.as_u64()
    }

    fn coerced(&self, value: Value) -> Result<Value> {
        match self.schema.get("type").and_then(Value::as_str) {
            Some("string") => self.string(value),
            Some("boolean") => self.boolean(value),
            Some("array") => self.array(unpacked(value)),
            Some("object") => match unpacked(value) {
                Value::Object(fields) => object(self.schema, fields, self.path),
                other => Err(self.invalid(&other, "must be a JSON object")),
            },
            kind => self.number(value, kind == Some("integer")),
        }
    }

    fn string(&self, value: Value) -> Result<Value> {
        let text = match &value {
            Value::String(text) => text.clone(),
            Value::Number(number) => number.to_string(),
            _ => return Err(self.invalid(&value, "must be text")),
        };
        // Text that may be empty is the user's own, and stays verbatim.
        let verbatim = self.limit("minLength") == Some(0);
        let text = if verbatim { &text } else { text.trim() };
        let max = self.limit("maxLength").unwrap_or(USUAL_MAX_CHARS);
        if text.chars().count() as u64 > max {
            return Err(self.refuse(Code::TooLarge, &value, &format!("is over {max} characters. Shorten it")));
        } else if text.contains('\0') {
            return Err(self.invalid(&value, "holds a NUL character. Remove it"));
        } else if text.is_empty() && !verbatim {
            return Err(self.invalid(&value, "must not be empty"));
        }
        let Some(members) = self.schema.get("enum").and_then(Value::as_array) else { return Ok(text.into()) };
        let squeezed = |text: &str| text.to_lowercase().replace([' ', '_', '-'], "");
        let names: Vec<&str> = members.iter().filter_map(Value::as_str).collect();
        // "Saturday" is `sat`.
        let is_weekday =
            |name: &str| name.len() == 3 && squeezed(text).starts_with(name) && squeezed(text).ends_with("day");
        let member = names.iter().find(|name| squeezed(name) == squeezed(text) || is_weekday(name));
        member
            .map(|name| (*name).into())
            .ok_or_else(|| self.invalid(&value, &format!("must be one of {}", names.join(", "))))
    }

    fn boolean(&self, value: Value) -> Result<Value> {
        match value.as_str().map_or(value.to_string(), |text| text.trim().to_lowercase()).as_str() {
            "true" | "1" => Ok(true.into()),
            "false" | "0" => Ok(false.into()),
            _ => Err(self.invalid(&value, "must be true or false")),
        }
    }

    fn number(&self, value: Value, whole: bool) -> Result<Value> {
        let number = match value.as_str().map_or(value.as_f64().ok_or(Unreadable::NotANumber), number::parse) {
            Ok(number) => number,
            Err(Unreadable::Ambiguous) => return Err(self.invalid(&value, "is ambiguous. Write it like 1200 or 1.2")),
            Err(Unreadable::NotANumber) => return Err(self.invalid(&value, "must be a plain number, like 1.5")),
        };
        let number = if number.abs() < NEGLIGIBLE { 0.0 } else { number };
        let bound = |keyword: &str| self.schema.get(keyword).and_then(Value::as_f64);
        if let Some(min) = bound("minimum").filter(|min| number < *min) {
            Err(self.invalid(&value, &format!("must be at least {min}")))
        } else if let Some(min) = bound("exclusiveMinimum").filter(|min| number <= *min) {
            Err(self.invalid(&value, &format!("must be above {min}")))
        } else if let Some(max) = bound("maximum").filter(|max| number > *max) {
            Err(self.invalid(&value, &format!("must be at most {max}")))
        } else if number.abs() > MAX_NUMBER {
            Err(self.refuse(Code::TooLarge, &value, "is far too large. Check the number and its unit"))
        } else if number.fract() == 0.0 {
            Ok((number as i64).into())
        } else if whole {
            Err(self.invalid(&value, "must be a whole number"))
        } else {
            Ok(number.into())
        }
    }

    fn array(&self, value: Value) -> Result<Value> {
        let max = self.limit("maxItems").unwrap_or(USUAL_MAX_ITEMS);
        let members = match value {
            Value::Array(ref members) if members.len() as u64 > max => {
                let message = format!("{}: there are {} entries, and the limit is {max}.", self.path, members.len());
                return Err(Error::new(Code::TooLarge, message).with_next("Split them over several calls."));
            }
            Value::Array(ref members) if members.is_empty() => {
                return Err(self.invalid(&value, "needs at least one entry"));
            }
            Value::Array(members) => members,
            lone => vec![lone],
        };
        let schema = child(self.schema, "items")?;
        let coerce = |(index, member)| Field { schema, path: &format!("{}[{index}]", self.path) }.coerced(member);
        members.into_iter().enumerate().map(coerce).collect()
    }
}

fn child<'a>(schema: &'a JsonObject, key: &str) -> Result<&'a JsonObject> {
    schema.get(key).and_then(Value::as_object).ok_or_else(|| Error::internal(format!("a schema lacks {key}")))
}

fn object(schema: &JsonObject, given: JsonObject, path: &str) -> Result<Value> {
    let properties = child(schema, "properties")?;
    let required = schema.get("required").and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    let path_of = |key: &str| if path.is_empty() { short(key) } else { format!("{path}.{}", short(key)) };
    let mut fields = Map::new();
    for (key, value) in given {
        let path = path_of(&key);
        let other = || schema.get("additionalProperties").filter(|_| is_named_with_unit(&key));
        let Some(field) = properties.get(&key).or_else(other).and_then(Value::as_object) else {
            let known = properties.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            return Err(Error::invalid(format!("{path} is not an argument here.")).with_next(format!("Use: {known}.")));
        };
        if !value.is_null() && (required.iter().any(|name| *name == key) || !is_blank(&value)) {
            let value = Field { schema: field, path: &path }.coerced(value)?;
            fields.insert(key, value);
        }
    }
    match required.iter().filter_map(Value::as_str).find(|name| !fields.contains_key(*name)) {
        Some(missing) => {
            Err(Error::invalid(format!("{}: it is required.", path_of(missing))).with_next("Add it and call again."))
        }
        None => Ok(fields.into()),
    }
}

fn is_named_with_unit(key: &str) -> bool {
    key.len() < 40 && key.rsplit_once('_').is_some_and(|(_, unit)| ["g", "mg", "ug", "mcg", "iu"].contains(&unit))
}

fn unpacked(value: Value) -> Value {
    let parsed = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    parsed.filter(|parsed| parsed.is_array() || parsed.is_object()).unwrap_or(value)
}

fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => ["", "null", "[]", "{}", NIL_UUID].contains(&text.trim()),
        Value::Array(members) => members.iter().all(is_blank),
        Value::Object(fields) => fields.values().all(is_blank),
        _ => false,
    }
}
