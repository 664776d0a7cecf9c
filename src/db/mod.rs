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

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use serde_json::Value;
use sqlx::postgres::PgRow;
use sqlx::{AssertSqlSafe, Executor, PgConnection, Row};
use tokio::sync::{Mutex, Semaphore, SemaphorePermit};
use tokio::time::timeout;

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
    /// sqlx's pool waits out a refused connection, where we have to start the server at once. A connection
    /// comes back here only with its transaction ended, so a panic can't leave a lock held.
    idle: Mutex<Vec<PgConnection>>,
    permits: Semaphore,
    has_been_used: AtomicBool,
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
        let (target, permits) = (Target::new(settings), Semaphore::new(USUAL_CONNECTIONS));
        let (idle, has_been_used, notices, told_failure) = Default::default();
        Self { target, idle, permits, has_been_used, notices, told_failure }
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
            let row = caller.call(&mut connection, function, arguments).await?;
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

    /// As `administer` for one API function, but in one round trip. The function must be safe to repeat. Its
    /// arguments become part of the statement, which a server may log, so none may be private.
    pub async fn look_up(&self, function: &'static str, arguments: &[&str]) -> Result<Value> {
        let literal = |text: &&str| format!("E'{}'", text.replace('\\', r"\\").replace('\'', "''"));
        let call = format!("macromcp_api.{function}({})", Vec::from_iter(arguments.iter().map(literal)).join(", "));
        let permit = self.take_turn().await?;
        let idle = self.idle.lock().await.pop();
        if let Some(mut connection) = idle
            && let Ok(Ok(Some(value))) = timeout(open::TIMEOUT, install::value_if_current(&mut connection, &call)).await
        {
            self.idle.lock().await.push(connection);
            return Ok(value);
        }
        drop(permit);
        let (_permit, mut connection) = self.begin(Span::Call).await?;
        let outcome = sqlx::query_scalar(AssertSqlSafe(format!("select {call}"))).fetch_one(&mut connection).await;
        self.finish(connection, outcome.map_err(Error::from)).await
    }

    /// Has a connection compile and plan an API function before the first call needs it. This writes nothing, starts
    /// and installs no database, and is on a connection of its own, so that a call which comes meanwhile never waits.
    pub async fn warm_up(&self, caller: &Caller, function: &'static str, arguments: &Value) -> anyhow::Result<()> {
        let is_wanted = || !self.has_been_used();
        if is_wanted()
            && let Some((connection, _)) = self.rehearse(caller, function, arguments).await?
        {
            self.idle.lock().await.extend(is_wanted().then_some(connection));
        }
        Ok(())
    }

    /// What an API function returns, if the database is at hand. Like `warm_up`, it writes and starts nothing.
    pub async fn peek(&self, caller: &Caller, function: &'static str) -> anyhow::Result<Option<Value>> {
        let Some((_, row)) = self.rehearse(caller, function, &Value::Null).await? else { return Ok(None) };
        Ok(Some(unchecked(row.try_get("reply")?)?))
    }

    async fn rehearse(
        &self,
        caller: &Caller,
        function: &str,
        arguments: &Value,
    ) -> anyhow::Result<Option<(PgConnection, PgRow)>> {
        let Some(mut connection) = self.target.connect_if_at_hand().await? else { return Ok(None) };
        if !install::begin_if_current(&mut connection, Span::Rehearsal).await? {
            return Ok(None);
        }
        let row = caller.call(&mut connection, Some(function), arguments).await?;
        connection.execute("rollback").await?;
        Ok(Some((connection, row)))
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

    /// See `install::change_sources`.
    pub async fn change_sources<T>(
        &self,
        work: impl AsyncFnOnce(&mut PgConnection) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let (_permit, mut connection) = self.begin(Span::Bulk).await?;
        connection.execute("commit").await?;
        let result = install::change_sources(&mut connection, work).await?;
        Ok(self.finish(connection, Ok(result)).await?)
    }

    pub fn has_been_used(&self) -> bool {
        self.has_been_used.load(Ordering::Relaxed)
    }

    async fn take_turn(&self) -> Result<SemaphorePermit<'_>> {
        self.has_been_used.store(true, Ordering::Relaxed);
        let permit = self.permits.acquire().await.map_err(Error::internal)?;
        self.target.private().map(|cluster| cluster.ensure_same_diary()).transpose().map_err(unreachable_database)?;
        Ok(permit)
    }

    /// Opens a transaction on a database that holds this release's SQL. Nothing has been written yet, so a
    /// connection that died while idle is simply replaced.
    async fn begin(&self, span: Span) -> Result<(SemaphorePermit<'_>, PgConnection)> {
        let permit = self.take_turn().await?;
        loop {
            let Some(mut connection) = self.idle.lock().await.pop() else { break };
            if let Ok(Ok(true)) = timeout(open::TIMEOUT, install::begin_if_current(&mut connection, span)).await {
                return Ok((permit, connection));
            }
        }
        // Boxed, or every waiting call would hold the room that installing takes.
        Ok((permit, Box::pin(self.begin_on_new_connection(span)).await?))
    }

    async fn begin_on_new_connection(&self, span: Span) -> Result<PgConnection> {
        let mut connection = self.target.connect().await?;
        if !install::begin_if_current(&mut connection, span).await? {
            self.back_up_before_migrating(&mut connection).await?;
            install::install(&mut connection, &install::RELEASE).await?;
            if !install::begin_if_current(&mut connection, span).await? {
                return Err(Error::unavailable(
                    "Another build of MacroMCP is installing itself in this database. Try again.",
                ));
            }
        }
        Ok(connection)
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
                    error = Error::unavailable(
                        "The database went away while saving, so this may or may not have been saved.",
                    )
                    .with_next("Check with get_day, or repeat it with the same staging_id or request_id.");
                }
                return Err(error);
            }
            Err(_) => {}
        }
        outcome
    }
}
