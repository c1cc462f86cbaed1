//! PokAR's entry point on iOS. Xcode puts this binary in the app's bundle.

use std::error::Error;
use std::process::ExitCode;

#[cfg(not(target_os = "ios"))]
fn main() -> Result<ExitCode, Box<dyn Error>> {
    Err("this is the iOS app: build it with ios/build".into())
}

#[cfg(target_os = "ios")]
fn main() -> Result<ExitCode, Box<dyn Error>> {
    use bevy::window::RawHandleWrapper;
    use bevy::winit::WINIT_WINDOWS;

    let find_window = || {
        WINIT_WINDOWS.with(|windows| {
            let windows = windows.try_borrow().ok()?;
            let handles = RawHandleWrapper::new(windows.windows.values().next()?).ok()?;
            Some(handles.get_window_handle())
        })
    };
    // SAFETY: Bevy lists a window only while it is open.
    #[allow(unsafe_code)]
    unsafe {
        pokar_device::ios::attach(find_window);
    }
    let data = pokar_device::ios::data_folder().ok_or("there is no folder to save games in")?;
    Ok(pokar::run_app(data)?)
}
