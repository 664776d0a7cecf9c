use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use rmcp::model::{CallToolRequestParams, CallToolResult, Tool};
use rmcp::service::{RoleClient, RunningService, ServiceExt};
use rmcp::transport::TokioChildProcess;

use super::*;

#[derive(Debug)]
pub struct Refusal {
    pub code: String,
    pub message: String,
    pub error: Value,
}

/// One server process, behind rmcp's client.
pub struct Member {
    client: Option<RunningService<RoleClient, ()>>,
    pub process_id: u32,
}

pub fn child_process(command: std::process::Command) -> TokioChildProcess {
    TokioChildProcess::new(tokio::process::Command::from(command)).unwrap()
}

pub fn request(tool: &str, arguments: Value) -> CallToolRequestParams {
    CallToolRequestParams::new(tool.to_owned()).with_arguments(serde_json::from_value(arguments).unwrap())
}

impl Member {
    pub fn start(command: std::process::Command) -> Self {
        block_on(async {
            let process = child_process(command);
            Self { process_id: process.id().unwrap(), client: Some(().serve(process).await.unwrap()) }
        })
    }

    pub fn tools(&self) -> Vec<Tool> {
        block_on(self.client.as_ref().unwrap().list_all_tools()).unwrap()
    }

    pub fn peer(&self) -> &rmcp::service::Peer<RoleClient> {
        self.client.as_ref().unwrap()
    }

    pub fn unchecked(&self, tool: &str, arguments: Value) -> CallToolResult {
        let call = self.client.as_ref().unwrap().call_tool(request(tool, arguments));
        block_on(async { tokio::time::timeout(Duration::from_secs(90), call).await }).expect("no reply").unwrap()
    }

    /// Holds every reply to the conventions: the advertised schema, both forms alike, errors as text only.
    pub fn try_call(&self, tool: &str, arguments: Value) -> Result<Value, Refusal> {
        let result = self.unchecked(tool, arguments);
        let text = &result.content[0].as_text().unwrap().text;
        assert!(text.chars().count() < 45_000);
        let reply: Value = serde_json::from_str(text).unwrap();
        if result.is_error == Some(true) {
            assert_eq!(result.structured_content, None);
            let error = reply["error"].clone();
            assert_eq!(error["retryable"], error["code"] == "unavailable");
            let message = format!("{} {}", error["message"].text(), error["next"].text());
            return Err(Refusal { code: error["code"].text().into(), message, error });
        }
        assert_eq!(result.structured_content.as_ref(), Some(&reply));
        self.validator(tool).validate(&reply).unwrap();
        Ok(reply)
    }

    #[track_caller]
    pub fn call(&self, tool: &str, arguments: Value) -> Value {
        self.try_call(tool, arguments.clone()).unwrap_or_else(|refusal| panic!("{tool} {arguments}: {}", refusal.error))
    }

    /// Returns the message and what to do next.
    #[track_caller]
    pub fn refused(&self, code: &str, tool: &str, arguments: Value) -> String {
        let refusal = self.try_call(tool, arguments.clone()).expect_err(&format!("{tool} {arguments:.300}"));
        assert_eq!(refusal.code, code, "{}", refusal.message);
        refusal.message
    }

    fn validator(&self, name: &str) -> Arc<jsonschema::Validator> {
        static VALIDATORS: LazyLock<Mutex<HashMap<String, Arc<jsonschema::Validator>>>> = LazyLock::new(Mutex::default);
        let compile = || {
            let tool = self.tools().into_iter().find(|tool| tool.name == name).unwrap();
            Arc::new(jsonschema::validator_for(&json!(tool.output_schema)).unwrap())
        };
        VALIDATORS.lock().unwrap().entry(name.into()).or_insert_with(compile).clone()
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        let _ = block_on(self.client.take().unwrap().cancel());
    }
}
