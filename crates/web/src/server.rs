//! The listening socket, and the thread that answers on it.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::rc::Rc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::TokioIo;
use pokar_link::StandIn;
use pokar_seat::pages::Server;
use pokar_table::Folder;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::task::{LocalSet, spawn_local, yield_now};
use tokio::time::{interval, sleep};

use crate::api::Api;
use crate::certificate::Certificates;
use crate::connections::Connection;
use crate::reply::{Fault, Reply};
use crate::{files, guard, limits};

/// How many ports are tried, from the link's own upwards. A restart then finds the same one.
const PORTS: usize = 10;
/// The first byte of a TLS connection, with which no HTTP request begins.
const TLS_HANDSHAKE: u8 = 0x16;

struct Running {
    port: u16,
    /// Dropping the sender ends the thread.
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server for Running {
    fn port(&self) -> u16 {
        self.port
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

/// Serves the page over http and https, both on the TCP port of `at` or else the next free one.
/// The certificates for https are kept in `folder`.
pub fn serve(at: SocketAddr, stand_in: StandIn, folder: &Folder) -> io::Result<Box<dyn Server>> {
    let ports = (at.port()..=u16::MAX).take(PORTS);
    let addresses: Vec<SocketAddr> = ports.map(|port| (at.ip(), port).into()).collect();
    let listener = std::net::TcpListener::bind(&addresses[..])?;
    listener.set_nonblocking(true)?;
    let port = listener.local_addr()?.port();
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let listener = {
        let _inside = runtime.enter();
        TcpListener::from_std(listener)?
    };
    let (stop, stopped) = oneshot::channel();
    let certificates = Certificates::new(folder.path().join("web"));
    let folder = folder.clone();
    let thread = thread::Builder::new().name("web".into()).spawn(move || {
        let tasks = LocalSet::new();
        tasks.spawn_local(listen(
            listener,
            Rc::new(Api::new(stand_in, folder)),
            Rc::new(certificates),
        ));
        let _ = tasks.block_on(&runtime, stopped);
    })?;
    let thread = Some((stop, thread));
    Ok(Box::new(Running { port, thread }))
}

async fn listen(listener: TcpListener, api: Rc<Api>, certificates: Rc<Certificates>) {
    let mut sweeps = interval(limits::IDLE / 6);
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            _ = sweeps.tick() => {
                api.connections.borrow_mut().sweep(Instant::now());
                continue;
            }
        };
        let Ok((socket, from)) = accepted else {
            // The system has no file to spare, and asking again at once would only spin.
            sleep(Duration::from_millis(50)).await;
            continue;
        };
        let Some(connection) = api.connections.borrow_mut().open(from.ip().to_canonical()) else {
            continue;
        };
        let (api, certificates) = (api.clone(), certificates.clone());
        spawn_local(async move {
            tokio::select! {
                end = talk(socket, &connection, &api, &certificates) => {
                    tracing::debug!("the connection from {from} ended: {end:?}");
                }
                () = connection.evicted() => {}
            }
        });
        // Lets an evicted connection close before the next is taken.
        yield_now().await;
    }
}

async fn talk(
    socket: TcpStream,
    connection: &Rc<Connection>,
    api: &Rc<Api>,
    certificates: &Certificates,
) -> io::Result<()> {
    socket.set_nodelay(true)?;
    let mut first = [0];
    socket.peek(&mut first).await?;
    if first[0] != TLS_HANDSHAKE {
        return answer_all(socket, connection, api).await;
    }
    connection.is_secure.set(true);
    let acceptor = certificates.acceptor(socket.local_addr()?.ip().to_canonical())?;
    answer_all(acceptor.accept(socket).await?, connection, api).await
}

async fn answer_all(
    socket: impl AsyncRead + AsyncWrite + Unpin,
    connection: &Rc<Connection>,
    api: &Rc<Api>,
) -> io::Result<()> {
    let service = service_fn(|request| async {
        connection.touch();
        let reply = answer(request, connection, api).await;
        Ok::<_, Infallible>(guard::stamp(reply.unwrap_or_else(Fault::reply)))
    });
    let mut http = http1::Builder::new();
    let served = http
        .max_buf_size(limits::HEAD)
        .serve_connection(TokioIo::new(socket), service);
    served.await.map_err(io::Error::other)
}

async fn answer(
    request: Request<Incoming>,
    connection: &Rc<Connection>,
    api: &Rc<Api>,
) -> Result<Reply, Fault> {
    guard::check(&request, connection.is_secure.get())?;
    if request.uri().path().starts_with("/api/") {
        return api.answer(request, connection).await;
    }
    api.admit_stranger(connection)?;
    match *request.method() {
        Method::GET | Method::HEAD => files::answer(&request).await,
        _ => Err(Fault::new(
            StatusCode::METHOD_NOT_ALLOWED,
            "files can only be read",
        )),
    }
}
