//! Turns a database failure into an error that says what to do.

use sqlx::postgres::PgDatabaseError;

use crate::error::Error;
use crate::places::own_command;

/// Raised by the SQL function `fail`, with our code as its detail.
const REFUSED: &str = "MM000";

impl From<sqlx::Error> for Error {
    fn from(cause: sqlx::Error) -> Self {
        match (&cause, cause.as_database_error().and_then(|error| error.try_downcast_ref::<PgDatabaseError>())) {
            (_, Some(error)) => from_server(error),
            (sqlx::Error::Io(_) | sqlx::Error::Tls(_) | sqlx::Error::Protocol(_), _) => unreachable_database(cause),
            _ => Error::internal(cause),
        }
    }
}

/// What `doctor` replaces with a cure.
pub fn general_advice() -> String {
    format!(" Nothing was changed. Try again; if it goes on, run `{} doctor`.", own_command())
}

pub fn unreachable_database(cause: impl std::fmt::Display) -> Error {
    Error::unavailable(format!("The database is not available ({cause}).{}", general_advice()))
}

fn from_server(error: &PgDatabaseError) -> Error {
    let state = error.code();
    if state == REFUSED {
        return match serde_json::from_value(error.detail().into()) {
            Ok(code) => Error::new(code, error.message()).with_next(error.hint().unwrap_or_default()),
            Err(cause) => Error::internal(cause),
        };
    }
    // Connection, login, no such database, rollback, resources, shutdown or time-out, I/O, read-only, lock time-out.
    if ["08", "28", "3D", "40", "53", "57", "58", "25006", "55P03"].iter().any(|class| state.starts_with(class)) {
        return unreachable_database(error.message());
    }
    // The message can quote what was eaten, so the log gets only the place.
    let place = error.r#where().and_then(|context| context.lines().find(|line| line.starts_with("PL/pgSQL function")));
    tracing::error!(state, place, "unexpected database error");
    Error::internal(format!("{} ({state} {})", error.message(), place.unwrap_or_default()))
}
