//! The one path by which a call reaches Postgres.

pub mod backup;
mod caller;
pub mod cluster;
mod connect;
mod data;
pub mod embedded;
mod failure;
pub mod install;
mod notices;
mod open;
pub mod shaped;
pub mod signing;

use std::sync::LazyLock;
use std::time::SystemTime;

use serde_json::Value;
use sqlx::postgres::PgRow;
use sqlx::{Executor, PgConnection, Row};
use tokio::sync::{Mutex, Semaphore};

pub use self::caller::{Caller, MemberId, system_timezone, system_username};
use self::cluster::backups::Occasion;
pub use self::connect::Target;
pub use self::failure::general_advice;
use self::failure::unreachable_database;
pub use self::install::Span;
use crate::error::{Code, Error, Result};
use crate::settings::Settings;

const USUAL_CONNECTIONS: usize = 4;

pub struct Database {
    pub target: Target,
    /// Hashing the data would hold up the start.
    pub release: LazyLock<install::Release>,
    /// sqlx's pool waits out a refused connection, where we have to start the server at once. A connection
    /// comes back here only with its transaction ended, so a panic can't leave a lock held.
    idle: Mutex<Vec<PgConnection>>,
    permits: Semaphore,
    /// Waiting to be told to the user.
    notices: std::sync::Mutex<Vec<String>>,
    /// When the backup failed that the user last heard of.
    told_failure: std::sync::Mutex<Option<SystemTime>>,
}

/// Reads the text of a function's reply.
pub type Decode = fn(&str) -> Result<Value>;

pub fn unchecked(reply: &str) -> Result<Value> {
    serde_json::from_str(reply).map_err(Error::internal)
}

pub enum Ending<T> {
    Commit(T),
    RollBack(T),
}

impl Database {
    /// Touches nothing until the first call.
    pub fn new(settings: &Settings) -> Self {
        let (target, release) = (Target::new(settings), LazyLock::new((|| install::Release::new(embedded::DATA)) as _));
        let (idle, notices, told_failure) = Default::default();
        Self { target, release, idle, permits: Semaphore::new(USUAL_CONNECTIONS), notices, told_failure }
    }

    /// Each is given once.
    pub fn take_notice(&self) -> Option<String> {
        let mut notices = std::mem::take(&mut *self.notices.lock().ok()?);
        if let Some(cluster) = self.target.private()
            && let Some(failed_at) = cluster.backups.failed_at()
            && self.told_failure.lock().ok()?.replace(failed_at) != Some(failed_at)
        {
            notices.extend(notices::failing_backups(cluster));
        }
        (!notices.is_empty()).then(|| notices.join(" "))
    }

    pub fn new_diary_notice(&self) -> String {
        notices::new_diary(self.target.private())
    }

    /// For work in a transaction of the caller's own, which would make the first member unnoticed.
    pub async fn enter_first(&self, caller: &Caller) -> Result<()> {
        self.as_member(caller, None, &Value::Null, |_| Ok(())).await
    }

    pub fn with_connections(self, most: usize) -> Self {
        Self { permits: Semaphore::new(most), ..self }
    }

    /// Runs one API function as the member. `decode` sees the reply before the commit, so that a reply which
    /// can't be sent changes nothing.
    pub async fn call(
        &self,
        caller: &Caller,
        function: &'static str,
        arguments: &Value,
        decode: Decode,
    ) -> Result<Value> {
        let read = |row: &PgRow| match row.try_get::<Option<Value>, _>("refusal")? {
            // A returned refusal commits, which keeps it on record.
            Some(refusal) => Ok(Err(serde_json::from_value::<Error>(refusal).map_err(Error::internal)?)),
            None => decode(row.try_get("reply")?).map(Ok),
        };
        self.as_member(caller, Some(function), arguments, read).await?
    }

    async fn as_member<T>(
        &self,
        caller: &Caller,
        function: Option<&str>,
        arguments: &Value,
        read: impl FnOnce(&PgRow) -> Result<T>,
    ) -> Result<T> {
        let (_permit, mut connection) = self.begin(Span::Call).await?;
        let outcome = async {
            let query = caller.bound("select * from macromcp_api.call_as($1, $2, $3, $4, $5, $6)");
            let row = query.bind(function).bind(arguments).fetch_one(&mut connection).await?;
            Ok((read(&row)?, row.try_get::<bool, _>("is_new")?))
        }
        .await;
        let (result, is_new) = self.finish(connection, outcome).await?;
        if is_new && let Ok(mut notices) = self.notices.lock() {
            notices.push(self.new_diary_notice());
        }
        Ok(result)
    }

    /// Runs a statement that returns JSON with the login's own rights, for the commands.
    pub async fn administer(&self, statement: &'static str, parameters: &[Option<&str>]) -> Result<Value> {
        let (_permit, mut connection) = self.begin(Span::Call).await?;
        let query = parameters.iter().fold(sqlx::query_scalar(statement), |query, parameter| query.bind(*parameter));
        let outcome = query.fetch_one(&mut connection).await.map_err(Error::from);
        self.finish(connection, outcome).await
    }

    /// For work of several statements. `span` says how long it may take.
    pub async fn transaction<T, E: From<Error>>(
        &self,
        span: Span,
        work: impl AsyncFnOnce(&mut PgConnection) -> std::result::Result<Ending<T>, E>,
    ) -> std::result::Result<T, E> {
        let (_permit, mut connection) = self.begin(span).await?;
        // After an error the connection may be in the middle of a COPY, so it is dropped, which rolls back.
        match work(&mut connection).await? {
            Ending::Commit(result) => Ok(self.finish(connection, Ok(result)).await?),
            Ending::RollBack(result) => {
                connection.execute("rollback").await.map_err(Error::from)?;
                Ok(result)
            }
        }
    }

    /// See `install::change_sources`. A transaction of `begin`'s would hold the installer's lock shared.
    pub async fn change_sources<T>(
        &self,
        work: impl AsyncFnOnce(&mut PgConnection) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let (_permit, mut connection) = self.begin(Span::Bulk).await?;
        connection.execute("commit; begin isolation level read committed; set local statement_timeout = 0").await?;
        let result = install::change_sources(&mut connection, &self.release, work).await?;
        Ok(self.finish(connection, Ok(result)).await?)
    }

    /// Opens a transaction on a database that holds this release's SQL. Nothing has been written yet, so a
    /// connection that died while idle is simply replaced.
    async fn begin(&self, span: Span) -> Result<(tokio::sync::SemaphorePermit<'_>, PgConnection)> {
        let permit = self.permits.acquire().await.map_err(Error::internal)?;
        self.target.private().map(|cluster| cluster.ensure_same_diary()).transpose().map_err(unreachable_database)?;
        loop {
            let Some(mut connection) = self.idle.lock().await.pop() else { break };
            if let Ok(Ok(true)) =
                tokio::time::timeout(open::TIMEOUT, install::begin_if_current(&mut connection, &self.release, span))
                    .await
            {
                return Ok((permit, connection));
            }
        }
        let mut connection = self.target.connect().await?;
        if !install::begin_if_current(&mut connection, &self.release, span).await? {
            self.back_up_before_migrating(&mut connection).await?;
            install::install(&mut connection, &self.release).await?;
            if !install::begin_if_current(&mut connection, &self.release, span).await? {
                return Err(Error::unavailable(
                    "Another build of MacroMCP is installing itself in this database. Try again.",
                ));
            }
        }
        Ok((permit, connection))
    }

    async fn back_up_before_migrating(&self, connection: &mut PgConnection) -> Result<()> {
        let Some(cluster) = self.target.private() else { return Ok(()) };
        if (1..install::SCHEMA_VERSION).contains(&install::stored_schema(connection).await?) {
            let refused = |cause| format!("it is not upgraded without a backup, which failed: {cause:#}");
            cluster.back_up(Occasion::Upgrade).await.map_err(|cause| unreachable_database(refused(cause)))?;
        }
        Ok(())
    }

    async fn finish<T>(&self, mut connection: PgConnection, outcome: Result<T>) -> Result<T> {
        match connection.execute(if outcome.is_ok() { "commit" } else { "rollback" }).await {
            Ok(_) => self.idle.lock().await.push(connection),
            Err(cause) if outcome.is_ok() => {
                let mut error = Error::from(cause);
                if error.code == Code::Unavailable {
                    error.message = "The database went away while saving, so this may or may not have been saved. \
                        Check with get_day, or repeat it with the same staging_id or request_id."
                        .into();
                }
                return Err(error);
            }
            Err(_) => {}
        }
        outcome
    }
}
