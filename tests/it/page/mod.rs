//! The dashboard's own actions. tests/clients drives the page itself.

mod foods;
mod kitchen;
mod meals;
