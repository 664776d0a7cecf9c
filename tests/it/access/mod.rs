//! Who can reach which diary.

mod http_server;
mod isolation;
mod oauth;
mod outside_issuer;
mod strangers;
