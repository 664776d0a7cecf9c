//! The MCP handler, for both protocol eras.

use std::sync::Arc;
use std::time::Duration;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams, GetPromptResponse,
    Implementation, JsonObject, ListPromptsResult, ListResourcesResult, ListToolsResult, MetaObject,
    PaginatedRequestParams, ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult, Resource,
    ResourceContents, ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, RoleServer};
use rmcp::{ErrorData, ServerHandler};
use serde_json::{Value, json};

use super::confirmation::{self, Forms, Step};
use super::instructions;
use super::member_needs::{self, Needs};
use super::prompts::{self, Script};
use crate::cards::{self, Card};
use crate::db::{Caller, Database};
use crate::error::{Error, Result};
use crate::tool::{Tool, reply};

#[derive(Clone)]
pub struct Server {
    tools: Arc<[Arc<Tool>]>,
    database: Arc<Database>,
    /// None over HTTP, where each request brings its own.
    caller: Option<Caller>,
    forms: Arc<Forms>,
    needs: Arc<Needs>,
}

impl Server {
    pub fn new(tools: Vec<Tool>, database: Arc<Database>, caller: Option<Caller>) -> Self {
        let forms = Forms::new(caller.is_some()).into();
        Self { tools: tools.into_iter().map(Arc::new).collect(), database, caller, forms, needs: Arc::default() }
    }

    /// How long a confirmation form may go unanswered.
    pub fn with_patience(self, patience: Duration) -> Self {
        let mut forms = Forms::new(self.caller.is_some());
        forms.patience = patience;
        Self { forms: forms.into(), ..self }
    }

    pub fn tool_names(&self) -> impl Iterator<Item = &'static str> {
        self.tools.iter().map(|tool| tool.name)
    }

    /// A call that comes by another way than MCP.
    pub async fn call(&self, caller: &Caller, name: &str, arguments: JsonObject) -> Result<Value> {
        let unknown = || {
            let names: Vec<&str> = self.tool_names().collect();
            Error::invalid(format!("There is no tool named {name:.60}."))
                .with_next(format!("Use one of: {}.", names.join(", ")))
        };
        let tool = self.tools.iter().find(|tool| tool.name == name).ok_or_else(unknown)?;
        let reply = tool.call(&self.database, caller, arguments).await?;
        if member_needs::is_changed_by(name) {
            member_needs::read_and_keep(&self.database, caller).await;
        }
        Ok(reply)
    }

    /// Over HTTP the database has just checked the credential, so it is up.
    async fn needs_line(&self, context: &RequestContext<RoleServer>) -> Option<String> {
        match &self.caller {
            Some(caller) => Some(self.needs.to_list(&self.database, caller).await),
            None => member_needs::read(&self.database, &self.caller(context).ok()?).await,
        }
    }

    async fn tell_of_new_needs(&self, tool: &str, context: &RequestContext<RoleServer>) {
        if let Some(caller) = &self.caller
            && self.needs.after_call(&self.database, caller, tool).await
            && let Err(cause) = context.peer.notify_tool_list_changed().await
        {
            tracing::debug!(%cause, "the client was not told that the tools changed");
        }
    }

    fn caller(&self, context: &RequestContext<RoleServer>) -> Result<Caller> {
        let signed_in = || context.extensions.get::<axum::http::request::Parts>()?.extensions.get::<Caller>().cloned();
        self.caller.clone().or_else(signed_in).ok_or_else(|| Error::internal("a request has no member"))
    }

    async fn answer(
        self,
        tool: Arc<Tool>,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse> {
        let mut arguments = request.arguments.clone().unwrap_or_default();
        let mut caller = self.caller(&context)?;
        if let Some(token) = context.meta.get(cards::TOKEN_KEY).and_then(Value::as_str) {
            caller.is_app = cards::is_from_card(&self.database, &caller, token).await;
        }
        let mut token = confirmation::accepted_token(&request);
        loop {
            arguments.extend(token.map(|token| (confirmation::TOKEN.into(), token.into())));
            let reply = tool.call(&self.database, &caller, arguments.clone()).await?;
            match self.forms.next_step(reply, &request, &context).await? {
                Step::Reply(reply) => {
                    self.tell_of_new_needs(tool.name, &context).await;
                    return Ok(CallToolResult::structured(reply).into());
                }
                Step::Ask(question) => return Ok(question.into()),
                Step::Confirmed(confirmed) => token = Some(confirmed),
            }
        }
    }
}

fn definitions(tools: &[Arc<Tool>]) -> Vec<rmcp::model::Tool> {
    tools.iter().map(|tool| with_card(tool.definition())).collect()
}

fn with_card(mut definition: rmcp::model::Tool) -> rmcp::model::Tool {
    // Some hosts still read only the flat key.
    let meta = |card: &Card| json!({"ui": {"resourceUri": card.uri()}, "ui/resourceUri": card.uri()});
    definition.meta = Card::for_tool(&definition.name).and_then(|card| serde_json::from_value(meta(card)).ok());
    definition
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let mut capabilities = ServerCapabilities::builder().enable_prompts().enable_tools().enable_resources().build();
        capabilities.tools.iter_mut().for_each(|tools| tools.list_changed = self.caller.is_some().then_some(true));
        // Some hosts leave cards blank without this.
        let extensions = json!({"io.modelcontextprotocol/ui": {"mimeTypes": [cards::MIME_TYPE]}});
        capabilities.extensions = serde_json::from_value(extensions).ok();
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("macromcp", env!("CARGO_PKG_VERSION")).with_title("MacroMCP"))
            .with_instructions(instructions::for_tools(&Vec::from_iter(self.tool_names())))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> std::result::Result<ListToolsResult, ErrorData> {
        // Making the schemas is most of the time to start, so half are made on another thread.
        let (tools, half) = (self.tools.clone(), self.tools.len() / 2);
        let later = tokio::task::spawn_blocking(move || definitions(&tools[half..]));
        let mut listed = definitions(&self.tools[..half]);
        let line = self.needs_line(&context).await.filter(|line| !line.is_empty());
        listed.extend(later.await.map_err(|cause| ErrorData::internal_error(cause.to_string(), None))?);
        if let Some((tool, line)) = listed.iter_mut().find(|tool| tool.name == "log_food").zip(line) {
            tool.description = tool.description.take().map(|usual| format!("{usual}\n{line}").into());
        }
        Ok(ListToolsResult::with_all_items(listed))
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> std::result::Result<ListPromptsResult, ErrorData> {
        let is_offered = prompts::NEEDED_TOOLS.iter().all(|needed| self.tool_names().any(|name| name == *needed));
        Ok(ListPromptsResult::with_all_items(
            prompts::SCRIPTS.iter().filter(|_| is_offered).map(Script::listed).collect(),
        ))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: RequestContext<RoleServer>,
    ) -> std::result::Result<GetPromptResponse, ErrorData> {
        let unknown = || ErrorData::invalid_params(format!("There is no prompt named {:.60}.", request.name), None);
        Ok(Script::named(&request.name).ok_or_else(unknown)?.result().into())
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> std::result::Result<ListResourcesResult, ErrorData> {
        let mut offered: Vec<&Card> = self.tool_names().filter_map(Card::for_tool).collect();
        offered.dedup_by_key(|card| card.name);
        let listed =
            |card: &Card| Resource::new(card.uri(), card.name).with_title(card.title).with_mime_type(cards::MIME_TYPE);
        Ok(ListResourcesResult::with_all_items(offered.into_iter().map(listed).collect()))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        context: RequestContext<RoleServer>,
    ) -> std::result::Result<ReadResourceResponse, ErrorData> {
        let missing = || ErrorData::resource_not_found("There is no such card.", Some(json!({"uri": request.uri})));
        let card = Card::at(&request.uri).ok_or_else(missing)?;
        let caller = self.caller(&context).map_err(|error| ErrorData::internal_error(error.to_string(), None))?;
        let meta = MetaObject(JsonObject::from_iter([("ui".into(), json!({"prefersBorder": true}))]));
        let html = ResourceContents::text(card.html(&self.database, &caller).await, &request.uri);
        Ok(ReadResourceResult::new(vec![html.with_mime_type(cards::MIME_TYPE).with_meta(meta)]).into())
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> std::result::Result<CallToolResponse, ErrorData> {
        let Some(tool) = self.tools.iter().find(|tool| tool.name == request.name) else {
            return Err(ErrorData::invalid_params(format!("There is no tool named {:.60}.", request.name), None));
        };
        // In its own task a panic comes back as an error; in this one it would leave the client waiting.
        let outcome = tokio::spawn(self.clone().answer(tool.clone(), request, context)).await;
        Ok(outcome.unwrap_or_else(|_| Err(Error::internal(format!("{} panicked", tool.name)))).unwrap_or_else(
            |error| {
                tracing::info!(tool = tool.name, code = ?error.code, "refused");
                // Text only: one client throws on structured content that doesn't fit the output schema.
                CallToolResult::error(vec![ContentBlock::text(reply::fitted(error.to_json()).to_string())]).into()
            },
        ))
    }
}
