//! `cargo run -p xtask -- OUT_DIR MODULE.wasm…`
//!
//! Runs wasm-bindgen as a library, so that one lockfile keeps the generator and the runtime at the
//! same version and nobody installs a CLI.

use anyhow::{Context, Result};
use walrus::{FunctionKind, Module};
use wasm_bindgen_cli_support::Bindgen;

/// Where Rust goes to panic, which in these modules ends in a trap with nobody to read the message.
const PANICS: [&str; 7] = [
    "panic_fmt",
    "panic_bounds_check",
    "panic_const",
    "unwrap_failed",
    "expect_failed",
    "slice_index_fail",
    "len_mismatch_fail",
];

/// Makes each trap at once, so that the code which words its message can be left out.
fn trap_at_panics(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        let is_panic = function
            .name
            .as_ref()
            .is_some_and(|name| PANICS.iter().any(|path| name.contains(path)));
        if let (true, FunctionKind::Local(local)) = (is_panic, &mut function.kind) {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let out_dir = arguments.next().context("name an output folder")?;
    for module in arguments {
        let mut output = Bindgen::new()
            .input_path(module)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(true)
            .generate_output()?;
        trap_at_panics(output.wasm_mut());
        output.emit(&out_dir)?;
    }
    Ok(())
}
