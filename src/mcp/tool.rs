//! A tool: a name shared with its SQL function, and the types of its arguments and its reply.

use std::sync::Arc;

use rmcp::model::{JsonObject, ToolAnnotations};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{arguments, reply, schema};
use crate::db::{Caller, Database};
use crate::error::Result;

/// What a call does, from which its annotation hints follow.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Reads,
    /// Each call adds something.
    Adds,
    /// Adds once, however often it is repeated.
    AddsOnce,
    /// Overwrites or takes away.
    Overwrites,
    /// Puts a new version in an old one's place.
    Replaces,
}

pub struct Tool {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    effect: Effect,
    input: JsonObject,
    output: fn() -> JsonObject,
    decode: fn(Value) -> Result<Value>,
}

/// The tools of the given toolsets, always in the same order.
pub fn catalogue(toolsets: &[String]) -> Vec<Tool> {
    let all = [("diary", crate::diary::tools())];
    all.into_iter()
        .filter(|(name, _)| toolsets.iter().any(|wanted| wanted == name))
        .flat_map(|(_, tools)| tools)
        .collect()
}

impl Tool {
    pub fn new<Arguments: JsonSchema, Reply: JsonSchema + DeserializeOwned + Serialize>(
        name: &'static str,
        title: &'static str,
        effect: Effect,
        description: &'static str,
    ) -> Self {
        let input = schema::of::<Arguments>();
        Self { name, title, description, effect, input, output: reply::schema::<Reply>, decode: reply::decode::<Reply> }
    }

    pub fn definition(&self) -> rmcp::model::Tool {
        let hints = ToolAnnotations::with_title(self.title)
            .read_only(self.effect == Effect::Reads)
            .destructive(matches!(self.effect, Effect::Overwrites | Effect::Replaces))
            .idempotent(!matches!(self.effect, Effect::Adds | Effect::Replaces))
            .open_world(false);
        rmcp::model::Tool::new(self.name, self.description, schema::advertised(self.input.clone()))
            .with_title(self.title)
            .with_raw_output_schema(Arc::new((self.output)()))
            .with_annotations(hints)
    }

    pub async fn call(&self, database: &Database, caller: &Caller, given: JsonObject) -> Result<Value> {
        let checked = arguments::checked(&self.input, given)?;
        database.call(caller, self.name, &checked, self.decode).await
    }
}
