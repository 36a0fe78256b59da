//! `cargo run -p xtask -- OUT_DIR MODULE.wasm…`
//!
//! Runs wasm-bindgen as a library, so that one lockfile keeps the generator and the runtime at the
//! same version and nobody installs a CLI.

use anyhow::{Context, Result};
use walrus::{ConstExpr, DataKind, FunctionKind, Module, ir::Value};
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

/// Blanks the file, line and column of each panic, which nothing reads any more. They compress badly,
/// and the files' names would tell where the module was built.
fn forget_panic_places(module: &mut Module) {
    for id in Vec::from_iter(module.data.iter().map(|data| data.id())) {
        let data = module.data.get_mut(id);
        let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = data.kind else {
            continue;
        };
        let bytes = &data.value;
        // A place is four words: its file's address and length, its line and its column.
        let place_at = |at: usize| {
            let words = bytes.get(at..at + 16)?.as_chunks().0;
            let [address, length] = [0, 1].map(|word| u32::from_le_bytes(words[word]) as usize);
            let start = address.checked_sub(base as usize)?;
            let file = bytes.get(start..start + length)?;
            let is_source = file.ends_with(b".rs") && file.iter().all(|&byte| byte >= b' ');
            is_source.then_some([at..at + 16, start..start + length])
        };
        for range in Vec::from_iter((0..bytes.len()).step_by(4).filter_map(place_at).flatten()) {
            data.value[range].fill(0);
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
        forget_panic_places(output.wasm_mut());
        output.emit(&out_dir)?;
    }
    Ok(())
}
