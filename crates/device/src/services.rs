//! Picks the back end of the phone that this runs on.

use crate::Phone;
use crate::phone::inbox::INBOX;

/// The phone that this runs on, or `None` on a desktop. `wake` is called, from any thread, when
/// there is an event to take or the safe area has changed.
pub fn phone(wake: impl Fn() + Send + Sync + 'static) -> Option<Box<dyn Phone>> {
    INBOX.listen(wake);
    cfg_select! {
        target_os = "android" => { Some(Box::new(crate::android::Services)) }
        target_os = "ios" => { crate::ios::Services::new().map(|services| Box::new(services) as _) }
        _ => { None }
    }
}
