//! JSON Schemas in the plain form that every client copes with: inlined, with one type a property.

use rmcp::model::JsonObject;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema};
use serde_json::Value;

pub fn of<T: JsonSchema>() -> JsonObject {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let schema = settings.with_transform(RecursiveTransform(simplify)).into_generator().into_root_schema_for::<T>();
    let mut object = fields_of(schema);
    object.shift_remove("description");
    object
}

/// Optional means absent from `required`, never nullable.
fn simplify(schema: &mut Schema) {
    for key in ["format", "title", "default"] {
        schema.remove(key);
    }
    if let Some(Value::Array(types)) = schema.get("type")
        && let Some(only) = types.iter().find(|name| *name != "null").cloned()
    {
        schema.insert("type".into(), only);
    }
    if let Some(Value::Array(members)) = schema.get_mut("enum") {
        members.retain(|member| !member.is_null());
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}

/// Leaves out the bounds, which the server checks and explains itself: the catalogue has a byte budget.
pub fn advertised(enforced: JsonObject) -> JsonObject {
    let mut schema = Schema::from(enforced);
    let mut drop_bounds = RecursiveTransform(|schema: &mut Schema| {
        for key in ["minLength", "maxLength", "minimum", "exclusiveMinimum", "maximum"] {
            schema.remove(key);
        }
    });
    drop_bounds.transform(&mut schema);
    fields_of(schema)
}

fn fields_of(mut schema: Schema) -> JsonObject {
    std::mem::take(schema.ensure_object())
}
