//! Whom a call runs as.

use std::sync::LazyLock;

use serde_json::Value;
use sqlx::postgres::{PgArguments, PgRow};
use sqlx::query::Query;
use sqlx::{AssertSqlSafe, PgConnection, Postgres, Row};

use crate::error::Result;
use crate::settings::Settings;

/// The member that a call runs as. Without a name, the only one.
#[derive(Clone)]
pub struct Caller {
    pub username: Option<String>,
    /// The call came from one of our own cards. It is recorded, and grants nothing.
    pub is_app: bool,
}

/// A member whose rights the open transaction has taken.
#[derive(Clone, Copy)]
pub struct MemberId(pub i64);

impl Caller {
    pub fn of(settings: &Settings) -> Self {
        Self { username: settings.username.clone(), is_app: false }
    }

    pub fn named(username: &str) -> Self {
        Self { username: Some(username.into()), is_app: false }
    }

    pub async fn enter(&self, connection: &mut PgConnection) -> Result<MemberId> {
        let query = self.bound("select macromcp_api.enter($1, $2, $3, $4)");
        Ok(MemberId(query.fetch_one(connection).await?.try_get(0)?))
    }

    /// Enters, and runs the API function if there is one.
    pub(super) async fn call(
        &self,
        connection: &mut PgConnection,
        function: Option<&str>,
        arguments: &Value,
    ) -> Result<PgRow> {
        let query = self.bound("select * from macromcp_api.call_as($1, $2, $3, $4, $5, $6)");
        Ok(query.bind(function).bind(arguments).fetch_one(connection).await?)
    }

    /// Binds the four arguments of `enter`.
    fn bound(&self, statement: &'static str) -> Query<'static, Postgres, PgArguments> {
        static FIRST_MEMBER: LazyLock<(String, String)> = LazyLock::new(|| (system_username(), system_timezone()));
        let (first_name, first_timezone) = &*FIRST_MEMBER;
        sqlx::query(statement).bind(&self.username).bind(first_name).bind(first_timezone).bind(self.is_app)
    }
}

impl MemberId {
    pub async fn call(self, connection: &mut PgConnection, function: &'static str, arguments: &Value) -> Result<Value> {
        let query = sqlx::query_scalar(AssertSqlSafe(format!("select macromcp_api.{function}($1, $2)")));
        Ok(query.bind(self.0).bind(arguments).fetch_one(connection).await?)
    }
}

pub fn system_timezone() -> String {
    // TZ can also hold a rule or a file's path, and neither is a zone's name.
    let is_name = |zone: &String| {
        zone == "UTC" || (zone.contains('/') && zone.starts_with(char::is_alphabetic) && !zone.contains(','))
    };
    std::env::var("TZ").ok().filter(is_name).or_else(|| iana_time_zone::get_timezone().ok()).unwrap_or("UTC".into())
}

pub fn system_username() -> String {
    ["USER", "USERNAME", "LOGNAME"]
        .iter()
        .find_map(|key| std::env::var(key).ok().filter(|name| !name.is_empty()))
        .unwrap_or("me".into())
}
