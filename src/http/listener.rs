//! Accepts connections, up to a limit, until the process is told to stop.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::{GracefulConnection, GracefulShutdown};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_io_timeout::TimeoutStream;

/// Under the usual limit of 1,024 open files. More wait in the kernel's queue.
const MAX_CONNECTIONS: usize = 900;
/// Also how long an idle connection is kept.
const HEADER_TIME: Duration = Duration::from_secs(30);
/// A client that stops reading would otherwise keep its connection for ever.
const WRITE_TIME: Duration = Duration::from_secs(30);
const MAX_HEADER_BYTES: usize = 32 << 10;
const DRAIN_TIME: Duration = Duration::from_secs(10);

pub async fn serve(listener: TcpListener, router: Router) -> anyhow::Result<()> {
    serve_until(listener, router, stop_signal()).await
}

/// For a process that signals must go on ending at once, as the stdio server.
pub async fn serve_until(
    listener: TcpListener,
    router: Router,
    stop: impl Future<Output = std::io::Result<()>>,
) -> anyhow::Result<()> {
    let (permits, connections) = (Arc::new(Semaphore::new(MAX_CONNECTIONS)), GracefulShutdown::new());
    let accept = async {
        while let Ok(permit) = permits.clone().acquire_owned().await {
            let Ok((stream, _)) = listener.accept().await else {
                // Out of file descriptors, most likely, which passes.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let _ = stream.set_nodelay(true);
            let connection = connections.watch(connection(stream, router.clone(), WRITE_TIME));
            tokio::spawn(async move { drop((connection.await, permit)) });
        }
    };
    tokio::select! {
        () = accept => {}
        signal = stop => signal?,
    }
    drop(listener);
    let _ = tokio::time::timeout(DRAIN_TIME, connections.shutdown()).await;
    Ok(())
}

fn connection(
    stream: impl AsyncRead + AsyncWrite + Send + 'static,
    router: Router,
    write_time: Duration,
) -> impl GracefulConnection<Error = hyper::Error> + Send {
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(write_time));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME).max_buf_size(MAX_HEADER_BYTES);
    http.serve_connection(TokioIo::new(Box::pin(stream)), TowerToHyperService::new(router))
}

#[cfg(unix)]
async fn stop_signal() -> std::io::Result<()> {
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    tokio::select! {
        interrupted = tokio::signal::ctrl_c() => interrupted,
        _ = terminate.recv() => Ok(()),
    }
}

#[cfg(not(unix))]
async fn stop_signal() -> std::io::Result<()> {
    tokio::signal::ctrl_c().await
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncWriteExt;

    use super::*;

    #[tokio::test]
    async fn a_client_that_never_reads_its_answer_is_dropped() {
        let (mut client, stream) = tokio::io::duplex(64);
        client.write_all(b"GET / HTTP/1.1\r\nhost: diary\r\n\r\n").await.unwrap();
        let router = Router::new().fallback(async || "x".repeat(1000));
        let served = tokio::time::timeout(HEADER_TIME / 2, connection(stream, router, Duration::from_millis(10)));
        assert!(format!("{:?}", served.await.unwrap().unwrap_err()).contains("TimedOut"));
    }
}
