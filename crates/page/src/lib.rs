//! What the page runs as WebAssembly. `crates/web/page/wasm.js` is the other side.
//!
//! A module imports nothing. The script writes a request as JSON into the inbox, with any bulk
//! bytes after it, and calls one of the module's functions. That leaves its answer in the outbox in
//! this form: the lengths of the JSON and of the bulk bytes in four bytes each, the JSON, padding to
//! a multiple of four, and the bulk bytes. The JSON is `{"Ok": …}` or `{"Err": words}`.
//!
//! This crate is part of the app's insides: it can change in any release.

#[cfg(feature = "odds")]
mod odds;
#[cfg(any(feature = "reader", feature = "sight"))]
mod picture;
#[cfg(feature = "reader")]
mod reader;
#[cfg(any(feature = "sight", feature = "table"))]
mod seen;
#[cfg(feature = "sight")]
mod sight;
#[cfg(feature = "table")]
mod table;

use std::cell::RefCell;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// An answer, or why there is none in words for the player.
type Outcome<T> = Result<T, String>;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static OUTBOX: RefCell<Vec<u8>> = RefCell::default();
}

/// The bulk bytes of a call.
struct Bulk<'a> {
    #[cfg_attr(
        not(any(feature = "reader", feature = "sight", feature = "table")),
        expect(dead_code)
    )]
    given: &'a [u8],
    answered: Vec<u8>,
}

/// Makes the inbox this long, and gives its address.
#[expect(unsafe_code, reason = "no other symbol has this name")]
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        inbox.resize(length, 0);
        inbox.as_mut_ptr()
    })
}

/// Answers the request whose JSON is the first `length` bytes of the inbox, and gives the outbox's
/// address.
fn call<Q: DeserializeOwned, A: Serialize>(
    length: usize,
    work: impl FnOnce(Q, &mut Bulk) -> Outcome<A>,
) -> *const u8 {
    let (json, bulk) = INBOX.with_borrow(|inbox| {
        let (request, given) = inbox.split_at(length.min(inbox.len()));
        let mut bulk = Bulk {
            given,
            answered: Vec::new(),
        };
        let request = serde_json::from_slice(request).map_err(|error| error.to_string());
        let outcome = request.and_then(|request| work(request, &mut bulk));
        (
            serde_json::to_vec(&outcome).unwrap_or_default(),
            bulk.answered,
        )
    });
    OUTBOX.with_borrow_mut(|outbox| {
        outbox.clear();
        outbox.extend(
            [json.len(), bulk.len()]
                .iter()
                .flat_map(|&length| (length as u32).to_le_bytes()),
        );
        outbox.extend(json);
        outbox.resize(outbox.len().next_multiple_of(4), 0);
        outbox.extend(bulk);
        outbox.as_ptr()
    })
}

/// Exports each function under its name.
macro_rules! export {
    ($($name:ident => $work:expr),+ $(,)?) => {$(
        #[expect(unsafe_code, reason = "no other symbol has this name")]
        #[unsafe(no_mangle)]
        extern "C" fn $name(length: usize) -> *const u8 {
            $crate::call(length, $work)
        }
    )+};
}
use export;
