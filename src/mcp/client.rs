//! A real MCP client on a child `macromcp`, with which `setup` and `demo` go the same way as Claude.

use anyhow::{Context, Result, bail};
use rmcp::model::CallToolRequestParams;
use rmcp::service::{RoleClient, RunningService, ServiceExt};
use rmcp::transport::TokioChildProcess;
use serde_json::Value;
use tokio::process::Command;

pub struct Client(RunningService<RoleClient, ()>);

impl Client {
    /// Starts the server with `settings` as the only `MACROMCP_*` variables.
    pub async fn start(arguments: &[String], settings: impl IntoIterator<Item = (String, String)>) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        for (key, _) in std::env::vars_os().filter(|(key, _)| key.to_string_lossy().starts_with("MACROMCP_")) {
            command.env_remove(key);
        }
        command.args(arguments).envs(settings);
        Ok(Self(
            ().serve(TokioChildProcess::new(command)?).await.context("The server did not answer the MCP handshake")?,
        ))
    }

    pub async fn tool_count(&self) -> Result<usize> {
        Ok(self.0.list_all_tools().await?.len())
    }

    pub async fn call(&self, tool: &'static str, arguments: Value) -> Result<Value> {
        let result = self
            .0
            .call_tool(CallToolRequestParams::new(tool).with_arguments(serde_json::from_value(arguments)?))
            .await?;
        if let Some(reply) = result.structured_content {
            return Ok(reply);
        }
        let text =
            result.content.first().and_then(|block| block.as_text()).context("The server sent an empty reply")?;
        bail!(
            "{tool} failed: {}",
            serde_json::from_str::<Value>(&text.text)?["error"]["message"].as_str().unwrap_or(&text.text)
        )
    }

    pub async fn close(self) -> Result<()> {
        self.0.cancel().await?;
        Ok(())
    }
}
