//! Closing the table.

use pokar_table::Role;

use super::Cx;
use super::confirm::{Confirm, Deed};

pub(super) fn close(cx: &mut Cx) {
    if cx.is_demo {
        cx.left = true;
        return;
    }
    let body = match cx.view.role {
        Role::Hotseat => "The night is saved. Resume it from the start screen.",
        Role::Host => {
            "The night is saved. The others wait until you resume it, or until one of them takes over."
        }
        Role::Practice => "A practice is not saved. Its hands can be exported from History.",
        Role::Guest => {
            "You keep your seat and your chips. Resume from the start screen to come back."
        }
    };
    cx.open(Confirm::new(cx.view, "Close the table?", "Close it", Deed::CloseTable).body(body));
}
