//! Drives the built binary through a real MCP client, against real Postgres.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod access;
mod base;
mod body;
mod catalogue;
mod cli;
mod db;
mod intake;
mod keeping;
mod ledger;
mod mcp;
mod page;
mod pantry;
mod planning;
#[cfg_attr(windows, expect(dead_code, reason = "some of it serves only the tests for Unix"))]
mod support;
mod transfer;
mod whole;
