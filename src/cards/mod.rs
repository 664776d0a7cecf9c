//! MCP Apps cards, and the dashboard that shows them in a browser. Their code is in `web/`, and is bundled
//! into `built/` by `npm run bundle`, so that building needs no Node.

mod document;

use std::sync::LazyLock;

use sha2::{Digest, Sha256};

pub use self::document::page;
use crate::db::signing::with_signer;
use crate::db::{Caller, Database, MemberId};

pub const STYLE: &str = include_str!("web/style.css");
pub const DASHBOARD_STYLE: &str = concat!(include_str!("web/style.css"), include_str!("web/page/dashboard.css"));
pub const DASHBOARD_SCRIPT: &str = include_str!("built/dashboard.js");
const CARD_SCRIPT: &str = include_str!("built/cards.js");

pub const MIME_TYPE: &str = "text/html;profile=mcp-app";
/// Where a card's call carries its token, in `_meta`.
pub const TOKEN_KEY: &str = "macromcp/card_token";
const TOKEN_SECONDS: i64 = 3600;

pub struct Card {
    /// By which `web/cards.js` knows it.
    pub name: &'static str,
    pub title: &'static str,
    tools: &'static [&'static str],
}

pub static CARDS: [Card; 9] = [
    Card { name: "entry", title: "Meal", tools: &["log_food", "supersede_log"] },
    Card { name: "day", title: "Day", tools: &["get_day"] },
    Card { name: "trends", title: "Trends", tools: &["get_trends"] },
    Card { name: "weight", title: "Weight", tools: &["get_profile"] },
    Card { name: "training", title: "Training", tools: &["get_training"] },
    Card { name: "pantry", title: "Pantry", tools: &["get_pantry"] },
    Card { name: "plan", title: "Meal plan", tools: &["plan_meal"] },
    Card { name: "cart", title: "Shopping", tools: &["shop"] },
    Card { name: "costing", title: "Recipe cost", tools: &["cost_recipe"] },
];

/// In each address, because hosts cache by it.
static VERSION: LazyLock<String> =
    LazyLock::new(|| hex::encode(&Sha256::new().chain_update(CARD_SCRIPT).chain_update(STYLE).finalize()[..6]));

impl Card {
    pub fn for_tool(tool: &str) -> Option<&'static Self> {
        CARDS.iter().find(|card| card.tools.contains(&tool))
    }

    /// Any version's address, since an old chat still names the one that it was shown with.
    pub fn at(uri: &str) -> Option<&'static Self> {
        let (name, _) = uri.strip_prefix("ui://macromcp/")?.split_once('-')?;
        CARDS.iter().find(|card| card.name == name)
    }

    pub fn uri(&self) -> String {
        format!("ui://macromcp/{}-{}.html", self.name, *VERSION)
    }

    /// With the database down it has no token, and still shows the error that the tool gave.
    pub async fn html(&self, database: &Database, caller: &Caller) -> String {
        let token =
            with_signer(database, caller, |signer, member| signer.sign(&subject_of(member), TOKEN_SECONDS)).await;
        let body = format!("<main></main><script type=\"module\">{CARD_SCRIPT}</script>");
        page(self.title, &[("card", self.name), ("token", &token.unwrap_or_default())], STYLE, &body)
    }
}

/// Tells a card's call from a model's. It is no authorisation: the call is answered either way.
pub async fn is_from_card(database: &Database, caller: &Caller, token: &str) -> bool {
    with_signer(database, caller, |signer, member| signer.accepts(&subject_of(member), token)).await.unwrap_or(false)
}

fn subject_of(member: MemberId) -> String {
    format!("card {}", member.0)
}
