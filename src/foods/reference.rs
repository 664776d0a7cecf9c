//! Copies the embedded reference into Postgres, where SQL shapes it.

use std::io::Read;

use flate2::read::GzDecoder;
use sqlx::{Executor, PgConnection};

use crate::error::{Error, Result};

const FOODS: &[u8] = include_bytes!("../../data/usda/foods.csv.gz");
const PORTIONS: &[u8] = include_bytes!("../../data/usda/portions.csv.gz");
const EVERYDAY: &[u8] = include_bytes!("../../data/everyday.csv");
const STAGE: &str = include_str!("load/stage.sql");
const LOAD: &str = include_str!("load/load.sql");

/// Everything that the loaded tables depend on, for the installer's hash.
pub const SOURCES: [&[u8]; 5] = [FOODS, PORTIONS, EVERYDAY, STAGE.as_bytes(), LOAD.as_bytes()];

/// Runs inside the installer's transaction, under its lock.
pub async fn load(connection: &mut PgConnection) -> Result<()> {
    connection.execute(STAGE).await?;
    copy(connection, "usda_foods", GzDecoder::new(FOODS)).await?;
    copy(connection, "usda_portions", GzDecoder::new(PORTIONS)).await?;
    copy(connection, "everyday (food, synonyms, reading, picked_by, state, asks, ndb_no, stand_in, usual_unit, usual_g, portions, diet, allergens)", EVERYDAY).await?;
    connection.execute(LOAD).await?;
    Ok(())
}

async fn copy(connection: &mut PgConnection, table: &str, mut csv: impl Read + Send) -> Result<()> {
    let mut copy = connection.copy_in_raw(&format!("copy pg_temp.{table} from stdin (format csv, header)")).await?;
    let mut chunk = vec![0; 1 << 16];
    loop {
        match csv.read(&mut chunk).map_err(Error::internal)? {
            0 => return Ok(copy.finish().await.map(drop)?),
            length => copy.send(&chunk[..length]).await?,
        };
    }
}
