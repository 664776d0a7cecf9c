//! Asks the user directly where the client can show a form. Elsewhere the preview goes to the model as it is.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use rmcp::model::{CallToolRequestParams, ElicitRequestParams, InputRequiredResult};
use rmcp::service::{RequestContext, RoleServer};
use serde_json::{Value, json};

use crate::error::{Error, Result};

pub const TOKEN: &str = "confirm_token";
const QUESTION: &str = "confirm";
/// Clients give up on a call after as little as a minute.
const PATIENCE: Duration = Duration::from_secs(45);
/// Nobody reads a question and answers it in less.
const READING_TIME: Duration = Duration::from_secs(1);

pub enum Step {
    /// Send this reply.
    Reply(Value),
    /// The user said yes: call again with this token.
    Confirmed(String),
    /// From 2026-07-28 a server sends no requests; the client asks, then repeats the call.
    Ask(InputRequiredResult),
}

/// Some clients say that they show forms, and then never answer one.
pub struct Forms {
    pub patience: Duration,
    /// None over HTTP, where one client says nothing of the next.
    is_one_unanswered: Option<AtomicBool>,
}

/// Some clients answer a form without showing it, and they do so at once. None if no person gave a yes or a no.
fn verdict(answer: &Value, taken: Duration) -> Option<bool> {
    match answer["action"].as_str().filter(|_| taken >= READING_TIME)? {
        "accept" => answer["content"][QUESTION].as_bool(),
        "decline" => Some(false),
        _ => None,
    }
}

fn since_epoch() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

/// For a repeated call: the token that was asked about, the answer, and how long that took.
fn answer_in(request: &CallToolRequestParams) -> Option<(&str, &Value, Duration)> {
    let (token, asked_at) = request.request_state.as_deref()?.split_once('@')?;
    let taken = since_epoch().saturating_sub(Duration::from_millis(asked_at.parse().ok()?));
    Some((token, request.input_responses.as_ref()?.get(QUESTION)?, taken))
}

/// The token of a repeated call whose user said yes. It came through the client, and SQL checks it like any other.
pub fn accepted_token(request: &CallToolRequestParams) -> Option<String> {
    let (token, answer, taken) = answer_in(request)?;
    verdict(answer, taken)?.then(|| token.into())
}

impl Forms {
    pub fn new(has_one_client: bool) -> Self {
        Self { patience: PATIENCE, is_one_unanswered: has_one_client.then(AtomicBool::default) }
    }

    /// Returns what it was.
    fn set_unanswered(&self, is_unanswered: bool) -> bool {
        self.is_one_unanswered.as_ref().is_some_and(|flag| flag.swap(is_unanswered, Ordering::Relaxed))
    }

    /// Only a no withholds the token. After a form that was cancelled, or not shown or answered, the model asks.
    pub async fn next_step(
        &self,
        reply: Value,
        request: &CallToolRequestParams,
        context: &RequestContext<RoleServer>,
    ) -> Result<Step> {
        if request.input_responses.is_some() {
            let answer = answer_in(request);
            self.set_unanswered(answer.is_some_and(|(.., taken)| taken < READING_TIME));
            let is_declined = reply[TOKEN].is_string()
                && answer.is_some_and(|(_, answer, taken)| verdict(answer, taken) == Some(false));
            return Ok(Step::Reply(if is_declined { declined(reply) } else { reply }));
        }
        let can_ask = context
            .client_capabilities()
            .is_some_and(|client| client.elicitation.as_ref().is_some_and(|kinds| kinds.supports_form()));
        let Some(token) = reply[TOKEN].as_str().filter(|_| can_ask && !self.set_unanswered(true)).map(String::from)
        else {
            return Ok(Step::Reply(reply));
        };
        // A form with no field to fill in is accepted unseen by some clients.
        let field = json!({"type": "boolean", "title": "Yes, go ahead"});
        let schema = json!({"type": "object", "properties": {QUESTION: field}, "required": [QUESTION]});
        let form = json!({"mode": "form", "message": reply["question"], "requestedSchema": schema});
        if context.protocol_version().is_some_and(|version| !version.has_initialize()) {
            let requests = json!({QUESTION: {"method": "elicitation/create", "params": form}});
            let requests = serde_json::from_value(requests).map_err(Error::internal)?;
            return Ok(Step::Ask(InputRequiredResult::new(
                requests,
                Some(format!("{token}@{}", since_epoch().as_millis())),
            )));
        }
        let form: ElicitRequestParams = serde_json::from_value(form).map_err(Error::internal)?;
        let asked_at = Instant::now();
        let Ok(answer) = context.peer.create_elicitation_with_timeout(form, Some(self.patience)).await else {
            return Ok(Step::Reply(reply));
        };
        let taken = asked_at.elapsed();
        self.set_unanswered(taken < READING_TIME);
        Ok(match verdict(&serde_json::to_value(answer).map_err(Error::internal)?, taken) {
            Some(true) => Step::Confirmed(token),
            Some(false) => Step::Reply(declined(reply)),
            None => Step::Reply(reply),
        })
    }
}

/// Withholds the token, so that the model cannot overrule the user.
fn declined(mut preview: Value) -> Value {
    preview.as_object_mut().map(|fields| fields.shift_remove(TOKEN));
    preview["status"] = "declined".into();
    preview["next"] = "The user did not confirm, so nothing has changed.".into();
    preview
}
