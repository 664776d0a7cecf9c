//! Keeping a diary with no terminal, and from a phone.

#[cfg(target_os = "linux")]
mod always_on;
mod from_the_chat;
mod links;
mod phone_posts;
