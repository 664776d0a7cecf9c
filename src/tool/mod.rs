//! A tool: a name shared with its SQL function, and the types of its arguments and its reply.

mod arguments;
mod number;
pub mod reply;
mod schema;

use std::pin::Pin;
use std::sync::Arc;

use rmcp::model::{JsonObject, ToolAnnotations};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::db::{self, Caller, Database, Decode};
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
    asks_outside: bool,
    input: JsonObject,
    output: fn() -> JsonObject,
    decode: Decode,
    prepare: fn(&mut JsonObject),
    handler: Option<Box<Handler>>,
}

type Handling<'a> = Pin<Box<dyn Future<Output = Result<Value>> + Send + 'a>>;
type Handler = dyn for<'a> Fn(Call<'a>, Value) -> Handling<'a> + Send + Sync;

/// A tool's SQL function, ready to be called as the member.
pub struct Call<'a> {
    tool: &'a Tool,
    pub database: &'a Database,
    pub caller: &'a Caller,
}

impl Call<'_> {
    pub async fn run(&self, arguments: &Value) -> Result<Value> {
        self.database.call(self.caller, self.tool.name, arguments, self.tool.decode).await
    }

    /// For a step whose reply may be meant for the handler rather than the client.
    pub async fn run_undecoded(&self, arguments: &Value) -> Result<Value> {
        self.database.call(self.caller, self.tool.name, arguments, db::unchecked).await
    }

    pub fn decode(&self, reply: Value) -> Result<Value> {
        (self.tool.decode)(&reply.to_string())
    }
}

/// Checks fields as a tool's arguments are checked.
pub fn checked_as<Fields: JsonSchema>(given: JsonObject) -> Result<Value> {
    arguments::checked(&schema::of::<Fields>(), given)
}

impl Tool {
    pub fn new<Arguments: JsonSchema, Reply: JsonSchema + DeserializeOwned + Serialize>(
        name: &'static str,
        title: &'static str,
        effect: Effect,
        description: &'static str,
    ) -> Self {
        let input = schema::of::<Arguments>();
        Self {
            name,
            title,
            description,
            effect,
            asks_outside: false,
            input,
            output: reply::schema::<Reply>,
            decode: reply::decode::<Reply>,
            prepare: |_| (),
            handler: None,
        }
    }

    /// One that only the dashboard calls. No model reads its reply, so that is never cut.
    pub fn for_page<Arguments: JsonSchema, Reply: JsonSchema + DeserializeOwned + Serialize>(
        name: &'static str,
        effect: Effect,
    ) -> Self {
        Self { decode: reply::decode_whole::<Reply>, ..Self::new::<Arguments, Reply>(name, name, effect, "") }
    }

    /// For a tool with a part that SQL can't do. The handler gets the checked arguments.
    pub fn handled_by(self, handler: impl for<'a> Fn(Call<'a>, Value) -> Handling<'a> + Send + Sync + 'static) -> Self {
        Self { handler: Some(Box::new(handler)), ..self }
    }

    /// For a tool that may make a request of an outside service.
    pub fn asking_outside(self) -> Self {
        Self { asks_outside: true, ..self }
    }

    /// For an argument that has to be reshaped before it is checked.
    pub fn prepared_by(self, prepare: fn(&mut JsonObject)) -> Self {
        Self { prepare, ..self }
    }

    pub fn definition(&self) -> rmcp::model::Tool {
        let hints = ToolAnnotations::with_title(self.title)
            .read_only(self.effect == Effect::Reads)
            .destructive(matches!(self.effect, Effect::Overwrites | Effect::Replaces))
            .idempotent(!matches!(self.effect, Effect::Adds | Effect::Replaces))
            .open_world(self.asks_outside);
        rmcp::model::Tool::new(self.name, self.description, schema::advertised(self.input.clone()))
            .with_title(self.title)
            .with_raw_output_schema(Arc::new((self.output)()))
            .with_annotations(hints)
    }

    pub fn checked(&self, mut given: JsonObject) -> Result<Value> {
        (self.prepare)(&mut given);
        arguments::checked(&self.input, given)
    }

    pub async fn call(&self, database: &Database, caller: &Caller, given: JsonObject) -> Result<Value> {
        let checked = self.checked(given)?;
        let call = Call { tool: self, database, caller };
        let reply = match &self.handler {
            Some(handler) => handler(call, checked).await,
            None => call.run(&checked).await,
        }?;
        Ok(reply::with_notice(reply, database.take_notice()))
    }
}
