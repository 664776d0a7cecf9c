//! Asks the user directly where the client can show a form. Elsewhere the preview goes to the model as it is.

use rmcp::model::{CallToolRequestParams, ElicitRequestParams, ElicitationAction, InputRequiredResult};
use rmcp::service::{RequestContext, RoleServer};
use serde_json::{Value, json};

use crate::error::{Error, Result};

pub const TOKEN: &str = "confirm_token";
const QUESTION: &str = "confirm";

pub enum Step {
    /// Send this reply.
    Reply(Value),
    /// The user said yes: call again with this token.
    Confirmed(String),
    /// From 2026-07-28 a server sends no requests; the client asks, then repeats the call.
    Ask(InputRequiredResult),
}

/// The token of a repeated call whose user said yes. It came through the client, and SQL checks it like any other.
pub fn accepted_token(request: &CallToolRequestParams) -> Option<String> {
    let answer = request.input_responses.as_ref()?.get(QUESTION)?;
    request.request_state.clone().filter(|_| answer["action"] == "accept")
}

pub async fn next_step(
    reply: Value,
    request: &CallToolRequestParams,
    context: &RequestContext<RoleServer>,
) -> Result<Step> {
    let can_ask = context
        .client_capabilities()
        .is_some_and(|client| client.elicitation.as_ref().is_some_and(|kinds| kinds.supports_form()));
    let Some(token) = reply[TOKEN].as_str().filter(|_| can_ask).map(String::from) else {
        return Ok(Step::Reply(reply));
    };
    if request.input_responses.as_ref().is_some_and(|answers| answers.contains_key(QUESTION)) {
        return Ok(Step::Reply(declined(reply)));
    }
    let form =
        json!({"mode": "form", "message": reply["question"], "requestedSchema": {"type": "object", "properties": {}}});
    if context.protocol_version().is_some_and(|version| !version.has_initialize()) {
        let requests = json!({QUESTION: {"method": "elicitation/create", "params": form}});
        return Ok(Step::Ask(InputRequiredResult::new(
            serde_json::from_value(requests).map_err(Error::internal)?,
            Some(token),
        )));
    }
    let form: ElicitRequestParams = serde_json::from_value(form).map_err(Error::internal)?;
    Ok(match context.peer.create_elicitation(form).await {
        Ok(answer) if answer.action == ElicitationAction::Accept => Step::Confirmed(token),
        Ok(_) => Step::Reply(declined(reply)),
        // The form could not be shown, so the model asks.
        Err(_) => Step::Reply(reply),
    })
}

/// Withholds the token, so that the model cannot overrule the user.
fn declined(mut preview: Value) -> Value {
    preview.as_object_mut().map(|fields| fields.shift_remove(TOKEN));
    preview["status"] = "declined".into();
    preview["next"] = "The user did not confirm, so nothing has changed.".into();
    preview
}
